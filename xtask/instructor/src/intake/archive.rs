//! Opens archives, within limits on their size. The format is told from the contents, not the name.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use tempfile::NamedTempFile;
use xtask::process::stop_if_interrupted;
use zip::{CompressionMethod, ZipArchive};

use super::node::{Blob, Children, DAMAGED, Node, is_junk, is_rust, zip_path};
use super::unpacker::{self, Format};

/// Limits for one submission. A kit with its `target/` has about 1 GB in 10,000 files.
const MOST_GIGABYTES: u64 = 8;
const MOST_ENTRIES: u64 = 200_000;
/// How deeply archives may be nested.
pub const MOST_NESTED: usize = 5;
/// How deeply folders may be nested.
pub const MOST_FOLDERS: usize = 64;

const ARCHIVE_ENDINGS: [&str; 12] = [
    "zip", "gz", "tgz", "tar", "rar", "7z", "xz", "txz", "bz2", "tbz2", "tbz", "zst",
];
/// Extensions of files that are never opened as archives. Office documents are zips too.
const OTHER_ENDINGS: [&str; 14] = [
    "rs", "toml", "snap", "md", "html", "css", "js", "png", "odt", "ods", "odp", "docx", "xlsx",
    "pptx",
];
const UNSUPPORTED: [(&[u8], &str); 2] = [(b"Rar!", ".rar"), (b"\x28\xB5\x2F\xFD", ".zst")];
/// The most that may follow the last file of a compressed tar: padding, then the checksums.
const TRAILER_BYTES: u64 = 1 << 20;

/// What is left of the limits on unpacking.
#[derive(Debug)]
pub struct Budget {
    bytes: u64,
    entries: u64,
    /// Paths that were left out because they lead outside their archive.
    pub escapes: Vec<String>,
}

impl Budget {
    /// The limits of one submission.
    pub fn of_a_submission() -> Self {
        Self {
            bytes: MOST_GIGABYTES << 30,
            entries: MOST_ENTRIES,
            escapes: Vec::new(),
        }
    }

    /// The limits of a bulk download, which lists every file of every student.
    pub fn of_a_class() -> Self {
        Self {
            entries: 10 * MOST_ENTRIES,
            ..Self::of_a_submission()
        }
    }

    /// Charges `count` files or folders to the budget. Fails past the limit, or on Ctrl-C.
    pub fn spend_entries(&mut self, count: usize) -> Result<()> {
        stop_if_interrupted()?;
        let left = self.entries.checked_sub(count as u64);
        self.entries = left.with_context(|| format!("it holds more than {MOST_ENTRIES} files"))?;
        Ok(())
    }

    /// How many bytes may still be unpacked.
    pub fn bytes_left(&self) -> u64 {
        self.bytes
    }

    /// Charges `count` unpacked bytes to the budget. Fails past the limit.
    pub fn spend_bytes(&mut self, count: u64) -> Result<()> {
        let left = self.bytes.checked_sub(count);
        self.bytes = left.unwrap_or(0);
        ensure!(
            left.is_some(),
            "it unpacks to more than {MOST_GIGABYTES} GB"
        );
        Ok(())
    }
}

#[derive(Debug, Clone, Copy)]
enum ArchiveFormat {
    Zip,
    Tar,
    TarGz,
    TarBz2,
    TarXz,
    SevenZip,
}

/// The extension of `name`, in lower case.
pub fn ending(name: &str) -> String {
    name.rsplit_once('.')
        .map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

/// `name` without `.zip`, `.tar.gz` and the like.
pub fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((start, _)) if !start.is_empty() && ARCHIVE_ENDINGS.contains(&&*ending(name)) => {
            stem(start)
        }
        _ => name,
    }
}

/// Whether the file is an archive or is meant as one, even if it cannot be opened.
pub fn is_archive(name: &str, blob: &Blob) -> bool {
    !matches!(kind(name, blob), Ok(None))
}

/// The file's contents as a tree, or `None` if it is not an archive.
pub fn open(name: &str, blob: &Blob, budget: &mut Budget) -> Result<Option<Children>> {
    let opened = match kind(name, blob)? {
        None => return Ok(None),
        Some(ArchiveFormat::Zip) => on_disk(blob, budget, open_zip),
        Some(ArchiveFormat::Tar) => blob.with_reader(|reader| open_tar(reader, budget)),
        Some(ArchiveFormat::TarGz) => blob.with_reader(|reader| open_tar_gz(reader, budget)),
        Some(ArchiveFormat::TarBz2) => blob.with_reader(|reader| open_tar_bz2(reader, budget)),
        Some(ArchiveFormat::TarXz) => on_disk(blob, budget, |path, budget| {
            open_in_unpacker(Format::TarXz, path, budget)
        }),
        Some(ArchiveFormat::SevenZip) => on_disk(blob, budget, |path, budget| {
            open_in_unpacker(Format::SevenZip, path, budget)
        }),
    };
    opened.map(Some)
}

fn kind(name: &str, blob: &Blob) -> Result<Option<ArchiveFormat>> {
    let ending = ending(name);
    if OTHER_ENDINGS.contains(&&*ending) {
        return Ok(None);
    }
    let is_named_so = ARCHIVE_ENDINGS.contains(&&*ending);
    let start = match blob.start(262) {
        Err(_) if !is_named_so => return Ok(None),
        start => start?,
    };
    match start[..] {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => return Ok(Some(ArchiveFormat::Zip)),
        [0x1F, 0x8B, ..] => return Ok(Some(ArchiveFormat::TarGz)),
        _ if start.get(257..) == Some(b"ustar") => return Ok(Some(ArchiveFormat::Tar)),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => return Ok(Some(ArchiveFormat::TarBz2)),
        [0xFD, b'7', b'z', b'X', b'Z', ..] => return Ok(Some(ArchiveFormat::TarXz)),
        [b'7', b'z', 0xBC, 0xAF, ..] => return Ok(Some(ArchiveFormat::SevenZip)),
        _ => {}
    }
    let is_it =
        |(magic, format): &&(&[u8], &str)| start.starts_with(magic) || format[1..] == ending;
    if let Some((_, format)) = UNSUPPORTED.iter().find(is_it) {
        bail!("it is a {format} archive, which is not opened. Unpack it by hand, or ask for a zip");
    }
    ensure!(
        !is_named_so,
        "it is empty or damaged: it does not start as an archive does"
    );
    Ok(None)
}

/// Calls `work` with the path of a file that has the bytes of `blob`. A zip or a 7z is read from
/// its end, so one that is inside another archive is first copied to a temporary file.
fn on_disk<T>(
    blob: &Blob,
    budget: &mut Budget,
    work: impl FnOnce(&Path, &mut Budget) -> Result<T>,
) -> Result<T> {
    if let Blob::Disk(path) = blob {
        return work(path, budget);
    }
    let mut file = NamedTempFile::new()?;
    let most = budget.bytes + 1;
    let count = blob.with_reader(|from| Ok(io::copy(&mut from.take(most), &mut file)?))?;
    budget.spend_bytes(count)?;
    work(file.path(), budget)
}

/// Unpacks the archive in a separate process: see [`unpacker`].
fn open_in_unpacker(format: Format, path: &Path, budget: &mut Budget) -> Result<Children> {
    unpacker::as_tar(format, path, |tar| {
        let root = open_tar(&mut *tar, budget)?;
        read_trailer(tar)?;
        Ok(root)
    })
}

fn open_tar_gz(reader: &mut dyn Read, budget: &mut Budget) -> Result<Children> {
    let mut tar = MultiGzDecoder::new(reader);
    let root = open_tar(&mut tar, budget)?;
    // The checksum is at the end. With no header, the error is about padding after a good stream.
    match read_trailer(&mut tar) {
        Err(error) if tar.header().is_some() => Err(error).context(DAMAGED),
        _ => Ok(root),
    }
}

fn open_tar_bz2(reader: &mut dyn Read, budget: &mut Budget) -> Result<Children> {
    let mut tar = MultiBzDecoder::new(reader);
    let root = open_tar(&mut tar, budget)?;
    // The tar of macOS may add zeros, which are not the start of another stream.
    let is_padding = |error: &io::Error| {
        error.get_ref().and_then(|inner| inner.downcast_ref()) == Some(&bzip2::Error::DataMagic)
    };
    match read_trailer(&mut tar) {
        Err(error) if !is_padding(&error) => Err(error).context(DAMAGED),
        _ => Ok(root),
    }
}

fn read_trailer(tar: &mut dyn Read) -> io::Result<u64> {
    io::copy(&mut tar.take(TRAILER_BYTES), &mut io::sink())
}

fn open_zip(path: &Path, budget: &mut Budget) -> Result<Children> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?)).context(DAMAGED)?;
    let mut found = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).context(DAMAGED)?;
        if [CompressionMethod::Lzma, CompressionMethod::Xz].contains(&entry.compression()) {
            return open_in_unpacker(Format::Zip, path, budget);
        }
        found.push((zip_path(&entry), entry.is_symlink()));
    }
    budget.spend_entries(zip.len())?;
    let zip = Arc::new(Mutex::new(zip));
    let mut root = Children::new();
    for (index, (path, is_link)) in found.into_iter().enumerate() {
        let node = match (path.ends_with(['/', '\\']), is_link) {
            (true, _) => Node::ArchiveFolder(Children::new()),
            (_, true) => Node::Link,
            _ => Node::File(Blob::Zip(Arc::clone(&zip), index)),
        };
        insert(&mut root, &path, node, budget)?;
    }
    Ok(root)
}

/// A tar can only be read in order, so its files are kept end to end in one temporary file.
fn open_tar(reader: impl Read, budget: &mut Budget) -> Result<Children> {
    let mut spool = tempfile::tempfile()?;
    let shared = Arc::new(Mutex::new(spool.try_clone()?));
    let mut root = Children::new();
    let allowed = Cell::new(HEADER_BYTES);
    let mut tar = tar::Archive::new(Metered {
        reader,
        allowed: &allowed,
    });
    for entry in tar.entries()? {
        let mut entry = entry.context(DAMAGED)?;
        budget.spend_entries(1)?;
        budget.spend_bytes(entry.size())?;
        allowed.set(entry.size() + HEADER_BYTES);
        let path = user_text::decode(&entry.path_bytes());
        let kind = entry.header().entry_type();
        let node = if kind.is_pax_global_extensions() {
            continue;
        } else if kind.is_dir() || (path.split('/').any(is_junk) && !is_rust(&path)) {
            Node::ArchiveFolder(Children::new())
        } else if kind.is_file() {
            let offset = spool.stream_position()?;
            Node::File(Blob::Spooled(
                Arc::clone(&shared),
                offset,
                io::copy(&mut entry, &mut spool)
                    .context("it is damaged or cut short, or the disk is full")?,
            ))
        } else {
            Node::Link
        };
        insert(&mut root, &path, node, budget)?;
    }
    Ok(root)
}

/// The limit on a tar header. The `tar` crate reads a long name into memory, whatever its size.
const HEADER_BYTES: u64 = 64 << 10;

/// A reader that fails once more than `allowed` bytes have been read.
struct Metered<'a, R> {
    reader: R,
    allowed: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed
            .set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}

/// Puts `node` at `path` in the tree, unless the path is junk or leads outside the archive.
pub fn insert(root: &mut Children, path: &str, node: Node, budget: &mut Budget) -> Result<()> {
    let parts: Vec<_> = path
        .split(['/', '\\'])
        .filter(|part| !["", "."].contains(part))
        .collect();
    ensure!(
        parts.len() <= MOST_FOLDERS,
        "its folders are more than {MOST_FOLDERS} deep"
    );
    if parts.contains(&"..") {
        budget.escapes.push(path.to_string());
        return Ok(());
    }
    let is_code = matches!(node, Node::File(_)) && is_rust(path);
    let mut folder = root;
    for (index, part) in parts
        .iter()
        .enumerate()
        .take_while(|(_, part)| is_code || !is_junk(part))
    {
        if index + 1 == parts.len() && !matches!(node, Node::ArchiveFolder(_)) {
            folder.insert(part.to_string(), node);
            break;
        }
        match folder
            .entry(part.to_string())
            .or_insert(Node::ArchiveFolder(Children::new()))
        {
            Node::ArchiveFolder(children) => folder = children,
            _ => bail!("it has both a file and a folder named {part}"),
        }
    }
    Ok(())
}
