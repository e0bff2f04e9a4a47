//! `cargo xtask check`

use anyhow::Result;

use super::Exit;
use crate::course::{Kit, Target};
use crate::report::{
    Page, Progress, Tone, TrackReport, check_report, first_result, json_report, show,
};
use crate::swap::{Answers, Tampered, TrackFiles, tampered};
use crate::verdict::{News, Status, StepVerdict, judge};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A track or a step: werewolf, werewolf/role, werewolf/3, role, or a file's path.
    /// Without it, every step that you have started
    target: Option<String>,
    /// Check the reference answers instead of yours
    #[arg(long)]
    solutions: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let typed = args.target.as_deref();
    let target = typed.map(|t| Target::resolve(&kit.tracks, t)).transpose()?;
    let answers = match args.solutions {
        true => Answers::Reference,
        false => Answers::Student,
    };
    let reports = reports(kit, target, answers)?;

    if args.json {
        show(json_report(&reports)?)?;
    } else {
        if args.solutions {
            let mut page = Page::default();
            page.heading(Tone::Careful, "These are the reference answers, not yours.");
            page.gap();
            show(page)?;
        }
        show(check_report(&reports, target))?;
    }

    let is_fine = |verdict: &StepVerdict| match (target, verdict.status) {
        (None, _) => !verdict.is_wrong(),
        (Some(Target::Track(_)), Status::NotStarted) => verdict.step.bonus,
        (Some(_), status) => status == Status::Passed,
    };
    let mut verdicts = reports.iter().flat_map(|report| &report.steps);
    Ok(Exit::success_if(verdicts.all(is_fine)))
}

/// Judges `target`, or every track, and warns of provided files that were edited.
pub fn reports<'a>(
    kit: &'a Kit,
    target: Option<Target<'a>>,
    answers: Answers,
) -> Result<Vec<TrackReport<'a>>> {
    warn_and_judge(kit, target, answers, |files| tampered(kit, files))
}

/// Judges the student's answers, for a screen that gets its warnings from [`reports`].
pub fn reports_without_warnings<'a>(
    kit: &'a Kit,
    target: Option<Target<'a>>,
) -> Result<Vec<TrackReport<'a>>> {
    warn_and_judge(kit, target, Answers::Student, |_| Vec::new())
}

fn warn_and_judge<'a>(
    kit: &'a Kit,
    target: Option<Target<'a>>,
    answers: Answers,
    edited: impl Fn(&TrackFiles) -> Vec<Tampered>,
) -> Result<Vec<TrackReport<'a>>> {
    let every_track = || kit.tracks.iter().map(Target::Track).collect();
    let targets: Vec<Target> = target.map_or_else(every_track, |target| vec![target]);
    let mut progress = Progress::default();
    let mut reports = Vec::new();
    for target in targets {
        let track = target.track();
        progress.set(format!("Compiling {}…", track.name));
        let files = TrackFiles::load(kit, track, answers)?;
        for Tampered { path, remedy } in edited(&files) {
            progress.interrupt(Tone::Careful.paint(format!(
                "{path} is not a step, and has been changed. The instructor's copy has not. To put it back, {remedy}.\n"
            )));
        }
        let steps = judge(kit, &files, target.steps(), &mut |news| match news {
            News::Started(step) => progress.set(format!("Checking {}…", step.id)),
            News::FirstResult(verdict) => progress.interrupt(first_result(verdict)),
        })?;
        reports.push(TrackReport { track, steps });
    }
    Ok(reports)
}
