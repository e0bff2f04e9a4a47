//! The notation as students use it, with the example of the book's page on their own tests.

// The example is written for a step's file, where `crate` is the track.
use ants::notation;
use ants::{Food, Game, Move, Refusal, Rules, ThrowerAnt, maker, s03_wall_ant, s10_bodyguard_ant};
use rstest::rstest;

mod example {
    use ants::s02_harvester_ant::*;

    include!("../../docs/src/ants/own_test.rs");
}

fn game(tunnels: &str) -> Game {
    let ants = [
        s03_wall_ant::ants(),
        s10_bodyguard_ant::ants(),
        vec![maker::<ThrowerAnt>],
    ];
    notation::game(tunnels, Rules::full(), &ants.concat())
}

#[rstest]
#[case("wall:2 B3 B1 | . | ~ B2")]
#[case("bodyguard:1(thrower:1+) | .\n. | thrower:1")]
fn a_drawing_sets_the_same_scene(#[case] tunnels: &str) {
    assert_eq!(notation::drawn(&game(tunnels).colony), tunnels);
}

#[test]
fn only_the_ants_of_the_scene_are_free() {
    let mut game = game("wall | .");
    assert_eq!(notation::drawn(&game.colony), "wall:4 | .");
    assert_eq!(game.colony.food(), Food(0));
    let refusal = game.play(Move::Deploy("wall", notation::at(1)));
    assert!(
        matches!(refusal, Err(Refusal::TooLittleFood { .. })),
        "{refusal:?}"
    );
}

#[rstest]
#[should_panic(expected = "add its `maker`")]
#[case("fire")]
#[should_panic(expected = "`wall:x` is not")]
#[case("wall:x")]
#[should_panic(expected = "the rules refuse `wall`")]
#[case("~ wall")]
#[should_panic(expected = "these have [2, 1]")]
#[case(". | . / .")]
fn a_mistake_is_named(#[case] tunnels: &str) {
    game(tunnels);
}
