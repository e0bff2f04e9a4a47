//! Tells one submission from a class, by the names in a folder. `--layout` overrules it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use xtask::course::Kit;
use xtask::course::layout::EXERCISES;
use xtask::student::AUTHORS_FILES;

use super::archive;
use super::git;
use super::lms;
use super::node::{self, Children, Node};

/// What a path holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Layout {
    /// Tell from what is in it
    #[default]
    Auto,
    /// A class: each folder or archive in it is a submission
    Class,
    /// One submission
    One,
}

/// Files that stand at the root of a submission, besides `AUTHORS` and Rust files.
const ROOT_NAMES: [&str; 3] = ["src", "cargo.toml", "submission.toml"];
/// Folders that wrap a submission or hold a part of it, and so name no student.
#[rustfmt::skip]
const PARTS: [&str; 21] = [
    "tp", "kit", "menagerie", "projet", "project", "rendu", "submission", "code", "src", "tests",
    "solutions", "report", "rapport", "doc", "docs", "old", "new", "ancien", "backup", "copy",
    "final",
];
/// Like [`PARTS`], but these may be followed by a number.
const NUMBERED_PARTS: [&str; 7] = ["v", "version", "step", "etape", "étape", "part", "partie"];
/// What the folder of a teaching group is called, before its number.
const SECTIONS: [&str; 5] = ["td", "tp", "group", "groupe", "section"];

fn without_number(name: &str) -> String {
    name.to_lowercase()
        .trim_end_matches(|c: char| !c.is_alphabetic())
        .to_string()
}

/// Whether `name` can only name a part of someone's work, such as `src` or `v2`, and not a student.
pub fn is_a_part(kit: &Kit, name: &str) -> bool {
    let name = archive::stem(name).to_lowercase();
    let track = name.trim_end_matches("-submission");
    kit.tracks.iter().any(|known| known.name.as_str() == track)
        || PARTS.contains(&&*name)
        || NUMBERED_PARTS.contains(&&*without_number(&name))
}

/// Whether `name` is that of a teaching group, such as `TD2`.
pub fn is_a_section(name: &str) -> bool {
    SECTIONS.contains(&&*without_number(name))
}

/// Whether the folder has something that the root of a submission has.
pub fn has_root_files(kit: &Kit, children: &Children) -> bool {
    children.keys().map(|name| name.to_lowercase()).any(|name| {
        let is_a_track = kit.tracks.iter().any(|track| track.name.as_str() == name);
        let is_known = ROOT_NAMES.contains(&&*name) || AUTHORS_FILES.contains(&&*name);
        is_a_track || is_known || name == EXERCISES || name.ends_with(".rs")
    })
}

/// Whether the folder holds the work of two students or more.
pub fn has_several_students(kit: &Kit, children: &Children) -> bool {
    let students = children.iter().filter(|(name, node)| {
        !is_a_part(kit, name) && could_be_a_submission(name, node) && holds_work(name, node)
    });
    !children
        .keys()
        .any(|name| name.eq_ignore_ascii_case(EXERCISES))
        && students.take(2).count() == 2
}

fn holds_work(name: &str, node: &Node) -> bool {
    let any = |children: &Children| children.iter().any(|(name, node)| holds_work(name, node));
    match node {
        _ if node::is_junk(name) => false,
        Node::ArchiveFolder(children) => any(children),
        Node::DiskFolder(path) if git::is_bare(path) => true,
        Node::DiskFolder(path) => node::list(path).is_ok_and(|children| any(&children)),
        Node::File(_) | Node::Link => archive::ending(name) == "rs" || archive::stem(name) != name,
    }
}

/// Whether `node` is a folder, a link or an archive.
pub fn could_be_a_submission(name: &str, node: &Node) -> bool {
    match node {
        Node::File(blob) => archive::is_archive(name, blob),
        Node::DiskFolder(_) | Node::ArchiveFolder(_) | Node::Link => true,
    }
}

/// Whether the folder is a platform's download.
pub fn is_a_download(children: &Children) -> bool {
    children.keys().any(|name| lms::is_moodle(name)) || is_from_canvas(children)
}

/// Whether the folder is a Canvas download. One name of Canvas's shape may be chance, as in
/// `report_1_2_final.pdf`. So may many, as in `tp_3_2201_dupont.zip`, but then each "user" would
/// have sent several different archives.
pub fn is_from_canvas(children: &Children) -> bool {
    let files = children
        .iter()
        .filter(|(_, node)| matches!(node, Node::File(_)));
    let uploads: Vec<_> = files.filter_map(|(name, _)| lms::canvas(name)).collect();
    let archives = uploads
        .iter()
        .filter(|upload| archive::stem(&upload.file) != upload.file);
    let archives: BTreeSet<_> = archives.map(|upload| (&upload.id, &upload.file)).collect();
    let users: BTreeSet<_> = uploads.iter().map(|upload| &upload.id).collect();
    let files = children
        .keys()
        .filter(|name| lms::without_files(name).is_none());
    2 * uploads.len() > files.count() && archives.len() < 2 * users.len()
}
