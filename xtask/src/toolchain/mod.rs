//! Calls to `cargo`, for the libraries, and to `rustc`, for everything that has student code.

mod cargo_build;
mod diagnostic;
mod libraries;
mod linker;
mod rustc;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::Result;

use crate::course::Kit;
use crate::disk::{Digest, files_under};

pub use cargo_build::built_program;
pub use diagnostic::{Diagnostic, Location};
pub use libraries::{Libraries, Package};
pub use linker::Linker;
pub use rustc::{Abort, Compilation, Rustc};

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

/// A hash that changes when the compiler does. Runs `rustc -vV` only if its file cannot be found.
pub fn compiler_digest() -> &'static Digest {
    static DIGEST: LazyLock<Digest> = LazyLock::new(|| {
        let rustc = rustc_program();
        let identity = match stamp(Path::new(&rustc)) {
            Some(stamp) => format!("{rustc:?} {stamp:?}"),
            None => format!("{:?}", Command::new(&rustc).arg("-vV").output()),
        };
        Digest::of([identity])
    });
    &DIGEST
}

/// A hash of the names and the code of the kit's files at `paths`, and in all their subfolders.
pub fn sources_digest(kit: &Kit, paths: &[&str]) -> Result<Digest> {
    let mut parts = Vec::new();
    for top in paths.iter().filter(|path| kit.root.join(path).exists()) {
        for path in files_under(&kit.root, top)? {
            let bytes = fs::read(kit.root.join(&path)).unwrap_or_default();
            let code = code_digest(&String::from_utf8_lossy(&bytes));
            parts.extend([path, code.to_string()]);
        }
    }
    Ok(Digest::of(parts))
}

/// A hash of one of the tool's source files, ignoring comment lines and line ends. So neither
/// rewording a comment nor git's CRLF causes a class to be judged again.
pub fn code_digest(text: &str) -> Digest {
    Digest::of([Vec::from_iter(code_lines(text)).join("\n")])
}

/// The lines of a Rust file, without those that are only a comment.
pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.trim_ascii_start().starts_with("//"))
}

/// A file's size and modification time, to detect a change without reading the file.
pub type Stamp = (u64, SystemTime);

/// The stamp of `path`, if it exists.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let data = fs::metadata(path).ok()?;
    Some((data.len(), data.modified().ok()?))
}

/// The path of `clippy-driver`, if it is installed beside the compiler.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_changes_no_digest_and_code_does() {
        let digest = code_digest("/// Old.\nfn f() {}\n");
        assert_eq!(
            digest,
            code_digest("  // New,\r\n/// and longer.\r\nfn f() {}\r\n")
        );
        assert_ne!(digest, code_digest("/// Old.\nfn g() {}\n"));
    }
}
