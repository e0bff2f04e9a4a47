//! Compares a language's catalogues with the sources.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
use user_text::language::FOLDER;
use user_text::{Catalogue, Template};
use xtask::course::Kit;

use super::literals::Message;
use super::{PAGES, sources};

/// How one file of a language stands.
#[derive(Debug)]
pub struct Status {
    pub path: String,
    /// Each text that belongs in the file, in the order of the sources, with its translation.
    pub entries: Vec<(String, Option<String>)>,
    /// The entries whose English is in no source any more, each with its translation.
    pub outdated: Vec<(String, String)>,
}

impl Status {
    /// Each file of `language`. An instructor's own track counts only if it has a catalogue.
    pub fn of(kit: &Kit, language: &str) -> Result<Vec<Self>> {
        let mut files = vec![(sources::FEEDBACK.to_string(), sources::feedback(kit)?)];
        for track in [None].into_iter().chain(kit.tracks.iter().map(Some)) {
            let file = sources::file_of_messages(track);
            let has_one = kit.root.join(path(language, &file)).is_file();
            if has_one || track.is_none_or(|track| track.has_house_style) {
                files.push((file, sources::messages(kit, track)?));
                files.push((
                    sources::file_of_pages(track),
                    sources::passages_of_pages(kit, track)?,
                ));
            }
        }
        let of_file = |(file, messages): (String, Vec<Message>)| {
            let (mut known, mut seen) = (entries(kit, language, &file)?, HashSet::new());
            let wanted = messages.into_iter().filter_map(
                |Message {
                     english,
                     is_required,
                 }| {
                    let is_wanted = is_required || known.contains_key(&english);
                    (is_wanted && seen.insert(english.clone())).then(|| {
                        let translation = known.remove(&english).flatten();
                        (english, translation)
                    })
                },
            );
            let entries = wanted.collect();
            let outdated = known
                .into_iter()
                .map(|(english, text)| (english, text.unwrap_or_default()));
            let outdated = Vec::from_iter(BTreeSet::from_iter(outdated));
            Ok(Self {
                path: path(language, &file),
                entries,
                outdated,
            })
        };
        files.into_iter().map(of_file).collect()
    }

    /// What is wrong with the file, with a line for each text.
    pub fn problems(&self) -> Vec<String> {
        let is_of_pages = self.path.contains(&format!("/{PAGES}/"));
        let of_entry = |(english, translation): &(String, Option<String>)| match translation {
            None => Some(format!("to translate: {english:?}")),
            Some(text) if text.is_empty() => None,
            Some(text) => (fixed_parts(english, is_of_pages) != fixed_parts(text, is_of_pages))
                .then(|| format!("other placeholders or links than the English: {text:?}")),
        };
        let outdated = self
            .outdated
            .iter()
            .map(|(english, text)| format!("outdated: {english:?}, which was {text:?}"));
        self.entries
            .iter()
            .filter_map(of_entry)
            .chain(outdated)
            .collect()
    }
}

/// What a translation must keep: its links' targets, and its placeholders. A page has braces of its
/// own in its code, so only those outside backquotes count there.
fn fixed_parts(text: &str, is_of_pages: bool) -> BTreeSet<String> {
    let prose = String::from_iter(text.split('`').step_by(if is_of_pages { 2 } else { 1 }));
    let targets = prose
        .split("](")
        .skip(1)
        .filter_map(|rest| rest.split(')').next());
    targets
        .map(String::from)
        .chain(Template::new(&prose).holes)
        .collect()
}

fn path(language: &str, file: &str) -> String {
    format!("{FOLDER}/{language}/{file}")
}

pub(super) fn entries(
    kit: &Kit,
    language: &str,
    file: &str,
) -> Result<HashMap<String, Option<String>>> {
    let path = kit.root.join(path(language, file));
    Ok(match path.is_file() {
        true => Catalogue::read_file(&path)?,
        false => HashMap::new(),
    })
}

/// A catalogue's file, with each translation on the line under its English.
pub fn as_json<'a>(entries: impl IntoIterator<Item = (&'a str, Option<&'a str>)>) -> String {
    let mut seen = HashSet::new();
    let entries = entries
        .into_iter()
        .filter(|(english, _)| seen.insert(*english));
    let entry = |(english, text)| {
        format!(
            "{}:\n  {}",
            serde_json::json!(english),
            serde_json::json!(text)
        )
    };
    format!(
        "{{\n{}\n}}\n",
        Vec::from_iter(entries.map(entry)).join(",\n")
    )
}
