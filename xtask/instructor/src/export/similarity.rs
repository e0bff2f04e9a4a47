//! The class's code laid out for two similarity checkers: JPlag takes a folder per submission, and
//! Dolos a file. The stubs are the base code, and the reference solution is one more submission.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::course::Step;
use xtask::disk::write_atomically;
use xtask::mix::{StepFiles, TrackFiles};
use xtask::source::without_markers;

use crate::gradebook::Gradebook;

/// The folder of these exports. Once it exists, every run keeps it up to date.
pub const SIMILARITY: &str = "similarity";

/// Replaces the exports under `out/similarity`. `files` must have the reference solutions.
pub fn write_similarity(book: &Gradebook, files: &TrackFiles, out: &Path) -> Result<()> {
    let (jplag, dolos) = (
        out.join(SIMILARITY).join("jplag"),
        out.join(SIMILARITY).join("dolos"),
    );
    for old in [&jplag, &dolos]
        .into_iter()
        .filter(|folder| folder.exists())
    {
        fs::remove_dir_all(old)?;
    }
    let steps = files.track.steps.iter();
    let steps: Vec<_> = steps.filter(|step| book.rubric.has(step)).collect();
    let modules = steps.iter().copied().map(Step::module);
    let modules: Vec<String> = modules.chain(files.track.helpers.clone()).collect();
    let write = |folder: &str, file: &str, code: &[Option<String>]| -> Result<()> {
        for (module, text) in modules.iter().zip(code) {
            let path = jplag.join(folder).join(format!("{module}.rs"));
            if let Some(text) = text {
                write_atomically(&path, text.as_bytes())?;
            }
        }
        let joined = code
            .iter()
            .flatten()
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join("\n");
        write_atomically(&dolos.join(file), joined.as_bytes())
    };
    let of_kit = |text: fn(&StepFiles) -> Option<String>| {
        steps
            .iter()
            .map(|step| text(files.of(step.number)))
            .collect::<Vec<_>>()
    };
    write(
        "base",
        "template.rs",
        &of_kit(|step| Some(step.stub.clone())),
    )?;
    let reference = of_kit(|step| step.reference.as_deref().map(without_markers));
    write(
        "submissions/reference",
        "submissions/reference.rs",
        &reference,
    )?;

    let mut pairs = HashSet::new();
    for (entry, team) in book.entries.iter().zip(&book.teams) {
        let submission = &entry.submission;
        let Ok(code) = &submission.code else { continue };

        let helpers = submission.helpers.as_ref().map(|file| file.text.clone());
        let code = [code.as_slice(), &[helpers]].concat();
        // Skip a partner's identical copy, which would top every list of matches.
        if pairs.insert((team, code.clone())) {
            let name = format!("submissions/{}", submission.id.slug());
            write(&name, &format!("{name}.rs"), &code)?;
        }
    }
    Ok(())
}
