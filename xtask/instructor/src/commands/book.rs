//! `cargo xtask book` in the instructor's kit: builds or serves the book, with each step's points
//! and the API documentation.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::Result;
use serde_json::Value;
use xtask::cache::scratch_folder;
use xtask::commands::{BookArgs, Exit, mdbook};
use xtask::course::{Kit, layout};

use crate::book::{add_api, build, document, points, stage};
use crate::translation::rendered;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    typed: BookArgs,
    /// How mdBook's server calls us after each of its builds, with the folder of the documentation
    #[arg(long, group = "instead", hide = true)]
    add_api: Option<PathBuf>,
    /// How mdBook calls us as a preprocessor: first with `supports html`, then with nothing
    #[arg(long, group = "instead", hide = true, num_args = 0..=2)]
    add_points: Option<Vec<String>>,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let (sources, pages) = (kit.root.join(layout::DOCS), kit.scratch_dir().join("book"));
    if let Some(api) = &args.add_api {
        // mdBook sends the whole book, and warns if nobody reads it.
        io::copy(&mut io::stdin(), &mut io::sink())?;
        add_api(kit, api, &kit.served_book_dir().join("html"))?;
        return Ok(Exit::Success);
    }
    if let Some(question) = &args.add_points {
        if question.is_empty() {
            let (_context, mut book): (Value, Value) = serde_json::from_reader(io::stdin().lock())?;
            points::add_to_items(kit, &mut book["items"]);
            // Not through `show`, which would strip escape codes from the pages.
            serde_json::to_writer(io::stdout().lock(), &book)?;
        }
        return Ok(Exit::Success);
    }
    let language = args.typed.language(kit)?;
    if language.catalogue().is_some() {
        let pages = pages.with_file_name(format!("book-{}", language.name()));
        let kit = rendered(kit, &language, &Vec::from_iter(&kit.tracks))?;
        let folder = scratch_folder(&kit)?;
        return language.speak(|| {
            stage(&kit, folder.path())?;
            build(
                &kit,
                mdbook(&kit, &folder.path().join(layout::DOCS))?,
                &kit,
                &pages,
            )?;
            args.typed.open(&pages)
        });
    }
    let mut mdbook = mdbook_with_points(kit, &sources)?;
    if args.typed.build {
        build(kit, mdbook, kit, &pages)?;
        return args.typed.open(&pages);
    }
    // mdBook rebuilds the pages at each save, so give it a second output that adds the API links.
    // Outputs run in the order of their names, and `links` must come after `html`.
    let api = document(kit, kit)?;
    let (us, api_folder) = (quoted(&env::current_exe()?), quoted(api.path()));
    mdbook.env(
        "MDBOOK_OUTPUT__LINKS__COMMAND",
        format!("{us} book --add-api {api_folder}"),
    );
    args.typed.serve(kit, mdbook)
}

/// mdBook, with a preprocessor that puts each step's points in its chapter.
fn mdbook_with_points(kit: &Kit, sources: &Path) -> Result<Command> {
    let mut mdbook = mdbook(kit, sources)?;
    let us = quoted(&env::current_exe()?);
    mdbook.env(
        "MDBOOK_PREPROCESSOR__POINTS__COMMAND",
        format!("{us} book --add-points"),
    );
    Ok(mdbook)
}

/// Quotes `path` for a command that mdBook runs. It splits commands like a Unix shell on any
/// system.
fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}
