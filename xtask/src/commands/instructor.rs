//! Runs the instructors' and authors' commands. They live in a crate of their own, which is built
//! on first use, so that students never have to build it.

use std::env;
use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use user_text::tr;

use super::Exit;
use crate::course::{Kit, layout};
use crate::toolchain;

#[derive(Debug, clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    /// The command's own options: `--help` lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    pub options: Vec<OsString>,
}

pub fn run(kit: &Kit, name: &str, options: &[OsString]) -> Result<Exit> {
    ensure!(
        kit.root.join(layout::INSTRUCTOR).is_dir(),
        tr!(
            "`{name}` is for instructors, and needs the whole kit. This is a student's hand-out.",
            name = name
        )
    );
    let program = format!("instructor{}", env::consts::EXE_SUFFIX);
    let is_first_use = env::current_exe().is_ok_and(|ours| !ours.with_file_name(program).exists());
    if is_first_use {
        anstream::eprintln!("Building the instructor's commands. This is done once.");
    }
    let mut cargo = toolchain::cargo();
    cargo
        .args(["run", "--package=instructor"])
        // On a first build, let cargo show its progress.
        .args((!is_first_use).then_some("--quiet"))
        .arg("--manifest-path")
        .arg(kit.root.join(layout::WORKSPACE))
        .args(["--", name])
        .args(options);
    // Replacing this process lets Ctrl-C and `kill` reach the command, and keeps its exit status.
    #[cfg(unix)]
    let ended = Err(std::os::unix::process::CommandExt::exec(&mut cargo));
    #[cfg(not(unix))]
    let ended = cargo.status();
    let status: std::process::ExitStatus = ended.context("cannot start cargo")?;
    std::process::exit(status.code().unwrap_or(Exit::Error as i32))
}
