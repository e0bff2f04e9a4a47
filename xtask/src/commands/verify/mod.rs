//! `cargo xtask verify`: the author's proof that the kit is sound. It reads the stubs from
//! `solutions/`, so work in `exercises/` does not disturb it.

mod runs;
mod shape;
mod variants;

use anyhow::Result;

use super::Exit;
use crate::course::{Kit, Target, Variants};
use crate::mix::{AnswerSet, TrackFiles};
use crate::report::{Page, Tone, show};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A track, or a step to try only its variants. Without it, every track
    target: Option<String>,
}

/// Something that an author must mend, as a sentence.
type Problem = String;

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let targets: Vec<Target> = match &args.target {
        Some(typed) => vec![Target::resolve(&kit.tracks, typed)?],
        None => kit.tracks.iter().map(Target::Track).collect(),
    };
    let mut is_sound = true;
    for target in targets {
        let problems = problems(kit, target)?;
        let mut page = Page::default();
        if problems.is_empty() {
            page.heading(
                Tone::Good,
                format!("✓ {} is sound: {}", target.id(), tally(kit, target)?),
            );
        } else {
            page.heading(Tone::Bad, format!("✗ {} is not sound", target.id()));
        }
        for problem in &problems {
            page.line(format!("  - {}", Tone::Plain.paint(problem)));
        }
        show(page)?;
        is_sound &= problems.is_empty();
    }
    Ok(Exit::success_if(is_sound))
}

fn tally(kit: &Kit, target: Target) -> Result<String> {
    let (mut questions, mut wrong, mut right) = (0, 0, 0);
    for step in target.steps() {
        let variants = Variants::load(kit, step)?;
        questions += step.questions.len();
        wrong += variants.wrong.len();
        right += variants.right.len();
    }
    let variants = format!("{wrong} wrong answers fail, {right} right ones pass");
    Ok(match target {
        Target::Step(..) => variants,
        Target::Track(track) => {
            let (steps, worth) = (track.steps.len(), track.required_points());
            format!("{steps} steps, {questions} questions, {worth} points; {variants}")
        }
    })
}

/// Each stage needs the one before it to have found nothing.
fn problems(kit: &Kit, target: Target) -> Result<Vec<Problem>> {
    let track = target.track();
    let missing = shape::missing_files(kit, track);
    if !missing.is_empty() {
        return Ok(missing);
    }
    let files = TrackFiles::load(kit, track, AnswerSet::Reference)?;
    let misshapen = shape::problems(kit, &files)?;
    if !misshapen.is_empty() {
        return Ok(misshapen);
    }
    if let Target::Track(_) = target {
        let in_runs = runs::problems(kit, &files)?;
        if !in_runs.is_empty() {
            return Ok(in_runs);
        }
    }
    variants::problems(kit, &files, target.steps())
}
