//! `cargo xtask verify`: checks that a track's stubs, solutions and tests agree.

use anyhow::Result;
use xtask::commands::Exit;
use xtask::course::{Kit, Target};

use crate::verify::is_accepted;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A track, or a step to try only its variants. Without it, every track
    target: Option<String>,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let targets: Vec<Target> = match &args.target {
        Some(typed) => vec![Target::resolve(&kit.tracks, typed)?],
        None => kit.tracks.iter().map(Target::Track).collect(),
    };
    let mut all_pass = true;
    for target in targets {
        all_pass &= is_accepted(kit, target)?;
    }
    Ok(Exit::success_if(all_pass))
}
