//! The interface to a sandbox, which limits the files that a program may touch. A student's `check`
//! has no sandbox; `grade` supplies one.

use std::ffi::OsStr;
use std::fmt::Debug;
use std::path::PathBuf;
use std::process::Command;

use crate::disk::Digest;

/// The two kinds of program that meet a student's code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The compiler, which may also read the toolchain and start the linker.
    Compiler,
    /// A test program, which may start nothing.
    Test,
}

/// The files and folders that one run needs.
#[derive(Debug)]
pub struct Access {
    pub role: Role,
    /// The files and folders that the program may read.
    pub read: Vec<PathBuf>,
    /// The folders that the program may read and write. The first takes its temporary files.
    pub write: Vec<PathBuf>,
}

/// A way to keep a program to its [`Access`].
pub trait Sandbox: Debug + Send + Sync {
    /// A command that starts `program` in the sandbox, with none of our environment.
    fn command(&self, program: &OsStr, access: &Access) -> Command;

    /// A hash of the sandbox's rules. A cached result is valid only under the same rules.
    fn digest(&self) -> Digest;
}
