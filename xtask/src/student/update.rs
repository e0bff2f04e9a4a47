//! An update of a hand-out holds no file that the student edits, so that unpacking it can
//! overwrite no work. The files of its new steps are made here.

use std::fs;

use anyhow::Result;

use crate::course::{Kit, KitPath, layout::PRISTINE};
use crate::disk::write_atomically;

/// The file, under [`PRISTINE`], by which an update says that it has just been unpacked.
pub const UPDATE_MARK: &str = "new-update";

/// After an update, creates the student's files that do not exist yet, and returns their paths.
pub fn finish_update(kit: &Kit) -> Result<Vec<KitPath>> {
    let pristine = kit.root.join(PRISTINE);
    let mut created = Vec::new();
    if !pristine.join(UPDATE_MARK).exists() {
        return Ok(created);
    }
    for path in kit.tracks.iter().flat_map(|track| track.student_files()) {
        if let (false, Ok(stub)) = (
            kit.root.join(&path).exists(),
            fs::read(pristine.join(&path)),
        ) {
            write_atomically(&kit.root.join(&path), &stub)?;
            created.push(path);
        }
    }
    // Another command may have been quicker.
    let _ = fs::remove_file(pristine.join(UPDATE_MARK));
    Ok(created)
}
