//! The small types and file formats that the other layers share.

mod archive;
mod locale;
pub mod names;
mod sheet;
pub mod time;

pub use archive::{write_zip, zip_bytes, zip_folder};
pub use locale::Locale;
pub use sheet::{Sheet, as_text, from_text};
pub use time::Time;

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};

/// Reads a file. A missing file reads as empty.
pub fn read_if_there(path: &Path) -> Result<Vec<u8>> {
    match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        other => other.with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Removes a file. A missing file is not an error.
pub fn remove_if_there(path: &Path) -> Result<()> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other
            .with_context(|| format!("cannot remove {}. Close it if it is open", path.display())),
    }
}

/// A count with its noun, as in `1 student` or `3 students`. Text for students uses
/// `user_text::tr_count` instead.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
