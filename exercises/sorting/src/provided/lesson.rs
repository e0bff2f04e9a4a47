use std::fmt;

use super::Heure;

/// One line of a timetable.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lesson {
    /// When it begins.
    pub start: Heure,
    /// What is taught.
    pub subject: String,
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.start, self.subject)
    }
}
