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
    /// The id without the ending that all of Moodle's have.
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
    /// For a note on other work, the steps that this work is on. With none, it may be on any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<StepId>,
    /// The same, said to the submission's students. Without it, they are not told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_student: Option<String>,
}

/// The kinds of note that ask for a decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    /// The files are unusual, in a way that changes no mark.
    Files,
    /// It has work that was not graded.
    OtherWork,
    /// It may be for another track.
    Track,
    /// The graded work may not be that of the deadline.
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

    /// The note, with what the students read of it.
    pub fn telling(self, words: impl Into<String>) -> Self {
        Self {
            for_student: Some(words.into()),
            ..self
        }
    }

    /// The note, which the students read as it is.
    pub fn shared(self) -> Self {
        let words = self.text.clone();
        self.telling(words)
    }
}

/// The first sentence of `error`, without its full stop. The others tell the instructor what to do.
pub(super) fn cause_of(error: &anyhow::Error) -> String {
    let text = format!("{error:#}");
    let cause = text.split(". ").next().unwrap_or_default();
    cause.trim_end_matches('.').to_string()
}

/// A student's report.
#[derive(Debug, PartialEq, Eq)]
pub struct Report {
    /// Its kind, such as `pdf`.
    pub ending: &'static str,
    /// The file.
    pub bytes: Vec<u8>,
}

/// What a submission says, apart from its marks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Submission {
    /// Its name in every result.
    pub id: SubmissionId,
    /// Who sent it, if it comes from a bulk download.
    pub sender: Option<Sender>,
    /// The people in its `AUTHORS`.
    pub authors: Vec<Person>,
    /// The path on the command line that it came from, if that is known.
    pub input: Option<Input>,
    /// A digest of its files' paths and of all its work. A settled note comes back when it changes.
    pub version: Option<Digest>,
    /// The copy of its report, from the folder of results.
    pub report: Option<String>,
    /// What was unusual in it.
    pub notes: Vec<Note>,
    /// The text of each step of the track that it has, or why it cannot be graded.
    pub code: Result<Vec<Option<String>>, String>,
    /// Why it cannot be graded, said to its students.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason_for_student: Option<String>,
    /// The text of its file of helpers, if it has work in one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub helpers: Option<SentFile>,
    /// The same for the ungraded file, which has the student's own inventions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playground: Option<SentFile>,
    /// If it is a git clone, the commit that has what was graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commit: Option<Commit>,
    /// If it is a git clone, the deadline that it was read for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clone: Option<CloneDue>,
}

/// A path that the instructor named.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// The path, made absolute.
    pub path: PathBuf,
    /// Whether it is a folder, and not an archive.
    pub is_folder: bool,
    /// When it was last written, which tells a new download from the same one named again.
    pub modified: Option<SystemTime>,
}

/// The deadline that chose a clone's commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct CloneDue {
    /// There is none if the rubric had no deadline.
    pub due: Option<Due>,
}

/// A commit in a git clone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commit {
    /// Its whole hash.
    pub id: String,
    /// When its committer says that it was made.
    pub date: Time,
}

/// A file of the student's that is not a step.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentFile {
    /// Where a kit has it.
    pub path: KitPath,
    /// Its text.
    pub text: String,
}

impl Submission {
    /// A digest of its steps and its helpers, if it has any.
    pub fn code_digest(&self) -> Option<Digest> {
        let helpers = self.helpers.iter().map(|file| &file.text);
        let code = self.code.as_ref().ok()?;
        Some(Digest::of(code.iter().flatten().chain(helpers)))
    }

    /// What a person would call it.
    pub fn name(&self) -> &str {
        match &self.sender {
            // Under blind marking, the number is all that tells them apart.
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
