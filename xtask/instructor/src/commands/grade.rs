//! `cargo xtask grade`

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use xtask::course::{Kit, Target};
use xtask::process::on_every_core;
use xtask::report::Progress;

use super::publish::{ResultArgs, publish};
use crate::formats::Digest;
use crate::grading::{Grader, Origin, Run, Shard};
use crate::intake::Class;

const BAR_WIDTH: usize = 30;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One submission (a folder, .zip or .tar.gz), a folder of them, or Moodle's or Canvas's download
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    grader: GraderArgs,
    #[command(flatten)]
    results: ResultArgs,
    /// Grade only the Kth of N parts of the class, for `merge`
    #[arg(long, value_name = "K/N", conflicts_with_all = ["worksheet", "similarity"])]
    shard: Option<Shard>,
    /// How many submissions to judge at once. Without it, one for each core
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

/// What decides the verdicts.
#[derive(Debug, clap::Args)]
pub struct GraderArgs {
    /// The track
    #[arg(long)]
    track: String,
    /// Your points, scale and hidden tests
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Run students' code with all your rights, where it cannot be confined
    #[arg(long)]
    unconfined: bool,
}

impl GraderArgs {
    /// The grader that these options describe.
    pub fn grader<'a>(&self, kit: &'a Kit) -> Result<Grader<'a>> {
        let track = Target::resolve(&kit.tracks, &self.track)?.track();
        Grader::new(kit, track, self.rubric.as_deref(), self.unconfined)
    }
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let grader = args.grader.grader(kit)?;
    args.results.check(&grader.rubric)?;
    let Class { parcels, left_out } = Class::find(kit, &args.paths, &args.results.out)?;
    let store = args.results.open(&args.paths)?;
    Run::forget_shard(&store);

    let ours = parcels
        .iter()
        .enumerate()
        .filter(|&(index, _)| args.shard.is_none_or(|shard| shard.has(index)));
    let ours = Vec::from_iter(ours.map(|(_, parcel)| parcel));
    let bar = Mutex::new(Bar::new(ours.len()));
    let graded = on_every_core(&ours, args.jobs, |parcel| {
        let graded = grader.grade(parcel, &store)?;
        bar.lock().unwrap_or_else(PoisonError::into_inner).advance();
        Ok(graded)
    })?;
    drop(bar);

    let (submissions, origins): (Vec<_>, Vec<_>) = graded.into_iter().unzip();
    let count = |origin| origins.iter().filter(|&&found| found == origin).count();
    let rubric = args
        .grader
        .rubric
        .as_ref()
        .map_or("the track's own".into(), |path| path.display().to_string());
    let work = format!(
        "Judged now: {}. Already known: {}. Rubric: {rubric}.",
        count(Origin::Judged),
        count(Origin::Stored)
    );
    let run = Run {
        track: grader.files.track.name.clone(),
        rubric: grader.rubric,
        basis: grader.basis,
        class: Digest::of(parcels.iter().map(|parcel| &parcel.id.0)),
        shard: args.shard,
        left_out,
        submissions,
    };
    if run.shard.is_some() {
        run.save_shard(&store)?;
    }
    publish(kit, run, &args.results, &work)
}

/// A progress bar or, in a log, a line for each tenth of a large class.
struct Bar {
    line: Progress,
    done: usize,
    count: usize,
}

impl Bar {
    fn new(count: usize) -> Self {
        let mut bar = Self {
            line: Progress::default(),
            done: 0,
            count,
        };
        bar.draw();
        bar
    }

    fn advance(&mut self) {
        self.done += 1;
        self.draw();
        if !io::stderr().is_terminal() && self.done.is_multiple_of((self.count / 10).max(10)) {
            self.line
                .interrupt(format!("{} of {}\n", self.done, self.count));
        }
    }

    fn draw(&mut self) {
        let full = BAR_WIDTH * self.done / self.count.max(1);
        let (full, empty) = ("█".repeat(full), "░".repeat(BAR_WIDTH - full));
        self.line.set(format!(
            "Grading {full}{empty} {} of {}",
            self.done, self.count
        ));
    }
}
