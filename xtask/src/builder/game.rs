//! Builds a playable game: a track's front end, linked with a mix (one version of each step).

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Builder, PROGRAM};
use crate::cache::WarmFolder;
use crate::disk::Digest;
use crate::mix::{Mix, Texts};
use crate::toolchain::{Compilation, Stamp, stamp};

const GAME_CRATES: &[&str] = &[
    "play_console",
    "clap",
    "rand",
    "ratatui",
    "serde",
    "serde_json",
];

/// A game's executable, which no other command replaces while this value lives.
#[derive(Debug)]
pub struct Game {
    pub path: PathBuf,
    _folder: WarmFolder,
}

impl Builder<'_> {
    /// Builds the game on `mix`, or returns the compiler's errors. The last build under `name` is
    /// reused if it has the same `key`.
    pub fn game(&self, mix: &Mix, name: &str, key: &Digest) -> Result<Result<Game, Compilation>> {
        let (track, cancel) = (self.files.track, &self.options.cancel);
        let name = format!("{}-game-{name}", track.name);
        let folder = WarmFolder::take(self.kit, &name, &self.kit.scratch_dir())?;
        let (path, record) = (folder.join(PROGRAM), folder.join("key"));
        let state = |stamp: Option<Stamp>| format!("{key} {stamp:?}");
        if fs::read_to_string(&record).ok() != Some(state(stamp(&path))) {
            let tools = self.tools()?;
            let built = self
                .builds
                .with(mix, |builds| self.library_file(&tools, builds, mix, cancel));
            let library = match built? {
                Ok(file) => file,
                Err(compilation) => return Ok(Err(compilation)),
            };
            let stage = self.stage(&tools, "front-end", mix, &Texts::new())?;
            let root = self.kit.root.join(track.paths().game_root());
            let compilation = stage
                .rustc("game", &root.to_string_lossy())
                .args(["--cap-lints=allow", "-o", PROGRAM])
                .link_file(track.name.as_str(), &library)
                .link(&tools.libraries, GAME_CRATES)
                .run(cancel)?;
            if !compilation.succeeded() {
                return Ok(Err(compilation));
            }
            fs::create_dir_all(folder.join(""))
                .and_then(|()| fs::rename(stage.sources.join(PROGRAM), &path))
                .and_then(|()| fs::write(&record, state(stamp(&path))))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Ok(Game {
            path,
            _folder: folder,
        }))
    }
}
