//! Properties of whole games with the reference steps, on seeds. They are not graded.

use ants::s17_strategy::against_insane;
use ants::{
    AntMaker, Catalogue, Colony, Dice, Event, Food, Game, Hive, Layout, Move, Outcome, PlaceId,
    Rules, Terrain, ThrowerAnt, Turn, maker,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

fn game(layout: Layout, hive: Hive, seed: u64) -> Game {
    let lists: [fn() -> Vec<AntMaker>; 12] = [
        || vec![maker::<ThrowerAnt>],
        ants::s02_harvester_ant::ants,
        ants::s03_wall_ant::ants,
        ants::s04_hungry_ant::ants,
        ants::s05_fire_ant::ants,
        ants::s07_scuba_thrower_ant::ants,
        ants::s08_ninja_ant::ants,
        ants::s10_bodyguard_ant::ants,
        ants::s12_queen_rules::ants,
        ants::s13_short_long_throwers::ants,
        ants::s14_slow_thrower_ant::ants,
        ants::s15_stun_thrower_ant::ants,
    ];
    let colony = Colony::new(layout, Rules::full().with_stun(), Dice::seed_from_u64(seed));
    Game::new(
        colony,
        hive,
        Catalogue::new(lists.iter().flat_map(|list| list())),
    )
}

/// Plays random moves, some of them impossible, and checks the game after each. Returns its log.
fn random_game(seed: u64) -> Vec<Event> {
    let mut dice = Dice::seed_from_u64(seed);
    let layout = Layout {
        tunnels: dice.random_range(1..4),
        length: dice.random_range(1..9),
        moat: dice.random_range(0..5),
        food: Food(dice.random_range(0..200)),
    };
    let hives = [
        Hive::test,
        Hive::full,
        Hive::insane,
        ants::s16_new_bees::swarm,
    ];
    let mut game = game(layout, hives.choose(&mut dice).unwrap()(), seed);
    let (bees, profiles) = (
        game.bees_left(),
        game.catalogue().profiles().collect::<Vec<_>>(),
    );
    let mut log = Vec::new();
    while game.outcome().is_none() {
        for _ in 0..dice.random_range(0..6) {
            let id = PlaceId {
                tunnel: dice.random_range(0..=layout.tunnels),
                place: dice.random_range(0..=layout.length),
            };
            let profile = profiles.choose(&mut dice).unwrap();
            let (chosen, cost) = if dice.random_ratio(1, 6) {
                (Move::Remove(id), 0)
            } else {
                (Move::Deploy(profile.name, id), profile.cost.0)
            };
            let (food, before) = (game.colony.food(), format!("{:?}", game.colony.places()));
            match game.play(chosen) {
                Ok(()) => assert_eq!(
                    Some(game.colony.food().0),
                    food.0.checked_sub(cost),
                    "seed {seed}"
                ),
                Err(_) => assert_eq!(
                    (game.colony.food(), format!("{:?}", game.colony.places())),
                    (food, before),
                    "seed {seed}"
                ),
            }
        }
        game.end_turn();
        log.extend(game.colony.take_events());
        let dead = log
            .iter()
            .filter(|event| matches!(event, Event::BeeDied(..)))
            .count();
        assert_eq!(game.bees_left() + dead, bees, "seed {seed}");
        check_places(&game.colony, seed);
    }
    log
}

fn check_places(colony: &Colony, seed: u64) {
    for place in colony.places() {
        assert!(
            place.bees.iter().all(|(_, bee)| bee.armor > 0),
            "seed {seed}"
        );
        let ants: Vec<_> = std::iter::successors(place.ant.as_ref(), |ant| ant.inner()).collect();
        assert!(ants.iter().all(|ant| ant.body.armor > 0), "seed {seed}");
        assert!(
            ants.iter()
                .all(|ant| place.terrain == Terrain::Dry || ant.kind.is_watersafe()),
            "seed {seed}"
        );
        let is_guard: Vec<bool> = ants.iter().map(|ant| ant.name() == "bodyguard").collect();
        assert!(
            matches!(is_guard[..], [] | [_] | [true, false]),
            "seed {seed}: {ants:?}"
        );
    }
}

#[test]
fn random_games_keep_their_food_their_bees_and_their_places_in_order() {
    let events: usize = (0..300).map(|seed| random_game(seed).len()).sum();
    assert!(events > 5000, "the games were too short to show anything");
}

#[test]
fn the_same_seed_and_moves_give_the_same_game() {
    for seed in 0..20 {
        assert_eq!(random_game(seed), random_game(seed));
    }
    assert_ne!(random_game(1), random_game(2));
}

#[test]
fn an_undefended_default_game_is_lost_on_turn_9() {
    let mut game = game(Layout::default(), Hive::test(), 0);
    (0..20).for_each(|_| game.end_turn());
    assert_eq!(
        (game.outcome(), game.turn(), game.bees_left()),
        (Some(Outcome::Lost), Turn(9), 2)
    );
}

#[test]
fn the_hives_have_the_handouts_waves() {
    let waves = |hive: Hive| {
        hive.waves()
            .map(|(turn, bees)| format!("{}:{}x{}", turn.0, bees.len(), bees[0].armor))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(waves(Hive::test()), "2:1x3 3:1x3");
    assert_eq!(
        waves(Hive::full()),
        "2:1x3 3:1x3 5:1x3 7:1x3 9:1x3 11:1x3 13:1x3 15:8x3"
    );
    let stream: String = (3..=14).map(|turn| format!("{turn}:1x4 ")).collect();
    assert_eq!(waves(Hive::insane()), format!("1:2x4 {stream}15:20x4"));
}

#[test]
fn the_reference_beats_the_insane_hive_for_at_least_90_of_100_seeds() {
    let wins = (0..100).filter(|&seed| {
        let mut game = game(
            Layout {
                tunnels: 3,
                ..Layout::default()
            },
            Hive::insane(),
            seed,
        );
        while game.outcome().is_none() {
            game.play_with(against_insane);
            game.end_turn();
        }
        game.outcome() == Some(Outcome::Won)
    });
    let wins = wins.count();
    println!("The reference wins {wins} of 100 games.");
    assert!(wins >= 90, "{wins} of 100");
}
