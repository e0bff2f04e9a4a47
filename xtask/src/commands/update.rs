//! `cargo xtask update`: installs an instructor's update, or a newer hand-out (the students' copy
//! of the kit), and keeps the student's work.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use handout_update::{FOLDER, LIST, MOST_BYTES, Update};
use user_text::tr;
use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipError;

use super::Exit;
use crate::course::layout::PRISTINE;
use crate::report::{Page, Tone, escape_controls, show};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Your instructor's update or whole hand-out: the zip, or the folder that it was unpacked in
    file: PathBuf,
}

/// Takes the kit's folder rather than a `Kit`, so that it can repair a hand-out with damaged
/// tracks.
pub fn run(root: &Path, args: &Args) -> Result<Exit> {
    let is_handout = root.join(PRISTINE).is_dir();
    ensure!(
        is_handout || !root.join(crate::course::layout::SOLUTIONS).is_dir(),
        tr!(
            "`update` is for a student's hand-out. This is the whole kit: update it with \
             `git pull`."
        )
    );
    let attempt = || Ok(read(&args.file)?.take_in(root)?);
    let changes: Result<_> = attempt();
    let changes = changes.with_context(|| tr!("cannot use {path}", path = args.file.display()))?;
    show(escape_controls(&user_text::translated(
        &changes.to_string(),
    )))?;
    let mut page = Page::default();
    page.action(&tr!("next"), "cargo xtask check");
    show(page)?;
    Ok(Exit::Success)
}

/// What a student must still do about an update that they have unpacked by hand in `root`.
pub fn advice(root: &Path) -> Page {
    let mut page = Page::default();
    if !root.join(PRISTINE).is_dir() {
        return page;
    }
    if let Some(folder) = handout_update::newer_folder(root) {
        page.heading(
            Tone::Careful,
            tr!("An update is unpacked here, but not taken in."),
        );
        page.action(&tr!("run"), format!("cargo xtask update \"{folder}\""));
    } else if handout_update::is_mixed(root) {
        page.heading(
            Tone::Careful,
            tr!("This folder mixes the files of two hand-outs."),
        );
        page.prose(
            2,
            &tr!("To mend it, give this command your instructor's latest file:"),
        );
        page.action(&tr!("run"), "cargo xtask update FILE.zip");
    } else {
        return page;
    }
    page.gap();
    page
}

fn read(path: &Path) -> Result<Update> {
    if path.is_dir() {
        // Deep enough for the zip's own folder, one that a file manager adds, and `.pristine`.
        let entries = WalkDir::new(path).max_depth(4).into_iter().flatten();
        let names = entries.filter_map(|entry| {
            let name = entry.path().strip_prefix(path).ok()?.to_str()?;
            Some(name.replace('\\', "/"))
        });
        return Ok(Update::in_folder(&path.join(top_folder(names.collect())?))?);
    }
    let mut zip = ZipArchive::new(File::open(path).with_context(|| tr!("it cannot be opened"))?)
        .ok()
        .with_context(|| tr!("it is not a zip, or its download did not end. Download it again."))?;
    let top = top_folder(zip.file_names().map(String::from).collect())?;
    let mut unpack = |name: &str| {
        let mut bytes = Vec::new();
        match zip.by_name(&format!("{top}{name}")) {
            Ok(file) => file.take(MOST_BYTES + 1).read_to_end(&mut bytes).ok()?,
            Err(error @ ZipError::UnsupportedArchive(_)) => {
                let message = tr!(
                    "{error}. Use the zip as your instructor sent it, or unpack it first.",
                    error = error
                );
                return Some(Err(io::Error::other(message)));
            }
            Err(_) => return None,
        };
        Some(Ok(bytes))
    };
    Ok(Update::read(|name| unpack(name).transpose())?)
}

/// The prefix of the hand-out's own paths, among the `names` in a zip or a folder.
fn top_folder(names: Vec<String>) -> Result<String> {
    let mut tops: Vec<_> = (names.iter().filter_map(|name| name.strip_suffix(LIST))).collect();
    tops.sort_unstable();
    let is_waiting = |top: &str| top.strip_suffix('/') == Some(FOLDER);
    match tops[..] {
        [only] => Ok(only.into()),
        ["", waiting] if is_waiting(waiting) => Ok(waiting.into()),
        ["", ..] => Ok(String::new()),
        [first, second, ..] => bail!(tr!(
            "it holds several hand-outs, such as {first} and {second}. Name the one that you mean.",
            first = first,
            second = second
        )),
        [] if names.iter().any(|name| name.contains(PRISTINE)) => {
            bail!(tr!(
                "it is older than your hand-out, or damaged. Use your instructor's latest file."
            ))
        }
        [] => {
            bail!(tr!(
                "it is neither an update nor a hand-out. Give the zip that your instructor sent."
            ))
        }
    }
}
