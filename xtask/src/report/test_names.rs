//! Shortens a test's full path to the name that a student reads and types.

use crate::verdict::{StepVerdict, TestResult};

/// A test's name without its step and its question.
pub fn short_name(test: &str) -> &str {
    test.splitn(3, "::").last().unwrap_or(test)
}

/// The shortest name that tells `test` from the others of its step.
pub fn test_name<'t>(verdict: &StepVerdict, test: &'t TestResult) -> &'t str {
    let short = short_name(&test.name);
    let mut others = verdict.tests().filter(|other| other.name != test.name);
    if others.any(|other| other.name.ends_with(&format!("::{short}"))) {
        test.name.split_once("::").map_or(short, |(_, rest)| rest)
    } else {
        short
    }
}
