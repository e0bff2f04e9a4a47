//! Notices provided code and tests that were edited by accident.

use std::fs;
use std::process::Command;

use super::TrackFiles;
use crate::course::{Kit, PRISTINE};
use crate::source;

/// A file that is not as the kit had it.
#[derive(Debug)]
pub struct Tampered {
    /// The file.
    pub path: String,
    /// How to put it back.
    pub remedy: String,
}

/// The track's edited files, steps aside, as far as a pristine copy or git can tell.
pub fn tampered(kit: &Kit, files: &TrackFiles) -> Vec<Tampered> {
    if kit.is_handout() {
        let differs = |(path, text): &(String, String)| {
            let original = fs::read(kit.root.join(PRISTINE).join(path)).ok()?;
            let remedy = files.remedy(path);
            (source::decode(&original) != *text).then(|| Tampered {
                path: path.clone(),
                remedy,
            })
        };
        return files.shared.iter().filter_map(differs).collect();
    }
    let track = files.track;
    let folders = [
        format!("exercises/{}", track.name),
        format!("tests/{}", track.name),
        "tests/harness".into(),
    ];
    let changed = changed_in_git(kit, &folders).unwrap_or_default();
    let changed = changed
        .split_terminator('\0')
        .filter(|path| track.student_files().all(|own| own != *path));
    changed
        .map(|path| Tampered {
            path: path.to_string(),
            remedy: format!("run `git checkout HEAD -- {path}`"),
        })
        .collect()
}

fn changed_in_git(kit: &Kit, folders: &[String]) -> Option<String> {
    if !kit.root.join(".git").exists() {
        return None;
    }
    let mut git = Command::new("git");
    git.args([
        "--no-optional-locks",
        "diff",
        "--name-only",
        "--diff-filter=MD",
        "-z",
        "HEAD",
        "--",
    ]);
    let output = git.args(folders).current_dir(&kit.root).output().ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
