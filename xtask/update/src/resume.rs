//! What `cargo xtask` runs while an update is pending. It finishes the update, then runs the
//! command that was typed.

use std::env;
use std::io;
use std::path::PathBuf;
use std::process::{self, Command};

fn main() {
    process::exit(resume().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        2
    }));
}

fn resume() -> io::Result<i32> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()));
    eprint!("{}", handout_update::finish(&root)?);
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg("xtask").args(env::args_os().skip(1));
    // `exec` lets Ctrl-C and `kill` reach the command, and keeps its exit status.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut cargo));
    #[cfg(not(unix))]
    return Ok(cargo.status()?.code().unwrap_or(2));
}
