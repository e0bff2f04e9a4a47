//! The sandbox in which `grade` runs the compiler and the tests on students' code.
//!
//! A confined command starts this same program with the argument [`LAUNCHER`]. That process gives
//! up its rights, then becomes the compiler or the test, which can never get them back.

#[cfg(target_os = "linux")]
mod launcher;
#[cfg(target_os = "linux")]
mod permissions;
#[cfg(target_os = "linux")]
mod syscalls;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xtask::course::Kit;
use xtask::disk::Digest;
use xtask::process::{Access, Role, Sandbox};
use xtask::toolchain::{self, Linker};

/// The first argument that makes this program act as the launcher.
pub const LAUNCHER: &str = "--launch-confined";
/// What every program needs in order to start.
const SYSTEM_LIBRARIES: [&str; 5] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/nix/store"];

/// The sandbox of this machine.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Confinement {
    launcher: PathBuf,
    /// The real compiler. Rustup's proxy would need access to the instructor's home.
    rustc: PathBuf,
    /// The files and folders of the compiler and the linker.
    toolchain: Vec<PathBuf>,
    /// Where the compiler looks for the linker.
    search_path: Vec<PathBuf>,
    /// The folder of secrets, if file permissions guard it instead of Landlock.
    private: Option<PathBuf>,
}

impl Confinement {
    /// Finds the toolchain. `launcher` is the `instructor` program.
    pub fn new(launcher: &Path, linker: &Linker) -> Result<Self> {
        let sysroot = Command::new(toolchain::rustc_program())
            .arg("--print=sysroot")
            .output();
        let sysroot = sysroot.context("cannot start rustc")?.stdout;
        let sysroot = PathBuf::from(String::from_utf8_lossy(&sysroot).trim());

        // A wrapper such as ccache runs the next program of the same name, so allow all of them.
        let name = linker.program.as_deref().unwrap_or("cc");
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&path).chain(["/usr/bin".into(), "/bin".into()]);
        let linkers: Vec<PathBuf> = folders
            .map(|folder| folder.join(name))
            .filter(|file| file.is_file())
            .collect();
        let mut real: Vec<PathBuf> = linkers
            .iter()
            .filter_map(|file| file.canonicalize().ok())
            .collect();
        real.dedup();

        // Allow only these subfolders: a prefix such as /usr may also hold the kit, or the class.
        let prefixes = real.iter().filter_map(|file| file.ancestors().nth(2));
        let prefixes = prefixes.chain([&sysroot, Path::new("/usr"), Path::new("/")]);
        let parts =
            prefixes.flat_map(|prefix| ["bin", "lib", "libexec"].map(|part| prefix.join(part)));
        let mut toolchain: Vec<PathBuf> = parts.chain(real.iter().cloned()).collect();
        toolchain.sort();
        toolchain.dedup();
        Ok(Self {
            launcher: launcher.to_path_buf(),
            rustc: sysroot.join("bin/rustc"),
            toolchain,
            search_path: linkers
                .iter()
                .map(|file| file.with_file_name(""))
                .chain(["/usr/bin".into(), "/bin".into()])
                .collect(),
            private: None,
        })
    }

    /// The sandbox for `kit`, after a probe has shown that this machine enforces it. If Landlock
    /// fails, falls back to file permissions on `private`, a folder that must hold the kit and
    /// every other secret.
    pub fn working(kit: &Kit, private: Option<&Path>) -> Result<Self> {
        let full = Self::new(&own_program()?, &Linker::of(kit)?)?;
        match (full.probe(), private) {
            (Ok(()), _) => Ok(full),
            (Err(cause), None) => Err(cause.context(
                "students' code cannot be confined here. Use a recent Linux or, in a virtual machine or \
                 an account that holds nothing of value, pass `--unconfined`. The cause",
            )),
            (Err(_), Some(private)) => full.by_permissions(private).context(
                "students' code cannot be confined here, even without Landlock. To run it with all \
                 the grader's rights, make the autograder again with `--unconfined`. The cause",
            ),
        }
    }

    fn by_permissions(self, private: &Path) -> Result<Self> {
        let private = private.canonicalize()?;
        #[cfg(target_os = "linux")]
        permissions::close(&private)?;
        let private = Some(private);
        let sandbox = Self { private, ..self };
        sandbox.probe()?;
        Ok(sandbox)
    }

    /// The name of the mechanism that guards the files, for messages.
    pub fn guard(&self) -> &'static str {
        match self.private {
            None => "Landlock",
            Some(_) => "users and file permissions",
        }
    }

    /// Fails, with the reason, unless this machine enforces the sandbox.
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

/// The path of this program. On Linux the path works even if cargo has since replaced the file.
pub fn own_program() -> Result<PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        Ok(env::current_exe()?)
    }
}

/// Makes the launcher confine itself and exit, to test the sandbox without running anything.
const PROBE_VARIABLE: &str = "MENAGERIE_PROBE";

/// The launcher's arguments are our process id, the private folder (or an empty string), the role,
/// pairs of a right and a path, then `--` and the program.
impl Sandbox for Confinement {
    fn command(&self, program: &OsStr, access: &Access) -> Command {
        let mut command = Command::new(&self.launcher);
        command
            .env_clear()
            .arg(LAUNCHER)
            .arg(std::process::id().to_string())
            .arg(self.private.as_deref().unwrap_or(Path::new("")));
        command.envs(access.write.first().map(|folder| ("TMPDIR", folder)));
        // Each further malloc arena would reserve 64 MB of the limited address space.
        command.env("MALLOC_ARENA_MAX", "2");
        let mut run = Vec::from(SYSTEM_LIBRARIES.map(Path::new));
        let mut read: Vec<_> = access.read.iter().map(PathBuf::as_path).collect();
        read.push(Path::new("/etc/ld.so.cache"));
        let mut write: Vec<_> = access.write.iter().map(PathBuf::as_path).collect();
        let mut list = Vec::new();
        let clippy = self.rustc.with_file_name("clippy-driver");
        let program = match access.role {
            Role::Compiler => {
                command.arg("compiler");
                command.envs(
                    env::join_paths(&self.search_path)
                        .ok()
                        .map(|path| ("PATH", path)),
                );
                // A wrapper such as ccache needs a home, though it caches nothing when linking.
                command.envs(access.write.first().map(|folder| ("HOME", folder)));
                command.env("CCACHE_DISABLE", "1");
                run.extend(self.toolchain.iter().map(PathBuf::as_path));
                write.push(Path::new("/dev/null"));
                // rustc lists a folder to find libraries. It may not read all of that folder, which
                // also holds the reference solutions.
                list.extend(access.read.iter().filter_map(|file| file.parent()));
                list.dedup();
                if toolchain::clippy().is_some_and(|path| path == program) {
                    clippy.as_os_str()
                } else {
                    self.rustc.as_os_str()
                }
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

    fn digest(&self) -> Digest {
        let rules = [
            include_str!("mod.rs"),
            include_str!("launcher.rs"),
            include_str!("permissions.rs"),
            include_str!("syscalls.rs"),
            self.guard(),
        ];
        Digest::of(rules.map(xtask::toolchain::code_digest))
    }
}

#[cfg(target_os = "linux")]
pub use launcher::{end_with_parent, launch, limit_self};

/// Only Linux has a launcher, and [`Confinement::probe`] says so first.
#[cfg(not(target_os = "linux"))]
pub fn launch() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}

/// Other systems have no such limits, or do not enforce them.
#[cfg(not(target_os = "linux"))]
pub fn limit_self(_megabytes: u64, _seconds: u64) -> Result<()> {
    Ok(())
}

/// Other systems cannot tie a process to its parent.
#[cfg(not(target_os = "linux"))]
pub fn end_with_parent() -> Result<()> {
    Ok(())
}
