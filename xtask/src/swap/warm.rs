//! A folder that outlives the command, because the compiler reuses its work only when the
//! sources stay at the same path.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::course::Kit;

/// The folder, which no other command uses while this value lives.
#[derive(Debug)]
pub struct WarmFolder {
    path: PathBuf,
    _lock: File,
}

impl WarmFolder {
    /// The folder `name`, with the last build's sources and none of its outputs. If it is in use or unusable, the caller builds
    /// elsewhere rather than wait.
    pub fn take(kit: &Kit, name: &str) -> Option<Self> {
        let path = kit.scratch_dir().join("warm").join(name);
        fs::create_dir_all(&path).ok()?;
        let lock = File::create(path.join("lock")).ok()?;
        lock.try_lock().ok()?;
        let warm = Self { path, _lock: lock };
        for entry in fs::read_dir(warm.stage()).into_iter().flatten() {
            let path = entry.ok()?.path();
            if path.is_file() {
                fs::remove_file(path).ok()?;
            } else if !path.ends_with("exercises") && !path.ends_with("tests") {
                fs::remove_dir_all(path).ok()?;
            }
        }
        Some(warm)
    }

    /// Where the sources and the outputs go.
    pub fn stage(&self) -> PathBuf {
        self.path.join("stage")
    }

    /// Where the compiler keeps its work on one crate.
    pub fn saved_work(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}
