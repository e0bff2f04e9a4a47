//! Checks and descriptions that several steps share.

use field::{Animal, AnimalParameters, Dice, Grass, Lifespan, Parameters, Probability, Species};
use harness::{Rule, cases};

use crate::generated::{two_cells, worlds};
use crate::support::{dice, grass_state};

/// Chances out of 100: both ends, one as small as the game's, and each side of a half.
pub const PERCENTS: [u8; 5] = [0, 100, 4, 35, 85];

/// Requires `attempt` to succeed about `percent` times in 100. `what` ends "how many of 2000".
pub fn has_chance(
    rule: &Rule,
    what: &str,
    percent: u8,
    attempt: &mut dyn FnMut(&mut Dice) -> bool,
) {
    const TRIES: u32 = 2000;
    let rule = rule.given(format!("how many of {TRIES} {what}"));
    let mut dice = dice();
    let successes = (0..TRIES).filter(|_| attempt(&mut dice)).count();
    let chance = f64::from(percent) / 100.0;
    let mean = f64::from(TRIES) * chance;
    // Five standard deviations: a right answer is outside less than once in a million.
    let margin = 5.0 * (mean * (1.0 - chance)).sqrt();
    rule.within(
        successes,
        (mean - margin) as usize..=(mean + margin).ceil() as usize,
    );
}

/// Requires `grows` to follow the grass's own probability, which it is given, or else that of
/// the parameters.
pub fn grows_by_chance(
    rule: &Rule,
    grows: fn(Option<Probability>, &Parameters, &mut Dice) -> bool,
) {
    let mut all = Parameters::BALANCED;
    for percent in PERCENTS {
        let (chance, other) = (Probability::percent(percent), Probability::percent(60));
        for (own, general) in [(None, chance), (Some(chance), other)] {
            all.grass.probability = general;
            let what = format!(
                "grow, with {} and {} in the parameters",
                own_probability(own),
                general.value()
            );
            has_chance(rule, &what, percent, &mut |dice| grows(own, &all, dice));
        }
    }
}

/// Requires `species` to have the `expected` figures, whatever the parameters.
pub fn has_figures(
    rule: &Rule,
    species: &dyn Species,
    expected: fn(&Parameters) -> AnimalParameters,
) {
    for world in worlds(35) {
        let all = world.all;
        rule.given(format!(
            "sheep have {:?}, and wolves {:?}",
            all.sheep, all.wolf
        ))
        .text(
            format!("{:#?}", species.parameters(&all)),
            format!("{:#?}", expected(&all)),
        );
    }
}

/// Requires `species` to head for the nearest food every time, and to stay put without any.
pub fn heads_for_food(rule: &Rule, species: &dyn Species) {
    for mut case in cases(30, 1..=60) {
        let (from, food) = two_cells(&mut case);
        for food in [Some(food), None] {
            let nearest = food.map_or("nowhere".to_string(), |food| food.to_string());
            let rule = rule.given(format!(
                "where it heads from {from}, when the nearest food is {nearest}"
            ));
            // Heading for where it stands is staying put too.
            let target = species.choose_target(from, food, &mut case.dice);
            rule.text(target.unwrap_or(from), food.unwrap_or(from));
        }
    }
}

fn own_probability(own: Option<Probability>) -> String {
    match own {
        Some(own) => format!("its own probability of {}", own.value()),
        None => "no probability of its own".to_string(),
    }
}

/// All that has a meaning in a grass.
pub fn whole_grass(grass: &Grass) -> String {
    format!(
        "{}, with {}",
        grass_state(grass),
        own_probability(grass.probability)
    )
}

/// What [`whole_grass`] says of active grass.
pub fn fresh(lifespan: Lifespan, own: Option<Probability>) -> String {
    format!("active, lifespan {lifespan}, with {}", own_probability(own))
}

/// What [`whole_grass`] says of inactive grass.
pub fn bare(own: Option<Probability>) -> String {
    format!("inactive, with {}", own_probability(own))
}

/// All that an animal holds, even the lifespan of a dead one.
pub fn whole_animal(animal: &Animal) -> String {
    let (species, lifespan) = (animal.species, animal.lifespan);
    match animal.dead {
        true => format!("a dead {species:?}, lifespan {lifespan}"),
        false => format!("a living {species:?}, lifespan {lifespan}"),
    }
}

/// All that a grass holds, even the lifespan that is left in an inactive one.
pub fn given_grass(grass: &Grass) -> String {
    let state = if grass.active { "active" } else { "inactive" };
    format!(
        "{state} grass, lifespan {}, with {}",
        grass.lifespan,
        own_probability(grass.probability)
    )
}
