//! The kit on disk.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use super::layout::{EXERCISES, PRISTINE, TOOLS};
use super::{KitPath, Track, TrackPaths, manifest};

/// How to put `path` back as it was in the kit at `root`.
pub fn remedy(root: &Path, path: &str) -> String {
    if root.join(PRISTINE).is_dir() {
        format!("copy {PRISTINE}/{path} to {path}")
    } else {
        format!("run `git restore {path}`")
    }
}

/// The same for a file with a mistake. In the whole kit it may be an author's work in progress.
pub fn remedy_for_a_mistake(root: &Path, path: &str) -> String {
    if root.join(PRISTINE).is_dir() {
        remedy(root, path)
    } else {
        format!(
            "correct it, or {} to drop all your changes to it",
            remedy(root, path)
        )
    }
}

/// Whether the folder `name` of `exercises/` is a track, even a damaged one. An editor's folder, a
/// new package and a copy of a track are not.
fn is_track(root: &Path, name: &str) -> bool {
    let paths = TrackPaths::new(name);
    let has = |path: KitPath| root.join(path).exists();
    // A copy keeps the name of the package that it was made from.
    let is_its_package = |text: String| text.contains(&format!("\"{name}\""));
    has(paths.tests_root())
        || has(paths.solutions())
        || (has(paths.manifest())
            && fs::read_to_string(root.join(paths.cargo_manifest())).is_ok_and(is_its_package))
}

/// A copy of Menagerie, with its tracks in the suggested order.
#[derive(Debug)]
pub struct Kit {
    /// The folder that holds `exercises/`.
    pub root: PathBuf,
    /// The tracks in `exercises/`.
    pub tracks: Vec<Track>,
}

impl Kit {
    /// The kit that holds the current directory.
    pub fn find() -> Result<Self> {
        Self::open(&Self::find_root()?)
    }

    /// The folder of that kit, even if its tracks cannot be read.
    pub fn find_root() -> Result<PathBuf> {
        let here = env::current_dir().context("cannot tell the current directory")?;
        let is_kit = |dir: &&Path| dir.join(EXERCISES).is_dir() && dir.join(TOOLS).is_dir();
        let root = here.ancestors().find(is_kit).with_context(|| {
            format!(
                "{} is not inside a Menagerie kit. Go to the folder that holds `exercises`.",
                here.display()
            )
        })?;
        Ok(root.to_path_buf())
    }

    /// The kit in `root`.
    pub fn open(root: &Path) -> Result<Self> {
        let mut tracks = Vec::new();
        for entry in fs::read_dir(root.join(EXERCISES)).context("cannot list exercises/")? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if !is_track(root, &name) {
                continue;
            }
            let path = TrackPaths::new(&name).manifest();
            // A hand-out is marked by the points that it came with, whatever has become of them.
            let mut track = fs::read(root.join(path.pristine()))
                .or_else(|_| fs::read(root.join(&path)))
                .map_err(anyhow::Error::from)
                .and_then(|bytes| manifest::parse(&name, &user_text::decode(&bytes)))
                .with_context(|| {
                    let remedy = remedy_for_a_mistake(root, &path);
                    format!("cannot read {path} (to fix it, {remedy})")
                })?;
            track.has_web_game = root.join(track.paths().web_game_root()).is_file();
            tracks.push(track);
        }
        ensure!(
            !tracks.is_empty(),
            "exercises/ holds no track (to bring them back, {})",
            remedy(root, EXERCISES)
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
        self.read_start(path, u64::MAX)
    }

    /// The same, for its first `count` bytes.
    pub fn read_start(&self, path: &str, count: u64) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        let file = fs::File::open(self.root.join(path));
        match file.and_then(|file| file.take(count).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Some(user_text::decode(&bytes))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {path}")),
        }
    }

    /// Whether this is a student's copy, which `dist` made without the solutions.
    pub fn is_handout(&self) -> bool {
        self.root.join(PRISTINE).is_dir()
    }

    /// The folder of the cache. `cargo clean` may remove it at any time.
    pub fn scratch_dir(&self) -> PathBuf {
        let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|dir| std::path::absolute(dir).ok());
        let target = chosen.unwrap_or_else(|| self.root.join("target"));
        target.join("menagerie")
    }

    /// Where mdBook builds the book that it serves. mdBook runs our commands from this folder, so it
    /// is inside the kit even when `target` is not.
    pub fn served_book_dir(&self) -> PathBuf {
        self.state_dir().join("book")
    }

    /// Where things that must outlive `cargo clean` are kept.
    pub fn state_dir(&self) -> PathBuf {
        self.root.join(".menagerie")
    }
}
