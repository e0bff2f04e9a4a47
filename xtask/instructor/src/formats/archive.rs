//! Writing zip archives.

use std::fs::{self, File};
use std::io::{Cursor, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};
use xtask::disk::files_under;
use xtask::disk::persist;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Writes a zip of `(name, contents)` entries atomically. Scripts are made executable.
pub fn write_zip(
    path: &Path,
    entries: impl Iterator<Item = Result<(String, Vec<u8>)>>,
) -> Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    let attempt = || -> Result<()> {
        fs::create_dir_all(&folder)?;
        let file = tempfile::Builder::new().make_in(&folder, |new| File::create_new(new))?;
        Ok(persist(zip_into(file, entries)?, path)?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// An archive that holds one file, in memory.
pub fn zip_bytes(name: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    let entries = std::iter::once(Ok((name.to_string(), bytes)));
    Ok(zip_into(Cursor::new(Vec::new()), entries)?.into_inner())
}

fn zip_into<W: Write + Seek>(
    writer: W,
    entries: impl Iterator<Item = Result<(String, Vec<u8>)>>,
) -> Result<W> {
    let mut zip = ZipWriter::new(writer);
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
    Ok(zip.finish()?)
}

/// Zips everything under `folder` into `archive`.
pub fn zip_folder(folder: &Path, archive: &Path) -> Result<()> {
    let read = |path: String| Ok((path.clone(), fs::read(folder.join(path))?));
    write_zip(archive, files_under(folder, "")?.into_iter().map(read))
}
