//! `cargo xtask play --web`: runs a track's game in a browser, and rebuilds it at each save.

use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};
use user_text::tr;

use super::build::{BuiltGame, build};
use crate::builder::Purpose;
use crate::cache::scratch_folder;
use crate::commands::web::{self, Notice, Product};
use crate::commands::{Exit, judging};
use crate::course::{Kit, Track};
use crate::mix::{AnswerSet, TrackFiles};
use crate::process::Cancel;
use crate::report::{first_error, summary};
use crate::verdict::Fault;

/// How many built games are kept. The host (the page's server) may still be starting the previous
/// one when the next is built.
const KEPT_PROGRAMS: usize = 3;

pub fn run(
    kit: &Kit,
    track: &Track,
    answers: AnswerSet,
    options: (&web::Options, &[OsString]),
) -> Result<Exit> {
    let mut folders = Vec::new();
    web::serve(kit, track, options, |cancel| {
        let files = TrackFiles::load(kit, track, answers)?;
        let built = build(kit, &files, answers, cancel)?;
        let notices = notices(kit, &files, &built, cancel)?;
        if folders.is_empty() && answers == AnswerSet::Student {
            anstream::eprint!("{}", built.credits.page());
        }
        // The host runs a copy, since Windows cannot replace a program that is running.
        let folder = scratch_folder(kit)?;
        let name = built
            .game
            .path
            .file_name()
            .with_context(|| tr!("the game has no name"))?;
        let program = folder.path().join(name);
        fs::copy(&built.game.path, &program)
            .with_context(|| tr!("cannot write {path}", path = program.display()))?;
        folders.insert(0, folder);
        folders.truncate(KEPT_PROGRAMS);
        let game = Product::Game {
            program,
            variables: built.credits.variables()?,
            steps: serde_json::to_value(built.credits.list())?,
        };
        Ok((game, notices))
    })
}

/// A notice for each of the student's files that does not compile, worded as in `check`.
fn notices<'a>(
    kit: &Kit,
    files: &TrackFiles<'a>,
    built: &BuiltGame<'a>,
    cancel: &Cancel,
) -> Result<Vec<Notice>> {
    let mut notices = Vec::new();
    judging::with_judge(kit, files, Purpose::Check, cancel, |judge, display| {
        display.end();
        if files.edited_helpers().is_some()
            && let Some(broken) = judge.side_work(&[])?.broken_helpers
        {
            let title = tr!("Some of your helpers cannot be used");
            let (fault, file) = (&broken.fault, &broken.file);
            notices.push(Notice::of_fault(title, fault, file, &broken.not_found));
        }
        for step in built.credits.left_out() {
            for verdict in judge.verdicts(std::slice::from_ref(step))? {
                let (file, not_found) = (&verdict.file, &verdict.not_found);
                let mut errors = verdict.diagnostics.clone();
                errors.retain(|found| found.is_error);
                let (title, fault) = match &verdict.fault {
                    Some(fault) => (format!("{}: {}", step.id, summary(&verdict)), fault.clone()),
                    None if errors.is_empty() => continue,
                    None => (
                        tr!(
                            "{step}: does not compile with your other steps",
                            step = step.id
                        ),
                        Fault::Errors(errors),
                    ),
                };
                notices.push(Notice::of_fault(title, &fault, file, not_found));
            }
        }
        Ok(())
    })?;
    if let (Some(file), Some(compilation)) = (&files.playground, &built.broken_playground) {
        let place = compilation.errors().find_map(|error| error.at.as_ref());
        let title = tr!("{path} does not compile", path = file.path);
        notices.push(Notice::new(title, place, first_error(compilation)));
    }
    Ok(notices)
}
