//! Two versions of a file, side by side.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Page, Tone, escape_controls};

/// On a narrower terminal two columns of code are unreadable, so the texts go one after the other.
const LEAST_WIDTH: usize = 100;

/// Lays out two `(title, text)` pairs. Equal lines face each other, and `|` marks the rest.
pub fn side_by_side([left, right]: [(&str, &str); 2], width: usize) -> Page {
    let mut page = Page::default();
    if width < LEAST_WIDTH {
        for (title, text) in [left, right] {
            page.heading(Tone::Strong, title);
            page.line(Tone::Plain.paint(text.trim_end()));
        }
        return page;
    }
    let column = (width - 3) / 2;
    let mut row = |texts: [&str; 2], mark: char, tone: Tone| {
        let [a, b] = texts.map(|text| {
            escape_controls(text)
                .replace('\t', "    ")
                .chars()
                .collect::<Vec<_>>()
        });
        let (mut a, mut b) = (a.chunks(column), b.chunks(column));
        for _ in 0..a.len().max(b.len()).max(1) {
            let [a, b] = [a.next(), b.next()]
                .map(|part| part.unwrap_or_default().iter().collect::<String>());
            page.line(tone.paint(format!("{a:column$} {mark} {b}").trim_end()));
        }
    };
    row([left.0, right.0], ' ', Tone::Strong);
    let [old, new] = [left.1, right.1].map(|text| text.lines().collect::<Vec<_>>());
    for change in capture_diff_slices(Algorithm::Patience, &old, &new) {
        let (tag, in_old, in_new) = change.as_tag_tuple();
        let (old, new) = (&old[in_old], &new[in_new]);
        let (mark, tone) = if tag == DiffTag::Equal {
            (' ', Tone::Faint)
        } else {
            ('|', Tone::Plain)
        };
        for index in 0..old.len().max(new.len()) {
            row(
                [old, new].map(|lines| lines.get(index).copied().unwrap_or_default()),
                mark,
                tone,
            );
        }
    }
    page
}
