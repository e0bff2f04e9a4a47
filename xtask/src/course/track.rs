//! Tracks and steps.

use std::fmt;
use std::num::NonZero;

use serde::{Deserialize, Serialize, Serializer};

use super::{Points, Scale};

/// A track's folder and crate name, such as `werewolf`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TrackName(pub(super) String);

/// A step's public name, such as `werewolf/role_attach`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct StepId {
    /// The part before the slash.
    pub track: TrackName,
    /// The part after it.
    pub name: String,
}

/// A step's place in [`Track::steps`]. People see [`Step::ordinal`] instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StepNumber(pub(super) usize);

/// One assignment, cut into steps.
#[derive(Debug)]
pub struct Track {
    /// Its name in paths and ids.
    pub name: TrackName,
    /// Its name for people.
    pub title: String,
    /// Its place in the suggested order of tracks.
    pub order: u32,
    /// Whether `verify` requires the house style of it, as it does of the kit's own tracks.
    pub has_house_style: bool,
    /// The most students who may hand it in together, unless a rubric says otherwise.
    pub group_size: Option<NonZero<usize>>,
    /// The module of the student's file for code that steps share, if it has one.
    pub helpers: Option<String>,
    /// The module of its ungraded file for the student's own inventions, if it has one.
    pub playground: Option<String>,
    /// Whether this is a hand-out that has only some of its steps.
    pub is_partial: bool,
    /// How its points become the mark, if this is a hand-out in which the two differ.
    pub scale: Option<Scale>,
    /// Whether its game and its tests can be shown in a browser.
    pub has_web_game: bool,
    /// Its steps, in order.
    pub steps: Vec<Step>,
}

/// One file for the student to fill in.
#[derive(Debug)]
pub struct Step {
    /// Its public name.
    pub id: StepId,
    /// Its place in the track.
    pub number: StepNumber,
    /// The number in its file's name. It is the same in a hand-out that leaves out earlier steps.
    pub ordinal: usize,
    /// What it is about.
    pub title: String,
    /// Whether its points come on top of the track's mark.
    pub bonus: bool,
    /// The earlier steps whose code its tests run.
    pub needs: Vec<StepNumber>,
    /// Library methods and types that would do the step's work for the student.
    pub refuses: Vec<String>,
    /// What earns its points.
    pub questions: Vec<Question>,
    /// From a nudge to nearly the method.
    pub hints: Vec<String>,
    /// What its design teaches, for a student whose answer passes.
    pub remarks: Vec<String>,
}

/// A group of tests that earns its points when they all pass.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The module that holds its tests, in the step's test file.
    pub name: String,
    /// What it asks for.
    pub title: String,
    /// What it is worth.
    pub points: Points,
}

impl Track {
    /// The step with this number.
    pub fn step(&self, number: StepNumber) -> &Step {
        &self.steps[number.index()]
    }

    /// The steps before `step`.
    pub fn before(&self, step: &Step) -> &[Step] {
        &self.steps[..step.number.index()]
    }

    /// What the required steps are worth.
    pub fn required_points(&self) -> Points {
        self.steps
            .iter()
            .filter(|step| !step.bonus)
            .map(Step::worth)
            .sum()
    }
}

impl Step {
    /// Its module and file stem, such as `s07_role_attach`.
    pub fn module(&self) -> String {
        format!("s{:02}_{}", self.ordinal, self.id.name)
    }

    /// The points of all its questions.
    pub fn worth(&self) -> Points {
        self.questions.iter().map(|question| question.points).sum()
    }
}

impl StepNumber {
    /// The step's position in a list of its track's steps.
    pub fn index(self) -> usize {
        self.0
    }
}

impl TrackName {
    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for TrackName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for StepId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.track, self.name)
    }
}

impl Serialize for StepId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for StepId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let (track, name) = id
            .split_once('/')
            .ok_or(format!("`{id}` is not a step's id"))?;
        Ok(Self {
            track: TrackName(track.to_string()),
            name: name.to_string(),
        })
    }
}
