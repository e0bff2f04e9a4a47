//! The versions of a step file that `reset` has put aside.
//!
//! They are plain copies, `.menagerie/backups-v1/TRACK/MODULE/N.rs`. The highest `N` is the next
//! to come back.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::course::{Kit, Step};
use crate::disk::write_atomically;

/// One step's backups, which no other command touches while this value lives.
#[derive(Debug)]
pub struct Backups {
    folder: PathBuf,
    numbers: Vec<i64>,
    _lock: File,
}

impl Backups {
    /// Waits until no other command is using them.
    pub fn open(kit: &Kit, step: &Step) -> Result<Self> {
        let folder = kit
            .state_dir()
            .join("backups-v1")
            .join(step.id.track.as_str())
            .join(step.module());
        let open = || -> std::io::Result<Self> {
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join("lock"))?;
            lock.lock()?;
            let mut numbers = Vec::new();
            for entry in fs::read_dir(&folder)? {
                let name = entry?.file_name().to_string_lossy().into_owned();
                numbers.extend(
                    name.strip_suffix(".rs")
                        .and_then(|number| number.parse::<i64>().ok()),
                );
            }
            numbers.sort_unstable();
            Ok(Self {
                folder: folder.clone(),
                numbers,
                _lock: lock,
            })
        };
        open().with_context(|| format!("cannot keep backups in {}", folder.display()))
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    /// The file of the next one to come back.
    pub fn next(&self) -> Option<PathBuf> {
        self.numbers.last().map(|&number| self.path(number))
    }

    /// Keeps `bytes` as the next to come back, and returns where.
    pub fn push(&mut self, bytes: &[u8]) -> Result<PathBuf> {
        self.insert(self.numbers.last().map_or(1, |last| last + 1), bytes)
    }

    /// Keeps `bytes` as the last to come back, and returns where.
    pub fn push_behind(&mut self, bytes: &[u8]) -> Result<PathBuf> {
        self.insert(self.numbers.first().map_or(1, |first| first - 1), bytes)
    }

    /// Forgets the next one, once it is safely back in the step's file.
    pub fn pop(&mut self) -> Result<()> {
        if let Some(number) = self.numbers.pop() {
            fs::remove_file(self.path(number))?;
        }
        Ok(())
    }

    fn insert(&mut self, number: i64, bytes: &[u8]) -> Result<PathBuf> {
        write_atomically(&self.path(number), bytes)?;
        self.numbers.push(number);
        self.numbers.sort_unstable();
        Ok(self.path(number))
    }

    fn path(&self, number: i64) -> PathBuf {
        self.folder.join(format!("{number}.rs"))
    }
}
