//! The book in a hand-out: only the pages for its tracks and steps, both as sources and built.

use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::value;
use user_text::Language;
use xtask::cache::scratch_folder;
use xtask::commands::mdbook;
use xtask::course::{Kit, KitPath, layout};
use xtask::disk::{files_under, write_atomically};

use super::{Handout, copy_rendered, pages};
use crate::book;
use crate::translation;

/// The folders of `docs/src` that every hand-out has.
const SHARED: [&str; 2] = ["start", "reference"];
/// The one page at the top of `docs/src` that is for instructors.
const CHANGELOG: &str = "changelog.md";
/// The extensions of the files that pages show or include.
const ATTACHED: [&str; 3] = [".png", ".svg", ".rs"];

/// Writes `docs/` and `book/` into `stage`. `english` is the kit before it was rendered in the
/// hand-out's language. The book is also built in each other language, in a folder of `book/`.
pub fn assemble(handout: &Handout, english: &Kit, stage: &Path) -> Result<()> {
    let (kit, staged) = (handout.kit, Kit::open(stage)?);
    let built = stage.join(layout::BUILT_BOOK);
    let own = handout.language()?;
    own.speak(|| {
        write_sources(handout, &staged, stage)?;
        book::build(
            kit,
            mdbook(kit, &stage.join(layout::DOCS))?,
            &staged,
            &built,
        )
    })?;
    for name in Language::names(&kit.root)
        .iter()
        .filter(|name| *name != own.name())
    {
        let (language, folder) = (Language::load(&kit.root, name)?, scratch_folder(kit)?);
        let kit = &translation::rendered(english, &language, &handout.tracks())?;
        language.speak(|| write_sources(&handout.from(kit), &staged, folder.path()))?;
        let sources = folder.path().join(layout::DOCS);
        book::build_pages(mdbook(kit, &sources)?, &built.join(name))?;
    }
    Ok(())
}

/// Writes `docs/` under `stage`. The steps of `staged` have the points that students see.
fn write_sources(handout: &Handout, staged: &Kit, stage: &Path) -> Result<()> {
    let kit = handout.kit;
    let summary = summary(&read(handout, layout::SUMMARY)?, &|page| {
        is_kept(handout, page)
    });
    write_atomically(&stage.join(layout::SUMMARY), summary.as_bytes())?;
    let (mut all_pages, mut attached) = (String::new(), Vec::new());
    for path in files_under(&kit.root, layout::DOCS)? {
        match KitPath::new(&path).inside(layout::BOOK_SOURCES) {
            Some(name) if summary.contains(&format!("({name})")) => {
                let text = page(handout, name, &summary)?;
                let text = book::points::on_page(staged, &KitPath::new(&path), &text);
                write_atomically(&stage.join(&path), text.as_bytes())?;
                all_pages += &text;
            }
            Some(file)
                if is_kept(handout, file) && ATTACHED.iter().any(|kind| file.ends_with(kind)) =>
            {
                attached.push(path.clone());
            }
            None if path.starts_with(layout::BOOK_THEME) => copy_rendered(kit, stage, &path)?,
            _ => {}
        }
    }
    attached.retain(|path| {
        path.rsplit('/')
            .next()
            .is_some_and(|name| all_pages.contains(name))
    });
    attached
        .iter()
        .try_for_each(|path| copy_rendered(kit, stage, path))?;
    let mut config = book::configuration(kit)?;
    // Every page links to the search index. With a hash in its file name, each update would change
    // every page in a student's repository.
    config["output"]["html"]["hash-files"] = value(false);
    write_atomically(
        &stage.join(layout::BOOK_CONFIG),
        config.to_string().as_bytes(),
    )
}

fn read(handout: &Handout, path: &str) -> Result<String> {
    pages::only_for(&handout.kit.read(path)?, handout).with_context(|| format!("cannot use {path}"))
}

/// Whether the hand-out may have `file`, a path relative to `docs/src`.
fn is_kept(handout: &Handout, file: &str) -> bool {
    let Some((top, _)) = file.split_once('/') else {
        return file != CHANGELOG;
    };
    let path = KitPath::new(layout::BOOK_SOURCES).join(file);
    match handout
        .parts
        .iter()
        .find(|part| part.track.name.as_str() == top)
    {
        Some(part) => part.left_out().iter().all(|step| step.chapter() != path),
        None => SHARED.contains(&top),
    }
}

/// The text of the page `name`, in a book whose table of contents is `summary`.
fn page(handout: &Handout, name: &str, summary: &str) -> Result<String> {
    let path = KitPath::new(layout::BOOK_SOURCES).join(name);
    let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
    let is_dead = |link: &str| {
        let target = resolved(folder, link.split('#').next().unwrap_or(link));
        target.ends_with(".md")
            && !target.contains("://")
            && !summary.contains(&format!("({target})"))
    };
    let mut text = read(handout, &path)?;
    if let Some(part) = handout
        .parts
        .iter()
        .find(|part| part.track.name.as_str() == folder)
    {
        if path == part.track.paths().page("index") {
            text = pages::without_rows(&text, &is_dead);
        }
    } else if let Some(example) = handout.kit.tracks[0].steps.first()
        && let Some(first) = handout.parts[0].steps().next()
    {
        if name == "index.md" {
            text = pages::without_rows(&text, &is_dead);
        }
        text = pages::with_example(&text, example, first);
    }
    Ok(pages::without_links(&text, &is_dead))
}

/// The table of contents, without the pages that are left out or the parts that become empty.
fn summary(text: &str, is_kept: &dyn Fn(&str) -> bool) -> String {
    let text = pages::without_rows(text, &|page| !is_kept(page));
    let parts = text.split("\n# ").filter(|part| part.contains("]("));
    parts.collect::<Vec<_>>().join("\n# ") + "\n"
}

/// Resolves `link` relative to `folder`. Assumes that the book's folders are one level deep.
fn resolved(folder: &str, link: &str) -> String {
    match link.strip_prefix("../") {
        Some(page) => page.to_string(),
        None if folder.is_empty() => link.to_string(),
        None => format!("{folder}/{link}"),
    }
}
