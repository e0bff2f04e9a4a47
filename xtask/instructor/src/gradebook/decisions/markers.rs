//! The folder `markers` of the results: one file for each person who marks with `review --as`.
//!
//! Only its own marker writes a file, so a shared folder or git brings them together without a
//! conflict. A file says whose it is, so its name does not matter, and several versions of it are
//! merged. The store keeps what was received, so a version that arrives late loses nothing.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use xtask::disk::{Digest, files_under, write_if_changed};

use super::log::{self, LogEntry};
use super::log_file::LogFile;
use crate::formats::{names, read_if_there};
use crate::grading::Store;

const FOLDER: &str = "markers";
/// The store's folders for a marker's copy of their own file, and for the lecturer's copies. They
/// differ so that a marker who unpacks newer results over theirs keeps their own copy.
const OWN_COPIES: &str = "markers-own";
const RECEIVED: &str = "markers-received";
/// The store's file with the id of the folder of results.
const CLASS_ID: &str = "class-id";
const LONGEST_NAME: usize = 60;

/// Someone who marks in their own name. Case and accents do not make another marker.
#[derive(Debug, Clone)]
pub struct Marker {
    pub name: String,
    key: String,
}

/// All the entries of one marker.
#[derive(Debug)]
pub struct MarkerLog {
    pub marker: Marker,
    /// One of the marker's files, for messages.
    pub path: PathBuf,
    /// Oldest first.
    pub entries: Vec<LogEntry>,
}

impl FromStr for Marker {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let key = names::words(name).join("-");
        if key.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control)
        {
            return Err(format!(
                "write a name of at most {LONGEST_NAME} characters, as in `Ada`"
            ));
        }
        Ok(Self {
            name: name.trim().into(),
            key,
        })
    }
}

impl PartialEq for Marker {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Marker {
    /// The file that this marker writes in the folder of results `out`.
    pub fn path(&self, out: &Path) -> PathBuf {
        out.join(FOLDER).join(format!("{}.toml", self.key))
    }

    pub(super) fn file(&self, out: &Path) -> Result<LogFile> {
        LogFile::load(
            self.path(out),
            self.copy(out, OWN_COPIES),
            self.header(out)?,
        )
    }

    fn copy(&self, out: &Path, folder: &str) -> PathBuf {
        Store::kept(out, &format!("{folder}/{}.toml", self.key))
    }

    fn header(&self, out: &Path) -> Result<String> {
        let name = toml_edit::Value::from(&self.name);
        let class = class_id(out)?.map_or(String::new(), |id| {
            format!("class = {}\n", toml_edit::Value::from(id))
        });
        Ok(format!(
            "# One marker's marks from `cargo xtask review`. The lecturer puts this file in the folder\n# `{FOLDER}` of the results.\nformat = 1\nmarker = {name}\n{class}"
        ))
    }
}

impl MarkerLog {
    /// Reads every marker's entries in the folder of results `out`, in the order of their names.
    pub fn all(out: &Path) -> Result<Vec<Self>> {
        let mut logs: BTreeMap<String, Self> = BTreeMap::new();
        let received = files(&Store::kept(out, RECEIVED))?;
        // The file that arrived last comes first, so that a correction made in it counts.
        let mut sent = files(&out.join(FOLDER))?;
        sent.sort_by_cached_key(|path| {
            std::cmp::Reverse(fs::metadata(path).and_then(|file| file.modified()).ok())
        });
        for path in sent.into_iter().chain(received) {
            let (marker, entries) =
                read(&path, out).with_context(|| format!("cannot use {}", path.display()))?;
            let log = logs.entry(marker.key.clone()).or_insert(Self {
                marker,
                path,
                entries: Vec::new(),
            });
            log.entries.extend(log::missing(&log.entries, entries));
            log.entries.sort_by_key(|entry| entry.time);
        }
        Ok(logs.into_values().collect())
    }

    /// The entries as the text of one file, without its header.
    pub fn text(&self) -> Result<String> {
        self.entries.iter().map(LogEntry::to_toml).collect()
    }

    /// Keeps a copy in the store of `out`.
    pub fn keep(&self, out: &Path) -> Result<()> {
        write_if_changed(
            &self.marker.copy(out, RECEIVED),
            self.marker.header(out)? + &self.text()?,
        )
    }
}

/// A hash of the markers' files in `out`, apart from `own`, to tell when one has changed.
pub fn digest(out: &Path, own: &Path) -> Result<Digest> {
    let others = files(&out.join(FOLDER))?
        .into_iter()
        .filter(|path| path != own);
    Ok(Digest::of(
        others
            .map(|path| read_if_there(&path))
            .collect::<Result<Vec<_>>>()?,
    ))
}

/// Gives the folder of results `out` an id, unless it has one. Two assignments of a class have the
/// same students, so only this id stops a marker's file from counting in the wrong one.
pub fn name_the_class(out: &Path) -> Result<()> {
    if class_id(out)?.is_some() {
        return Ok(());
    }
    write_if_changed(
        &Store::kept(out, CLASS_ID),
        format!("c-{:016x}", RandomState::new().hash_one(out)),
    )
}

fn class_id(out: &Path) -> Result<Option<String>> {
    let text = user_text::decode(&read_if_there(&Store::kept(out, CLASS_ID))?);
    Ok(Some(text.trim().to_string()).filter(|id| !id.is_empty()))
}

/// The files of entries in `folder`, which may be missing. Mail and sync programs add to a file's
/// name, as in `ada (1).toml` or `ada.toml.txt`.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = if folder.is_dir() {
        files_under(folder, "")?
    } else {
        Vec::new()
    };
    names.retain(|name| {
        let is_hidden = name.split('/').any(|part| part.starts_with('.'));
        name.to_lowercase().contains(".toml") && !is_hidden && !name.ends_with('~')
    });
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

fn read(path: &Path, out: &Path) -> Result<(Marker, Vec<LogEntry>)> {
    let log = log::parse(&user_text::decode(&read_if_there(path)?))?;
    let name = log.marker.context(
        "it does not say whose marks it has. At its top, add a line such as `marker = \"Ada\"`.",
    )?;
    if let Some((theirs, ours)) = log.class.zip(class_id(out)?) {
        ensure!(
            theirs == ours,
            "it was written for another folder of results. Move it there. If it is for this class after all, write `class = \"{ours}\"` in it."
        );
    }
    Ok((name.parse().map_err(anyhow::Error::msg)?, log.entries))
}
