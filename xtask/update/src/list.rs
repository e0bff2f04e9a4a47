//! The list of a hand-out's files, with a checksum of each.
//!
//! The list shows whether an update has arrived whole, and which of the files to be replaced were
//! edited. After the line `format 1`, each line is `CHECKSUM kit PATH`, or `CHECKSUM own PATH` for
//! a file that students edit.

use std::collections::BTreeMap;
use std::fmt;

/// Where a hand-out keeps an unedited copy of the exercises, the tests and the workspace's files.
pub const PRISTINE: &str = ".pristine";
/// The path of a hand-out's file list.
pub const LIST: &str = ".pristine/files.txt";
/// The file that says when a hand-out was made, in milliseconds since 1970. It has a pristine copy.
pub const STAMP: &str = "xtask/made.txt";
const HEADER: &str = "format 1";
/// The last line, which a list that was cut short lacks.
const END: &str = "end";

/// A hand-out's files, by their paths.
#[derive(Debug, Default)]
pub struct FileList(pub(crate) BTreeMap<String, ListedFile>);

#[derive(Debug, Clone, Copy)]
pub(crate) struct ListedFile {
    pub checksum: u64,
    /// Whether students edit the file.
    pub is_own: bool,
}

impl FileList {
    /// Adds a file. `is_own` means that students edit it.
    pub fn add(&mut self, path: &str, bytes: &[u8], is_own: bool) {
        let checksum = checksum(bytes);
        self.0.insert(path.into(), ListedFile { checksum, is_own });
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        lines.next().filter(|&first| first == HEADER)?;
        lines.next_back().filter(|&last| last == END)?;
        let entry = |line: &str| {
            let (checksum, rest) = line.split_once(' ')?;
            let (role, path) = rest.split_once(' ')?;
            let checksum = u64::from_str_radix(checksum, 16).ok()?;
            let is_own = role == "own";
            is_safe(path).then(|| (path.to_string(), ListedFile { checksum, is_own }))
        };
        lines.map(entry).collect::<Option<_>>().map(Self)
    }

    /// Whether the list has `path` with these contents.
    pub(crate) fn has(&self, path: &str, bytes: &[u8]) -> bool {
        (self.0.get(path)).is_some_and(|entry| entry.checksum == checksum(bytes))
    }
}

impl fmt::Display for FileList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (path, entry) in &self.0 {
            let role = if entry.is_own { "own" } else { "kit" };
            writeln!(f, "{:016x} {role} {path}", entry.checksum)?;
        }
        writeln!(f, "{END}")
    }
}

/// The path of the pristine copy of `path`.
pub(crate) fn pristine(path: &str) -> String {
    format!("{PRISTINE}/{path}")
}

/// FNV-1a, without the byte order mark and the carriage returns that git and editors may add.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut sum: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in bytes {
        if byte != b'\r' {
            sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
    sum
}

/// Whether `path` stays inside the hand-out, printable, and clear of the student's backups and git.
fn is_safe(path: &str) -> bool {
    let is_a_name = |part: &str| {
        !["", ".", "..", ".git", crate::STATE].contains(&&*part.to_lowercase())
            && !part.contains(|c: char| c == '\\' || c == ':' || c.is_control())
    };
    path.split('/').all(is_a_name)
}
