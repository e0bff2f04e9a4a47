//! Calls to `cargo`, for the libraries, and to `rustc`, for everything that has student code.

mod cache;
mod diagnostic;
mod libraries;
mod rustc;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use cache::Cache;
pub use diagnostic::{Diagnostic, Location};
pub use libraries::Libraries;
pub use rustc::{Compilation, Rustc};

/// The `cargo` that started us, or else the one on the path.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// The compiler beside that `cargo`. Calling it directly saves a trip through rustup.
pub fn rustc_program() -> OsString {
    let beside_cargo = || {
        let name = format!("rustc{}", env::consts::EXE_SUFFIX);
        let path = Path::new(&env::var_os("CARGO")?).with_file_name(name);
        path.is_file().then(|| path.into_os_string())
    };
    let chosen = env::var_os("RUSTC").or_else(beside_cargo);
    chosen.unwrap_or_else(|| "rustc".into())
}

/// Clippy's compiler, if it is installed beside ours.
pub fn clippy() -> Option<PathBuf> {
    let name = format!("clippy-driver{}", env::consts::EXE_SUFFIX);
    let path = Path::new(&rustc_program()).with_file_name(name);
    path.is_file().then_some(path)
}

/// A command-line option that ends in a path, which may not be UTF-8.
fn option(prefix: &str, path: &Path) -> OsString {
    let mut option = OsString::from(prefix);
    option.push(path);
    option
}
