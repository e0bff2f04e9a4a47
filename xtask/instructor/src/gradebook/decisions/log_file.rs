//! One person's file of entries from `review`.
//!
//! The file is an append-only log. A later entry replaces an earlier one, and an undo is an entry
//! too. So two versions of the file can always be merged: the store keeps a copy, which restores
//! the entries that are lost if an older version is saved over it.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xtask::disk::{write_atomically, write_if_changed};

use super::log::{self, LogEntry};
use crate::formats::read_if_there as read;

#[derive(Debug, Default)]
pub struct LogFile {
    pub path: PathBuf,
    /// The file's text, plus the entries that were added or restored since it was read.
    pub text: String,
    /// Oldest first.
    pub entries: Vec<LogEntry>,
    /// How many entries were restored from the copy.
    pub restored: usize,
    copy: PathBuf,
    /// What a new file starts with.
    header: String,
    /// The file's bytes, to tell whether someone has changed it since.
    on_disk: Vec<u8>,
}

impl LogFile {
    /// Reads the file at `path` and its `copy`. Either may be missing. Writes nothing.
    pub fn load(path: PathBuf, copy: PathBuf, header: String) -> Result<Self> {
        let (on_disk, copied) = (read(&path)?, read(&copy)?);
        let text = user_text::decode(&on_disk);
        let log = log::parse(&text).with_context(|| {
            format!("cannot use {}. Correct it, or delete it to get back what `review` last saved. The fault", path.display())
        })?;
        let mut file = Self {
            path,
            text,
            entries: log.entries,
            restored: 0,
            copy,
            header,
            on_disk,
        };
        if copied != file.on_disk {
            let kept = log::parse(&user_text::decode(&copied)).with_context(|| {
                format!(
                    "{} is damaged. It is only a copy of {}: delete it",
                    file.copy.display(),
                    file.path.display()
                )
            })?;
            file.restored = file.join(kept.entries)?;
        }
        Ok(file)
    }

    /// Whether the file is still as it was read.
    pub fn is_current(&self) -> bool {
        read(&self.path).is_ok_and(|bytes| bytes == self.on_disk)
    }

    /// Whether it has entries that the file lacks.
    pub fn is_unsaved(&self) -> bool {
        self.text != user_text::decode(&self.on_disk)
    }

    /// Appends the `entries` that are not yet in the log, and returns how many there were.
    pub fn join(&mut self, entries: Vec<LogEntry>) -> Result<usize> {
        let entries = log::missing(&self.entries, entries);
        for entry in &entries {
            if self.text.trim().is_empty() {
                self.text.clone_from(&self.header);
            }
            self.text += &entry.to_toml()?;
        }
        let count = entries.len();
        self.entries.extend(entries);
        self.entries.sort_by_key(|entry| entry.time);
        Ok(count)
    }

    /// Makes the copy equal to the file, which a person may have edited.
    pub fn update_copy(&self) -> Result<()> {
        if self.entries.is_empty() {
            return Ok(());
        }
        write_if_changed(&self.copy, &self.on_disk)
    }

    /// Writes the copy, then the file. In this order, a kill or a power cut at any point loses no
    /// earlier entry.
    pub fn write(&mut self) -> Result<()> {
        for path in [&self.copy, &self.path] {
            write_atomically(path, self.text.as_bytes())?;
            let file = File::options().append(true).open(path);
            file.and_then(|file| file.sync_all())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        self.on_disk = self.text.clone().into_bytes();
        Ok(())
    }
}
