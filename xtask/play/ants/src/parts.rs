//! Puts a game together from the steps that are written. The others are left out.

use ants::{AntMaker, Catalogue, Colony, Dice, Game, Hive, Rules, ThrowerAnt, Turn, maker};
use play_console::Credits;
use rand::SeedableRng;

use crate::options::{HiveName, Setup};

type List = fn() -> Vec<AntMaker>;
type Upgrade = fn(Rules) -> Rules;

/// The ants that each step adds, in the palette's order. The manifest says what a step builds on.
const ANTS: [(Option<&str>, List); 14] = [
    (Some("harvester_ant"), ants::s02_harvester_ant::ants),
    (None, || vec![maker::<ThrowerAnt>]),
    (Some("wall_ant"), ants::s03_wall_ant::ants),
    (Some("hungry_ant"), ants::s04_hungry_ant::ants),
    (Some("fire_ant"), ants::s05_fire_ant::ants),
    (Some("scuba_thrower_ant"), ants::s07_scuba_thrower_ant::ants),
    (Some("ninja_ant"), ants::s08_ninja_ant::ants),
    (Some("bodyguard_ant"), ants::s10_bodyguard_ant::ants),
    (Some("queen_ant"), ants::s11_queen_ant::ants),
    (Some("queen_rules"), ants::s12_queen_rules::ants),
    (
        Some("short_long_throwers"),
        ants::s13_short_long_throwers::ants,
    ),
    (Some("slow_thrower_ant"), ants::s14_slow_thrower_ant::ants),
    (Some("stun_thrower_ant"), ants::s15_stun_thrower_ant::ants),
    (None, ants::my_ants::ants),
];

const RULES: [(&str, Upgrade); 6] = [
    ("water", Rules::with_water),
    ("ninja_ant", Rules::with_ninjas),
    ("containing", Rules::with_containers),
    ("queen_rules", Rules::with_queen),
    ("slow_thrower_ant", Rules::with_slow),
    ("stun_thrower_ant", Rules::with_stun),
];

/// The bees that `--hive mutants` adds to the full hive, each after its turn.
const MUTANTS: [(u32, &str); 6] = [
    (4, "sharp"),
    (6, "tough"),
    (8, "restless"),
    (10, "charged"),
    (12, "sharp angry restless"),
    (14, "tough tough restless charged"),
];

/// The steps without which `setup` cannot be played.
pub fn needs(setup: Setup, is_auto: bool) -> Vec<&'static str> {
    let wanted = [
        (true, "food_costs"),
        (setup.layout.moat > 0, "water"),
        (setup.hive == HiveName::Swarm, "new_bees"),
        (setup.hive == HiveName::Mutants, "mutant_bees"),
        (is_auto, "strategy"),
    ];
    wanted
        .into_iter()
        .filter_map(|(is_needed, step)| is_needed.then_some(step))
        .collect()
}

pub fn catalogue(credits: &Credits) -> Catalogue {
    let lists = ANTS
        .iter()
        .filter(|(step, _)| step.is_none_or(|step| credits.is_ready(step)));
    Catalogue::new(lists.flat_map(|(_, list)| list()))
}

pub fn game(setup: Setup, credits: &Credits) -> Game {
    let upgrades = RULES.iter().filter(|(step, _)| credits.is_ready(step));
    let rules = upgrades.fold(Rules::BASIC.with_costs(), |rules, (_, upgrade)| {
        upgrade(rules)
    });
    let hive = match setup.hive {
        HiveName::Test => Hive::test(),
        HiveName::Full => Hive::full(),
        HiveName::Insane => Hive::insane(),
        HiveName::Swarm => ants::s16_new_bees::swarm(),
        HiveName::Mutants => mutants(),
    };
    Game::new(
        Colony::new(setup.layout, rules, Dice::seed_from_u64(setup.seed)),
        hive,
        catalogue(credits),
    )
}

fn mutants() -> Hive {
    let mut hive = Hive::full();
    for (turn, words) in MUTANTS {
        let bee = ants::s18_mutant_bees::mutant(words).unwrap_or_else(|word| {
            panic!("`mutant`, in ants/mutant_bees, refuses {words:?} with the error {word:?}")
        });
        hive.add(Turn(turn), bee);
    }
    hive
}
