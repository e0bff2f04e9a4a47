//! Decodes a file's bytes, whichever editor and system wrote them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The text of a file in UTF-8, in UTF-16 with its byte-order mark, or in an older encoding such
/// as Windows-1252. Its lines end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The hint makes an unclear case Windows-1252, which a French Excel writes.
    let encoding: &Encoding = detector.guess(Some(b"fr"), Utf8Detection::Allow);
    let (text, ..) = encoding.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn wide(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[rstest]
    #[case::escape_controls("// étape\n".into())]
    #[case::windows("\u{FEFF}// étape\r\n".into())]
    #[case::old_mac("// étape\r".into())]
    #[case::latin_1(b"// \xE9tape\n".into())]
    #[case::utf16_le(wide("\u{FEFF}// étape\r\n", u16::to_le_bytes))]
    #[case::utf16_be(wide("\u{FEFF}// étape\n", u16::to_be_bytes))]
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

    #[rstest]
    fn a_short_name_in_windows_1252_is_not_taken_for_another_encoding(
        #[values("Zoé", "Éloïse", "José Muñoz", "Søren Ærø", "João", "Ömer Çelik", "à")] name: &str,
    ) {
        let bytes: Vec<u8> = name.chars().map(|c| u8::try_from(c).unwrap()).collect();
        assert_eq!(decode(&bytes), name);
    }
}
