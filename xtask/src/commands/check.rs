//! `cargo xtask check`

use anyhow::Result;

use super::{Exit, judging};
use crate::course::{Kit, Target};
use crate::mix::AnswerSet;
use crate::report::{Page, Tone, check_report, json_report, show};
use crate::toolchain;
use crate::verdict::{Status, StepVerdict};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A track or a step: TRACK, TRACK/STEP, TRACK/NUMBER, STEP, or a file's path.
    /// Without it, every step that you have started
    target: Option<String>,
    /// Check the solutions instead of your answers
    #[arg(long)]
    solutions: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let typed = args.target.as_deref();
    let target = typed.map(|t| Target::resolve(&kit.tracks, t)).transpose()?;
    let answers = if args.solutions {
        AnswerSet::Reference
    } else {
        AnswerSet::Student
    };
    let reports = judging::reports(kit, target, answers)?;

    if args.json {
        show(json_report(&reports)?)?;
    } else {
        if args.solutions {
            let mut page = Page::default();
            page.heading(Tone::Careful, "These are the reference answers, not yours.");
            page.gap();
            show(page)?;
        }
        show(check_report(
            &reports,
            target,
            toolchain::clippy().is_some(),
        ))?;
    }

    let is_fine = |verdict: &StepVerdict| match (target, verdict.status) {
        (None, _) => !verdict.is_wrong(),
        (Some(Target::Track(_)), Status::NotStarted) => verdict.step.bonus,
        (Some(_), status) => status == Status::Passed,
    };
    let mut verdicts = reports.iter().flat_map(|report| &report.steps);
    Ok(Exit::success_if(verdicts.all(is_fine)))
}
