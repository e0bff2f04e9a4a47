//! Confinement of the compiler and the tests.
//!
//! A caged command starts this same program with the word [`LAUNCHER`]. That process gives up
//! its rights, then becomes the compiler or the test, which can never get them back.

#[cfg(target_os = "linux")]
mod launcher;
#[cfg(target_os = "linux")]
mod syscalls;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xtask::process::{Access, Cage, Role};
use xtask::toolchain;

/// The first argument of a launcher.
pub const LAUNCHER: &str = "--launch-caged";
/// What every program needs in order to start.
const SYSTEM_LIBRARIES: [&str; 5] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/nix/store"];

/// The cage of this machine.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Confinement {
    launcher: PathBuf,
    /// The real compiler: rustup's stand-in would need the instructor's home.
    rustc: PathBuf,
    /// The folders of the compiler and the linker.
    toolchain: Vec<PathBuf>,
    /// Where the compiler looks for the linker.
    linker_folder: PathBuf,
}

impl Confinement {
    /// Finds the toolchain. `launcher` is the `instructor` program.
    pub fn new(launcher: &Path) -> Result<Self> {
        let sysroot = Command::new(toolchain::rustc_program())
            .arg("--print=sysroot")
            .output();
        let sysroot = sysroot.context("cannot start rustc")?.stdout;
        let sysroot = PathBuf::from(String::from_utf8_lossy(&sysroot).trim());
        let path = env::var_os("PATH").unwrap_or_default();
        let linker_folder = env::split_paths(&path).find(|folder| folder.join("cc").is_file());
        let linker_folder = linker_folder.unwrap_or_else(|| "/usr/bin".into());
        let linker = linker_folder.join("cc").canonicalize().unwrap_or_default();
        // Only these parts: a prefix such as /usr may also hold the kit, or the class.
        let prefixes = [
            &sysroot,
            Path::new("/usr"),
            linker.ancestors().nth(2).unwrap_or(&sysroot),
        ];
        let parts = |prefix: &Path| ["bin", "lib", "libexec"].map(|part| prefix.join(part));
        Ok(Self {
            launcher: launcher.to_path_buf(),
            rustc: sysroot.join("bin/rustc"),
            toolchain: prefixes
                .into_iter()
                .flat_map(parts)
                .chain([linker_folder.clone()])
                .collect(),
            linker_folder,
        })
    }

    /// Fails, with the reason, unless this machine enforces the cage.
    pub fn probe(&self) -> Result<()> {
        ensure!(cfg!(target_os = "linux"), "it exists only on Linux");
        let access = Access {
            role: Role::Test,
            read: Vec::new(),
            write: Vec::new(),
        };
        let mut command = self.command("true".as_ref(), &access);
        let output = command.env(PROBE_VARIABLE, "1").output()?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(())
    }
}

/// This program, to start it again. On Linux that works even if cargo has since replaced its file.
pub fn own_program() -> Result<PathBuf> {
    match cfg!(target_os = "linux") {
        true => Ok("/proc/self/exe".into()),
        false => Ok(env::current_exe()?),
    }
}

/// Set for a launcher that should only try the cage on.
const PROBE_VARIABLE: &str = "MENAGERIE_PROBE";

/// The arguments are our process id, the role, then pairs of a right and a path, then `--` and
/// the program.
impl Cage for Confinement {
    fn command(&self, program: &OsStr, access: &Access) -> Command {
        let mut command = Command::new(&self.launcher);
        command
            .env_clear()
            .arg(LAUNCHER)
            .arg(std::process::id().to_string());
        command.envs(access.write.first().map(|folder| ("TMPDIR", folder)));
        // Each further arena would reserve 64 MB of the address space, which is limited.
        command.env("MALLOC_ARENA_MAX", "2");
        let mut run = Vec::from(SYSTEM_LIBRARIES.map(Path::new));
        let mut read = Vec::from_iter(access.read.iter().map(PathBuf::as_path));
        read.push(Path::new("/etc/ld.so.cache"));
        let mut write = Vec::from_iter(access.write.iter().map(PathBuf::as_path));
        let mut list = Vec::new();
        let program = match access.role {
            Role::Compiler => {
                command.arg("compiler");
                let path = [
                    self.linker_folder.as_path(),
                    "/usr/bin".as_ref(),
                    "/bin".as_ref(),
                ];
                command.envs(env::join_paths(path).ok().map(|path| ("PATH", path)));
                run.extend(self.toolchain.iter().map(PathBuf::as_path));
                write.push(Path::new("/dev/null"));
                // It finds libraries by their names. Their folder also holds the references.
                list.extend(access.read.iter().filter_map(|file| file.parent()));
                list.dedup();
                self.rustc.as_os_str()
            }
            Role::Test => {
                command.arg("test");
                run.push(program.as_ref());
                program
            }
        };
        for (right, paths) in [
            ("run", run),
            ("read", read),
            ("list", list),
            ("write", write),
        ] {
            for path in paths {
                command.arg(right).arg(path);
            }
        }
        command.arg("--").arg(program);
        command
    }
}

#[cfg(target_os = "linux")]
pub use launcher::{end_with_parent, launch};

/// Only Linux has a launcher, and [`Confinement::probe`] says so first.
#[cfg(not(target_os = "linux"))]
pub fn launch() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}

/// Other systems cannot tie a process to its parent.
#[cfg(not(target_os = "linux"))]
pub fn end_with_parent() -> Result<()> {
    Ok(())
}
