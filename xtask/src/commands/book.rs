//! `cargo xtask book`

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::Exit;
use crate::book::{build, mdbook};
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
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let (sources, pages) = (kit.root.join(layout::DOCS), kit.scratch_dir().join("book"));
    if args.test {
        let succeeded = run_in_foreground(mdbook(kit, &sources)?.arg("test"))?.success();
        if succeeded {
            show("The book's examples pass.\n")?;
        }
        return Ok(Exit::success_if(succeeded));
    }
    let built = kit.root.join(layout::BUILT_BOOK).join("index.html");
    if args.build {
        build(kit, &sources, &pages)?;
        say_where(&pages.join("index.html"))?;
    } else if built.is_file() && args.port.is_none() {
        say_where(&built)?;
        if !args.no_open {
            open_in_browser(&built);
        }
    } else {
        let mut serve = mdbook(kit, &sources)?;
        let port = free_port(args.port)?.to_string();
        serve.args(["serve", "--hostname", "127.0.0.1", "--port", &port]);
        serve.arg("--dest-dir").arg(&pages);
        serve.args((!args.no_open).then_some("--open"));
        show(format!(
            "The book is at http://127.0.0.1:{port}/ until you press Ctrl-C.\n"
        ))?;
        return Ok(Exit::success_if(run_in_foreground(&mut serve)?.success()));
    }
    Ok(Exit::Success)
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
