//! What `grade` and `merge` both end with: the gradebook, its exports, and a summary.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::course::{Kit, Target, TrackName};
use xtask::disk::write_if_changed;
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::report::{Page, Tone, show};

use crate::export::{self, Locale};
use crate::gradebook::{Adjustments, Gradebook, Worksheet};
use crate::grading::{Run, Store};
use crate::rubric::Rubric;

/// The rest of a longer list is in the report.
const MOST_LISTED: usize = 10;
const MOST_CHARACTERS: usize = 400;

#[derive(Debug, clap::Args)]
pub struct ResultArgs {
    /// The folder of results. Use the same one again, and only what changed is redone
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Moodle's grading worksheet, to fill in a copy of
    #[arg(long, value_name = "FILE")]
    pub worksheet: Option<PathBuf>,
    /// How your spreadsheet writes numbers, for grades.csv and a new adjustments.csv
    #[arg(long, value_enum, default_value_t)]
    locale: Locale,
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
        self.worksheet.as_deref().map(Worksheet::load).transpose()?;
        Adjustments::load(&self.out, rubric, self.locale.separator()).map(drop)
    }

    /// The worksheet that is named, or else the one that was last time: its filled copy must
    /// never keep older marks than the other exports.
    fn worksheet(&self) -> Result<Option<Worksheet>> {
        let kept = Store::kept(&self.out, "worksheet.csv");
        let Some(path) = &self.worksheet else {
            return kept.exists().then(|| Worksheet::load(&kept)).transpose();
        };
        let worksheet = Worksheet::load(path)?;
        write_if_changed(&kept, fs::read(path)?)?;
        Ok(Some(worksheet))
    }
}

/// Writes all the results of `run`. `work` says what it took.
pub fn publish(kit: &Kit, run: Run, args: &ResultArgs, work: &str) -> Result<()> {
    let mut worksheet = args.worksheet()?;
    let mut adjustments = Adjustments::load(&args.out, &run.rubric, args.locale.separator())?;
    let is_whole = run.shard.is_none();
    if is_whole {
        let submissions: Vec<_> = run
            .submissions
            .iter()
            .map(|judged| &judged.submission)
            .collect();
        adjustments.complete(&submissions, &run.rubric)?;
    }
    let book = Gradebook::new(run, &adjustments, worksheet.as_mut())?;
    let mut written = export::write_all(&book, worksheet.as_ref(), args.locale, &args.out)?;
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
    Ok(show(summary(&book, work, &args.out, &written))?)
}

fn summary(book: &Gradebook, work: &str, out: &Path, written: &[&str]) -> Page {
    let mut page = Page::default();
    let graded = book
        .entries
        .iter()
        .filter(|entry| entry.marks.is_some())
        .count();
    let count = book.entries.len();
    page.heading(
        Tone::Good,
        format!(
            "Graded {graded} of {count} submissions to {}, out of {}.",
            book.track, book.rubric.scale
        ),
    );
    page.prose(2, work);
    let to_look_at: Vec<_> = book
        .entries
        .iter()
        .filter(|entry| entry.needs_a_look())
        .collect();
    if !to_look_at.is_empty() {
        page.heading(Tone::Careful, format!("To look at: {}", to_look_at.len()));
    }
    for entry in to_look_at.iter().take(MOST_LISTED) {
        let status = if entry.marks.is_none() {
            " (ungraded)"
        } else {
            ""
        };
        page.line(format!(
            "  {}{status}",
            Tone::Strong.paint(one_line(entry.name()))
        ));
        let notes = entry.notes();
        for note in notes.iter().filter(|note| note.needs_a_look).take(2) {
            page.prose(4, &one_line(&note.text));
        }
    }
    if to_look_at.len() > MOST_LISTED {
        page.prose(2, "The report lists the others.");
    }
    for notice in &book.notices {
        page.gap();
        page.prose(0, &one_line(notice));
    }
    page.gap();
    page.action("open", out.join(written[0]).display());
    page.field("beside it", &written[1..].join(", "));
    page
}

/// A student's text may not start a line of its own, nor fill the screen.
fn one_line(text: &str) -> String {
    let line: String = text
        .replace('\n', " ")
        .chars()
        .take(MOST_CHARACTERS)
        .collect();
    if line.len() < text.len() {
        line + "… (the report has it all)"
    } else {
        line
    }
}
