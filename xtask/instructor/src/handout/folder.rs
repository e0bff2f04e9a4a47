//! Writing a hand-out or an update into a folder, which may hold a hand-out and a student's work.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use handout_update::{FOLDER, Update};
use xtask::course::layout::{PRISTINE, WORKSPACE};
use xtask::disk::write_atomically;
use xtask::process::stop_if_interrupted;

use super::PastHandout;

/// The file that is in the folder for as long as it is being written.
const UNFINISHED: &str = "UNFINISHED.txt";
const WARNING: &str =
    "This hand-out is not whole: `dist` was stopped. Run the same command again.\n";

/// The hand-out that `folder` holds, if any. It fails if the folder holds anything else, apart
/// from an update that another one may replace.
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

/// Makes `folder` the hand-out, as an update would. If it is no hand-out yet and `is_update`, it
/// becomes what the update's zip would unpack to.
pub fn write_folder(update: &Update, folder: &Path, is_update: bool) -> Result<()> {
    let (warning, workspace) = (folder.join(UNFINISHED), folder.join(WORKSPACE));
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&warning, WARNING))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    // Without it no cargo command runs, so nobody works in half a hand-out.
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
