//! Compares a test's expected and actual texts, laid out so that even one wrong space can be seen.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use user_text::tr;

/// How many lines of each text are shown.
const WINDOW: usize = 12;
/// How many of the lines shown come before the difference.
const LEAD: usize = 3;
const DIFF_LINES: usize = 200;

/// Two texts, around their first difference.
#[derive(Debug)]
pub struct Comparison<'a> {
    /// What the rule asks for.
    pub expected: Excerpt<'a>,
    /// What the code did.
    pub actual: Excerpt<'a>,
    /// The first difference in a sentence. `None` if it is obvious from the texts.
    pub difference: Option<String>,
}

/// Some lines of a text.
#[derive(Debug)]
pub struct Excerpt<'a> {
    pub whole: &'a str,
    /// How many lines are left out before the excerpt.
    pub above: usize,
    pub lines: Vec<&'a str>,
    /// The index in `lines` of the difference. It is past the end if that line is missing.
    pub marked: usize,
    /// The index of the first character that differs in the marked line, if that is worth showing.
    pub column: Option<usize>,
    /// How many lines are left out after the excerpt.
    pub below: usize,
}

impl<'a> Comparison<'a> {
    /// Finds the first difference.
    pub fn new(expected: &'a str, actual: &'a str) -> Self {
        let wholes = [expected, actual];
        let expected: Vec<&str> = expected.split_terminator('\n').collect();
        let actual: Vec<&str> = actual.split_terminator('\n').collect();
        let longest = expected.len().max(actual.len());
        let change = first_change(&expected, &actual);
        let line = change.map_or(0, |change| change.old_range().start);
        let above = if longest > WINDOW {
            line.saturating_sub(LEAD)
        } else {
            0
        };
        // One-line values that are short, or that start differently, need no explanation.
        let is_obvious = |a: &str, b: &str| {
            longest == 1 && (a.len().max(b.len()) <= WINDOW || !start_alike(a, b))
        };
        let (number, mut column) = (line + 1, None);
        let difference = match change.map(DiffOp::tag) {
            Some(DiffTag::Delete) if !actual.is_empty() => {
                Some(tr!("Line {number} is missing.", number = number))
            }
            Some(DiffTag::Insert) => {
                Some(tr!("Line {number} should not be there.", number = number))
            }
            Some(DiffTag::Replace) if !is_obvious(expected[line], actual[line]) => {
                let (a, b) = (expected[line].chars(), actual[line].chars());
                let same = a.clone().zip(b.clone()).take_while(|(a, b)| a == b).count();
                let [a, b] = [a, b].map(|mut line| named(line.nth(same)));
                column = Some(same);
                Some(tr!(
                    "Line {number}, column {column}: expected {expected}, found {actual}.",
                    number = number,
                    column = same + 1,
                    expected = a,
                    actual = b
                ))
            }
            _ => None,
        };
        let excerpt = |whole, all: &[&'a str]| Excerpt {
            whole,
            above,
            column,
            lines: all.iter().copied().skip(above).take(WINDOW).collect(),
            marked: line - above,
            below: all.len().saturating_sub(above + WINDOW),
        };
        Self {
            expected: excerpt(wholes[0], &expected),
            actual: excerpt(wholes[1], &actual),
            difference,
        }
    }
}

/// The first lines that are missing, added or replaced.
fn first_change(expected: &[&str], actual: &[&str]) -> Option<DiffOp> {
    let same = expected
        .iter()
        .zip(actual)
        .take_while(|(a, b)| a == b)
        .count();
    // A loop can make `actual` huge, and a diff of all of it would take long.
    let [expected, actual] = [expected, actual].map(|all| &all[..all.len().min(same + DIFF_LINES)]);
    let changes = capture_diff_slices(Algorithm::Myers, expected, actual);
    changes
        .into_iter()
        .find(|change| change.tag() != DiffTag::Equal)
}

fn start_alike(a: &str, b: &str) -> bool {
    a.trim_start().chars().next() == b.trim_start().chars().next()
}

/// Describes a character, in words if it is invisible or easily mistaken for another.
fn named(character: Option<char>) -> String {
    match character {
        None => tr!("the end of the line"),
        Some(' ') => tr!("a space"),
        Some('\t') => tr!("a tab"),
        Some('\u{A0}' | '\u{202F}') => tr!("a no-break space"),
        Some('\'') => tr!("a straight apostrophe"),
        Some('’') => tr!("a curly apostrophe"),
        Some('\u{300}'..='\u{36F}') => tr!("a separate accent"),
        Some(other) => format!("`{other}`"),
    }
}
