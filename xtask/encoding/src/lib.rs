//! Step files and scripts come from every editor on every system.

/// The text of a file in UTF-8 or UTF-16, with or without a byte-order mark, with `\n` line
/// ends. A byte that is not UTF-8 is read as Latin-1, which French editors may still write.
pub fn decode(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => bytes.utf8_chunks().fold(String::new(), |mut text, chunk| {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(char::from));
            text
        }),
    };
    let text = text.trim_start_matches('\u{FEFF}');
    text.replace("\r\n", "\n").replace('\r', "\n")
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
}
