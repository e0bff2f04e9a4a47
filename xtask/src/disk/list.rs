//! Listing a tree of files.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// The files under `root/folder`, in order, as paths from `root` with `/`. Links to folders are
/// not followed.
pub fn files_under(root: &Path, folder: &str) -> Result<Vec<String>> {
    let top = root.join(folder);
    let mut paths = Vec::new();
    for entry in WalkDir::new(&top).sort_by_file_name() {
        let is_gone = |error: &walkdir::Error| {
            error.depth() > 0 && error.io_error().map(|io| io.kind()) == Some(ErrorKind::NotFound)
        };
        let entry = match entry {
            // An editor or another command has just removed this entry.
            Err(error) if is_gone(&error) => continue,
            entry => entry.with_context(|| format!("cannot list {}", top.display()))?,
        };
        if entry.file_type().is_file() || (entry.path_is_symlink() && entry.path().is_file()) {
            let parts = entry.path().strip_prefix(root)?.iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            paths.push(parts.join("/"));
        }
    }
    Ok(paths)
}
