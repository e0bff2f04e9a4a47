//! `marking.toml`: what the instructor has entered in `review`.
//!
//! The file is an append-only log. A later entry replaces an earlier one, and an undo is an entry
//! too. So two versions of the file can always be merged: the store keeps a copy, which restores
//! the entries that are lost if an editor saves an older version.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use chrono::{SubsecRound, TimeDelta, Utc};
use xtask::disk::{Digest, write_atomically, write_if_changed};

use super::Decision;
use super::log::{self, EntryTime, LogEntry};
use crate::formats::read_if_there as read;
use crate::gradebook::roster::Roster;
use crate::grading::Store;
use crate::rubric::Rubric;

const FILE: &str = "marking.toml";
const HEADER: &str = "\
# Marks given by hand in `cargo xtask review`. A later entry replaces an earlier one.
# You may change points and remarks here. An entry that you delete comes back: undo it in the page.
format = 1
";

/// The contents of `marking.toml`.
#[derive(Debug, Default)]
pub struct Marking {
    out: PathBuf,
    /// The file's bytes, to tell whether someone has changed it since.
    on_disk: Vec<u8>,
    /// The file's text, plus the entries restored from the store's copy.
    text: String,
    /// Oldest first.
    entries: Vec<LogEntry>,
    /// How many entries were restored from the store's copy.
    pub restored: usize,
}

impl Marking {
    /// Reads the file in the folder `out`, which may be missing. Writes nothing.
    pub fn load(out: &Path) -> Result<Self> {
        let (path, copy) = (out.join(FILE), Store::kept(out, FILE));
        let (on_disk, copied) = (read(&path)?, read(&copy)?);
        let text = user_text::decode(&on_disk);
        let entries = log::parse(&text).with_context(|| {
            format!(
                "cannot use {}. Correct it, or delete it to get back what `review` last saved. \
                 The fault",
                path.display()
            )
        })?;
        let mut marking = Self {
            out: out.to_path_buf(),
            on_disk,
            text,
            entries,
            restored: 0,
        };
        if copied != marking.on_disk {
            let kept = log::parse(&user_text::decode(&copied)).with_context(|| {
                format!(
                    "{} is damaged. It is only a copy of {FILE}: delete it",
                    copy.display()
                )
            })?;
            marking.restored = marking.join(kept)?;
        }
        Ok(marking)
    }

    /// Like [`Self::load`], but also merges in the entries of the folders `others`, and brings both
    /// the file and the store's copy up to date.
    pub fn repair(out: &Path, others: &[PathBuf]) -> Result<Self> {
        let _turn = Store::lock_marking(out)?;
        let mut marking = Self::load(out)?;
        for other in others {
            marking.join(Self::load(other)?.entries)?;
        }
        if marking.text != user_text::decode(&marking.on_disk) {
            marking.write()?;
        } else if !marking.entries.is_empty() {
            write_if_changed(&Store::kept(out, FILE), &marking.on_disk)?;
        }
        Ok(marking)
    }

    /// Whether the file is still as it was read.
    pub fn is_current(&self) -> bool {
        read(&self.out.join(FILE)).is_ok_and(|bytes| bytes == self.on_disk)
    }

    /// Saves `entries` as one action, which a single undo takes back. It sets their `time`.
    pub fn add(&mut self, mut entries: Vec<LogEntry>) -> Result<()> {
        let _turn = Store::lock_marking(&self.out)?;
        if !self.is_current() {
            *self = Self::load(&self.out)?;
        }
        // The time identifies and orders actions, so it must increase even if the clock does not.
        let next = self
            .entries
            .last()
            .map(|last| last.time + TimeDelta::milliseconds(1));
        let time = Utc::now().trunc_subsecs(3).max(next.unwrap_or_default());
        for entry in &mut entries {
            entry.time = time;
        }
        self.join(entries)?;
        let written = self.write();
        if written.is_err() {
            // Reload, so that `review` never shows a mark that was not saved.
            *self = Self::load(&self.out)?;
        }
        written
    }

    pub fn digest(&self) -> Digest {
        Digest::of([&self.text])
    }

    /// The decisions that are not undone, the oldest first.
    pub fn decisions(&self, rubric: &Rubric, roster: &Roster) -> Result<Vec<Decision>> {
        let undone = self.undone();
        let mut all = Vec::new();
        for entry in self
            .entries
            .iter()
            .filter(|entry| !undone.contains(&entry.time))
        {
            let place = || {
                format!(
                    "in {}, in the entry of {:?}",
                    self.out.join(FILE).display(),
                    entry.time
                )
            };
            all.extend(entry.decisions(rubric, roster).with_context(place)?);
        }
        Ok(all)
    }

    /// Every entry, the oldest first.
    pub fn entries(&self) -> &[LogEntry] {
        &self.entries
    }

    /// The times of the actions that are undone. An undo can itself be undone.
    pub fn undone(&self) -> HashSet<EntryTime> {
        let mut undone = HashSet::new();
        for entry in self.entries.iter().rev() {
            if !undone.contains(&entry.time) {
                undone.extend(entry.undoes);
            }
        }
        undone
    }

    /// Appends the `entries` that are not yet in the log, and returns how many there were. One
    /// whose points, remark or recipients were edited in the file is not missing.
    fn join(&mut self, mut entries: Vec<LogEntry>) -> Result<usize> {
        let mut by_time: HashMap<EntryTime, Vec<&LogEntry>> = HashMap::new();
        for entry in &self.entries {
            by_time.entry(entry.time).or_default().push(entry);
        }
        let mut counts: HashMap<EntryTime, usize> = HashMap::new();
        for entry in &entries {
            *counts.entry(entry.time).or_default() += 1;
        }
        entries.retain(|entry| {
            let known = by_time.get(&entry.time).map_or(&[][..], Vec::as_slice);
            let is_it = |other: &&LogEntry| {
                (&other.question, &other.manual, &other.to)
                    == (&entry.question, &entry.manual, &entry.to)
            };
            known.len() < counts[&entry.time] && !known.iter().any(is_it)
        });
        for entry in &entries {
            if self.text.trim().is_empty() {
                self.text = HEADER.into();
            }
            self.text += &entry.to_toml()?;
        }
        let count = entries.len();
        self.entries.extend(entries);
        self.entries.sort_by_key(|entry| entry.time);
        Ok(count)
    }

    /// Writes the out-of-date warning, then the store's copy, then the file. In this order, a kill
    /// or a power cut at any point loses no earlier entry.
    fn write(&mut self) -> Result<()> {
        Store::mark_out_of_date(&self.out)?;
        let copy = Store::kept(&self.out, FILE);
        for path in [copy, self.out.join(FILE)] {
            write_atomically(&path, self.text.as_bytes())?;
            let file = File::options().append(true).open(&path);
            file.and_then(|file| file.sync_all())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.on_disk = self.text.clone().into_bytes();
        Ok(())
    }
}
