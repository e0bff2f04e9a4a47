//! Reads a commit's files exactly as they are stored: no attribute or filter changes them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};

use super::repository::{CLONE_AGAIN, Repository};
use crate::intake::Note;
use crate::intake::archive::{self, Budget};
use crate::intake::node::{Blob, Children, Node, is_junk};

const MOST_NAMED: usize = 5;

/// A line of `git ls-tree --long`.
struct TreeLine<'a> {
    mode: &'a str,
    id: &'a str,
    /// `None` for a folder or a submodule, and for a file whose contents are missing.
    size: Option<u64>,
    path: &'a str,
}

/// The files of `commit`. As with a tar, they are kept end to end in one temporary file.
pub fn files_of(repository: &Repository, commit: &str, notes: &mut Vec<Note>) -> Result<Node> {
    // Folders are listed too, so that the limit on the list also stops countless empty ones.
    let list = repository.text(&["ls-tree", "-r", "-t", "-z", "--long", commit])?;
    let entries: Option<Vec<_>> = list.split_terminator('\0').map(TreeLine::parse).collect();
    let mut entries = entries.context("git printed a list of files that cannot be read.")?;
    entries.retain(|entry| !entry.path.split('/').any(is_junk));
    notes.extend(note_on_submodules(&entries));

    let spool = tempfile::tempfile()?;
    let shared = Arc::new(Mutex::new(spool.try_clone()?));
    let (mut wanted, mut length) = (String::new(), 0);
    let mut offsets = HashMap::new();
    let (mut root, mut budget) = (Children::new(), Budget::of_a_submission());
    for entry in &entries {
        let node = match (entry.mode, entry.size) {
            ("040000" | "160000", _) => Node::ArchiveFolder(Children::new()),
            ("120000", _) => Node::Link,
            (_, None) => bail!(
                "Its repository lacks {}: it is damaged, or was cloned with `--filter`. \
                 {CLONE_AGAIN}",
                entry.path
            ),
            (_, Some(size)) => {
                budget.spend_bytes(size).or_else(refused)?;
                // `cat-file` prints a header line (empty here), then the file, then a newline.
                let offset = *offsets.entry(entry.id).or_insert_with(|| {
                    wanted += &format!("{}\n", entry.id);
                    length += size + 2;
                    length - size - 1
                });
                Node::File(Blob::Spooled(Arc::clone(&shared), offset, size))
            }
        };
        budget.spend_entries(1).or_else(refused)?;
        archive::insert(&mut root, entry.path, node, &mut budget).or_else(refused)?;
    }
    repository.pipe(&["cat-file", "--batch="], &wanted, &spool, length)?;
    ensure!(
        spool.metadata()?.len() == length,
        "Its repository is damaged: a file is cut short. {CLONE_AGAIN}"
    );
    let ignored =
        |path| Note::look(format!("The path {path} leads outside, and was ignored.")).shared();
    notes.extend(budget.escapes.iter().take(MOST_NAMED).map(ignored));
    Ok(Node::ArchiveFolder(root))
}

fn refused(error: anyhow::Error) -> Result<()> {
    bail!("Its commit cannot be read: {error:#}. Remove its `.git` to grade the files on disk.")
}

fn note_on_submodules(entries: &[TreeLine]) -> Option<Note> {
    let submodules = entries.iter().filter(|entry| entry.mode == "160000");
    let paths: Vec<_> = submodules
        .take(MOST_NAMED)
        .map(|entry| entry.path)
        .collect();
    let text = format!("Submodules are not opened: {}.", paths.join(", "));
    let remedy = "If the work is in one, grade a clone of it instead.";
    (!paths.is_empty())
        .then(|| Note::other_work(Vec::new(), format!("{text} {remedy}")).telling(text))
}

impl<'a> TreeLine<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (about, path) = line.split_once('\t')?;
        let [mode, _, id, size] = about.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            mode,
            id,
            size: size.parse().ok(),
            path,
        })
    }
}
