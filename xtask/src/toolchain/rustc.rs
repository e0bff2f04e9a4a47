//! Builds and runs one `rustc` command, under limits.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Diagnostic, Libraries, option};
use crate::process::{self, Access, Cancel, End, Limits, Load, Role, Sandbox};

const LIMITS: Limits = Limits::new(Duration::from_secs(120), 16 << 20);

/// A sandbox limits processor time, which is fair on a busy machine. The clock is then a backstop.
const CONFINED_LIMITS: Limits = Limits {
    wall: Duration::from_secs(1800),
    ..LIMITS
};

/// A compiler command being put together.
#[derive(Debug)]
pub struct Rustc<'a> {
    program: OsString,
    arguments: Vec<OsString>,
    folder: &'a Path,
    incremental: Option<PathBuf>,
    libraries: Vec<PathBuf>,
    sandbox: Option<&'a dyn Sandbox>,
    load: Option<Load>,
}

/// What the compiler said.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compilation {
    /// Errors and warnings, in the compiler's order.
    pub diagnostics: Vec<Diagnostic>,
    /// Set if the build failed without a compiler error to explain it.
    pub abort: Option<Abort>,
}

/// Why a build failed without an error message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Abort {
    /// The compiler crashed, or never ended.
    Crashed,
    /// The compiler was stopped at its limit of processor time or memory.
    TooHeavy,
    /// The code made the compiler read this file, which is not the track's.
    ReadFile(String),
    /// The code made the compiler read this environment variable.
    ReadVariable(String),
}

impl Compilation {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|found| found.is_error)
    }

    /// Whether the output was written.
    pub fn succeeded(&self) -> bool {
        self.abort.is_none() && self.errors().next().is_none()
    }
}

impl<'a> Rustc<'a> {
    /// Compiles the crate `name`, whose root file is `root` under `folder`. Messages and panics
    /// give paths from `folder`, so a folder laid out like the kit gives the student's paths.
    pub fn new(folder: &'a Path, name: &str, root: &str) -> Self {
        let (program, arguments) = (super::rustc_program(), Vec::new());
        Self {
            program,
            arguments,
            folder,
            incremental: None,
            libraries: Vec::new(),
            sandbox: None,
            load: None,
        }
        .args([
            "--edition=2024",
            "--error-format=json",
            // Reports indent the messages by 2, and must fit in 80 columns.
            "--diagnostic-width=78",
            "--crate-name",
            name,
            root,
        ])
        .args([
            "-Cembed-bitcode=no",
            "-Cdebug-assertions=on",
            "-Cstrip=symbols",
        ])
    }

    /// Runs `program`, such as `clippy-driver`, in place of `rustc`.
    pub fn by(self, program: PathBuf) -> Self {
        Self {
            program: program.into(),
            ..self
        }
    }

    /// Sets the folder of the incremental cache. `None` turns incremental compilation off.
    pub fn incremental(self, incremental: Option<PathBuf>) -> Self {
        Self {
            incremental,
            ..self
        }
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.arguments.extend(
            arguments
                .into_iter()
                .map(|argument| argument.as_ref().to_owned()),
        );
        self
    }

    /// Runs the compiler in `sandbox`, if there is one.
    pub fn confined(self, sandbox: Option<&'a dyn Sandbox>) -> Self {
        Self { sandbox, ..self }
    }

    /// Stops the compiler if it needs more than `load`.
    pub fn within(self, load: Load) -> Self {
        let load = Some(load);
        Self { load, ..self }
    }

    /// Lets the crate use the libraries `names`.
    pub fn link(mut self, libraries: &Libraries, names: &[&str]) -> Self {
        self.libraries.extend(libraries.files().cloned());
        self.args(libraries.arguments(names))
    }

    /// Lets the crate use the library in `file`, as `name`.
    pub fn link_file(mut self, name: &str, file: &Path) -> Self {
        self.libraries.push(file.to_path_buf());
        self.args([option(&format!("--extern={name}="), file)])
    }

    fn command(&self) -> Result<Command> {
        let mut command = Command::new(&self.program);
        if let Some(sandbox) = self.sandbox {
            if let Some(folder) = &self.incremental {
                fs::create_dir_all(folder)?;
            }
            let write = [Some(self.folder.to_path_buf()), self.incremental.clone()];
            let access = Access {
                role: Role::Compiler,
                read: self.libraries.clone(),
                write: write.into_iter().flatten().collect(),
            };
            command = sandbox.command(&self.program, &access);
        }
        command
            .args(&self.arguments)
            .current_dir(self.folder)
            .env("CARGO_MANIFEST_DIR", self.folder)
            .env_remove("RUSTC_BOOTSTRAP")
            .env_remove("RUSTC_LOG");
        // An edit recompiles whole codegen units, but each unit takes time to save and to link.
        match &self.incremental {
            Some(folder) => command
                .arg(option("-Cincremental=", folder))
                .arg("-Ccodegen-units=48"),
            None => command.arg("-Ccodegen-units=1"),
        };
        Ok(command)
    }

    /// Runs the compiler. Errors in the code give `Ok`; an `Err` is never the code's fault.
    pub fn run(self, cancel: &Cancel) -> Result<Compilation> {
        let limits = Limits {
            load: self.load,
            ..self.sandbox.map_or(LIMITS, |_| CONFINED_LIMITS)
        };
        let finished = process::run(self.command()?, limits, self.folder, cancel)?;
        ensure!(
            !finished.is_machine_fault(self.sandbox.is_some()),
            "the compiler was stopped from outside. The machine may be short of memory, or too busy.\n{}",
            finished.output.lines().next().unwrap_or_default()
        );
        let diagnostics = finished.output.lines().filter_map(Diagnostic::parse);
        let mut compilation = Compilation {
            diagnostics: diagnostics.collect(),
            abort: None,
        };
        // A missing linker or a full disk must never read as a student's mistake.
        let is_code_error = compilation.errors().any(|error| error.at.is_some());
        match finished.end {
            _ if finished.succeeded() || is_code_error => {}
            End::TooHeavy => compilation.abort = Some(Abort::TooHeavy),
            // The incremental cache may be damaged, so retry without it before blaming the code.
            End::Exited(_) if self.incremental.is_some() => {
                let _ = self.incremental.as_ref().map(fs::remove_dir_all);
                return self.incremental(None).run(cancel);
            }
            End::Exited(status) if status.code() == Some(1) && !compilation.succeeded() => {
                let errors: Vec<&str> = compilation.errors().map(|e| e.text.as_str()).collect();
                bail!("the compiler could not do its work:\n{}", errors.join("\n"));
            }
            _ => compilation.abort = Some(Abort::Crashed),
        }
        Ok(compilation)
    }
}
