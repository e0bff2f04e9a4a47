//! Builds a mix (one version of each step) as a library crate.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::dep_info::unexpected_input;
use super::{Builder, Builds, Purpose, STEP_CRATES, Tools, sources, unfinished};
use crate::mix::{Mix, Texts};
use crate::process::{Cancel, Load};
use crate::source;
use crate::toolchain::{self, Compilation, Diagnostic};
use crate::verdict::Compiled;

/// The compiler's limits for the steps. The model answers need a tenth as much.
pub const LIBRARY_LOAD: Load = Load {
    cpu: Duration::from_secs(10),
    memory_bytes: 1 << 30,
};

/// Swaps `println!` and its kin for versions that do not scribble over a game's screen.
const CATCH_PRINTS: &str = "\n#[allow(unused)] #[macro_use] extern crate play_console;";

impl Builder<'_> {
    /// Compiles `mix` as a library, and notes the outcome in `builds`.
    pub(super) fn library(
        &self,
        tools: &Tools,
        builds: &mut Builds,
        mix: &Mix,
        cancel: &Cancel,
    ) -> Result<Arc<Compiled>> {
        let mut texts = sources::library(self.files, mix, &tools.signatures);
        if self.options.purpose == Purpose::Play {
            sources::add_to_library_root(self.files, &mut texts, CATCH_PRINTS);
            let mut marked = texts.clone();
            for path in self.files.track.student_files() {
                (marked.entry(path)).and_modify(|text| *text = source::with_checkpoints(text));
            }
            // If the build with checkpoints fails, build again without: an error must quote the
            // student's own line, and must not come from a checkpoint.
            let compiled = self.library_of(tools, builds, mix, &marked, cancel)?;
            if compiled.compilation.errors().next().is_none() {
                return Ok(compiled);
            }
        }
        self.library_of(tools, builds, mix, &texts, cancel)
    }

    fn library_of(
        &self,
        tools: &Tools,
        builds: &mut Builds,
        mix: &Mix,
        texts: &Texts,
        cancel: &Cancel,
    ) -> Result<Arc<Compiled>> {
        let (track, purpose) = (self.files.track, self.options.purpose);
        let stage = self.stage(tools, "library", mix, texts)?;
        let name = track.name.as_str();
        let rustc = stage
            .rustc(name, &track.paths().library_root())
            .args(["--crate-type=rlib", "--emit=link,dep-info", "-Funsafe-code"])
            .args(self.shown_paths(mix))
            .link(&tools.libraries, &[STEP_CRATES, &["play_console"]].concat());
        let rustc = match purpose {
            Purpose::Check | Purpose::Grade => rustc.within(LIBRARY_LOAD),
            // Optimise only the track's code, where a game spends its time. Optimising the front
            // end too would double the wait before the game starts.
            Purpose::Play => rustc.args(["-Copt-level=1"]).within(Load {
                cpu: 6 * LIBRARY_LOAD.cpu,
                ..LIBRARY_LOAD
            }),
        };
        let mut compilation = rustc.run(cancel)?;
        let dep_info = fs::read_to_string(stage.sources.join(format!("{name}.d")));
        if let Some(input) = unexpected_input(&dep_info.unwrap_or_default(), texts) {
            // Drop the compiler's messages, which could quote the forbidden file.
            compilation = Compilation {
                diagnostics: Vec::new(),
                abort: Some(input),
            };
        }
        if compilation.succeeded() {
            let file = format!("lib{name}.rlib");
            builds.library = Some(stage.take_output(&file, tools.scratch.path())?);
        }
        let compiled = self.compiled(tools, mix, compilation);
        builds.compiled = Some(Arc::clone(&compiled));
        Ok(compiled)
    }

    /// The path of the `.rlib` for `mix`, built if necessary, or else the compiler's errors.
    pub(super) fn library_file(
        &self,
        tools: &Tools,
        builds: &mut Builds,
        mix: &Mix,
        cancel: &Cancel,
    ) -> Result<Result<PathBuf, Compilation>> {
        if let Some(file) = &builds.library {
            return Ok(Ok(file.clone()));
        }
        let compiled = self.library(tools, builds, mix, cancel)?;
        Ok(builds
            .library
            .clone()
            .ok_or_else(|| compiled.compilation.clone()))
    }

    /// Clippy's warnings on a mix that compiles. Empty if clippy is not installed.
    pub fn lint(&self, mix: &Mix) -> Result<Vec<Diagnostic>> {
        let Some(clippy) = toolchain::clippy() else {
            return Ok(Vec::new());
        };
        let tools = self.tools()?;
        let texts = sources::library(self.files, mix, &tools.signatures);
        let stage = self.stage(&tools, "lint", mix, &texts)?;
        let mut compilation = stage
            .rustc("linted", &self.files.track.paths().library_root())
            .by(clippy)
            .incremental(None)
            .args(["--crate-type=rlib", "--emit=metadata", "--cap-lints=warn"])
            .link(&tools.libraries, STEP_CRATES)
            .run(&self.options.cancel)?;
        unfinished::drop_warnings(self.files, mix, &mut compilation);
        Ok(compilation.diagnostics)
    }
}
