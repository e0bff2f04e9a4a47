//! Compiles mixes of one track, each at most once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::warm::WarmFolder;
use super::{Mix, TrackFiles, Version, stage};
use crate::course::{Kit, Step, StepNumber};
use crate::process::Cage;
use crate::source::{self, Promise, Promises};
use crate::toolchain::{self, Cache, Compilation, Diagnostic, Libraries, Rustc};

/// The crates that a step may use. Each track's `Cargo.toml` lists the same.
const STEP_CRATES: &[&str] = &["rand"];
const TEST_CRATES: &[&str] = &["harness", "rand", "rstest", "insta", "pretty_assertions"];
const GAME_CRATES: &[&str] = &["play_console", "clap", "rand", "ratatui"];

/// Swaps `println!` and its kin for versions that do not scribble over a game's screen.
const CATCH_PRINTS: &str = "\n#[allow(unused)] #[macro_use] extern crate play_console;";

/// What the builds are for. It decides which libraries they need.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Running the step tests.
    Check,
    /// The same, on a class: from one submission to the next, every step differs.
    Grade,
    /// Running the game.
    Play,
}

/// The two sets of tests. Each has its own program, so that nothing a student is shown comes
/// from a process that holds a hidden test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Suite {
    /// The kit's, which students can read.
    Open,
    /// The instructor's own.
    Hidden,
}

/// Builds mixes in a scratch folder, which goes away with it.
#[derive(Debug)]
pub struct Workshop<'a> {
    /// What the mixes are made from.
    pub files: &'a TrackFiles<'a>,
    purpose: Purpose,
    libraries: Libraries,
    /// For each step, what its answer must keep from its stub.
    promises: Vec<Promises>,
    scratch: TempDir,
    /// Where the first mix is built, unless another command is using it.
    warm: Option<WarmFolder>,
    cage: Option<Arc<dyn Cage>>,
    builds: RefCell<HashMap<Mix, Rc<Build>>>,
}

/// A mix, compiled as a library or rejected.
#[derive(Debug)]
pub struct Build {
    /// What the compiler said of it.
    pub compilation: Compilation,
    folder: PathBuf,
    programs: RefCell<HashMap<Selection, Rc<TestProgram>>>,
}

/// The tests that one program holds.
type Selection = (Suite, Vec<StepNumber>);

/// Some steps' tests, linked with a mix or rejected.
#[derive(Debug)]
pub struct TestProgram {
    /// What the compiler said of them.
    pub compilation: Compilation,
    /// The executable, if it compiled.
    pub path: PathBuf,
    /// The staged kit that it was built in.
    pub folder: PathBuf,
    /// The folder of its snapshots.
    pub snapshots: PathBuf,
    /// Whose tests it has.
    pub suite: Suite,
    /// What it must run in.
    pub cage: Option<Arc<dyn Cage>>,
    /// The names of its tests, once it has been asked for them.
    pub names: OnceLock<Vec<String>>,
}

impl<'a> Workshop<'a> {
    /// Builds the libraries that `purpose` needs, and makes a scratch folder.
    pub fn open(kit: &Kit, files: &'a TrackFiles<'a>, purpose: Purpose) -> Result<Self> {
        let libraries = match purpose {
            Purpose::Check | Purpose::Grade => Libraries::get(kit, "harness", "tests/harness")?,
            Purpose::Play => Libraries::get(kit, "play-console", "xtask/play/console")?,
        };
        let mixes = kit.runs_dir();
        sweep(&mixes);
        let scratch = fs::create_dir_all(&mixes)
            .and_then(|()| TempDir::with_prefix_in("run-", &mixes))
            .with_context(|| format!("cannot write in {}", mixes.display()))?;
        Ok(Self {
            files,
            purpose,
            libraries,
            promises: promises(kit, files)?,
            scratch,
            warm: WarmFolder::take(
                kit,
                &format!("{}-{purpose:?}", files.track.name).to_lowercase(),
            ),
            cage: None,
            builds: RefCell::default(),
        })
    }

    /// Runs the compiler and the tests in `cage`, if there is one.
    pub fn caged(self, cage: Option<Arc<dyn Cage>>) -> Self {
        Self { cage, ..self }
    }

    /// Compiles the track's library with these versions of its steps.
    pub fn library(&self, mix: &Mix) -> Result<Rc<Build>> {
        if let Some(build) = self.builds.borrow().get(mix) {
            return Ok(Rc::clone(build));
        }
        let count = self.builds.borrow().len();
        let warm = self.warm.as_ref().filter(|_| count == 0);
        let folder = warm.map_or_else(
            || self.scratch.path().join(count.to_string()),
            WarmFolder::stage,
        );
        let (root_extra, extra_crates): (_, &[&str]) = match self.purpose {
            Purpose::Check | Purpose::Grade => ("", &[]),
            Purpose::Play => (CATCH_PRINTS, &["play_console"]),
        };
        let staged = stage::write(self.files, mix, &self.promises, root_extra, &folder)?;
        let name = self.files.track.name.as_str();
        // Saving work that the next build cannot use costs half as much again.
        let saved_work = warm.filter(|_| self.purpose != Purpose::Grade);
        let mut compilation = Rustc::new(&folder, name, &stage::library_root(self.files))
            .caged(self.cage.as_deref())
            .args(["--crate-type=rlib", "--emit=link,dep-info", "-Funsafe-code"])
            .args(self.optimisation())
            .args(self.true_paths(mix))
            .incremental(saved_work.map(|warm| warm.saved_work("library")))
            .link(&self.libraries, &[STEP_CRATES, extra_crates].concat())
            .run()?;
        let read = fs::read_to_string(folder.join(format!("{name}.d"))).unwrap_or_default();
        if let Some(outsider) = outsider(&read, &staged) {
            // What the compiler made of the outside file is nobody's business.
            compilation.diagnostics = vec![Diagnostic::error(&format!(
                "this file makes the compiler read {outsider}, which is refused: only step \
                 files are handed in, so the instructor would get another verdict"
            ))];
        }
        let build = Rc::new(Build {
            compilation,
            folder,
            programs: RefCell::default(),
        });
        self.builds
            .borrow_mut()
            .insert(mix.clone(), Rc::clone(&build));
        Ok(build)
    }

    /// The promises of `step` that its file in `build` does not keep.
    pub fn broken_promises(&self, build: &Build, step: &Step) -> Vec<&Promise> {
        let file = stage::promises_file(step);
        let is_broken = |line: usize| {
            let mut places = build.compilation.errors().flat_map(|error| &error.at);
            places.any(|at| at.file == file && at.line == line)
        };
        let promises = self.promises[step.number.index()].items.iter().zip(2..);
        let broken = promises.filter(|&(_, line)| is_broken(line));
        broken.map(|(promise, _)| promise).collect()
    }

    /// Whether the track's library compiles with these versions of its steps.
    pub fn compiles(&self, mix: &Mix) -> Result<bool> {
        Ok(self.library(mix)?.compilation.succeeded())
    }

    /// Compiles the tests of `steps` against a library that compiled.
    pub fn tests(&self, build: &Build, suite: Suite, steps: &[&Step]) -> Result<Rc<TestProgram>> {
        let key = (suite, Vec::from_iter(steps.iter().map(|step| step.number)));
        if let Some(program) = build.programs.borrow().get(&key) {
            return Ok(Rc::clone(program));
        }
        let (folder, saved_work) = match suite {
            Suite::Open => (build.folder.clone(), self.saved_work(build, &key.1)),
            Suite::Hidden => {
                let folder = TempDir::with_prefix_in("hidden-", &self.scratch)?.keep();
                stage::write_hidden_tests(self.files, &folder)?;
                (folder, None)
            }
        };
        let name = format!("steps{}", build.programs.borrow().len());
        let root = stage::write_test_root(self.files, steps, &folder, &name)?;
        let path = folder.join(name + EXE_SUFFIX);
        let rustc = Rustc::new(&folder, "steps", &root)
            .args(["--test"])
            .incremental(saved_work);
        let program = Rc::new(TestProgram {
            compilation: self.link(rustc, build, TEST_CRATES, &path)?,
            path,
            snapshots: folder.join(format!("tests/{}/snapshots", self.files.track.name)),
            folder,
            suite,
            cage: self.cage.clone(),
            names: OnceLock::new(),
        });
        build.programs.borrow_mut().insert(key, Rc::clone(&program));
        Ok(program)
    }

    /// Compiles the front end whose root file is `main` against a library that compiled.
    pub fn game(&self, build: &Build, main: &Path) -> Result<(Compilation, PathBuf)> {
        let path = build.folder.join(format!("game{EXE_SUFFIX}"));
        let rustc = Rustc::new(&build.folder, "game", &main.to_string_lossy());
        let compilation = self.link(rustc, build, GAME_CRATES, &path)?;
        Ok((compilation, path))
    }

    /// What clippy says of a library that compiled. Nothing, if it is not installed.
    pub fn lint(&self, build: &Build) -> Result<Vec<Diagnostic>> {
        let Some(clippy) = toolchain::clippy() else {
            return Ok(Vec::new());
        };
        let rustc =
            Rustc::new(&build.folder, "linted", &stage::library_root(self.files)).by(clippy);
        let rustc = rustc.args(["--crate-type=rlib", "--emit=metadata", "--cap-lints=warn"]);
        Ok(rustc.link(&self.libraries, STEP_CRATES).run()?.diagnostics)
    }

    /// One step's tests and the whole track's take turns in `watch`, so each keeps its own work.
    fn saved_work(&self, build: &Build, steps: &[StepNumber]) -> Option<PathBuf> {
        let warm = self
            .warm
            .as_ref()
            .filter(|warm| warm.stage() == build.folder)?;
        Some(warm.saved_work(if steps.len() == 1 { "step" } else { "track" }))
    }

    fn link<'r>(
        &'r self,
        rustc: Rustc<'r>,
        build: &Build,
        crates: &[&str],
        output: &Path,
    ) -> Result<Compilation> {
        let name = &self.files.track.name;
        rustc
            .caged(self.cage.as_deref())
            .link_file(name.as_str(), &build.folder.join(format!("lib{name}.rlib")))
            .args(["--cap-lints=allow".as_ref(), "-o".as_ref(), output])
            .link(&self.libraries, crates)
            .run()
    }

    /// A game's time goes into the track's code. Optimising its front end too would double the
    /// wait before it starts.
    fn optimisation(&self) -> Option<&'static str> {
        (self.purpose == Purpose::Play).then_some("-Copt-level=1")
    }

    /// Every version is staged under the student's path. These options give the others their
    /// own path back, so that no message sends the student to a line that is not theirs.
    fn true_paths(&self, mix: &Mix) -> Vec<String> {
        let renamed = self.files.track.steps.iter().map(|step| {
            let path = match mix.version(step.number) {
                Version::Reference => step.solution(),
                _ => self.files.of(step.number).answer_path.clone(),
            };
            format!("--remap-path-prefix={}={path}", step.exercise())
        });
        renamed.collect()
    }
}

/// Parsing every stub would take a tenth of a check, so it is done once.
fn promises(kit: &Kit, files: &TrackFiles) -> Result<Vec<Promises>> {
    let steps = &files.track.steps;
    let stubs: Vec<&str> = steps
        .iter()
        .map(|step| files.of(step.number).stub.as_str())
        .collect();
    let cache = Cache::new(
        kit,
        &format!("{}-promises", files.track.name),
        "tests/harness",
        &stubs,
    );
    if let Some(known) = cache.load() {
        return Ok(known);
    }
    let parse = |(step, stub): (&Step, &&str)| {
        source::promises(stub).with_context(|| format!("the stub of {} is damaged", step.id))
    };
    let promises: Vec<Promises> = steps.iter().zip(&stubs).map(parse).collect::<Result<_>>()?;
    cache.store(&promises);
    Ok(promises)
}

/// A file or a variable that the compiler read and that we did not stage, from its dep-info.
fn outsider(dep_info: &str, staged: &[String]) -> Option<String> {
    dep_info.lines().find_map(|line| {
        if let Some(variable) = line.strip_prefix("# env-dep:") {
            let name = variable.split('=').next().unwrap_or(variable);
            return Some(format!("the variable {name}"));
        }
        let file = line.strip_suffix(':')?.replace('\\', "/");
        let is_source = file.starts_with("exercises/") && staged.contains(&file);
        (!is_source).then(|| format!("the file {file}"))
    })
}

/// Removes what killed runs left behind. A failure only means that it stays a little longer.
fn sweep(mixes: &Path) {
    const DAY: Duration = Duration::from_secs(24 * 3600);
    for entry in fs::read_dir(mixes).into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|data| data.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > DAY)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
