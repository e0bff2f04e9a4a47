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
    let mut rule = rule.clone();
    let (expected, actual) = match cases(expected).zip(cases(&actual)) {
        Some((wanted, got)) if wanted.len() == got.len() => {
            let mut pairs = wanted.into_iter().zip(got);
            let Some((wanted, got)) = pairs.find(|(a, b)| a.result != b.result) else {
                return Vec::new();
            };
            rule.given = Some(got.given.to_string());
            (wanted.result, got.result)
        }
        _ if expected.trim_end() == actual.trim_end() => return Vec::new(),
        _ => (expected, actual.as_str()),
    };
    let (expected, actual) = (expected.to_string(), actual.to_string());
    vec![Event::Rule(rule), Event::Mismatch { expected, actual }]
}

/// One case of a `harness::Record`. Its situation is in words, and so is never compared.
struct Case<'t> {
    given: &'t str,
    result: &'t str,
}

/// The cases of `text`, if a `harness::Record` wrote it.
fn cases(text: &str) -> Option<Vec<Case<'_>>> {
    let all = text.strip_prefix(CASE_MARK)?.split(CASE_MARK);
    all.map(|case| {
        // A snapshot's trailing whitespace is trimmed, so the last case may have lost part of its mark.
        let (given, result) = case.split_once(RESULT_MARK.trim_end())?;
        let result = result.strip_prefix('\n').unwrap_or(result).trim_end();
        Some(Case { given, result })
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The situation, the expected result and the actual one that `cases` are faulted for.
    fn first_wrong(cases: &[(&str, &str)]) -> Option<[String; 3]> {
        let record = |cases: &[(&str, &str)]| {
            let case =
                |(given, result): &(_, _)| format!("{CASE_MARK}{given}{RESULT_MARK}{result}\n");
            cases.iter().map(case).collect::<String>()
        };
        let stored = record(&[("one", "1"), ("two", "2"), ("three", "")]);
        let stored = format!("---\nheader\n---\n{}", stored.trim_end());
        let snapshots = Texts::from([(KitPath::new("a.snap"), stored)]);
        let rule = Statement {
            function: "f".into(),
            text: "A rule.".into(),
            given: None,
        };
        match &complaints(&snapshots, "a.snap", &rule, &record(cases))[..] {
            [] => None,
            [Event::Rule(rule), Event::Mismatch { expected, actual }] => Some([
                rule.given.clone().unwrap_or_default(),
                expected.clone(),
                actual.clone(),
            ]),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn of_many_cases_only_the_first_wrong_one_is_shown() {
        let found = first_wrong(&[("one", "1"), ("two", "5"), ("three", "6")]);
        assert_eq!(found.unwrap(), ["two", "2", "5"]);
    }

    #[test]
    fn a_situation_may_be_reworded() {
        assert_eq!(
            first_wrong(&[("un", "1"), ("deux", "2"), ("trois", "")]),
            None
        );
    }

    #[test]
    fn a_missing_case_is_a_failure() {
        assert!(first_wrong(&[("one", "1"), ("two", "2")]).is_some());
    }
}
