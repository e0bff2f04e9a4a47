//! One run of the compiler.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::{Diagnostic, Libraries, option};
use crate::process::{self, Access, Cage, End, Limits, Role};

const LIMITS: Limits = Limits {
    wall: Duration::from_secs(120),
    output_bytes: 16 << 20,
};

/// A cage limits processor time, which is fair on a busy machine. The clock is then a backstop.
const CAGED_LIMITS: Limits = Limits {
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
    cage: Option<&'a dyn Cage>,
}

/// What the compiler said.
#[derive(Debug, Clone)]
pub struct Compilation {
    /// Errors and warnings, in its order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Compilation {
    /// The errors alone.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|found| found.is_error)
    }

    /// Whether the output was written.
    pub fn succeeded(&self) -> bool {
        self.errors().next().is_none()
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
            cage: None,
        }
        .args([
            "--edition=2024",
            "--error-format=json",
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

    /// Runs `program`, which takes the compiler's options, in its place.
    pub fn by(self, program: PathBuf) -> Self {
        Self {
            program: program.into(),
            ..self
        }
    }

    /// Reuses the work of the last build that was given this same folder, if any is given.
    pub fn incremental(self, incremental: Option<PathBuf>) -> Self {
        Self {
            incremental,
            ..self
        }
    }

    /// Adds arguments.
    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.arguments.extend(
            arguments
                .into_iter()
                .map(|argument| argument.as_ref().to_owned()),
        );
        self
    }

    /// Runs the compiler in `cage`, if there is one.
    pub fn caged(self, cage: Option<&'a dyn Cage>) -> Self {
        Self { cage, ..self }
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
        if let Some(cage) = self.cage {
            self.incremental.iter().try_for_each(fs::create_dir_all)?;
            let write = [Some(self.folder.to_path_buf()), self.incremental.clone()];
            let access = Access {
                role: Role::Compiler,
                read: self.libraries.clone(),
                write: write.into_iter().flatten().collect(),
            };
            command = cage.command(&self.program, &access);
        }
        command
            .args(&self.arguments)
            .current_dir(self.folder)
            .env("CARGO_MANIFEST_DIR", self.folder)
            .env_remove("RUSTC_BOOTSTRAP")
            .env_remove("RUSTC_LOG");
        // The defaults, 256 units and 16, are slower to save and to link than they are worth.
        match &self.incremental {
            Some(folder) => command
                .arg(option("-Cincremental=", folder))
                .arg("-Ccodegen-units=16"),
            None => command.arg("-Ccodegen-units=2"),
        };
        Ok(command)
    }

    /// Runs the compiler. It is an `Err` only when the fault is not the code's.
    pub fn run(self) -> Result<Compilation> {
        let limits = self.cage.map_or(LIMITS, |_| CAGED_LIMITS);
        let finished = process::run(self.command()?, limits, self.folder)?;
        ensure!(
            !finished.is_machine_fault(self.cage.is_some()),
            "the compiler was stopped from outside. The machine may be short of memory, or too busy.\n{}",
            finished.output.lines().next().unwrap_or_default()
        );
        let diagnostics = finished.output.lines().filter_map(Diagnostic::parse);
        let mut compilation = Compilation {
            diagnostics: diagnostics.collect(),
        };
        // A missing linker or a full disk must never read as a student's mistake.
        let is_code_error = compilation.errors().any(|error| error.at.is_some());
        match finished.end {
            _ if finished.succeeded() || is_code_error => {}
            // The saved work may be damaged. Nobody is blamed before a try without it.
            End::Exited(_) if self.incremental.is_some() => {
                let _ = self.incremental.as_ref().map(fs::remove_dir_all);
                return self.incremental(None).run();
            }
            End::Exited(status) if status.code() == Some(1) && !compilation.succeeded() => {
                let errors: Vec<&str> = compilation.errors().map(|e| e.text.as_str()).collect();
                bail!("the compiler could not do its work:\n{}", errors.join("\n"));
            }
            _ => compilation.diagnostics.push(Diagnostic::error(
                "the compiler crashed or never finished on this file. Look for a macro, a \
                 constant or a type that is defined by itself.",
            )),
        }
        Ok(compilation)
    }
}
