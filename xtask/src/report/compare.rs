//! Expected against actual, laid out so that one wrong space can be seen.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices};

use super::{Page, Tone};

/// How many lines of each text are shown, and how many of them come before the difference.
const WINDOW: usize = 12;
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
    /// That difference in a sentence, unless the texts speak for themselves.
    pub difference: Option<String>,
    /// If the sentence names a character, how many come before it in the marked lines.
    pub column: Option<usize>,
}

/// Some lines of a text.
#[derive(Debug)]
pub struct Excerpt<'a> {
    /// How many are left out before them.
    pub above: usize,
    /// The lines.
    pub lines: Vec<&'a str>,
    /// The place of the difference among them. It is past the end if that line is missing.
    pub marked: usize,
    /// How many are left out after them.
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
        // Two values that are short, or have nothing in common, speak for themselves.
        let is_plain = |a: &str, b: &str| {
            longest == 1 && (a.len().max(b.len()) <= WINDOW || !start_alike(a, b))
        };
        let (number, mut column) = (line + 1, None);
        let difference = match change.map(DiffOp::tag) {
            Some(DiffTag::Delete) if !actual.is_empty() => {
                Some(format!("Line {number} is missing."))
            }
            Some(DiffTag::Insert) => Some(format!("Line {number} should not be there.")),
            Some(DiffTag::Replace) if !is_plain(expected[line], actual[line]) => {
                let (a, b) = (expected[line].chars(), actual[line].chars());
                let same = a.clone().zip(b.clone()).take_while(|(a, b)| a == b).count();
                let [a, b] = [a, b].map(|mut line| named(line.nth(same)));
                column = Some(same);
                Some(format!(
                    "Line {number}, column {}: expected {a}, found {b}.",
                    same + 1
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
    page.labelled("expected", painted(&comparison.expected, Tone::Good));
    page.labelled("actual", painted(&comparison.actual, Tone::Bad));
    if let Some(difference) = &comparison.difference {
        page.field("differs", difference);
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
        return vec![tone.paint("(nothing)")];
    }
    let omitted = |count, side| Tone::Faint.paint(format!("┆ ({count} more {side})"));
    let mut shown = Vec::new();
    if excerpt.above > 0 {
        shown.push(omitted(excerpt.above, "above"));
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
        shown.push(omitted(excerpt.below, "below"));
    }
    shown
}

fn start_alike(a: &str, b: &str) -> bool {
    a.trim_start().chars().next() == b.trim_start().chars().next()
}

/// Names the characters that look like others, or like nothing.
fn named(character: Option<char>) -> String {
    match character {
        None => "the end of the line".into(),
        Some(' ') => "a space".into(),
        Some('\t') => "a tab".into(),
        Some('\u{A0}' | '\u{202F}') => "a no-break space".into(),
        Some('\'') => "a straight apostrophe".into(),
        Some('’') => "a curly apostrophe".into(),
        Some('\u{300}'..='\u{36F}') => "a separate accent".into(),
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
