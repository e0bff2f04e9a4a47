//! What a student wrote beside their answers. It earns no points.

use serde::{Deserialize, Serialize};

use super::{Fault, NotFound, TestResult};
use crate::course::KitPath;
use crate::toolchain::Diagnostic;

/// The student's file of helpers, and their own tests.
#[derive(Debug, Clone, Default)]
pub struct SideWork {
    /// What is wrong with the helpers, if anything is.
    pub broken_helpers: Option<BrokenFile>,
    /// The compiler's warnings on them.
    pub helper_warnings: Vec<Diagnostic>,
    /// Their `#[test]` functions.
    pub tests: OwnTests,
}

/// A file that is not a step, and does not compile.
#[derive(Debug, Clone)]
pub struct BrokenFile {
    /// The file.
    pub file: KitPath,
    /// Why not.
    pub fault: Fault,
    /// Why the compiler cannot find some of its names.
    pub not_found: Vec<NotFound>,
}

/// What the student's own tests give.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct OwnTests {
    /// Those that ran.
    pub results: Vec<TestResult>,
    /// The errors in the tests of the files that had to be left out.
    pub errors: Vec<Diagnostic>,
}
