//! A copy of the kit for a test to spoil. The tests of the instructor's commands include this file too.

use std::fs::{self, File};
use std::path::Path;

use xtask::course::Kit;
use xtask::source::stub_of;

/// Copies the kit into `folder`, with pristine stubs whatever the real `exercises/` holds.
pub fn copy_of_the_kit(folder: &Path) -> Kit {
    let real = Kit::find_root().unwrap();
    let parts = [
        ".cargo",
        ".gitignore",
        "Cargo.lock",
        "Cargo.toml",
        "README.md",
    ];
    for part in parts
        .into_iter()
        .chain(["docs", "exercises", "solutions", "tests", "xtask"])
    {
        copy(&real.join(part), &folder.join(part));
    }
    remove_own_tracks(&Kit::open(folder).unwrap());
    let kit = Kit::open(folder).unwrap();
    let write = |path: &str, text: String| {
        if kit.read_optional(path).unwrap().as_ref() != Some(&text) {
            fs::write(folder.join(path), text).unwrap();
        }
    };
    for track in &kit.tracks {
        for step in &track.steps {
            write(
                &step.exercise(),
                stub_of(&kit.read(&step.solution()).unwrap()).unwrap(),
            );
        }
        for module in track.helpers.iter().chain(&track.playground) {
            let paths = track.paths();
            write(
                &paths.module(module),
                kit.read(&paths.solution(module)).unwrap(),
            );
        }
    }
    kit
}

/// The tests expect the kit's tracks, and no others that an instructor has added.
fn remove_own_tracks(kit: &Kit) {
    for track in kit.tracks.iter().filter(|track| !track.has_house_style) {
        let folders = track.paths().folders().map(|path| kit.root.join(path));
        for folder in folders.iter().filter(|folder| folder.exists()) {
            fs::remove_dir_all(folder).unwrap();
        }
        for (path, mention) in [
            ("Cargo.toml", format!("\"exercises/{}\"", track.name)),
            ("docs/src/SUMMARY.md", format!("({}/", track.name)),
        ] {
            let text = kit.read(path).unwrap();
            let lines = text.split_inclusive('\n');
            let kept: String = lines.filter(|line| !line.contains(&mention)).collect();
            fs::write(kit.root.join(path), kept).unwrap();
        }
    }
}

/// Keeps the files' times, so that cargo has nothing to rebuild.
pub fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap() {
            let name = entry.unwrap().file_name();
            if !name.to_string_lossy().starts_with('.') && name != "node_modules" {
                copy(&from.join(&name), &to.join(&name));
            }
        }
    } else {
        let (mut from, mut to) = (File::open(from).unwrap(), File::create(to).unwrap());
        std::io::copy(&mut from, &mut to).unwrap();
        to.set_modified(from.metadata().unwrap().modified().unwrap())
            .unwrap();
    }
}
