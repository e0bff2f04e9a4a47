//! Listing, writing and zipping trees of files.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};
use xtask::course::write_atomically;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// The files under `root/folder`, in order, as paths from `root` with `/`.
pub fn files_under(root: &Path, folder: &str) -> Result<Vec<String>> {
    let path_of = |entry: DirEntry| {
        let parts = entry
            .path()
            .strip_prefix(root)
            .unwrap_or(entry.path())
            .iter();
        Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
    };
    let mut paths = Vec::new();
    for entry in WalkDir::new(root.join(folder)).sort_by_file_name() {
        let entry =
            entry.with_context(|| format!("cannot list {}", root.join(folder).display()))?;
        paths.extend(entry.file_type().is_file().then(|| path_of(entry)));
    }
    Ok(paths)
}

/// Writes the file atomically, unless it already holds these bytes.
pub fn write_if_changed(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    match fs::read(path).is_ok_and(|found| found == bytes.as_ref()) {
        true => Ok(()),
        false => write_atomically(path, bytes.as_ref()),
    }
}

/// Writes an archive of these names and contents, whole or not at all. Scripts are executable.
pub fn write_zip(
    path: &Path,
    entries: impl Iterator<Item = Result<(String, Vec<u8>)>>,
) -> Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    let attempt = || -> Result<()> {
        fs::create_dir_all(&folder)?;
        let file = tempfile::Builder::new().make_in(&folder, |new| File::create_new(new))?;
        let mut zip = ZipWriter::new(file);
        for entry in entries {
            let (name, bytes) = entry?;
            let options = SimpleFileOptions::default()
                .compression_method(CompressionMethod::Deflated)
                .unix_permissions(if bytes.starts_with(b"#!/") {
                    0o755
                } else {
                    0o644
                });
            zip.start_file(name, options)?;
            zip.write_all(&bytes)?;
        }
        zip.finish()?.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes an archive of all that is in `folder`.
pub fn zip_folder(folder: &Path, archive: &Path) -> Result<()> {
    let read = |path: String| Ok((path.clone(), fs::read(folder.join(path))?));
    write_zip(archive, files_under(folder, "")?.into_iter().map(read))
}
