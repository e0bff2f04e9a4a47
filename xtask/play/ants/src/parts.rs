//! Puts a game together from the steps that are written. The others are left out.

use ants::{AntMaker, Catalogue, Colony, Dice, Game, Hive, Rules, ThrowerAnt, maker};
use play_console::{Author, Credits};
use rand::SeedableRng;

use crate::options::{HiveName, Setup};

/// The steps that something is built on.
type Steps = &'static [&'static str];
type List = fn() -> Vec<AntMaker>;
type Upgrade = fn(Rules) -> Rules;

const QUEEN: Steps = &["scuba_thrower_ant", "containing", "queen_ant"];
const RULED_QUEEN: Steps = &[
    "scuba_thrower_ant",
    "containing",
    "queen_ant",
    "queen_rules",
];
const STUN: Steps = &["slow_thrower_ant", "stun_thrower_ant"];

const ANTS: [(Steps, List); 14] = [
    (&["harvester_ant"], ants::s02_harvester_ant::ants),
    (&[], || vec![maker::<ThrowerAnt>]),
    (&["wall_ant"], ants::s03_wall_ant::ants),
    (&["hungry_ant"], ants::s04_hungry_ant::ants),
    (&["fire_ant"], ants::s05_fire_ant::ants),
    (&["scuba_thrower_ant"], ants::s07_scuba_thrower_ant::ants),
    (&["ninja_ant"], ants::s08_ninja_ant::ants),
    (
        &["containing", "bodyguard_ant"],
        ants::s10_bodyguard_ant::ants,
    ),
    (QUEEN, ants::s11_queen_ant::ants),
    (RULED_QUEEN, ants::s12_queen_rules::ants),
    (
        &["short_long_throwers"],
        ants::s13_short_long_throwers::ants,
    ),
    (&["slow_thrower_ant"], ants::s14_slow_thrower_ant::ants),
    (STUN, ants::s15_stun_thrower_ant::ants),
    (&[], ants::my_ants::ants),
];

const RULES: [(Steps, Upgrade); 6] = [
    (&["water"], Rules::with_water),
    (&["ninja_ant"], Rules::with_ninjas),
    (&["containing"], Rules::with_containers),
    (RULED_QUEEN, Rules::with_queen),
    (&["slow_thrower_ant"], Rules::with_slow),
    (STUN, Rules::with_stun),
];

pub fn has(credits: &Credits, steps: &[&str]) -> bool {
    credits.author(steps) != Author::Unwritten
}

/// The steps without which `setup` cannot be played.
pub fn needs(setup: Setup, is_auto: bool) -> Vec<&'static str> {
    let wanted = [
        (true, "food_costs"),
        (setup.layout.moat > 0, "water"),
        (setup.hive == HiveName::Swarm, "new_bees"),
        (is_auto, "strategy"),
    ];
    wanted
        .into_iter()
        .filter_map(|(is_needed, step)| is_needed.then_some(step))
        .collect()
}

pub fn catalogue(credits: &Credits) -> Catalogue {
    let lists = ANTS.iter().filter(|(steps, _)| has(credits, steps));
    Catalogue::new(lists.flat_map(|(_, list)| list()))
}

pub fn game(setup: Setup, credits: &Credits) -> Game {
    let upgrades = RULES.iter().filter(|(steps, _)| has(credits, steps));
    let rules = upgrades.fold(Rules::BASIC.with_costs(), |rules, (_, upgrade)| {
        upgrade(rules)
    });
    let hive = match setup.hive {
        HiveName::Test => Hive::test(),
        HiveName::Full => Hive::full(),
        HiveName::Insane => Hive::insane(),
        HiveName::Swarm => ants::s16_new_bees::swarm(),
    };
    Game::new(
        Colony::new(setup.layout, rules, Dice::seed_from_u64(setup.seed)),
        hive,
        catalogue(credits),
    )
}
