//! What `grade` and `merge` both end with, and `review` repeats: the gradebook and its exports.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xtask::course::{Kit, Target, TrackName};
use xtask::disk::write_if_changed;
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::report::show;

use super::summary::summary;
use crate::copies::{Answers, Known, Sources, Work};
use crate::export::{self, Locale};
use crate::gradebook::{Adjustments, Gradebook, History, Marking, Worksheet};
use crate::grading::{Run, Store};
use crate::rubric::Rubric;

const KEPT_OPTIONS: &str = "options.json";

// Those that are not skipped are kept, so that `review` exports as the last run did.
#[derive(Debug, Default, clap::Args, Serialize, Deserialize)]
#[serde(default)]
pub struct ResultArgs {
    /// The folder of results. Use the same one again, and only what changed is redone
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    pub out: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook export, to fill in a copy of
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub worksheet: Option<PathBuf>,
    /// Which column of Canvas's gradebook to fill in, if it has several
    #[arg(long, value_name = "NAME")]
    #[serde(skip)]
    assignment: Option<String>,
    /// How your spreadsheet writes numbers, for grades.csv and a new adjustments.csv
    #[arg(long, value_enum, default_value_t)]
    locale: Locale,
    /// Do not look for submissions that have the same code as the solutions, or as each other
    #[arg(long)]
    no_copies: bool,
    /// Also lay the class out for JPlag and Dolos
    #[arg(long)]
    #[serde(skip)]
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
        Marking::load(&self.out)?;
        Adjustments::load(&self.out, rubric, self.locale.separator()).map(drop)
    }

    fn worksheet(&self) -> Result<Option<Worksheet>> {
        Worksheet::named_or_kept(
            &self.out,
            self.worksheet.as_deref(),
            self.assignment.as_deref(),
        )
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
    let (out, is_whole) = (&args.out, run.shard.is_none());
    let worksheet = args.worksheet()?;
    let mut history = is_whole.then(|| History::load(out)).transpose()?;
    let (book, mut adjustments) = gradebook(kit, run, args, worksheet.as_ref(), history.as_mut())?;
    let is_an_old_download =
        Worksheet::keep(out, args.worksheet.as_deref(), args.assignment.as_deref())?;
    write_if_changed(&Store::kept(out, KEPT_OPTIONS), serde_json::to_vec(args)?)?;
    if is_whole {
        adjustments.complete(&book)?;
    }
    let mut written = write(
        &book,
        &adjustments,
        args,
        worksheet.as_ref(),
        history.as_ref(),
    )?;
    if is_whole {
        written.push("adjustments.csv");
    }
    if args.similarity {
        let track = Target::resolve(&kit.tracks, &book.track)?.track();
        export::write_similarity(
            &book,
            &TrackFiles::load(kit, track, AnswerSet::Reference)?,
            out,
        )?;
        written.push("similarity");
    }
    let old_download = worksheet.as_ref().filter(|_| is_an_old_download);
    let mut page = summary(&book, work, old_download, out, &written);
    if is_whole {
        page.action("to mark", format!("cargo xtask review {}", quoted(out)));
    }
    Ok(show(page)?)
}

/// Writes the exports of `out` again, from its last run and with the marks as they are now. It
/// leaves `adjustments.csv` alone, which a spreadsheet may have open.
pub fn publish_again(kit: &Kit, out: &Path) -> Result<()> {
    let _store = Store::borrow(out)?
        .context("a run of `grade` or `merge` has the folder, and they must wait for its end")?;
    let options = fs::read(Store::kept(out, KEPT_OPTIONS)).unwrap_or_default();
    let args = ResultArgs {
        out: out.to_path_buf(),
        ..serde_json::from_slice(&options).unwrap_or_default()
    };
    let (worksheet, mut history) = (args.worksheet()?, History::load(out)?);
    history.is_for_review = true;
    let (book, adjustments) = gradebook(
        kit,
        Run::load(out)?,
        &args,
        worksheet.as_ref(),
        Some(&mut history),
    )?;
    write(
        &book,
        &adjustments,
        &args,
        worksheet.as_ref(),
        Some(&history),
    )
    .map(drop)
}

/// The marks of `run`, and what the instructor had entered when they were made. A shard has no history.
fn gradebook(
    kit: &Kit,
    run: Run,
    args: &ResultArgs,
    worksheet: Option<&Worksheet>,
    history: Option<&mut History>,
) -> Result<(Gradebook, Adjustments)> {
    Marking::forget_exported(&args.out);
    let compares = run.shard.is_none() && !args.no_copies;
    let answers = compares
        .then(|| answers(kit, &run, &args.out))
        .transpose()?;
    let mut adjustments = Adjustments::load(&args.out, &run.rubric, args.locale.separator())?;
    adjustments.marking = Marking::repair(&args.out, &[])?;
    let mut book = Gradebook::new(
        run,
        &adjustments,
        worksheet,
        history.unwrap_or(&mut History::default()),
    )?;
    match answers {
        Some(Some(answers)) => book.flag_copies(answers),
        Some(None) => book.notices.push(
            "Copies were not looked for, because this kit lacks a step that was graded.".into(),
        ),
        None => {}
    }
    Ok((book, adjustments))
}

/// The history goes first: it must know of all that could be uploaded.
fn write(
    book: &Gradebook,
    adjustments: &Adjustments,
    args: &ResultArgs,
    worksheet: Option<&Worksheet>,
    history: Option<&History>,
) -> Result<Vec<&'static str>> {
    if let Some(history) = history {
        history.save(&args.out)?;
    }
    let written = export::write_all(book, worksheet, history, args.locale, &args.out)?;
    adjustments.marking.note_exported(adjustments.digest())?;
    Ok(written)
}

/// `path` as one word of a command.
fn quoted(path: &Path) -> String {
    match path.display().to_string() {
        text if text.contains(' ') => format!("\"{text}\""),
        text => text,
    }
}
