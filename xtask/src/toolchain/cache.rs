//! Results that are kept between runs, under a key made of all that they depend on.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::course::{Kit, write_atomically};

/// What tells one version of a file from the next, without reading it.
pub type Stamp = (u64, SystemTime);

/// The stamp of `path`, if it exists.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let data = fs::metadata(path).ok()?;
    Some((data.len(), data.modified().ok()?))
}

/// This program and the compiler. An upgrade of either makes every key new.
static TOOLS: LazyLock<u64> = LazyLock::new(|| {
    let rustc = super::rustc_program();
    let rustc_stamp = stamp(Path::new(&rustc));
    let version = || {
        Command::new(&rustc)
            .arg("-vV")
            .output()
            .ok()
            .map(|output| output.stdout)
    };
    let grader = env::current_exe().ok().and_then(|path| stamp(&path));
    digest(&(
        grader,
        &rustc,
        rustc_stamp,
        rustc_stamp.is_none().then(version),
    ))
});

/// One slot of the cache. A file that is missing, stale or damaged is simply a miss.
#[derive(Debug)]
pub struct Cache {
    path: PathBuf,
    key: u64,
}

impl Cache {
    /// The slot `name`, valid for these `inputs`, these tools, the kit's manifests, and the
    /// package in the folder `package`.
    pub fn new(kit: &Kit, name: &str, package: &str, inputs: impl Hash) -> Self {
        let sources = fs::read_dir(kit.root.join(package).join("src"))
            .into_iter()
            .flatten();
        let mut paths: Vec<PathBuf> = sources.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        let manifests = [
            "Cargo.toml",
            "Cargo.lock",
            ".cargo/config.toml",
            &format!("{package}/Cargo.toml"),
        ];
        paths.extend(manifests.map(|path| kit.root.join(path)));
        let contents: Vec<_> = paths.iter().map(|path| fs::read(path).ok()).collect();
        Self {
            path: kit.scratch_dir().join("cache").join(format!("{name}.json")),
            key: digest(&(*TOOLS, contents, inputs)),
        }
    }

    /// What was stored under this same key.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        let text = fs::read_to_string(&self.path).ok()?;
        let (seal, json) = text.split_once('\n')?;
        (seal == self.seal(json)).then(|| serde_json::from_str(json).ok())?
    }

    /// Stores `value`. If that fails, the next run is only slower.
    pub fn store(&self, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(value) {
            let _ = write_atomically(
                &self.path,
                format!("{}\n{json}", self.seal(&json)).as_bytes(),
            );
        }
    }

    /// Covers the contents too, so that a damaged file is never believed.
    fn seal(&self, json: &str) -> String {
        format!("{:x}", digest(&(self.key, json)))
    }
}

fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
