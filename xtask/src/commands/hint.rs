//! `cargo xtask hint`: shows one more of a step's hints each time, among those that fit its failure.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use user_text::tr;

use super::{Exit, judging};
use crate::course::{Hint, Kit, Step, Target};
use crate::disk::write_atomically;
use crate::mix::AnswerSet;
use crate::report::{Page, Tone, layout, next_step, show, write_rows};
use crate::verdict::{Fault, StepVerdict};

const FORMAT: u32 = 1;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The step. Without it, the one that `check` would send you to
    step: Option<String>,
}

/// The file `.menagerie/hints.json`.
#[derive(Debug, Serialize, Deserialize)]
struct Seen {
    format: u32,
    /// For each step id, how many of its hints have been shown or skipped.
    hints: BTreeMap<String, usize>,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let typed = args.step.as_deref();
    let step = match typed.map(|t| Target::resolve(&kit.tracks, t)).transpose()? {
        Some(Target::Step(_, step)) => Some(step),
        Some(Target::Track(track)) => next(kit, Some(Target::Track(track)))?,
        None => next(kit, None)?,
    };
    let Some(step) = step else {
        show(tr!("Every step passes. To read a step's hints anyway, name the step.") + "\n")?;
        return Ok(Exit::Success);
    };
    show_one_more(kit, step)?;
    Ok(Exit::Success)
}

/// Shows the hints of `step` that have been seen, and the next one.
pub fn show_one_more(kit: &Kit, step: &Step) -> Result<()> {
    if step.hints.is_empty() {
        bail!(tr!(
            "{step} has no hints in this kit. See {chapter}.",
            step = step.id,
            chapter = step.chapter()
        ));
    }

    let track = Target::resolve(&kit.tracks, step.id.track.as_str())?.track();
    let reports = judging::reports(kit, Some(Target::Step(track, step)), AnswerSet::Student)?;
    let verdict = &reports[0].steps[0];
    let mut page = Page::default();
    if let Some(Fault::Errors(errors)) = &verdict.fault
        && let Some(error) = errors.first()
    {
        page.heading(
            Tone::Strong,
            tr!("First, make {step} compile", step = step.id),
        );
        write_rows(&mut page, layout::of_error(error));
        write_rows(&mut page, layout::help_on(error));
    }

    let fitting = fitting(step, verdict);
    let seen = one_more(kit, step, &fitting)?;
    let shown = Vec::from_iter(fitting.iter().filter(|&&index| index < seen));
    page.heading(Tone::Strong, tr!("Hints for {step}", step = step.id));
    for (&&index, number) in shown.iter().zip(1..) {
        page.gap();
        let label = tr!(
            "{number} of {total}",
            number = number,
            total = fitting.len()
        );
        page.field(&label, step.hints[index].text());
    }
    page.gap();
    if shown.len() < fitting.len() {
        page.action(&tr!("one more"), format!("cargo xtask hint {}", step.id))
    } else {
        page.action(&tr!("chapter"), step.chapter())
    }
    Ok(show(page)?)
}

/// The indices of the hints that are not about an earned question. If there is none, all of them.
fn fitting(step: &Step, verdict: &StepVerdict) -> Vec<usize> {
    let is_needless = |hint: &Hint| {
        let mut earned = verdict.questions.iter().filter(|asked| asked.is_earned());
        earned.any(|asked| hint.question() == Some(&asked.name))
    };
    let are_all_needless = step.hints.iter().all(is_needless);
    let indices = 0..step.hints.len();
    Vec::from_iter(indices.filter(|&index| are_all_needless || !is_needless(&step.hints[index])))
}

fn next<'a>(kit: &'a Kit, target: Option<Target<'a>>) -> Result<Option<&'a Step>> {
    let reports = judging::reports(kit, target, AnswerSet::Student)?;
    Ok(next_step(&reports).map(|(step, _)| step))
}

/// Records the next of the `fitting` hints as seen. Returns the index after the last one seen.
fn one_more(kit: &Kit, step: &Step, fitting: &[usize]) -> Result<usize> {
    let path = kit.state_dir().join("hints.json");
    // A damaged file only means that the hints start again from the first.
    let stored = fs::read(&path).ok();
    let stored: Option<Seen> = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let stored = stored.filter(|seen| seen.format == FORMAT);
    let mut hints = stored.map(|seen| seen.hints).unwrap_or_default();
    let seen = hints.entry(step.id.to_string()).or_default();
    let next = fitting.iter().find(|&&index| index >= *seen);
    *seen = next.map_or(step.hints.len(), |index| index + 1);
    let count = *seen;

    let seen = Seen {
        format: FORMAT,
        hints,
    };
    write_atomically(&path, &serde_json::to_vec(&seen)?)?;
    Ok(count)
}
