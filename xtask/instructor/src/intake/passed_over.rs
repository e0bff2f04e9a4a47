//! Notices work in the folders that are not graded because of their names.

use std::collections::BTreeMap;

use xtask::course::{Kit, Step, layout};
use xtask::mix::{AnswerSet, TrackFiles};

use super::node::{self, Children, Node};
use super::pick::{Found, is_same_code, is_work};
use super::{Concern, Note};

/// How many entries of one folder are looked at. A kit's `target` has about 10,000.
const MOST_ENTRIES: usize = 100_000;
/// How many files with the name of one step are read.
const MOST_READ: usize = 50;
/// How many paths a note lists.
const MOST_NAMED: usize = 3;
/// Where the kit itself keeps copies of the steps.
const KIT_COPIES: [&str; 5] = [
    "/.pristine/",
    "/.stubs/",
    "/.menagerie/",
    "/target/menagerie/warm/",
    "/target/menagerie/mixes/",
];

/// The Rust files in `folder`, which is at `path`. Archives are not opened, and anything unreadable
/// is skipped.
pub fn rust_files(path: &str, folder: &Node) -> Vec<Found> {
    let mut found = Vec::new();
    let mut waiting = vec![(path.to_string(), folder.clone())];
    for _ in 0..MOST_ENTRIES {
        let Some((path, node)) = waiting.pop() else {
            break;
        };
        let key = format!("/{}", path.to_lowercase());
        let children = match node {
            _ if KIT_COPIES.iter().any(|copies| key.contains(copies)) => continue,
            Node::DiskFolder(folder) => node::list_all(&folder).unwrap_or_default(),
            Node::ArchiveFolder(children) => children,
            Node::File(blob) if node::is_rust(&path) => {
                // These files are never graded, so none needs to count as newer than another.
                let revision = 0;
                found.push(Found::new(&path, blob, revision));
                continue;
            }
            Node::File(_) | Node::Link => continue,
        };
        let children = children.into_iter().rev();
        waiting.extend(children.map(|(name, node)| (format!("{path}/{name}"), node)));
    }
    found
}

/// The names of those `entries` of a class that hold work on some step.
pub fn with_work(kit: &Kit, entries: &Children) -> Vec<String> {
    let holds_work = |(name, node): &(&String, &Node)| {
        let found = rust_files(name, node);
        let tracks = kit.tracks.iter().filter(|_| !found.is_empty());
        let mut tracks =
            tracks.filter_map(|track| TrackFiles::load(kit, track, AnswerSet::Reference).ok());
        tracks.any(|files| {
            let mut steps = files.track.steps.iter();
            steps.any(|step| work_on(&files, step, found.iter()).next().is_some())
        })
    };
    let entries = entries.iter().filter(holds_work);
    entries.map(|(name, _)| name.clone()).collect()
}

/// A note on ungraded work: in `skipped`, or in files of `found` that are in a kit's folders for
/// references or tests. `graded` has the graded text of each step, and copies of it are ignored.
pub fn note(
    files: &TrackFiles,
    found: &[Found],
    skipped: &[Found],
    graded: &[Option<String>],
) -> Option<Note> {
    // Each ungraded file's path, with its step if that step has no other work, and else `None`.
    let mut unused = BTreeMap::new();
    for (index, step) in files.track.steps.iter().enumerate() {
        let stub = &files.of(step.number).stub;
        let counted = graded.get(index).and_then(Option::as_ref).unwrap_or(stub);
        let misplaced = found
            .iter()
            .filter(|file| file.is_in_solutions_or_tests(step));
        for (file, text) in work_on(files, step, misplaced.chain(skipped)) {
            if !is_same_code(&text, counted) {
                unused.insert(
                    file.path.as_str(),
                    is_same_code(counted, stub).then(|| step.id.clone()),
                );
            }
        }
    }
    let mut names = Vec::from_iter(unused.keys().take(MOST_NAMED).map(|path| path.to_string()));
    if unused.len() > MOST_NAMED {
        names.push(format!("and {} more", unused.len() - MOST_NAMED));
    }
    let text = format!(
        "These have work on a step, but are in a folder that is never graded: {}.",
        names.join(", ")
    );
    let home = format!("{}/{}/src", layout::EXERCISES, files.track.name);
    let steps = Vec::from_iter(unused.values().flatten().cloned());
    (!unused.is_empty()).then(|| Note {
        text: format!("{text} To grade one, move it to {home}."),
        for_student: Some(format!("{text} Your steps must be in {home}.")),
        concern: (!steps.is_empty()).then_some(Concern::OtherWork),
        steps,
    })
}

/// The files in `found` that have a student's work on `step`, each with its text.
fn work_on<'a>(
    files: &'a TrackFiles,
    step: &'a Step,
    found: impl Iterator<Item = &'a Found>,
) -> impl Iterator<Item = (&'a Found, String)> {
    let versions = files.of(step.number);
    let copies = found.filter(|file| file.has_the_name_of(step));
    copies.take(MOST_READ).filter_map(move |file| {
        let text = file.text().ok()?;
        let is_the_reference = file.is_in_solutions_or_tests(step)
            && (versions.reference.as_ref())
                .is_some_and(|reference| is_same_code(&text, reference));
        (!is_the_reference && is_work(&text, &versions.stub)).then_some((file, text))
    })
}
