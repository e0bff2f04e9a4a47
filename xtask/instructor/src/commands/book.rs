//! `cargo xtask book`, in the whole kit: the pages with each step's points and rustdoc's pages.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::Result;
use serde_json::Value;
use xtask::commands::{BookArgs, Exit, mdbook};
use xtask::course::{Kit, layout};
use xtask::report::{escape_controls, show};

use crate::book::{add_api, build, document, points};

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
    let mut mdbook = mdbook_with_points(kit, &sources)?;
    if args.typed.build {
        build(kit, mdbook, &sources, &pages)?;
        let index = escape_controls(&pages.join("index.html").display().to_string());
        show(format!("The book is in {index}\n"))?;
        return Ok(Exit::Success);
    }
    // mdBook builds the pages afresh at each save, so it is given a second output that links them.
    // It runs its outputs in the order of their names, and this one must follow `html`.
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

/// One word of a command for mdBook, which splits it as a Unix shell would on every system.
fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}
