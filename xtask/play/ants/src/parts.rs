//! Assembles a game from the steps that are written, and leaves the others out.

use ants::{
    Ant, AntMaker, Catalogue, Colony, Colour, Dice, Game, Ground, Hive, Rules, Terrain, ThrowerAnt,
    Turn, maker,
};
use play_console::{Credits, tr};
use rand::SeedableRng;

use crate::options::{HiveName, Setup};

type List = fn() -> Vec<AntMaker>;
type Upgrade = fn(Rules) -> Rules;

/// The ants that each step adds, in the palette's order: the step, the names to show while it is
/// unwritten, and its list of ants. `track.toml` says which steps each one needs.
#[rustfmt::skip]
const ANTS: [(Option<&str>, &[&str], List); 14] = [
    (Some("harvester_ant"), &["harvester"], ants::s02_harvester_ant::ants),
    (None, &["thrower"], || vec![maker::<ThrowerAnt>]),
    (Some("wall_ant"), &["wall"], ants::s03_wall_ant::ants),
    (Some("hungry_ant"), &["hungry"], ants::s04_hungry_ant::ants),
    (Some("fire_ant"), &["fire"], ants::s05_fire_ant::ants),
    (Some("scuba_thrower_ant"), &["scuba"], ants::s07_scuba_thrower_ant::ants),
    (Some("ninja_ant"), &["ninja"], ants::s08_ninja_ant::ants),
    (Some("bodyguard_ant"), &["bodyguard"], ants::s10_bodyguard_ant::ants),
    (Some("queen_ant"), &["queen"], ants::s11_queen_ant::ants),
    (Some("queen_rules"), &[], ants::s12_queen_rules::ants),
    (Some("short_long_throwers"), &["short", "long"], ants::s13_short_long_throwers::ants),
    (Some("slow_thrower_ant"), &["slow"], ants::s14_slow_thrower_ant::ants),
    (Some("stun_thrower_ant"), &["stun"], ants::s15_stun_thrower_ant::ants),
    (None, &[], ants::my_ants::ants),
];

const RULES: [(&str, Upgrade); 6] = [
    (WATER_STEP, Rules::with_water),
    ("ninja_ant", Rules::with_ninjas),
    ("containing", Rules::with_containers),
    ("queen_rules", Rules::with_queen),
    ("slow_thrower_ant", Rules::with_slow),
    ("stun_thrower_ant", Rules::with_stun),
];

/// The bees that `--hive mutants` adds to the full hive, as a turn and a list of mutations.
const MUTANTS: [(u32, &str); 6] = [
    (4, "sharp"),
    (6, "tough"),
    (8, "restless"),
    (10, "charged"),
    (12, "sharp angry restless"),
    (14, "tough tough restless charged"),
];

/// The step that floods a colony, and says how a floor is drawn.
pub const WATER_STEP: &str = "water";
/// The step whose code plays for `--auto`.
pub const AUTO_STEP: &str = "strategy";

/// The step that makes the bees of `hive`, unless they are provided.
pub fn step_of(hive: HiveName) -> Option<&'static str> {
    match hive {
        HiveName::Test | HiveName::Full | HiveName::Insane => None,
        HiveName::Swarm => Some("new_bees"),
        HiveName::Mutants => Some("mutant_bees"),
    }
}

/// The steps without which `setup` cannot be played.
pub fn needs(setup: Setup, is_auto: bool) -> Vec<&'static str> {
    let wanted = [
        Some("food_costs"),
        (setup.layout.moat > 0).then_some(WATER_STEP),
        step_of(setup.hive),
        is_auto.then_some(AUTO_STEP),
    ];
    wanted.into_iter().flatten().collect()
}

pub fn catalogue(credits: &Credits) -> Catalogue {
    let lists = ANTS
        .iter()
        .filter(|(step, ..)| step.is_none_or(|step| credits.is_ready(step)));
    Catalogue::new(lists.flat_map(|(.., list)| list()))
}

/// The name of each ant of the track that `catalogue` lacks, with its step.
pub fn missing(catalogue: &Catalogue) -> Vec<(&'static str, &'static str)> {
    let all = ANTS
        .iter()
        .flat_map(|&(step, names, _)| names.iter().filter_map(move |&name| Some((name, step?))));
    all.filter(|&(name, _)| catalogue.profiles().all(|profile| profile.name != name))
        .collect()
}

/// The floor of a place, as the student's step draws it.
pub fn ground(terrain: Terrain, credits: &Credits) -> Ground {
    if credits.is_ready(WATER_STEP) {
        ants::s06_water::ground(terrain)
    } else {
        Ground {
            fill: '_',
            colour: Colour::Brown,
        }
    }
}

/// An ant in letters, as the student's step draws it.
pub fn picture(ant: &Ant, credits: &Credits) -> String {
    if credits.is_ready("containing") {
        ants::s09_containing::picture(ant)
    } else {
        ant.kind.profile().symbol.to_string()
    }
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
            let reason = tr!(
                "`mutant`, in ants/mutant_bees, refuses {words} with the error {error}",
                words = format!("{words:?}"),
                error = format!("{word:?}")
            );
            panic!("{reason}")
        });
        hive.add(Turn(turn), bee);
    }
    hive
}
