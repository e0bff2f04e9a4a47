//! Tells a damaged bulk download, which the instructor must fetch again, from a student's damaged
//! archive, which costs only that student's row.

use std::collections::BTreeSet;
use std::io::{self, Read};

use anyhow::{Context, Error, Result, anyhow};
use xtask::process::stop_if_interrupted;

use super::archive::{self, Budget};
use super::lms;
use super::node::{Blob, Children, Node};

/// How much of a zip that cannot be opened is searched for names.
const SEARCHED: u64 = 16 << 20;

/// An error if the archive `name` is a damaged download. `opened` is the result of opening it.
pub fn damage(name: &str, blob: &Blob, opened: &Result<Option<Children>>) -> Option<Error> {
    match opened {
        Ok(Some(children)) if is_a_download(name, &Vec::from_iter(children.keys().cloned())) => {
            let cause = verify_checksums(children, &mut Budget::of_a_class()).err()?;
            Some(unreadable(name, &cause))
        }
        Ok(_) => None,
        Err(cause) => {
            // A file inside another archive is some student's, whatever it is called.
            let is_named_so = is_named_by_canvas(name) && matches!(blob, Blob::Disk(_));
            (is_named_so || is_a_download(name, &names_left_in(blob)))
                .then(|| unreadable(name, cause))
        }
    }
}

/// The error for a class's archive that cannot be read.
pub fn unreadable(name: &str, cause: &Error) -> Error {
    anyhow!(
        "nothing was graded, because the class's archive {name} cannot be read: {cause:#}. \
         Download it again."
    )
}

/// Canvas calls every download `submissions.zip`, and a browser numbers the later ones.
fn is_named_by_canvas(name: &str) -> bool {
    archive::stem(name).trim_end_matches(|c: char| !c.is_alphabetic()) == "submissions"
}

/// Whether the archive `name`, whose entries are `names`, is a bulk download. A single name of
/// Canvas's shape may be chance.
fn is_a_download(name: &str, names: &[String]) -> bool {
    let upload = |name: &String| lms::canvas(name).filter(|_| !name.contains('/'));
    let users = names.iter().filter_map(upload).map(|upload| upload.id);
    let is_from_canvas = is_named_by_canvas(name) || BTreeSet::from_iter(users).len() > 1;
    names.iter().any(|name| lms::is_moodle(name))
        || (is_from_canvas && names.first().and_then(upload).is_some())
}

/// Recovers file names from a truncated zip. The list of files is at the end, but each file also
/// has its name in a header in front of it.
fn names_left_in(blob: &Blob) -> Vec<String> {
    let bytes = blob.start(SEARCHED).unwrap_or_default();
    let name_at = |start: usize| {
        let header = bytes[start..].strip_prefix(b"PK\x03\x04")?;
        let length = u16::from_le_bytes(*header.get(22..)?.first_chunk()?);
        let name = header.get(26..26 + usize::from(length))?;
        Some(String::from_utf8_lossy(name).into_owned())
    };
    let starts = (0..bytes.len()).filter(|&start| bytes[start] == b'P');
    starts.filter_map(name_at).take(1000).collect()
}

/// Reads every file, to verify the checksum that the platform's zip has for it. That checksum is
/// right even for an upload that was already damaged, so a mismatch is never a student's fault.
fn verify_checksums(children: &Children, budget: &mut Budget) -> Result<()> {
    for (name, node) in children {
        stop_if_interrupted()?;
        match node {
            Node::ArchiveFolder(children) => verify_checksums(children, budget)?,
            Node::File(blob @ Blob::Zip(..)) => {
                let most = budget.bytes_left();
                let count = blob
                    .with_reader(|from| Ok(io::copy(&mut from.take(most), &mut io::sink())?))
                    .with_context(|| format!("it is damaged at {name}"))?;
                budget.spend_bytes(count)?;
            }
            _ => {}
        }
    }
    Ok(())
}
