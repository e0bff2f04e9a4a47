//! Assembles, in memory, the source files of each kind of build.

use crate::course::{KitPath, Step, StepNumber};
use crate::mix::{Mix, Texts, TrackFiles};
use crate::source::Signatures;
use crate::toolchain::Compilation;
use crate::verdict::Suite;

/// The tests that run before and after each step test. See `harness::probe`.
pub const PROBE: &str = "
#[global_allocator]
static ALLOCATOR: harness::probe::Allocator = harness::probe::allocator();
#[test]
fn aa_open() { harness::probe::open(&ALLOCATOR) }
#[test]
fn zz_close() { harness::probe::close() }
";

/// The sources of the library for `mix`: the provided code, the chosen version of each step, and
/// the checks that each step keeps its public signatures.
pub fn library(files: &TrackFiles, mix: &Mix, signatures: &[Signatures]) -> Texts {
    let mut texts = files.provided.clone();
    let mut modules = String::new();
    texts.extend(files.track.student_files().zip(files.texts_in(mix)));
    for (step, signatures) in files.track.steps.iter().zip(signatures) {
        texts.insert(checks_file(files, step), checks(step, signatures));
        modules += &format!("\nmod {};", checks_module(step));
    }
    if let Some(file) = &files.playground {
        let edited = file.edited.as_ref().filter(|_| mix.own_playground);
        texts.insert(file.path.clone(), edited.unwrap_or(&file.pristine).clone());
    }
    add_to_library_root(files, &mut texts, &modules);
    texts
}

/// Adds `code` at the end of the library's root file.
pub fn add_to_library_root(files: &TrackFiles, texts: &mut Texts, code: &str) {
    *texts.entry(files.track.paths().library_root()).or_default() += code;
}

/// The sources of a test crate: the tests of `steps` in `suite`, their shared modules, and a root
/// file that declares no other step's tests.
pub fn tests(files: &TrackFiles, suite: Suite, steps: &[StepNumber]) -> Texts {
    let mut texts = of_suite(files, suite);
    texts.retain(|path, _| path.ends_with(".rs"));
    let mut root = files.tests[&files.track.paths().tests_root()].clone();
    for step in &files.track.steps {
        if !steps.contains(&step.number) {
            root = root.replace(&format!("mod {};", step.module()), "");
            texts.remove(&step.tests());
        }
    }
    texts.insert(files.track.paths().tests_root(), root + PROBE);
    texts
}

/// The snapshots that the tests of `suite` are compared with.
pub fn snapshots(files: &TrackFiles, suite: Suite) -> Texts {
    let mut texts = of_suite(files, suite);
    texts.retain(|path, _| path.ends_with(".snap"));
    texts
}

/// Whether any of `tests` calls `insta` directly, and so reads snapshots in the test's process.
pub fn use_insta(tests: &Texts) -> bool {
    tests
        .iter()
        .any(|(path, text)| path.ends_with(".rs") && names_insta(text))
}

pub fn names_insta(text: &str) -> bool {
    text.contains("insta::") || text.contains("use insta")
}

/// The snapshots that a test process may read: none, unless `suite` calls `insta` directly.
pub fn readable_snapshots(files: &TrackFiles, suite: Suite) -> Texts {
    let texts = match suite {
        Suite::Open => &files.tests,
        Suite::Hidden => &files.hidden,
    };
    if !use_insta(texts) {
        return Texts::new();
    }
    let mut texts = texts.clone();
    texts.retain(|path, _| path.ends_with(".snap"));
    texts
}

fn of_suite(files: &TrackFiles, suite: Suite) -> Texts {
    let mut texts = files.tests.clone();
    if suite == Suite::Hidden {
        texts.extend(files.hidden.clone());
    }
    texts
}

/// The public items whose checks have errors in `compilation`, each with its step.
pub fn broken_signatures(
    files: &TrackFiles,
    signatures: &[Signatures],
    compilation: &Compilation,
) -> Vec<(StepNumber, String)> {
    let mut broken = Vec::new();
    for (step, signatures) in files.track.steps.iter().zip(signatures) {
        let file = checks_file(files, step);
        let places = compilation.errors().flat_map(|error| &error.at);
        let lines: Vec<usize> = places
            .filter(|at| at.file == file)
            .map(|at| at.line)
            .collect();
        // Check `i` is on line `i + 2`, after the imports.
        for (signature, line) in signatures.items.iter().zip(2..) {
            if lines.contains(&line) {
                broken.push((step.number, signature.item.clone()));
            }
        }
    }
    broken.dedup();
    broken
}

fn checks_module(step: &Step) -> String {
    format!("signatures_of_{}", step.module())
}

fn checks_file(files: &TrackFiles, step: &Step) -> KitPath {
    files.track.paths().module(&checks_module(step))
}

fn checks(step: &Step, Signatures { imports, items }: &Signatures) -> String {
    let module = step.module();
    let mut text = format!("#![allow(warnings)] use crate::{module}::*; {imports}\n");
    for signature in items {
        text += &signature.check;
        text.push('\n');
    }
    text
}
