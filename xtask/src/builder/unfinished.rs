//! Drops the warnings that only say that a `todo!()` is still there.
//!
//! Plain cargo cannot tell those warnings from useful ones, so each track's `Cargo.toml` turns the
//! lints off. The builder calls `rustc` directly, so it still gets the useful ones.

use crate::mix::{Mix, TrackFiles};
use crate::source;
use crate::toolchain::{Compilation, Diagnostic};

/// Lints to drop inside an unfinished function, which does not use its parameters yet.
const IN_ITS_FUNCTION: [&str; 2] = ["unused_variables", "unused_mut"];
/// Lints to drop in the whole file of an unfinished function, which does not yet use the file's
/// imports, fields and private functions, or have the body that clippy expects.
const IN_ITS_FILE: [&str; 3] = [
    "dead_code",
    "unused_imports",
    "clippy::non_canonical_partial_ord_impl",
];

/// Removes the warnings caused by a `todo!()` from `compilation`, the result of compiling `mix`.
pub fn drop_warnings(files: &TrackFiles, mix: &Mix, compilation: &mut Compilation) {
    let is_concerned = |found: &Diagnostic| {
        found.is_warning_of(&IN_ITS_FUNCTION) || found.is_warning_of(&IN_ITS_FILE)
    };
    let all = &mut compilation.diagnostics;
    if !all.iter().any(is_concerned) {
        return;
    }
    let steps = files.track.steps.iter();
    let steps = steps.map(|step| files.shown_path(step, mix.version(step.number)));
    let paths = steps.chain(files.helpers.iter().map(|file| file.path.clone()));
    for (path, text) in paths.zip(files.texts_in(mix)) {
        if !all
            .iter()
            .any(|found| found.is_in(&path) && is_concerned(found))
        {
            continue;
        }
        let unfinished = source::unfinished_functions(&text);
        all.retain(|found| match &found.at {
            Some(at) if at.file == path && found.is_warning_of(&IN_ITS_FUNCTION) => {
                !unfinished.iter().any(|lines| lines.contains(&at.line))
            }
            Some(at) if at.file == path && found.is_warning_of(&IN_ITS_FILE) => {
                unfinished.is_empty()
            }
            _ => true,
        });
    }
}
