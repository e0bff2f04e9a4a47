//! The earlier runs of a folder of results.

mod changes;
mod doubts;
mod identity;
mod record;
mod results;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xtask::disk::write_if_changed;

pub use changes::{Change, Outcome};

use super::{Entry, Gradebook};
use crate::formats::Mark;
use crate::grading::Store;
use crate::intake::Note;
use record::Record;
use results::Results;

/// Every run that differs from the one before it, or is on another day. The oldest is first.
#[derive(Debug, Default)]
pub struct History {
    runs: Vec<Record>,
    /// How many of them are on disk.
    saved: usize,
    /// The last run of a folder that had no history yet.
    results: Option<Results>,
    /// Whether `review` adds the next run. It exports after every few marks, and a day of that
    /// counts as one run.
    pub is_for_review: bool,
}

impl History {
    /// Reads the history of the folder `out`.
    pub fn load(out: &Path) -> Result<Self> {
        let mut runs = Vec::new();
        for path in (0..)
            .map(|place| path(out, place))
            .take_while(|path| path.exists())
        {
            let record = serde_json::from_slice(&fs::read(&path)?).with_context(|| {
                format!(
                    "{} is damaged. Move its folder away to start a new history: no mark depends on it",
                    path.display()
                )
            });
            runs.push(record?);
        }
        let results = runs
            .is_empty()
            .then(|| Results::load(&out.join("results.json")));
        Ok(Self {
            saved: runs.len(),
            runs,
            results: results.flatten(),
            is_for_review: false,
        })
    }

    /// Writes the runs that are new.
    pub fn save(&self, out: &Path) -> Result<()> {
        for (place, record) in self.runs.iter().enumerate().skip(self.saved) {
            write_if_changed(&path(out, place), serde_json::to_vec(record)?)?;
        }
        Ok(())
    }

    /// Tells each of `entries` what it was called in the earlier runs.
    pub(super) fn recall_ids(&self, entries: &mut [Entry]) {
        for run in &self.runs {
            run.lend_ids(entries);
        }
    }

    /// Adds the run of `book`, which learns what has changed. Returns what the earlier runs gave
    /// each of its students: a total, and its scale.
    pub(super) fn add(&mut self, book: &mut Gradebook) -> Vec<Vec<(Mark, Mark)>> {
        let mut now = Record::of(book);
        self.runs
            .extend(self.results.take().map(|results| results.into_record(&now)));
        let mut totals = vec![Vec::new(); book.students.len()];
        let mut last_sums = vec![None; book.students.len()];
        let mut last_submissions = vec![None; book.students.len()];
        for run in &self.runs {
            for (place, found) in run.places_of(&now.students).into_iter().enumerate() {
                let Some(found) = found else { continue };
                for (total, comment) in run.exported(found) {
                    totals[place].extend(total.map(|total| (total, run.scale)));
                    book.students[place].earlier_comments.push(comment);
                }
                let sum = &run.students[found];
                last_sums[place] = Some(sum);
                last_submissions[place] = sum.submission.as_ref().or(last_submissions[place]);
            }
        }
        for (place, (sum, last)) in now.students.iter_mut().zip(last_sums).enumerate() {
            let Some(last) = last else { continue };
            // A new decision was typed with the last run's results in view.
            sum.decided_on = if last.decision == sum.decision {
                last.decided_on
            } else {
                last.tested
            };
            let mut doubts = doubts::rescaled_cells(sum, last);
            doubts.extend(doubts::moved_decision(sum));
            doubts.extend(doubts::lost_submission(sum, last_submissions[place]));
            for text in doubts {
                book.remark(place, Note::look(text));
            }
            if !sum.has_a_decision() {
                sum.decided_on = sum.tested;
            }
        }
        now.is_from_review = self.is_for_review;
        let goes_on = |last: &mut Record| {
            now.is_from_review
                && last.is_from_review
                && (last.date, last.scale) == (now.date, now.scale)
        };
        let replaced = self.runs.pop_if(goes_on);
        if let Some(last) = &replaced {
            let places = last.places_of(&now.students).into_iter();
            let exported = places.map(|place| place.map(|place| last.exported(place)));
            now.replaced = exported.map(Option::unwrap_or_default).collect();
            self.saved = self.saved.min(self.runs.len());
        }
        book.changes = self.runs.last().map(|last| changes::between(last, &now));
        if replaced.is_some() || !self.runs.last().is_some_and(|last| last.is_like(&now)) {
            self.runs.push(now);
        }
        totals
    }

    /// Each run's number and day.
    pub fn titles(&self) -> impl Iterator<Item = String> {
        self.runs
            .iter()
            .zip(1..)
            .map(|(run, number)| format!("run {number}, {}", run.date))
    }

    /// For each run, the outcome of each student of the last.
    pub fn outcomes(&self) -> Vec<Vec<Outcome>> {
        let students = self.runs.last().map_or(&[][..], |last| &last.students);
        let of_run = |run: &Record| {
            let places = run.places_of(students).into_iter();
            places
                .map(|place| Outcome::of(place.map(|place| &run.students[place])))
                .collect()
        };
        self.runs.iter().map(of_run).collect()
    }

    /// For each run but the first, what it changed.
    pub fn changes(&self) -> impl Iterator<Item = Vec<Change>> {
        self.runs
            .windows(2)
            .map(|pair| changes::between(&pair[0], &pair[1]))
    }
}

fn path(out: &Path, place: usize) -> PathBuf {
    Store::kept(out, &format!("runs/{}.json", place + 1))
}
