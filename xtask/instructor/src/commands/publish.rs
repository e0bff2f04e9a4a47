//! What `grade` and `merge` both end with: the gradebook, its exports, and a summary.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::course::{Kit, Target, TrackName};
use xtask::disk::write_if_changed;
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::report::show;

use super::summary::summary;
use crate::copies::{Answers, Known, Sources, Work};
use crate::export::{self, Locale};
use crate::gradebook::{Adjustments, Gradebook, History, Worksheet};
use crate::grading::{Run, Store};
use crate::rubric::Rubric;

const KEPT_WORKSHEET: &str = "worksheet.csv";
const KEPT_ASSIGNMENT: &str = "assignment";

#[derive(Debug, clap::Args)]
pub struct ResultArgs {
    /// The folder of results. Use the same one again, and only what changed is redone
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook export, to fill in a copy of
    #[arg(long, value_name = "FILE")]
    pub worksheet: Option<PathBuf>,
    /// Which column of Canvas's gradebook to fill in, if it has several
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// How your spreadsheet writes numbers, for grades.csv and a new adjustments.csv
    #[arg(long, value_enum, default_value_t)]
    locale: Locale,
    /// Do not look for submissions that have the same code as the solutions, or as each other
    #[arg(long)]
    no_copies: bool,
    /// Also lay the class out for JPlag and Dolos
    #[arg(long)]
    similarity: bool,
}

impl ResultArgs {
    /// Opens the folder of results, unless that could harm `inputs` or the worksheet.
    pub fn open(&self, track: &TrackName, inputs: &[PathBuf]) -> Result<Store> {
        let inputs = inputs.iter().chain(&self.worksheet).map(PathBuf::as_path);
        Store::open(&self.out, track, &inputs.collect::<Vec<_>>())
    }

    /// Finds the faults of the instructor's own files, before the long work rather than after.
    pub fn check(&self, rubric: &Rubric) -> Result<()> {
        self.worksheet()?;
        History::load(&self.out)?;
        Adjustments::load(&self.out, rubric, self.locale.separator()).map(drop)
    }

    /// The worksheet that is named, or else the one that was last time: its filled copy must
    /// never keep older marks than the other exports.
    fn worksheet(&self) -> Result<Option<Worksheet>> {
        let kept = Store::kept(&self.out, KEPT_WORKSHEET);
        let path = self.worksheet.as_ref().or(kept.exists().then_some(&kept));
        let earlier = fs::read_to_string(Store::kept(&self.out, KEPT_ASSIGNMENT)).ok();
        let assignment = self.assignment.clone().or(earlier);
        path.map(|path| Worksheet::load(path, assignment.as_deref()))
            .transpose()
    }

    /// Keeps the worksheet for later runs, and says whether an earlier one had the same.
    fn keep_worksheet(&self) -> Result<bool> {
        if let Some(assignment) = &self.assignment {
            write_if_changed(&Store::kept(&self.out, KEPT_ASSIGNMENT), assignment)?;
        }
        let Some(path) = &self.worksheet else {
            return Ok(true);
        };
        let (kept, bytes) = (Store::kept(&self.out, KEPT_WORKSHEET), fs::read(path)?);
        let is_the_same = fs::read(&kept).is_ok_and(|earlier| earlier == bytes);
        write_if_changed(&kept, bytes)?;
        Ok(is_the_same)
    }
}

/// The answers of `run`, ready to be compared, if the kit has its steps.
fn answers(kit: &Kit, run: &Run, out: &Path) -> Result<Option<Answers>> {
    let Some(sources) = Sources::load(kit, &run.rubric)? else {
        return Ok(None);
    };
    let class = Vec::from_iter(run.submissions.iter().map(Work::of));
    Answers::read(sources, &class, Some(&Known::load(out, &run.fingerprint))).map(Some)
}

/// Writes all the results of `run`. `work` says what it took.
pub fn publish(kit: &Kit, run: Run, args: &ResultArgs, work: &str) -> Result<()> {
    let worksheet = args.worksheet()?;
    let mut adjustments = Adjustments::load(&args.out, &run.rubric, args.locale.separator())?;
    let is_whole = run.shard.is_none();
    let mut history = if is_whole {
        History::load(&args.out)?
    } else {
        History::default()
    };
    let compares = is_whole && !args.no_copies;
    let answers = compares
        .then(|| answers(kit, &run, &args.out))
        .transpose()?;
    let mut book = Gradebook::new(run, &adjustments, worksheet.as_ref(), &mut history)?;
    match answers {
        Some(Some(answers)) => book.flag_copies(answers),
        Some(None) => book.notices.push(
            "Copies were not looked for, because this kit lacks a step that was graded.".into(),
        ),
        None => {}
    }
    let is_an_old_download = args.keep_worksheet()?;
    if is_whole {
        adjustments.complete(&book)?;
        history.save(&args.out)?;
    }
    let history = is_whole.then_some(&history);
    let mut written =
        export::write_all(&book, worksheet.as_ref(), history, args.locale, &args.out)?;
    if is_whole {
        written.push("adjustments.csv");
    }
    if args.similarity {
        let track = Target::resolve(&kit.tracks, &book.track)?.track();
        export::write_similarity(
            &book,
            &TrackFiles::load(kit, track, AnswerSet::Reference)?,
            &args.out,
        )?;
        written.push("similarity");
    }
    let old_download = worksheet.as_ref().filter(|_| is_an_old_download);
    Ok(show(summary(
        &book,
        work,
        old_download,
        &args.out,
        &written,
    ))?)
}
