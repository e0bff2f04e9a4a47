//! A record of the hand-outs and updates made from this kit, kept in `.menagerie/handouts-v1`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xtask::course::Kit;
use xtask::disk::{files_under, write_atomically};

use super::Contents;

/// A hand-out that students may have.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PastHandout {
    /// The path to which the hand-out was written.
    pub name: String,
    pub contents: Contents,
    /// Whether it was made as an update, which shows that it was meant for students.
    #[serde(default)]
    pub is_update: bool,
}

impl PastHandout {
    /// Reads the hand-out in the folder or zip `path`.
    pub fn at(path: &Path) -> Result<Self> {
        Ok(Self {
            name: path.display().to_string(),
            contents: Contents::of(path)?,
            is_update: false,
        })
    }

    /// Every hand-out that the kit has recorded, oldest first.
    pub fn all(kit: &Kit) -> Result<Vec<Self>> {
        let read = |(_, file): (u32, PathBuf)| {
            let attempt = || -> Result<Self> { Ok(serde_json::from_slice(&fs::read(&file)?)?) };
            attempt().with_context(|| {
                format!(
                    "cannot read {}. Name the hand-out that students have with `--since`",
                    file.display()
                )
            })
        };
        records(kit)?.into_iter().map(read).collect()
    }

    /// Records this hand-out, then calls `write`. Recording comes first so that a killed `dist`
    /// leaves no hand-out whose choices are forgotten. The record is removed if `write` fails.
    pub fn remember(&self, kit: &Kit, write: impl FnOnce() -> Result<()>) -> Result<()> {
        let number = records(kit)?.last().map_or(1, |(last, _)| last + 1);
        let file = folder(kit).join(format!("{number}.json"));
        write_atomically(&file, &serde_json::to_vec(self)?)?;
        write().inspect_err(|_| drop(fs::remove_file(&file)))
    }
}

fn folder(kit: &Kit) -> PathBuf {
    kit.state_dir().join("handouts-v1")
}

/// The record files with their numbers, sorted.
fn records(kit: &Kit) -> Result<Vec<(u32, PathBuf)>> {
    let folder = folder(kit);
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let numbered = |name: String| {
        Some((
            name.strip_suffix(".json")?.parse().ok()?,
            folder.join(&name),
        ))
    };
    let mut records: Vec<_> = files_under(&folder, "")?
        .into_iter()
        .filter_map(numbered)
        .collect();
    records.sort();
    Ok(records)
}
