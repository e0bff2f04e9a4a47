//! Opens archives, by their contents rather than their names, within limits.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use xtask::process::stop_if_interrupted;
use zip::ZipArchive;

use super::node::{Blob, Children, Node, is_junk};

/// What one submission may hold. A kit with its `target/` has about 1 GB in 10,000 files.
const MOST_GIGABYTES: u64 = 8;
const MOST_ENTRIES: u64 = 200_000;
/// How many archives may lie one inside the other.
pub const MOST_NESTED: usize = 5;
/// How many folders may.
pub const MOST_FOLDERS: usize = 64;

const ARCHIVE_ENDINGS: [&str; 9] = ["zip", "gz", "tgz", "tar", "rar", "7z", "xz", "bz2", "zst"];
/// Files that are not looked into. Office documents are zips too.
const OTHER_ENDINGS: [&str; 14] = [
    "rs", "toml", "snap", "md", "html", "css", "js", "png", "odt", "ods", "odp", "docx", "xlsx",
    "pptx",
];
const UNSUPPORTED: [(&[u8], &str); 5] = [
    (b"Rar!", ".rar"),
    (b"7z\xBC\xAF", ".7z"),
    (b"\xFD7zXZ", ".xz"),
    (b"BZh9", ".bz2"),
    (b"\x28\xB5\x2F\xFD", ".zst"),
];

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

    /// Counts files or folders.
    pub fn spend_entries(&mut self, count: usize) -> Result<()> {
        stop_if_interrupted()?;
        let left = self.entries.checked_sub(count as u64);
        self.entries = left.with_context(|| format!("it holds more than {MOST_ENTRIES} files"))?;
        Ok(())
    }

    /// Counts unpacked bytes.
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
enum Kind {
    Zip,
    Tar,
    TarGz,
}

/// The part of `name` after its last dot, in lower case.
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

/// What the file holds, if it is an archive.
pub fn open(name: &str, blob: &Blob, budget: &mut Budget) -> Result<Option<Children>> {
    let opened = match kind(name, blob)? {
        None => return Ok(None),
        Some(Kind::Zip) => open_zip(blob, budget),
        Some(Kind::Tar) => blob.with_reader(|reader| open_tar(reader, budget)),
        Some(Kind::TarGz) => {
            blob.with_reader(|reader| open_tar(MultiGzDecoder::new(reader), budget))
        }
    };
    opened.map(Some)
}

fn kind(name: &str, blob: &Blob) -> Result<Option<Kind>> {
    let ending = ending(name);
    if OTHER_ENDINGS.contains(&&*ending) {
        return Ok(None);
    }
    let is_named_so = ARCHIVE_ENDINGS.contains(&&*ending);
    let start = match blob.start(262) {
        Err(_) if !is_named_so => return Ok(None),
        start => start?,
    };
    if start.starts_with(b"PK\x03\x04") || start.starts_with(b"PK\x05\x06") {
        return Ok(Some(Kind::Zip));
    } else if start.starts_with(b"\x1F\x8B") {
        return Ok(Some(Kind::TarGz));
    } else if start.get(257..) == Some(b"ustar") {
        return Ok(Some(Kind::Tar));
    }
    let is_it =
        |(magic, format): &&(&[u8], &str)| start.starts_with(magic) || format[1..] == ending;
    if let Some((_, format)) = UNSUPPORTED.iter().find(is_it) {
        bail!(
            "it is a {format} archive, and only .zip and .tar.gz are opened. Unpack it by hand, or ask for a zip"
        );
    }
    ensure!(
        !is_named_so,
        "it is empty or damaged: it does not start as an archive does"
    );
    Ok(None)
}

fn open_zip(blob: &Blob, budget: &mut Budget) -> Result<Children> {
    let file = match blob {
        Blob::Disk(path) => File::open(path)?,
        // A zip is read from its end, so one that is inside another needs a file of its own.
        _ => {
            let mut file = tempfile::tempfile()?;
            let most = budget.bytes + 1;
            budget.spend_bytes(
                blob.with_reader(|from| Ok(io::copy(&mut from.take(most), &mut file)?))?,
            )?;
            file
        }
    };
    let mut zip = ZipArchive::new(BufReader::new(file)).context("it is damaged or cut short")?;
    budget.spend_entries(zip.len())?;
    let mut found = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // macOS writes UTF-8 without saying so. The rest is CP437, which `name` decodes.
        let path = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        found.push((path.to_string(), entry.is_symlink()));
    }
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
        let mut entry = entry.context("it is damaged or cut short")?;
        budget.spend_entries(1)?;
        budget.spend_bytes(entry.size())?;
        allowed.set(entry.size() + HEADER_BYTES);
        let path = user_text::decode(&entry.path_bytes());
        let kind = entry.header().entry_type();
        let node = if kind.is_pax_global_extensions() {
            continue;
        } else if kind.is_dir() || path.split('/').any(is_junk) {
            Node::ArchiveFolder(Children::new())
        } else if kind.is_file() {
            let offset = spool.stream_position()?;
            Node::File(Blob::Spooled(
                Arc::clone(&shared),
                offset,
                io::copy(&mut entry, &mut spool)?,
            ))
        } else {
            Node::Link
        };
        insert(&mut root, &path, node, budget)?;
    }
    Ok(root)
}

/// The `tar` crate reads a long name into memory, however long it claims to be.
const HEADER_BYTES: u64 = 64 << 10;

/// A reader that fails once it has given the bytes that it is allowed.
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

/// Puts `node` at `path`, unless that is junk or leads outside.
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
    let mut folder = root;
    for (index, part) in parts
        .iter()
        .enumerate()
        .take_while(|(_, part)| !is_junk(part))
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
