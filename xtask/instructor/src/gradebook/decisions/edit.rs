//! The instructor's edit of a copy of a step, as the lines that differ.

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
}

/// The line diff from `old` to `new`.
pub fn changes_between(old: &str, new: &str) -> Vec<LineChange> {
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
            });
        }
        line += step.old_range().len();
    }
    changes
}

/// Applies `changes` to `text`.
pub fn with_changes(text: &str, changes: &[LineChange]) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    for change in changes.iter().rev() {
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
            assert_eq!(with_changes(&old, &changes_between(&old, &new)), new);
        }
    }

    #[test]
    fn one_changed_line_is_one_change() {
        let change = LineChange {
            line: 2,
            old: vec!["b".into()],
            new: vec!["b;".into()],
        };
        assert_eq!(changes_between("a\nb\nc", "a\r\nb;\r\nc\r\n"), [change]);
    }
}
