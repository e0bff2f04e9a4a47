//! Users' text: reading it from any editor on any system, and showing it safely.

/// The text of a file in UTF-8 or UTF-16, with or without a byte-order mark, with `\n` line
/// ends. A byte that is not UTF-8 is read as Windows-1252, which Excel and older editors write.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => bytes.utf8_chunks().fold(String::new(), |mut text, chunk| {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(windows_1252));
            text
        }),
    };
    let text = text.trim_start_matches('\u{FEFF}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// It is Latin-1, with letters and signs in place of 32 control characters.
fn windows_1252(byte: u8) -> char {
    let place = usize::from(byte).wrapping_sub(0x80);
    "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ"
        .chars()
        .nth(place)
        .unwrap_or(char::from(byte))
}

/// `text` with the characters that a terminal would obey spelled out.
pub fn plain(text: &str) -> String {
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn wide(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[rstest]
    #[case::plain("// étape\n".into())]
    #[case::windows("\u{FEFF}// étape\r\n".into())]
    #[case::old_mac("// étape\r".into())]
    #[case::latin_1(b"// \xE9tape\n".into())]
    #[case::utf16_le(wide("\u{FEFF}// étape\r\n", u16::to_le_bytes))]
    #[case::utf16_be(wide("\u{FEFF}// étape\n", u16::to_be_bytes))]
    #[case::utf16_without_a_mark(wide("// étape\n", u16::to_le_bytes))]
    fn every_encoding_gives_the_same_text(#[case] bytes: Vec<u8>) {
        assert_eq!(decode(&bytes), "// étape\n");
    }

    #[test]
    fn excels_signs_are_kept() {
        assert_eq!(
            decode(b"c\x9Cur \x80\x85\x92\x9F\xA0\xFF"),
            "cœur €…’Ÿ\u{A0}ÿ"
        );
    }

    #[test]
    fn a_terminal_is_given_nothing_to_obey() {
        let shown = plain("é\x1b[2J\r\x07\u{9b}\u{202E}\n");
        assert_eq!(shown, "é\\u{1b}[2J\\r\\u{7}\\u{9b}\\u{202e}\n");
    }
}
