//! Writing a hand-out into a folder, which may hold an earlier one and a student's work.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xtask::course::layout::{PRISTINE, WORKSPACE};
use xtask::course::{Kit, KitPath};
use xtask::disk::{files_under, write_if_changed};
use xtask::process::stop_if_interrupted;
use xtask::student::finish_update;

use super::Earlier;
use super::contents::CONTENTS;

/// The file that is in the folder for as long as it is being written.
const UNFINISHED: &str = "UNFINISHED.txt";
const WARNING: &str =
    "This hand-out is not whole: `dist` was stopped. Run the same command again.\n";

/// The hand-out that `folder` holds, if any. It fails if the folder holds anything else.
pub fn handout_in(folder: &Path) -> Result<Option<Earlier>> {
    if folder.join(UNFINISHED).exists() {
        // A first run may have been stopped before it wrote any track.
        return Ok(Earlier::at(folder).ok());
    }
    if folder.join(PRISTINE).is_dir() {
        return Earlier::at(folder).map(Some);
    }
    if folder.exists() {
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

/// Copies `stage` into `folder`, apart from the files that are `own` to students. If `is_whole`,
/// it then makes those as an update would, which replaces no work.
pub fn lay_over(stage: &Path, folder: &Path, own: &[KitPath], is_whole: bool) -> Result<()> {
    let (warning, workspace) = (folder.join(UNFINISHED), folder.join(WORKSPACE));
    if warning.exists() {
        remove_temporary_files(stage, folder)?;
    }
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&warning, WARNING))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    // Without it no cargo command runs, so nobody works in half a hand-out.
    if stage.join(WORKSPACE).exists() && workspace.exists() {
        fs::remove_file(&workspace)?;
    }
    let copy = |path: &str| write_if_changed(&folder.join(path), fs::read(stage.join(path))?);
    // The old contents stay until the end: a run after a kill must see what this one saw.
    let (last, first): (Vec<_>, Vec<_>) = (files_under(stage, "")?.into_iter())
        .partition(|path| [CONTENTS, WORKSPACE].contains(&path.as_str()));
    for path in first
        .iter()
        .filter(|path| !own.contains(&KitPath::new(path)))
    {
        stop_if_interrupted()?;
        copy(path)?;
    }
    if is_whole {
        finish_update(&Kit::open(folder)?)?;
    }
    last.iter().try_for_each(|path| copy(path))?;
    Ok(fs::remove_file(warning)?)
}

/// A killed run may have left one, beside a file that it was writing.
fn remove_temporary_files(stage: &Path, folder: &Path) -> Result<()> {
    for path in files_under(folder, "")? {
        let (parent, name) = path.rsplit_once('/').unwrap_or(("", &path));
        if name.starts_with(".tmp")
            && name.len() == ".tmpXXXXXX".len()
            && stage.join(parent).is_dir()
        {
            fs::remove_file(folder.join(&path))?;
        }
    }
    Ok(())
}
