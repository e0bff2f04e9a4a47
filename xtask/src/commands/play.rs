//! `cargo xtask play`

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::Exit;
use crate::course::{Kit, Step, StepNumber, Target, Track};
use crate::process::{Interrupted, run_in_foreground};
use crate::report::{Page, Progress, Tone, plain};
use crate::source::{self, Answer};
use crate::swap::{Answers, Mix, Purpose, TrackFiles, Version, Workshop, largest_that_compiles};
use crate::verdict::{Status, judge};

/// Tells a front end whose each step is. `play_console::Credits` reads it.
const STEPS_VARIABLE: &str = "MENAGERIE_STEPS";

#[derive(Debug, clap::Args)]
#[command(disable_help_flag = true, arg_required_else_help = true)]
pub struct Args {
    /// Play the reference answers instead of yours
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
    let answers = match args.solutions || !flags.is_empty() {
        true => Answers::Reference,
        false => Answers::Student,
    };
    let main = format!("xtask/play/{}/src/main.rs", track.name);
    ensure!(
        kit.root.join(&main).is_file(),
        "{} has no game: {main} is missing",
        track.name
    );

    let mut progress = Progress::default();
    progress.set(format!("Building the game of {}…", track.name));
    let files = TrackFiles::load(kit, track, answers)?;
    let workshop = Workshop::open(kit, &files, Purpose::Play)?;
    let stand_in = match files.has_references() {
        true => Version::Reference,
        false => Version::Stub,
    };
    let finished = finished(kit, &files)?;
    // With nothing to stand in for them, unfinished files go in too: they may hold helpers.
    let wanted = if files.has_references() {
        finished.clone()
    } else {
        files.written()
    };
    let mut mix = largest_that_compiles(&workshop, &Mix::new(track, |_| stand_in), &wanted)?;
    let playground_error = add_playground(&workshop, &mut mix)?;
    let (compilation, game) = workshop.game(&*workshop.library(&mix)?, &kit.root.join(main))?;
    if let Some(error) = compilation.errors().next() {
        bail!(
            "the game does not compile with these steps:\n{}",
            error.text
        );
    }
    drop(progress);

    let credits = Credits {
        files: &files,
        mix: &mix,
        finished: &finished,
    };
    let mut game = Command::new(game);
    game.args(options).env_remove(STEPS_VARIABLE);
    if answers == Answers::Student {
        anstream::eprint!("{}", credits.page());
        game.env(STEPS_VARIABLE, credits.for_the_game());
    }
    if let Some(error) = playground_error {
        // The game would hide the message, and the student is there to see that file run.
        anstream::eprintln!("{}", plain(&error));
        return Ok(Exit::Failure);
    }
    let status = run_in_foreground(&mut game)?;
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
fn finished(kit: &Kit, files: &TrackFiles) -> Result<Vec<StepNumber>> {
    let mut finished = Vec::new();
    for number in files.written() {
        let has_todo = files
            .of(number)
            .answer()
            .text()
            .is_some_and(source::has_todo);
        let passes = || -> Result<bool> {
            let step = std::slice::from_ref(files.track.step(number));
            let verdicts = judge(kit, files, step, &mut |_| {})?;
            Ok(verdicts.iter().all(|v| v.status == Status::Passed))
        };
        if !has_todo || passes()? {
            finished.push(number);
        }
    }
    Ok(finished)
}

/// Puts the student's ungraded file in `mix`, or says why it does not compile.
fn add_playground(workshop: &Workshop, mix: &mut Mix) -> Result<Option<String>> {
    let Some(file) = workshop
        .files
        .playground
        .as_ref()
        .filter(|file| file.edited.is_some())
    else {
        return Ok(None);
    };
    let mut trial = mix.clone();
    trial.own_playground = true;
    if let Some(error) = workshop.library(&trial)?.compilation.errors().next() {
        return Ok(Some(format!(
            "{} does not compile:\n\n{}",
            file.path, error.text
        )));
    }
    *mix = trial;
    Ok(None)
}

/// Whose code each step of a game runs.
struct Credits<'a> {
    files: &'a TrackFiles<'a>,
    mix: &'a Mix,
    finished: &'a [StepNumber],
}

impl Credits<'_> {
    const LABELS: [&'static str; 3] = ["yours", "reference", "unwritten"];

    fn label(&self, step: &Step) -> &'static str {
        let [yours, reference, unwritten] = Self::LABELS;
        match self.mix.version(step.number) {
            Version::Student if self.finished.contains(&step.number) => yours,
            Version::Reference => reference,
            _ => unwritten,
        }
    }

    /// The step's name, and why it is left out if it was started.
    fn named(&self, step: &Step) -> String {
        let why = match self.files.of(step.number).answer() {
            Answer::Untouched => "",
            Answer::Written(_) if !self.finished.contains(&step.number) => {
                " (yours has a `todo!()`)"
            }
            _ if self.mix.version(step.number) == Version::Student => "",
            _ => " (yours does not compile)",
        };
        format!("{}{why}", step.id.name)
    }

    fn page(&self) -> Page {
        let track = self.files.track;
        let mut page = Page::default();
        page.heading(
            Tone::Strong,
            format!("The steps of {} in this game", track.name),
        );
        for label in Self::LABELS {
            let steps = track.steps.iter().filter(|step| self.label(step) == label);
            let names: Vec<String> = steps.map(|step| self.named(step)).collect();
            if !names.is_empty() {
                page.field(label, &names.join(", "));
            }
        }
        page.gap();
        page
    }

    /// The value of [`STEPS_VARIABLE`].
    fn for_the_game(&self) -> String {
        let pair = |step: &Step| format!("{}={}", step.id.name, self.label(step));
        Vec::from_iter(self.files.track.steps.iter().map(pair)).join(" ")
    }
}
