//! The crates that steps, tests and front ends link. Cargo builds them, once.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::cache::{Cache, Stamp, stamp};
use super::option;
use crate::course::Kit;
use crate::process::{self, Limits};

/// A package and its dependencies, built.
#[derive(Debug, Serialize, Deserialize)]
pub struct Libraries {
    artifacts: Vec<Artifact>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Artifact {
    target: ArtifactTarget,
    filenames: Vec<PathBuf>,
}

#[derive(Debug, Serialize, Deserialize)]
struct ArtifactTarget {
    name: String,
}

impl Artifact {
    /// Cargo reports a copy of the package that was asked for, which another command may be
    /// replacing. The original lies beside its metadata.
    fn in_place(mut self) -> Self {
        let has = |file: &PathBuf, extension: &str| file.extension() == Some(extension.as_ref());
        let original = self
            .filenames
            .iter()
            .find(|file| has(file, "rmeta"))
            .map(|file| file.with_extension("rlib"));
        if let Some(original) = original.filter(|file| file.exists()) {
            self.filenames.retain(|file| !has(file, "rlib"));
            self.filenames.push(original);
        }
        self
    }
}

const LIMITS: Limits = Limits {
    wall: Duration::from_secs(3600),
    output_bytes: 64 << 20,
};

impl Libraries {
    /// The package in the kit's `folder`. Cargo is called only if something may have changed.
    pub fn get(kit: &Kit, package: &str, folder: &str) -> Result<Self> {
        let cache = Cache::new(kit, package, folder, &kit.root);
        if let Some((libraries, stamps)) = cache.load::<(Self, Vec<Option<Stamp>>)>()
            && libraries.stamps() == stamps
        {
            return Ok(libraries);
        }
        let libraries = Self::build(kit, package)?;
        cache.store(&(&libraries, libraries.stamps()));
        Ok(libraries)
    }

    /// Every file that was built.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.artifacts
            .iter()
            .flat_map(|artifact| &artifact.filenames)
    }

    fn stamps(&self) -> Vec<Option<Stamp>> {
        self.files().map(|file| stamp(file)).collect()
    }

    fn build(kit: &Kit, package: &str) -> Result<Self> {
        let scratch = kit.scratch_dir();
        fs::create_dir_all(&scratch)
            .with_context(|| format!("cannot create {}", scratch.display()))?;
        let mut cargo = super::cargo();
        cargo
            .args(["build", "--quiet", "--package", package, "--color=never"])
            .arg("--message-format=json-render-diagnostics")
            .arg("--manifest-path")
            .arg(kit.root.join("Cargo.toml"))
            .env("RUSTC", super::rustc_program())
            // The user's own flags, `-C panic=abort` for one, must not change a verdict.
            .env("CARGO_ENCODED_RUSTFLAGS", "");
        let finished = with_notice_if_slow(|| process::run(cargo, LIMITS, &scratch))?;
        let (json, text): (Vec<&str>, Vec<&str>) =
            (finished.output.lines()).partition(|line| line.starts_with('{'));
        ensure!(
            finished.succeeded(),
            "cargo could not build the kit's `{package}` package. The first build needs the \
             network.\n\n{}",
            text.join("\n")
        );
        let artifacts = json.iter().filter_map(|l| serde_json::from_str(l).ok());
        Ok(Self {
            artifacts: artifacts.map(Artifact::in_place).collect(),
        })
    }

    /// The arguments that let `rustc` use the crates `names`, and no others.
    pub(super) fn arguments(&self, names: &[&str]) -> Vec<OsString> {
        let mut arguments = Vec::new();
        let mut folders = BTreeSet::new();
        for artifact in &self.artifacts {
            let name = artifact.target.name.as_str();
            for file in artifact.filenames.iter().filter(|file| is_library(file)) {
                folders.extend(file.parent());
                if names.contains(&name) {
                    arguments.push(option(&format!("--extern={name}="), file));
                }
            }
        }
        arguments.extend(folders.iter().map(|dir| option("-Ldependency=", dir)));
        arguments
    }
}

fn is_library(file: &Path) -> bool {
    let kinds = ["rlib", "rmeta", std::env::consts::DLL_EXTENSION];
    kinds
        .iter()
        .any(|kind| file.extension() == Some(kind.as_ref()))
}

fn with_notice_if_slow<T>(work: impl FnOnce() -> T) -> T {
    let (working, done) = mpsc::channel::<()>();
    thread::spawn(move || {
        if done.recv_timeout(Duration::from_secs(2)) == Err(RecvTimeoutError::Timeout) {
            anstream::eprintln!(
                "Building the kit's libraries. This is done once for checks, and once for games."
            );
        }
    });
    let result = work();
    drop(working);
    result
}
