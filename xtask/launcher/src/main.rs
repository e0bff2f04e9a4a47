//! The program behind `cargo xtask`. It starts the grader, after building it if it may be out of
//! date.
//!
//! `cargo run` could start the grader itself. But it would read the manifest of every dependency
//! before each check, and `--quiet` would hide the progress of the first build.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitCode};
use std::time::UNIX_EPOCH;
use std::{fs, io};

use walkdir::WalkDir;

/// The files and folders that the grader is built from.
const SOURCES: [&str; 8] = [
    "Cargo.toml",
    "Cargo.lock",
    "tests/harness",
    "xtask/Cargo.toml",
    "xtask/play/console/src",
    "xtask/src",
    "xtask/text",
    "xtask/update",
];

fn main() -> ExitCode {
    match launch() {
        Ok(never) => match never {},
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn launch() -> io::Result<std::convert::Infallible> {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let root = Path::new(&package).ancestors().nth(2);
    let root = root.ok_or_else(|| io::Error::other("the launcher is not in a kit"))?;
    let launcher = env::current_exe()?;
    let grader = launcher.with_file_name(format!("xtask{EXE_SUFFIX}"));
    let record = launcher.with_file_name("xtask.stamps");

    // Cargo rebuilds the launcher when the compiler or the flags change, so the launcher's own
    // stamp detects those changes.
    let inputs = stamps(SOURCES.iter().map(|path| root.join(path)).chain([launcher]));
    let state = || format!("{inputs}{}", stamps([grader.clone()]));
    if fs::read_to_string(&record).ok() != Some(state()) {
        build(root)?;
        // If this write fails, the next command only asks cargo again.
        let _ = fs::write(&record, state());
    }

    let grader = if cfg!(windows) {
        copy_of(&grader)?
    } else {
        grader
    };
    let mut command = Command::new(&grader);
    command.args(env::args_os().skip(1));
    // `exec` lets Ctrl-C and `kill` reach the grader, and keeps its exit status.
    #[cfg(unix)]
    let status = Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    let status = command.status();
    status.map(|status: process::ExitStatus| process::exit(status.code().unwrap_or(2)))
}

/// A copy of `grader` to run in its place. Windows lets nobody replace a program that is running,
/// so cargo could not otherwise build the grader while `watch` is open.
fn copy_of(grader: &Path) -> io::Result<PathBuf> {
    const PREFIX: &str = "xtask-running-";
    let built = fs::metadata(grader)?.modified()?.duration_since(UNIX_EPOCH);
    let name = format!(
        "{PREFIX}{}{EXE_SUFFIX}",
        built.unwrap_or_default().as_nanos()
    );
    let copy = grader.with_file_name(name);
    if !copy.exists() {
        for entry in fs::read_dir(grader.with_file_name(""))?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.path() != copy {
                // This fails for a copy that is still running, which a later build removes.
                let _ = fs::remove_file(entry.path());
            }
        }
        let unfinished = grader.with_file_name(format!("xtask-{}.tmp", process::id()));
        fs::copy(grader, &unfinished)?;
        // If this fails, another command has made the copy, and is running it.
        if fs::rename(&unfinished, &copy).is_err() {
            fs::remove_file(unfinished)?;
        }
    }
    Ok(copy)
}

/// The path, size and modification time of each file under `paths`, one per line.
fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> String {
    let entries = paths
        .into_iter()
        .flat_map(|path| WalkDir::new(path).sort_by_file_name())
        .flatten();
    entries
        .filter(|entry| !entry.file_type().is_dir())
        .filter_map(|entry| {
            let data = fs::metadata(entry.path()).ok()?;
            let (size, time) = (data.len(), data.modified().ok()?);
            Some(format!("{} {size} {time:?}\n", entry.path().display()))
        })
        .collect()
}

/// Builds the grader and the tests' libraries. The first check needs both, and a single build keeps
/// every core busy.
fn build(root: &Path) -> io::Result<()> {
    let building = "Building the grader. This is done once, and again after an update.";
    eprintln!("{}", translated(root, building));
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--package=xtask", "--package=harness"])
        // These settings must match `xtask::toolchain`, or the grader would rebuild the libraries.
        .args(["--config=profile.dev.panic='unwind'"])
        .args(["--config=profile.dev.lto=false"])
        .arg("--manifest-path")
        .arg(root.join("Cargo.toml"))
        .status()?;
    if status.success() {
        return Ok(());
    }
    Err(io::Error::other(translated(
        root,
        "the grader could not be built, and cargo says why above. If it asks for a newer Rust, run \
         `rustup update`. If it cannot download, connect to the network. For anything else, see \
         docs/src/reference/troubleshooting.md.",
    )))
}

/// `english` in the student's language. The crate that reads catalogues is not built yet, so this
/// counts on their layout: each translation is on the line under its English.
fn translated(root: &Path, english: &str) -> String {
    let found = || {
        let folder = root.join("docs/lang");
        let of_handout = || fs::read_to_string(folder.join("default.txt")).ok();
        let language = env::var("MENAGERIE_LANG").ok().or_else(of_handout)?;
        let catalogue = fs::read_to_string(folder.join(language.trim()).join("tool.json")).ok()?;
        let line = catalogue.split_once(english)?.1.lines().nth(1)?;
        Some(line.split('"').nth(1)?.to_string()).filter(|text| !text.is_empty())
    };
    found().unwrap_or(english.into())
}
