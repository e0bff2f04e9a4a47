//! `cargo xtask book`: opens, serves, builds or tests the course's book.

use std::env;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use user_text::{Language, tr};

use super::{Exit, instructor, mdbook};
use crate::course::{Kit, layout};
use crate::process::run_in_foreground;
use crate::report::{escape_controls, show};

/// The options of `book`.
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// Only build the pages
    #[arg(long, group = "instead")]
    pub build: bool,
    /// Only compile and run the book's Rust examples
    #[arg(long, group = "instead")]
    pub test: bool,
    /// Serve the book without opening a browser
    #[arg(long, conflicts_with = "instead")]
    no_open: bool,
    /// The port to serve on. Without it, the first free one from 3000
    #[arg(long, conflicts_with = "instead", value_parser = clap::value_parser!(u16).range(1..))]
    port: Option<u16>,
    /// The language, as in en or fr
    #[arg(long, value_name = "LANGUAGE")]
    lang: Option<String>,
}

impl Args {
    /// The language that the option names, or else the environment, or else the hand-out.
    pub fn language(&self, kit: &Kit) -> Result<Language> {
        let name = self.lang.clone().or_else(Language::name_in_environment);
        let name = name.unwrap_or_else(|| Language::name_of_handout(&kit.root));
        Ok(Language::load(&kit.root, &name)?)
    }

    /// Says where the built `pages` are, and opens them unless an option says not to.
    pub fn open(&self, pages: &Path) -> Result<Exit> {
        let index = pages.join("index.html");
        let path = escape_controls(&index.display().to_string());
        show(tr!("The book is in {path}", path = path) + "\n")?;
        if !self.no_open && !self.build {
            open_in_browser(&index);
        }
        Ok(Exit::Success)
    }

    /// Has `mdbook` serve the book until Ctrl-C.
    pub fn serve(&self, kit: &Kit, mut mdbook: Command) -> Result<Exit> {
        let port = free_port(self.port)?.to_string();
        mdbook.args(["serve", "--hostname", "127.0.0.1", "--port", &port]);
        mdbook.arg("--dest-dir").arg(kit.served_book_dir());
        mdbook.args((!self.no_open).then_some("--open"));
        show(
            tr!(
                "The book is at http://127.0.0.1:{port}/ until you press Ctrl-C.",
                port = port
            ) + "\n",
        )?;
        Ok(Exit::success_if(run_in_foreground(&mut mdbook)?.success()))
    }
}

/// A hand-out comes with its book built. Building the book of the whole kit also takes rustdoc and
/// each step's points, so the instructor's crate does that.
pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let sources = kit.root.join(layout::DOCS);
    let language = args.language(kit)?;
    let built = match language.name() {
        own if own == Language::name_of_handout(&kit.root) => kit.root.join(layout::BUILT_BOOK),
        other => kit.root.join(layout::BUILT_BOOK).join(other),
    };
    if args.test {
        let succeeded = run_in_foreground(mdbook(kit, &sources)?.arg("test"))?.success();
        if succeeded {
            show(tr!("The book's examples pass.") + "\n")?;
        }
        Ok(Exit::success_if(succeeded))
    } else if !kit.is_handout() {
        instructor::run(kit, "book", &Vec::from_iter(env::args_os().skip(2)))
    } else if built.is_dir() && args.port.is_none() {
        args.open(&built)
    } else {
        args.serve(kit, mdbook(kit, &sources)?)
    }
}

/// Ignores failure, since the caller has already printed the path.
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
        .with_context(|| {
            tr!(
                "port {first} is not free. Choose another with `--port`.",
                first = first
            )
        })
}
