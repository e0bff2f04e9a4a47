//! Where everything is in a kit.
//!
//! A step's *reference* is its model answer, and its *stub* is the file before any work. A
//! *hand-out* is the students' copy of the kit. *Variants* are other answers, right or wrong.

use std::fmt;
use std::ops::Deref;
use std::path::Path;

pub use handout_update::{PRISTINE, VENDOR};
use serde::{Deserialize, Serialize};

use super::{Step, Track};

/// The students' packages, one for each track.
pub const EXERCISES: &str = "exercises";
/// The references and their variants.
pub const SOLUTIONS: &str = "solutions";
/// The step tests, and the harness.
pub const TESTS: &str = "tests";
/// The grader and the games.
pub const TOOLS: &str = "xtask";
/// The games' front ends.
pub const GAMES: &str = "xtask/play";
/// The book.
pub const DOCS: &str = "docs";
/// The book's pages.
pub const BOOK_SOURCES: &str = "docs/src";
/// mdBook's configuration.
pub const BOOK_CONFIG: &str = "docs/book.toml";
/// The book's styles.
pub const BOOK_THEME: &str = "docs/theme";
/// The book's table of contents.
pub const SUMMARY: &str = "docs/src/SUMMARY.md";
/// Where a hand-out has the book already built.
pub const BUILT_BOOK: &str = "book";
/// The folder, in a track's package, of the stubs that blank pages include. A blank page is a step
/// file that describes its stub in words.
pub const STUBS: &str = ".stubs";
/// Where a hand-out has the settings for VS Code.
pub const EDITOR: &str = ".vscode";
/// Where a hand-out has the template of the written report, for the student to write in.
pub const REPORT: &str = "report.md";
/// The workspace's manifest.
pub const WORKSPACE: &str = "Cargo.toml";
/// The versions of all crates.
pub const LOCK_FILE: &str = "Cargo.lock";
/// Cargo's configuration, with the alias `xtask`.
pub const CARGO_CONFIG: &str = ".cargo/config.toml";
/// The package that step tests share.
pub const HARNESS: &str = "tests/harness";
/// The package that games share.
pub const CONSOLE: &str = "xtask/play/console";
/// The package that serves a game to the browser.
pub const HOST: &str = "xtask/play/host";
/// The files that every game's page shares.
pub const SHELL: &str = "xtask/play/host/web";
/// The package of the local server.
pub const SERVER: &str = "xtask/server";
/// The package that reads users' text.
pub const USER_TEXT: &str = "xtask/text";
/// The package that installs an update.
pub const UPDATE: &str = "xtask/update";
/// The package that `cargo xtask` starts.
pub const LAUNCHER: &str = "xtask/launcher";
/// The package that reports cargo's configuration.
pub const TOOLCHAIN_PROBE: &str = "xtask/needs-rust-1.89-run-rustup-update";
/// The instructor's package, which no hand-out has.
pub const INSTRUCTOR: &str = "xtask/instructor";

/// The folders at the top of a kit in which a student keeps no work.
pub const NOT_THE_STUDENTS: [&str; 6] = [SOLUTIONS, TESTS, TOOLS, DOCS, BUILT_BOOK, VENDOR];

/// The code that reads a step file.
/// The one file of the tool's sources that is not Rust.
pub const COMPILE_HELP: &str = "xtask/src/report/compile_help.toml";
pub const SOURCE_LAYER: &str = "xtask/src/source";
/// The code that turns files into verdicts. None of it holds the wording of a verdict.
pub const JUDGE: [&str; 10] = [
    HARNESS,
    SOURCE_LAYER,
    "xtask/src/process",
    "xtask/src/toolchain",
    "xtask/src/mix",
    "xtask/src/verdict",
    "xtask/src/policy",
    "xtask/src/builder",
    "xtask/src/runner",
    "xtask/src/judge",
];

/// A path from the kit's root, with `/` on every system.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct KitPath(String);

impl KitPath {
    /// Accepts `/` or `\` between folders, as a person, the compiler or a panic may write either.
    pub fn new(path: &str) -> Self {
        Self(path.replace('\\', "/"))
    }

    /// The file or folder `name` in this folder.
    pub fn join(&self, name: &str) -> Self {
        Self(format!("{self}/{name}"))
    }

    /// The rest of this path, if it is inside `folder`.
    pub fn inside(&self, folder: &str) -> Option<&str> {
        self.0.strip_prefix(folder)?.strip_prefix('/')
    }

    /// The path of the untouched copy that a hand-out keeps of this file.
    pub fn pristine(&self) -> Self {
        Self::new(PRISTINE).join(self)
    }
}

impl Deref for KitPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<Path> for KitPath {
    fn as_ref(&self) -> &Path {
        self.0.as_ref()
    }
}

impl fmt::Display for KitPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The files and folders of one track.
#[derive(Debug, Clone, Copy)]
pub struct TrackPaths<'a> {
    name: &'a str,
}

impl<'a> TrackPaths<'a> {
    /// `name` is the name of the track's folder.
    pub fn new(name: &'a str) -> Self {
        Self { name }
    }

    fn under(self, top: &str) -> KitPath {
        KitPath(format!("{top}/{}", self.name))
    }

    /// Every folder that may belong to the track.
    pub fn folders(self) -> [KitPath; 5] {
        [EXERCISES, SOLUTIONS, TESTS, GAMES, BOOK_SOURCES].map(|top| self.under(top))
    }

    /// The student's package.
    pub fn package(self) -> KitPath {
        self.under(EXERCISES)
    }

    /// The `Cargo.toml` of the student's package.
    pub fn cargo_manifest(self) -> KitPath {
        self.package().join("Cargo.toml")
    }

    /// `track.toml`, which lists the steps, points and hints.
    pub fn manifest(self) -> KitPath {
        self.package().join("track.toml")
    }

    /// The folder of the steps and the provided code.
    pub fn sources(self) -> KitPath {
        self.package().join("src")
    }

    pub fn library_root(self) -> KitPath {
        self.module("lib")
    }

    pub fn provided(self) -> KitPath {
        self.sources().join("provided")
    }

    /// The student's file for the module `name`.
    pub fn module(self, name: &str) -> KitPath {
        self.sources().join(&format!("{name}.rs"))
    }

    /// The `Cargo.toml` of the references.
    pub fn solutions_manifest(self) -> KitPath {
        self.under(SOLUTIONS).join("Cargo.toml")
    }

    /// The folder of the references.
    pub fn solutions(self) -> KitPath {
        self.under(SOLUTIONS).join("src")
    }

    /// The author's file for the module `name`.
    pub fn solution(self, name: &str) -> KitPath {
        self.solutions().join(&format!("{name}.rs"))
    }

    /// The folder that has a folder of variants for each step.
    pub fn variants(self) -> KitPath {
        self.under(SOLUTIONS).join("variants")
    }

    /// The file in which `verify` records the track's hash, once the track is found sound.
    pub fn verified(self) -> KitPath {
        self.under(SOLUTIONS).join("verified.txt")
    }

    /// The values that differ between the editions of an exam.
    pub fn editions(self) -> KitPath {
        self.under(SOLUTIONS).join("editions.toml")
    }

    /// The questions for an oral.
    pub fn oral(self) -> KitPath {
        self.under(SOLUTIONS).join("oral.toml")
    }

    /// The folder of the step tests.
    pub fn tests(self) -> KitPath {
        self.under(TESTS)
    }

    /// The `Cargo.toml` of the step tests.
    pub fn tests_manifest(self) -> KitPath {
        self.tests().join("Cargo.toml")
    }

    /// The root file of the step tests.
    pub fn tests_root(self) -> KitPath {
        self.tests().join("steps.rs")
    }

    /// The folder of the step tests' snapshots.
    pub fn snapshots(self) -> KitPath {
        self.tests().join("snapshots")
    }

    /// The sources of the game's front end.
    pub fn game(self) -> KitPath {
        self.under(GAMES).join("src")
    }

    /// The root file of the game's front end.
    pub fn game_root(self) -> KitPath {
        self.game().join("main.rs")
    }

    /// The scripts, styles and drawings of the game in a browser.
    pub fn web_game(self) -> KitPath {
        self.under(GAMES).join("web")
    }

    /// The script that starts the game in a browser.
    pub fn web_game_root(self) -> KitPath {
        self.web_game().join("game.js")
    }

    /// The folder of the student's own pictures for the game in a browser.
    pub fn pictures(self) -> KitPath {
        self.package().join("pictures")
    }

    /// The template of the written report, if the track asks for one.
    pub fn report_template(self) -> KitPath {
        self.page("report_template")
    }

    /// The book's page `name` on this track.
    pub fn page(self, name: &str) -> KitPath {
        self.under(BOOK_SOURCES).join(&format!("{name}.md"))
    }
}

impl Track {
    pub fn paths(&self) -> TrackPaths<'_> {
        TrackPaths::new(self.name.as_str())
    }

    /// The files that the student edits, in this order: the steps, the helpers, the playground.
    pub fn student_files(&self) -> impl Iterator<Item = KitPath> {
        let modules = self.helpers.iter().chain(&self.playground);
        let others = modules.map(|name| self.paths().module(name));
        self.steps.iter().map(Step::exercise).chain(others)
    }
}

impl Step {
    fn paths(&self) -> TrackPaths<'_> {
        TrackPaths::new(self.id.track.as_str())
    }

    /// The file that the student edits.
    pub fn exercise(&self) -> KitPath {
        self.paths().module(&self.module())
    }

    /// The copy of the stub that the step's blank page includes.
    pub fn included_stub(&self) -> KitPath {
        let folder = self.paths().package().join(STUBS);
        folder.join(&format!("{}.rs", self.module()))
    }

    /// The reference, from which the stub is derived.
    pub fn solution(&self) -> KitPath {
        self.paths().solution(&self.module())
    }

    /// The folder of the step's wrong answers and alternative right answers.
    pub fn variants(&self) -> KitPath {
        self.paths().variants().join(&self.module())
    }

    /// The step's test file.
    pub fn tests(&self) -> KitPath {
        self.paths().tests().join(&format!("{}.rs", self.module()))
    }

    /// The step's chapter of the book.
    pub fn chapter(&self) -> KitPath {
        self.paths().page(&self.module())
    }
}
