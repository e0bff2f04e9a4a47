//! Reads an update or a whole hand-out, from a folder or an archive, and verifies its checksums.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use crate::list::{FileList, LIST, STAMP, pristine};
use crate::{LOCK_FILE, WORKSPACE, disk};

/// The most that the files of an update may add up to. They are all held in memory.
pub const MOST_BYTES: u64 = 1 << 30;

/// The files of an update or a whole hand-out, all verified against the checksums in its list.
#[derive(Debug)]
pub struct Update {
    pub(crate) list: FileList,
    /// Omits each file that has a pristine copy, since someone may have edited the visible one.
    pub(crate) files: BTreeMap<String, Vec<u8>>,
}

impl Update {
    /// Reads an update through `read`, which returns the bytes at a path, or `None` for no such
    /// file.
    pub fn read(mut read: impl FnMut(&str) -> io::Result<Option<Vec<u8>>>) -> io::Result<Self> {
        let text = read(LIST)?.ok_or_else(|| damaged(LIST))?;
        let list = FileList::parse(&String::from_utf8_lossy(&text));
        let list = list.ok_or_else(|| damaged(LIST))?;
        let (mut files, mut size) = (BTreeMap::new(), 0);
        for path in list.0.keys() {
            if list.0.contains_key(&pristine(path)) {
                continue;
            }
            let bytes = read(path)?.filter(|bytes| list.has(path, bytes));
            let bytes = bytes.ok_or_else(|| damaged(path))?;
            size += bytes.len() as u64;
            if size > MOST_BYTES {
                let message = format!("it holds more than {} MiB.", MOST_BYTES >> 20);
                return Err(io::Error::other(message));
            }
            files.insert(path.clone(), bytes);
        }
        let needed = [WORKSPACE, LOCK_FILE, STAMP, crate::pending::PROGRAM];
        match needed.iter().find(|path| !list.0.contains_key(**path)) {
            Some(_) => Err(damaged(LIST)),
            None => Ok(Self { list, files }),
        }
    }

    /// Reads the update whose files are in `folder`.
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        Self::read(|path| disk::read(&folder.join(path)))
    }

    /// The contents of one of the files in the list.
    pub(crate) fn file(&self, path: &str) -> &[u8] {
        let bytes = self.files.get(&pristine(path));
        bytes.or(self.files.get(path)).map_or(&[], Vec::as_slice)
    }

    /// When the update was made, in milliseconds since 1970.
    pub(crate) fn stamp(&self) -> u64 {
        let text = String::from_utf8_lossy(self.file(STAMP));
        text.trim().parse().unwrap_or(0)
    }
}

fn damaged(path: &str) -> io::Error {
    io::Error::other(format!(
        "it is damaged: {path} is missing or changed. Download it again, and run \
         `cargo xtask update FILE.zip`."
    ))
}
