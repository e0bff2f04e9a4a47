//! The feedback pages in one archive, under the names that Moodle gave the submissions.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::formats::write_zip;
use crate::gradebook::{Entry, Gradebook};
use crate::intake::Platform;

/// Writes `archive` from the pages under `out`, and says whether any submission is from Moodle.
pub fn write(book: &Gradebook, out: &Path, archive: &Path) -> Result<bool> {
    let named = |entry: &Entry| match &entry.submission.sender.as_ref()?.platform {
        Platform::Moodle { prefix } => Some((format!("{prefix}feedback.html"), entry.page())),
        Platform::Canvas { .. } => None,
    };
    let mut taken = HashSet::new();
    let pages = book.entries.iter().filter_map(named);
    let pages: Vec<_> = pages
        .filter(|(name, _)| taken.insert(name.clone()))
        .collect();
    if pages.is_empty() {
        // One from an earlier run would hold other marks.
        let _ = fs::remove_file(archive);
        return Ok(false);
    }
    let read = |(name, page)| Ok((name, fs::read(out.join("feedback").join::<String>(page))?));
    write_zip(archive, pages.into_iter().map(read))?;
    Ok(true)
}
