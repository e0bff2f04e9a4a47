//! All that was entered in `review`: by the lecturer in `marking.toml`, and by each marker in a file
//! of their own. It is opened for one of those people, and only that person's file is written.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chrono::{SubsecRound, TimeDelta, Utc};
use xtask::disk::Digest;

use super::Decision;
use super::log::{self, EntryTime, LogEntry};
use super::log_file::LogFile;
use super::markers::{self, Marker, MarkerLog};
use crate::gradebook::roster::Roster;
use crate::grading::Store;
use crate::rubric::Rubric;

const FILE: &str = "marking.toml";
const HEADER: &str = "\
# Marks given by hand in `cargo xtask review`. A later entry replaces an earlier one.
# You may change points and remarks here. An entry that you delete comes back: undo it in the page.
format = 1
";

#[derive(Debug)]
pub struct Marking {
    /// Who is marking. `None` for the lecturer.
    pub marker: Option<Marker>,
    /// How many of that person's entries were restored from the store's copy.
    pub restored: usize,
    out: PathBuf,
    own: LogFile,
    /// The lecturer's file, if it is not `own`.
    lecturer: Option<LogFile>,
    /// The other markers.
    others: Vec<MarkerLog>,
    /// The hash of the other markers' files when they were read.
    others_on_disk: Digest,
    /// A hash of the other markers' entries.
    others_digest: Digest,
}

impl Marking {
    /// Reads the files in the folder `out` for the lecturer. They may be missing. Writes nothing.
    pub fn load(out: &Path) -> Result<Self> {
        Self::load_as(out, None)
    }

    /// Like [`Self::load`], for `marker`.
    pub fn load_as(out: &Path, marker: Option<&Marker>) -> Result<Self> {
        let lecturer = LogFile::load(out.join(FILE), Store::kept(out, FILE), HEADER.into())?;
        let (mut own, lecturer) = match marker {
            Some(marker) => (marker.file(out)?, Some(lecturer)),
            None => (lecturer, None),
        };
        let others_on_disk = markers::digest(out, &own.path)?;
        let mut others = MarkerLog::all(out)?;
        // A marker may have worked on another machine too.
        for log in others.extract_if(.., |log| Some(&log.marker) == marker) {
            own.join(log.entries)?;
        }
        let texts = others
            .iter()
            .map(|log| Ok(log.marker.name.clone() + &log.text()?));
        Ok(Self {
            others_digest: Digest::of(texts.collect::<Result<Vec<_>>>()?),
            marker: marker.cloned(),
            restored: own.restored,
            out: out.to_path_buf(),
            own,
            lecturer,
            others,
            others_on_disk,
        })
    }

    /// Like [`Self::load_as`], but also merges in the lecturer's entries in the folders `shards`,
    /// and brings that person's file and its copy up to date.
    pub fn repair(out: &Path, marker: Option<&Marker>, shards: &[PathBuf]) -> Result<Self> {
        let _turn = Store::lock_marking(out)?;
        if marker.is_none() {
            markers::name_the_class(out)?;
        }
        let mut marking = Self::load_as(out, marker)?;
        for shard in shards {
            marking.own.join(Self::load(shard)?.own.entries)?;
        }
        if marking.own.is_unsaved() {
            marking.write()?;
        } else {
            marking.own.update_copy()?;
        }
        Ok(marking)
    }

    /// Whether every file is still as it was read.
    pub fn is_current(&self) -> bool {
        self.lecturer
            .iter()
            .chain([&self.own])
            .all(LogFile::is_current)
            && markers::digest(&self.out, &self.own.path)
                .is_ok_and(|now| now == self.others_on_disk)
    }

    /// Saves `entries` as one action, which a single undo takes back. It sets their `time`.
    pub fn add(&mut self, mut entries: Vec<LogEntry>) -> Result<()> {
        let _turn = Store::lock_marking(&self.out)?;
        if !self.is_current() {
            *self = Self::load_as(&self.out, self.marker.as_ref())?;
        }
        // The time identifies and orders actions, so it must increase even if the clock does not.
        let next = self
            .entries()
            .last()
            .map(|last| last.time + TimeDelta::milliseconds(1));
        let time = Utc::now().trunc_subsecs(3).max(next.unwrap_or_default());
        for entry in &mut entries {
            entry.time = time;
        }
        self.own.join(entries)?;
        let written = self.write();
        if written.is_err() {
            // Reload, so that `review` never shows a mark that was not saved.
            *self = Self::load_as(&self.out, self.marker.as_ref())?;
        }
        written
    }

    /// Keeps a copy of what the markers have sent. Call it only once their entries are known to fit
    /// the class, or a wrong file could not be taken out again.
    pub fn keep_received(&self) -> Result<()> {
        self.others.iter().try_for_each(|log| log.keep(&self.out))
    }

    pub fn digest(&self) -> Digest {
        Digest::of([self.own.text.as_bytes(), self.others_digest.as_ref()])
    }

    /// Everybody's decisions that are not undone. Each person's are oldest first.
    pub fn decisions(&self, rubric: &Rubric, roster: &Roster) -> Result<Vec<Decision>> {
        let own = (self.marker.as_ref(), &self.own.path, &self.own.entries);
        let lecturer = self
            .lecturer
            .iter()
            .map(|file| (None, &file.path, &file.entries));
        let others = self
            .others
            .iter()
            .map(|log| (Some(&log.marker), &log.path, &log.entries));
        let mut all = Vec::new();
        for (marker, path, entries) in lecturer.chain([own]).chain(others) {
            let (name, undone) = (
                marker.map(|marker| marker.name.as_str()),
                log::undone(entries),
            );
            for entry in entries.iter().filter(|entry| !undone.contains(&entry.time)) {
                let place = || format!("in {}, in the entry of {:?}", path.display(), entry.time);
                all.extend(entry.decisions(name, rubric, roster).with_context(place)?);
            }
        }
        Ok(all)
    }

    /// Every entry of the person who is marking, the oldest first.
    pub fn entries(&self) -> &[LogEntry] {
        &self.own.entries
    }

    /// The times of that person's actions that are undone.
    pub fn undone(&self) -> HashSet<EntryTime> {
        log::undone(self.entries())
    }

    /// Writes the warning first, so that no kill leaves exports that seem to be up to date.
    fn write(&mut self) -> Result<()> {
        Store::mark_out_of_date(&self.out)?;
        self.own.write()
    }
}
