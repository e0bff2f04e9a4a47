//! Finds edits and stray files that the instructor will never receive, to warn the student.

use walkdir::{DirEntry, WalkDir};

use super::{TrackFiles, git};
use crate::course::{Kit, KitPath, layout};
use crate::source::{self, STEP_BYTES_TO_READ};

/// A file that was added to the kit, or edited although it is not the student's.
#[derive(Debug)]
pub struct Tampered {
    pub path: KitPath,
    pub change: Change,
}

/// How a file differs from the kit's.
#[derive(Debug)]
pub enum Change {
    /// The student added the file to the sources, and no build reads it.
    Added,
    /// The file was edited, and builds read the original. Holds advice on how to restore it.
    Ignored(String),
    /// The file was edited, and builds read the edited text. Holds advice on how to restore it.
    Used(String),
}

/// The track's edited and added files, apart from those that are the student's to edit.
pub fn tampered(kit: &Kit, files: &TrackFiles) -> Vec<Tampered> {
    let in_git = |path: &KitPath| {
        user_text::tr!(
            "To put it back, run `git checkout HEAD -- {path}`.",
            path = path
        )
    };
    let ignored = files.ignored.keys().map(|path| {
        let change = match files.shared().any(|(given, _)| given == path) {
            false => Change::Added,
            true if kit.is_handout() => Change::Ignored(files.remedy(path)),
            true => Change::Ignored(in_git(path)),
        };
        let path = path.clone();
        Tampered { path, change }
    });
    let mut all: Vec<Tampered> = ignored.collect();
    if !kit.is_handout() {
        let track = files.track;
        let folders = [
            track.paths().package(),
            track.paths().tests(),
            KitPath::new(layout::HARNESS),
        ];
        let mut used = git::changed(kit, &folders);
        used.retain(|path| {
            !files.ignored.contains_key(path) && track.student_files().all(|own| own != *path)
        });
        all.extend(used.into_iter().map(|path| Tampered {
            change: Change::Used(in_git(&path)),
            path,
        }));
    }
    all
}

/// Stray copies of the student's files that hold different work, such as a synced folder's
/// `s05_fire_ant-LAPTOP.rs`, or a step in `ants - Copie`.
pub fn copies_of_steps(kit: &Kit, files: &TrackFiles) -> Vec<KitPath> {
    let steps = files.track.steps.iter().map(|step| {
        let versions = files.of(step.number);
        (step.exercise(), [versions.stub.as_str(), versions.answer()])
    });
    let others = files.own_files().map(|file| {
        let edited = file.edited.as_ref().unwrap_or(&file.pristine);
        (file.path.clone(), [file.pristine.as_str(), edited])
    });
    let known: Vec<_> = steps.chain(others).collect();
    let is_copy = |path: &KitPath| {
        let name = |path: &KitPath| path.rsplit('/').next().unwrap_or(path).to_lowercase();
        let mut namesakes = known
            .iter()
            .filter(|(own, _)| name(path).contains(name(own).trim_end_matches(".rs")));
        let is_new = |texts: &[&str; 2]| {
            let text = kit.read_start(path, STEP_BYTES_TO_READ).ok().flatten();
            text.is_some_and(|text| !texts.contains(&&*source::as_answer(&text, texts[0])))
        };
        !path.ends_with('~') && namesakes.any(|(_, texts)| is_new(texts))
    };
    let is_theirs = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_ours = match entry.depth() {
            0 => return true,
            1 => layout::NOT_THE_STUDENTS.contains(&&*name),
            2 => kit
                .tracks
                .iter()
                .any(|other| other.name.as_str() == name && other.name != files.track.name),
            _ => false,
        };
        !(is_ours || name == "target" || name.starts_with('.'))
    };
    let entries = WalkDir::new(&kit.root).max_depth(5).into_iter();
    let found = entries
        .filter_entry(is_theirs)
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let paths = found.filter_map(|entry| {
        Some(KitPath::new(
            entry.path().strip_prefix(&kit.root).ok()?.to_str()?,
        ))
    });
    paths.filter(is_copy).collect()
}
