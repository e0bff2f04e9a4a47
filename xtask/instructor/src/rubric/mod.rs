//! The rubric: the instructor's choice of what each question is worth, how points become a mark,
//! and when work is due.

mod deadline;
mod file;
mod penalty;
mod remedy;
mod step_list;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xtask::course::{Points, Step, StepId, Track};

pub use deadline::{Deadline, Due, LateRule, Moment, parse_timezone};
pub use penalty::Penalty;
pub use remedy::parse_with_remedy;
pub use step_list::StepList;

/// A track's rubric, with every default filled in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rubric {
    /// What the mark is out of.
    pub scale: Points,
    /// The most that the bonus steps can add to the mark.
    pub bonus_cap: Points,
    /// The most students who can share one submission.
    pub group_size: Option<NonZero<usize>>,
    pub deadline: Option<Deadline>,
    /// The steps whose solutions the students were given, if the rubric file lists them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solutions_given: Option<Vec<StepId>>,
    /// The manual marks (parts of the scale that a person marks, such as an oral), by name, each
    /// with its maximum.
    pub manual: BTreeMap<String, Points>,
    /// The names in `manual` that add to the bonus, within its cap, and are no part of the scale.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub manual_bonus: BTreeSet<String>,
    /// The folders of earlier classes' results to look for copies in, from the rubric's folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_work: Vec<PathBuf>,
    /// What each manual mark is made of, for those that the rubric divides.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub criteria: BTreeMap<String, Vec<Criterion>>,
    /// Whether `grade` also asks clippy about each submission, for those who read the code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub advice: bool,
    /// The edition that each student was given, by their name as it was typed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub editions: BTreeMap<String, String>,
    /// The steps that are marked, in order.
    pub steps: Vec<StepWorth>,
}

/// One thing that a marker looks for, and its part of a manual mark.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub text: String,
    pub points: Points,
}

/// What a step is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepWorth {
    pub id: StepId,
    pub title: String,
    /// Whether this is a bonus step, whose points come on top of the mark.
    pub bonus: bool,
    pub questions: Vec<QuestionWorth>,
}

/// What a question is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionWorth {
    /// The question's name in the track's manifest.
    pub name: String,
    pub title: String,
    pub points: Points,
}

/// The columns of `adjustments.csv` that are not manual marks.
pub const FIXED_COLUMNS: [&str; 9] = [
    "id",
    "name",
    "penalty",
    "correction",
    "override",
    "comment",
    "format",
    "settled",
    "roster_id",
];

/// The columns that the instructor may add to `adjustments.csv`.
pub const OPTIONAL_COLUMNS: [&str; 2] = ["mark_from", "copy_seen"];

/// The path and the unparsed text of a rubric file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RubricFile {
    /// The folder of hidden tests is found relative to this path.
    pub path: PathBuf,
    pub text: String,
}

impl RubricFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)
            .with_context(|| format!("cannot use the rubric {}", path.display()))?;
        Ok(Self {
            path: dunce::canonicalize(path)?,
            text: user_text::decode(&bytes),
        })
    }
}

impl Rubric {
    /// Loads the rubric file `path`, or else the track's default rubric. Also returns the folder of
    /// hidden tests that the file names.
    pub fn load(track: &Track, path: Option<&Path>) -> Result<(Self, Option<PathBuf>)> {
        Self::of_steps(track, path, None)
    }

    /// Like [`Self::load`], but marks only `steps`. Unless the file sets a scale, the tests then
    /// give the mark that `submit` shows in a hand-out of those steps.
    pub fn of_steps(
        track: &Track,
        path: Option<&Path>,
        steps: Option<&StepList>,
    ) -> Result<(Self, Option<PathBuf>)> {
        Self::of_file(
            track,
            path.map(RubricFile::read).transpose()?.as_ref(),
            steps,
        )
    }

    /// Like [`Self::of_steps`], for a file that has already been read.
    pub fn of_file(
        track: &Track,
        file: Option<&RubricFile>,
        steps: Option<&StepList>,
    ) -> Result<(Self, Option<PathBuf>)> {
        let steps = steps.map(|list| list.of(track)).transpose()?;
        let steps = steps.as_deref();

        let mut rubric = Self {
            scale: track.required_points(),
            bonus_cap: Points::BONUS,
            group_size: None,
            deadline: None,
            solutions_given: None,
            manual: BTreeMap::new(),
            manual_bonus: BTreeSet::new(),
            earlier_work: Vec::new(),
            criteria: BTreeMap::new(),
            advice: false,
            editions: BTreeMap::new(),
            steps: track.steps.iter().map(StepWorth::of).collect(),
        };
        let Some(RubricFile { path, text }) = file else {
            file::apply("", track, steps, &mut rubric)?;
            return Ok((rubric, None));
        };
        let hidden = file::apply(text, track, steps, &mut rubric)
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

    /// Every question, as (step index, question index, name in `marking.toml`). A name looks like
    /// `ants/wall_ant/armor`.
    pub fn questions(&self) -> impl Iterator<Item = (usize, usize, String)> {
        self.steps.iter().enumerate().flat_map(|(step, worth)| {
            (0..worth.questions.len())
                .map(move |question| (step, question, worth.name_of(question)))
        })
    }

    /// The points of the required steps.
    pub fn required_points(&self) -> Points {
        let required = self.steps.iter().filter(|step| !step.bonus);
        required.map(StepWorth::points).sum()
    }

    /// The part of the scale that the tests decide.
    pub fn tested_part(&self) -> Points {
        self.scale - self.manual_part()
    }

    /// The part of the scale that is marked by hand.
    pub fn manual_part(&self) -> Points {
        let parts = self
            .manual
            .iter()
            .filter(|(name, _)| !self.manual_bonus.contains(*name));
        parts.map(|(_, &worth)| worth).sum()
    }

    /// What `points` are worth on the scale.
    pub fn mark_for(&self, points: Points) -> Points {
        // A hand-out calls the same function, so the two round alike.
        let tests = self.tested_part();
        points.rescaled(self.required_points(), tests)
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

    /// The full name of the question at this index, as in `ants/wall_ant/armor`.
    pub fn name_of(&self, question: usize) -> String {
        format!("{}/{}", self.id, self.questions[question].name)
    }

    /// Whether the step is worth any points. Pages leave out the steps that are not.
    pub fn counts(&self) -> bool {
        self.points() > Points::ZERO
    }

    pub fn points(&self) -> Points {
        self.questions.iter().map(|question| question.points).sum()
    }
}
