//! Writing a file whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Writes the whole file or, if anything goes wrong, leaves the old one as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let attempt = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        // Create the file with the usual permissions: by default, a temporary file is private.
        let mut file = tempfile::Builder::new().make_in(folder, |new| fs::File::create_new(new))?;
        file.write_all(bytes)?;
        persist(file, path)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Renames a temporary file to `path`. On Windows it waits a moment for a file that is in use.
pub fn persist(file: tempfile::NamedTempFile, path: &Path) -> io::Result<()> {
    let mut temporary = file.into_temp_path();
    handout_update::rename(&temporary, path)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Writes the file atomically, unless it already holds these bytes.
pub fn write_if_changed(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|found| found == bytes.as_ref()) {
        Ok(())
    } else {
        write_atomically(path, bytes.as_ref())
    }
}
