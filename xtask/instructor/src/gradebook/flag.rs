//! A flag is something that the instructor has to decide. A flag that could change a mark holds
//! that mark, which keeps it out of every upload until the flag is settled (accepted) or goes away.

use serde::Serialize;
use xtask::disk::Digest;

use super::roster::Id;

/// How many hex digits a flag's code has after its topic.
const DIGITS: usize = 6;

/// One thing to decide, about a student or a submission.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Flag {
    /// What the instructor types to settle the flag, as in `late-3f9a01`. It hashes the evidence
    /// and not the wording, so the flag comes back when the facts change, and only then.
    pub code: String,
    #[serde(skip)]
    pub topic: Topic,
    /// What was found.
    pub reason: String,
    /// What to do, unless the mark is right as it is.
    pub remedy: String,
    /// Whether the mark is held until this flag is settled.
    pub holds: bool,
    /// Whether the instructor has accepted things as they are.
    #[serde(rename = "settled")]
    pub is_settled: bool,
}

/// What a flag is about. The variant's name starts the flag's code, so renaming one changes codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Who,
    Files,
    Work,
    Track,
    Judge,
    Copy,
    Late,
    Changed,
    Unused,
    Unmarked,
    Markers,
    Platform,
}

impl Topic {
    /// A generic reason for a flag on this topic, which cannot reveal a name.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Who => "It is not certain whose work this is.",
            Self::Files => "Its files are unusual.",
            Self::Work => "It has work that was not graded.",
            Self::Track => "It may be for another track or edition.",
            Self::Judge => "The judge could not settle all of it.",
            Self::Copy => "It has the same code as the solutions, or as another submission.",
            Self::Late => "It is late, or may be.",
            Self::Changed => "Something that you decided was decided on other facts.",
            Self::Unused => "Something that you decided no longer counts.",
            Self::Unmarked => "A manual mark is still to be given.",
            Self::Markers => "Two markers disagree.",
            Self::Platform => "The platform's grade is not replaced.",
        }
    }
}

impl Flag {
    /// A flag that holds no mark. `evidence` goes into the code, so it must have every fact on
    /// which the instructor would settle the flag.
    pub fn look(
        topic: Topic,
        owner: &Id,
        evidence: impl Serialize,
        reason: impl Into<String>,
    ) -> Self {
        let evidence = serde_json::to_string(&evidence).unwrap_or_default();
        let digest = Digest::of([&owner.0, &evidence]);
        Self {
            code: format!("{topic:?}-{}", &digest.short()[..DIGITS]).to_lowercase(),
            topic,
            reason: reason.into(),
            remedy: String::new(),
            holds: false,
            is_settled: false,
        }
    }

    /// Sets the remedy.
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self {
            remedy: remedy.into(),
            ..self
        }
    }

    /// Sets the remedy, and makes the flag hold the mark.
    pub fn holding(self, remedy: impl Into<String>) -> Self {
        Self {
            holds: true,
            ..self.remedy(remedy)
        }
    }

    /// Whether the flag awaits a decision. A missing manual mark is routine, and is counted
    /// separately.
    pub fn needs_a_look(&self) -> bool {
        !self.is_settled && self.topic != Topic::Unmarked
    }

    /// The reason, followed by the remedy unless the flag is settled.
    pub fn text(&self) -> String {
        let remedy = if self.is_settled { "" } else { &self.remedy };
        format!("{} {remedy}", self.reason).trim().to_string()
    }
}

/// Whether `text` has the shape of a flag's code.
pub fn is_a_code(text: &str) -> bool {
    text.split_once('-').is_some_and(|(topic, digits)| {
        topic.chars().all(char::is_alphabetic)
            && digits.len() == DIGITS
            && digits.chars().all(|c| c.is_ascii_hexdigit())
    })
}
