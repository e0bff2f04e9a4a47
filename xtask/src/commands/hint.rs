//! `cargo xtask hint`: shows one more of a step's hints each time.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use user_text::tr;

use super::{Exit, judging};
use crate::course::{Kit, Step, Target};
use crate::disk::write_atomically;
use crate::mix::AnswerSet;
use crate::report::{Page, Tone, next_step, show};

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
    /// For each step id, how many of its hints have been shown.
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

    let count = one_more(kit, step)?;
    let mut page = Page::default();
    page.heading(Tone::Strong, tr!("Hints for {step}", step = step.id));
    for (hint, number) in step.hints[..count].iter().zip(1..) {
        page.gap();
        page.field(
            &tr!(
                "{number} of {total}",
                number = number,
                total = step.hints.len()
            ),
            hint,
        );
    }
    page.gap();
    if count < step.hints.len() {
        page.action(&tr!("one more"), format!("cargo xtask hint {}", step.id))
    } else {
        page.action(&tr!("chapter"), step.chapter())
    }
    Ok(show(page)?)
}

fn next<'a>(kit: &'a Kit, target: Option<Target<'a>>) -> Result<Option<&'a Step>> {
    let reports = judging::reports(kit, target, AnswerSet::Student)?;
    Ok(next_step(&reports).map(|(step, _)| step))
}

/// Records one more hint as seen, and returns how many have been seen.
fn one_more(kit: &Kit, step: &Step) -> Result<usize> {
    let path = kit.state_dir().join("hints.json");
    // A damaged file only means that the hints start again from the first.
    let stored = fs::read(&path).ok();
    let stored: Option<Seen> = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let stored = stored.filter(|seen| seen.format == FORMAT);
    let mut hints = stored.map(|seen| seen.hints).unwrap_or_default();
    let seen = hints.entry(step.id.to_string()).or_default();
    *seen = seen.saturating_add(1).min(step.hints.len());
    let count = *seen;

    let seen = Seen {
        format: FORMAT,
        hints,
    };
    write_atomically(&path, &serde_json::to_vec(&seen)?)?;
    Ok(count)
}
