//! Comparing a text with a file. Under `cargo test`, `insta` does it, and can write the file.

use std::path::Path;
use std::{env, fs};

use crate::protocol::Event;
use crate::{Rule, journal};

/// Under the grader, compares `actual` with a file of `insta`'s beside `test_file`.
#[track_caller]
pub fn compare(rule: &Rule, test_file: &str, name: &str, actual: &str) {
    let (true, Some(root)) = (journal::is_open(), env::var_os("INSTA_WORKSPACE_ROOT")) else {
        return;
    };
    let file = format!("{}.snap", name.replace(['/', '\\'], "__"));
    let test_file = Path::new(&root).join(test_file);
    let stored = fs::read_to_string(test_file.with_file_name("snapshots").join(&file));
    journal::record(Event::Snapshot { file });
    let stored = stored.unwrap_or_default();
    let Some((_header, expected)) = stored.split_once("\n---\n") else {
        panic!("the snapshot `{name}` is missing or damaged");
    };
    if expected.trim_end() != actual.replace("\r\n", "\n").trim_end() {
        use crate::protocol::{CASE_MARK, RESULT_MARK};
        let pairs = expected.split(CASE_MARK).zip(actual.split(CASE_MARK));
        for (expected, actual) in pairs.filter(|(a, b)| a.trim_end() != b.trim_end()) {
            if let (Some((_, expected)), Some((given, actual))) = (
                expected.split_once(RESULT_MARK),
                actual.split_once(RESULT_MARK),
            ) {
                rule.given(given).text(actual, expected);
            }
        }
        rule.broken(actual.to_string(), expected.to_string());
        panic!("{rule}");
    }
}

/// Requires a text to equal the file `snapshots/NAME.snap` beside the test:
/// `snapshot!(rule, "NAME", text)`.
#[macro_export]
macro_rules! snapshot {
    ($rule:expr, $name:expr, $actual:expr) => {{
        let (rule, name, actual) = (&$rule, $name.to_string(), $actual.to_string());
        $crate::snapshot::compare(rule, file!(), &name, &actual);
        $crate::assert_with_insta!(rule, name, actual);
    }};
}

#[cfg(feature = "assertions")]
#[doc(hidden)]
#[macro_export]
macro_rules! assert_with_insta {
    ($rule:expr, $name:expr, $actual:expr) => {
        // Without the module's name in it, one file serves every crate that runs the test.
        $crate::insta::with_settings!({
            prepend_module_to_snapshot => false,
            omit_expression => true,
            description => $rule.to_string(),
        }, {
            $crate::insta::assert_snapshot!($name, $actual);
        });
    };
}

/// Without `insta`, only the grader can compare. A test that nobody checks must not pass.
#[cfg(not(feature = "assertions"))]
#[doc(hidden)]
#[macro_export]
macro_rules! assert_with_insta {
    ($rule:expr, $name:expr, $actual:expr) => {
        $crate::snapshot::require_the_grader()
    };
}

/// Panics under `cargo test`.
#[track_caller]
pub fn require_the_grader() {
    assert!(
        journal::is_open(),
        "snapshots need the feature `assertions`: depend on `harness.workspace = true`"
    );
}
