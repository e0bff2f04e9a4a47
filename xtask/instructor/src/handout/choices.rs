//! The options of `dist` that an update must keep, and that cannot be deduced from a hand-out's
//! list of files.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use user_text::language::ENGLISH;
use xtask::course::{Kit, Step, Track, parse_manifest};
use xtask::disk::Digest;

use super::contents::file_in;
use super::{PastHandout, manifests};
use crate::rubric::{Rubric, RubricFile};

/// The rubric keys that affect what students see. Other keys may name students or files.
const PUBLIC_KEYS: [&str; 7] = [
    "scale",
    "bonus_cap",
    "group_size",
    "manual",
    "manual_bonus",
    "points",
    "required",
];

/// Stored in the hand-out itself, so that an update can be made on any machine.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    /// Whether the hand-out has hints and remarks.
    pub has_hints: bool,
    /// The [`public_part`] of each rubric, by track name.
    pub rubrics: BTreeMap<String, String>,
    /// The edition, if the hand-out has a track with editions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
    /// The language, unless it is English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

/// A rubric with only the keys that a hand-out uses, and with no comments.
pub fn public_part(rubric: &RubricFile) -> Result<String> {
    let mut table: toml::Table = rubric.text.parse()?;
    table.retain(|key, _| PUBLIC_KEYS.contains(&key));
    Ok(toml_edit::ser::to_string(&table)?)
}

impl PastHandout {
    /// The edition that was handed out, if a track had editions.
    pub fn edition(&self) -> Option<&str> {
        self.contents.choices.as_ref()?.edition.as_deref()
    }

    /// The language that it was made in.
    pub fn language(&self) -> &str {
        let choices = self.contents.choices.as_ref();
        choices
            .and_then(|it| it.language.as_deref())
            .unwrap_or(ENGLISH)
    }

    /// The rubric with which `track` was handed out, if one was recorded.
    pub fn rubric(&self, track: &Track) -> Option<RubricFile> {
        let rubrics = &self.contents.choices.as_ref()?.rubrics;
        Some(RubricFile {
            path: self.name.clone().into(),
            text: rubrics.get(track.name.as_str())?.clone(),
        })
    }

    /// Whether an update of `track` should have hints: `told` if the instructor gave an option, or
    /// else whatever this hand-out had.
    ///
    /// A hand-out from an earlier release records no choices, so they are deduced from its
    /// manifest. Fails if that manifest cannot be found and nothing is `told`, or if it has
    /// different points and no `rubric` is given.
    pub fn has_hints(
        &self,
        kit: &Kit,
        track: &Track,
        rubric: Option<&RubricFile>,
        told: Option<bool>,
    ) -> Result<bool> {
        if let Some(choices) = &self.contents.choices {
            return Ok(told.unwrap_or(choices.has_hints));
        }
        let Some(handed_out) = self.track_as_given(kit, track, rubric)? else {
            let Some(told) = told else {
                bail!(
                    "{} does not say which choices it was made with. Name the whole hand-out with \
                     `--since`. Or give `--hints` or `--no-hints`, and its `--rubric` if it had one.",
                    self.name
                );
            };
            return Ok(told);
        };
        let ours = |step: &Step| track.steps.iter().find(|ours| ours.id == step.id);
        let has_our_points =
            |step: &Step| ours(step).is_none_or(|ours| ours.worth() == step.worth());
        ensure!(
            rubric.is_some()
                || (handed_out.scale.is_none() && handed_out.steps.iter().all(has_our_points)),
            "{} has other points than {}, and does not say from which rubric. Name the track, and \
             give its `--rubric` once more. An empty file gives the track's own points.",
            self.name,
            track.name
        );
        let lost_its_hints =
            |step: &Step| step.hints.is_empty() && ours(step).is_some_and(|s| !s.hints.is_empty());
        Ok(told.unwrap_or(!handed_out.steps.iter().any(lost_its_hints)))
    }

    /// `track` as it was handed out, parsed from whichever manifest has the recorded digest: the
    /// one in the hand-out, if that is still on disk, or one that `dist` would write today.
    fn track_as_given(
        &self,
        kit: &Kit,
        track: &Track,
        rubric: Option<&RubricFile>,
    ) -> Result<Option<Track>> {
        let path = track.paths().manifest();
        let found = file_in(Path::new(&self.name), &path.pristine()).unwrap_or_default();
        let mut texts = Vec::from_iter(found.map(|bytes| user_text::decode(&bytes)));
        let (rubric, _) = Rubric::of_file(track, rubric, self.contents.steps_of(track).as_ref())?;
        for has_hints in [true, false] {
            let text = manifests::of_track(&kit.read(&path)?, &rubric, has_hints)?;
            texts.push(text + &manifests::scale(&rubric));
        }
        let digest = self.contents.digests.get(&*path.pristine());
        let text = (texts.iter()).find(|text| digest == Some(&Digest::of([text])));
        text.map(|text| parse_manifest(track.name.as_str(), text))
            .transpose()
    }
}
