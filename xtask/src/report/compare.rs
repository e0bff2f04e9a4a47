//! Compares a test's expected and actual texts, laid out so that even one wrong space can be seen.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};
use user_text::tr;

use super::{Page, Tone};

/// How many lines of each text are shown.
const WINDOW: usize = 12;
/// How many of the lines shown come before the difference.
const LEAD: usize = 3;
const DIFF_LINES: usize = 200;
const LINE_LIMIT: usize = 200;

/// Two texts, around their first difference.
#[derive(Debug)]
pub struct Comparison<'a> {
    /// What the rule asks for.
    pub expected: Excerpt<'a>,
    /// What the code did.
    pub actual: Excerpt<'a>,
    /// The first difference in a sentence. `None` if it is obvious from the texts.
    pub difference: Option<String>,
    /// If `difference` names a character, the index of that character in the marked lines.
    pub column: Option<usize>,
}

/// Some lines of a text.
#[derive(Debug)]
pub struct Excerpt<'a> {
    /// How many lines are left out before the excerpt.
    pub above: usize,
    pub lines: Vec<&'a str>,
    /// The index in `lines` of the difference. It is past the end if that line is missing.
    pub marked: usize,
    /// How many lines are left out after the excerpt.
    pub below: usize,
}

impl<'a> Comparison<'a> {
    /// Finds the first difference.
    pub fn new(expected: &'a str, actual: &'a str) -> Self {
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
        let excerpt = |all: &[&'a str]| Excerpt {
            above,
            lines: all.iter().copied().skip(above).take(WINDOW).collect(),
            marked: line - above,
            below: all.len().saturating_sub(above + WINDOW),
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
        Self {
            expected: excerpt(&expected),
            actual: excerpt(&actual),
            difference,
            column,
        }
    }
}

/// Adds both texts, around their first difference, and says what that difference is.
pub fn compare(page: &mut Page, expected: &str, actual: &str) {
    let comparison = Comparison::new(expected, actual);
    page.labelled(&tr!("expected"), painted(&comparison.expected, Tone::Good));
    page.labelled(&tr!("actual"), painted(&comparison.actual, Tone::Bad));
    if let Some(difference) = &comparison.difference {
        page.field(&tr!("differs"), difference);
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

/// `line` cut to a length that a screen can hold.
pub fn shortened(line: &str) -> String {
    user_text::cut(line, LINE_LIMIT, "…")
}

fn painted(excerpt: &Excerpt, tone: Tone) -> Vec<String> {
    if excerpt.lines.is_empty() {
        return vec![tone.paint(tr!("(nothing)"))];
    }
    let mut shown = Vec::new();
    if excerpt.above > 0 {
        shown.push(omitted(tr!("({count} more above)", count = excerpt.above)));
    }
    for (index, line) in excerpt.lines.iter().enumerate() {
        shown.push(if index != excerpt.marked {
            Tone::Faint.paint("│") + &Tone::Plain.paint(shortened(line))
        } else if excerpt.lines.len() > 1 {
            tone.paint(format!(">{}", shortened(line)))
        } else {
            Tone::Faint.paint("│") + &tone.paint(shortened(line))
        });
    }
    if excerpt.below > 0 {
        shown.push(omitted(tr!("({count} more below)", count = excerpt.below)));
    }
    shown
}

/// The line that takes the place of lines that are left out.
pub fn omitted(note: String) -> String {
    Tone::Faint.paint(format!("┆ {note}"))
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

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn shown(expected: &str, actual: &str) -> String {
        let mut page = Page::default();
        compare(&mut page, expected, actual);
        anstream::adapter::strip_str(&page.to_string()).to_string()
    }

    #[rstest]
    #[case("a\n  b", "a\n b", "Line 2, column 2: expected a space, found `b`.")]
    #[case("a\nb", "a\nb ", "expected the end of the line, found a space")]
    #[case("Le village s'endort", "Le village s’endort", "found a curly")]
    #[case("a\nb", "a", "Line 2 is missing.")]
    #[case("a\nb\nc", "a\nc", "Line 2 is missing.")]
    #[case("a\nc", "a\nb\nc", "Line 2 should not be there.")]
    #[case("", "a", "Line 1 should not be there.")]
    #[case("a", "", "actual    (nothing)")]
    fn the_difference_is_named(#[case] expected: &str, #[case] actual: &str, #[case] says: &str) {
        let text = shown(expected, actual);
        assert!(text.contains(says), "{text}");
    }

    #[test]
    fn a_count_beside_its_range_needs_no_column() {
        assert!(!shown("from 300 to 500", "530").contains("column"));
    }

    #[test]
    fn long_texts_are_shown_around_the_difference() {
        let expected: String = (1..=40).map(|n| format!("line {n}\n")).collect();
        let text = shown(&expected, &expected.replace("line 20", "oops"));
        for part in ["(16 more above)", ">line 20", ">oops", "(12 more below)"] {
            assert!(text.contains(part), "{text}");
        }
    }
}
