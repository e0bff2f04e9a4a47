//! Backups of the student's files, from which `reset --undo` restores work.
//!
//! Each file has a folder of plain copies in `.menagerie/backups-v1`. No hand-out or update
//! contains that folder.
//!
//! | file | holds |
//! |---|---|
//! | `N.rs` | work that a reset or an accident removed, kept for ever |
//! | `checked/N.rs` | the latest [`MOST_CHECKED`] versions that a command has seen |
//! | `last` | the work that the last command saw, until a reset discards it |
//! | `undone` | the version that `reset --undo` last restored |

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use user_text::tr;

use crate::course::{Kit, KitPath};
use crate::disk::{write_atomically, write_if_changed};

/// How many of the versions that commands have seen are kept, for each file.
pub const MOST_CHECKED: usize = 200;
const CHECKED: &str = "checked";
const LAST: &str = "last";
const UNDONE: &str = "undone";

/// One file's backups, locked against other commands until this value is dropped.
#[derive(Debug)]
pub struct Backups {
    folder: PathBuf,
    extension: String,
    _lock: File,
}

impl Backups {
    /// Opens the backups of the student's file `path`. Blocks while another command is using them.
    pub fn open(kit: &Kit, path: &KitPath) -> Result<Self> {
        let folder = folder_of(kit, path);
        let lock = || {
            fs::create_dir_all(&folder)?;
            let lock = File::create(folder.join("lock"))?;
            lock.lock().map(|()| lock)
        };
        Ok(Self {
            _lock: lock().with_context(|| {
                tr!("cannot keep backups in {folder}", folder = folder.display())
            })?,
            extension: path.rsplit('.').next().unwrap_or_default().into(),
            folder,
        })
    }

    /// The work that a command last saw in the file `path`, unless a reset has discarded it.
    pub fn last_seen(kit: &Kit, path: &KitPath) -> Option<Vec<u8>> {
        fs::read(folder_of(kit, path).join(LAST)).ok()
    }

    /// Saves `work`, which a command has just seen, and deletes versions beyond [`MOST_CHECKED`].
    pub fn keep(&self, work: &[u8]) -> Result<()> {
        let folder = self.folder.join(CHECKED);
        self.push(&folder, work)?;
        for (_, oldest) in self.numbered(&folder)?.iter().skip(MOST_CHECKED) {
            fs::remove_file(oldest)?;
        }
        Ok(())
    }

    /// Notes that the file holds `work`, so that a later command can tell if it is lost.
    pub fn note_seen(&self, work: &[u8]) -> Result<()> {
        write_if_changed(&self.folder.join(LAST), work)
    }

    /// Saves `work` for ever, as the next version that an undo restores. Returns the copy's path.
    pub fn put_aside(&self, work: &[u8]) -> Result<PathBuf> {
        self.push(&self.folder, work)
    }

    /// Like [`Self::put_aside`], but `work` goes behind the other versions that were put aside.
    pub fn put_behind(&self, work: &[u8]) -> Result<PathBuf> {
        let files = self.numbered(&self.folder)?;
        if let Some((_, same)) = files.iter().find(|(_, file)| holds(file, work)) {
            return Ok(same.clone());
        }
        let number = files.last().map_or(1, |(lowest, _)| lowest - 1);
        self.write(&self.folder, number, work)
    }

    /// Notes that the file is losing its work on purpose, so that no command reports a loss.
    pub fn give_up(&self) -> Result<()> {
        match fs::remove_file(self.folder.join(LAST)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => Ok(removed?),
        }
    }

    /// Every distinct version, in the order in which undos restore them: first the versions put
    /// aside, then the checked ones, each newest first.
    pub fn versions(&self) -> Result<Vec<Vec<u8>>> {
        let mut files = self.numbered(&self.folder)?;
        files.extend(self.numbered(&self.folder.join(CHECKED))?);
        let mut versions = Vec::new();
        for (_, file) in files {
            let bytes = fs::read(&file)
                .with_context(|| tr!("cannot read {path}", path = file.display()))?;
            if !versions.contains(&bytes) {
                versions.push(bytes);
            }
        }
        Ok(versions)
    }

    /// Whether `work` is what the last undo restored, in which case the next undo goes further.
    pub fn was_undone(&self, work: &[u8]) -> bool {
        holds(&self.folder.join(UNDONE), work)
    }

    /// Notes that an undo has brought `work` back.
    pub fn note_undo(&self, work: &[u8]) -> Result<()> {
        write_if_changed(&self.folder.join(UNDONE), work)?;
        self.note_seen(work)
    }

    /// Makes `work` the newest version in `folder`, and deletes any older copy of it.
    fn push(&self, folder: &Path, work: &[u8]) -> Result<PathBuf> {
        let files = self.numbered(folder)?;
        let number = match files.first() {
            Some((_, newest)) if holds(newest, work) => return Ok(newest.clone()),
            newest => newest.map_or(1, |(highest, _)| highest + 1),
        };
        let file = self.write(folder, number, work)?;
        for (_, same) in files.iter().filter(|(_, file)| holds(file, work)) {
            fs::remove_file(same)?;
        }
        Ok(file)
    }

    fn write(&self, folder: &Path, number: i64, work: &[u8]) -> Result<PathBuf> {
        let file = folder.join(format!("{number}.{}", self.extension));
        write_atomically(&file, work).map(|()| file)
    }

    /// The numbered files in `folder`, highest number first.
    fn numbered(&self, folder: &Path) -> Result<Vec<(i64, PathBuf)>> {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => {
                entries.with_context(|| tr!("cannot list {folder}", folder = folder.display()))?
            }
        };
        let mut files = Vec::new();
        for entry in entries {
            let file = entry?.path();
            let number = file
                .file_stem()
                .and_then(|stem| stem.to_str()?.parse().ok());
            files.extend(number.map(|number: i64| (number, file)));
        }
        files.sort_by(|a, b| b.cmp(a));
        Ok(files)
    }
}

fn holds(file: &Path, work: &[u8]) -> bool {
    // Comparing sizes first avoids reading most versions.
    fs::metadata(file).is_ok_and(|data| data.len() == work.len() as u64)
        && fs::read(file).is_ok_and(|bytes| bytes == work)
}

/// The folder of a file's backups: `TRACK/MODULE` for `exercises/TRACK/src/MODULE.rs`, and the path
/// itself for any other file.
fn folder_of(kit: &Kit, path: &KitPath) -> PathBuf {
    let backups = kit.state_dir().join("backups-v1");
    match path.split('/').collect::<Vec<_>>()[..] {
        [_, track, _, file] => backups.join(track).join(file.trim_end_matches(".rs")),
        _ => backups.join(path),
    }
}
