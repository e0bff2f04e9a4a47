//! The files of a folder of results that a gradebook is made from, besides the class.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use xtask::disk::Digest;

use super::{Adjustments, History, Marking, Memory, Roster, Worksheet};
use crate::formats::Locale;
use crate::grading::Store;
use crate::intake::{Input, Sender, Submission};

/// Those files, as they were read.
#[derive(Debug)]
pub struct Records {
    /// Who is who.
    pub roster: Roster,
    /// The platform's table, if there is one.
    pub worksheet: Option<Worksheet>,
    /// What the instructor has typed.
    pub adjustments: Adjustments,
    /// What they have saved in `review`.
    pub marking: Marking,
    /// What earlier runs were given, and may have uploaded.
    pub memory: Memory,
    /// What those runs gave.
    pub history: History,
}

impl Records {
    /// In the store.
    pub const MEMORY: &str = "memory.json";
    /// In the store.
    pub const HISTORY: &str = "history.json";

    /// Reads those of the folder `out`, and enrols the students of `worksheet`. It writes nothing.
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

    /// The class, once a run has `read` some submissions, in the order of its names. Each replaces its
    /// `earlier` version, and the others stay unless the instructor has taken them away.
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
        // A folder that has lost some of its submissions was tidied. One that has none of them was
        // used again for others, and another archive of the same name may have only some of the class.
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

    /// Adds the people of `class` to the roster, and any of its submissions that a person has deleted there.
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

    /// Whether the platform hides the names of `class`. A worksheet that has them says that this is over.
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

    /// A digest of the files that a person edits. The exports are behind when it has changed.
    pub fn digest(&self) -> Digest {
        Digest::of([
            &self.marking.digest(),
            &self.adjustments.digest,
            &self.roster.digest(),
        ])
    }
}
