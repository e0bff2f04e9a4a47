//! `cargo xtask play`

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::Exit;
use crate::course::{Kit, Step, StepNumber, Target};
use crate::process::run_in_foreground;
use crate::report::{Page, Progress, Tone};
use crate::source::{self, Answer};
use crate::swap::{Author, Mix, Purpose, TrackFiles, Version, Workshop, largest_that_compiles};
use crate::verdict::{Status, judge};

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

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let track = Target::resolve(&kit.tracks, &args.track)?.track();
    // Everything after the track is the game's, except this one.
    let (flags, options): (Vec<_>, Vec<_>) = args.options.iter().partition(|o| *o == "--solutions");
    let author = match args.solutions || !flags.is_empty() {
        true => Author::Reference,
        false => Author::Student,
    };
    let main = format!("xtask/play/{}/src/main.rs", track.name);
    ensure!(
        kit.root.join(&main).is_file(),
        "{} has no game: {main} is missing",
        track.name
    );

    let mut progress = Progress::default();
    progress.set(format!("Building the game of {}…", track.name));
    let files = TrackFiles::load(kit, track, author)?;
    let workshop = Workshop::open(kit, &files, Purpose::Play)?;
    let stand_in = match files.has_references() {
        true => Version::Reference,
        false => Version::Stub,
    };
    let wanted = playable(kit, &files)?;
    let mix = largest_that_compiles(&workshop, &Mix::new(track, |_| stand_in), &wanted)?;
    let (compilation, game) = workshop.game(&*workshop.library(&mix)?, &kit.root.join(main))?;
    if let Some(error) = compilation.errors().next() {
        bail!(
            "the game does not compile with these steps:\n{}",
            error.text
        );
    }
    drop(progress);

    if author == Author::Student {
        anstream::eprint!("{}", credits(&files, &mix, &wanted));
    }
    let status = run_in_foreground(Command::new(game).args(options))?;
    Ok(match status.code() {
        Some(0) => Exit::Success,
        Some(2) => Exit::Usage,
        Some(1) => Exit::Failure,
        _ => {
            let advice = format!("`cargo xtask check {}` may find the cause.", track.name);
            anstream::eprintln!("The game was stopped ({status}). {advice}");
            Exit::Failure
        }
    })
}

/// The student's steps that the game should run: those that are finished, right or wrong. With
/// nothing to stand in for them, the unfinished ones too.
fn playable(kit: &Kit, files: &TrackFiles) -> Result<Vec<StepNumber>> {
    let mut playable = Vec::new();
    for number in files.written() {
        let has_todo = files.of(number).answer.text().is_some_and(source::has_todo);
        let passes = || -> Result<bool> {
            let step = std::slice::from_ref(files.track.step(number));
            let verdicts = judge(kit, files, step, |_| {})?;
            Ok(verdicts.iter().all(|v| v.status == Status::Passed))
        };
        if !has_todo || !files.has_references() || passes()? {
            playable.push(number);
        }
    }
    Ok(playable)
}

/// Says whose code each step runs, and why a step that was started is left out.
fn credits(files: &TrackFiles, mix: &Mix, wanted: &[StepNumber]) -> Page {
    let named = |step: &Step| {
        let is_left_out = mix.version(step.number) != Version::Student;
        let why = match files.of(step.number).answer {
            Answer::Untouched => "",
            _ if !is_left_out => "",
            Answer::Written(_) if !wanted.contains(&step.number) => " (yours has a `todo!()`)",
            _ => " (yours does not compile)",
        };
        format!("{}{why}", step.id.name)
    };
    let mut page = Page::default();
    page.heading(
        Tone::Strong,
        format!("The steps of {} in this game", files.track.name),
    );
    for (version, label) in [
        (Version::Student, "yours"),
        (Version::Reference, "reference"),
        (Version::Stub, "unwritten"),
    ] {
        let steps = files.track.steps.iter();
        let steps = steps.filter(|step| mix.version(step.number) == version);
        let names: Vec<String> = steps.map(named).collect();
        match (version, names.is_empty()) {
            (Version::Student, true) => page.field(label, "none yet"),
            (_, true) => {}
            (_, false) => page.field(label, &names.join(", ")),
        }
    }
    page.gap();
    page
}
