//! Loads the files that a gradebook is made from, apart from the judged submissions.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use xtask::disk::Digest;

use super::{Adjustments, History, Marking, Memory, Roster, Worksheet};
use crate::formats::Locale;
use crate::grading::Store;
use crate::intake::{Input, Sender, Submission};

/// The instructor's files and the grader's own records, from one folder of results.
#[derive(Debug)]
pub struct Records {
    pub roster: Roster,
    /// The table downloaded from Moodle or Canvas, if there is one.
    pub worksheet: Option<Worksheet>,
    /// What the instructor has typed in `adjustments.csv`.
    pub adjustments: Adjustments,
    /// What the instructor has saved in `review`.
    pub marking: Marking,
    /// What earlier runs were given, and may have uploaded.
    pub memory: Memory,
    /// The marks of earlier runs.
    pub history: History,
}

impl Records {
    /// The memory's file name in the store.
    pub const MEMORY: &str = "memory.json";
    /// The history's file name in the store.
    pub const HISTORY: &str = "history.json";

    /// Reads the records of the folder `out`, and enrols the students of `worksheet`. Writes
    /// nothing.
    pub fn load(out: &Path, worksheet: Option<Worksheet>, locale: Locale) -> Result<Self> {
        let mut roster = Roster::load(out)?;
        let rows = worksheet.iter().flat_map(|worksheet| &worksheet.rows);
        roster.enrol_worksheet(&Vec::from_iter(rows.map(|row| &row.student)));
        Ok(Self {
            roster,
            worksheet,
            adjustments: Adjustments::load(out, locale)?,
            marking: Marking::load(out)?,
            memory: Store::read(out, Self::MEMORY)?.unwrap_or_default(),
            history: Store::read(out, Self::HISTORY)?.unwrap_or_default(),
        })
    }

    /// Merges the submissions just `read` with those of `earlier` runs, sorted by name. A new
    /// version replaces the old one. Other old submissions stay, unless the instructor has removed
    /// them.
    pub fn join(
        &mut self,
        mut read: Vec<Submission>,
        mut earlier: Vec<Submission>,
        track: &str,
    ) -> Vec<Submission> {
        let names = HashSet::<_>::from_iter(read.iter().map(|new| &new.id));
        let mut inputs = Vec::from_iter(read.iter().filter_map(|new| new.input.as_ref()));
        inputs.dedup();
        let is_from = |old: &Submission, input: &Input| {
            old.input
                .iter()
                .any(|its| its.path.starts_with(&input.path))
        };
        // An input folder that still has some of its old submissions was tidied, so drop those that
        // are gone. One that has none of them was reused for other students, and a new archive of
        // the same name may have only part of the class, so those drop nothing.
        let tidied = inputs.iter().filter(|input| {
            input.is_folder
                && earlier
                    .iter()
                    .any(|old| is_from(old, input) && names.contains(&old.id))
        });
        let tidied = Vec::from_iter(tidied);
        earlier.retain(|old| {
            let is_read_anew = inputs
                .iter()
                .any(|&input| old.input.as_ref() == Some(input));
            names.contains(&old.id)
                || !(is_read_anew || tidied.iter().any(|input| is_from(old, input)))
        });
        self.roster
            .admit(&mut read, &earlier, track, self.worksheet.as_ref());
        let id = |submission: &Submission| self.roster.submission_named(&submission.id.0);
        let replaced = HashSet::<_>::from_iter(read.iter().map(id));
        earlier.retain(|old| !replaced.contains(&id(old)));
        read.extend(earlier);
        read.sort_by(|a, b| a.id.cmp(&b.id));
        read
    }

    /// Adds the people of `class` to the roster, and restores any submission deleted from it by
    /// hand.
    pub fn meet(&mut self, class: &[&Submission], track: &str) {
        let unknown = class
            .iter()
            .filter(|sent| self.roster.submission_named(&sent.id.0).is_none());
        let mut unknown = Vec::from_iter(unknown.map(|&sent| sent.clone()));
        if !unknown.is_empty() {
            unknown
                .iter()
                .for_each(|sent| drop(self.roster.add_submission(&sent.id.0)));
            self.roster
                .admit(&mut unknown, &[], track, self.worksheet.as_ref());
        }
        let is_blind = self.is_blind(class.iter().copied());
        self.roster.meet(class, self.worksheet.as_ref(), is_blind);
    }

    /// Whether the platform hides the names of `class`. A worksheet with names ends blind marking.
    pub(super) fn is_blind<'a>(&self, class: impl Iterator<Item = &'a Submission>) -> bool {
        match self
            .worksheet
            .as_ref()
            .filter(|worksheet| !worksheet.rows.is_empty())
        {
            Some(worksheet) => worksheet.is_blind(),
            None => class
                .filter_map(|sent| sent.sender.as_ref())
                .any(Sender::is_blind),
        }
    }

    /// A hash of the files that a person edits, to detect that the exports are out of date.
    pub fn digest(&self) -> Digest {
        Digest::of([
            &self.marking.digest(),
            &self.adjustments.digest,
            &self.roster.digest(),
        ])
    }
}
