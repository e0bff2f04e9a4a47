//! Compares a text with a snapshot: a file of expected output. Under `cargo test`, `insta` does the
//! comparing, and can write the file.

use std::path::Path;

use crate::protocol::{CASE_MARK, Event, Trace};
use crate::{Rule, journal, scene};

/// Asks the grader to compare `actual` with the snapshot `name` beside `test_file`, so that a step
/// has no way to read that file. Returns false if no grader is listening.
pub fn send_to_the_grader(rule: &Rule, test_file: &str, name: &str, actual: &str) -> bool {
    let name = format!("{}.snap", name.replace(['/', '\\'], "__"));
    let file = Path::new(test_file).with_file_name("snapshots").join(name);
    if !actual.starts_with(CASE_MARK) {
        scene::tell(|| Trace::Result(actual.to_string()));
    }
    journal::record(Event::Snapshot {
        rule: rule.0.clone(),
        file: file.to_string_lossy().into_owned(),
        actual: actual.to_string(),
    });
    journal::is_open()
}

/// Requires a text to equal the file `snapshots/NAME.snap` beside the test:
/// `snapshot!(rule, "NAME", text)`.
#[macro_export]
macro_rules! snapshot {
    ($rule:expr, $name:expr, $actual:expr) => {{
        let (rule, name, actual) = (&$rule, $name.to_string(), $actual.to_string());
        if !$crate::snapshot::send_to_the_grader(rule, file!(), &name, &actual) {
            $crate::assert_with_insta!(rule, name, actual);
        }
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
        panic!("snapshots need the feature `assertions`: depend on `harness.workspace = true`")
    };
}
