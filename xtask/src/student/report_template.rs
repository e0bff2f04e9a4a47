//! Recognises the template of the written report, so that an untouched one is not taken for work.

use anyhow::Result;

use crate::course::{Kit, KitPath, layout};

/// Every template in a kit, since a hand-out's `report.md` may come from another of its tracks.
#[derive(Debug)]
pub struct ReportTemplates(Vec<String>);

impl ReportTemplates {
    /// Reads the template of each track and, in a hand-out, the original `report.md`.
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

    /// Adds other texts that a hand-out may have had, such as translations.
    pub fn and(mut self, others: Vec<String>) -> Self {
        self.0.extend(others);
        self
    }

    /// Whether `bytes` are a template, even if an editor has changed the encoding or the layout.
    pub fn is_untouched(&self, bytes: &[u8]) -> bool {
        // Hyphens are ignored because a formatter adds and removes them to align a table.
        fn content(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|&c| !c.is_whitespace() && c != '-')
        }
        let is_match = |template: &String| {
            // Check the size first, to avoid decoding a large PDF.
            bytes.len() <= 8 * template.len()
                && content(&user_text::decode(bytes)).eq(content(template))
        };
        self.0.iter().any(is_match)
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
