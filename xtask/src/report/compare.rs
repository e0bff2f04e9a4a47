//! Expected against actual, laid out so that one wrong space can be seen.

use super::{Page, Tone};

/// How many lines of each text are shown, and how many of them come before the difference.
const WINDOW: usize = 12;
const LEAD: usize = 3;
const LINE_LIMIT: usize = 200;

/// Adds both texts, around their first difference, and says what that difference is.
pub fn compare(page: &mut Page, expected: &str, actual: &str) {
    let expected: Vec<&str> = expected.split_terminator('\n').collect();
    let actual: Vec<&str> = actual.split_terminator('\n').collect();
    let longest = expected.len().max(actual.len());
    let differs = (0..longest).find(|&line| expected.get(line) != actual.get(line));
    let line = differs.unwrap_or(0);
    let start = match longest > WINDOW {
        true => line.saturating_sub(LEAD),
        false => 0,
    };
    page.labelled("expected", excerpt(&expected, start, line, Tone::Good));
    page.labelled("actual", excerpt(&actual, start, line, Tone::Bad));

    let number = line + 1;
    let difference = match (expected.get(line), actual.get(line)) {
        (Some(_), None) if actual.is_empty() => return,
        (Some(_), None) => format!("Line {number} is missing."),
        (None, Some(_)) => format!("Line {number} should not be there."),
        // Two values that are short, or have nothing in common, speak for themselves.
        (Some(a), Some(b))
            if longest > 1 || (a.len().max(b.len()) > WINDOW && start_alike(a, b)) =>
        {
            format!("Line {number}, {}.", first_difference(a, b))
        }
        _ => return,
    };
    page.field("differs", &difference);
}

/// `line` cut to a length that a screen can hold.
pub fn shortened(line: &str) -> String {
    match line.char_indices().nth(LINE_LIMIT) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_string(),
    }
}

fn excerpt(lines: &[&str], start: usize, marked: usize, tone: Tone) -> Vec<String> {
    if lines.is_empty() {
        return vec![tone.paint("(nothing)")];
    }
    let end = lines.len().min(start + WINDOW);
    let omitted = |count, side| Tone::Faint.paint(format!("┆ ({count} more {side})"));
    let mut shown = Vec::from_iter((start > 0).then(|| omitted(start, "above")));
    for (index, line) in lines.iter().enumerate().take(end).skip(start) {
        shown.push(match index == marked {
            true if lines.len() > 1 => tone.paint(format!(">{}", shortened(line))),
            true => Tone::Faint.paint("│") + &tone.paint(shortened(line)),
            false => Tone::Faint.paint("│") + &Tone::Plain.paint(shortened(line)),
        });
    }
    shown.extend((end < lines.len()).then(|| omitted(lines.len() - end, "below")));
    shown
}

fn start_alike(a: &str, b: &str) -> bool {
    a.trim_start().chars().next() == b.trim_start().chars().next()
}

fn first_difference(expected: &str, actual: &str) -> String {
    let pairs = expected.chars().zip(actual.chars());
    let same = pairs.take_while(|(a, b)| a == b).count();
    format!(
        "column {}: expected {}, found {}",
        same + 1,
        named(expected.chars().nth(same)),
        named(actual.chars().nth(same))
    )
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
