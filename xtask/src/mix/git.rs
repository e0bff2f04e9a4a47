//! Asks git which of a track's files were edited, in a clone of the whole kit.

use std::process::Command;

use super::Texts;
use crate::course::{Kit, KitPath, Track};

/// The committed text of each provided file that was edited. Empty if the solutions or the manifest
/// have changed too, since that means an author is at work.
pub fn provided_code_at_head(kit: &Kit, track: &Track) -> Texts {
    let paths = track.paths();
    let mut changed = changed(kit, &[paths.sources(), paths.manifest(), paths.solutions()]);
    if changed
        .iter()
        .any(|path| path.inside(&paths.sources()).is_none())
    {
        return Texts::new();
    }
    changed.retain(|path| track.student_files().all(|own| own != *path));
    let at_head =
        |path: KitPath| Some((path.clone(), git(kit, &["show", &format!("HEAD:{path}")])?));
    changed.into_iter().filter_map(at_head).collect()
}

/// The committed files in `folders` that were edited or removed.
pub fn changed(kit: &Kit, folders: &[KitPath]) -> Vec<KitPath> {
    let mut arguments = vec![
        "diff",
        "--name-only",
        "--diff-filter=MD",
        "-z",
        "HEAD",
        "--",
    ];
    arguments.extend(folders.iter().map(|path| &**path));
    let names = git(kit, &arguments).unwrap_or_default();
    names.split_terminator('\0').map(KitPath::new).collect()
}

fn git(kit: &Kit, arguments: &[&str]) -> Option<String> {
    if !kit.root.join(".git").exists() {
        return None;
    }
    let mut git = Command::new("git");
    git.arg("--no-optional-locks").args(arguments);
    let output = git.current_dir(&kit.root).output().ok()?;
    let text = user_text::decode(&output.stdout);
    output.status.success().then_some(text)
}
