//! Submissions that are git clones on disk: which commit is graded, and what it holds.

mod history;
mod repository;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::disk::Digest;

use super::archive::MOST_NESTED;
use super::node::{self, Node};
use super::{Commit, Note, RawSubmission, lms};
use crate::rubric::Due;
use repository::Repository;

/// A clone, not yet opened.
#[derive(Debug)]
pub struct GitClone {
    git_dir: PathBuf,
    /// Whether the clone has no working tree.
    pub is_bare: bool,
}

/// A commit, with its files.
#[derive(Debug)]
pub struct Snapshot {
    pub commit: Commit,
    /// Whether this is the last commit of the branch.
    pub is_head: bool,
    pub files: Node,
    /// The other branches that have unmerged commits from before the deadline.
    pub branches: Vec<Branch>,
}

/// Another branch, as it was at the deadline.
#[derive(Debug)]
pub struct Branch {
    pub name: String,
    pub files: Node,
    /// The files at the merge base with the graded commit, if there is one.
    pub base: Option<Node>,
}

impl GitClone {
    /// The last commit that is on time, or the last of all if there is no deadline.
    pub fn at(&self, due: Option<Due>, notes: &mut Vec<Note>) -> Result<Snapshot> {
        let repository = Repository::open(&self.git_dir)?;
        let (commit, is_head) = history::choose(&repository, due, notes)?;
        let files = tree::files_of(&repository, &commit.id, notes)?;
        let files_of = |id: &str| tree::files_of(&repository, id, &mut Vec::new());
        let mut branches = Vec::new();
        for (name, id) in history::other_branches(&repository, due, notes)? {
            let base = repository.text(&["merge-base", &id, &commit.id]);
            let base = base.and_then(|base| files_of(base.trim())).ok();
            branches.push(Branch {
                name,
                files: files_of(&id)?,
                base,
            });
        }
        Ok(Snapshot {
            commit,
            is_head,
            files,
            branches,
        })
    }

    /// A hash of the checked-out branch's commits. It is the same on every machine, however git has
    /// packed them.
    pub fn fingerprint(&self) -> String {
        let commits = Repository::open(&self.git_dir)
            .and_then(|repository| repository.text(&["rev-list", "HEAD", "--"]));
        Digest::of(commits).to_string()
    }
}

/// Whether `folder` is a clone made with `--bare`.
pub fn is_bare(folder: &Path) -> bool {
    !has_git(folder) && folder.join("HEAD").is_file() && folder.join("objects").is_dir()
}

/// Whether `folder` is a clone that has its files beside its `.git`.
pub fn has_git(folder: &Path) -> bool {
    folder.join(".git").symlink_metadata().is_ok()
}

/// The clone that `raw` is, or merely wraps. A student's upload never counts as a clone, even if it
/// has a `.git`.
pub fn clone_in(raw: &RawSubmission) -> Option<GitClone> {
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
    let folder = std::iter::successors(Some(top.clone()), inner)
        .take(MOST_NESTED)
        .find(|folder| has_git(folder) || is_bare(folder))?;
    let is_bare = is_bare(&folder);
    let git_dir = if is_bare { folder } else { folder.join(".git") };
    Some(GitClone { git_dir, is_bare })
}
