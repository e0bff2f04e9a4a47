//! Work from an earlier class, which a class is compared with and which is never graded.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xtask::course::StepId;

/// One submission of an earlier class.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct EarlierWork {
    /// The submission's name, and the folder of results that has it.
    pub label: String,
    /// Its students, and their partners.
    pub authors: Vec<Author>,
    pub code: BTreeMap<StepId, String>,
}

/// A student, as one class's roster knows them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Author {
    pub name: String,
    /// Empty if unknown.
    pub login: String,
}

impl Author {
    /// Whether two classes have the same student: by login, or by name if one class has no login.
    pub fn is(&self, other: &Self) -> bool {
        if self.login.is_empty() || other.login.is_empty() {
            self.name == other.name
        } else {
            self.login.eq_ignore_ascii_case(&other.login)
        }
    }
}
