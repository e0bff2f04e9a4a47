//! The two sides of the benchmark, and the edits that a student makes in each.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use xtask::course::{Kit, Step, Target, Variants};

use crate::pty::Session;

/// The step that is edited.
pub const STEP: &str = "ants/bodyguard_ant";
const RUSTLINGS: &str = "6.5.0";
const THEIR_EXERCISE: &str = "exercises/03_if/if1.rs";

/// What an edit leads to. Each changes the body of a function that the tests run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edit {
    Passes,
    WrongValue,
    TypeError,
}

impl Edit {
    pub fn exit_code(self) -> i32 {
        i32::from(self != Self::Passes)
    }
}

/// A command as it would be typed in `folder`, with none of `cargo bench`'s own variables.
pub fn typed(folder: &Path, program: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env("TERM", "xterm");
    for (name, _) in std::env::vars_os() {
        let is_cargos = |name: &str| name.starts_with("CARGO") && name != "CARGO_HOME";
        if name.to_str().is_some_and(is_cargos) {
            command.env_remove(name);
        }
    }
    command
}

pub fn run(mut command: Command, code: i32) {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {output:?}");
}

/// A student's clone of the kit, or their hand-out.
pub struct Menagerie<'a> {
    pub root: PathBuf,
    /// The kit that has the answers.
    source: &'a Kit,
    /// No text is saved twice, so that no verdict comes from the store.
    edits: Cell<u32>,
}

impl<'a> Menagerie<'a> {
    pub fn at(root: PathBuf, source: &'a Kit) -> Self {
        let edits = Cell::new(0);
        Self {
            root,
            source,
            edits,
        }
    }

    pub fn xtask(&self, arguments: &str) -> Command {
        typed(&self.root, "cargo", &format!("xtask {arguments}"))
    }

    /// Writes a right answer that is not the reference in the first `count` steps of `ants`.
    pub fn solve(&self, count: usize) {
        for step in &self.steps("ants")[..count] {
            fs::write(self.root.join(step.exercise()), self.answer(step)).unwrap();
        }
    }

    /// Starts the first `count` steps again, and solves and checks each in its turn.
    pub fn solve_in_turn(&self, count: usize) {
        let steps = &self.steps("ants")[..count];
        for step in steps {
            run(self.xtask(&format!("reset {}", step.id)), 0);
        }
        for (step, done) in steps.iter().zip(1..) {
            self.solve(done);
            run(self.xtask(&format!("check {}", step.id)), 0);
        }
    }

    /// Saves [`STEP`] with `edit`, and with `tail` at its end.
    pub fn save(&self, edit: Edit, tail: &str) {
        let number = self.edits.replace(self.edits.get() + 1);
        let line = match edit {
            Edit::Passes => format!("if std::hint::black_box({number}) < 0 {{ return; }}"),
            Edit::WrongValue => format!("if std::hint::black_box({number}) > -1 {{ return; }}"),
            Edit::TypeError => format!("let _: u32 = \"{number}\";"),
        };
        let (step, start) = (&self.steps(STEP)[0], "context: &mut Context) {");
        let text = self.answer(step);
        assert!(text.contains(start));
        let text = text.replace(start, &format!("{start} {line}")) + tail;
        fs::write(self.root.join(step.exercise()), text).unwrap();
    }

    /// Drops the stored results and the compiler's saved work, and keeps the libraries.
    pub fn forget(&self) {
        fs::remove_dir_all(self.root.join("target/menagerie")).unwrap();
    }

    fn steps(&self, target: &str) -> &'a [Step] {
        let target = Target::resolve(&self.source.tracks, target).unwrap();
        target.steps()
    }

    fn answer(&self, step: &Step) -> String {
        let mut variants = Variants::load(self.source, step).unwrap();
        variants.right.remove(0).text
    }
}

/// Rustlings, with its exercise `if1` as the current one.
pub struct Rustlings {
    program: PathBuf,
    root: PathBuf,
    stub: String,
    edits: Cell<u32>,
}

impl Rustlings {
    pub fn install(folder: &Path) {
        let install = format!("install rustlings --locked --version {RUSTLINGS} --root .");
        run(typed(folder, "cargo", &install), 0);
    }

    /// Sets the exercises up in the `folder` where it is installed.
    pub fn init(folder: &Path) -> Self {
        let (program, root) = (folder.join("bin/rustlings"), folder.join("rustlings"));
        Session::start(typed(folder, &program, "init"))
            .types("\n")
            .sees("Initialization done");
        let state = "DON'T EDIT THIS FILE!\n\nif1\n";
        fs::write(root.join(".rustlings-state.txt"), state).unwrap();
        Self {
            stub: fs::read_to_string(root.join(THEIR_EXERCISE)).unwrap(),
            program,
            root,
            edits: Cell::new(0),
        }
    }

    pub fn command(&self, arguments: &str) -> Command {
        typed(&self.root, &self.program, arguments)
    }

    pub fn save(&self, edit: Edit) {
        let number = self.edits.replace(self.edits.get() + 1);
        let value = match edit {
            Edit::Passes => "a.max(b)",
            Edit::WrongValue => "a.min(b)",
            Edit::TypeError => "a > b",
        };
        let body = format!("-> i32 {{ std::hint::black_box({number}); {value}");
        let text = self.stub.replacen("-> i32 {", &body, 1);
        fs::write(self.root.join(THEIR_EXERCISE), text).unwrap();
    }
}
