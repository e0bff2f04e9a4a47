//! Vendored crates: the dependencies that a hand-out may include, for a room with no network.

use std::collections::BTreeMap;
use std::path::Path;

use crate::{LOCK_FILE, Update, disk};

/// The folder of the vendored crates.
pub const VENDOR: &str = "vendor";
/// Cargo's configuration.
pub(crate) const CONFIG: &str = ".cargo/config.toml";
/// The lines of cargo's configuration that make it use the vendored crates.
pub const USE_VENDOR: &str = "
[source.crates-io]
replace-with = \"handout\"

[source.handout]
directory = \"vendor\"
";

/// The folder `vendor/NAME` that contains `path`, if any. A crate is handed out whole or not at
/// all.
pub fn crate_of(path: &str) -> Option<&str> {
    let (name, _) = path
        .strip_prefix(VENDOR)?
        .strip_prefix('/')?
        .split_once('/')?;
    Some(&path[..VENDOR.len() + 1 + name.len()])
}

/// Whether the hand-out `root` is configured to use the vendored crates.
pub(crate) fn is_vendored(root: &Path) -> bool {
    disk::text(&root.join(CONFIG)).contains(USE_VENDOR)
}

/// Whether `root` and `update` together hold every crate of the new lock file.
pub(crate) fn are_complete(root: &Path, update: &Update) -> bool {
    // Each crate has this file, which repeats the checksum that the lock file gives it.
    const CHECKSUMS: &str = ".cargo-checksum.json";
    let mut texts = BTreeMap::new();
    for entry in disk::entries(&root.join(VENDOR)) {
        let path = format!("{VENDOR}/{}/{CHECKSUMS}", entry.file_name().display());
        texts.insert(path.clone(), disk::text(&root.join(path)));
    }
    for (path, bytes) in &update.files {
        if path.ends_with(CHECKSUMS) {
            texts.insert(path.clone(), String::from_utf8_lossy(bytes).into_owned());
        }
    }
    let lock = String::from_utf8_lossy(update.file(LOCK_FILE));
    let mut needed = (lock.lines()).filter_map(|line| line.strip_prefix("checksum = "));
    needed.all(|checksum| texts.values().any(|text| text.contains(checksum)))
}
