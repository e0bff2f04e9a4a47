//! Parses a track's manifest, `exercises/TRACK/track.toml`.

use std::num::NonZero;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use user_text::{Language, translated};

use super::{
    DesignCheck, Hint, Question, Scale, Step, StepId, StepNumber, Track, TrackName, parse_versioned,
};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    title: String,
    order: u32,
    #[serde(default)]
    house_style: bool,
    group_size: Option<NonZero<usize>>,
    helpers: Option<String>,
    playground: Option<String>,
    #[serde(default)]
    partial: bool,
    scale: Option<Scale>,
    steps: Vec<StepTable>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepTable {
    name: String,
    /// Defaults to one more than the previous step's number.
    number: Option<u16>,
    title: String,
    #[serde(default)]
    bonus: bool,
    #[serde(default)]
    needs: Vec<String>,
    #[serde(default)]
    refuses: Vec<String>,
    questions: Vec<Question>,
    #[serde(default)]
    hints: Vec<Hint>,
    #[serde(default)]
    remarks: Vec<String>,
    #[serde(default)]
    design: Vec<DesignCheck>,
}

/// Parses and validates the manifest `text` of the track in the folder `name`.
pub fn parse(name: &str, text: &str) -> Result<Track> {
    let manifest: Manifest = parse_versioned(text, FORMAT)?;
    check_name(name)?;
    for module in manifest.helpers.iter().chain(&manifest.playground) {
        check_name(module)?;
    }
    let name = TrackName(name.to_string());
    let mut steps = Vec::new();
    for entry in manifest.steps {
        steps.push(step(&name, entry, &steps)?);
    }
    steps.iter_mut().for_each(translate);
    Ok(Track {
        name,
        title: translated(&manifest.title),
        order: manifest.order,
        has_house_style: manifest.house_style,
        group_size: manifest.group_size,
        helpers: manifest.helpers,
        playground: manifest.playground,
        is_partial: manifest.partial,
        scale: manifest.scale,
        has_web_game: false,
        steps,
    })
}

/// Puts all the sentences of `step` into the reader's language.
fn translate(step: &mut Step) {
    let hints = step.hints.iter_mut().map(|hint| {
        let (Hint::OnTheStep(text) | Hint::OnAQuestion { text, .. }) = hint;
        text
    });
    let titles = step
        .questions
        .iter_mut()
        .map(|question| &mut question.title);
    let advice = step.design.iter_mut().map(|check| &mut check.advice);
    let language = Language::current();
    for text in hints
        .chain(titles)
        .chain(advice)
        .chain(&mut step.remarks)
        .chain([&mut step.title])
    {
        if let Some(known) = language.catalogue().and_then(|it| it.get(text)) {
            *text = known.into();
        }
    }
}

fn step(track: &TrackName, entry: StepTable, earlier: &[Step]) -> Result<Step> {
    let name = entry.name;
    let find = |name: &str| earlier.iter().find(|step| step.id.name == name);
    check_name(&name)?;
    ensure!(find(&name).is_none(), "two steps are named `{name}`");
    ensure!(!entry.questions.is_empty(), "`{name}` has no question");
    for (index, question) in entry.questions.iter().enumerate() {
        check_name(&question.name)?;
        let before = &entry.questions[..index];
        ensure!(
            before.iter().all(|other| other.name != question.name),
            "`{name}` has two questions named `{}`",
            question.name
        );
    }
    for about in entry.hints.iter().filter_map(Hint::question) {
        ensure!(
            entry
                .questions
                .iter()
                .any(|question| question.name == about),
            "a hint of `{name}` is about `{about}`, which is not one of its questions"
        );
    }
    let next = earlier.last().map_or(1, |step| step.ordinal + 1);
    let ordinal = entry.number.map_or(next, usize::from);
    ensure!(
        ordinal >= next,
        "the number of `{name}` must be {next} or more"
    );
    let needs = entry.needs.iter().map(|need| {
        find(need)
            .map(|step| step.number)
            .with_context(|| format!("`{name}` needs `{need}`, which is not an earlier step"))
    });
    Ok(Step {
        needs: needs.collect::<Result<_>>()?,
        id: StepId {
            track: track.clone(),
            name,
        },
        number: StepNumber(earlier.len()),
        ordinal,
        title: entry.title,
        bonus: entry.bonus,
        refuses: entry.refuses,
        questions: entry.questions,
        hints: entry.hints,
        remarks: entry.remarks,
        design: entry.design,
    })
}

/// Fails unless `name` is in snake_case, as it must serve as a module, a crate and a path.
pub fn check_name(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(allowed),
        "the name {name:?} is not in snake_case. Start with a letter, and use only a-z, 0-9 \
         and `_`."
    );
    Ok(())
}

#[cfg(test)]
pub(super) mod tests {
    use rstest::rstest;

    use super::*;

    pub fn manifest(steps: &[&str]) -> String {
        let mut text = "format = 1\ntitle = 'T'\norder = 1\n".to_string();
        for name in steps {
            text += &format!("[[steps]]\nname = '{name}'\ntitle = 'S'\nhints = []\n");
            text += "questions = [{ name = 'q', title = 'Q', points = 1.5 }]\n";
        }
        text
    }

    /// A track of `count` steps with two questions each. A step needs all those before it.
    pub fn track_of(count: usize) -> Track {
        let names: Vec<String> = (1..=count).map(|number| format!("step{number}")).collect();
        let mut text = manifest(&[]);
        for (index, name) in names.iter().enumerate() {
            text += &format!(
                "[[steps]]\nname = '{name}'\ntitle = 'S'\nhints = []\nneeds = {:?}\nquestions = [
                 {{ name = 'a', title = 'A', points = 1 }}, {{ name = 'b', title = 'B', points = 1 }}]\n",
                &names[..index]
            );
        }
        parse("game", &text).unwrap()
    }

    #[test]
    fn steps_are_numbered_in_order() {
        let track = parse("ants", &(manifest(&["food", "wall"]) + "needs = ['food']")).unwrap();
        let wall = &track.steps[1];
        assert_eq!(&*wall.exercise(), "exercises/ants/src/s02_wall.rs");
        assert_eq!(wall.needs, [track.steps[0].number]);
        assert_eq!(track.required_points().to_string(), "3");
    }

    #[test]
    fn a_step_keeps_its_number_when_earlier_ones_are_left_out() {
        let text = manifest(&["food", "fire", "water"]).replace("'fire'", "'fire'\nnumber = 5");
        let track = parse("ants", &text).unwrap();
        let modules: Vec<_> = track.steps.iter().map(Step::module).collect();
        assert_eq!(modules, ["s01_food", "s05_fire", "s06_water"]);
    }

    #[rstest]
    #[case(manifest(&["a", "b"]) + "number = 1", "must be 2 or more")]
    #[case(manifest(&["a", "a"]), "two steps are named `a`")]
    #[case(manifest(&["../a"]), "not in snake_case")]
    #[case(manifest(&["a"]) + "needs = ['a']", "not an earlier step")]
    #[case(manifest(&["a"]).replace("hints = []", "hints = [{ question = 'r', text = 'T' }]"), "not one of its questions")]
    #[case(manifest(&["a"]) + "bonnus = true", "unknown field `bonnus`")]
    #[case(manifest(&["a"]).replace("1.5", "1.2"), "in halves")]
    #[case("format = 2\nnovelty = 1".to_string(), "it has format 2")]
    fn a_wrong_manifest_says_why(#[case] text: String, #[case] reason: &str) {
        let error = parse("ants", &text).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
