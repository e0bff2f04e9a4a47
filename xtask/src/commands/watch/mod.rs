//! `cargo xtask watch`: checks a step each time that the student saves it, and takes one-key
//! commands in between.

mod editor;
mod hangup;
mod keys;
mod screen;
mod views;

use std::fs;
use std::sync::mpsc::Receiver;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use user_text::tr;

use super::{Exit, hint, judging, list, play, saves, work};
use crate::builder::Purpose;
use crate::course::{Kit, KitPath, Step, Target, Track};
use crate::mix::{AnswerSet, TrackFiles};
use crate::process::{self, Cancel, Cancelled, Interrupted};
use crate::report::{Tone, TrackReport, escape_controls, next_step, show};
use crate::toolchain::Location;
use crate::verdict::{Status, StepVerdict};
use keys::Keyboard;
use screen::Screen;
use views::Views;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The track or step to start on. Without it, the track that you edited last
    target: Option<String>,
}

/// What the loop does next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Task {
    /// Check the current step, or the playground.
    Check,
    /// Go to the step of this track that needs work, and check it.
    Next,
    /// Like `Next`, but skips the current step even if it does not pass.
    Skip,
    Edit,
    More,
    Hint,
    List,
    Play,
    Quit,
}

struct Watch<'a> {
    kit: &'a Kit,
    /// The current track. Only a save in another track changes it.
    track: &'a Track,
    step: &'a Step,
    /// The ungraded file, while it is shown in place of the step.
    playground: Option<KitPath>,
    /// The line that the key `e` opens. `None` unless the last check ran to its end.
    line_to_edit: Option<Location>,
    /// Every file that a student edits.
    files: Vec<(&'a Track, KitPath)>,
    /// Receives the index in `files` of each file that is saved.
    saves: Receiver<usize>,
    /// Set by each save, to cancel the check in progress.
    cancel: Cancel,
    screen: Screen,
    is_interactive: bool,
}

pub fn run(kit: &Kit, args: &Args) -> Result<Exit> {
    let target = match &args.target {
        Some(typed) => Target::resolve(&kit.tracks, typed)?,
        None => Target::Track(last_edited(kit)),
    };
    let mut task = match target {
        Target::Track(_) => Task::Next,
        Target::Step(..) => Task::Check,
    };
    let mut watch = Watch::new(kit, target);
    hangup::exit_with_the_terminal();
    loop {
        // Reset first, then drain the queue: each save is then seen here or cancels the task.
        watch.cancel.reset();
        while let Ok(saved) = watch.saves.try_recv() {
            task = watch.follow(saved);
        }
        match watch.perform(task) {
            Ok(()) if task == Task::Quit => return Ok(Exit::Success),
            // The editor may have drawn over the verdict.
            Ok(()) if task == Task::Edit => {
                task = Task::Check;
                continue;
            }
            Ok(()) => {}
            Err(error) if error.is::<Cancelled>() => continue,
            Err(error) if error.is::<Interrupted>() => return Err(error),
            // Keep going: a fault of the kit can be fixed while `watch` runs.
            Err(error) => show(format!(
                "{} {}\n",
                Tone::Bad.paint(tr!("error:")),
                escape_controls(&format!("{error:#}"))
            ))?,
        }
        watch.screen.prompt(!watch.step.hints.is_empty())?;
        let next = watch.wait();
        // If the terminal is gone both fail, and the error in `next` is the more useful.
        let ended = watch.screen.end_prompt();
        task = next?;
        ended?;
    }
}

/// The track whose work was saved last, or else the first one.
fn last_edited(kit: &Kit) -> &Track {
    let last_save = |track: &Track| -> Option<SystemTime> {
        let files = TrackFiles::load(kit, track, AnswerSet::Student).ok()?;
        let started = track.steps.iter().filter(|step| {
            let versions = files.of(step.number);
            versions.answer() != versions.stub
        });
        let time = |step: &Step| fs::metadata(kit.root.join(step.exercise()))?.modified();
        started.filter_map(|step| time(step).ok()).max()
    };
    let tracks = kit.tracks.iter();
    let times = tracks.filter_map(|track| Some((last_save(track)?, track)));
    let last = times.max_by_key(|(time, _)| *time);
    last.map_or(&kit.tracks[0], |(_, track)| track)
}

impl<'a> Watch<'a> {
    fn new(kit: &'a Kit, target: Target<'a>) -> Self {
        let files: Vec<_> = (kit.tracks.iter())
            .flat_map(|track| track.student_files().map(move |path| (track, path)))
            .collect();
        let paths = files.iter().map(|(_, path)| kit.root.join(path));
        let (cancel, is_interactive) = (Cancel::default(), keys::is_interactive());
        Self {
            kit,
            track: target.track(),
            step: &target.steps()[0],
            playground: None,
            line_to_edit: None,
            saves: saves::watch(paths.collect(), cancel.clone()),
            files,
            cancel,
            screen: Screen::new(is_interactive),
            is_interactive,
        }
    }

    /// Switches to the file that was saved. `saved` is an index into `files`.
    fn follow(&mut self, saved: usize) -> Task {
        let (track, path) = &self.files[saved];
        let is_playground = |name: &String| track.paths().module(name) == *path;
        self.playground = track
            .playground
            .iter()
            .any(is_playground)
            .then(|| path.clone());
        let is_other_track = track.name != self.track.name;
        self.track = track;
        if let Some(step) = track.steps.iter().find(|step| step.exercise() == *path) {
            self.step = step;
        } else if is_other_track {
            self.step = &track.steps[0];
            if self.playground.is_none() {
                return Task::Next;
            }
        }
        Task::Check
    }

    fn perform(&mut self, task: Task) -> Result<()> {
        if matches!(
            task,
            Task::Check | Task::Next | Task::Skip | Task::List | Task::Play
        ) {
            self.screen.clear()?;
        }
        match task {
            Task::Check | Task::Next | Task::Skip => self.check(task),
            Task::Edit => {
                let start = || Location::new(&self.step.exercise(), 1);
                let at = self.line_to_edit.clone().unwrap_or_else(start);
                editor::open(&self.kit.root, &at)
            }
            Task::More => Ok(self.screen.show_whole()?),
            Task::Hint => hint::show_one_more(self.kit, self.step),
            Task::List => list::run(self.kit, &list::Args::for_track(self.track)).map(drop),
            Task::Play => play::run(self.kit, &play::Args::for_track(self.track)).map(drop),
            Task::Quit => Ok(()),
        }
    }

    fn check(&mut self, task: Task) -> Result<()> {
        let (kit, track, cancel) = (self.kit, self.track, self.cancel.clone());
        self.line_to_edit = None;
        self.screen.add(work::keep(kit))?;
        let files = TrackFiles::load(kit, track, AnswerSet::Student)?;
        if task != Task::Check {
            let steps = judging::with_judge(kit, &files, Purpose::Check, &cancel, |judge, _| {
                judge.verdicts(&track.steps)
            })?;
            let (before, after) = steps.split_at(self.step.number.index());
            let is_open = |verdict: &&StepVerdict| verdict.status != Status::Passed;
            let skips = task == Task::Skip && self.playground.is_none() && is_open(&&after[0]);
            let next = if skips {
                let mut others = after[1..].iter().chain(before);
                others
                    .find(is_open)
                    .map(|verdict| track.step_of(&verdict.step))
            } else {
                next_step(&[TrackReport::new(track, steps)]).map(|(step, _)| step)
            };
            self.step = next.unwrap_or(self.step);
            self.playground = None;
        }
        let at = judging::with_judge(kit, &files, Purpose::Check, &cancel, |judge, display| {
            let views = Views {
                kit,
                files: &files,
                judge,
                display,
                screen: &mut self.screen,
            };
            match &self.playground {
                Some(path) => views.playground(path),
                None => views.step(self.step),
            }
        })?;
        self.line_to_edit = Some(at);
        Ok(())
    }

    /// Waits for a save or a key.
    fn wait(&mut self) -> Result<Task> {
        let keyboard = self.is_interactive.then(Keyboard::take).transpose()?;
        loop {
            process::stop_if_interrupted()?;
            let (key, timeout) = match &keyboard {
                Some(keyboard) => (keyboard.key(POLL_INTERVAL)?, Duration::ZERO),
                None => (None, POLL_INTERVAL),
            };
            match key {
                Some('h') => return Ok(Task::Hint),
                Some('e') => return Ok(Task::Edit),
                Some('m') if self.screen.has_hidden_lines() => return Ok(Task::More),
                Some('n') => return Ok(Task::Skip),
                Some('l') => return Ok(Task::List),
                Some('p') => return Ok(Task::Play),
                Some('c') => return Ok(Task::Check),
                Some('q') => return Ok(Task::Quit),
                _ => {}
            }
            if let Ok(saved) = self.saves.recv_timeout(timeout) {
                return Ok(self.follow(saved));
            }
        }
    }
}
