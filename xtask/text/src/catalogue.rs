//! One language's translations. A catalogue is a folder of JSON files, each an object from English
//! texts to their translations. An empty translation keeps the English.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;
use std::{fs, io};

use crate::Template;

/// The entry for the sign between a number's whole part and its decimals.
pub const DECIMAL_POINT: &str = "@decimal point";
/// The entry for the number below which a count takes the singular. Without it, only 1 does.
pub const SINGULAR_BELOW: &str = "@singular below";

/// The translations of one language.
#[derive(Debug, Default)]
pub struct Catalogue {
    /// The name of the language's folder, such as `fr`.
    pub language: String,
    /// Each English text that has a translation.
    pub entries: HashMap<String, String>,
    /// The entries that have holes, with the most specific first.
    templates: OnceLock<Vec<(Template, Template)>>,
}

impl Catalogue {
    /// A catalogue with no file behind it.
    pub fn new(language: &str, entries: HashMap<String, String>) -> Self {
        Self {
            language: language.into(),
            entries,
            templates: OnceLock::new(),
        }
    }

    /// Reads the JSON files that are directly in `folder`.
    pub fn read(language: &str, folder: &Path) -> io::Result<Self> {
        let mut paths = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|it| it.path()));
        paths.retain(|path| path.extension().is_some_and(|kind| kind == "json"));
        paths.sort();
        let mut entries = HashMap::new();
        for path in paths {
            let all = Self::read_file(&path)?.into_iter();
            let all = all.filter_map(|(english, text)| Some((english, text?)));
            entries.extend(all.filter(|(_, text)| !text.is_empty()));
        }
        Ok(Self::new(language, entries))
    }

    /// One file's entries. A text that is still to translate has `None`.
    pub fn read_file(path: &Path) -> io::Result<HashMap<String, Option<String>>> {
        serde_json::from_str(&crate::decode(&fs::read(path)?))
            .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
    }

    /// The translation of exactly `english`.
    pub fn get(&self, english: &str) -> Option<&str> {
        self.entries.get(english).map(String::as_str)
    }

    /// Translates a text that `format!` has already filled in, such as a test's situation. What
    /// stands in the holes is translated in turn. Anything unknown stays as it is.
    pub fn translate(&self, text: &str) -> String {
        let core = text.trim();
        if let Some(known) = self.get(text) {
            return known.into();
        }
        if core.len() < text.len()
            && let Some(known) = self.get(core)
        {
            return text.replacen(core, known, 1);
        }
        for (english, translation) in self.templates() {
            // A hole takes several lines only in a template that is made for them.
            let has_lines = || english.filled(&[]).contains('\n');
            if let Some(values) = english.values_in(text)
                && (!text.contains('\n') || has_lines())
            {
                let values = english.holes.iter().zip(values);
                let values = values.map(|(name, value)| (name.as_str(), self.translate(value)));
                return translation.filled(&Vec::from_iter(values));
            }
        }
        if !text.contains('\n') {
            return text.into();
        }
        Vec::from_iter(text.split('\n').map(|line| self.translate(line))).join("\n")
    }

    fn templates(&self) -> &[(Template, Template)] {
        self.templates.get_or_init(|| {
            let mut entries = Vec::from_iter(&self.entries);
            entries.sort();
            let mut all = Vec::new();
            for (english, text) in entries {
                all.extend(templates(
                    english.trim_end_matches('\n'),
                    text.trim_end_matches('\n'),
                ));
                // A test may show one line of an entry among other lines.
                if english.lines().count() > 1 && english.lines().count() == text.lines().count() {
                    all.extend(
                        english
                            .lines()
                            .zip(text.lines())
                            .filter_map(|(a, b)| templates(a, b)),
                    );
                }
            }
            all.sort_by_key(|(english, _)| Reverse(english.fixed_length()));
            all
        })
    }
}

/// An entry as two templates, if it has holes. One that starts or ends as a piece of a longer text
/// does, such as `, then stop`, gets a hole for the rest.
fn templates(english: &str, translation: &str) -> Option<(Template, Template)> {
    let before = if english.starts_with([',', ';']) {
        "{_before}"
    } else {
        ""
    };
    let after = if english.ends_with(' ') {
        "{_after}"
    } else {
        ""
    };
    let template = |text| Template::new(&format!("{before}{text}{after}"));
    let english = (english.contains('{') || before != after).then(|| template(english))?;
    // With less fixed text, a template would match what it was not made for.
    (english.fixed_length() >= 5).then(|| (english, template(translation)))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("a sheep", "un mouton")]
    #[case("a sheep eats a sheep", "un mouton mange un mouton")]
    #[case("turn 3 of Ada", "Ada, tour 3")]
    #[case("these cells:\n#*\na sheep", "ces cases :\n#*\nun mouton")]
    #[case("  a sheep\nWolf { eats: 1 }", "  un mouton\nWolf { eats: 1 }")]
    #[case("a sheep, then stop, then stop", "un mouton, puis fin, puis fin")]
    #[case("a: b", "a: b")]
    fn a_filled_text_is_translated_by_its_template(#[case] text: &str, #[case] expected: &str) {
        let entries = [
            ("a sheep", "un mouton"),
            ("{eater} eats {food:?}", "{eater} mange {food}"),
            (", then stop", ", puis fin"),
            ("turn {} of {}", "{1}, tour {0}"),
            ("these cells:\n{}", "ces cases :\n{}"),
            ("{label}: {text}", "{label} : {text}"),
        ];
        let entries = entries.map(|(english, french)| (english.into(), french.into()));
        assert_eq!(
            Catalogue::new("fr", entries.into()).translate(text),
            expected
        );
    }
}
