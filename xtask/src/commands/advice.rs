//! `cargo xtask advice`: shows clippy's lints, what can be seen of a step's design, and the student's
//! items that have no doc comment.

use std::fmt::Display;

use anyhow::{Result, ensure};
use user_text::tr;

use super::{Exit, judging};
use crate::builder::Purpose;
use crate::course::{Kit, KitPath, Step, Target};
use crate::judge::Judge;
use crate::mix::{AnswerSet, TrackFiles, Version};
use crate::process::Cancel;
use crate::report::{Page, Tone, diagnostics, show};
use crate::source::{self, Undocumented};
use crate::toolchain::{self, Diagnostic};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A step, or a track for all your files in it
    target: String,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let target = Target::resolve(&kit.tracks, &args.target)?;
    ensure!(
        toolchain::clippy().is_some(),
        tr!("clippy is not installed. `rustup component add clippy` adds it.")
    );
    let name = target.id();
    let files = TrackFiles::load(kit, target.track(), AnswerSet::Student)?;
    let cancel = Cancel::default();
    let advice = judging::with_judge(kit, &files, Purpose::Check, &cancel, |judge, _| {
        advice(judge, target.steps())
    })?;
    let Some(advice) = advice else {
        show(
            tr!(
                "Clippy needs a step that is started and compiles: `cargo xtask check {name}`.",
                name = name
            ) + "\n",
        )?;
        return Ok(Exit::Failure);
    };
    let mut page = page(&name, &advice);
    for step in target.steps() {
        design(&mut page, &files, step);
    }
    documentation(&mut page, &undocumented(&files, target));
    show(page)?;
    Ok(Exit::Success)
}

/// Clippy's lints on the student's files for `steps`. `None` unless one of those steps is started
/// and compiles.
pub fn advice(judge: &Judge, steps: &[Step]) -> Result<Option<Vec<Diagnostic>>> {
    let own = judge.own_game()?;
    let started = steps
        .iter()
        .filter(|step| own.version(step.number) == Version::Student);
    let paths: Vec<KitPath> = started.map(Step::exercise).collect();
    if paths.is_empty() {
        return Ok(None);
    }
    let mut found = judge.lint(&own)?;
    found.retain(|lint| paths.iter().any(|path| lint.is_in(path)) && lint.text.contains("clippy"));
    Ok(Some(found))
}

pub fn page(name: &impl Display, advice: &[Diagnostic]) -> Page {
    let mut page = Page::default();
    match advice {
        [] => page.heading(
            Tone::Good,
            tr!("Clippy has no advice on {name}.", name = name),
        ),
        _ => page.heading(
            Tone::Careful,
            tr!(
                "Clippy has advice on {name}. It costs no points.",
                name = name
            ),
        ),
    }
    diagnostics(&mut page, advice);
    page
}

/// Adds the advice of each design check that a finished answer to `step` does not meet.
fn design(page: &mut Page, files: &TrackFiles, step: &Step) {
    let versions = files.of(step.number);
    let text = versions.answer();
    if source::has_todo(text) || source::is_blank_page(text) || source::parse(text).is_none() {
        return;
    }
    let unmet = step.design.iter().filter(|check| {
        let count = source::count_of(&check.words, text);
        count < check.at_least || check.at_most.is_some_and(|most| count > most)
    });
    let opened = source::opened_structs(text, &versions.stub).into_iter().map(|name| {
        tr!(
            "`{name}` has a public field, so any file can change it and break its rules. Remove \
             `pub` from its fields: its methods are enough.",
            name = name
        )
    });
    let all = Vec::from_iter(unmet.map(|check| check.advice.clone()).chain(opened));
    if !all.is_empty() {
        let heading = tr!(
            "Advice on the design of {step}. It costs no points.",
            step = step.id
        );
        page.heading(Tone::Careful, heading);
    }
    all.iter().for_each(|advice| page.bullet(advice));
}

/// A file, with its items that have no doc comment, or `None` if it cannot be parsed.
type Gaps = (KitPath, Option<Vec<Undocumented>>);

/// The files of `target` that lack documentation. For a whole track, that includes the helpers and
/// the ungraded file.
fn undocumented(files: &TrackFiles, target: Target) -> Vec<Gaps> {
    let steps = target.steps().iter().map(|step| {
        let versions = files.of(step.number);
        (step.exercise(), versions.answer(), &versions.stub)
    });
    let others = files
        .own_files()
        .filter(|_| matches!(target, Target::Track(_)))
        .filter_map(|file| Some((file.path.clone(), file.edited.as_deref()?, &file.pristine)));
    steps
        .chain(others)
        .map(|(path, text, stub)| (path, source::undocumented(text, stub)))
        .filter(|(_, items)| items.as_ref().is_none_or(|items| !items.is_empty()))
        .collect()
}

fn documentation(page: &mut Page, gaps: &[Gaps]) {
    if gaps.is_empty() {
        return page.heading(
            Tone::Good,
            tr!("Each item that you wrote has a doc comment."),
        );
    }
    page.heading(Tone::Careful, tr!("These items have no doc comment:"));
    for (path, items) in gaps {
        let mut line = |place: String, words: &str| {
            let (place, words) = (Tone::Action.paint(place), Tone::Plain.paint(words));
            page.line(format!("  {place}  {words}"));
        };
        match items {
            None => line(path.to_string(), &tr!("not read: it has a syntax error")),
            Some(items) => {
                for own in items {
                    line(format!("{path}:{}", own.line), &own.item);
                }
            }
        }
    }
    page.gap();
    page.prose(
        2,
        &tr!(
            "Above each one, write `///` and a sentence that says what it is for. The tests do not \
             ask for that, but your instructor may."
        ),
    );
}
