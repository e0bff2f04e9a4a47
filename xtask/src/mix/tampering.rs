//! Notices provided code and tests that were edited by accident.

use std::fs;
use std::process::Command;

use super::TrackFiles;
use crate::course::{Kit, KitPath, layout};

/// A file that is not as the kit had it.
#[derive(Debug)]
pub struct Tampered {
    /// The file.
    pub path: KitPath,
    /// How to put it back.
    pub remedy: String,
}

/// The track's edited files, steps aside, as far as a pristine copy or git can tell.
pub fn tampered(kit: &Kit, files: &TrackFiles) -> Vec<Tampered> {
    if kit.is_handout() {
        let differs = |(path, text): (&KitPath, &String)| {
            let original = fs::read(kit.root.join(path.pristine())).ok()?;
            let remedy = files.remedy(path);
            (user_text::decode(&original) != *text).then(|| Tampered {
                path: path.clone(),
                remedy,
            })
        };
        return files.shared().filter_map(differs).collect();
    }
    let track = files.track;
    let folders = [
        track.paths().package(),
        track.paths().tests(),
        KitPath::new(layout::HARNESS),
    ];
    let changed = changed_in_git(kit, &folders).unwrap_or_default();
    let changed = changed
        .split_terminator('\0')
        .filter(|path| track.student_files().all(|own| *own != **path));
    changed
        .map(|path| Tampered {
            path: KitPath::new(path),
            remedy: format!("run `git checkout HEAD -- {path}`"),
        })
        .collect()
}

fn changed_in_git(kit: &Kit, folders: &[KitPath]) -> Option<String> {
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
    let output = git
        .args(folders.iter().map(|path| &**path))
        .current_dir(&kit.root)
        .output()
        .ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}
