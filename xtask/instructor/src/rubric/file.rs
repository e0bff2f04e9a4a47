//! Parses and checks a rubric file.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use xtask::course::{Points, Step, StepId, Target, Track};

use super::parse_with_remedy;
use super::{
    Criterion, Deadline, FIXED_COLUMNS, LateRule, OPTIONAL_COLUMNS, Rubric, StepList, StepWorth,
};
use crate::formats::names;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    scale: Option<Points>,
    bonus_cap: Option<Points>,
    group_size: Option<NonZero<usize>>,
    deadline: Option<toml::Value>,
    timezone: Option<String>,
    late: Option<LateRule>,
    #[serde(default)]
    extensions: toml::Table,
    hidden_tests: Option<PathBuf>,
    solutions_given: Option<toml::Value>,
    required: Option<toml::Value>,
    #[serde(default)]
    earlier_work: Vec<PathBuf>,
    #[serde(default)]
    manual: BTreeMap<String, Points>,
    #[serde(default)]
    manual_bonus: BTreeMap<String, Points>,
    #[serde(default)]
    criteria: BTreeMap<String, Vec<Criterion>>,
    advice: Option<bool>,
    #[serde(default)]
    editions: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    points: BTreeMap<String, toml::Value>,
}

/// Applies the rubric file `text` to `rubric`, and returns the file's folder of hidden tests. If
/// `steps` is given, the other steps are dropped.
pub fn apply(
    text: &str,
    track: &Track,
    steps: Option<&[&Step]>,
    rubric: &mut Rubric,
) -> Result<Option<PathBuf>> {
    let file: File = parse_with_remedy(text, FORMAT)?;
    rubric.group_size = file.group_size.or(track.group_size);
    rubric.deadline = Deadline::read(
        file.deadline,
        file.timezone.as_deref(),
        file.extensions,
        file.late,
    )?;
    rubric.manual = file.manual;
    for (name, worth) in file.manual_bonus {
        ensure!(
            rubric.manual.insert(name.clone(), worth).is_none(),
            "`{name}` is in both [manual] and [manual_bonus]. Rename one."
        );
        rubric.manual_bonus.insert(name);
    }
    rubric.earlier_work = file.earlier_work;
    rubric.advice = file.advice.unwrap_or(!rubric.manual.is_empty());
    for (name, criteria) in &file.criteria {
        check_criteria(criteria, rubric.manual.get(name))
            .with_context(|| format!("in [criteria], `{name}`"))?;
    }
    rubric.criteria = file.criteria;
    for (edition, students) in file.editions {
        for student in students {
            ensure!(
                rubric
                    .editions
                    .insert(student.clone(), edition.to_lowercase())
                    .is_none(),
                "`{student}` is in [editions] twice. Keep one."
            );
        }
    }
    let required = file.required.map(|list| steps_in(&list, track));
    let required = required
        .transpose()
        .context("in `required`")?
        .unwrap_or_default();
    for step in &mut rubric.steps {
        step.bonus &= !required.contains(&step.id);
    }
    let given = file.solutions_given.map(|list| steps_in(&list, track));
    rubric.solutions_given = given.transpose().context("in `solutions_given`")?;

    let mut taken: HashSet<String> = FIXED_COLUMNS
        .iter()
        .chain(&OPTIONAL_COLUMNS)
        .map(|title| names::squashed(title))
        .collect();
    for (name, &worth) in &rubric.manual {
        ensure!(worth > Points::ZERO, "`{name}` must be worth more than 0");
        ensure!(
            name.starts_with(char::is_alphabetic) && taken.insert(names::squashed(name)),
            "a manual mark cannot be named `{name}`. Choose a word that no other column has."
        );
    }
    for (name, value) in file.points {
        set_points(rubric, track, &name, value)
            .with_context(|| format!("in [points], `{name}`"))?;
    }
    if let Some(steps) = steps {
        let is_chosen = |worth: &StepWorth| steps.iter().any(|step| step.id == worth.id);
        rubric.steps.retain(is_chosen);
        ensure!(
            rubric.steps.iter().any(|step| !step.bonus),
            "these steps are all bonus steps, so there would be no mark. Add a required step, or \
             list one of them as `required` in the rubric."
        );
        rubric.scale = rubric.required_points() + rubric.manual_part();
    }
    rubric.scale = file.scale.unwrap_or(rubric.scale);
    ensure!(
        rubric.required_points() > Points::ZERO,
        "the required steps are worth nothing"
    );
    ensure!(
        rubric.tested_part() > Points::ZERO,
        "the manual marks leave nothing of the scale, {}, to the tests",
        rubric.scale
    );
    rubric.bonus_cap = file.bonus_cap.unwrap_or(usual_bonus_cap(rubric));
    ensure!(
        rubric.bonus_cap >= Points::ZERO,
        "`bonus_cap` cannot be negative"
    );
    for name in &rubric.manual_bonus {
        ensure!(
            rubric.manual[name] <= rubric.bonus_cap,
            "`{name}` is worth more than the bonus can be, which is {}. Raise `bonus_cap`.",
            rubric.bonus_cap
        );
    }
    Ok(file.hidden_tests)
}

/// Fails unless `criteria` add up to `worth`, which is `None` if there is no such manual mark.
fn check_criteria(criteria: &[Criterion], worth: Option<&Points>) -> Result<()> {
    let worth = worth.context("no manual mark has this name. Add it under [manual].")?;
    ensure!(
        criteria
            .iter()
            .all(|criterion| criterion.points > Points::ZERO),
        "each criterion must be worth more than 0."
    );
    let sum: Points = criteria.iter().map(|criterion| criterion.points).sum();
    ensure!(
        sum == *worth,
        "its criteria add up to {sum}, and it is worth {worth}. Change one of the two."
    );
    Ok(())
}

/// The default `bonus_cap`: the track's own cap, converted to the scale. When few steps share the
/// scale, that would be most of the scale. So it is limited to a tenth of the scale, or to the
/// unconverted cap if that is more. Within that limit, it leaves room for a bonus given by hand.
fn usual_bonus_cap(rubric: &Rubric) -> Points {
    let own = Points::BONUS;
    let most = own.rescaled(Points::TRACK, rubric.scale).max(own);
    let by_hand = rubric.manual_bonus.iter().map(|name| rubric.manual[name]);
    by_hand.fold(rubric.mark_for(own), Points::max).min(most)
}

/// Parses a list of steps written as `"1-3,6"`, `4` or `[1, 2]`. The list may be empty.
fn steps_in(list: &toml::Value, track: &Track) -> Result<Vec<StepId>> {
    let list: StepList = match list {
        toml::Value::Array(parts) => {
            let parts = parts.iter().map(|part| steps_in(part, track));
            return Ok(parts.collect::<Result<Vec<_>>>()?.concat());
        }
        toml::Value::String(text) if text.trim().is_empty() => return Ok(Vec::new()),
        toml::Value::Integer(number) => number.to_string().parse(),
        other => other.as_str().unwrap_or_default().parse(),
    }
    .map_err(anyhow::Error::msg)?;
    Ok(list.of(track)?.iter().map(|step| step.id.clone()).collect())
}

/// Parses points, which may have been typed as a string, as in `"1,5"`.
fn points(value: toml::Value) -> Result<Points> {
    let mark: Points = match value.as_str() {
        Some(text) => text.parse().map_err(anyhow::Error::msg)?,
        None => value.try_into()?,
    };
    Points::in_halves(mark.value()).map_err(anyhow::Error::msg)
}

/// Applies one key of `[points]`. `value` is a table of points by question, or a number for a step
/// with one question. A 0 suits any step.
fn set_points(rubric: &mut Rubric, track: &Track, name: &str, value: toml::Value) -> Result<()> {
    let (_, step) = Target::resolve_step(std::slice::from_ref(track), name)?;
    let questions = &mut rubric.steps[step.number.index()].questions;
    let listed: Vec<_> = questions
        .iter()
        .map(|q| format!("`{}.{}`", step.id.name, q.name))
        .collect();
    let toml::Value::Table(by_question) = value else {
        let points = points(value)?;
        ensure!(
            questions.len() == 1 || points == Points::ZERO,
            "it has several questions. Give points to {}.",
            listed.join(" or ")
        );
        for question in questions {
            question.points = points;
        }
        return Ok(());
    };
    for (name, value) in by_question {
        let Some(question) = questions.iter_mut().find(|question| question.name == name) else {
            bail!(
                "it has no question `{name}`. Give points to {}.",
                listed.join(" or ")
            );
        };
        question.points = points(value)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use xtask::course::Kit;

    use super::*;

    fn ants(text: &str) -> Result<Rubric> {
        first_steps(text, None)
    }

    fn first_steps(text: &str, count: Option<usize>) -> Result<Rubric> {
        let kit = Kit::find()?;
        let track = Target::resolve(&kit.tracks, "ants")?.track();
        let (mut rubric, _) = Rubric::load(track, None)?;
        let steps: Option<Vec<_>> = count.map(|count| track.steps[..count].iter().collect());
        apply(text, track, steps.as_deref(), &mut rubric).map(|_| rubric)
    }

    #[rstest]
    #[case("", 4, 4)]
    #[case("[manual]\noral = 3\n[points]\nwall_ant = 1.5\nwater = 0", 8, 5)]
    #[case("scale = 20", 20, 20)]
    fn some_steps_are_marked_out_of_their_points(
        #[case] text: &str,
        #[case] scale: u8,
        #[case] tested: u8,
    ) {
        let rubric = first_steps(text, Some(4)).unwrap();
        assert_eq!(rubric.scale, Points::whole(scale.into()));
        assert_eq!(rubric.tested_part(), Points::whole(tested.into()));
    }

    #[test]
    fn the_tests_share_what_the_manual_marks_leave() {
        let text =
            "scale = 100\n[manual]\nreport = 16\n[points]\nWallAnt = 2\nfood_costs.paying = 0";
        let rubric = ants(text).unwrap();
        assert_eq!(rubric.required_points().to_string(), "21");
        assert_eq!(rubric.mark_for(rubric.steps[2].points()), Points::whole(8));
    }

    #[rstest]
    #[case("", None, "2")]
    #[case("scale = 100", None, "10")]
    #[case("[manual]\noral = 5", None, "1.5")]
    #[case("scale = 20", Some(4), "2")]
    #[case("", Some(4), "2")]
    #[case("scale = 100\nbonus_cap = 2", None, "2")]
    fn the_bonus_cap_is_on_the_scale(
        #[case] text: &str,
        #[case] steps: Option<usize>,
        #[case] cap: &str,
    ) {
        assert_eq!(first_steps(text, steps).unwrap().bonus_cap.to_string(), cap);
    }

    #[test]
    fn an_extension_keeps_its_name_as_typed() {
        let text = "deadline = 2027-01-15\n[extensions]\njean.roy = 2027-01-17\n\
            'Zoé Le Gall' = 2027-01-18";
        let deadline = ants(text).unwrap().deadline.unwrap();
        assert_eq!(
            Vec::from_iter(deadline.extensions.keys()),
            ["Zoé Le Gall", "jean.roy"]
        );
    }

    #[rstest]
    #[case("", 2)]
    #[case("group_size = 3", 3)]
    fn the_group_size_is_the_tracks_unless_the_file_has_one(
        #[case] text: &str,
        #[case] size: usize,
    ) {
        assert_eq!(ants(text).unwrap().group_size, NonZero::new(size));
    }

    #[rstest]
    #[case("[manual]\noral = 1,5 # des points", "Write `oral = 1.5`")]
    #[case("scale = '12,5'", "Write `scale = 12.5`")]
    #[case("[manual]\nprésentation = 2", "Write `\"présentation\" = 2`")]
    #[case("[manual]\nà l'oral = 1,5", "Write `\"à l'oral\" = 1.5`")]
    #[case("[late]\nper_day = 10 %", "Write `per_day = \"10 %\"`")]
    #[case("hidden_tests = “mine”", "Write `hidden_tests = \"mine\"`")]
    #[case("deadline = 15/01/2027", "year first")]
    #[case("[late]\nper_day = 1", "need a deadline")]
    #[case("deadline = 2027-01-15\n[late]\nper_day = -1", "without a minus")]
    #[case(
        "deadline = 2027-01-15\n[extensions]\nal = 2026-01-17",
        "before the deadline"
    )]
    #[case("solutions_given = \"1-99\"", "has no step 99")]
    #[case("solutions_given = true", "as in 1-4")]
    #[case("group_size = 0", "nonzero")]
    #[case(
        "criteria.code = [{ text = 'T', points = 1 }]",
        "`code`: no manual mark"
    )]
    #[case(
        "manual.code = 2\ncriteria.code = [{ text = 'T', points = 1 }]",
        "add up to 1, and it is worth 2"
    )]
    #[case("[editions]\na = ['al']\nb = ['al']", "`al` is in [editions] twice")]
    #[case("required = '19'", "in `required`: ants has no step 19")]
    #[case("[manual_bonus]\nown_ants = 3", "Raise `bonus_cap`")]
    #[case("[manual]\noral = 1\n[manual_bonus]\noral = 1", "in both")]
    #[case("timezone = 'Paris'", "as in `timezone = \"Europe/Paris\"`")]
    #[case("format = 2\nnovelty = 1", "it has format 2")]
    #[case("scael = 10", "unknown field `scael`")]
    #[case("[manual]\noral = 20", "leave nothing of the scale")]
    #[case("[manual]\nPenalty = 2", "cannot be named `Penalty`")]
    #[case("[points]\nwal_ant = 1", "wall_ant")]
    #[case("[points]\nwall_ant = 0.3", "in halves")]
    #[case(
        "[points]\nfood_costs = 1",
        "`food_costs.profiles` or `food_costs.paying`"
    )]
    #[case("[points]\nfood_costs.pay = 1", "no question `pay`")]
    fn a_wrong_rubric_says_why(#[case] text: &str, #[case] reason: &str) {
        let error = format!("{:#}", ants(text).unwrap_err());
        assert!(error.contains(reason), "{error}");
    }
}
