use field::s11_weather::weather;
use field::{Lifespan, Parameters, Probability, Sky};
use harness::{Case, Record, Rule, cases, snapshot};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{ALWAYS, NEVER};
use Sky::{Frost, Rain, Sun};

const USUAL: &str = "as usual";
const DRY: &str = "grass probability 0";
const BLOOM: &str = "grass probability 0.08";
const SNOW: &str = "sheep reproduction 0, wolf reproduction 0";
const DEEP: &str = "sheep reproduction 0, wolf reproduction 0, sheep speed 0";

/// Each of the parameters, with its name.
fn named(all: Parameters) -> Vec<String> {
    let (grass, sheep, wolf) = (all.grass, all.sheep, all.wolf);
    let mut words = vec![
        format!("grass probability {}", grass.probability.value()),
        format!("grass lifespan {}", grass.lifespan),
        format!("sheep reproduction {}", sheep.reproduction.value()),
        format!("wolf reproduction {}", wolf.reproduction.value()),
    ];
    for (name, animal) in [("sheep", sheep), ("wolf", wolf)] {
        words.extend([
            format!("{name} speed {}", animal.speed),
            format!("{name} head_count {}", animal.head_count),
            format!("{name} lifespan {}", animal.lifespan),
            format!("{name} weak_level {}", animal.weak_level),
            format!("{name} gain {}", animal.gain),
        ]);
    }
    words
}

/// Those of `today` that are not as `usual`.
fn changes(usual: Parameters, today: Parameters) -> String {
    let (usual, mut today) = (named(usual), named(today));
    today.retain(|parameter| !usual.contains(parameter));
    if today.is_empty() {
        USUAL.to_string()
    } else {
        today.join(", ")
    }
}

/// Requires what a new weather changes in the balanced parameters, after each sky.
fn check(rule: &str, steps: &[(Sky, &str)]) {
    let rule = Rule::of("weather", rule);
    let (mut weather, mut skies) = (weather(), Vec::new());
    for &(sky, expected) in steps {
        skies.push(sky);
        let rule = rule.given(format!(
            "`Parameters::BALANCED`, and the last step of {skies:?}"
        ));
        let usual = Parameters::BALANCED;
        rule.text(changes(usual, weather(sky, usual)), expected);
    }
}

/// The same, after the three suns that start a drought.
fn check_after_a_drought(rule: &str, steps: &[(Sky, &str)]) {
    let drought = [(Sun, USUAL), (Sun, USUAL), (Sun, DRY)];
    check(rule, &[&drought, steps].concat());
}

fn with_grass(percent: u8) -> Parameters {
    let mut usual = Parameters::CLASSIC;
    usual.grass.probability = Probability::percent(percent);
    usual
}

/// Records what the weather changes under skies that are drawn from `choices`.
fn any_skies(rule: &Rule, count: usize, choices: &[Sky]) -> Record {
    let mut record = Record::new(rule);
    for mut case in cases(count, 5..=24) {
        let draw = |_| *choices.choose(&mut case.dice).unwrap();
        let skies: Vec<Sky> = (0..case.size).map(draw).collect();
        let mut usual = with_grass(case.dice.random_range(1..70));
        usual.sheep.speed = case.dice.random_range(1..5);
        let given = format!(
            "a usual grass probability of {}, a usual sheep speed of {}, and {skies:?}",
            usual.grass.probability.value(),
            usual.sheep.speed
        );
        record.case(given, || {
            let mut weather = weather();
            let line = |&sky| format!("{sky:?}: {}\n", changes(usual, weather(sky, usual)));
            skies.iter().map(line).collect::<String>()
        });
    }
    record
}

/// Parameters in which no number is round, and each differs from the usual ones.
fn any_parameters(case: &mut Case) -> Parameters {
    let (mut all, dice) = (Parameters::BALANCED, &mut case.dice);
    let mut chance = |most: u32| {
        // A multiple of 1/4096 is exact in an `f64`, however it is doubled.
        let number = f64::from(dice.random_range(0..=most)) / 4096.0;
        Probability::new(number).unwrap()
    };
    all.grass.probability = chance([9, 300, 2100, 4096][case.size % 4]);
    (all.sheep.reproduction, all.wolf.reproduction) = (chance(4096), chance(4096));
    all.grass.lifespan = Lifespan::Steps(dice.random_range(1..90));
    for animal in [&mut all.sheep, &mut all.wolf] {
        animal.lifespan = Lifespan::Steps(dice.random_range(1..90));
        (animal.speed, animal.head_count) = (dice.random_range(1..9), dice.random_range(1..999));
        (animal.weak_level, animal.gain) = (dice.random_range(1..30), dice.random_range(1..30));
    }
    all
}

/// A sky, how many steps it lasts, and what the ground changes in each of them.
type Run = (Sky, usize, fn(&mut Parameters));

/// Like [`check`], for runs of one sky. The usual parameters are new at each step.
fn check_runs(rule: &str, runs: &[Run]) {
    let rule = Rule::of("weather", rule);
    let (mut weather, mut past, mut cases) = (weather(), String::new(), cases(9999, 0..=9998));
    for &(sky, length, expect) in runs {
        for (count, mut case) in (1..=length).zip(&mut cases) {
            let usual = any_parameters(&mut case);
            let mut expected = usual;
            expect(&mut expected);
            let today = weather(sky, usual);
            // To describe each of these many steps would be slow.
            if today != expected {
                let usual_ones = named(usual)[..5].join(", ");
                rule.given(format!("{past}{count} × {sky:?}\nusual: {usual_ones}"))
                    .text(changes(usual, today), changes(usual, expected));
            }
        }
        past += &format!("{length} × {sky:?}, ");
    }
}

fn mild(_: &mut Parameters) {}

fn dry(all: &mut Parameters) {
    all.grass.probability = NEVER;
}

fn blooming(all: &mut Parameters) {
    let usual = all.grass.probability.value();
    all.grass.probability = Probability::new(usual + usual).unwrap_or(ALWAYS);
}

fn snowy(all: &mut Parameters) {
    (all.sheep.reproduction, all.wolf.reproduction) = (NEVER, NEVER);
}

fn deep(all: &mut Parameters) {
    snowy(all);
    all.sheep.speed = 0;
}

mod drought {
    use super::*;

    #[test]
    fn a_drought_starts_with_the_third_sun() {
        check_after_a_drought(
            "On mild ground, the third sun in a row starts a drought. From that step on, the grass probability is 0.",
            &[(Sun, DRY), (Sun, DRY)],
        );
    }

    #[test]
    fn a_shower_starts_the_count_again() {
        let two_suns = [(Sun, USUAL), (Sun, USUAL)];
        check(
            "Rain sets the count of suns back to 0, and mild ground changes no parameter.",
            &[&two_suns[..], &[(Rain, USUAL)], &two_suns, &[(Sun, DRY)]].concat(),
        );
    }

    #[test]
    fn rain_after_a_drought_brings_a_bloom() {
        check_after_a_drought(
            "Rain turns a drought into a bloom, which doubles the grass probability. It lasts 3 steps, with the step of that rain.",
            &[(Rain, BLOOM), (Rain, BLOOM), (Sun, BLOOM), (Rain, USUAL)],
        );
    }

    #[test]
    fn the_count_of_suns_is_0_after_a_bloom() {
        let bloom = [(Rain, BLOOM), (Sun, BLOOM), (Sun, BLOOM), (Sun, USUAL)];
        check_after_a_drought(
            "The sun of the step in which the ground becomes mild is not counted, nor any sun before it.",
            &[&bloom[..], &[(Sun, USUAL), (Sun, USUAL), (Sun, DRY)]].concat(),
        );
    }

    #[test]
    fn the_doubled_probability_stops_at_1() {
        let rule = Rule::of("weather", "In a bloom, the grass probability is at most 1.")
            .given("a usual grass probability of 0.7, and the last step of [Sun, Sun, Sun, Rain]");
        let (mut weather, usual) = (weather(), with_grass(70));
        let [.., last] = [Sun, Sun, Sun, Rain].map(|sky| weather(sky, usual));
        rule.text(changes(usual, last), "grass probability 1");
    }

    #[test]
    fn the_usual_parameters_are_read_at_each_step() {
        let rule = Rule::of(
            "weather",
            "The usual parameters may be different at each step.",
        )
        .given("[Sun, Sun, Sun, Rain, Rain], with a usual grass probability of 0.1, 0.2, 0.2, 0.3 and 0.4");
        let mut weather = weather();
        let steps = [(Sun, 10), (Sun, 20), (Sun, 20), (Rain, 30), (Rain, 40)];
        let today = steps.map(|(sky, percent)| weather(sky, with_grass(percent)));
        rule.equal(
            today.map(|all| all.grass.probability.value()),
            [0.1, 0.2, 0.0, 0.6, 0.8],
        );
    }

    #[test]
    fn two_fields_have_each_their_own_ground() {
        let rule = Rule::of("weather", "Each weather has its own ground.")
            .given("two weathers that each get [Sun, Sun, Sun], in turns");
        let (mut weathers, usual) = ([weather(), weather()], Parameters::BALANCED);
        let today = [0, 1, 0, 1, 0, 1].map(|which| changes(usual, weathers[which](Sun, usual)));
        rule.lines(&today, &[USUAL, USUAL, USUAL, USUAL, DRY, DRY]);
    }

    #[test]
    fn with_any_sun_and_rain_the_ground_keeps_to_the_table() {
        let rule = Rule::of(
            "weather",
            "Under sun and rain, the ground goes from mild to drought, bloom and mild again, as in the chapter's table.",
        );
        let record = any_skies(&rule, 10, &[Sun, Sun, Sun, Rain]);
        snapshot!(rule, "weather_any_drought", record);
    }

    #[test]
    fn with_any_year_a_drought_lasts_and_a_bloom_is_exact() {
        let rule = "Only rain ends a drought, however long it is. A bloom doubles any probability exactly, up to 1.";
        let year = [1, 2, 3, 4, 5, 7, 13, 300, 1, 1, 1, 1].map(|suns| {
            let runs: [Run; 4] = [
                (Sun, 2, mild),
                (Sun, suns, dry),
                (Rain, 3, blooming),
                (Rain, suns, mild),
            ];
            runs
        });
        check_runs(rule, year.as_flattened());
    }
}

mod snow {
    use super::*;

    #[test]
    fn frost_brings_snow_that_gets_deeper() {
        check(
            "Frost puts 1 snow on mild ground, and each frost adds 1. In snow no young is born, and from a depth of 3 the speed of sheep is 0.",
            &[(Frost, SNOW), (Frost, SNOW), (Frost, DEEP), (Frost, DEEP)],
        );
    }

    #[test]
    fn frost_ends_a_bloom_but_not_a_drought() {
        let rule = "Only rain ends a drought. Frost ends a bloom, with 1 snow.";
        let bloom = [(Frost, DRY), (Rain, BLOOM), (Sun, BLOOM), (Sun, BLOOM)];
        for steps in 2..=bloom.len() {
            let end = [(Frost, SNOW), (Sun, USUAL)];
            check_after_a_drought(rule, &[&bloom[..steps], &end].concat());
        }
    }

    #[test]
    fn sun_and_rain_melt_the_snow() {
        let rule = "Sun melts 1 snow, and rain 2. When none is left the ground is mild, with a count of 0 suns.";
        let deep = [(Frost, SNOW), (Frost, SNOW), (Frost, DEEP)];
        let by_rain = [(Rain, SNOW), (Rain, USUAL)];
        let by_sun = [(Sun, SNOW), (Sun, SNOW), (Sun, USUAL)];
        let dried = [(Sun, USUAL), (Sun, USUAL), (Sun, DRY)];
        check(
            rule,
            &[&deep[..], &by_rain, &deep, &by_sun, &dried].concat(),
        );
        let short = [(Sun, USUAL), (Frost, SNOW), (Rain, USUAL)];
        check(rule, &[short, dried].concat());
    }

    #[test]
    fn with_any_skies_the_ground_keeps_to_the_table() {
        let rule = Rule::of(
            "weather",
            "Under any skies, the ground changes as in the chapter's table.",
        );
        let record = any_skies(&rule, 16, &[Sun, Sun, Sun, Rain, Frost, Frost, Frost]);
        snapshot!(rule, "weather_any_snow", record);
    }

    #[test]
    fn with_any_winter_all_the_snow_must_melt() {
        let rule = "Snow has no greatest depth. Sun melts 1 snow, and rain 2.";
        let winters = [2, 3, 5, 9, 40, 150].map(|half| {
            let runs: [Run; 10] = [
                (Frost, 2, snowy),
                (Frost, 2 * half, deep),
                (Rain, half - 1, deep),
                (Rain, 1, snowy),
                (Rain, 1, mild),
                (Frost, 2, snowy),
                (Frost, 2 * half + 1, deep),
                (Sun, 2 * half, deep),
                (Sun, 2, snowy),
                (Sun, 2, mild),
            ];
            runs
        });
        check_runs(rule, winters.as_flattened());
    }
}
