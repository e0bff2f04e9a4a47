//! Converts the class or shard that an earlier release saved, and infers the assignment from it.

use anyhow::Result;
use serde_json::{Value, json};
use xtask::course::{Kit, Track};

use crate::grading::Run;
use crate::results::Assignment;
use crate::rubric::{Moment, Rubric, RubricFile, StepList};

/// The store's backup of the class, as the earlier release wrote it.
pub const SET_ASIDE: &str = "class-before-upgrade.json";

/// Phrases by which an old note says that some work was not graded.
const OTHER_WORK: [&str; 4] = [
    "never graded",
    "looks like work",
    "different copies",
    "cannot be read",
];

/// Converts the `old` class to the current format, and fills in the steps and rubric of
/// `assignment`.
pub fn upgraded(
    kit: &Kit,
    mut assignment: Assignment,
    mut old: Value,
) -> Result<(Assignment, Run)> {
    for judged in old["submissions"].as_array_mut().into_iter().flatten() {
        judged["submission"]["report"] = judged["report"].take();
        let steps = judged["steps"].get_mut("Ok").and_then(Value::as_array_mut);
        steps
            .into_iter()
            .flatten()
            .try_for_each(super::verdicts::upgrade)?;
        for note in judged["submission"]["notes"]
            .as_array_mut()
            .into_iter()
            .flatten()
        {
            let is_on_work = OTHER_WORK.iter().any(|words| {
                note["text"]
                    .as_str()
                    .is_some_and(|text| text.contains(words))
            });
            if note["needs_a_look"] == true {
                note["concern"] = json!(if is_on_work { "other_work" } else { "files" });
            }
        }
    }
    if let Some(file) = old.get("rubric_file") {
        assignment.rubric = serde_json::from_value(file.clone())?;
    }
    let mut run: Run = serde_json::from_value(old)?;
    // The old releases gave a date this machine's zone, but compared it with Moodle's as a local
    // time. Dropping the zone keeps that meaning.
    if let Some(deadline) = &mut run.rubric.deadline {
        for moment in deadline.extensions.values_mut().chain([&mut deadline.at]) {
            if let Moment::Zoned(time) = *moment {
                *moment = Moment::Clock(time.naive_local());
            }
        }
    }
    let track = kit.tracks.iter().find(|track| track.name == run.track);
    run.rubric.group_size = run
        .rubric
        .group_size
        .or(track.and_then(|track| track.group_size));
    let is_partial = run
        .submissions
        .iter()
        .any(|judged| !judged.unmarked_code.is_empty());
    let marked = track
        .filter(|_| is_partial)
        .map(|track| track.steps.iter().filter(|step| run.rubric.has(step)));
    assignment.steps = marked.map(StepList::new);
    let has_hidden_tests = run
        .submissions
        .iter()
        .flat_map(|judged| judged.steps.iter().flatten())
        .any(|step| step.tests().any(|test| test.is_hidden));
    // The old class does not record the folder of hidden tests, so keep no text if it had any.
    if assignment.rubric.is_some() && !has_hidden_tests {
        assignment.rubric_text = match assignment
            .rubric
            .iter()
            .find_map(|path| RubricFile::read(path).ok())
        {
            Some(file) => Some(file.text),
            None => Some(text_of(&run.rubric, track)?),
        };
    }
    Ok((assignment, run))
}

/// Rebuilds the text of a rubric file from `rubric`.
fn text_of(rubric: &Rubric, track: Option<&Track>) -> Result<String> {
    let mut file =
        json!({ "scale": rubric.scale, "bonus_cap": rubric.bonus_cap, "manual": rubric.manual });
    for step in &rubric.steps {
        for question in &step.questions {
            file["points"][&step.id.name][&question.name] = json!(question.points);
        }
    }
    if let Some(size) = rubric.group_size {
        file["group_size"] = json!(size);
    }
    if let Some(given) = &rubric.solutions_given {
        let steps = track
            .iter()
            .flat_map(|track| &track.steps)
            .filter(|step| given.contains(&step.id));
        file["solutions_given"] = json!(StepList::new(steps).to_string());
    }
    if let Some(deadline) = &rubric.deadline {
        (file["deadline"], file["extensions"]) = (json!(deadline.at), json!(deadline.extensions));
        if let Some(late) = &deadline.late {
            file["late"] = json!({ "per_day": late.per_day, "grace_minutes": late.grace_minutes });
            late.cap
                .iter()
                .for_each(|cap| file["late"]["cap"] = json!(cap));
        }
    }
    Ok(toml_edit::ser::to_string(&file)?)
}
