//! Checks the house style: the conventions of the kit's own tracks. No mark depends on it.

use super::Problem;
use super::shape::read;
use crate::book::points;
use xtask::course::{Kit, Points, Step, Target, Variants, layout};
use xtask::source;

const FEWEST_HINTS: usize = 2;
const FEWEST_WRONG: usize = 2;
/// The parts of a chapter, each with the text by which it is detected.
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

/// Where `target` differs from the style. Steps that differ in the same way share a line.
pub fn problems(kit: &Kit, target: Target, all: &[Variants]) -> Vec<Problem> {
    let mut shared: Vec<(Problem, Vec<&str>)> = Vec::new();
    for step in target.steps() {
        for problem in of_step(kit, step, &all[step.number.index()]) {
            match shared.iter_mut().find(|(known, _)| *known == problem) {
                Some((_, names)) => names.push(&step.id.name),
                None => shared.push((problem, vec![&step.id.name])),
            }
        }
    }
    let mut problems = Vec::new();
    let worth = target.track().required_points();
    if worth != Points::TRACK {
        problems.push(format!("it is worth {worth}, not {}", Points::TRACK));
    }
    let package = target.track().paths().package();
    if !read(kit, layout::WORKSPACE).contains(&format!("\"{package}\"")) {
        problems.push(format!(
            "add \"{package}\" to `members` in Cargo.toml, so that rust-analyzer and plain cargo \
             see its stubs"
        ));
    }
    for (problem, names) in shared {
        problems.push(format!("{}: {problem}", names.join(", ")));
    }
    problems
}

fn of_step(kit: &Kit, step: &Step, variants: &Variants) -> Vec<Problem> {
    let hints = step
        .hints
        .iter()
        .filter(|hint| !hint.text().trim().is_empty());
    let stub = source::stub_of(&read(kit, &step.solution())).unwrap_or_default();
    let chapter = read(kit, &step.chapter());
    let departures = [
        (hints.count() < FEWEST_HINTS, "it has fewer than two hints"),
        (
            step.questions.iter().any(|q| q.points == Points::ZERO),
            "one of its questions is worth nothing",
        ),
        (
            !stub.is_empty() && !source::has_todo(&stub),
            "its stub has no `todo!()`",
        ),
        (
            !read(kit, &step.tests()).contains("snapshot!("),
            "it has no snapshot test",
        ),
        (
            variants.wrong.len() < FEWEST_WRONG,
            "its variants need two mistakes or more, in wrong.toml",
        ),
        (
            variants.right.is_empty(),
            "its variants need another right answer, in a .rs file",
        ),
        (
            points::are_stated(&chapter),
            "its chapter states points. Remove them: the book takes them from track.toml",
        ),
    ];
    let found = departures.into_iter().filter(|(is_found, _)| *is_found);
    let found = found.map(|(_, text)| text.to_string());
    found.chain(missing_parts(step, &chapter)).collect()
}

fn missing_parts(step: &Step, chapter: &str) -> Option<Problem> {
    let parts = CHAPTER_PARTS.into_iter();
    let mut missing: Vec<String> = parts
        .filter(|(_, sign)| !chapter.contains(sign))
        .map(|(part, sign)| format!("no {part} (`{sign}`)"))
        .collect();
    if !chapter.contains(&format!("cargo xtask check {}", step.id)) {
        missing.push("no command (`cargo xtask check TRACK/STEP`)".into());
    }
    (!missing.is_empty()).then(|| format!("its chapter has {}", missing.join(", ")))
}
