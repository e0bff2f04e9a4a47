//! A folder of results (`grade --out`): opening it, adding a run, and writing the exports. The
//! folder remembers its assignment (what is graded, and how) and its class from run to run.

mod assignment;
mod earlier;
mod load;
mod upgrade;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xtask::course::{Kit, Target, Track};
use xtask::disk::write_if_changed;
use xtask::mix::{AnswerSet, TrackFiles};

pub use assignment::{Assignment, Choices};
pub use upgrade::read_shard;

use crate::export::{self, SIMILARITY};
use crate::formats::{read_if_there, remove_if_there};
use crate::gradebook::roster::Enrolment;
use crate::gradebook::{Adjustments, Gradebook, Marker, Records, Roster, Student, Worksheet};
use crate::grading::{CLASS_FILE, Judged, Run, Store};
use crate::intake::Submission;
use crate::rubric::Rubric;
use load::{gradebook, load_records, load_worksheet};

/// The name of an assignment's folder of results, in a course's folder.
pub const COURSE_RESULTS: &str = "results";
/// The store's copy of the last worksheet given.
const WORKSHEET: &str = "worksheet.csv";
/// The store's file that holds [`Records::digest`] as of the last complete export.
const EXPORTED: &str = "exported";

/// A folder that a run has opened. Nothing is written in a new one until [`Self::begin`].
#[derive(Debug)]
pub struct Folder<'a> {
    /// What is graded and how, with this run's options applied.
    pub assignment: Assignment,
    /// The options that this run omitted, and that are carried over from an earlier run.
    pub as_before: Vec<String>,
    /// The folder's records, as they were when the run began.
    pub records: Records,
    /// Whether an earlier run had the same worksheet.
    pub has_old_worksheet: bool,
    kit: &'a Kit,
    out: &'a Path,
    choices: &'a Choices,
    /// The folder's lock, held from the start if it already has results.
    store: Option<Store>,
}

impl<'a> Folder<'a> {
    /// Opens `out` for a run with these `choices`.
    pub fn open(kit: &'a Kit, out: &'a Path, choices: &'a Choices) -> Result<Self> {
        let store = Store::exists(out)
            .then(|| Self::lock(out, choices))
            .transpose()?;
        if store.is_some() {
            upgrade::folder(kit, out)?;
            Store::mark_out_of_date(out)?;
        }
        let mut assignment: Assignment = Store::read(out, Assignment::FILE)?.unwrap_or_default();
        let mut as_before = assignment.choose(kit, choices, out)?;
        let mut records = load_records(out, choices.worksheet.as_deref(), &assignment)?;
        let kept = read_if_there(&Store::kept(out, WORKSHEET))?;
        let has_old_worksheet = choices
            .worksheet
            .as_ref()
            .is_none_or(|path| fs::read(path).is_ok_and(|bytes| bytes == kept));
        as_before.extend(
            (choices.worksheet.is_none() && !kept.is_empty()).then(|| "--worksheet".into()),
        );
        if let Some(path) = &choices.class_list {
            records
                .roster
                .enrol(&Vec::from_iter(&Enrolment::read_list(path)?));
        }
        Ok(Self {
            assignment,
            as_before,
            records,
            has_old_worksheet,
            kit,
            out,
            choices,
            store,
        })
    }

    /// Checks the adjustments against `rubric`, and saves the assignment and the worksheet. So
    /// mistakes show before the long work, and an interrupted run's options need not be typed
    /// again.
    pub fn begin(&mut self, rubric: &Rubric) -> Result<Store> {
        self.records.adjustments.check(rubric)?;
        let earlier = earlier::collect(self.kit, &self.assignment, rubric, self.out)?;
        let store = self
            .store
            .take()
            .map_or_else(|| Self::lock(self.out, self.choices), Ok)?;
        if let Some(path) = &self.choices.worksheet {
            write_if_changed(&Store::kept(self.out, WORKSHEET), fs::read(path)?)?;
        }
        Store::write(self.out, earlier::FILE, &earlier)?;
        Store::write(self.out, Assignment::FILE, &self.assignment)?;
        Ok(store)
    }

    /// The submissions of the earlier runs, each with the code of every step of `track`, and the
    /// names of what those runs left out.
    pub fn earlier_class(&self, track: &Track) -> Result<(Vec<Submission>, Vec<String>)> {
        let Some(run) = Store::read::<Run>(self.out, CLASS_FILE)? else {
            return Ok(Default::default());
        };
        let whole = |judged: Judged| judged.into_whole(track, &run.rubric);
        Ok((
            run.submissions.into_iter().map(whole).collect(),
            run.left_out,
        ))
    }

    /// Merges the submissions just `read` with the `earlier` ones, as [`Records::join`] does, and
    /// saves the updated roster.
    pub fn join(
        &mut self,
        read: Vec<Submission>,
        earlier: Vec<Submission>,
    ) -> Result<Vec<Submission>> {
        let class = self.records.join(read, earlier, &self.assignment.track);
        self.records
            .meet(&Vec::from_iter(&class), &self.assignment.track);
        self.records.roster.save(self.out)?;
        Ok(class)
    }

    /// Makes `run`, which other machines judged, the whole class, and saves the updated roster.
    pub fn replace_class(&mut self, run: &mut Run) -> Result<()> {
        let track = self.kit.tracks.iter().find(|track| track.name == run.track);
        let whole = |judged: &Judged| {
            track.map_or(judged.submission.clone(), |track| {
                judged.clone().into_whole(track, &run.rubric)
            })
        };
        let mut class = Vec::from_iter(run.submissions.iter().map(whole));
        let Records {
            roster, worksheet, ..
        } = &mut self.records;
        roster.admit(&mut class, &[], &self.assignment.track, worksheet.as_ref());
        self.records
            .meet(&Vec::from_iter(&class), &self.assignment.track);
        for (judged, admitted) in run.submissions.iter_mut().zip(class) {
            judged.submission.id = admitted.id;
        }
        run.submissions
            .sort_by(|a, b| a.submission.id.cmp(&b.submission.id));
        self.records.roster.save(self.out)
    }

    /// Saves `run`, and writes its exports. Returns the gradebook, and the names of the files
    /// written.
    pub fn publish(
        &self,
        run: Run,
        store: &Store,
        with_similarity: bool,
    ) -> Result<(Gradebook, Vec<&'static str>)> {
        remove_if_there(&Store::kept(self.out, EXPORTED))?;
        run.save(store)?;
        let is_whole = run.shard.is_none();
        // The instructor may have gone on marking during the run, so their files are read again.
        let mut book = gradebook(self.kit, self.out, run, &self.assignment, None)?;
        if is_whole {
            complete_adjustments(&mut book)?;
        }
        let mut written = export(&mut book, is_whole, false, &self.assignment, self.out)?;
        written.extend(
            [Adjustments::FILE, Roster::FILE]
                .into_iter()
                .filter(|_| is_whole),
        );
        if with_similarity || self.out.join(SIMILARITY).exists() {
            let track = Target::resolve(&self.kit.tracks, &book.track)?.track();
            export::write_similarity(
                &book,
                &TrackFiles::load(self.kit, track, AnswerSet::Reference)?,
                self.out,
            )?;
            written.push(SIMILARITY);
        }
        Ok((book, written))
    }

    /// Locks the folder. Fails if the results could overwrite one of the run's inputs.
    fn lock(out: &Path, choices: &Choices) -> Result<Store> {
        let inputs = choices
            .inputs
            .iter()
            .chain(&choices.worksheet)
            .map(PathBuf::as_path);
        Store::open(out, &Vec::from_iter(inputs))
    }
}

/// The class that was last graded into `out`, with the instructor's files as they are now.
pub fn reopen(kit: &Kit, out: &Path) -> Result<(Gradebook, Assignment)> {
    reopen_as(kit, out, None)
}

/// Like [`reopen`], for `marker` to mark.
pub fn reopen_as(
    kit: &Kit,
    out: &Path,
    marker: Option<&Marker>,
) -> Result<(Gradebook, Assignment)> {
    let (run, assignment) = last_run(kit, out)?;
    Ok((gradebook(kit, out, run, &assignment, marker)?, assignment))
}

/// Like [`reopen`], but quicker: it looks for no copies, which never change a mark.
pub fn marks(kit: &Kit, out: &Path) -> Result<Gradebook> {
    let (run, mut assignment) = last_run(kit, out)?;
    assignment.no_copies = true;
    gradebook(kit, out, run, &assignment, None)
}

fn last_run(kit: &Kit, out: &Path) -> Result<(Run, Assignment)> {
    if Run::path(out).exists() && upgrade::is_needed(out) {
        let _store = Store::open(out, &[])?;
        upgrade::folder(kit, out)?;
    }
    let run = Run::load(out)?;
    Ok((run, Store::read(out, Assignment::FILE)?.unwrap_or_default()))
}

/// The worksheet that the folder `out` was last given, if any.
pub fn kept_worksheet(out: &Path) -> Result<Option<Worksheet>> {
    let assignment: Assignment = Store::read(out, Assignment::FILE)?.unwrap_or_default();
    load_worksheet(out, None, &assignment)
}

/// Writes the exports of `out` again, for `review`. It leaves `adjustments.csv` alone, which a
/// spreadsheet may have open.
pub fn export_again(kit: &Kit, out: &Path) -> Result<()> {
    let store = Store::try_open(out)?;
    ensure!(
        store.is_some(),
        "a run of `grade` or `merge` has the folder, and will write them at its end"
    );
    let (mut book, assignment) = reopen(kit, out)?;
    export(&mut book, true, true, &assignment, out).map(drop)
}

/// Whether the exports of `out` were written from these `records`.
pub fn is_exported(out: &Path, records: &Records) -> bool {
    fs::read(Store::kept(out, EXPORTED)).is_ok_and(|digest| digest == records.digest().as_ref())
}

/// The files that `reopen` reads and that only a run changes.
pub fn run_files(out: &Path) -> [PathBuf; 3] {
    [
        Run::path(out),
        Store::kept(out, WORKSHEET),
        Store::kept(out, Assignment::FILE),
    ]
}

/// Gives `adjustments.csv` a row for each submission. A student gets one too if they sent nothing,
/// or if they have a partner and the rubric has manual marks.
fn complete_adjustments(book: &mut Gradebook) -> Result<()> {
    let needs_one = |student: &&Student| {
        student
            .entry
            .is_none_or(|at| book.entries[at].students.len() > 1 && !book.rubric.manual.is_empty())
    };
    let entries = book.entries.iter().map(|entry| (&entry.id, entry.name()));
    let students = book
        .students
        .iter()
        .filter(needs_one)
        .map(|student| (&student.id, student.name.as_str()));
    let Records {
        adjustments,
        roster,
        ..
    } = &mut book.records;
    adjustments.complete(
        &book.rubric,
        roster,
        &Vec::from_iter(entries.chain(students)),
    )
}

/// Writes the exports. The memory is saved first, since it must know of all that could be uploaded.
/// The history is saved last, so the changes of a run killed in between are reported by the next.
fn export(
    book: &mut Gradebook,
    is_whole: bool,
    is_from_review: bool,
    assignment: &Assignment,
    out: &Path,
) -> Result<Vec<&'static str>> {
    Store::mark_out_of_date(out)?;
    remove_if_there(&Store::kept(out, EXPORTED))?;
    book.records.marking.keep_received()?;
    book.remember_exports();
    Store::write(out, Records::MEMORY, &book.records.memory)?;
    book.add_to_history(is_from_review);
    let written = export::write_all(book, is_whole, assignment.locale, out)?;
    Store::write(out, Records::HISTORY, &book.records.history)?;
    let _turn = Store::lock_marking(out)?;
    write_if_changed(&Store::kept(out, EXPORTED), book.records.digest())?;
    if book.records.marking.is_current() {
        Store::mark_up_to_date(out)?;
    }
    Ok(written)
}
