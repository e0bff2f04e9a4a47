//! Finds the kit on disk and reads its files. The kit is either the whole repository or a hand-out:
//! a students' copy, which keeps the originals of its files in `.pristine`.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use user_text::tr;

use super::layout::{EXERCISES, PRISTINE, TOOLS};
use super::{KitPath, Track, TrackPaths, manifest};

/// Tells the user how to restore `path` in the kit at `root`. The text is a clause, to follow words
/// such as "To put it back,".
pub fn remedy(root: &Path, path: &str) -> String {
    if root.join(PRISTINE).is_dir() {
        tr!(
            "To restore {path}, copy {pristine}/{path} over it.",
            pristine = PRISTINE,
            path = path
        )
    } else {
        tr!("To restore it, run `git restore {path}`.", path = path)
    }
}

/// The error for a kit's file that cannot be read because of `cause`. Outside a hand-out the file
/// may be an author's work in progress, so the advice is first to correct it.
pub fn damaged(root: &Path, path: &str, cause: &anyhow::Error) -> anyhow::Error {
    let remedy = if root.join(PRISTINE).is_dir() {
        remedy(root, path)
    } else {
        tr!(
            "Correct it, or run `git restore {path}` to drop all your changes to it.",
            path = path
        )
    };
    anyhow::Error::msg(tr!(
        "cannot read {path}: {cause}\n{remedy}",
        path = path,
        cause = format!("{cause:#}").trim_end(),
        remedy = remedy
    ))
}

/// Whether the folder `name` of `exercises/` is a track, even a damaged one. An editor's folder, a
/// new package and a copy of a track are not.
fn is_track(root: &Path, name: &str) -> bool {
    let paths = TrackPaths::new(name);
    let has = |path: KitPath| root.join(path).exists();
    // A copied track still has the original's package name.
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
    pub tracks: Vec<Track>,
    /// Texts that are read in place of the files on disk. An edition of an exam is such a kit: to
    /// the judge and to `dist`, its track is an ordinary one.
    pub rendered: BTreeMap<KitPath, String>,
}

impl Kit {
    /// Opens the kit that contains the current directory.
    pub fn find() -> Result<Self> {
        Self::open(&Self::find_root()?)
    }

    /// The root of the kit that contains the current directory, even if its tracks are unreadable.
    pub fn find_root() -> Result<PathBuf> {
        let here = env::current_dir().with_context(|| tr!("cannot tell the current directory"))?;
        let is_kit = |dir: &&Path| dir.join(EXERCISES).is_dir() && dir.join(TOOLS).is_dir();
        let root = here.ancestors().find(is_kit).with_context(|| {
            tr!(
                "{folder} is not inside a Menagerie kit. Go to the folder that holds `exercises`.",
                folder = here.display()
            )
        })?;
        Ok(root.to_path_buf())
    }

    /// Reads the manifest of every track under `root`. Fails if there is no track.
    pub fn open(root: &Path) -> Result<Self> {
        Self::open_rendered(root, BTreeMap::new())
    }

    /// Like [`Self::open`], with the texts of `rendered` in place of those files.
    pub fn open_rendered(root: &Path, rendered: BTreeMap<KitPath, String>) -> Result<Self> {
        let mut tracks = Vec::new();
        for entry in
            fs::read_dir(root.join(EXERCISES)).with_context(|| tr!("cannot list exercises/"))?
        {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if !is_track(root, &name) {
                continue;
            }
            let path = TrackPaths::new(&name).manifest();
            // Prefer the pristine manifest, so that editing `track.toml` cannot change the points.
            let mut track = fs::read(root.join(path.pristine()))
                .or_else(|_| fs::read(root.join(&path)))
                .map_err(anyhow::Error::from)
                .map(|bytes| user_text::decode(&bytes))
                .and_then(|text| manifest::parse(&name, rendered.get(&path).unwrap_or(&text)))
                .map_err(|error| damaged(root, &path, &error))?;
            track.has_web_game = root.join(track.paths().web_game_root()).is_file();
            tracks.push(track);
        }
        ensure!(
            !tracks.is_empty(),
            tr!(
                "exercises/ holds no track. {remedy}",
                remedy = remedy(root, EXERCISES)
            )
        );
        tracks.sort_by(|a, b| (a.order, a.name.as_str()).cmp(&(b.order, b.name.as_str())));
        Ok(Self {
            root: root.to_path_buf(),
            tracks,
            rendered,
        })
    }

    /// The text of one of the kit's files, in whichever encoding it is.
    pub fn read(&self, path: &str) -> Result<String> {
        self.read_optional(path)?.with_context(|| {
            tr!(
                "{path} is missing. {remedy}",
                path = path,
                remedy = remedy(&self.root, path)
            )
        })
    }

    /// Like [`Self::read`], but a missing file gives `None`.
    pub fn read_optional(&self, path: &str) -> Result<Option<String>> {
        self.read_start(path, u64::MAX)
    }

    /// Like [`Self::read_optional`], but reads at most `count` bytes.
    pub fn read_start(&self, path: &str, count: u64) -> Result<Option<String>> {
        if let Some(text) = self.rendered.get(&KitPath::new(path)) {
            return Ok(Some(text.clone()));
        }
        let mut bytes = Vec::new();
        let file = fs::File::open(self.root.join(path));
        match file.and_then(|file| file.take(count).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Some(user_text::decode(&bytes))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| tr!("cannot read {path}", path = path)),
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

    /// Where mdBook builds the book that it serves. mdBook runs our commands from this folder, so
    /// the folder is inside the kit even when `target` is not.
    pub fn served_book_dir(&self) -> PathBuf {
        self.state_dir().join("book")
    }

    /// Where things that must outlive `cargo clean` are kept.
    pub fn state_dir(&self) -> PathBuf {
        self.root.join(".menagerie")
    }
}
