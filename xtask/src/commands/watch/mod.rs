//! `cargo xtask watch`

mod keys;
mod saves;

use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;

use super::{Exit, advice, hint, judging, list, play};
use crate::builder::Purpose;
use crate::course::{Kit, Step, Target, Track};
use crate::mix::{AnswerSet, TrackFiles};
use crate::process::{self, Cancel, Cancelled, Interrupted};
use crate::report::{
    Tone, TrackReport, escape_controls, next_step, show, watch_progress, watch_verdict,
};
use crate::toolchain;
use keys::Keyboard;

const PATIENCE: Duration = Duration::from_millis(5);

/// What the loop does next.
#[derive(Debug, Clone, Copy)]
enum Task {
    /// Check the current step.
    Check,
    /// Go to the step that needs work, and check it.
    Next,
    Hint,
    List,
    Play,
    Quit,
}

struct Watch<'a> {
    kit: &'a Kit,
    steps: Vec<(&'a Track, &'a Step)>,
    /// An index into `steps`.
    current: usize,
    saves: Receiver<usize>,
    /// Set by each save.
    cancel: Cancel,
    is_interactive: bool,
}

pub fn run(kit: &Kit) -> Result<Exit> {
    let steps: Vec<_> = kit
        .tracks
        .iter()
        .flat_map(|track| track.steps.iter().map(move |step| (track, step)))
        .collect();
    let paths = steps.iter().map(|(_, step)| kit.root.join(step.exercise()));
    let cancel = Cancel::default();
    let mut watch = Watch {
        kit,
        saves: saves::watch(paths.collect(), cancel.clone()),
        cancel,
        steps,
        current: 0,
        is_interactive: keys::is_interactive(),
    };
    let mut task = Task::Next;
    loop {
        // In this order, a save is either seen here or calls the task off.
        watch.cancel.reset();
        if let Some(saved) = watch.saves.try_iter().last() {
            (watch.current, task) = (saved, Task::Check);
        }
        match watch.perform(task) {
            Ok(()) if matches!(task, Task::Quit) => return Ok(Exit::Success),
            Ok(()) => {}
            Err(error) if error.is::<Cancelled>() => continue,
            Err(error) if error.is::<Interrupted>() => return Err(error),
            // A fault of the kit can be mended while we watch.
            Err(error) => show(format!(
                "{} {}\n",
                Tone::Bad.paint("error:"),
                escape_controls(&format!("{error:#}"))
            ))?,
        }
        task = watch.wait()?;
    }
}

impl<'a> Watch<'a> {
    fn perform(&mut self, task: Task) -> Result<()> {
        let (track, step) = self.steps[self.current];
        if !matches!(task, Task::Hint | Task::Quit) && self.is_interactive {
            keys::clear_screen()?;
        } else if !matches!(task, Task::Quit) {
            show("\n")?;
        }
        match task {
            Task::Check => self.check(),
            Task::Next => {
                let reports = self.every_track()?;
                // Within the current track if it has work left, and otherwise anywhere.
                let own = reports
                    .iter()
                    .find(|report| report.track.name == track.name && self.current > 0);
                let next = own.and_then(|own| {
                    next_step(std::slice::from_ref(own)).filter(|next| !next.step.bonus)
                });
                if let Some(next) = next.or_else(|| next_step(&reports)) {
                    self.current = self
                        .steps
                        .iter()
                        .position(|(_, step)| step.id == next.step.id)
                        .unwrap_or(0);
                }
                self.check()
            }
            Task::Hint => hint::show_one_more(self.kit, step),
            Task::List => list::run(self.kit, &list::Args::for_track(track)).map(drop),
            Task::Play => play::run(self.kit, &play::Args::for_track(track)).map(drop),
            Task::Quit => Ok(()),
        }
    }

    /// The saved step's verdict comes first. The track's progress and clippy never delay it.
    fn check(&self) -> Result<()> {
        let (track, step) = self.steps[self.current];
        let files = TrackFiles::load(self.kit, track, AnswerSet::Student)?;
        judging::with_judge(
            self.kit,
            &files,
            Purpose::Check,
            &self.cancel,
            |judge, display| {
                let report =
                    judging::report(self.kit, &files, Target::Step(track, step), judge, display)?;
                display.end();
                show(watch_verdict(&report))?;
                let steps = judge.verdicts(&track.steps)?;
                show(format!(
                    "\n{}",
                    watch_progress(&TrackReport::new(track, steps))
                ))?;
                if report.all_pass()
                    && toolchain::clippy().is_some()
                    && let Some(found) =
                        advice::advice(judge, step)?.filter(|found| !found.is_empty())
                {
                    show(format!("\n{}", advice::page(step, &found)))?;
                }
                Ok(())
            },
        )
    }

    /// The verdicts on the whole kit. Warnings are left to [`Self::check`], which comes next.
    fn every_track(&self) -> Result<Vec<TrackReport<'a>>> {
        let judged = |track: &'a Track| {
            let files = TrackFiles::load(self.kit, track, AnswerSet::Student)?;
            let steps = judging::with_judge(
                self.kit,
                &files,
                Purpose::Check,
                &self.cancel,
                |judge, _| judge.verdicts(&track.steps),
            )?;
            Ok(TrackReport::new(track, steps))
        };
        self.kit.tracks.iter().map(judged).collect()
    }

    fn wait(&mut self) -> Result<Task> {
        let prompt = if self.is_interactive {
            "Save a step file, or press:  h hint  n next  l list  p play  c check  q quit"
        } else {
            "Waiting for a step file to be saved. Ctrl-C quits."
        };
        show(format!("\n{}\n", Tone::Action.paint(prompt)))?;
        let keyboard = self.is_interactive.then(Keyboard::take).transpose()?;
        loop {
            process::stop_if_interrupted()?;
            let patience = if keyboard.is_some() {
                Duration::ZERO
            } else {
                PATIENCE
            };
            if let Ok(saved) = self.saves.recv_timeout(patience) {
                self.current = saved;
                return Ok(Task::Check);
            }
            return Ok(
                match keyboard
                    .as_ref()
                    .map(|keys| keys.key(PATIENCE))
                    .transpose()?
                    .flatten()
                {
                    Some('h') => Task::Hint,
                    Some('n') => Task::Next,
                    Some('l') => Task::List,
                    Some('p') => Task::Play,
                    Some('c') => Task::Check,
                    Some('q') => Task::Quit,
                    _ => continue,
                },
            );
        }
    }
}
