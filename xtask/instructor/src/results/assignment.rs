//! The assignment: what a folder of results grades, and how. It is saved in the folder, so an
//! option that a run omits keeps its last value.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use user_text::Language;
use xtask::course::{Kit, Target};

use crate::formats::Locale;
use crate::gradebook::Permissions;
use crate::intake::Layout;
use crate::rubric::{RubricFile, StepList};

/// The options in force for a folder of results.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Assignment {
    /// The track's name.
    pub track: String,
    /// The steps that are marked, or `None` for all of them.
    pub steps: Option<StepList>,
    /// The rubric's file, if there is one. Each run reads it again.
    pub rubric: Option<PathBuf>,
    /// The rubric's text at the last run, used if the file has moved.
    pub rubric_text: Option<String>,
    /// The paths to submissions that were last given.
    pub inputs: Vec<PathBuf>,
    /// Whether each of `inputs` is a class or one submission.
    pub layout: Layout,
    /// Which column of Canvas's gradebook is filled in.
    pub column: Option<String>,
    /// How the instructor's spreadsheet writes numbers.
    pub locale: Locale,
    /// The language of the students' feedback, if one was ever chosen.
    pub language: Option<String>,
    /// Whether the search for copies is turned off.
    pub no_copies: bool,
    /// What the last run was allowed to upload. `review` reuses it, but the next run does not.
    pub permissions: Permissions,
}

/// The options given to one command. An omitted option keeps its value in the [`Assignment`].
#[derive(Debug, Default)]
pub struct Choices {
    pub track: Option<String>,
    pub steps: Option<StepList>,
    /// Whether to mark every step, even if an earlier run marked only some.
    pub all_steps: bool,
    pub rubric: Option<PathBuf>,
    pub inputs: Vec<PathBuf>,
    pub layout: Option<Layout>,
    pub column: Option<String>,
    pub locale: Option<Locale>,
    pub language: Option<String>,
    pub no_copies: Option<bool>,
    pub permissions: Permissions,
    /// The platform's worksheet, of which the folder keeps a copy.
    pub worksheet: Option<PathBuf>,
    /// A list of the class, to add to the roster.
    pub class_list: Option<PathBuf>,
}

impl Assignment {
    /// The assignment's file name in the store.
    pub const FILE: &str = "assignment.json";

    /// Applies `choices` for the folder `out`. Returns the omitted options that are carried over.
    pub fn choose(&mut self, kit: &Kit, choices: &Choices, out: &Path) -> Result<Vec<String>> {
        self.steps.take_if(|_| choices.all_steps);
        let as_before = [
            (
                choices.track.is_none(),
                Some(format!("--track {}", self.track)),
            ),
            (
                choices.steps.is_none(),
                self.steps.as_ref().map(|steps| format!("--steps {steps}")),
            ),
            (
                choices.rubric.is_none(),
                self.rubric
                    .as_ref()
                    .map(|path| format!("--rubric {}", path.display())),
            ),
            (
                choices.column.is_none(),
                self.column
                    .as_ref()
                    .map(|name| format!("--assignment {name}")),
            ),
            (
                choices.locale.is_none(),
                (self.locale == Locale::Fr).then(|| "--locale fr".into()),
            ),
            (
                choices.language.is_none(),
                self.language.as_ref().map(|name| format!("--lang {name}")),
            ),
            (
                choices.no_copies.is_none(),
                self.no_copies.then(|| "--no-copies".into()),
            ),
        ];
        if let Some(typed) = &choices.track {
            // The kit that merges shards may lack their track.
            let known =
                Target::resolve(&kit.tracks, typed).map(|target| target.track().name.to_string());
            let track = known.unwrap_or_else(|_| typed.clone());
            ensure!(
                self.track.is_empty() || self.track == track,
                "{} has the results of {}. Choose another folder for {track}.",
                out.display(),
                self.track
            );
            self.track = track;
        }
        ensure!(
            !self.track.is_empty(),
            "{} has no results yet, so say which `--track` to grade.",
            out.display()
        );
        if let Some(path) = &choices.rubric {
            let RubricFile { path, text } = RubricFile::read(path)?;
            (self.rubric, self.rubric_text) = (Some(path), Some(text));
        }
        let find = |path: &PathBuf| {
            dunce::canonicalize(path).with_context(|| format!("cannot find {}", path.display()))
        };
        let inputs = choices
            .inputs
            .iter()
            .map(find)
            .collect::<Result<Vec<_>>>()?;
        if !inputs.is_empty() && inputs != self.inputs {
            (self.inputs, self.layout) = (inputs, Layout::Auto);
        }
        self.layout = choices.layout.unwrap_or(self.layout);
        self.steps = choices.steps.clone().or(self.steps.take());
        self.column = choices.column.clone().or(self.column.take());
        self.locale = choices.locale.unwrap_or(self.locale);
        let language = choices.language.clone().or(self.language.take());
        self.language = language.or_else(Language::name_in_environment);
        self.language(kit)?;
        self.no_copies = choices.no_copies.unwrap_or(self.no_copies);
        self.permissions = choices.permissions;
        Ok(as_before
            .into_iter()
            .filter_map(|(is_left_out, option)| option.filter(|_| is_left_out))
            .collect())
    }

    /// The language of the students' feedback.
    pub fn language(&self, kit: &Kit) -> Result<Language> {
        let name = self
            .language
            .as_deref()
            .unwrap_or(user_text::language::ENGLISH);
        Ok(Language::load(&kit.root, name)?)
    }

    /// Reads the rubric again. Also returns a notice if it has been edited or moved since the last
    /// run.
    pub fn read_rubric(&mut self) -> Result<(Option<RubricFile>, Option<String>)> {
        let Some(path) = self.rubric.clone() else {
            return Ok((None, None));
        };
        if !(path.is_absolute() && path.exists()) {
            let text = self.rubric_text.clone().with_context(|| {
                format!(
                    "the last run had the rubric {}. Say where it is now, with `--rubric`.",
                    path.display()
                )
            })?;
            return Ok((
                Some(RubricFile { path, text }),
                Some("The rubric is no longer there, so its text at the last run was used.".into()),
            ));
        }
        let file = RubricFile::read(&path)?;
        let is_edited = self
            .rubric_text
            .replace(file.text.clone())
            .is_some_and(|text| text != file.text);
        Ok((
            Some(file),
            is_edited.then(|| "The rubric has been edited since the last run.".into()),
        ))
    }
}
