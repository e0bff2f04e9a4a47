//! Makes users' text safe to print on a terminal.

/// Escapes control characters, apart from newline and tab, and the marks that reorder text.
pub fn escape_controls(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        let reorders = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if (c.is_control() && c != '\n' && c != '\t') || reorders {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_is_given_nothing_to_obey() {
        let shown = escape_controls("é\x1b[2J\r\x07\u{9b}\u{202E}\n");
        assert_eq!(shown, "é\\u{1b}[2J\\r\\u{7}\\u{9b}\\u{202e}\n");
    }
}
