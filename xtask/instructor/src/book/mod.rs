//! Builds the book: mdBook's pages, rustdoc's API pages, and links from the chapters to the API.

mod api;
mod items;
mod links;
mod names;
pub mod points;
pub mod prediction;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use toml_edit::{DocumentMut, value};
use user_text::{Language, tr};

use xtask::cache::scratch_folder;
use xtask::course::{Kit, KitPath, layout};
use xtask::disk::{files_under, write_atomically};
use xtask::process::run_in_foreground;

/// The folder of the built book that holds the documentation of the tracks' code.
const API: &str = "api";
/// The folder of the rubrics that the instructors' pages include.
const SAMPLES: &str = "xtask/instructor/sample";

/// Builds a book into `pages` with `mdbook`, and documents the exercises of `documented` beside it.
pub fn build(kit: &Kit, mdbook: Command, documented: &Kit, pages: &Path) -> Result<()> {
    build_pages(mdbook, pages)?;
    add_api(documented, document(kit, documented)?.path(), pages)
}

/// Builds a book into `pages` with `mdbook`.
pub fn build_pages(mut mdbook: Command, pages: &Path) -> Result<()> {
    mdbook.args(["build", "--dest-dir"]).arg(pages);
    ensure!(
        run_in_foreground(&mut mdbook)?.success(),
        "mdBook could not build the book"
    );
    Ok(())
}

/// The text of `book.toml`, for a book in the current language.
pub fn configuration(kit: &Kit) -> Result<DocumentMut> {
    let mut config: DocumentMut = kit.read(layout::BOOK_CONFIG)?.parse()?;
    config["book"]["language"] = value(Language::current().name());
    Ok(config)
}

/// Writes the sources of the whole book of `kit` under `stage`, as they are rendered.
pub fn stage(kit: &Kit, stage: &Path) -> Result<()> {
    for folder in [layout::BOOK_SOURCES, layout::BOOK_THEME, SAMPLES] {
        for path in files_under(&kit.root, folder)?
            .iter()
            .map(|path| KitPath::new(path))
        {
            let bytes = match kit.rendered.get(&path) {
                Some(text) => points::on_page(kit, &path, text).into_bytes(),
                None => fs::read(kit.root.join(&path))?,
            };
            write_atomically(&stage.join(path), &bytes)?;
        }
    }
    let config = configuration(kit)?.to_string();
    write_atomically(&stage.join(layout::BOOK_CONFIG), config.as_bytes())
}

/// Documents the tracks of `documented` in a temporary folder of `kit`.
pub fn document(kit: &Kit, documented: &Kit) -> Result<TempDir> {
    let folder = scratch_folder(kit)?;
    api::write(kit, documented, folder.path())?;
    Ok(folder)
}

/// Copies the documentation in `api` among the built `pages`, and links each track's pages to it.
pub fn add_api(documented: &Kit, api: &Path, pages: &Path) -> Result<()> {
    // Rustdoc leaves a `.lock` behind.
    for file in files_under(api, "")?.iter().filter(|file| *file != ".lock") {
        write_atomically(&pages.join(API).join(file), &fs::read(api.join(file))?)?;
    }
    for track in documented.tracks.iter().map(|track| track.name.as_str()) {
        // A new track has no pages until the table of contents lists them.
        if !pages.join(track).is_dir() {
            continue;
        }
        let items = items::of_track(api, track)?;
        for page in files_under(pages, track)? {
            let Some(name) = page.strip_suffix(".html") else {
                continue;
            };
            let module = name.rsplit('/').next().unwrap_or(name);
            let root = "../".repeat(page.matches('/').count()) + API;
            let words = tr!("All the types and functions of this track");
            let foot = format!(
                "<p class=\"api\"><a href=\"{root}/{track}/index.html\">{words}</a></p></main>"
            );
            let path = pages.join(&page);
            let html = fs::read_to_string(&path).with_context(|| format!("cannot read {page}"))?;
            let html = links::linked(&html, module, &items, &root).replacen("</main>", &foot, 1);
            write_atomically(&path, html.as_bytes())?;
        }
    }
    Ok(())
}
