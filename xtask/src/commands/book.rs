//! `cargo xtask book`

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result};
use serde_json::Value;

use super::Exit;
use crate::book::{add_api, build, document, mdbook, points};
use crate::course::{Kit, layout};
use crate::process::run_in_foreground;
use crate::report::{escape_controls, show};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only build the pages
    #[arg(long, group = "instead")]
    build: bool,
    /// Only compile and run the book's Rust examples
    #[arg(long, group = "instead")]
    test: bool,
    /// Serve the book without opening a browser
    #[arg(long, conflicts_with = "instead")]
    no_open: bool,
    /// The port to serve on. Without it, the first free one from 3000
    #[arg(long, conflicts_with = "instead", value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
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
        add_api(kit, api, &served_folder(kit).join("html"))?;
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
    if args.test {
        let succeeded = run_in_foreground(mdbook(kit, &sources)?.arg("test"))?.success();
        if succeeded {
            show("The book's examples pass.\n")?;
        }
        return Ok(Exit::success_if(succeeded));
    }
    let built = kit.root.join(layout::BUILT_BOOK).join("index.html");
    if args.build {
        build(kit, mdbook_with_points(kit, &sources)?, &sources, &pages)?;
        say_where(&pages.join("index.html"))?;
    } else if built.is_file() && args.port.is_none() {
        say_where(&built)?;
        if !args.no_open {
            open_in_browser(&built);
        }
    } else {
        return serve(kit, &sources, args);
    }
    Ok(Exit::Success)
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

/// mdBook builds the pages afresh at each save, so it is given a second output that links them.
fn serve(kit: &Kit, sources: &Path, args: &Args) -> Result<Exit> {
    let mut serve = mdbook_with_points(kit, sources)?;
    let api = document(kit, kit)?;
    let (us, api_folder) = (quoted(&env::current_exe()?), quoted(api.path()));
    // mdBook runs its outputs in the order of their names, and this one must follow `html`.
    serve.env(
        "MDBOOK_OUTPUT__LINKS__COMMAND",
        format!("{us} book --add-api {api_folder}"),
    );
    let port = free_port(args.port)?.to_string();
    serve.args(["serve", "--hostname", "127.0.0.1", "--port", &port]);
    serve.arg("--dest-dir").arg(served_folder(kit));
    serve.args((!args.no_open).then_some("--open"));
    show(format!(
        "The book is at http://127.0.0.1:{port}/ until you press Ctrl-C.\n"
    ))?;
    Ok(Exit::success_if(run_in_foreground(&mut serve)?.success()))
}

/// mdBook calls us from this folder, so it is inside the kit even when `target` is not.
fn served_folder(kit: &Kit) -> PathBuf {
    kit.state_dir().join("book")
}

/// One word of a command for mdBook, which splits it as a Unix shell would on every system.
fn quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

fn say_where(index: &Path) -> Result<()> {
    Ok(show(format!(
        "The book is in {}\n",
        escape_controls(&index.display().to_string())
    ))?)
}

/// If no browser answers, the path is on the screen.
fn open_in_browser(page: &Path) {
    let opener = match std::env::consts::OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let _ = Command::new(opener)
        .arg(page)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
}

fn free_port(chosen: Option<u16>) -> Result<u16> {
    let mut ports = chosen.map_or(3000..=3100, |port| port..=port);
    let first = *ports.start();
    ports
        .find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
        .with_context(|| format!("port {first} is not free. Choose another with `--port`."))
}
