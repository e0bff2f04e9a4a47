//! Finds mdBook, and installs it on first use.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use user_text::tr;

use crate::course::Kit;
use crate::process::run_in_foreground;
use crate::report::show;
use crate::toolchain;

/// The version to install. An existing mdBook is used instead if it is in the same [`SERIES`].
const VERSION: &str = "0.5.4";
const SERIES: &str = "mdbook v0.5.";

/// A command that runs mdBook on the book in `sources`. May install mdBook first.
pub fn mdbook(kit: &Kit, sources: &Path) -> Result<Command> {
    let mut mdbook = Command::new(find_or_install(kit)?);
    mdbook.current_dir(sources).env("MDBOOK_LOG", "warn");
    Ok(mdbook)
}

fn find_or_install(kit: &Kit) -> Result<PathBuf> {
    // Install inside the kit, so that another version that the user relies on is left alone.
    let tools = kit.state_dir().join("tools");
    let ours = tools.join("bin").join(format!("mdbook{EXE_SUFFIX}"));
    let candidates = [ours.clone(), PathBuf::from("mdbook")];
    if let Some(found) = candidates.into_iter().find(|path| is_suitable(path)) {
        return Ok(found);
    }
    let installing = tr!(
        "Installing mdBook {version} in .menagerie/tools. This takes a few minutes, once.",
        version = VERSION
    );
    let meanwhile = tr!("Meanwhile, the chapters in docs/src can be read in any editor.");
    show(format!("{installing}\n{meanwhile}\n"))?;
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
        tr!(
            "mdBook could not be installed, which needs the network. The chapters in docs/src can \
             be read without it."
        )
    );
    Ok(ours)
}

fn is_suitable(program: &Path) -> bool {
    let version = Command::new(program).arg("--version").output();
    version.is_ok_and(|output| output.stdout.starts_with(SERIES.as_bytes()))
}
