//! What is known of a submission once it has been opened.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use xtask::course::KitPath;
use xtask::disk::Digest;
use xtask::student::Person;

use super::Sender;
use super::lms::MOODLE_MARK;
use crate::formats::{Time, names};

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
    /// Whether a person has to decide something.
    pub needs_a_look: bool,
    /// The same, said to the submission's students. Without it, they are not told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_student: Option<String>,
}

impl Note {
    /// A note that asks for nothing.
    pub fn info(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            needs_a_look: false,
            for_student: None,
        }
    }

    /// A note that asks for a person's look.
    pub fn look(text: impl Into<String>) -> Self {
        Self {
            needs_a_look: true,
            ..Self::info(text)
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
    /// The words of that file and of its paths that are not the kit's, and so may be names.
    #[serde(default)]
    pub name_clues: BTreeSet<String>,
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
