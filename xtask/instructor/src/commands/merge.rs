//! `cargo xtask merge`

use std::path::PathBuf;

use anyhow::Result;
use xtask::course::Kit;

use super::publish::{ResultArgs, publish};
use crate::gradebook::Marking;
use crate::grading::Run;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folders of results that `grade --shard` wrote, one for each shard
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    results: ResultArgs,
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let run = Run::merge(&args.shards[0], &args.shards[1..])?;
    args.results.check(&run.rubric)?;
    let store = args.results.open(&run.track, &args.shards)?;
    args.shards
        .iter()
        .try_for_each(|shard| store.absorb(shard))?;
    Marking::repair(&store.out, &args.shards)?;
    run.save(&store)?;
    publish(
        kit,
        run,
        &args.results,
        &format!("Shards joined: {}.", args.shards.len()),
    )
}
