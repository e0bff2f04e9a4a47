//! The outline of the written report. Until a student writes in it, it is not a report.

use anyhow::Result;

use crate::course::{Kit, KitPath, layout};

/// The templates that a kit knows. A hand-out may have that of another of its tracks.
#[derive(Debug)]
pub struct ReportTemplates(Vec<String>);

impl ReportTemplates {
    /// Those of the kit's tracks or, in a hand-out, the one that came with it.
    pub fn of(kit: &Kit) -> Result<Self> {
        let of_tracks = kit
            .tracks
            .iter()
            .map(|track| track.paths().report_template());
        let mut texts = Vec::new();
        for path in of_tracks.chain([KitPath::new(layout::REPORT).pristine()]) {
            texts.extend(kit.read_optional(&path)?);
        }
        Ok(Self(texts))
    }

    /// Whether `bytes` are a template. An editor may have changed the encoding or the layout.
    pub fn is_untouched(&self, bytes: &[u8]) -> bool {
        // A hyphen more or less is how a formatter aligns a table.
        fn content(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|&c| !c.is_whitespace() && c != '-')
        }
        let is_it = |template: &String| {
            // This spares decoding a large PDF.
            bytes.len() <= 8 * template.len()
                && content(&user_text::decode(bytes)).eq(content(template))
        };
        self.0.iter().any(is_it)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("# Hours\n<!-- Say. -->\n|---|\n", true)]
    #[case("\u{FEFF}# Hours \r\n\r\n<!-- Say. -->\r\n| ----- |", true)]
    #[case("# Hours\n<!-- Say. -->\n|---|\n3", false)]
    #[case("# Hours\n<!-- Say. Three. -->\n|---|\n", false)]
    #[case("", false)]
    fn only_a_change_of_the_words_makes_a_report(#[case] text: &str, #[case] is_untouched: bool) {
        let templates = ReportTemplates(vec!["# Hours\n<!-- Say. -->\n|---|\n".into()]);
        assert_eq!(templates.is_untouched(text.as_bytes()), is_untouched);
    }
}
