//! `cargo xtask check`: marks the student's steps, explains what fails, and says what to do next.

use anyhow::{Result, bail, ensure};
use user_text::tr;

use super::one_test::{self, OneTest};
use super::{Exit, judging, web};
use crate::course::{Kit, Step, Target};
use crate::mix::AnswerSet;
use crate::process::Cancel;
use crate::report::{Page, Tone, TrackReport, check_report, json_report, show};
use crate::toolchain;
use crate::verdict::{Status, StepVerdict};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A track or a step: TRACK, TRACK/STEP, TRACK/NUMBER, STEP, or a file's path.
    /// Without it, every step that you have started
    target: Option<String>,
    /// Run one test of the step, and show all that happens in it
    #[arg(
        long,
        value_name = "NAME",
        requires = "target",
        conflicts_with = "json"
    )]
    test: Option<String>,
    #[command(flatten)]
    web: web::Options,
    /// Check the solutions instead of yours
    #[arg(long)]
    pub solutions: bool,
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
    ensure!(
        args.test.is_some() || args.web == web::Options::default(),
        tr!(
            "`--web` shows one test: `cargo xtask check STEP --test NAME --web`. A failure's \
             report gives that command."
        )
    );
    let (reports, scene) = match (&args.test, target) {
        (None, _) => (judging::reports(kit, target, answers)?, None),
        (Some(typed), Some(Target::Step(track, step))) => {
            args.web.check(track)?;
            let test = OneTest {
                kit,
                track,
                step,
                answers,
                typed,
            };
            let (report, scene) = test.run(&Cancel::default())?;
            if let Some(scene) = scene.as_ref().filter(|_| args.web.web) {
                return test.serve(&args.web, scene);
            }
            let page = scene.map(|scene| one_test::page(&report.steps[0], &scene));
            (vec![report], page)
        }
        (Some(_), _) => {
            bail!(tr!(
                "`--test` needs a step, not a track: `cargo xtask check STEP --test NAME`."
            ))
        }
    };

    if let Some(scene) = scene {
        show(scene)?;
    } else if args.json {
        show(json_report(&reports)?)?;
    } else {
        if args.solutions {
            let mut page = Page::default();
            page.heading(Tone::Careful, tr!("These are the solutions, not yours."));
            page.gap();
            show(page)?;
        }
        show(check_report(
            &reports,
            target,
            toolchain::clippy().is_some(),
        ))?;
    }

    let is_fine = |(step, verdict): (&Step, &StepVerdict)| match (target, verdict.status) {
        (None, _) => !verdict.is_wrong(),
        (Some(Target::Track(_)), Status::NotStarted) => step.bonus,
        (Some(_), status) => status == Status::Passed,
    };
    let mut verdicts = reports.iter().flat_map(TrackReport::verdicts);
    Ok(Exit::success_if(verdicts.all(is_fine)))
}
