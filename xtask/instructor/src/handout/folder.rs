//! Writing a hand-out or an update into a folder, which may hold a hand-out and a student's work.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use handout_update::{FOLDER, Update};
use xtask::course::layout::{PRISTINE, WORKSPACE};
use xtask::disk::write_atomically;
use xtask::process::stop_if_interrupted;

use super::PastHandout;

/// A marker file that exists only while the folder is being written.
const UNFINISHED: &str = "UNFINISHED.txt";
const WARNING: &str =
    "This hand-out is not whole: `dist` was stopped. Run the same command again.\n";

/// The hand-out in `folder`, if any. Fails if the folder holds anything else, except that an update
/// may replace an earlier update.
pub fn handout_in(folder: &Path, is_update: bool) -> Result<Option<PastHandout>> {
    if folder.join(UNFINISHED).exists() {
        // A first run may have been stopped before it wrote any track.
        return Ok(PastHandout::at(folder)
            .ok()
            .filter(|_| folder.join(PRISTINE).is_dir()));
    }
    if folder.join(PRISTINE).is_dir() {
        return PastHandout::at(folder).map(Some);
    }
    if folder.exists() && !(is_update && folder.join(FOLDER).is_dir()) {
        let mut entries = fs::read_dir(folder)
            .with_context(|| format!("cannot use {} as a folder", folder.display()))?;
        ensure!(
            entries.next().is_none(),
            "{} is neither empty nor an earlier hand-out. Choose a new folder.",
            folder.display()
        );
    }
    Ok(None)
}

/// Installs `update` in `folder`. If `is_update` and the folder has no hand-out, writes what the
/// update's zip would unpack to instead.
pub fn write_folder(update: &Update, folder: &Path, is_update: bool) -> Result<()> {
    let (warning, workspace) = (folder.join(UNFINISHED), folder.join(WORKSPACE));
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&warning, WARNING))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    // Without `Cargo.toml` no cargo command runs, so nobody can work in half a hand-out.
    if workspace.exists() {
        fs::remove_file(&workspace)?;
    }
    if is_update && !folder.join(PRISTINE).is_dir() {
        if folder.join(FOLDER).exists() {
            fs::remove_dir_all(folder.join(FOLDER))?;
        }
        for (path, bytes) in update.packed() {
            stop_if_interrupted()?;
            write_atomically(&folder.join(path), &bytes)?;
        }
    } else if let Some(copies) = update.install(folder)?.copies {
        let copies = folder.join(copies);
        eprintln!("The files that were replaced are in {}.", copies.display());
    }
    Ok(fs::remove_file(warning)?)
}
