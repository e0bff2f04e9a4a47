//! The instructor's choices: what each question is worth, and how points become a mark.

mod deadline;
mod file;
mod penalty;
mod remedy;
mod step_list;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use xtask::course::{Points, Step, StepId, Track};

pub use deadline::{Deadline, LateRule};
pub use penalty::Penalty;
pub use step_list::StepList;

use crate::formats::Mark;

/// A track's rubric, with nothing left to a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rubric {
    /// What the mark is out of.
    pub scale: Mark,
    /// The most that the bonus steps add to the mark.
    pub bonus_cap: Mark,
    /// The most students that one submission counts for.
    pub group_size: Option<NonZero<usize>>,
    /// When the work is due.
    pub deadline: Option<Deadline>,
    /// The steps whose solutions the students were given, if the file says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solutions_given: Option<Vec<StepId>>,
    /// The parts of the scale that a person marks, each with its worth.
    pub manual: BTreeMap<String, Mark>,
    /// The steps that are marked, in order.
    pub steps: Vec<StepWorth>,
}

/// What a step is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepWorth {
    /// The step.
    pub id: StepId,
    /// What it is about.
    pub title: String,
    /// Whether its points come on top of the mark.
    pub bonus: bool,
    /// Its questions, in order.
    pub questions: Vec<QuestionWorth>,
}

/// What a question is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionWorth {
    /// Its name in the manifest.
    pub name: String,
    /// What it asks for.
    pub title: String,
    /// Its points.
    pub points: Points,
}

/// The columns of the adjustments file that are not manual marks.
pub const FIXED_COLUMNS: [&str; 7] = [
    "id",
    "name",
    "penalty",
    "correction",
    "override",
    "comment",
    "format",
];

impl Rubric {
    /// The rubric in the file `path`, or else the track's own. Also the folder of hidden tests
    /// that the file names.
    pub fn load(track: &Track, path: Option<&Path>) -> Result<(Self, Option<PathBuf>)> {
        Self::of_steps(track, path, None)
    }

    /// The same for some `steps` only. Unless the file gives a scale, the tests then give the mark
    /// that `submit` shows in a hand-out of these steps.
    pub fn of_steps(
        track: &Track,
        path: Option<&Path>,
        steps: Option<&StepList>,
    ) -> Result<(Self, Option<PathBuf>)> {
        let steps = steps.map(|list| list.of(track)).transpose()?;
        let steps = steps.as_deref();
        ensure!(
            steps.is_none_or(|steps| steps.iter().any(|step| !step.bonus)),
            "these steps are all bonus steps, so there would be no mark. Add a required step."
        );
        let mut rubric = Self {
            scale: track.required_points().into(),
            bonus_cap: Points::BONUS.into(),
            group_size: None,
            deadline: None,
            solutions_given: None,
            manual: BTreeMap::new(),
            steps: track.steps.iter().map(StepWorth::of).collect(),
        };
        let Some(path) = path else {
            file::apply("", track, steps, &mut rubric)?;
            return Ok((rubric, None));
        };
        let hidden = std::fs::read(path)
            .map_err(anyhow::Error::from)
            .and_then(|bytes| file::apply(&user_text::decode(&bytes), track, steps, &mut rubric))
            .with_context(|| format!("cannot use the rubric {}", path.display()))?;
        Ok((
            rubric,
            hidden.map(|folder| path.with_file_name("").join(folder)),
        ))
    }

    /// What `step` is worth, if it is marked.
    pub fn worth(&self, step: &Step) -> Option<&StepWorth> {
        self.steps.iter().find(|worth| worth.id == step.id)
    }

    /// Whether `step` is marked.
    pub fn has(&self, step: &Step) -> bool {
        self.worth(step).is_some()
    }

    /// The points of the required steps.
    pub fn required_points(&self) -> Points {
        let required = self.steps.iter().filter(|step| !step.bonus);
        required.map(StepWorth::points).sum()
    }

    /// The part of the scale that the tests decide.
    pub fn tested_part(&self) -> Mark {
        self.scale - self.manual.values().copied().sum()
    }

    /// What `points` are worth on the scale.
    pub fn mark_for(&self, points: Points) -> Mark {
        // A hand-out calls the same function, so the two round alike.
        let tests = self.tested_part().to_points();
        points.rescaled(self.required_points(), tests).into()
    }
}

impl StepWorth {
    fn of(step: &Step) -> Self {
        let questions = step.questions.iter().map(|question| QuestionWorth {
            name: question.name.clone(),
            title: question.title.clone(),
            points: question.points,
        });
        Self {
            id: step.id.clone(),
            title: step.title.clone(),
            bonus: step.bonus,
            questions: questions.collect(),
        }
    }

    /// Whether it is worth anything. Pages leave the others out.
    pub fn counts(&self) -> bool {
        self.points() > Points::ZERO
    }

    /// The points of all its questions.
    pub fn points(&self) -> Points {
        self.questions.iter().map(|question| question.points).sum()
    }
}
