//! A copy of the kit that a test may spoil.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use user_text::decode;
use xtask::course::{Kit, Step, Target};
use xtask::source::stub_of;

use crate::kit_copy::{copy, copy_of_the_kit};
pub use crate::run::Run;

pub const PUBLIC_TRACKS: [&str; 6] = [
    "ants",
    "basics",
    "field",
    "minesweeper",
    "sorting",
    "werewolf",
];

/// A kit with pristine stubs, whatever the state of the real `exercises/`.
pub struct TestKit {
    kit: Kit,
    /// Otherwise it has the real kit's, so that the tests build a mix only once between them.
    has_own_cache: bool,
    _folder: TempDir,
}

/// The document of `check --json`.
#[derive(Debug)]
pub struct Verdicts(pub Value);

impl TestKit {
    pub fn fresh() -> Self {
        let folder = TempDir::with_prefix("kit d'été ").unwrap();
        Self {
            kit: copy_of_the_kit(folder.path()),
            has_own_cache: false,
            _folder: folder,
        }
    }

    /// A kit in which the graded steps of `werewolf` are solved.
    pub fn solved() -> Self {
        let kit = Self::fresh();
        kit.solve(&kit.step_names("werewolf", false));
        kit
    }

    /// For a test of what is built, or kept in `target`. It still shares the real kit's libraries.
    pub fn with_own_cache(self) -> Self {
        Self {
            has_own_cache: true,
            ..self
        }
    }

    /// The names of a track's bonus steps, or of the others.
    pub fn step_names(&self, track: &str, bonus: bool) -> Vec<&str> {
        let steps = self.target(track).steps().iter();
        let chosen = steps.filter(|step| step.bonus == bonus);
        chosen.map(|step| step.id.name.as_str()).collect()
    }

    pub fn solve(&self, steps: &[&str]) {
        for step in steps.iter().map(|name| self.step(name)) {
            self.write(&step.exercise(), self.read(&step.solution()));
        }
    }

    /// Turns the kit into one that has pristine copies and no references.
    pub fn remove_references(&self) {
        self.remove_references_but(&[]);
    }

    /// The same, but it keeps those of the steps `kept`.
    pub fn remove_references_but(&self, kept: &[&str]) {
        fs::create_dir(self.path(".pristine")).unwrap();
        for part in ["exercises", "tests"] {
            copy(&self.path(part), &self.path(".pristine").join(part));
        }
        for step in self.kit.tracks.iter().flat_map(|track| &track.steps) {
            let stub = stub_of(&self.read(&step.solution())).unwrap();
            self.write(&step.exercise().pristine(), stub);
            if !kept.contains(&step.id.name.as_str()) {
                fs::remove_file(self.path(&step.solution())).unwrap();
            }
        }
    }

    /// Moves the kit, with all that has been built in it, to another folder.
    pub fn moved(self) -> Self {
        let folder = TempDir::with_prefix("ailleurs ").unwrap();
        let root = folder.path().join("kit");
        fs::rename(&self.kit.root, &root).unwrap();
        Self {
            kit: Kit::open(&root).unwrap(),
            has_own_cache: self.has_own_cache,
            _folder: folder,
        }
    }

    pub fn step(&self, name: &str) -> &Step {
        &self.target(name).steps()[0]
    }

    /// Replaces text in a student's file.
    pub fn edit(&self, step: &str, old: &str, new: &str) {
        self.edit_file(&self.step(step).exercise(), old, new);
    }

    /// Adds code at the end of a student's file.
    pub fn append(&self, step: &str, code: &str) {
        let path = self.step(step).exercise();
        self.write(&path, self.read(&path) + code);
    }

    pub fn edit_file(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// `FILE:LINE` for the first line of a student's file that has `text`.
    pub fn place_of(&self, step: &str, text: &str) -> String {
        let path = self.step(step).exercise();
        let index = self.read(&path).lines().position(|l| l.contains(text));
        format!("{path}:{}", index.unwrap() + 1)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.kit.root.join(path)
    }

    pub fn read(&self, path: &str) -> String {
        decode(&fs::read(self.path(path)).unwrap())
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn install(&self, path: &str, script: &str) {
        self.write("script", format!("#!/bin/sh\n{script}\n"));
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        // Written by another process: a file that one of our threads holds open cannot be run.
        Run::of(Command::new("install").args([self.path("script"), self.path(path)])).exits(0);
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.command_through(&[], arguments)
    }

    /// The command, started by the program and options in `launcher`.
    pub fn command_through(&self, launcher: &[&str], arguments: &str) -> Command {
        let words = [launcher, &[env!("CARGO_BIN_EXE_xtask")]].concat();
        // Cargo obeys both variables, and the cache only the second.
        let variable = match self.has_own_cache {
            true => "CARGO_BUILD_TARGET_DIR",
            false => "CARGO_TARGET_DIR",
        };
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .args(arguments.split_whitespace())
            .current_dir(&self.kit.root)
            .env("NO_COLOR", "1")
            .env_remove("CARGO_TARGET_DIR")
            .env(variable, target);
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn verdicts(&self, target: &str) -> Verdicts {
        self.run(&format!("check {target} --json")).verdicts()
    }

    fn target(&self, name: &str) -> Target<'_> {
        Target::resolve(&self.kit.tracks, name).unwrap()
    }
}

impl Run {
    #[track_caller]
    pub fn verdicts(&self) -> Verdicts {
        let document = serde_json::from_str(&self.stdout);
        Verdicts(document.unwrap_or_else(|_| panic!("no JSON in {self:?}")))
    }
}

impl Verdicts {
    /// The mark of the only track that was checked, or else that of `werewolf`.
    pub fn mark(&self) -> f64 {
        let tracks = self.0["tracks"].as_array().unwrap();
        let track = tracks.iter().find(|track| track["id"] == "werewolf");
        track.unwrap_or(&tracks[0])["mark"].as_f64().unwrap()
    }

    pub fn step(&self, name: &str) -> &Value {
        let id = format!("werewolf/{name}");
        self.steps().find(|step| step["id"] == *id).unwrap()
    }

    /// The names of the steps that have this status.
    pub fn with_status(&self, status: &str) -> Vec<&str> {
        let found = self.steps().filter(|step| step["status"] == status);
        let ids = found.map(|step| step["id"].as_str().unwrap());
        ids.map(|id| id.split_once('/').unwrap().1).collect()
    }

    fn steps(&self) -> impl Iterator<Item = &Value> {
        self.0["steps"].as_array().unwrap().iter()
    }
}
