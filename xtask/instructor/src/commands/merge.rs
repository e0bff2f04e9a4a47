//! `cargo xtask merge`: joins shards, the parts of a class that `grade --shard` judged separately.

use std::path::PathBuf;

use anyhow::Result;
use xtask::course::Kit;

use super::result_args::ResultArgs;
use super::summary::{review_command, show_summary};
use crate::gradebook::Marking;
use crate::grading::Run;
use crate::results::{Assignment, Choices, Folder, read_shard};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folders of results that `grade --shard` wrote, one for each shard
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    results: ResultArgs,
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let shards = args.shards.iter().map(|folder| read_shard(kit, folder));
    let (mut assignments, runs): (Vec<_>, Vec<_>) = shards.collect::<Result<_>>()?;
    let mut run = Run::merge(args.shards.iter().map(PathBuf::as_path).zip(runs).collect())?;

    let choices = Choices {
        track: Some(run.track.to_string()),
        inputs: args.shards.clone(),
        ..args.results.choices()
    };
    let mut folder = Folder::open(kit, &args.results.out, &choices)?;
    // What was graded comes from the shards. This command's options only affect the exports.
    let Assignment {
        steps,
        rubric,
        rubric_text,
        inputs,
        layout,
        ..
    } = assignments.remove(0);
    folder.assignment = Assignment {
        steps,
        rubric,
        rubric_text,
        inputs,
        layout,
        ..folder.assignment
    };
    folder.as_before.retain(|option| {
        !["--steps", "--rubric"]
            .iter()
            .any(|name| option.starts_with(name))
    });
    let store = folder.begin(&run.rubric)?;
    args.shards
        .iter()
        .try_for_each(|shard| store.absorb(shard))?;
    Marking::repair(&store.out, None, &args.shards)?;
    folder.replace_class(&mut run)?;
    let (book, written) = folder.publish(run, &store, args.results.exports.similarity)?;
    show_summary(
        &book,
        &folder,
        &format!("Shards joined: {}.", args.shards.len()),
        &store.out,
        &written,
        &review_command(&store.out),
    )
}
