//! Folders and archives, seen as one kind of tree.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use zip::ZipArchive;
use zip::read::ZipFile;

use xtask::disk::Digest;

/// Two reasons why an archive cannot be read.
pub const DAMAGED: &str = "it is damaged or cut short";
pub const ENCRYPTED: &str = "it is protected by a password. Ask for an archive without one";

/// A file, a folder or a link, on disk or in an archive.
#[derive(Debug, Clone)]
pub enum Node {
    /// A folder on disk, which is listed only when it is needed.
    DiskFolder(PathBuf),
    /// A folder in an archive. A junk folder inside it has contents only if there is Rust code
    /// there.
    ArchiveFolder(Children),
    /// A file, which may be an archive.
    File(Blob),
    /// A link or a device, which is never opened.
    Link,
}

/// What a folder holds, by name.
pub type Children = BTreeMap<String, Node>;

/// Where a file's bytes are.
#[derive(Debug, Clone)]
pub enum Blob {
    /// On disk.
    Disk(PathBuf),
    /// In a zip, at this index.
    Zip(Arc<Mutex<ZipArchive<io::BufReader<File>>>>, usize),
    /// In a temporary file, from this offset and with this length.
    Spooled(Arc<Mutex<File>>, u64, u64),
}

/// Whether `name` is junk, such as `target` or `.git`, which is never graded. Junk may be huge, so
/// only the Rust files in it are noticed.
pub fn is_junk(name: &str) -> bool {
    let junk = [
        "target",
        ".git",
        ".pristine",
        ".stubs",
        ".menagerie",
        handout_update::FOLDER,
        "__MACOSX",
        ".DS_Store",
        "Thumbs.db",
    ];
    name.starts_with("._") || junk.iter().any(|junk| name.eq_ignore_ascii_case(junk))
}

/// Whether `path` names a Rust file: `.rs`, or `.rs.txt`.
pub fn is_rust(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    !is_junk(name) && (name.to_lowercase().trim_end_matches(".txt")).ends_with(".rs")
}

/// The path of a zip's entry.
pub fn zip_path(entry: &ZipFile<impl Read>) -> String {
    // macOS writes UTF-8 without saying so. The rest is CP437, which `name` decodes.
    (str::from_utf8(entry.name_raw()).unwrap_or(entry.name())).to_string()
}

/// The entries of the folder `path`, apart from junk.
pub fn list(path: &Path) -> Result<Children> {
    let mut children = list_all(path)?;
    children.retain(|name, _| !is_junk(name));
    Ok(children)
}

/// The entries of the folder `path`, junk included.
pub fn list_all(path: &Path) -> Result<Children> {
    let mut children = Children::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let (name, kind) = (
            entry.file_name().to_string_lossy().into_owned(),
            entry.file_type()?,
        );
        // Keep names distinct: two that are not UTF-8 may be equal once converted.
        let mut names = std::iter::successors(Some(name), |name| Some(format!("{name}_")));
        let name = names
            .find(|name| !children.contains_key(name))
            .unwrap_or_default();
        let node = match (kind.is_dir(), kind.is_file()) {
            (true, _) => Node::DiskFolder(entry.path()),
            (_, true) => Node::File(Blob::Disk(entry.path())),
            _ => Node::Link,
        };
        children.insert(name, node);
    }
    Ok(children)
}

impl Node {
    /// A string that changes with the contents. Only the start of a large file is read.
    pub fn fingerprint(&self) -> String {
        let of_all = |children: &Children| {
            let parts = children
                .iter()
                .filter(|(name, _)| !is_junk(name))
                .flat_map(|(name, node)| [name.clone(), node.fingerprint()]);
            Digest::of(parts).to_string()
        };
        match self {
            Self::DiskFolder(path) => of_all(&list(path).unwrap_or_default()),
            Self::ArchiveFolder(children) => of_all(children),
            Self::File(Blob::Zip(archive, index)) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                archive
                    .by_index_raw(*index)
                    .map_or(0, |entry| entry.crc32())
                    .to_string()
            }
            Self::File(blob) => {
                let length = match blob {
                    Blob::Disk(path) => fs::metadata(path).map_or(0, |data| data.len()),
                    Blob::Spooled(.., length) => *length,
                    Blob::Zip(..) => 0,
                };
                format!("{length} {}", Digest::of(blob.start(256 << 10)))
            }
            Self::Link => String::new(),
        }
    }
}

impl Blob {
    /// Calls `work` with a reader of the bytes.
    pub fn with_reader<T>(&self, work: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        match self {
            Self::Disk(path) => work(&mut File::open(path)?),
            Self::Zip(archive, index) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                ensure!(!archive.by_index_raw(*index)?.encrypted(), ENCRYPTED);
                work(&mut archive.by_index(*index)?)
            }
            Self::Spooled(file, offset, length) => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(*offset))?;
                work(&mut Read::by_ref(&mut *file).take(*length))
            }
        }
    }

    /// At most the first `count` bytes.
    pub fn start(&self, count: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with_reader(|reader| Ok(reader.take(count).read_to_end(&mut bytes)?))?;
        Ok(bytes)
    }

    /// Reads all the bytes, and fails past `most_megabytes`. The size that an archive declares is
    /// not trusted.
    pub fn read(&self, most_megabytes: u64) -> Result<Vec<u8>> {
        let most = most_megabytes << 20;
        let bytes = self.start(most + 1)?;
        ensure!(
            bytes.len() as u64 <= most,
            "it is larger than {most_megabytes} MB"
        );
        Ok(bytes)
    }
}
