//! Builds a track's game from a *mix*: for each step, the student's file, the reference (the model
//! answer) or the stub (the file before any work).

use anyhow::{Result, bail};
use user_text::tr;

use super::credits::Credits;
use crate::builder::{Game, Purpose};
use crate::commands::judging;
use crate::course::{Kit, Step};
use crate::judge::Judge;
use crate::mix::{AnswerSet, Mix, TrackFiles};
use crate::process::Cancel;
use crate::report::first_error;
use crate::source;
use crate::toolchain::Compilation;
use crate::verdict::Status;

/// A compiled game, and whose code went into it.
pub struct BuiltGame<'a> {
    pub credits: Credits<'a>,
    /// The failed build of the student's ungraded file, which the game then leaves out.
    pub broken_playground: Option<Compilation>,
    pub game: Game,
}

pub fn build<'a>(
    kit: &Kit,
    files: &TrackFiles<'a>,
    answers: AnswerSet,
    cancel: &Cancel,
) -> Result<BuiltGame<'a>> {
    let finished = judging::with_judge(kit, files, Purpose::Check, cancel, |judge, _| {
        finished(judge, files)
    })?;
    judging::with_judge(kit, files, Purpose::Play, cancel, |judge, display| {
        display.set(tr!(
            "Building the game of {track}…",
            track = files.track.name
        ));
        let mut mix = playable_mix(judge, &finished)?;
        let broken_playground = add_playground(judge, files, &mut mix)?;
        let name = match answers {
            AnswerSet::Student => "yours",
            AnswerSet::Reference => "reference",
        };
        match judge.game(&mix, name)? {
            Ok(game) => Ok(BuiltGame {
                credits: Credits::new(&judge.work, &mix, &finished, answers),
                broken_playground,
                game,
            }),
            Err(compilation) => bail!(tr!(
                "the game does not compile with these steps:\n{error}",
                error = first_error(&compilation)
            )),
        }
    })
}

/// The steps that the student has finished, right or wrong: those that have no `todo!()` left, or
/// that pass anyway.
fn finished<'a>(judge: &Judge<'a, '_>, files: &TrackFiles) -> Result<Vec<&'a Step>> {
    let mut finished = Vec::new();
    for step in judge.work.written() {
        let text = files.of(step.number).text.as_deref();
        let passes = || -> Result<bool> {
            let verdicts = judge.verdicts(std::slice::from_ref(step))?;
            Ok(verdicts.iter().all(|v| v.status == Status::Passed))
        };
        if !text.is_some_and(source::has_todo) || passes()? {
            finished.push(step);
        }
    }
    Ok(finished)
}

/// A mix with as many of the `finished` steps as compile. Each other step gets its reference, or
/// its stub if the kit has no reference.
fn playable_mix<'a>(judge: &Judge<'a, '_>, finished: &[&'a Step]) -> Result<Mix> {
    let work = &judge.work;
    let base = Mix::new(work.track, |step| work.stand_in(step));
    // An unfinished step with no reference goes in too, since its file may hold helpers.
    let mut wanted = work.written();
    wanted.retain(|step| !work.has_reference(step) || finished.iter().any(|f| f.id == step.id));
    judge.largest_that_compiles(&base, &wanted)
}

/// Adds the student's ungraded file to `mix` if it compiles there, or returns the failed build.
fn add_playground(judge: &Judge, files: &TrackFiles, mix: &mut Mix) -> Result<Option<Compilation>> {
    if files.playground.iter().all(|file| file.edited.is_none()) {
        return Ok(None);
    }
    mix.own_playground = true;
    let compiled = judge.compile(mix, &[])?;
    mix.own_playground = compiled.succeeded();
    Ok((!compiled.succeeded()).then(|| compiled.compilation.clone()))
}
