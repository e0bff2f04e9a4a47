//! Writes the sources of a mix into a folder laid out like the kit.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

use super::{Mix, StepFiles, TrackFiles, Version};
use crate::course::Step;
use crate::source::{self, Promises};

/// The tests that run before and after each step test. See `harness::probe`.
const PROBE: &str = "
#[global_allocator]
static ALLOCATOR: harness::probe::Allocator = harness::probe::allocator();
#[test]
fn aa_open() { harness::probe::open(&ALLOCATOR) }
#[test]
fn zz_close() { harness::probe::close() }
";

/// Writes the provided code, the tests, each step's version and the checks of its promises.
/// `root_extra` is added to the library's root file. Returns the paths written.
pub fn write(
    files: &TrackFiles,
    mix: &Mix,
    promises: &[Promises],
    root_extra: &str,
    folder: &Path,
) -> Result<Vec<String>> {
    let mut staged = files.shared.clone();
    let mut root = files.shared_text(&library_root(files))?.to_string();
    for step in &files.track.steps {
        let versions = files.of(step.number);
        staged.push((step.exercise(), text(versions, mix.version(step.number))));
        staged.push((
            promises_file(step),
            checks(step, &promises[step.number.index()]),
        ));
        root += &format!("\nmod promises_of_{};", step.module());
    }
    if let Some(file) = &files.playground {
        let edited = file.edited.as_ref().filter(|_| mix.own_playground);
        staged.push((file.path.clone(), edited.unwrap_or(&file.pristine).clone()));
    }
    staged.push((library_root(files), root + root_extra));
    for (path, text) in &staged {
        write_file(folder, path, text)?;
    }
    let paths: Vec<String> = staged.into_iter().map(|(path, _)| path).collect();
    for top in ["exercises", "tests"] {
        remove_all_but(&paths, folder, top)
            .with_context(|| format!("cannot tidy {}", folder.display()))?;
    }
    Ok(paths)
}

/// Writes the hidden tests, and what they share with the kit's, into a folder of their own.
pub fn write_hidden_tests(files: &TrackFiles, folder: &Path) -> Result<()> {
    let shared = files
        .shared
        .iter()
        .filter(|(path, _)| path.starts_with("tests/"));
    shared
        .chain(&files.hidden)
        .try_for_each(|(path, text)| write_file(folder, path, text))
}

/// Writes the root of a test program that has only the tests of `steps`, under `name`.
pub fn write_test_root(
    files: &TrackFiles,
    steps: &[&Step],
    folder: &Path,
    name: &str,
) -> Result<String> {
    let tests = format!("tests/{}", files.track.name);
    let mut root = files.shared_text(&format!("{tests}/steps.rs"))?.to_string();
    for step in &files.track.steps {
        if steps.iter().all(|wanted| wanted.number != step.number) {
            root = root.replace(&format!("mod {};", step.module()), "");
        }
    }
    let path = format!("{tests}/{name}.rs");
    write_file(folder, &path, &(root + PROBE))?;
    Ok(path)
}

/// The root file of the track's library.
pub fn library_root(files: &TrackFiles) -> String {
    format!("exercises/{}/src/lib.rs", files.track.name)
}

/// The file that checks a step's promises. Promise `i` is on line `i + 2`.
pub fn promises_file(step: &Step) -> String {
    let (track, module) = (&step.id.track, step.module());
    format!("exercises/{track}/src/promises_of_{module}.rs")
}

fn checks(step: &Step, Promises { imports, items }: &Promises) -> String {
    let mut text = format!(
        "#![allow(warnings)] use crate::{}::*; {imports}\n",
        step.module()
    );
    for promise in items {
        text += &promise.check;
        text.push('\n');
    }
    text
}

fn text(versions: &StepFiles, version: Version) -> String {
    let stub = &versions.stub;
    let reference = versions.reference.as_ref().unwrap_or(stub);
    let answer = versions.answer().text().unwrap_or(stub);
    match version {
        Version::Student => answer.to_string(),
        Version::Stub => stub.clone(),
        Version::Reference => reference.clone(),
        Version::Helpers => {
            let helpers = source::helpers_only(answer, stub).unwrap_or_default();
            format!("{helpers}\npub use stand_in::*;\nmod stand_in {{\n{reference}\n}}")
        }
    }
}

/// A folder that is used again may hold files that the kit no longer has.
fn remove_all_but(kept: &[String], folder: &Path, under: &str) -> io::Result<()> {
    for entry in fs::read_dir(folder.join(under))? {
        let entry = entry?;
        let path = format!("{under}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            remove_all_but(kept, folder, &path)?;
        } else if !kept.contains(&path) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn write_file(folder: &Path, path: &str, text: &str) -> Result<()> {
    let path = folder.join(path);
    // Reading is much quicker than writing, and after an edit nearly every file is unchanged.
    if fs::read(&path).is_ok_and(|found| found == text.as_bytes()) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().unwrap_or(folder))
        .and_then(|()| fs::write(&path, text))
        .with_context(|| format!("cannot write {}", path.display()))
}
