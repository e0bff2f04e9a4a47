//! Properties of whole games with the reference steps, on seeded deals. They are not graded.

use rand::SeedableRng;
use werewolf::{Camp, Card, Dice, Event, Game, Setup};

/// A game in which the person gives no answer, so that the computer plays for them.
fn played(seed: u64) -> Game {
    let setup = Setup {
        players: 7 + seed as usize % 12,
        card: None,
        catch_chance: 0.25,
    };
    let mut game = Game::new(setup, Dice::seed_from_u64(seed)).unwrap();
    // A day has at most six stages, and costs at least one life.
    for _ in 0..6 * setup.players {
        game.advance(None);
    }
    game
}

#[test]
fn every_game_ends_and_either_camp_can_win() {
    let winners: Vec<Camp> = (0..48).map(|seed| played(seed).winner().unwrap()).collect();
    assert!(winners.contains(&Camp::Village) && winners.contains(&Camp::Wolves));
}

#[test]
fn a_seed_is_one_game() {
    let story = |seed| played(seed).seen_by(played(seed).person());
    assert_eq!(story(3), story(3));
    assert_ne!(story(3), story(15));
}

#[test]
fn players_learn_only_what_their_role_shows_and_the_dead_are_silent() {
    for seed in 0..24 {
        let game = played(seed);
        let village = game.village();
        for me in village.seats() {
            let mut dead = Vec::new();
            for event in game.seen_by(me) {
                match event {
                    Event::Learned(seat, card) => {
                        let may_know = match village.card(me) {
                            Card::Peasant => false,
                            Card::WereWolf | Card::LittleGirl => card == Card::WereWolf,
                            Card::FortuneTeller => true,
                        };
                        assert!(seat == me || may_know, "seed {seed}");
                        assert!(
                            card == village.card(seat) && !dead.contains(&me),
                            "seed {seed}"
                        );
                    }
                    Event::Devoured(seat, _) | Event::Eliminated(seat, _) => dead.push(seat),
                    Event::Accused(by, of) | Event::Voted(by, of) => {
                        assert!(
                            by != of && !dead.contains(&by) && !dead.contains(&of),
                            "seed {seed}"
                        );
                    }
                    _ => {}
                }
            }
        }
    }
}
