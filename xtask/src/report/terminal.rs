//! Writes a failure's rows for the terminal: wrapped, coloured, and cut to what a screen can hold.

use user_text::tr;

use super::compare::Excerpt;
use super::layout::{Label, Row, Value};
use super::{Page, Tone};
use crate::toolchain::Diagnostic;

const MOST_DIAGNOSTICS: usize = 3;
/// The limit on what the student's code printed, and on its panic's message.
pub const MOST_LINES: usize = 20;
const LINE_LIMIT: usize = 200;

pub fn write<'a>(page: &mut Page, rows: impl IntoIterator<Item = Row<'a>>) {
    let mut is_in_a_list = false;
    let mut room_for_messages = MOST_DIAGNOSTICS;
    for Row { label, value } in rows {
        match value {
            Value::Prose(text) if label == Label::None => page.prose(2, &text),
            Value::Prose(text) if matches!(label, Label::What | Label::ToDo) => {
                let lines = Vec::from_iter(text.lines().take(MOST_LINES).map(shortened));
                page.field(&label.text(), &lines.join("\n"));
            }
            Value::Prose(text) => page.field(&label.text(), &text),
            Value::Compared(excerpt) => {
                let tone = match label {
                    Label::Expected => Tone::Good,
                    _ => Tone::Bad,
                };
                page.labelled(&label.text(), painted(&excerpt, tone));
            }
            Value::Output(text) => printed(page, text, MOST_LINES),
            Value::Place(at) => page.action(&label.text(), at),
            Value::Page(path) => page.action(&label.text(), path),
            Value::Errors(errors) => {
                messages(page, errors, room_for_messages);
                room_for_messages = room_for_messages.saturating_sub(errors.len());
            }
            Value::Wanted { item, flaw, at } => {
                if !std::mem::replace(&mut is_in_a_list, true) {
                    page.gap();
                }
                page.line(format!("    {}", Tone::Action.paint(item)));
                if let Some(flaw) = flaw {
                    page.prose(6, &flaw);
                }
                if let Some(at) = at {
                    page.line(format!("      {}", Tone::Faint.paint(at)));
                }
            }
        }
    }
}

/// Adds the first `most` lines that the student's own `println!` and `dbg!` wrote.
pub fn printed(page: &mut Page, text: &str, most: usize) {
    let lines = text.lines().take(most).map(quoted);
    let more = text.lines().count().saturating_sub(most);
    let more = (more > 0).then(|| omitted(tr!("({count} more below)", count = more)));
    page.labelled(&Label::Printed.text(), lines.chain(more));
}

/// Adds the compiler's first few messages, with help on the first.
pub fn diagnostics(page: &mut Page, all: &[Diagnostic]) {
    write(page, super::layout::of_errors(all));
}

/// Adds the first `most` of the compiler's messages, as it wrote them.
fn messages(page: &mut Page, all: &[Diagnostic], most: usize) {
    for diagnostic in all.iter().take(most) {
        page.gap();
        for (index, line) in diagnostic.text.lines().enumerate() {
            let tone = match (index, diagnostic.is_error) {
                (0, true) => Tone::Bad,
                (0, false) => Tone::Careful,
                _ => Tone::Plain,
            };
            page.line(format!("  {}", tone.paint(line)));
        }
    }
    if all.len() > most {
        page.gap();
        let more = all.len() - most;
        page.prose(
            2,
            &tr!("({more} more will show once these are fixed)", more = more),
        );
    }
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
            quoted(line)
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
fn omitted(note: String) -> String {
    Tone::Faint.paint(format!("┆ {note}"))
}

fn quoted(line: &str) -> String {
    Tone::Faint.paint("│") + &Tone::Plain.paint(shortened(line))
}

fn shortened(line: &str) -> String {
    user_text::cut(line, LINE_LIMIT, "…")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn shown(expected: &str, actual: &str) -> String {
        let mut page = Page::default();
        write(
            &mut page,
            crate::report::layout::of_mismatch(expected, actual),
        );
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
