//! Compiles mixes of one track, each at most once. Threads may share a builder.
//!
//! Every build is staged in a folder under `target/menagerie`. Nothing here writes to `exercises/`.

mod dep_info;
mod game;
mod joined;
mod library;
mod own_tests;
mod public_paths;
mod sources;
mod stage;
mod tests_program;
mod tools;
mod unfinished;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;

pub use game::Game;
pub use library::LIBRARY_LOAD;

use crate::cache::{WarmFolder, trim_warm_folders};
use crate::course::{Kit, Step, StepNumber};
use crate::mix::{Helpers, Mix, Texts, TrackFiles, Version};
use crate::process::{Cancel, Keyed, Sandbox, lock};
use crate::source::Shortcuts;
use crate::toolchain::{Compilation, Package};
use crate::verdict::{Compiled, Progress, Suite};
use stage::Stage;
use tools::Tools;

/// The crates that a step may use. Each track's `Cargo.toml` lists the same.
pub const STEP_CRATES: &[&str] = &["rand"];
/// The further crates that a test may use.
const TEST_CRATES: &[&str] = &["harness", "rstest", "insta", "pretty_assertions"];
/// The name of a program in the folder where it is built.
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
    /// The same, on a class: from one submission to the next, every step differs.
    Grade,
    /// Running the game.
    Play,
}

/// How to build.
#[derive(Clone)]
pub struct Options<'a> {
    /// What for.
    pub purpose: Purpose,
    /// What confines the compiler and the tests, if anything does.
    pub sandbox: Option<&'a dyn Sandbox>,
    /// Whether to build likely mixes ahead, on other cores. A caller that keeps every core busy
    /// says no.
    pub uses_other_cores: bool,
    /// Stops the work.
    pub cancel: Cancel,
    /// Hears how far the work has come, from any thread.
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

impl Options<'_> {
    /// Quietly, on one core, with no sandbox.
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            sandbox: None,
            uses_other_cores: false,
            cancel: Cancel::default(),
            on_progress: &|_| {},
        }
    }

    /// The package whose libraries the builds of `files` need.
    pub fn package(&self, files: &TrackFiles) -> Package {
        let needs_assertions = |tests: &Texts| {
            sources::use_insta(tests) || tests.values().any(|t| t.contains("pretty_assertions"))
        };
        if self.purpose == Purpose::Play {
            Package::Console
        } else if needs_assertions(&files.tests) || needs_assertions(&files.hidden) {
            Package::FullHarness
        } else {
            Package::Harness
        }
    }
}

/// Some steps' tests, linked with a mix.
#[derive(Debug)]
pub struct Program {
    /// The executable.
    pub path: PathBuf,
    /// The snapshots of its suite.
    pub snapshots: Texts,
    /// A folder laid out like the kit. It is empty, unless the tests use `insta` itself.
    pub insta_root: PathBuf,
    /// A folder for the files of its runs.
    pub scratch: PathBuf,
    /// Whose tests it has.
    pub suite: Suite,
    /// What comes before the name of each of its tests.
    pub prefix: String,
    /// The names of its tests, once it has been asked for them.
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

/// Builds the mixes of some files. It does nothing until it is first asked.
pub struct Builder<'a> {
    /// What the mixes are made from.
    pub files: &'a TrackFiles<'a>,
    /// How they are built.
    pub options: Options<'a>,
    kit: &'a Kit,
    /// For each step, those that the student's file allows.
    shortcuts: Vec<Shortcuts>,
    /// The same for the file of helpers.
    shortcuts_of_helpers: Shortcuts,
    tools: Mutex<Option<Arc<Tools>>>,
    builds: Keyed<Mix, Builds>,
    /// Whether a warm folder was started, so that the cache may have passed its bound.
    has_grown: AtomicBool,
}

impl<'a> Builder<'a> {
    /// `shortcuts` has those of each of the student's steps.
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

    /// Whether none of the student's code in `mix` could tell that it is one crate with its tests.
    fn allows_one_crate(&self, mix: &Mix) -> bool {
        let mut steps = self.files.track.steps.iter().zip(&self.shortcuts);
        steps.all(|(step, allowed)| allowed.one_crate || !mix.has_code_from(step.number))
            && (self.shortcuts_of_helpers.one_crate || mix.helpers == Helpers::None)
    }

    /// Whether the helpers in `mix` could give another result in another run.
    pub fn has_unsteady_helpers(&self, mix: &Mix) -> bool {
        mix.helpers != Helpers::None && !self.shortcuts_of_helpers.one_process
    }

    /// The steps whose code in `mix` could give another result in another run.
    pub fn unsteady_steps(&self, mix: &Mix) -> impl Iterator<Item = &Step> {
        let steps = self.files.track.steps.iter().zip(&self.shortcuts);
        steps
            .filter(|(step, allowed)| mix.has_code_from(step.number) && !allowed.one_process)
            .map(|(step, _)| step)
    }

    /// What the compiler makes of `mix`. The tests of `steps` may be built on the way.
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

    /// A program that has the tests of `step` in `suite`, and if possible those of `peers`:
    /// linking is slow. The inner error is what the compiler says if there can be none.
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
            // One step's tests may be all that keeps the others' from compiling.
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
        // In a class, a program that is the same for everybody is nearly all saved work.
        let takes_all = self.options.purpose == Purpose::Grade && peers.len() >= 3;
        let steps = self.files.track.steps.iter();
        steps
            .filter(|other| takes_all || other.number == step || peers.contains(&other.number))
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

    /// Writes `texts` in the warm folder for builds of this `kind`.
    fn stage(&self, tools: &Tools, kind: &str, mix: &Mix, texts: &Texts) -> Result<Stage<'a>> {
        let is_left_out = |step: &Step| {
            let versions = self.files.of(step.number);
            mix.version(step.number) == Version::Stub
                && versions.text.as_ref() != Some(&versions.stub)
        };
        // The mixes that come back at each edit have a folder each, and so stay warm.
        let family = match self.options.purpose {
            Purpose::Grade => "class",
            Purpose::Play => "play",
            Purpose::Check if mix.has(Version::Reference) => "repaired",
            Purpose::Check if self.files.track.steps.iter().any(is_left_out) => "cut",
            Purpose::Check => "own",
        };
        let name = format!("{}-{family}-{kind}", self.files.track.name);
        let folder = WarmFolder::take(self.kit, &name, tools.scratch.path())?;
        let stage = Stage::new(folder, self.options.sandbox);
        if !stage.sources.exists() {
            self.has_grown.store(true, Ordering::Relaxed);
        }
        stage::write(&stage.sources, texts)?;
        Ok(stage)
    }

    /// Every version is staged under the student's path. These options give each its own back.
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
