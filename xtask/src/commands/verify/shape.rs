//! What can be verified without compiling.

use anyhow::Result;

use super::Problem;
use crate::book::prediction;
use crate::course::{Kit, KitPath, Points, Step, Track, layout};
use crate::mix::TrackFiles;
use crate::source::{self, Answer};

const FEWEST_HINTS: usize = 2;
/// The parts of a chapter, each with the text that shows it to be there.
const CHAPTER_PARTS: [(&str, &str); 8] = [
    ("goal", "**Goal:**"),
    ("time estimate", "*About "),
    ("rule", "## The rule"),
    ("Rust idea", "## The Rust"),
    ("prediction", "## Predict"),
    ("folded answer", "<details"),
    ("compiler error", "compile_fail"),
    ("task", "## Your task"),
];

/// The files that a track must have, and does not.
pub fn missing_files(kit: &Kit, track: &Track) -> Vec<Problem> {
    let of_step = |step: &Step| [step.solution(), step.tests(), step.chapter()];
    let paths = track.steps.iter().flat_map(of_step);
    let paths = paths.chain([track.paths().page("index")]);
    let is_missing = |path: &KitPath| read(kit, path).trim().is_empty();
    let missing = paths.filter(is_missing);
    missing
        .map(|path| format!("{path} is missing or empty"))
        .collect()
}

/// Faults in the points, the hints, the book's contents, and the stubs' public items.
pub fn problems(kit: &Kit, files: &TrackFiles) -> Result<Vec<Problem>> {
    let track = files.track;
    let mut problems = Vec::new();
    let worth = track.required_points();
    if worth != Points::TRACK {
        problems.push(format!("it is worth {worth}, not {}", Points::TRACK));
    }
    let contents = read(kit, layout::SUMMARY);
    for step in &track.steps {
        let mut found = of_step(step, files, &contents)?;
        found.extend(of_chapter(step, &read(kit, &step.chapter())));
        problems.extend(
            found
                .iter()
                .map(|problem| format!("{}: {problem}", step.id)),
        );
    }
    Ok(problems)
}

fn of_chapter(step: &Step, chapter: &str) -> Vec<Problem> {
    let command = format!("cargo xtask check {}", step.id);
    let parts = CHAPTER_PARTS
        .into_iter()
        .chain([("command", command.as_str())]);
    let missing = parts.filter(|(_, sign)| !chapter.contains(sign));
    let malformed = prediction::faults(chapter).into_iter();
    missing
        .map(|(part, sign)| format!("its chapter has no {part} (`{sign}`)"))
        .chain(malformed.map(|fault| format!("in {}, {fault}", step.chapter())))
        .collect()
}

fn of_step(step: &Step, files: &TrackFiles, contents: &str) -> Result<Vec<Problem>> {
    let versions = files.of(step.number);
    let reference = versions.reference.as_deref().unwrap_or_default();
    let hints = step.hints.iter().filter(|hint| !hint.trim().is_empty());
    let chapter = step.chapter();
    let link = format!(
        "({})",
        chapter.inside(layout::BOOK_SOURCES).unwrap_or(&chapter)
    );
    let is_free = step.questions.iter().any(|q| q.points == Points::ZERO);
    let tests = files.tests.get(&step.tests()).map_or("", String::as_str);
    let faults = [
        (hints.count() < FEWEST_HINTS, "it has fewer than two hints"),
        (is_free, "one of its questions is worth nothing"),
        (
            !contents.contains(&link),
            "docs/src/SUMMARY.md does not list its chapter",
        ),
        (
            tests.is_empty(),
            "steps.rs does not declare its tests with `mod`",
        ),
        (!tests.contains("snapshot!("), "it has no snapshot test"),
        (
            !source::has_todo(&versions.stub),
            "its stub has no `todo!()`",
        ),
        (source::has_todo(reference), "its reference has a `todo!()`"),
        (
            Answer::new(Some(reference), &versions.stub, &step.refuses) != Answer::Written,
            "its reference equals its stub, or uses what a student may not",
        ),
    ];
    let found = faults.into_iter().filter(|(is_found, _)| *is_found);
    let mut problems: Vec<Problem> = found.map(|(_, text)| text.to_string()).collect();

    let (in_stub, in_reference) = (surface(&versions.stub)?, surface(reference)?);
    for (side, has, other) in [
        ("stub", &in_stub, &in_reference),
        ("reference", &in_reference, &in_stub),
    ] {
        let extra = has.iter().filter(|item| !other.contains(item));
        problems.extend(extra.map(|item| format!("only its {side} has `{item}`")));
    }
    Ok(problems)
}

/// The public items, and the methods that could clash with a student's helper.
fn surface(text: &str) -> syn::Result<Vec<String>> {
    let signatures = source::signatures(text)?.items.into_iter();
    let public = signatures.map(|signature| signature.item);
    Ok(public.chain(source::foreign_methods(text)?).collect())
}

fn read(kit: &Kit, path: &str) -> String {
    kit.read(path).unwrap_or_default()
}
