//! `cargo xtask list`: shows every step with its status and points.

use anyhow::Result;

use super::{Exit, judging};
use crate::course::{Kit, Target, Track};
use crate::mix::AnswerSet;
use crate::report::{list_report, show};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One track. Without it, all of them
    track: Option<String>,
}

impl Args {
    /// The arguments of `cargo xtask list TRACK`.
    pub fn for_track(track: &Track) -> Self {
        Self {
            track: Some(track.name.to_string()),
        }
    }
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let typed = args.track.as_deref();
    let target = typed.map(|t| Target::resolve(&kit.tracks, t)).transpose()?;
    let whole = target.map(|target| Target::Track(target.track()));
    show(list_report(&judging::reports(
        kit,
        whole,
        AnswerSet::Student,
    )?))?;
    Ok(Exit::Success)
}
