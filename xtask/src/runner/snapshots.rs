//! Compares a test's output with its snapshot (the file of expected output), which the test's
//! process never sees.

use crate::course::KitPath;
use crate::mix::Texts;
use crate::verdict::protocol::{CASE_MARK, Event, RESULT_MARK, Statement};

/// The events that describe how `actual` differs from the snapshot in `file`. Empty if they match.
pub fn complaints(snapshots: &Texts, file: &str, rule: &Statement, actual: &str) -> Vec<Event> {
    let stored = snapshots.get(&KitPath::new(file));
    let Some((_header, expected)) = stored.and_then(|text| text.split_once("\n---\n")) else {
        let panic = Event::Panic {
            message: format!("the snapshot {file} is missing or damaged"),
            file: file.to_string(),
            line: 1,
        };
        return vec![panic, Event::Unwound];
    };
    let actual = actual.replace("\r\n", "\n");
    if expected.trim_end() == actual.trim_end() {
        return Vec::new();
    }
    let mut rule = rule.clone();
    let (expected, actual) = match first_wrong_case(expected, &actual) {
        Some((given, expected, actual)) => {
            rule.given = Some(given.to_string());
            (expected, actual)
        }
        None => (expected, actual.as_str()),
    };
    let (expected, actual) = (expected.to_string(), actual.to_string());
    vec![Event::Rule(rule), Event::Mismatch { expected, actual }]
}

/// In a snapshot of many cases, the first that differs, as `(given, expected, actual)`.
fn first_wrong_case<'t>(expected: &'t str, actual: &'t str) -> Option<(&'t str, &'t str, &'t str)> {
    let mut pairs = expected.split(CASE_MARK).zip(actual.split(CASE_MARK));
    let (expected, actual) = pairs.find(|(a, b)| a.trim_end() != b.trim_end())?;
    let (given, actual) = actual.split_once(RESULT_MARK)?;
    // A snapshot's trailing whitespace is trimmed, so the last case may have lost part of its mark.
    let expected = expected.split_once(RESULT_MARK.trim_end())?.1;
    let expected = expected.strip_prefix('\n').unwrap_or(expected);
    Some((given, expected.trim_end(), actual.trim_end()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_many_cases_only_the_first_wrong_one_is_shown() {
        let record = |results: [&str; 3]| {
            let cases = ["one", "two", "three"].into_iter().zip(results);
            let case = |(given, result)| format!("{CASE_MARK}{given}{RESULT_MARK}{result}\n");
            cases.map(case).collect::<String>()
        };
        let (expected, actual) = (record(["1", "2", "3"]), record(["1", "5", "6"]));
        assert_eq!(
            first_wrong_case(&expected, &actual),
            Some(("two", "2", "5"))
        );
    }
}
