//! Defines [`Mix`]: which version of each step goes into a build.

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
    /// The model answer.
    Reference,
}

/// How much of the student's file of helpers goes into a build.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Helpers {
    /// Nothing: the file is as it was before any work.
    None,
    /// The items that parse and are not refused, apart from these.
    Without(BTreeSet<AdditionId>),
    /// The whole file.
    All,
}

/// A version for each step of a track.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Mix {
    steps: Vec<Version>,
    /// The judge chooses the helpers last, separately for each mix.
    pub helpers: Helpers,
    /// Whether to use the student's playground file instead of the original.
    pub own_playground: bool,
    /// The steps whose stub or reference keeps the items that the student added to the file. Each
    /// maps to the additions that are left out.
    pub grafts: BTreeMap<StepNumber, BTreeSet<AdditionId>>,
    /// A step whose refused library names are misspelt, so that each use of one is a compile error.
    pub masked: Option<StepNumber>,
}

impl Mix {
    /// The mix that has `choose(step)` for each step.
    pub fn new(track: &Track, choose: impl FnMut(&Step) -> Version) -> Self {
        Self {
            steps: track.steps.iter().map(choose).collect(),
            helpers: Helpers::None,
            own_playground: false,
            grafts: BTreeMap::new(),
            masked: None,
        }
    }

    pub fn version(&self, step: StepNumber) -> Version {
        self.steps[step.index()]
    }

    /// Whether some step has this version.
    pub fn has(&self, version: Version) -> bool {
        self.steps.contains(&version)
    }

    /// Whether the mix has the student's file for `step`, or additions from that file.
    pub fn has_code_from(&self, step: StepNumber) -> bool {
        self.version(step) == Version::Student || self.grafts.contains_key(&step)
    }

    /// Whether the mix has any student code, apart from the helpers.
    pub fn has_students_code(&self) -> bool {
        self.has(Version::Student) || !self.grafts.is_empty() || self.own_playground
    }

    /// This mix with other helpers.
    pub fn with_helpers(&self, helpers: Helpers) -> Self {
        Self {
            helpers,
            ..self.clone()
        }
    }

    /// This mix with `step` changed to `version`, and without that step's graft.
    pub fn with(&self, step: StepNumber, version: Version) -> Self {
        let mut changed = self.clone();
        changed.steps[step.index()] = version;
        changed.grafts.remove(&step);
        changed
    }
}
