//! The kit on disk.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use super::{Track, manifest};

/// Where a hand-out keeps its stubs, provided code and tests, laid out like the kit.
pub const PRISTINE: &str = ".pristine";

/// How to put `path` back as it was in the kit at `root`.
pub fn remedy(root: &Path, path: &str) -> String {
    match root.join(PRISTINE).is_dir() {
        true => format!("copy {PRISTINE}/{path} to {path}"),
        false => format!("run `git restore {path}`"),
    }
}

/// A copy of Menagerie, with its tracks in the suggested order.
#[derive(Debug)]
pub struct Kit {
    /// The folder that holds `exercises/`.
    pub root: PathBuf,
    /// Every folder of `exercises/` that has a manifest.
    pub tracks: Vec<Track>,
}

impl Kit {
    /// The kit that holds the current directory.
    pub fn find() -> Result<Self> {
        let here = env::current_dir().context("cannot tell the current directory")?;
        let is_kit = |dir: &&Path| dir.join("exercises").is_dir() && dir.join("xtask").is_dir();
        let root = here.ancestors().find(is_kit).with_context(|| {
            format!(
                "{} is not inside a Menagerie kit. Go to the folder that holds `exercises`.",
                here.display()
            )
        })?;
        Self::open(root)
    }

    /// The kit in `root`.
    pub fn open(root: &Path) -> Result<Self> {
        let mut tracks = Vec::new();
        for entry in fs::read_dir(root.join("exercises")).context("cannot list exercises/")? {
            let folder = entry?.path();
            // A Cargo package without a manifest is a damaged track, not a stray folder.
            if !folder.join("track.toml").exists() && !folder.join("Cargo.toml").exists() {
                continue;
            }
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let path = format!("exercises/{name}/track.toml");
            let track = fs::read_to_string(root.join(&path))
                .map_err(anyhow::Error::from)
                .and_then(|text| manifest::parse(&name, &text))
                .with_context(|| {
                    format!("cannot read {path} (to mend it, {})", remedy(root, &path))
                })?;
            tracks.push(track);
        }
        ensure!(
            !tracks.is_empty(),
            "exercises/ holds no track (to bring them back, {})",
            remedy(root, "exercises")
        );
        tracks.sort_by(|a, b| (a.order, a.name.as_str()).cmp(&(b.order, b.name.as_str())));
        Ok(Self {
            root: root.to_path_buf(),
            tracks,
        })
    }

    /// The text of one of the kit's files, in whichever encoding it is.
    pub fn read(&self, path: &str) -> Result<String> {
        self.read_optional(path)?.with_context(|| {
            format!(
                "{path} is missing (to bring it back, {})",
                remedy(&self.root, path)
            )
        })
    }

    /// The same, for a file that may be missing.
    pub fn read_optional(&self, path: &str) -> Result<Option<String>> {
        match fs::read(self.root.join(path)) {
            Ok(bytes) => Ok(Some(any_encoding::decode(&bytes))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {path}")),
        }
    }

    /// Whether this is a student's copy, which `dist` made without the solutions.
    pub fn is_handout(&self) -> bool {
        self.root.join(PRISTINE).is_dir()
    }

    /// Where builds are staged. `cargo clean` may remove it at any time.
    pub fn scratch_dir(&self) -> PathBuf {
        let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|dir| std::path::absolute(dir).ok());
        let target = chosen.unwrap_or_else(|| self.root.join("target"));
        target.join("menagerie")
    }

    /// Where each run has a folder of its own. What a killed run leaves there is swept later.
    pub fn runs_dir(&self) -> PathBuf {
        self.scratch_dir().join("mixes")
    }

    /// Where things that must outlive `cargo clean` are kept.
    pub fn state_dir(&self) -> PathBuf {
        self.root.join(".menagerie")
    }
}
