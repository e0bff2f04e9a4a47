//! The students' book: the pages for their tracks, as sources and built.

use std::path::Path;

use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag};
use xtask::book;
use xtask::course::{Kit, KitPath, Track, layout};
use xtask::disk::{files_under, write_atomically};

use super::copy;

/// The folders of `docs/src` that every hand-out has.
const SHARED: [&str; 2] = ["start", "reference"];
/// The files that pages show or include.
const ATTACHED: [&str; 3] = [".png", ".svg", ".rs"];

/// Writes `docs/` and `book/` into `stage`.
pub fn assemble(kit: &Kit, tracks: &[&Track], stage: &Path) -> Result<()> {
    let folders: Vec<_> = SHARED
        .into_iter()
        .chain(tracks.iter().map(|t| t.name.as_str()))
        .collect();
    let is_kept = |page: &str| {
        page.split_once('/')
            .is_none_or(|(top, _)| folders.contains(&top))
    };
    let summary = summary(&kit.read(layout::SUMMARY)?, &is_kept);
    write_atomically(&stage.join(layout::SUMMARY), summary.as_bytes())?;
    for path in files_under(&kit.root, layout::DOCS)? {
        match KitPath::new(&path).inside(layout::BOOK_SOURCES) {
            Some(page) if summary.contains(&format!("({page})")) => {
                let folder = page.rsplit_once('/').map_or("", |(folder, _)| folder);
                let text =
                    without_links(&kit.read(&path)?, &|link| !is_kept(&resolved(folder, link)));
                write_atomically(&stage.join(&path), text.as_bytes())?;
            }
            Some(file) if is_kept(file) && ATTACHED.iter().any(|kind| file.ends_with(kind)) => {
                copy(&kit.root, stage, &path)?;
            }
            None if path == layout::BOOK_CONFIG || path.starts_with(layout::BOOK_THEME) => {
                copy(&kit.root, stage, &path)?;
            }
            _ => {}
        }
    }
    book::build(
        kit,
        &stage.join(layout::DOCS),
        &stage.join(layout::BUILT_BOOK),
    )
}

/// The table of contents without the pages that are left out, nor the parts that are then empty.
fn summary(text: &str, is_kept: &dyn Fn(&str) -> bool) -> String {
    let is_listed = |line: &&str| {
        let page = line
            .rsplit_once("](")
            .and_then(|(_, rest)| rest.strip_suffix(')'));
        page.is_none_or(is_kept)
    };
    let text = text
        .lines()
        .filter(is_listed)
        .collect::<Vec<_>>()
        .join("\n");
    let parts = text.split("\n# ").filter(|part| part.contains("]("));
    parts.collect::<Vec<_>>().join("\n# ") + "\n"
}

/// The page that `link` leads to from `folder`. The book's folders are one deep.
fn resolved(folder: &str, link: &str) -> String {
    match link.strip_prefix("../") {
        Some(page) => page.to_string(),
        None if folder.is_empty() => link.to_string(),
        None => format!("{folder}/{link}"),
    }
}

/// `markdown` with only the words of each link that `is_dead`.
fn without_links(markdown: &str, is_dead: &dyn Fn(&str) -> bool) -> String {
    let mut text = markdown.to_string();
    let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES)
        .into_offset_iter()
        .collect();
    // From the end, so that the earlier offsets stay true.
    for (event, range) in events.into_iter().rev() {
        if let Event::Start(Tag::Link { dest_url, .. }) = event
            && !dest_url.contains("://")
            && is_dead(&dest_url)
            && let Some((words, _)) = markdown[range.clone()].rsplit_once("](")
        {
            text.replace_range(range, &words[1..]);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_link_keeps_its_words_and_code_is_left_alone() {
        let page = "[`a`](x.md), [b](y.md), `v[0](x.md)`, [c](https://x.md)";
        assert_eq!(
            without_links(page, &|link| link.contains("x.md")),
            "`a`, [b](y.md), `v[0](x.md)`, [c](https://x.md)"
        );
    }
}
