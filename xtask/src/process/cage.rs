//! What a program may touch. A student's check runs without a cage; the class grader brings one.

use std::ffi::OsStr;
use std::fmt::Debug;
use std::path::PathBuf;
use std::process::Command;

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
    /// What runs.
    pub role: Role,
    /// What it may read.
    pub read: Vec<PathBuf>,
    /// The folders in which it may read and write. The first takes its temporary files.
    pub write: Vec<PathBuf>,
}

/// A way to keep a program to its [`Access`].
pub trait Cage: Debug + Send + Sync {
    /// A command that starts `program` in the cage, with none of our environment.
    fn command(&self, program: &OsStr, access: &Access) -> Command;
}
