//! Warm folders: build folders that outlive a command, because incremental compilation works only
//! when the sources stay at the same path.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::course::Kit;

/// The size limit of all the warm folders together. A folder in use is never removed.
const MOST_BYTES: u64 = 1 << 30;

/// A folder that no other build uses while this value lives.
#[derive(Debug)]
pub struct WarmFolder {
    path: PathBuf,
    lock: Option<File>,
}

impl WarmFolder {
    /// Locks the first free folder for `name`. Similar builds should pass the same name. On a file
    /// system without locks, creates a new folder under `scratch`.
    pub fn take(kit: &Kit, name: &str, scratch: &Path) -> Result<Self> {
        let parent = parent(kit);
        let cannot_write = || format!("cannot write in {}", parent.display());
        fs::create_dir_all(&parent).with_context(cannot_write)?;
        for number in 0.. {
            let path = parent.join(format!("{name}-{number}"));
            let lock = File::create(lock_of(&path)).with_context(cannot_write)?;
            match lock.try_lock() {
                Ok(()) => {
                    // Record the time of use, for `trim`.
                    let _ = lock.set_modified(SystemTime::now());
                    let lock = Some(lock);
                    return Ok(Self { path, lock });
                }
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(_)) => break,
            }
        }
        let path = tempfile::tempdir_in(scratch)?.keep();
        Ok(Self { path, lock: None })
    }

    /// The path of `name` in this folder.
    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

/// Unlocks explicitly. Closing the file is not enough, since a program that another thread is
/// starting may hold it open too.
impl Drop for WarmFolder {
    fn drop(&mut self) {
        if let Some(lock) = &self.lock {
            let _ = lock.unlock();
        }
    }
}

/// Removes the least recently used folders, until the rest fit in `MOST_BYTES`.
pub fn trim_warm_folders(kit: &Kit) {
    trim(&parent(kit), MOST_BYTES);
}

fn parent(kit: &Kit) -> PathBuf {
    kit.scratch_dir().join("warm")
}

/// The lock file is beside the folder, so that it can be held while the folder is removed.
fn lock_of(folder: &Path) -> PathBuf {
    folder.with_extension("lock")
}

fn trim(parent: &Path, most_bytes: u64) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    folders.retain(|path| path.is_dir());
    let last_use = |folder: &PathBuf| fs::metadata(lock_of(folder)).ok()?.modified().ok();
    folders.sort_by_cached_key(|folder| Reverse(last_use(folder)));
    let mut total = 0;
    for folder in folders {
        let files = WalkDir::new(&folder).into_iter().flatten();
        let sizes = files.filter_map(|file| Some(file.metadata().ok()?.len()));
        total += sizes.sum::<u64>();
        if total > most_bytes
            && let Ok(lock) = File::create(lock_of(&folder))
            && lock.try_lock().is_ok()
        {
            let _ = fs::remove_dir_all(&folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_oldest_folders_go_unless_they_are_in_use() {
        let parent = tempfile::tempdir().unwrap();
        let folders = ["busy", "old", "new"].map(|name| parent.path().join(name));
        let mut locks = Vec::new();
        for (folder, seconds) in folders.iter().zip(1..) {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join("work"), vec![0; 100_000]).unwrap();
            let lock = File::create(lock_of(folder)).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            lock.set_modified(time).unwrap();
            locks.push(lock);
        }
        locks[0].lock().unwrap();
        trim(parent.path(), 150_000);
        assert_eq!(folders.map(|folder| folder.exists()), [true, false, true]);
    }
}
