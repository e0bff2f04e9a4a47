//! Listing a tree of files.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

/// The entries of `walk`, without those that an editor or another program removes meanwhile.
pub fn existing_entries(walk: WalkDir) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_gone = |error: &walkdir::Error| {
        error.depth() > 0 && error.io_error().map(|io| io.kind()) == Some(ErrorKind::NotFound)
    };
    walk.into_iter()
        .filter(move |entry| !entry.as_ref().is_err_and(is_gone))
}

/// The files under `root/folder`, in order, as paths from `root` with `/`. Links to folders are
/// not followed.
pub fn files_under(root: &Path, folder: &str) -> Result<Vec<String>> {
    let top = root.join(folder);
    let mut paths = Vec::new();
    for entry in existing_entries(WalkDir::new(&top).sort_by_file_name()) {
        let entry = entry.with_context(|| format!("cannot list {}", top.display()))?;
        if entry.file_type().is_file() || (entry.path_is_symlink() && entry.path().is_file()) {
            let parts = entry.path().strip_prefix(root)?.iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            paths.push(parts.join("/"));
        }
    }
    Ok(paths)
}
