//! The hidden command that grades one submission inside a Gradescope autograder. The scripts of
//! `dist --gradescope` run it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;
use xtask::course::{Kit, Target};
use xtask::disk::write_atomically;

use super::grade::GraderArgs;
use crate::export::gradescope;
use crate::formats::Locale;
use crate::gradebook::{Gradebook, Permissions, Records};
use crate::grading::{Grader, Run, Setup, Store};
use crate::intake::RawSubmission;
use crate::rubric::{Rubric, RubricFile};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    grader: GraderArgs,
    /// The folder to grade. Without it, only build the libraries and judge the references
    #[arg(long, requires = "results")]
    submission: Option<PathBuf>,
    /// The file to write
    #[arg(long)]
    results: Option<PathBuf>,
    /// The folder that holds the kit and the hidden tests. Without Landlock, it is closed to other users
    #[arg(long)]
    private: Option<PathBuf>,
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let sandbox = args.grader.sandbox(kit, args.private.as_deref())?;
    // For the instructor, who reads the log.
    match &sandbox {
        Some(sandbox) => println!(
            "Students' code is confined by {}, seccomp and limits.",
            sandbox.guard()
        ),
        None => println!("Students' code is not confined."),
    }
    let track = Target::resolve(
        &kit.tracks,
        args.grader.track.as_ref().context("`--track` is missing")?,
    )?
    .track();
    let rubric = args
        .grader
        .rubric
        .as_deref()
        .map(RubricFile::read)
        .transpose()?;
    let mut setup = Setup::load(kit, track, rubric.as_ref(), args.grader.steps.as_ref())?;
    // Advice is for `review`, which nobody runs here.
    setup.rubric.advice = false;
    let grader = Grader::new(&setup, sandbox)?;
    let (Some(submission), Some(results)) = (&args.submission, &args.results) else {
        return grader.rehearse();
    };
    let out = TempDir::new()?;
    let store = Store::open(out.path(), &[])?;
    let submission = grader.read(
        &RawSubmission::of_folder("submission", submission),
        None,
        &store,
    )?;
    let (judged, _) = grader.grade(&submission, |_| false, &store)?;
    let mut records = Records::load(out.path(), None, Locale::default())?;
    records.meet(&[&submission], track.name.as_str());
    let run = Run {
        track: track.name.clone(),
        // Gradescope handles deadlines itself, and does not say who the student is.
        rubric: Rubric {
            deadline: None,
            editions: BTreeMap::new(),
            ..setup.rubric.clone()
        },
        fingerprint: grader.fingerprint,
        class: None,
        shard: None,
        left_out: Vec::new(),
        submissions: vec![judged],
    };
    let book = Gradebook::new(run, records, None, Permissions::default())?;
    write_atomically(
        results,
        &serde_json::to_vec_pretty(&gradescope(&book, &book.entries[0]))?,
    )
}
