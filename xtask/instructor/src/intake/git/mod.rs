//! Submissions that are git clones on disk: which commit is graded, and what it holds.

mod extension;
mod history;
mod repository;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::course::Kit;
use xtask::disk::Digest;

use super::archive::MOST_NESTED;
use super::node::{self, Node};
use super::{Commit, Note, RawSubmission, lms};
use crate::rubric::Deadline;
use extension::Owner;
use repository::Repository;

/// A clone, not yet opened.
#[derive(Debug)]
pub struct GitClone {
    git_dir: PathBuf,
    /// Whether it has no files besides git's own.
    pub is_bare: bool,
    owner: Owner,
}

/// A commit, with its files.
#[derive(Debug)]
pub struct Snapshot {
    pub commit: Commit,
    /// Whether the branch ends with it.
    pub is_head: bool,
    pub files: Node,
}

impl GitClone {
    /// The last commit that is on time, or with no deadline the last of all.
    pub fn at(&self, deadline: Option<&Deadline>, notes: &mut Vec<Note>) -> Result<Snapshot> {
        let due = deadline.map(|deadline| self.owner.due(deadline, notes));
        let repository = Repository::open(&self.git_dir)?;
        let (commit, is_head) = history::choose(&repository, due, notes)?;
        let files = tree::files_of(&repository, &commit, notes)?;
        Ok(Snapshot {
            commit,
            is_head,
            files,
        })
    }

    /// Stands for its branch. It is the same on every machine, however git has packed it.
    pub fn fingerprint(&self) -> String {
        let commits = Repository::open(&self.git_dir)
            .and_then(|repository| repository.run(&["rev-list", "HEAD", "--"]));
        Digest::of(commits).to_string()
    }
}

/// Whether `folder` is a clone made with `--bare`.
pub fn is_bare(folder: &Path) -> bool {
    !has_git(folder) && folder.join("HEAD").is_file() && folder.join("objects").is_dir()
}

fn has_git(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}

/// Marks those of a class that are clones.
pub fn find_clones(kit: &Kit, class: &mut [RawSubmission]) {
    let (clones, folders): (Vec<_>, Vec<_>) = (class.iter_mut())
        .filter_map(|raw| folder_of(raw).map(|folder| (raw, folder)))
        .unzip();
    let names = clones.iter().zip(&folders);
    let names: Vec<_> = names.map(|(raw, folder)| name_of(raw, folder)).collect();
    let tracks: Vec<_> = kit.tracks.iter().map(|track| track.name.as_str()).collect();
    let owners = Owner::of_each(&names, &tracks);
    for ((raw, folder), owner) in clones.into_iter().zip(folders).zip(owners) {
        let is_bare = is_bare(&folder);
        raw.git = Some(GitClone {
            git_dir: if is_bare { folder } else { folder.join(".git") },
            is_bare,
            owner,
        });
    }
}

/// The name that the instructor gave. The id of a lone clone may be that of a folder inside it.
fn name_of<'a>(raw: &'a RawSubmission, clone: &Path) -> &'a str {
    match &raw.parts[0] {
        (name, Node::DiskFolder(top), _) if top == clone => name,
        _ => &raw.id.0,
    }
}

/// The clone that `raw` is, or only wraps. What a student uploaded is none, whatever it holds.
fn folder_of(raw: &RawSubmission) -> Option<PathBuf> {
    let ([(_, Node::DiskFolder(top), _)], None) = (&raw.parts[..], &raw.sender) else {
        return None;
    };
    if lms::is_moodle(&top.to_string_lossy()) {
        return None;
    }
    let inner = |folder: &PathBuf| {
        let mut children = node::list(folder).ok()?;
        // A class of one is named after its student's folder, and may have other files beside it.
        let is_alone = children.len() == 1;
        children.retain(|name, _| is_alone || *name == raw.id.0);
        match children.pop_first()? {
            (_, Node::DiskFolder(path)) => Some(path),
            _ => None,
        }
    };
    std::iter::successors(Some(top.clone()), inner)
        .take(MOST_NESTED)
        .find(|folder| has_git(folder) || is_bare(folder))
}
