//! An update of a hand-out holds no file that the student edits, so that unpacking it can
//! overwrite no work. The student's next command makes those files here.

use std::path::Path;
use std::time::SystemTime;
use std::{fmt, fs};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::course::layout::{EDITOR, PRISTINE, REPORT};
use crate::course::{Kit, KitPath};
use crate::disk::{Digest, files_under, write_atomically};

/// The file, under [`PRISTINE`], by which an update says that it has just been unpacked.
const MARK: &str = "new-update";

/// What an update knows about the hand-outs that it is for.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Update {
    /// Files as they were handed out, and no longer are. One with such a digest holds no work.
    pub outdated: Vec<(KitPath, Digest)>,
    /// Files that it leaves out, because the student should have them already.
    pub expected: Vec<(KitPath, Digest)>,
}

impl Update {
    /// Leaves it in the hand-out `root`, for [`finish_update`].
    pub fn save(&self, root: &Path) -> Result<()> {
        write_atomically(&root.join(PRISTINE).join(MARK), &serde_json::to_vec(self)?)
    }
}

/// What the student is told about an update.
#[derive(Debug, PartialEq, Eq)]
pub enum UpdateNote {
    /// This file is new.
    Added(KitPath),
    /// This file was not started, and has a new version.
    Renewed(KitPath),
    /// The update does not hold this file, and the student's is not the one that it needs.
    Mismatch(KitPath),
}

impl fmt::Display for UpdateNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(path) => write!(f, "The update adds {path}."),
            Self::Renewed(path) => {
                write!(f, "The update replaces {path}, which you had not changed.")
            }
            Self::Mismatch(path) => write!(
                f,
                "warning: the update expects another version of {path}. Have you missed an update? \
                 Ask your instructor for one that fits your hand-out. Your work is safe."
            ),
        }
    }
}

/// After an update, creates the student's files that do not exist yet, and renews those that the
/// student has not changed.
pub fn finish_update(kit: &Kit) -> Result<Vec<UpdateNote>> {
    let mark = kit.root.join(PRISTINE).join(MARK);
    let Ok(bytes) = fs::read(&mark) else {
        return Ok(Vec::new());
    };
    // The first release's mark is empty.
    let update: Update = serde_json::from_slice(&bytes).unwrap_or_default();
    let read = |path: &KitPath| fs::read(kit.root.join(path)).ok();
    let has = |path: &KitPath, digest: &Digest| {
        read(path).is_some_and(|bytes| Digest::of([bytes]) == *digest)
    };
    let mut notes = Vec::new();
    for (path, digest) in &update.outdated {
        let is_inside = !path.contains("..") && Path::new(&**path).is_relative();
        if !is_inside || !has(path, digest) {
            continue;
        }
        if has(&path.pristine(), digest) {
            // The update brought no new version, so the kit no longer has this file.
            fs::remove_file(kit.root.join(path))?;
            fs::remove_file(kit.root.join(path.pristine()))?;
        } else if let Some(new) = read(&path.pristine()) {
            write_atomically(&kit.root.join(path), &new)?;
            notes.push(UpdateNote::Renewed(path.clone()));
        }
    }
    let settings = files_under(&kit.root.join(PRISTINE), EDITOR).unwrap_or_default();
    let code = kit.tracks.iter().flat_map(|track| track.student_files());
    let others = settings.iter().map(String::as_str).chain([REPORT]);
    for path in code.chain(others.map(KitPath::new)) {
        if let (false, Some(stub)) = (kit.root.join(&path).exists(), read(&path.pristine())) {
            write_atomically(&kit.root.join(&path), &stub)?;
            notes.push(UpdateNote::Added(path));
        }
    }
    let mismatch = update
        .expected
        .iter()
        .find(|(path, digest)| !has(path, digest));
    notes.extend(mismatch.map(|(path, _)| UpdateNote::Mismatch(path.clone())));
    make_cargo_rebuild(kit);
    // Another command may have been quicker.
    let _ = fs::remove_file(mark);
    Ok(notes)
}

/// Plain cargo goes by files' times, and an unpacked file may seem older than the last build.
fn make_cargo_rebuild(kit: &Kit) {
    for paths in kit.tracks.iter().map(|track| track.paths()) {
        for root in [paths.library_root(), paths.tests_root()] {
            let file = fs::File::options().write(true).open(kit.root.join(root));
            // If it fails, the student's next save has the same effect.
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        }
    }
}
