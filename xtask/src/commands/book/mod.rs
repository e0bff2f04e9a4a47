//! `cargo xtask book`

mod links;

use std::env::consts::EXE_SUFFIX;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::Exit;
use crate::course::Kit;
use crate::process::run_in_foreground;
use crate::report::{plain, show};
use crate::toolchain;

/// The mdBook that is installed when there is none. Any release of its series will do.
const VERSION: &str = "0.5.4";
const SERIES: &str = "mdbook v0.5.";

/// The folder in which a hand-out has the book already built.
pub const BUILT: &str = "book";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Only build the pages, and check their links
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

pub(super) fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let (sources, pages) = (kit.root.join("docs"), kit.scratch_dir().join("book"));
    if args.test {
        let succeeded = run_in_foreground(mdbook(kit, &sources)?.arg("test"))?.success();
        if succeeded {
            show("The book's examples pass.\n")?;
        }
        return Ok(Exit::success_if(succeeded));
    }
    let built = kit.root.join(BUILT).join("index.html");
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

/// Builds the book whose `book.toml` is in `sources`, and checks its links.
pub fn build(kit: &Kit, sources: &Path, pages: &Path) -> Result<()> {
    let mut mdbook = mdbook(kit, sources)?;
    mdbook.args(["build", "--dest-dir"]).arg(pages);
    ensure!(
        run_in_foreground(&mut mdbook)?.success(),
        "mdBook could not build the book"
    );
    let broken = links::broken_links(pages)?;
    ensure!(
        broken.is_empty(),
        "these links of the book lead nowhere:\n{}",
        broken.join("\n")
    );
    Ok(())
}

fn mdbook(kit: &Kit, sources: &Path) -> Result<Command> {
    let mut mdbook = Command::new(find_or_install(kit)?);
    mdbook.current_dir(sources).env("MDBOOK_LOG", "warn");
    Ok(mdbook)
}

fn say_where(index: &Path) -> Result<()> {
    Ok(show(format!(
        "The book is in {}\n",
        plain(&index.display().to_string())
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

fn find_or_install(kit: &Kit) -> Result<PathBuf> {
    // Inside the kit, so that another version that the user relies on is left alone.
    let tools = kit.state_dir().join("tools");
    let ours = tools.join("bin").join(format!("mdbook{EXE_SUFFIX}"));
    let candidates = [ours.clone(), PathBuf::from("mdbook")];
    if let Some(found) = candidates.into_iter().find(|path| is_suitable(path)) {
        return Ok(found);
    }
    show(format!(
        "Installing mdBook {VERSION} in .menagerie/tools. This takes a few minutes, once.\n\
         Meanwhile, the chapters in docs/src can be read in any editor.\n"
    ))?;
    let mut install = toolchain::cargo();
    install.args([
        "install",
        "mdbook",
        "--version",
        VERSION,
        "--locked",
        "--force",
    ]);
    // An unoptimised mdBook builds much sooner, and is quick enough for this book.
    install.args(["--debug", "--config", "profile.dev.debug=false", "--root"]);
    ensure!(
        run_in_foreground(install.arg(&tools))?.success(),
        "mdBook could not be installed, which needs the network. The chapters in docs/src can \
         be read without it."
    );
    Ok(ours)
}

fn is_suitable(program: &Path) -> bool {
    let version = Command::new(program).arg("--version").output();
    version.is_ok_and(|output| output.stdout.starts_with(SERIES.as_bytes()))
}
