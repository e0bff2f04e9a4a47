//! The instructor's edit of a copy of a step or of the helpers, as the lines that differ.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// A run of consecutive lines, and what replaces them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineChange {
    /// The first line's number in the student's file, from 1.
    pub line: usize,
    /// The student's lines.
    pub old: Vec<String>,
    /// The instructor's lines.
    pub new: Vec<String>,
    /// Whether the lines are in the file of helpers, and not in the step's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub helpers: bool,
}

/// The line diff from `old` to `new`, which are texts of the `helpers` or of a step.
pub fn changes_between(old: &str, new: &str, helpers: bool) -> Vec<LineChange> {
    let [old, new] = [old, new].map(|text| text.lines().map(String::from).collect::<Vec<_>>());
    let steps = capture_diff_slices(Algorithm::Myers, &old, &new);
    let mut changes = Vec::new();
    let mut line = 1;
    for step in steps {
        if step.tag() != DiffTag::Equal {
            changes.push(LineChange {
                line,
                old: old[step.old_range()].to_vec(),
                new: new[step.new_range()].to_vec(),
                helpers,
            });
        }
        line += step.old_range().len();
    }
    changes
}

/// `text`, of the `helpers` or of a step, with those of `changes` that are in that file.
pub fn with_changes(text: &str, changes: &[LineChange], helpers: bool) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    for change in changes
        .iter()
        .rev()
        .filter(|change| change.helpers == helpers)
    {
        let start = change.line.saturating_sub(1).min(lines.len());
        let end = (start + change.old.len()).min(lines.len());
        lines.splice(start..end, change.new.iter().map(String::as_str));
    }
    lines.into_iter().flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_changes_between_two_texts_turn_one_into_the_other() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut text = || -> String {
            let length = rng.random_range(0..9);
            let line = |_| ["a\n", "b\n", "}\n", "\n"][rng.random_range(0..4)];
            (0..length).map(line).collect()
        };
        for _ in 0..2000 {
            let (old, new) = (text(), text());
            let changes = [
                changes_between(&old, &new, false),
                changes_between(&new, &old, true),
            ]
            .concat();
            assert_eq!(with_changes(&old, &changes, false), new);
            assert_eq!(with_changes(&new, &changes, true), old);
        }
    }

    #[test]
    fn one_changed_line_is_one_change() {
        let change = LineChange {
            line: 2,
            old: vec!["b".into()],
            new: vec!["b;".into()],
            helpers: false,
        };
        assert_eq!(
            changes_between("a\nb\nc", "a\r\nb;\r\nc\r\n", false),
            [change]
        );
    }
}
