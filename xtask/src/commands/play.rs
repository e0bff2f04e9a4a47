//! `cargo xtask play`

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::credits::Credits;
use super::{Exit, judging};
use crate::builder::{Game, Purpose};
use crate::course::{Kit, Step, Target, Track};
use crate::judge::Judge;
use crate::mix::{AnswerSet, Mix, TrackFiles};
use crate::process::{Cancel, Interrupted, run_in_foreground};
use crate::report::{escape_controls, first_error};
use crate::source;
use crate::verdict::Status;

#[derive(Debug, clap::Args)]
#[command(disable_help_flag = true, arg_required_else_help = true)]
pub struct Args {
    /// Play the solutions instead of yours
    #[arg(long)]
    solutions: bool,
    /// The track
    track: String,
    /// The game's own options: `cargo xtask play TRACK --help` lists them
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    options: Vec<OsString>,
}

impl Args {
    /// The track's game, as it is by default.
    pub fn for_track(track: &Track) -> Self {
        Self {
            solutions: false,
            track: track.name.to_string(),
            options: Vec::new(),
        }
    }
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let track = Target::resolve(&kit.tracks, &args.track)?.track();
    // Everything after the track is the game's, except this one.
    let (flags, options): (Vec<_>, Vec<_>) = args.options.iter().partition(|o| *o == "--solutions");
    let answers = if args.solutions || !flags.is_empty() {
        AnswerSet::Reference
    } else {
        AnswerSet::Student
    };
    let main = track.paths().game_root();
    ensure!(
        kit.root.join(&main).is_file(),
        "{} has no game: {main} is missing",
        track.name
    );

    let files = TrackFiles::load(kit, track, answers)?;
    let cancel = Cancel::default();
    let finished = judging::with_judge(kit, &files, Purpose::Check, &cancel, |judge, _| {
        finished(judge, &files)
    })?;
    let (credits, game) =
        judging::with_judge(kit, &files, Purpose::Play, &cancel, |judge, display| {
            display.set(format!("Building the game of {}…", track.name));
            let mix = playable_mix(judge, &finished)?;
            let game = build(judge, &files, mix.clone(), answers)?;
            Ok((Credits::new(&judge.work, &mix, &finished, answers), game))
        })?;
    if answers == AnswerSet::Student {
        anstream::eprint!("{}", credits.page());
    }
    let game = match game {
        Ok(game) => game,
        Err(error) => {
            // The game would hide the message, and the student is there to see that file run.
            anstream::eprintln!("{}", escape_controls(&error));
            return Ok(Exit::Failure);
        }
    };
    let mut command = Command::new(&game.path);
    credits.pass_to(command.args(options))?;
    let status = run_in_foreground(&mut command)?;
    Ok(match status.code() {
        Some(0) => Exit::Success,
        Some(1) => Exit::Failure,
        Some(2) => Exit::Error,
        Some(130) => return Err(Interrupted.into()),
        _ => {
            anstream::eprintln!(
                "The game died ({status}). The usual causes are a stack overflow, from a recursion \
                 that goes too deep, and memory that grows without end. `cargo xtask check {}` \
                 finds them, unless only a large game brings them out.",
                track.name
            );
            Exit::Failure
        }
    })
}

/// The student's steps that are finished, right or wrong.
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

/// As many of the `finished` steps as compile, with the reference for the others.
fn playable_mix<'a>(judge: &Judge<'a, '_>, finished: &[&'a Step]) -> Result<Mix> {
    let work = &judge.work;
    let base = Mix::new(work.track, |step| work.stand_in(step));
    // With nothing to stand in for them, unfinished files go in too: they may hold helpers.
    let mut wanted = work.written();
    wanted.retain(|step| !work.has_reference(step) || finished.iter().any(|f| f.id == step.id));
    judge.largest_that_compiles(&base, &wanted)
}

/// The game on `mix` and the student's ungraded file, or else why that file does not compile.
fn build(
    judge: &Judge,
    files: &TrackFiles,
    mut mix: Mix,
    answers: AnswerSet,
) -> Result<Result<Game, String>> {
    if let Some(file) = files
        .playground
        .as_ref()
        .filter(|file| file.edited.is_some())
    {
        mix.own_playground = true;
        let compiled = judge.compile(&mix, &[])?;
        if !compiled.succeeded() {
            let error = first_error(&compiled.compilation);
            return Ok(Err(format!("{} does not compile:\n\n{error}", file.path)));
        }
    }
    let name = match answers {
        AnswerSet::Student => "yours",
        AnswerSet::Reference => "reference",
    };
    match judge.game(&mix, name)? {
        Ok(game) => Ok(Ok(game)),
        Err(compilation) => bail!(
            "the game does not compile with these steps:\n{}",
            first_error(&compilation)
        ),
    }
}
