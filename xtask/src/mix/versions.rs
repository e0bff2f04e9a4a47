//! Which version of each step goes into a build.

use std::collections::{BTreeMap, BTreeSet};

use crate::course::{Step, StepNumber, Track};
use crate::source::AdditionId;

/// One version of a step's file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Version {
    /// What the student wrote.
    Student,
    /// The file before any work.
    Stub,
    /// The reference answer.
    Reference,
}

/// A version for each step of a track.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Mix {
    steps: Vec<Version>,
    /// Whether the ungraded file is the student's, and not the pristine one.
    pub own_playground: bool,
    /// The stubs and references that keep what the student added to their files, each with the
    /// additions that it leaves out.
    pub grafts: BTreeMap<StepNumber, BTreeSet<AdditionId>>,
    /// A step whose refused names are misspelt, so that each use of the library's is an error.
    pub masked: Option<StepNumber>,
}

impl Mix {
    /// The mix that has `choose(step)` for each step.
    pub fn new(track: &Track, choose: impl FnMut(&Step) -> Version) -> Self {
        Self {
            steps: track.steps.iter().map(choose).collect(),
            own_playground: false,
            grafts: BTreeMap::new(),
            masked: None,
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

    /// Whether any code of the student's file is in it.
    pub fn has_code_from(&self, step: StepNumber) -> bool {
        self.version(step) == Version::Student || self.grafts.contains_key(&step)
    }

    /// This mix with one step changed.
    pub fn with(&self, step: StepNumber, version: Version) -> Self {
        let mut changed = self.clone();
        changed.steps[step.index()] = version;
        changed.grafts.remove(&step);
        changed
    }
}
