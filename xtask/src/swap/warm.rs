//! A folder that outlives the command, because the compiler reuses its work only when the
//! sources stay at the same path.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::course::Kit;

/// The class grader takes one for each core.
const MOST_AT_ONCE: usize = 256;

/// The folder, which no other command uses while this value lives.
#[derive(Debug)]
pub struct WarmFolder {
    path: PathBuf,
    _lock: File,
}

impl WarmFolder {
    /// A folder for `name` that is not in use, with its last build's sources and none of its
    /// outputs. If none is usable, the caller builds elsewhere rather than wait.
    pub fn take(kit: &Kit, name: &str) -> Option<Self> {
        let lock = |slot| {
            let path = kit
                .scratch_dir()
                .join("warm")
                .join(format!("{name}-{slot}"));
            fs::create_dir_all(&path).ok()?;
            let lock = File::create(path.join("lock")).ok()?;
            lock.try_lock().ok()?;
            Some(Self { path, _lock: lock })
        };
        let warm = (0..MOST_AT_ONCE).find_map(lock)?;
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
