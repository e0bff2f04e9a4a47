//! `cargo xtask grade`: judges a class's submissions, and writes the folder of results.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use xtask::course::{Kit, Target};
use xtask::process::{lock, on_every_core};

use super::bar::Bar;
use super::result_args::ResultArgs;
use super::summary::{review_command, show_summary};
use crate::grading::{Grader, Origin, Run, Setup, Shard};
use crate::intake::{Class, Layout};
use crate::results::{Choices, Folder};
use crate::rubric::StepList;
use crate::sandbox::Confinement;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The folder of results remembers its options and its class. An option that is left out is as before."
)]
pub struct Args {
    /// One submission (a folder or an archive), a folder of them, or Moodle's or Canvas's download. They are added to the class
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    grader: GraderArgs,
    #[command(flatten)]
    results: ResultArgs,
    /// What each PATH is
    #[arg(long, value_enum)]
    layout: Option<Layout>,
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
    pub track: Option<String>,
    /// Mark only these steps, as in 1-4 or 1-3,6. The mark is then out of their points
    #[arg(long, value_name = "LIST")]
    pub steps: Option<StepList>,
    /// Your points, scale and hidden tests
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// For this run, give students' code all your rights, where it cannot be confined
    #[arg(long)]
    unconfined: bool,
}

impl GraderArgs {
    /// The sandbox, or `None` with `--unconfined`. `private` is as in [`Confinement::working`].
    pub fn sandbox(&self, kit: &Kit, private: Option<&Path>) -> Result<Option<Confinement>> {
        let sandbox = (!self.unconfined).then(|| Confinement::working(kit, private));
        sandbox.transpose()
    }
}

/// How one run of [`grade`] goes. A folder of results remembers none of this.
pub struct RunOptions {
    pub shard: Option<Shard>,
    pub jobs: Option<NonZero<usize>>,
    pub is_unconfined: bool,
    pub with_similarity: bool,
    /// The command that the summary gives for marking by hand.
    pub review: String,
}

pub fn run(kit: &Kit, args: &Args) -> Result<()> {
    let out = &args.results.out;
    let choices = Choices {
        track: args.grader.track.clone(),
        steps: args.grader.steps.clone(),
        rubric: args.grader.rubric.clone(),
        inputs: args.paths.clone(),
        layout: args.layout,
        ..args.results.choices()
    };
    let options = RunOptions {
        shard: args.shard,
        jobs: args.jobs,
        is_unconfined: args.grader.unconfined,
        with_similarity: args.results.exports.similarity,
        review: review_command(out),
    };
    grade(kit, out, &choices, &options)
}

/// Grades into the folder `out`, and prints the summary.
pub fn grade(kit: &Kit, out: &Path, choices: &Choices, options: &RunOptions) -> Result<()> {
    ensure!(
        options.shard.is_none() || !Run::path(out).exists(),
        "{} has a whole class. Give each shard a folder of its own.",
        out.display()
    );
    let mut folder = Folder::open(kit, out, choices)?;
    let track = Target::resolve(&kit.tracks, &folder.assignment.track)?.track();
    let (rubric, rubric_news) = folder.assignment.read_rubric()?;
    let sandbox = (!options.is_unconfined)
        .then(|| Confinement::working(kit, None))
        .transpose()?;
    let setup = Setup::load(
        kit,
        track,
        rubric.as_ref(),
        folder.assignment.steps.as_ref(),
    )?;
    let grader = Grader::new(&setup, sandbox)?;
    let (earlier, left_out_before) = folder.earlier_class(track)?;

    // A remembered archive is read only if named again: another download may have taken its name.
    let inputs = folder.assignment.inputs.clone();
    let is_read = !choices.inputs.is_empty()
        || (!inputs.is_empty() && inputs.iter().all(|path| path.is_dir()));
    ensure!(
        is_read || !earlier.is_empty(),
        "{} has no class yet. Name the submissions to grade.",
        out.display()
    );

    let class = match is_read {
        true => Class::find(
            kit,
            if choices.inputs.is_empty() {
                &inputs
            } else {
                &choices.inputs
            },
            folder.assignment.layout,
            out,
        )?,
        false => Class::default(),
    };
    let store = folder.begin(&setup.rubric)?;
    Run::forget_shard(&store);

    let (roster, deadline) = (&folder.records.roster, setup.rubric.deadline.as_ref());
    let names = Vec::from_iter(class.raw_submissions.iter().map(|raw| raw.id.0.as_str()));
    let dues = names
        .iter()
        .zip(roster.handles(&names, track.name.as_str()));
    let dues = dues.map(|(name, handle)| {
        deadline.map(|deadline| roster.due_of_clone(name, &handle, deadline))
    });
    let ours = class.raw_submissions.iter().zip(dues).enumerate();
    let ours = Vec::from_iter(
        ours.filter(|&(index, _)| options.shard.is_none_or(|shard| shard.has(index))),
    );
    let read = on_every_core(&ours, options.jobs, |&(_, (raw, due))| {
        grader.read(raw, due, &store)
    })?;
    let submissions = folder.join(read, earlier)?;

    let bar = Mutex::new(Bar::new(submissions.len()));
    let graded = on_every_core(&submissions, options.jobs, |submission| {
        let is_its_owner = |who: &str| folder.records.roster.owns(who, &submission.id.0);
        let graded = grader.grade(submission, is_its_owner, &store)?;
        lock(&bar).advance();
        Ok(graded)
    })?;
    drop(bar);
    let (judged, origins): (Vec<_>, Vec<_>) = graded.into_iter().unzip();

    let count = |origin| origins.iter().filter(|&&found| found == origin).count();
    let mut work = vec![format!(
        "Judged now: {}. Already known: {}.",
        count(Origin::Judged),
        count(Origin::Stored)
    )];
    if let kept @ 1.. = submissions.len() - ours.len() {
        work.push(format!(
            "Kept from earlier runs, and not read again: {kept}."
        ));
    }
    if matches!(&class.raw_submissions[..], [only] if only.sender.is_none())
        && folder.assignment.layout == Layout::Auto
        && submissions.len() == 1
    {
        work.push("It was read as one submission: if it is a class, pass `--layout class`.".into());
    }
    work.extend(rubric_news);
    let run = Run {
        track: track.name.clone(),
        class: options.shard.map(|_| class.fingerprint(deadline.is_some())),
        shard: options.shard,
        left_out: if is_read {
            class.left_out
        } else {
            left_out_before
        },
        rubric: setup.rubric.clone(),
        fingerprint: grader.fingerprint,
        submissions: judged,
    };
    let (book, written) = folder.publish(run, &store, options.with_similarity)?;
    show_summary(
        &book,
        &folder,
        &work.join(" "),
        out,
        &written,
        &options.review,
    )
}
