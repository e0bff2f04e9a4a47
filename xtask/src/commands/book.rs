//! `cargo xtask book`

use std::env::consts::EXE_SUFFIX;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Exit;
use crate::course::Kit;
use crate::process::run_in_foreground;
use crate::report::{plain, show};
use crate::toolchain;

/// The mdBook that is installed when there is none. Any release of its series will do.
const VERSION: &str = "0.5.4";
const SERIES: &str = "mdbook v0.5.";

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
    let pages = kit.scratch_dir().join("book");
    let mut mdbook = Command::new(find_or_install(kit)?);
    mdbook.current_dir(kit.root.join("docs"));
    mdbook.env("MDBOOK_LOG", "warn");
    if args.test {
        mdbook.arg("test");
    } else if args.build {
        mdbook.args(["build", "--dest-dir"]).arg(&pages);
    } else {
        let port = free_port(args.port)?.to_string();
        mdbook.args(["serve", "--hostname", "127.0.0.1", "--port", &port]);
        mdbook.arg("--dest-dir").arg(&pages);
        mdbook.args((!args.no_open).then_some("--open"));
        show(format!(
            "The book is at http://127.0.0.1:{port}/ until you press Ctrl-C.\n"
        ))?;
    }
    let succeeded = run_in_foreground(&mut mdbook)?.success();
    if succeeded && args.build {
        let index = pages.join("index.html").display().to_string();
        show(format!("The book is in {}\n", plain(&index)))?;
    } else if succeeded && args.test {
        show("The book's examples pass.\n")?;
    }
    Ok(Exit::success_if(succeeded))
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
