//! Which version of each step goes into a build.

use crate::course::{Step, StepNumber, Track};

/// One version of a step's file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Version {
    /// What the student wrote.
    Student,
    /// The file before any work.
    Stub,
    /// The reference answer.
    Reference,
    /// The helpers that the student added, around the reference (or the stub, without one).
    Helpers,
}

/// A version for each step of a track.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Mix {
    steps: Vec<Version>,
    /// Whether the ungraded file is the student's, and not the pristine one.
    pub own_playground: bool,
}

impl Mix {
    /// The mix that has `choose(step)` for each step.
    pub fn new(track: &Track, choose: impl FnMut(&Step) -> Version) -> Self {
        Self {
            steps: track.steps.iter().map(choose).collect(),
            own_playground: false,
        }
    }

    /// The version of one step.
    pub fn version(&self, step: StepNumber) -> Version {
        self.steps[step.index()]
    }

    /// Whether some step has this version.
    pub fn has(&self, version: Version) -> bool {
        self.steps.contains(&version)
    }

    /// This mix with one step changed.
    pub fn with(&self, step: StepNumber, version: Version) -> Self {
        let mut changed = self.clone();
        changed.steps[step.index()] = version;
        changed
    }
}
