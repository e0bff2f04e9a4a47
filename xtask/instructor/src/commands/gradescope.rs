//! What the scripts of `dist --gradescope` run.

use std::path::PathBuf;

use anyhow::Result;
use tempfile::TempDir;
use xtask::course::Kit;
use xtask::disk::write_atomically;

use super::grade::GraderArgs;
use crate::export::{Locale, gradescope};

use crate::gradebook::{Adjustments, Gradebook, History};
use crate::grading::{Run, Store};
use crate::intake::RawSubmission;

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
    let grader = args.grader.grader(kit, sandbox)?;
    let (Some(submission), Some(results)) = (&args.submission, &args.results) else {
        return grader.rehearse();
    };
    let out = TempDir::new()?;
    let (judged, _) = grader.grade(
        &RawSubmission::of_folder("submission", submission),
        &Store::open(out.path(), &grader.files.track.name, &[])?,
    )?;
    let adjustments = Adjustments::load(out.path(), &grader.rubric, Locale::default().separator())?;
    let run = Run {
        track: grader.files.track.name.clone(),
        rubric: grader.rubric,
        rubric_file: None,
        fingerprint: grader.fingerprint,
        class: None,
        shard: None,
        left_out: Vec::new(),
        submissions: vec![judged],
    };
    let book = Gradebook::new(run, &adjustments, None, &mut History::default())?;
    write_atomically(
        results,
        &serde_json::to_vec_pretty(&gradescope(&book, &book.entries[0]))?,
    )
}
