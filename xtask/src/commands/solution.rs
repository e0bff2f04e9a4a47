//! `cargo xtask solution`: shows a step's model answer beside the student's.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use user_text::tr;

use super::{Exit, judging};
use crate::course::{Kit, Target};
use crate::mix::{AnswerSet, TrackFiles};
use crate::report::{Page, Tone, show, side_by_side};
use crate::source;

/// The width to use when the output is not a terminal.
const PIPE_WIDTH: usize = 163;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The step
    step: String,
    /// Show it even though your step does not pass yet
    #[arg(long)]
    reveal: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let (track, step) = Target::resolve_step(&kit.tracks, &args.step)?;
    let files = TrackFiles::load(kit, track, AnswerSet::Student)?;
    let versions = files.of(step.number);
    let reference = versions.reference.as_deref().with_context(|| {
        tr!(
            "{step} was handed out without its solution. Once it passes, \
             `cargo xtask check {step}` has remarks on its design.",
            step = step.id
        )
    })?;
    if !args.reveal
        && !judging::reports(kit, Some(Target::Step(track, step)), AnswerSet::Student)?[0]
            .all_pass()
    {
        let mut page = Page::default();
        page.heading(
            Tone::Careful,
            tr!(
                "{step} does not pass yet, so its solution stays hidden.",
                step = step.id
            ),
        );
        if !step.hints.is_empty() {
            page.action(&tr!("a hint"), format!("cargo xtask hint {}", step.id));
        }
        page.action(
            &tr!("see it"),
            format!("cargo xtask solution {} --reveal", step.id),
        );
        show(page)?;
        return Ok(Exit::Failure);
    }
    let size = io::stdout()
        .is_terminal()
        .then(crossterm::terminal::size)
        .and_then(Result::ok);
    let width = size.map_or(PIPE_WIDTH, |(columns, _)| columns.into());
    let yours = versions.text.as_deref().unwrap_or_default();
    show(side_by_side(
        [
            (&tr!("Yours"), yours),
            (&tr!("The solution"), &source::without_markers(reference)),
        ],
        width,
    ))?;
    Ok(Exit::Success)
}
