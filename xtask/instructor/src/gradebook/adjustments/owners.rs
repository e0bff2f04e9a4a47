//! Whom a row of `adjustments.csv` is for. A spreadsheet may have dropped an id's leading zeros or
//! spoilt its accents, and a person may have typed a name.

use std::collections::{BTreeSet, HashMap};

use crate::formats::{as_text, from_text, names};
use crate::gradebook::{Entry, Student};
use crate::intake::{Sender, blind_participant};

/// A place in the gradebook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    /// All the students of a submission.
    Submission(usize),
    /// One student alone.
    Student(usize),
}

/// The ways to name an owner, the surest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Way {
    Id,
    LooseId,
    AsciiId,
    Login,
    LooseLogin,
    /// What an earlier run went by, before a worksheet or the platform said more.
    Former,
    Name,
}

pub struct Owners(HashMap<(Way, String), BTreeSet<Owner>>);

impl Way {
    fn key(self, text: &str) -> (Self, String) {
        let key = match self {
            Self::Id => from_text(&as_text(text)).to_string(),
            Self::Login => from_text(&as_text(text)).to_lowercase(),
            Self::AsciiId => text.replace(|c: char| !c.is_ascii_alphanumeric(), ""),
            Self::LooseId | Self::LooseLogin | Self::Former | Self::Name => {
                names::squashed(text).trim_start_matches('0').to_string()
            }
        };
        (self, key)
    }
}

impl Owners {
    pub fn new(entries: &[Entry], students: &[Student]) -> Self {
        let mut owners = Self(HashMap::new());
        for (place, student) in students.iter().enumerate() {
            let owner = Owner::Student(place);
            for login in student.accounts.iter().chain(&handles(student)) {
                owners.add(Way::Login, login, owner);
                owners.add(Way::LooseLogin, login, owner);
            }
            if let Some(login) = &student.mistyped_login {
                owners.add(Way::Former, login, owner);
            }
            for name in names::spellings(&student.name) {
                owners.add(Way::Name, &name, owner);
            }
        }
        for (place, entry) in entries.iter().enumerate() {
            let owner = Owner::Submission(place);
            for way in [Way::Id, Way::LooseId, Way::AsciiId] {
                owners.add(way, &entry.submission.id.0, owner);
            }
            let sender = entry.submission.sender.as_ref();
            let number = sender.and_then(Sender::participant);
            for former in number.map(hidden_as).iter().chain(&entry.former_ids) {
                owners.add(Way::Former, former, owner);
            }
            // A group's name. A person's already stands for that person.
            let is_a_student = |owner: &Owner| matches!(owner, Owner::Student(_));
            if !owners
                .0
                .get(&Way::Name.key(entry.name()))
                .is_some_and(|found| found.iter().any(is_a_student))
            {
                owners.add(Way::Name, entry.name(), owner);
            }
        }
        owners
    }

    fn add(&mut self, way: Way, text: &str, owner: Owner) {
        self.0.entry(way.key(text)).or_default().insert(owner);
    }

    fn first(&self, label: &str, ways: &[Way]) -> Option<Owner> {
        let keys = ways
            .iter()
            .map(|way| way.key(label))
            .filter(|(_, key)| !key.is_empty());
        let mut found = keys.filter_map(|key| self.0.get(&key));
        found.find(|owners| owners.len() == 1)?.first().copied()
    }

    /// A row that the grader wrote is not matched by name: its submission may have left the class.
    pub fn of(&self, label: &str, is_typed: bool) -> Option<Owner> {
        let sure = [
            Way::Id,
            Way::LooseId,
            Way::AsciiId,
            Way::Login,
            Way::LooseLogin,
        ];
        // Under blind marking, Moodle's number is all that counts in an id.
        let former = blind_participant(label).map_or(label.into(), hidden_as);
        self.first(label, &sure)
            .or_else(|| self.first(&former, &[Way::Former]))
            .or_else(|| self.first(label, &[Way::Name]).filter(|_| is_typed))
    }

    /// The student who has this login.
    pub fn with_login(&self, label: &str) -> Option<Owner> {
        self.first(label, &[Way::Login])
    }

    /// What to write under `id` for a student, if anything stands for them alone.
    pub fn id_of(&self, place: usize, student: &Student) -> Option<String> {
        handles(student)
            .into_iter()
            .find(|id| self.of(id, false) == Some(Owner::Student(place)))
    }
}

/// Stands for every id that Moodle gives this number's submission while it hides the names.
fn hidden_as(number: u64) -> String {
    format!("submission of participant {number}")
}

/// The second is for a login that is also the name of a pair's folder.
fn handles(student: &Student) -> Vec<String> {
    let by_login = [student.login.clone(), student.label()];
    let by_login = by_login.into_iter().filter(|_| !student.login.is_empty());
    let by_number = student.number.map(|number| format!("Participant {number}"));
    by_login.chain(by_number).collect()
}
