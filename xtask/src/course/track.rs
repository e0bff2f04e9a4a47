//! Tracks, steps and questions. A track is an assignment, a step is one file of a track, and a
//! question is the part of a step that earns points.

use std::fmt;
use std::num::NonZero;

use serde::{Deserialize, Serialize, Serializer};

use super::{Points, Scale};

/// A track's folder and crate name, such as `werewolf`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TrackName(pub(super) String);

/// A step's public name, such as `werewolf/role_attach`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct StepId {
    pub track: TrackName,
    pub name: String,
}

/// A step's index in [`Track::steps`]. People see [`Step::ordinal`] instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StepNumber(pub(super) usize);

/// One assignment, cut into steps.
#[derive(Debug)]
pub struct Track {
    /// The name used in paths and ids.
    pub name: TrackName,
    /// The name shown to people.
    pub title: String,
    /// The track's position in the suggested order of tracks.
    pub order: u32,
    /// Whether `verify` holds this track to the house style, as it does the kit's own tracks.
    pub has_house_style: bool,
    /// The largest group that may hand in together, unless a rubric says otherwise.
    pub group_size: Option<NonZero<usize>>,
    /// The module in which the student may put code that steps share.
    pub helpers: Option<String>,
    /// The ungraded module for the student's own inventions.
    pub playground: Option<String>,
    /// Whether some steps were left out of this hand-out (the students' copy of the kit).
    pub is_partial: bool,
    /// How points become the mark. Only set in a hand-out in which the two differ.
    pub scale: Option<Scale>,
    /// Whether the track's game and tests can be shown in a browser.
    pub has_web_game: bool,
    pub steps: Vec<Step>,
}

/// One file for the student to fill in.
#[derive(Debug)]
pub struct Step {
    pub id: StepId,
    pub number: StepNumber,
    /// The number in the file's name. It stays the same in a hand-out that omits earlier steps.
    pub ordinal: usize,
    pub title: String,
    /// Whether the step's points come on top of the track's mark.
    pub bonus: bool,
    /// The earlier steps whose code this step's tests run.
    pub needs: Vec<StepNumber>,
    /// Library methods and types that would do the step's work for the student.
    pub refuses: Vec<String>,
    pub questions: Vec<Question>,
    /// Ordered from a gentle nudge to nearly the whole method.
    pub hints: Vec<Hint>,
    /// What the step's design teaches. Shown once the student's answer passes.
    pub remarks: Vec<String>,
    /// What `advice` looks for, where the tests cannot see the design.
    pub design: Vec<DesignCheck>,
}

/// One of a step's hints.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "a text, or a table with `question` and `text`")]
pub enum Hint {
    OnTheStep(String),
    /// It is skipped once that question is earned.
    OnAQuestion {
        question: String,
        text: String,
    },
}

/// Advice for an answer in which some words stand too seldom, or too often.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DesignCheck {
    /// Names, keywords, or literals with their quotes. They are counted together.
    pub words: Vec<String>,
    #[serde(default)]
    pub at_least: usize,
    pub at_most: Option<usize>,
    pub advice: String,
}

/// A group of tests that earns its points when they all pass.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The name of the module, in the step's test file, that holds the question's tests.
    pub name: String,
    pub title: String,
    #[serde(deserialize_with = "Points::deserialize_halves")]
    pub points: Points,
}

impl Track {
    pub fn step(&self, number: StepNumber) -> &Step {
        &self.steps[number.index()]
    }

    /// The step called `id`. Panics if the track has none.
    pub fn step_of(&self, id: &StepId) -> &Step {
        let found = self.steps.iter().find(|step| step.id == *id);
        found.unwrap_or_else(|| panic!("{id} is no step of {}", self.name))
    }

    pub fn before(&self, step: &Step) -> &[Step] {
        &self.steps[..step.number.index()]
    }

    /// The most that the bonus steps add to the mark.
    pub fn bonus_cap(&self) -> Points {
        self.scale.map_or(Points::BONUS, |scale| scale.bonus_cap)
    }

    /// Whether `step` is a bonus step, and the earlier ones are already worth all that counts.
    pub fn is_past_the_cap(&self, step: &Step) -> bool {
        let earlier = self.before(step).iter().filter(|earlier| earlier.bonus);
        let points = earlier.map(Step::worth).sum();
        let in_the_mark = |scale: Scale| scale.mark_for(points, self.required_points());
        step.bonus && self.scale.map_or(points, in_the_mark) >= self.bonus_cap()
    }

    /// The total points of the steps that are not bonus steps.
    pub fn required_points(&self) -> Points {
        self.steps
            .iter()
            .filter(|step| !step.bonus)
            .map(Step::worth)
            .sum()
    }
}

impl Step {
    /// The step's module name and file stem, such as `s07_role_attach`.
    pub fn module(&self) -> String {
        format!("s{:02}_{}", self.ordinal, self.id.name)
    }

    /// The total points of the step's questions.
    pub fn worth(&self) -> Points {
        self.questions.iter().map(|question| question.points).sum()
    }
}

impl Hint {
    pub fn text(&self) -> &str {
        let (Self::OnTheStep(text) | Self::OnAQuestion { text, .. }) = self;
        text
    }

    pub fn question(&self) -> Option<&str> {
        match self {
            Self::OnTheStep(_) => None,
            Self::OnAQuestion { question, .. } => Some(question),
        }
    }
}

impl StepNumber {
    /// The step's position in a list of its track's steps.
    pub fn index(self) -> usize {
        self.0
    }
}

impl TrackName {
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
