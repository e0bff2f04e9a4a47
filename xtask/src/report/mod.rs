//! Verdicts in words, for a person or for a program.

mod check;
mod compare;
mod details;
mod json;
mod next;
mod page;
mod progress;
mod wording;

pub use check::check_report;
pub use json::json_report;
pub use next::next_step;
pub use page::{Page, Tone, plain, show};
pub use progress::Progress;

use crate::course::{Points, Track};
use crate::verdict::{Status, StepVerdict};

/// The verdicts on a track's steps, or on some of them.
#[derive(Debug)]
pub struct TrackReport<'a> {
    /// The track.
    pub track: &'a Track,
    /// The verdicts, in the track's order.
    pub steps: Vec<StepVerdict<'a>>,
}

impl TrackReport<'_> {
    /// The points earned in the required steps.
    pub fn mark(&self) -> Points {
        self.earned(false)
    }

    /// The points earned in the bonus steps, up to [`Points::BONUS`].
    pub fn bonus(&self) -> Points {
        self.earned(true).min(Points::BONUS)
    }

    fn earned(&self, bonus: bool) -> Points {
        let steps = self.steps.iter().filter(|v| v.step.bonus == bonus);
        steps.map(StepVerdict::points).sum()
    }

    /// Whether every step of the track has a verdict here.
    pub fn is_whole(&self) -> bool {
        self.steps.len() == self.track.steps.len()
    }

    /// Whether any of its files is no longer a stub.
    pub fn is_started(&self) -> bool {
        self.steps.iter().any(|v| v.status != Status::NotStarted)
    }
}
