//! Trims a hand-out's lock file, and vendors its crates so that students can build offline.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use handout_update::{VENDOR, crate_of};
use serde::{Deserialize, Serialize};
use xtask::disk::write_atomically;
use xtask::process::stop_if_interrupted;
use xtask::toolchain;

const CHECKSUMS: &str = ".cargo-checksum.json";

/// The platforms for which a hand-out vendors crates.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Platforms {
    All,
    /// Only these target triples.
    Only(BTreeSet<String>),
}

impl Platforms {
    /// Parses names of operating systems, or target triples. An empty list means all platforms.
    pub fn named(names: &[String]) -> Result<Self> {
        if names.is_empty() {
            return Ok(Self::All);
        }
        let mut rustc = std::process::Command::new(toolchain::rustc_program());
        let known = rustc.arg("--print=target-list").output();
        let known = String::from_utf8(known.context("cannot start rustc")?.stdout)?;
        let mut triples = BTreeSet::new();
        for name in names {
            let system = match name.to_lowercase().as_str() {
                "linux" => "unknown-linux-gnu",
                "macos" => "apple-darwin",
                "windows" => "pc-windows-msvc",
                _ => {
                    ensure!(
                        known.lines().any(|triple| triple == name),
                        "there is no platform `{name}`. Write linux, macos, windows, or what \
                         `rustc --print host-tuple` prints on the students' machines."
                    );
                    triples.insert(name.clone());
                    continue;
                }
            };
            triples.extend(["x86_64", "aarch64"].map(|cpu| format!("{cpu}-{system}")));
        }
        Ok(Self::Only(triples))
    }

    /// The union of two sets of platforms.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Only(ours), Self::Only(theirs)) => Self::Only(&ours | &theirs),
            _ => Self::All,
        }
    }
}

/// Keeps the versions of the kit's lock file, and drops what only the instructor needs.
pub fn trim_lock_file(stage: &Path) -> Result<()> {
    cargo(stage, &["update", "--workspace", "--offline"]).map(drop)
}

/// Vendors the crates into `stage`. A crate that none of `platforms` needs keeps only its manifest.
pub fn vendor(stage: &Path, platforms: &Platforms) -> Result<()> {
    cargo(
        stage,
        &["vendor", "--locked", "--respect-source-config", VENDOR],
    )?;
    let Platforms::Only(triples) = platforms else {
        return Ok(());
    };
    let mut arguments = vec![
        "tree",
        "--locked",
        "--workspace",
        "--all-features",
        "--prefix=none",
    ];
    arguments.extend(triples.iter().flat_map(|triple| ["--target", triple]));
    let tree = cargo(stage, &arguments)?;
    // Each line starts with a name and a version, as in `libc v0.2.1`.
    let needed: Vec<Vec<&str>> = tree
        .lines()
        .map(|line| line.split(' ').take(2).collect())
        .collect();
    for entry in fs::read_dir(stage.join(VENDOR))? {
        let folder = entry?.path();
        let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
        let Manifest { package } = toml::from_str(&manifest)?;
        if !needed.contains(&vec![&package.name, &format!("v{}", package.version)]) {
            keep_only_the_manifest(&folder, &manifest)?;
        }
    }
    Ok(())
}

#[derive(Deserialize)]
struct Manifest {
    package: Package,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
}

/// Cargo reads the manifest of every crate in the lock file, even of one that it does not build.
fn keep_only_the_manifest(folder: &Path, manifest: &str) -> Result<()> {
    let mut checksums: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join(CHECKSUMS))?)?;
    checksums["files"] = serde_json::json!({});
    fs::remove_dir_all(folder)?;
    write_atomically(&folder.join("Cargo.toml"), manifest.as_bytes())?;
    write_atomically(&folder.join("src/lib.rs"), b"")?;
    write_atomically(&folder.join(CHECKSUMS), &serde_json::to_vec(&checksums)?)
}

/// Whether `path` is a vendored crate's checksum file, which has the digests of all its other
/// files.
pub fn stands_for_its_crate(path: &str) -> bool {
    crate_of(path).is_some_and(|folder| path == format!("{folder}/{CHECKSUMS}"))
}

fn cargo(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = toolchain::cargo()
        .args(arguments)
        .current_dir(folder)
        .output();
    let output = output.context("cannot start cargo")?;
    stop_if_interrupted()?;
    ensure!(
        output.status.success(),
        "`cargo {}` failed. Run `cargo fetch` in the kit while you have the network.\n\n{}",
        arguments.join(" "),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
