//! Runs rustdoc on the tracks' provided code and stubs, for the book's API pages.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use xtask::builder::STEP_CRATES;
use xtask::cache::scratch_folder;
use xtask::course::{Kit, layout};
use xtask::disk::write_atomically;
use xtask::mix::{AnswerSet, Texts, TrackFiles};
use xtask::process::Cancel;
use xtask::toolchain::{self, Libraries, Package, Rustc};

/// Writes the documentation of each track of `documented` into `folder`. The tracks' dependencies
/// are built in `kit`, which has probably built them already.
pub fn write(kit: &Kit, documented: &Kit, folder: &Path) -> Result<()> {
    let libraries = Libraries::get(kit, Package::Harness, &|_, _| {})?;
    let stage = scratch_folder(kit)?;
    let styles = documented.root.join(layout::BOOK_THEME).join("api.css");
    let styles = std::path::absolute(styles)?;
    let script = documented.read(&format!("{}/api.js", layout::BOOK_THEME))?;
    let header = format!("<script>{script}</script>");
    write_atomically(&stage.path().join("header.html"), header.as_bytes())?;
    // Rustdoc's own pages of help and settings link to this one.
    let to_the_book =
        "<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0; url=../index.html\">";
    write_atomically(&folder.join("index.html"), to_the_book.as_bytes())?;
    for track in &documented.tracks {
        let files = TrackFiles::load(documented, track, AnswerSet::Student)?;
        for (path, text) in before_any_work(&files) {
            write_atomically(&stage.path().join(path), text.as_bytes())?;
        }
        let root = track.paths().library_root();
        let run = Rustc::new(stage.path(), track.name.as_str(), &root)
            .by(rustdoc())
            .link(&libraries, STEP_CRATES)
            .args([
                "--cap-lints=allow",
                "--html-in-header=header.html",
                "--out-dir",
            ])
            .args([std::path::absolute(folder)?])
            .args([Path::new("--extend-css"), &styles])
            .run(&Cancel::default())
            .context("cannot run rustdoc, which is installed with Rust")?;
        let errors: Vec<&str> = run.errors().map(|error| error.text.as_str()).collect();
        ensure!(
            run.succeeded(),
            "rustdoc cannot document the provided code and the stubs of {}. Fix them, then build \
             the book again.\n\n{}",
            track.name,
            errors.join("\n")
        );
    }
    Ok(())
}

/// The track's sources with every step as its stub. Rustdoc publishes its sources, so must see no
/// answers.
fn before_any_work(files: &TrackFiles) -> Texts {
    let mut texts = files.provided.clone();
    for step in &files.track.steps {
        texts.insert(step.exercise(), files.of(step.number).stub.clone());
    }
    for file in files.own_files() {
        texts.insert(file.path.clone(), file.pristine.clone());
    }
    texts
}

/// The rustdoc beside the compiler, since it must read the libraries that this compiler built.
fn rustdoc() -> PathBuf {
    let name = format!("rustdoc{EXE_SUFFIX}");
    let beside = Path::new(&toolchain::rustc_program()).with_file_name(&name);
    if beside.is_file() {
        beside
    } else {
        name.into()
    }
}
