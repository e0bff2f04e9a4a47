//! Compiles mixes of one track, each at most once. A mix chooses, for each step, the student's
//! file, the stub (starting file) or the reference (model answer). Threads may share a builder.
//!
//! Every build is staged: its sources are copied to a folder under `target/menagerie`. Nothing here
//! writes to `exercises/`.

mod dep_info;
mod game;
mod joined;
mod library;
mod own_tests;
mod public_paths;
mod sources;
mod stage;
mod test_files;
mod tests_program;
mod tools;
mod unfinished;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;

pub use game::Game;
pub use library::LIBRARY_LOAD;
pub use sources::use_insta;
pub use test_files::package_for_tests;

use crate::cache::{WarmFolder, trim_warm_folders};
use crate::course::{Kit, Step, StepNumber};
use crate::mix::{Helpers, Mix, Texts, TrackFiles, Version};
use crate::process::{Cancel, Keyed, Sandbox, lock};
use crate::source::Shortcuts;
use crate::toolchain::Compilation;
use crate::verdict::{Compiled, Progress, Suite};
use stage::Stage;
use tools::Tools;

/// The crates that a step may use. Each track's `Cargo.toml` lists the same.
pub const STEP_CRATES: &[&str] = &["rand"];
/// The further crates that a test may use.
const TEST_CRATES: &[&str] = &["harness", "rstest", "insta", "pretty_assertions"];
/// The file name of each executable in its build folder.
const PROGRAM: &str = if cfg!(windows) {
    "program.exe"
} else {
    "program"
};

/// What the builds are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Running the step tests, on files that change one at a time.
    Check,
    /// Running the step tests for a class, where every step differs between submissions.
    Grade,
    /// Running the game.
    Play,
}

/// The settings of a [`Builder`].
#[derive(Clone)]
pub struct Options<'a> {
    pub purpose: Purpose,
    /// Confines the compiler and the tests, if set.
    pub sandbox: Option<&'a dyn Sandbox>,
    /// Whether to prefetch likely mixes on other cores. Turn this off if the caller already keeps
    /// every core busy.
    pub uses_other_cores: bool,
    pub cancel: Cancel,
    /// Receives progress reports, from any thread.
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

impl Options<'_> {
    /// Options with no progress reports, no prefetching and no sandbox.
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            sandbox: None,
            uses_other_cores: false,
            cancel: Cancel::default(),
            on_progress: &|_| {},
        }
    }
}

/// A test executable: some steps' tests, linked with a mix.
#[derive(Debug)]
pub struct Program {
    pub path: PathBuf,
    /// The expected outputs of the suite's snapshot tests.
    pub snapshots: Texts,
    /// The workspace root to give `insta`. Empty unless the tests call `insta` directly.
    pub insta_root: PathBuf,
    /// A folder for the temporary files of test runs.
    pub scratch: PathBuf,
    pub suite: Suite,
    /// The module path before each test's name. Empty unless the tests share the steps' crate.
    pub prefix: String,
    /// The names of the tests, cached once the runner has listed them.
    pub names: OnceLock<Vec<String>>,
    steps: Vec<StepNumber>,
}

/// What has been built of one mix.
#[derive(Default)]
struct Builds {
    compiled: Option<Arc<Compiled>>,
    library: Option<PathBuf>,
    programs: Vec<Arc<Program>>,
    /// Whether the mix must not be built as one crate with its tests.
    needs_a_library: bool,
    /// The sets of tests that do not compile together.
    rejected: Vec<(Suite, Vec<StepNumber>)>,
}

/// Builds mixes of one track's files. Does no work until the first request.
pub struct Builder<'a> {
    pub files: &'a TrackFiles<'a>,
    pub options: Options<'a>,
    kit: &'a Kit,
    /// For each step, the short cuts that the student's file allows.
    shortcuts: Vec<Shortcuts>,
    shortcuts_of_helpers: Shortcuts,
    tools: Mutex<Option<Arc<Tools>>>,
    builds: Keyed<Mix, Builds>,
    /// Whether a new warm folder was created, so that the cache may need trimming.
    has_grown: AtomicBool,
}

impl<'a> Builder<'a> {
    /// `shortcuts` has one entry for each step, in order.
    pub fn new(
        kit: &'a Kit,
        files: &'a TrackFiles<'a>,
        shortcuts: Vec<Shortcuts>,
        shortcuts_of_helpers: Shortcuts,
        options: Options<'a>,
    ) -> Self {
        Self {
            files,
            options,
            kit,
            shortcuts,
            shortcuts_of_helpers,
            tools: Mutex::default(),
            builds: Keyed::default(),
            has_grown: AtomicBool::new(false),
        }
    }

    /// Whether all the student's code in `mix` is safe to compile in one crate with the tests.
    fn allows_one_crate(&self, mix: &Mix) -> bool {
        let mut steps = self.files.track.steps.iter().zip(&self.shortcuts);
        steps.all(|(step, allowed)| allowed.one_crate || !mix.has_code_from(step.number))
            && (self.shortcuts_of_helpers.one_crate || mix.helpers == Helpers::None)
    }

    /// Whether the helpers in `mix` could give different results between runs.
    pub fn has_unsteady_helpers(&self, mix: &Mix) -> bool {
        mix.helpers != Helpers::None && !self.shortcuts_of_helpers.one_process
    }

    /// The steps whose student code in `mix` could give different results between runs.
    pub fn unsteady_steps(&self, mix: &Mix) -> impl Iterator<Item = &Step> {
        let steps = self.files.track.steps.iter().zip(&self.shortcuts);
        steps
            .filter(|(step, allowed)| mix.has_code_from(step.number) && !allowed.one_process)
            .map(|(step, _)| step)
    }

    /// Compiles `mix`. The tests of `steps` may be built in the same run of the compiler.
    pub fn compile(
        &self,
        mix: &Mix,
        steps: &[StepNumber],
        cancel: &Cancel,
    ) -> Result<Arc<Compiled>> {
        let tools = self.tools()?;
        self.builds.with(mix, |builds| {
            if builds.compiled.is_none() {
                self.try_joined(&tools, builds, mix, steps, cancel)?;
            }
            match &builds.compiled {
                Some(known) => Ok(Arc::clone(known)),
                None => self.library(&tools, builds, mix, cancel),
            }
        })
    }

    /// Builds a program with the tests of `step` in `suite`. Linking is slow, so the tests of
    /// `peers` are included if possible. The inner `Err` holds the compiler's errors.
    pub fn program(
        &self,
        mix: &Mix,
        suite: Suite,
        step: StepNumber,
        peers: &[StepNumber],
        cancel: &Cancel,
    ) -> Result<Result<Arc<Program>, Compilation>> {
        let tools = self.tools()?;
        let together = self.selection(suite, step, peers);
        let find = |builds: &Builds| {
            let mut programs = builds.programs.iter();
            programs
                .find(|program| program.suite == suite && program.steps.contains(&step))
                .cloned()
        };
        self.builds.with(mix, |builds| {
            if suite == Suite::Open && find(builds).is_none() {
                self.try_joined(&tools, builds, mix, &together, cancel)?;
            }
            if let Some(program) = find(builds) {
                return Ok(Ok(program));
            }
            // One step's tests may break the shared program, so fall back to `step` alone.
            let is_rejected = |(rejected, steps): &(Suite, Vec<StepNumber>)| {
                *rejected == suite && together.iter().all(|step| steps.contains(step))
            };
            if together.len() > 1 && !builds.rejected.iter().any(is_rejected) {
                match self.tests(&tools, builds, mix, suite, &together, cancel)? {
                    Ok(program) => return Ok(Ok(program)),
                    Err(_) => builds.rejected.push((suite, together)),
                }
            }
            self.tests(&tools, builds, mix, suite, &[step], cancel)
        })
    }

    /// The steps whose tests go in one program with those of `step`, in order.
    fn selection(&self, suite: Suite, step: StepNumber, peers: &[StepNumber]) -> Vec<StepNumber> {
        let steps = self.files.track.steps.iter();
        steps
            .filter(|other| other.number == step || peers.contains(&other.number))
            .filter(|other| suite == Suite::Open || self.files.has_hidden_tests(other))
            .map(|other| other.number)
            .collect()
    }

    fn try_joined(
        &self,
        tools: &Tools,
        builds: &mut Builds,
        mix: &Mix,
        steps: &[StepNumber],
        cancel: &Cancel,
    ) -> Result<()> {
        if steps.is_empty() || builds.needs_a_library {
            return Ok(());
        }
        let Some((compilation, program)) = self.joined(tools, mix, steps, cancel)? else {
            builds.needs_a_library = true;
            return Ok(());
        };
        builds.compiled = Some(self.compiled(tools, mix, compilation));
        builds.programs.extend(program.map(Arc::new));
        Ok(())
    }

    fn compiled(&self, tools: &Tools, mix: &Mix, mut compilation: Compilation) -> Arc<Compiled> {
        unfinished::drop_warnings(self.files, mix, &mut compilation);
        public_paths::rewrite(self.files, &mut compilation);
        Arc::new(Compiled {
            broken_signatures: sources::broken_signatures(
                self.files,
                &tools.signatures,
                &compilation,
            ),
            compilation,
        })
    }

    fn tools(&self) -> Result<Arc<Tools>> {
        let mut tools = lock(&self.tools);
        match &*tools {
            Some(known) => Ok(Arc::clone(known)),
            None => {
                let new = Tools::get(self.kit, self.files, &self.options)?;
                Ok(Arc::clone(tools.insert(Arc::new(new))))
            }
        }
    }

    /// Takes a warm folder for this `kind` of build, and writes `texts` into it.
    fn stage(&self, tools: &Tools, kind: &str, mix: &Mix, texts: &Texts) -> Result<Stage<'a>> {
        let is_left_out = |step: &Step| {
            let versions = self.files.of(step.number);
            mix.version(step.number) == Version::Stub
                && versions.text.as_ref() != Some(&versions.stub)
        };
        // Each family of mixes that recurs at every edit has its own folder and incremental cache.
        let family = match self.options.purpose {
            Purpose::Grade => "class",
            Purpose::Play => "play",
            Purpose::Check if mix.has(Version::Reference) => "repaired",
            Purpose::Check if self.files.track.steps.iter().any(is_left_out) => "cut",
            Purpose::Check => "own",
        };
        let name = format!("{}-{family}-{kind}", self.files.track.name);
        let folder = WarmFolder::take(self.kit, &name, tools.scratch.path())?;
        let stage = Stage::new(folder, &self.options);
        if !stage.sources.exists() {
            self.has_grown.store(true, Ordering::Relaxed);
        }
        stage::write(&stage.sources, texts)?;
        Ok(stage)
    }

    /// Every version of a step is staged under the student's path. These options make the
    /// compiler's messages show each version's real path.
    fn shown_paths(&self, mix: &Mix) -> impl Iterator<Item = String> {
        self.files.track.steps.iter().map(|step| {
            let path = self.files.shown_path(step, mix.version(step.number));
            format!("--remap-path-prefix={}={path}", step.exercise())
        })
    }
}

impl Drop for Builder<'_> {
    fn drop(&mut self) {
        if *self.has_grown.get_mut() {
            trim_warm_folders(self.kit);
        }
    }
}
