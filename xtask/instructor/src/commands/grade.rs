//! `cargo xtask grade`

use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use xtask::course::{Kit, Target};
use xtask::disk::write_if_changed;
use xtask::process::{lock, on_every_core};

use super::bar::Bar;
use super::publish::{ResultArgs, publish};
use crate::grading::{Grader, Origin, Run, Shard, Store};
use crate::intake::{Class, Layout};
use crate::rubric::StepList;
use crate::sandbox::Confinement;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// One submission (a folder or an archive), a folder of them, or Moodle's or Canvas's download
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    grader: GraderArgs,
    #[command(flatten)]
    results: ResultArgs,
    /// What each PATH is
    #[arg(long, value_enum, default_value_t)]
    layout: Layout,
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
    /// Mark only these steps, as in 1-4 or 1-3,6. The mark is then out of their points
    #[arg(long, value_name = "LIST")]
    steps: Option<StepList>,
    /// Your points, scale and hidden tests
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Run students' code with all your rights, where it cannot be confined
    #[arg(long)]
    unconfined: bool,
}

impl GraderArgs {
    /// The sandbox, unless it is not wanted. `private` is as in [`Confinement::working`].
    pub fn sandbox(&self, kit: &Kit, private: Option<&Path>) -> Result<Option<Confinement>> {
        let sandbox = (!self.unconfined).then(|| Confinement::working(kit, private));
        sandbox.transpose()
    }

    /// The grader that these options describe.
    pub fn grader<'a>(&self, kit: &'a Kit, sandbox: Option<Confinement>) -> Result<Grader<'a>> {
        let track = Target::resolve(&kit.tracks, &self.track)?.track();
        Grader::new(
            kit,
            track,
            self.rubric.as_deref(),
            self.steps.as_ref(),
            sandbox,
        )
    }
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let grader = args.grader.grader(kit, args.grader.sandbox(kit, None)?)?;
    args.results.check(&grader.rubric)?;
    let class = Class::find(kit, &args.paths, args.layout, &args.results.out)?;
    let has_deadline = grader.rubric.deadline.is_some();
    let fingerprint = args.shard.map(|_| class.fingerprint(has_deadline));
    let Class {
        raw_submissions,
        left_out,
    } = class;
    let store = args.results.open(&grader.files.track.name, &args.paths)?;
    Run::forget_shard(&store);

    let ours = raw_submissions
        .iter()
        .enumerate()
        .filter(|&(index, _)| args.shard.is_none_or(|shard| shard.has(index)));
    let ours: Vec<_> = ours.map(|(_, raw)| raw).collect();
    let bar = Mutex::new(Bar::new(ours.len()));
    let graded = on_every_core(&ours, args.jobs, |raw| {
        let graded = grader.grade(raw, &store)?;
        lock(&bar).advance();
        Ok(graded)
    })?;
    drop(bar);

    let (submissions, origins): (Vec<_>, Vec<_>) = graded.into_iter().unzip();
    let count = |origin| origins.iter().filter(|&&found| found == origin).count();
    let rubric = rubric_in_words(args.grader.rubric.as_deref(), &store)?;
    let mut work = format!(
        "Judged now: {}. Already known: {}. Rubric: {rubric}.",
        count(Origin::Judged),
        count(Origin::Stored)
    );
    if let Some(steps) = &args.grader.steps {
        work += &format!(" Steps: {steps}.");
    }
    if matches!(&raw_submissions[..], [only] if only.sender.is_none())
        && args.layout == Layout::Auto
    {
        work += " It was read as one submission: if it is a class, pass `--layout class`.";
    }
    let run = Run {
        track: grader.files.track.name.clone(),
        rubric: grader.rubric,
        rubric_file: args
            .grader
            .rubric
            .as_ref()
            .and_then(|path| dunce::canonicalize(path).ok()),
        fingerprint: grader.fingerprint,
        class: fingerprint,
        shard: args.shard,
        left_out,
        submissions,
    };
    run.save(&store)?;
    publish(kit, run, &args.results, &work)
}

/// Which rubric is used. Leaving `--rubric` out of a later run is an easy slip, so that is told.
fn rubric_in_words(rubric: Option<&Path>, store: &Store) -> Result<String> {
    let last = Store::kept(&store.out, "last-rubric");
    Ok(match (rubric, fs::read_to_string(&last)) {
        (Some(path), _) => {
            let name = path.display().to_string();
            write_if_changed(&last, &name)?;
            name
        }
        (None, Ok(name)) => format!("NONE, although an earlier run had `--rubric {name}`"),
        (None, Err(_)) => "the track's own".into(),
    })
}
