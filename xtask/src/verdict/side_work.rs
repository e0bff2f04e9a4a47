//! Results for the work that earns no points: `helpers.rs`, and the student's own tests.

use serde::{Deserialize, Serialize};

use super::{Fault, NotFound, TestResult};
use crate::course::KitPath;
use crate::toolchain::Diagnostic;

/// The state of the helpers, and the results of the student's own tests.
#[derive(Debug, Clone, Default)]
pub struct SideWork {
    /// What is wrong with the helpers, if anything is.
    pub broken_helpers: Option<BrokenFile>,
    pub helper_warnings: Vec<Diagnostic>,
    pub tests: OwnTests,
}

/// A file that is not a step, and does not compile.
#[derive(Debug, Clone)]
pub struct BrokenFile {
    pub file: KitPath,
    pub fault: Fault,
    /// The explanations of the file's "cannot find" errors.
    pub not_found: Vec<NotFound>,
}

/// The results of the student's own `#[test]` functions.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct OwnTests {
    pub results: Vec<TestResult>,
    /// The compile errors of the files whose tests had to be left out.
    pub errors: Vec<Diagnostic>,
}
