//! `cargo xtask verify`: the author's proof that the kit is sound. It reads the stubs from
//! `solutions/`, so work in `exercises/` does not disturb it.

mod runs;
mod shape;

use anyhow::Result;

use super::Exit;
use crate::course::{Kit, Target, Track};
use crate::report::{Page, Tone, show};
use crate::swap::{Author, TrackFiles};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One track. Without it, all of them
    track: Option<String>,
}

/// Something that an author must mend, as a sentence.
type Problem = String;

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let tracks: Vec<&Track> = match &args.track {
        Some(typed) => vec![Target::resolve(&kit.tracks, typed)?.track()],
        None => kit.tracks.iter().collect(),
    };
    let mut is_sound = true;
    for track in tracks {
        let problems = problems(kit, track)?;
        let mut page = Page::default();
        if problems.is_empty() {
            let questions: usize = track.steps.iter().map(|step| step.questions.len()).sum();
            let (name, steps, worth) = (&track.name, track.steps.len(), track.worth(false));
            let tally = format!("{steps} steps, {questions} questions, {worth} points");
            page.heading(Tone::Good, format!("✓ {name} is sound: {tally}"));
        } else {
            page.heading(Tone::Bad, format!("✗ {} is not sound", track.name));
        }
        for problem in &problems {
            page.line(format!("  - {}", Tone::Plain.paint(problem)));
        }
        show(page)?;
        is_sound &= problems.is_empty();
    }
    Ok(Exit::success_if(is_sound))
}

/// Each stage needs the one before it to have found nothing.
fn problems(kit: &Kit, track: &Track) -> Result<Vec<Problem>> {
    let missing = shape::missing_files(kit, track);
    if !missing.is_empty() {
        return Ok(missing);
    }
    let files = TrackFiles::load(kit, track, Author::Reference)?;
    let misshapen = shape::problems(kit, &files)?;
    if !misshapen.is_empty() {
        return Ok(misshapen);
    }
    runs::problems(kit, &files)
}
