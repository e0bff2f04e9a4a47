//! Collects the work of the earlier classes that a rubric names as `earlier_work`.
//!
//! A run keeps a copy of it in its own store, so `review` does not need those folders.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xtask::course::Kit;
use xtask::verdict::Status;

use super::{Assignment, COURSE_RESULTS, marks};
use crate::copies::EarlierWork;
use crate::grading::Run;
use crate::rubric::Rubric;

/// The copy's file name in the store.
pub const FILE: &str = "earlier-work.json";

/// The work on the track of `assignment`, in each folder that `rubric` names. `out` is this class's
/// own folder of results.
pub fn collect(
    kit: &Kit,
    assignment: &Assignment,
    rubric: &Rubric,
    out: &Path,
) -> Result<Vec<EarlierWork>> {
    let base = assignment.rubric.as_deref().and_then(Path::parent);
    let mut all = Vec::new();
    for typed in &rubric.earlier_work {
        let path = base.unwrap_or(Path::new("")).join(typed);
        let context = || format!("cannot use {} as `earlier_work`", path.display());
        for folder in results_in(&path).with_context(context)? {
            ensure!(
                dunce::canonicalize(out).ok() != Some(folder.clone()),
                "{}: it is this class. Name an earlier one.",
                context()
            );
            all.extend(work_in(kit, &folder, &assignment.track).with_context(context)?);
        }
    }
    Ok(all)
}

/// The folders of results in `path`, which is either one of them or a course's folder.
fn results_in(path: &Path) -> Result<Vec<PathBuf>> {
    let path = dunce::canonicalize(path)?;
    let inside = fs::read_dir(&path).into_iter().flatten().flatten();
    let mut folders = Vec::from_iter(inside.map(|entry| entry.path().join(COURSE_RESULTS)));
    folders.push(path);
    folders.retain(|folder| Run::path(folder).exists());
    folders.sort();
    ensure!(
        !folders.is_empty(),
        "it holds no graded class. Name a course's folder, or a folder of results. For a download, \
         first run `cargo xtask grade` on it."
    );
    Ok(folders)
}

fn work_in(kit: &Kit, folder: &Path, track: &str) -> Result<Vec<EarlierWork>> {
    let book = marks(kit, folder)?;
    if book.track != track {
        return Ok(Vec::new());
    }
    // The last three parts of a path tell years and assignments apart, wherever the folder moves.
    let mut parts = Vec::from_iter(
        folder
            .iter()
            .rev()
            .take(3)
            .map(|part| part.to_string_lossy()),
    );
    parts.reverse();
    let works = book
        .entries
        .iter()
        .zip(book.authors())
        .map(|(entry, authors)| {
            let steps = entry
                .steps
                .iter()
                .zip(entry.submission.code.iter().flatten());
            let started = steps.filter(|(verdict, _)| verdict.status != Status::NotStarted);
            EarlierWork {
                label: format!("{} ({})", entry.name(), parts.join("/")),
                authors,
                code: started
                    .filter_map(|(verdict, text)| Some((verdict.step.clone(), text.clone()?)))
                    .collect(),
            }
        });
    Ok(works.collect())
}
