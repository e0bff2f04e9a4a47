//! What is known of a submission once it has been opened.

use std::fmt;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xtask::course::{KitPath, StepId};
use xtask::disk::Digest;
use xtask::student::Person;

use super::Sender;
use super::lms::MOODLE_MARK;
use crate::formats::{Time, names};
use crate::rubric::Due;

/// The name that the platform or the folder gave a submission.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SubmissionId(pub String);

impl SubmissionId {
    /// The id without Moodle's `_assignsubmission_…` suffix.
    pub fn readable(&self) -> &str {
        self.0.split(MOODLE_MARK).next().unwrap_or(&self.0)
    }

    /// A file name that is safe on every system, and that no other id is given.
    pub fn slug(&self) -> String {
        let words = names::words(self.readable()).join("-");
        let start: String = words.chars().filter(char::is_ascii).take(48).collect();
        let slug = format!("{start}-{}", Digest::of([&self.0]).short());
        slug.trim_start_matches('-').to_string()
    }
}

impl fmt::Display for SubmissionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something that the instructor should know of a submission.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// A sentence or two.
    pub text: String,
    /// What the instructor has to decide, if anything.
    pub concern: Option<Concern>,
    /// For a note on ungraded work, the steps that the work is on. Empty means any step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<StepId>,
    /// The note as worded for the students. If `None`, they are not told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_student: Option<String>,
}

/// The kinds of note that ask for a decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    /// The files are unusual, in a way that changes no mark.
    Files,
    /// Some work was not graded.
    OtherWork,
    /// The work may be for another track.
    Track,
    /// The graded commit may not be the right one for the deadline.
    Date,
}

impl Note {
    /// A note that asks for nothing.
    pub fn info(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            concern: None,
            steps: Vec::new(),
            for_student: None,
        }
    }

    /// A note that asks for a decision.
    pub fn new(concern: Concern, text: impl Into<String>) -> Self {
        Self {
            concern: Some(concern),
            ..Self::info(text)
        }
    }

    /// A note on unusual files.
    pub fn look(text: impl Into<String>) -> Self {
        Self::new(Concern::Files, text)
    }

    /// A note on work that was not graded, and that is on these `steps`.
    pub fn other_work(steps: Vec<StepId>, text: impl Into<String>) -> Self {
        Self {
            steps,
            ..Self::new(Concern::OtherWork, text)
        }
    }

    /// Sets the wording that the students see.
    pub fn telling(self, words: impl Into<String>) -> Self {
        Self {
            for_student: Some(words.into()),
            ..self
        }
    }

    /// Shows the note to the students, in the same words.
    pub fn shared(self) -> Self {
        let words = self.text.clone();
        self.telling(words)
    }
}

/// The first sentence of `error`, without its full stop. The rest is advice for the instructor.
pub(super) fn cause_of(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    let cause = text.split(". ").next().unwrap_or_default();
    cause.trim_end_matches('.').to_string()
}

/// A student's report.
#[derive(Debug, PartialEq, Eq)]
pub struct Report {
    /// The extension of the stored copy, such as `pdf`.
    pub ending: &'static str,
    pub bytes: Vec<u8>,
}

/// The contents of a submission, before it is judged.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Submission {
    /// The submission's name in every result.
    pub id: SubmissionId,
    /// The sender, if the submission comes from a bulk download.
    pub sender: Option<Sender>,
    /// The people named in `AUTHORS`.
    pub authors: Vec<Person>,
    /// The command-line path in which the submission was found, if known.
    pub input: Option<Input>,
    /// A hash of the files' paths and of all the work. A settled note comes back when this changes.
    pub version: Option<Digest>,
    /// The path of the report's copy, relative to the folder of results.
    pub report: Option<String>,
    pub notes: Vec<Note>,
    /// The text of each step (`None` if not sent), or why the submission cannot be graded. Once it
    /// is judged, it has only the steps that the rubric marks, in the order of `Entry::steps`.
    pub code: Result<Vec<Option<String>>, String>,
    /// Why the submission cannot be graded, as worded for its students.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason_for_student: Option<String>,
    /// The file of helpers, if there is work in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub helpers: Option<SentFile>,
    /// The ungraded file for the student's own inventions, if there is work in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playground: Option<SentFile>,
    /// The editions of an exam that its step files name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub editions: Vec<String>,
    /// For a git clone, the commit that has what was graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<Commit>,
    /// For a git clone, the deadline that it was read for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clone: Option<CloneDue>,
}

/// A path that the instructor named.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// The path, made absolute.
    pub path: PathBuf,
    /// False for an archive.
    pub is_folder: bool,
    /// The modification time, which tells a new download from the same one given again.
    pub modified: Option<SystemTime>,
}

/// The deadline that chose a clone's commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct CloneDue {
    /// `None` if the rubric had no deadline.
    pub due: Option<Due>,
}

/// A commit in a git clone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commit {
    /// The full hash.
    pub id: String,
    /// The committer date, as the commit states it.
    pub date: Time,
}

/// A file of the student's that is not a step.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentFile {
    /// The file's path in a kit.
    pub path: KitPath,
    pub text: String,
}

impl Submission {
    /// A hash of the steps and the helpers, or `None` if the submission cannot be graded.
    pub fn code_digest(&self) -> Option<Digest> {
        let helpers = self.helpers.iter().map(|file| &file.text);
        let code = self.code.as_ref().ok()?;
        Some(Digest::of(code.iter().flatten().chain(helpers)))
    }

    /// The submission's name, for display.
    pub fn name(&self) -> &str {
        match &self.sender {
            // Under blind marking, only the number tells submissions apart.
            Some(sender) if sender.is_blind() => self.id.readable(),
            Some(sender) => &sender.name,
            None => &self.id.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_is_plain_and_tells_look_alikes_apart() {
        let slug = |id: &str| SubmissionId(id.into()).slug();
        assert!(slug("../<b>Zoé").starts_with("b-zoe-"));
        assert_ne!(slug("Zoé"), slug("zoe"));
        assert_eq!(slug("李").len(), 8);
    }
}
