//! `cargo xtask advice`

use anyhow::{Result, ensure};

use super::{Exit, judging};
use crate::builder::Purpose;
use crate::course::{Kit, Step, Target};
use crate::judge::Judge;
use crate::mix::{AnswerSet, TrackFiles, Version};
use crate::process::Cancel;
use crate::report::{Page, Tone, diagnostics, show};
use crate::toolchain::{self, Diagnostic};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The step
    step: String,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let (track, step) = Target::resolve_step(&kit.tracks, &args.step)?;
    ensure!(
        toolchain::clippy().is_some(),
        "clippy is not installed. `rustup component add clippy` adds it."
    );
    let files = TrackFiles::load(kit, track, AnswerSet::Student)?;
    let cancel = Cancel::default();
    let advice = judging::with_judge(kit, &files, Purpose::Check, &cancel, |judge, _| {
        advice(judge, step)
    })?;
    let Some(advice) = advice else {
        show(format!(
            "Clippy needs a step that is started and compiles: `cargo xtask check {}`.\n",
            step.id
        ))?;
        return Ok(Exit::Failure);
    };
    show(page(step, &advice))?;
    Ok(Exit::Success)
}

/// What clippy says of the student's file, if it is started and compiles.
pub fn advice(judge: &Judge, step: &Step) -> Result<Option<Vec<Diagnostic>>> {
    let own = judge.own_game()?;
    if own.version(step.number) != Version::Student {
        return Ok(None);
    }
    let mut found = judge.lint(&own)?;
    found.retain(|lint| lint.is_in(&step.exercise()) && lint.text.contains("clippy"));
    Ok(Some(found))
}

pub fn page(step: &Step, advice: &[Diagnostic]) -> Page {
    let mut page = Page::default();
    match advice {
        [] => page.heading(Tone::Good, format!("Clippy has no advice on {}.", step.id)),
        _ => page.heading(
            Tone::Careful,
            format!("Clippy has advice on {}. It costs no points.", step.id),
        ),
    }
    diagnostics(&mut page, advice);
    page
}
