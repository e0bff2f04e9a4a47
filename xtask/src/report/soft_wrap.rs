//! Keeps a terminal from breaking a long line in the middle of a word.

use textwrap::core::display_width;

/// How far the later rows of a line are indented: as far as the text beside a label.
const INDENT: usize = 12;

/// `text` with spaces added, so that a terminal of `columns` starts each new row at a word. No line
/// break is added, so a long command can still be copied as one line.
pub fn soft_wrapped(text: &str, columns: usize) -> String {
    let mut padded = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut column = 0;
        for word in line.split_inclusive(' ') {
            let width = display_width(word.trim_end());
            if column + width > columns && width <= columns {
                let indent = INDENT.min(columns - width);
                padded += &" ".repeat((columns + indent).saturating_sub(column));
                column = indent;
            }
            padded += word;
            // The space after a word that ends a row is left to the next word's padding.
            let end = column + width;
            column = if end > columns { end % columns } else { end } + display_width(word) - width;
        }
    }
    padded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_starts_at_a_word() {
        let line = "  see it    cargo xtask check ants/queen_rules --test she_stays";
        let rows = Vec::from_iter(soft_wrapped(line, 32).chars());
        let rows = Vec::from_iter(rows.chunks(32).map(String::from_iter));
        let expected = [
            "  see it    cargo xtask check   ",
            "            ants/queen_rules    ",
            "            --test she_stays",
        ];
        assert_eq!(rows, expected);
        assert_eq!(soft_wrapped("abc defg hi", 8), "abc defg      hi");
    }

    #[test]
    fn what_fits_is_unchanged_and_colours_take_no_room() {
        let text = "\x1b[1mabc\x1b[0m defg\nan_overlong_word\n";
        assert_eq!(soft_wrapped(text, 8), text);
    }
}
