//! Students' text in other languages: finding it in the sources, and rendering files with it.
//!
//! A language is a folder of `docs/lang`. The files directly in it are for messages, which the tool
//! translates as it shows them. Those in its folder `pages` are for the book and for the comments
//! of the tracks' code, which are translated once, when a hand-out or the book is made.

mod comments;
mod literals;
mod markdown;
mod sources;
mod status;

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use user_text::language::FOLDER;
use user_text::{Catalogue, Language};
use xtask::course::{Kit, KitPath, Track};

pub use sources::HANDOUT_README;
pub use status::{Status, as_json};

/// The folder of a language that has the catalogues of pages and comments.
const PAGES: &str = "pages";

/// One text of a page or of a source file, with the way to put its translation in its place.
struct Passage {
    /// The text as a catalogue has it.
    english: String,
    range: Range<usize>,
    shape: Shape,
}

enum Shape {
    /// The translation goes in as it is.
    Plain,
    /// A heading keeps this id, so that links to it work in every language.
    Heading(String),
    /// The translation is wrapped, and each later line starts with this.
    Comment(String),
    /// The translation is inside a string literal.
    Quoted,
}

/// The passages of the file at `path`, whose text is `text`.
fn passages(path: &str, text: &str) -> Vec<Passage> {
    match path.rsplit('.').next() {
        Some("md") => markdown::passages(
            text,
            !path.ends_with("SUMMARY.md")
                && !path.ends_with("README.md")
                && !path.ends_with("report_template.md"),
        ),
        Some("rs") => comments::passages(text),
        _ => literals::of_theme(text),
    }
}

/// Translates the file at `path` from the first of `catalogues`. The text of a `todo!` may also come
/// from the second, which has the messages.
fn rendered_text(path: &str, text: &str, catalogues: &[&Catalogue]) -> String {
    let mut rendered = text.to_string();
    let mut passages = passages(path, text);
    // Replace from the end, so that the earlier offsets stay valid.
    passages.sort_by_key(|passage| passage.range.start);
    for Passage {
        english,
        range,
        shape,
    } in passages.into_iter().rev()
    {
        let count = if matches!(shape, Shape::Quoted) { 2 } else { 1 };
        if let Some(translation) = catalogues
            .iter()
            .take(count)
            .find_map(|it| it.get(&english))
        {
            let translation = match shape {
                Shape::Plain => translation.to_string(),
                Shape::Heading(id) => format!("{translation} {{#{id}}}"),
                Shape::Comment(start) => comments::wrapped(translation, &start),
                Shape::Quoted => translation.replace('\\', "\\\\").replace('"', "\\\""),
            };
            rendered.replace_range(range, &translation);
        }
    }
    rendered
}

/// `kit`, with its book and its code's comments in `language`. Only those of `tracks` are rendered.
pub fn rendered(kit: &Kit, language: &Language, tracks: &[&Track]) -> Result<Kit> {
    let mut texts = kit.rendered.clone();
    if let Some(messages) = language.catalogue() {
        let groups = tracks.iter().map(|&track| Some(track)).chain([None]);
        for track in groups {
            let pages = pages_of(kit, language, track)?;
            for path in sources::pages(kit, track)? {
                let text = rendered_text(&path, &kit.read(&path)?, &[&pages, messages]);
                texts.insert(path, text);
            }
        }
    }
    Kit::open_rendered(&kit.root, texts)
}

/// Translates Markdown whose passages are among the messages, as those of the credits are.
pub fn page_in_current_language(page: &str) -> String {
    let language = Language::current();
    rendered_text("README.md", page, language.catalogue().as_slice())
}

/// The written report's template of each track, in each language but English.
pub fn report_templates(kit: &Kit) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for track in &kit.tracks {
        let path = track.paths().report_template();
        let Some(text) = kit.read_optional(&path)? else {
            continue;
        };
        for name in &Language::names(&kit.root)[1..] {
            let pages = catalogue(kit, name, &sources::file_of_pages(Some(track)))?;
            all.push(rendered_text(&path, &text, &[&pages]));
        }
    }
    Ok(all)
}

fn pages_of(kit: &Kit, language: &Language, track: Option<&Track>) -> Result<Catalogue> {
    catalogue(kit, language.name(), &sources::file_of_pages(track))
}

/// One file of a language. A missing one is empty: an instructor's own track needs none.
fn catalogue(kit: &Kit, language: &str, file: &str) -> Result<Catalogue> {
    let entries = status::entries(kit, language, file)?.into_iter();
    let entries = entries.filter_map(|(english, text)| Some((english, text?)));
    let entries = entries.filter(|(_, text)| !text.is_empty());
    Ok(Catalogue::new(language, entries.collect()))
}

/// The catalogues of messages that the hand-out in `stage` needs, each with its path. They have
/// nothing on a step or a hint that is not handed out.
pub fn for_handout(kit: &Kit, tracks: &[&Track], stage: &Path) -> Result<Vec<(KitPath, String)>> {
    let mut handout = Kit::open(stage)?;
    let mut of_tracks = Vec::new();
    // The catalogues know each `todo!` by its English, which the stage may no longer have.
    for step in tracks.iter().flat_map(|track| &track.steps) {
        handout
            .rendered
            .insert(step.solution(), kit.read(&step.solution())?);
    }
    for track in &handout.tracks {
        let messages = sources::messages(&handout, Some(track))?;
        of_tracks.push((sources::file_of_messages(Some(track)), messages));
    }
    let mut files = Vec::new();
    for language in &Language::names(&kit.root)[1..] {
        let path = |file: &str| KitPath::new(&format!("{FOLDER}/{language}/{file}"));
        let of_tool = path(&sources::file_of_messages(None));
        files.extend(kit.read_optional(&of_tool)?.map(|text| (of_tool, text)));
        for (file, messages) in &of_tracks {
            let known = catalogue(kit, language, file)?;
            let texts = messages.iter().map(|message| &message.english);
            let entries = texts.filter_map(|text| Some((text.as_str(), Some(known.get(text)?))));
            files.push((path(file), as_json(entries)));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn in_capitals(path: &str, text: &str) -> String {
        let english = passages(path, text).into_iter().map(|it| it.english);
        let entries = english.map(|text| (text.clone(), text.to_uppercase()));
        rendered_text(path, text, &[&Catalogue::new("xx", entries.collect())])
    }

    #[test]
    fn a_page_keeps_its_code_its_markers_and_its_ids() {
        let page = "## The `Ord` trait\n\nOne\nline.\n<!-- only: kit -->\n- an item\n\n| a cell | `code` |\n|---|---|\n\n\
                    <details><summary>Answer</summary>\n\n```rust\nlet a = 1; // one loaf\n```\n";
        let expected = "## THE `ORD` TRAIT {#the-ord-trait}\n\nONE LINE.\n<!-- only: kit -->\n- AN ITEM\n\n| A CELL | `code` |\n|---|---|\n\n\
                        <details><summary>ANSWER</summary>\n\n```rust\nlet a = 1; // ONE LOAF\n```\n";
        assert_eq!(in_capitals("a.md", page), expected);
    }

    #[test]
    fn a_solution_keeps_its_code_and_its_markers() {
        let code = "//! Check:   cargo xtask\n/// Two\n/// lines.\nfn f() {\n    // BEGIN ANSWER\n    \"a b\"\n    \
                    // STUB // Add one.\n    // STUB todo!(\"add \\\"it\\\"\")\n    // END ANSWER\n}\n";
        let expected = "//! CHECK: cargo xtask\n/// TWO LINES.\nfn f() {\n    // BEGIN ANSWER\n    \"a b\"\n    \
                        // STUB // ADD ONE.\n    // STUB todo!(\"ADD \\\"IT\\\"\")\n    // END ANSWER\n}\n";
        assert_eq!(in_capitals("a.rs", code), expected);
    }
}
