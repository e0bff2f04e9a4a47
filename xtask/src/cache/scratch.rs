//! A folder for one command's temporary files.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::course::Kit;

const DAY: Duration = Duration::from_secs(24 * 3600);

/// A new folder, which is removed when it is dropped.
pub fn scratch_folder(kit: &Kit) -> Result<TempDir> {
    let parent = kit.scratch_dir().join("mixes");
    sweep(&parent);
    fs::create_dir_all(&parent)
        .and_then(|()| TempDir::with_prefix_in("run-", &parent))
        .with_context(|| format!("cannot write in {}", parent.display()))
}

/// Removes the day-old folders that killed commands left behind. Errors are ignored, since the next
/// sweep tries again.
fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|data| data.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > DAY)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
