//! Chooses the line of help for a compile error, among the entries of `compile_help.toml`.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Deserialize;

use crate::toolchain::Diagnostic;

static ENTRIES: LazyLock<Vec<Help>> = LazyLock::new(|| entries(include_str!("compile_help.toml")));

/// One entry. The file's first lines describe its fields.
#[derive(Debug, Deserialize)]
pub struct Help {
    codes: Vec<String>,
    line: Option<String>,
    quoted: Option<String>,
    unless: Option<String>,
    suggested: Option<String>,
    pub help: String,
    pub page: String,
}

impl Help {
    /// The first entry that fits `error`.
    pub fn for_error(error: &Diagnostic) -> Option<&'static Self> {
        (ENTRIES.iter()).find(|entry| error.is_error && entry.fits(error))
    }

    fn fits(&self, error: &Diagnostic) -> bool {
        let found = |pattern: &Option<String>, text: &str| {
            let pattern = Regex::new(pattern.as_ref()?).expect("a test compiles each pattern");
            Some(pattern.is_match(text))
        };
        let (code, clues) = (error.code.as_deref().unwrap_or_default(), &error.clues);
        self.codes.iter().any(|known| known == code)
            && found(&self.line, &clues.line) != Some(false)
            && found(&self.quoted, &clues.quoted) != Some(false)
            && found(&self.unless, &clues.quoted) != Some(true)
            && found(&self.suggested, &clues.suggested) != Some(false)
    }
}

fn entries<T: serde::de::DeserializeOwned>(text: &str) -> Vec<T> {
    #[derive(Deserialize)]
    struct File<T> {
        entry: Vec<T>,
    }
    let file: File<T> = toml::from_str(text).expect("a test reads compile_help.toml");
    file.entry
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::course::{Kit, layout};
    use crate::process::Cancel;
    use crate::toolchain::Rustc;

    #[derive(Deserialize)]
    struct Example {
        example: String,
        fix: [String; 2],
    }

    fn first_error(code: &str) -> Option<Diagnostic> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("lib.rs"), code).unwrap();
        let compiler = Rustc::new(folder.path(), "example", "lib.rs");
        let run = compiler.args(["--crate-type=lib", "--emit=metadata"]);
        let compilation = run.run(&Cancel::default()).unwrap();
        compilation.errors().next().cloned()
    }

    #[test]
    fn each_example_gets_its_own_help_and_compiles_once_it_is_fixed() {
        let examples: Vec<Example> = entries(include_str!("compile_help.toml"));
        let mut all_fixed = String::new();
        for (index, Example { example, fix }) in examples.iter().enumerate() {
            let error = first_error(example).unwrap_or_else(|| panic!("{example} compiles"));
            let chosen = Help::for_error(&error).map(|entry| &entry.help);
            assert_eq!(chosen, Some(&ENTRIES[index].help), "{example}\n{error:#?}");
            all_fixed += &format!(
                "mod m{index} {{\n{}\n}}\n",
                example.replace(&fix[0], &fix[1])
            );
        }
        assert_eq!(first_error(&all_fixed), None);
    }

    #[test]
    fn each_page_has_its_section_and_is_in_every_hand_out() {
        let kit = Kit::find().unwrap();
        for Help { page, .. } in ENTRIES.iter() {
            let (file, section) = page.split_once('#').unwrap_or((page, ""));
            assert!(file.starts_with("start/") || file.starts_with("reference/"));
            let text = kit
                .read(&format!("{}/{file}", layout::BOOK_SOURCES))
                .unwrap();
            let mut headings = text.lines().filter_map(|line| line.strip_prefix("## "));
            let id = |heading: &str| heading.to_lowercase().replace('`', "").replace(' ', "-");
            assert!(
                section.is_empty() || headings.any(|h| id(h) == section),
                "{page}"
            );
        }
    }
}
