//! Checks of a track that need no compiler: missing files, malformed chapters, and stubs that
//! disagree with their solutions.

use anyhow::Result;

use super::Problem;
use crate::book::prediction;
use crate::oral;
use xtask::course::{Kit, KitPath, Points, Step, Track, layout};
use xtask::mix::TrackFiles;
use xtask::source::{self, Answer};

/// Faults in the points, in the book and in the oral's questions.
pub fn of_course(kit: &Kit, track: &Track) -> Vec<Problem> {
    let mut problems = Vec::new();
    if track.required_points() == Points::ZERO {
        let manifest = track.paths().manifest();
        problems.push(format!(
            "it has no mark: in {manifest}, give points to a step that is not a bonus"
        ));
    }
    problems.extend(
        oral::questions(kit, track)
            .err()
            .map(|error| format!("{error:#}")),
    );
    let contents = read(kit, layout::SUMMARY);
    let overview = track.paths().page("index");
    if read(kit, &overview).trim().is_empty() {
        problems.push(missing(&overview));
    }
    for step in &track.steps {
        let (path, chapter) = (step.chapter(), read(kit, &step.chapter()));
        if chapter.trim().is_empty() {
            problems.push(missing(&path));
        }
        let link = format!("({})", path.inside(layout::BOOK_SOURCES).unwrap_or(&path));
        if !contents.contains(&link) {
            let (id, contents) = (&step.id, layout::SUMMARY);
            problems.push(format!("{id}: {contents} does not list its chapter"));
        }
        let malformed = prediction::faults(&chapter).into_iter();
        problems.extend(malformed.map(|fault| format!("in {path}, {fault}")));
    }
    problems
}

/// The faults that keep the whole track from being built.
pub fn unusable_code(kit: &Kit, track: &Track) -> Vec<Problem> {
    let paths = track.paths();
    let own = track.helpers.iter().chain(&track.playground);
    let roots = [paths.library_root(), paths.tests_root()];
    let needed = own.map(|module| paths.solution(module)).chain(roots);
    let absent = needed.filter(|path| !kit.root.join(path).is_file());
    let mut problems: Vec<Problem> = absent.map(|path| missing(&path)).collect();
    for step in &track.steps {
        problems.extend(unusable_reference(kit, step));
        let declaration = format!("mod {};", step.module());
        for root in [paths.library_root(), paths.solution("lib")] {
            if !read(kit, &root).contains(&declaration) {
                problems.push(format!("{root} needs the line `pub {declaration}`"));
            }
        }
    }
    problems
}

fn unusable_reference(kit: &Kit, step: &Step) -> Option<Problem> {
    let (path, reference) = (step.solution(), read(kit, &step.solution()));
    if reference.trim().is_empty() {
        return Some(missing(&path));
    }
    if let Err(error) = syn::parse_file(&reference) {
        let line = error.span().start().line;
        return Some(format!("{path}:{line} is not valid Rust: {error}"));
    }
    match source::stub_of(&reference) {
        Err(error) => Some(format!("in {path}, {error}")),
        Ok(stub) => syn::parse_file(&stub).err().map(|error| {
            format!("the stub of {path} is not valid Rust: {error}. Look at its markers.")
        }),
    }
}

/// Faults in each step's stub, reference and file of tests.
pub fn of_code(files: &TrackFiles) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for step in &files.track.steps {
        let found = of_step(step, files)?.into_iter();
        problems.extend(found.map(|problem| format!("{}: {problem}", step.id)));
    }
    Ok(problems)
}

fn of_step(step: &Step, files: &TrackFiles) -> Result<Vec<Problem>> {
    let versions = files.of(step.number);
    let (stub, reference) = (&versions.stub, versions.answer());
    let mut problems = Vec::new();
    if !files.tests.contains_key(&step.tests()) {
        problems.push(format!(
            "{} is missing, or {} lacks the line `mod {};`",
            step.tests(),
            files.track.paths().tests_root(),
            step.module()
        ));
    }
    if source::has_todo(reference) {
        problems.push("its reference has a `todo!()`".into());
    }
    if source::is_same_code(reference, stub) {
        problems.push(
            "its stub gives the answer away. Put the answer between `// BEGIN ANSWER` and \
             `// END ANSWER`."
                .into(),
        );
    } else if Answer::new(Some(reference), stub, &step.refuses) != Answer::Written {
        problems.push("its reference uses what a student may not".into());
    }

    let (in_stub, in_reference) = (surface(stub)?, surface(reference)?);
    for (side, has, other) in [
        ("stub", &in_stub, &in_reference),
        ("reference", &in_reference, &in_stub),
    ] {
        let extra = has.iter().filter(|item| !other.contains(item));
        problems.extend(extra.map(|item| format!("only its {side} has `{item}`")));
    }
    Ok(problems)
}

/// The public items, and the methods that could clash with a student's helper.
fn surface(text: &str) -> syn::Result<Vec<String>> {
    let signatures = source::signatures(text)?.items.into_iter();
    let public = signatures.map(|signature| signature.item);
    Ok(public.chain(source::foreign_methods(text)?).collect())
}

fn missing(path: &KitPath) -> Problem {
    format!("{path} is missing or empty")
}

/// Like [`Kit::read`], but a missing or unreadable file gives an empty string.
pub fn read(kit: &Kit, path: &str) -> String {
    kit.read(path).unwrap_or_default()
}
