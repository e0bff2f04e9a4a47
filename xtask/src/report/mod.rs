//! Puts verdicts into words, for a person or as JSON. A verdict is what the judge decided about one
//! step: its status, its points, and which steps are to blame.

mod advice;
mod check;
mod compare;
mod compile_help;
mod details;
mod film;
mod json;
mod kit_fault;
pub mod layout;
mod mark;
mod next;
mod page;
pub mod plain;
mod progress;
mod scene;
mod score;
mod side_by_side;
mod side_work;
mod signatures;
mod soft_wrap;
mod status_line;
mod terminal;
mod test_names;
pub mod translate;
pub mod wording;

pub use check::{check_report, list_report, watch_ending, watch_progress, watch_verdict};
pub use compare::Excerpt;
pub use details::fault_text;
pub use film::Film;
pub use json::{StepJson, json_report};
pub use mark::past_the_cap;
pub use next::{current_track, next_step};
pub use page::{Page, Tone, is_dumb_terminal, show};
pub use progress::ProgressDisplay;
pub use scene::scene_report;
pub use score::{QuestionScore, Score};
pub use side_by_side::side_by_side;
pub use soft_wrap::soft_wrapped;
pub use status_line::StatusLine;
pub use terminal::{diagnostics, write as write_rows};
pub use test_names::{short_name, test_name};
pub use user_text::escape_controls;
pub use wording::{first_error, summary, tampering};

use std::time::SystemTime;

use crate::course::{Points, Step, StepNumber, Track};
use crate::verdict::{SideWork, Status, StepVerdict};

/// The verdicts on a track's steps, or on some of them.
#[derive(Debug)]
pub struct TrackReport<'a> {
    pub track: &'a Track,
    /// In the order of the track's steps.
    pub steps: Vec<StepVerdict>,
    /// The work that earns no points: the student's helpers and their own tests.
    pub side: SideWork,
    /// The most recently saved of the started steps in this report, with the time of the save.
    pub last_saved: Option<(SystemTime, StepNumber)>,
}

impl<'a> TrackReport<'a> {
    /// A report with no side work and no time of last save.
    pub fn new(track: &'a Track, steps: Vec<StepVerdict>) -> Self {
        Self {
            track,
            steps,
            side: SideWork::default(),
            last_saved: None,
        }
    }

    /// Each verdict, after its step.
    pub fn verdicts(&self) -> impl Iterator<Item = (&'a Step, &StepVerdict)> {
        (self.steps.iter()).map(|verdict| (self.track.step_of(&verdict.step), verdict))
    }

    /// The points earned in the required steps.
    pub fn mark(&self) -> Points {
        self.earned(false)
    }

    /// The points earned in the bonus steps, up to [`Points::BONUS`].
    pub fn bonus(&self) -> Points {
        self.earned(true).min(Points::BONUS)
    }

    /// The points that blocked steps have not earned, but might once the solutions stand in for the
    /// steps that block them.
    pub fn blocked(&self) -> Points {
        let blocked = self.verdicts().filter(|(_, v)| v.status == Status::Blocked);
        let scores = blocked.map(|(step, verdict)| Score::of(step, verdict));
        scores
            .map(|score| score.max_points() - score.points())
            .sum()
    }

    /// Whether every verdict here is a pass.
    pub fn all_pass(&self) -> bool {
        self.steps.iter().all(|v| v.status == Status::Passed)
    }

    /// Whether every step in this report passes, apart from bonus steps.
    pub fn required_steps_pass(&self) -> bool {
        self.verdicts()
            .all(|(step, verdict)| step.bonus || verdict.status == Status::Passed)
    }

    /// The step that was saved last, if it passes and no other is wrong.
    pub fn just_passed(&self) -> Option<&'a Step> {
        let (_, number) = self.last_saved?;
        let (step, verdict) = self.verdicts().find(|(step, _)| step.number == number)?;
        let is_fine = !self.steps.iter().any(StepVerdict::is_wrong);
        (is_fine && verdict.status == Status::Passed).then_some(step)
    }

    fn earned(&self, bonus: bool) -> Points {
        let steps = self.verdicts().filter(|(step, _)| step.bonus == bonus);
        steps
            .map(|(step, verdict)| Score::of(step, verdict).points())
            .sum()
    }

    /// Whether every step of the track has a verdict here.
    pub fn is_whole(&self) -> bool {
        self.steps.len() == self.track.steps.len()
    }

    /// Whether the student has started any step in this report.
    pub fn is_started(&self) -> bool {
        self.steps.iter().any(|v| v.status != Status::NotStarted)
    }
}
