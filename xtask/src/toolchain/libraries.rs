//! Has cargo build the crates that steps, tests and front ends link, and caches their paths.

use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::cargo_build::{CargoBuild, Message, configuration_digest};
use super::{Linker, Stamp, option, sources_digest, stamp};
use crate::cache::Store;
use crate::course::{Kit, layout};
use crate::disk::Digest;

/// A package of the kit that is built to get its library and its dependencies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Package {
    /// For the step tests.
    Harness,
    /// For step tests that need `rstest`, `insta` or `pretty_assertions`.
    FullHarness,
    /// For the games.
    Console,
}

impl Package {
    /// A hash of the package's sources.
    pub fn digest(self, kit: &Kit) -> Result<Digest> {
        match self {
            Self::Harness | Self::FullHarness => sources_digest(kit, &[layout::HARNESS]),
            Self::Console => sources_digest(kit, &[layout::CONSOLE, layout::USER_TEXT]),
        }
    }

    fn name_and_features(self) -> (&'static str, &'static str) {
        match self {
            Self::Harness => ("harness", ""),
            Self::FullHarness => ("harness", "assertions"),
            Self::Console => ("play-console", ""),
        }
    }
}

/// A package and its dependencies, built.
#[derive(Debug, Serialize, Deserialize)]
pub struct Libraries {
    linker: Linker,
    files: Vec<Library>,
}

/// One file of one crate.
#[derive(Debug, Serialize, Deserialize)]
struct Library {
    name: String,
    path: PathBuf,
    stamp: Option<Stamp>,
}

impl Libraries {
    /// Builds `package`, calling cargo only if something may have changed. `on_progress` gets the
    /// number of crates built, and the total.
    pub fn get(kit: &Kit, package: Package, on_progress: &dyn Fn(usize, usize)) -> Result<Self> {
        let (name, features) = package.name_and_features();
        let inputs = Digest::of([configuration_digest(kit), package.digest(kit)?]);
        let key = Digest::of([name.as_bytes(), features.as_bytes(), inputs.as_ref()]);
        let store = Store::of(kit);
        let is_intact = |file: &Library| stamp(&file.path) == file.stamp;
        if let Some(known) = store.load::<Self>(&key)
            && known.files.iter().all(is_intact)
        {
            return Ok(known);
        }
        let linker = Linker::of(kit)?;
        let build = CargoBuild::new(kit, name, features).with_rustflags(&linker.flags);
        let files = build.run(on_progress)?.iter().flat_map(files_of).collect();
        let libraries = Self { linker, files };
        store.save(&key, &libraries);
        Ok(libraries)
    }

    /// Every file that was built.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|file| &file.path)
    }

    /// The arguments that let `rustc` use and link the crates `names`, and no others.
    pub(super) fn arguments(&self, names: &[&str]) -> Vec<OsString> {
        let named = self
            .files
            .iter()
            .filter(|file| names.contains(&&*file.name));
        let crates = named.map(|file| option(&format!("--extern={}=", file.name), &file.path));
        let folders: BTreeSet<&Path> = self.files().filter_map(|file| file.parent()).collect();
        let folders = folders.into_iter().map(|dir| option("-Ldependency=", dir));
        let linker = self.linker.arguments().map(OsString::from);
        crates.chain(folders).chain(linker).collect()
    }
}

fn files_of(message: &Message) -> Vec<Library> {
    let with = |extension: &str| {
        let mut files = message.filenames.iter();
        files
            .find(|file| file.extension() == Some(extension.as_ref()))
            .cloned()
    };
    // Cargo reports a copy of the package that was asked for, which another command may be
    // replacing. The original lies beside its metadata.
    let original = with("rmeta").map(|file| file.with_extension("rlib"));
    let rlib = original.filter(|file| file.exists()).or(with("rlib"));
    let library = |path: PathBuf| Library {
        name: message.target.name.clone(),
        stamp: stamp(&path),
        path,
    };
    let paths = [with("rmeta"), rlib, with(DLL_EXTENSION)];
    paths.into_iter().flatten().map(library).collect()
}
