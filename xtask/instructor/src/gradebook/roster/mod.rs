//! The roster: every student and every submission that a folder of results has met, each with a
//! stable id and the names that it goes by.
//!
//! Names are compared loosely only when something is added (`enrol`, `admit`) and when the lines of
//! an `AUTHORS` are read (`team`). What the instructor types is looked up exactly (`find`).

mod admit;
mod enrol;
mod file;
mod find;
mod team;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use xtask::disk::Digest;

pub use enrol::Enrolment;
pub use team::Team;

use crate::formats::names;

/// The id of a student, as in `s-3f9a01bc`, or of a submission, as in `w-5b0e1c77`. It is a hash of
/// the name first recorded, in a shape that no spreadsheet takes for a number or a date.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub String);

/// What the roster knows of a student.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Person {
    /// Empty while the platform hides the name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The login that the worksheet or the class list gives.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub login: String,
    /// The platform's number for the student.
    pub number: Option<u64>,
    /// Whether the student has ever been in a worksheet or a class list.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub enrolled: bool,
    /// Other accounts, email addresses and git handles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// The logins given in `AUTHORS` files. Students write those, so they are trusted less.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signs: Vec<String>,
    /// Earlier names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub formerly: Vec<String>,
    /// The lab groups that the last class list gave.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
}

/// What the roster knows of a submission. A submission that is handed in again keeps its id.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Work {
    /// The name of the submission's folder or archive.
    pub name: String,
    /// Earlier names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub formerly: Vec<String>,
    /// The student who handed it in, by any name that is unambiguous in the roster.
    pub sent_by: Option<String>,
    /// `name` without the prefix that the class's folders share, as `ada` in `ants-ada`.
    pub handle: Option<String>,
    /// For a folder, the names and logins in its `AUTHORS`, to tell it from another of the same
    /// name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub authors: Vec<String>,
    /// For an upload, a key that stays the same when the platform reveals or corrects the name.
    pub upload: Option<String>,
    /// Whether the instructor has taken the submission out of the class.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub left_out: bool,
}

/// The students and the submissions. Nobody is ever removed, so an old name never passes to
/// another.
#[derive(Debug, Default)]
pub struct Roster {
    students: BTreeMap<Id, Person>,
    submissions: BTreeMap<Id, Work>,
    /// The student of each row of the worksheet.
    rows: Vec<Id>,
    /// Whether some student is enrolled, so that the roster can tell who is not in the class.
    has_list: bool,
    index: HashMap<(Key, String), BTreeSet<Id>>,
    /// The text of `roster.toml`, as it was read.
    text: String,
}

/// The kinds of name under which the index has a student or a submission.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Id,
    /// A submission's name.
    Folder,
    /// A login, an email address, a git handle, or `Name (login)`.
    Account,
    /// The platform's number.
    Number,
    /// A login from an `AUTHORS`.
    Sign,
    Name,
    /// A submission's name without what the platform or the class adds to it.
    Handle,
    /// A name in any rotation of its words, without accents or punctuation.
    Spelling,
    /// One word of a name, without accents or punctuation.
    Word,
}

impl Key {
    /// Normalises `text` for the index. Only a folder's name keeps its case, since `Ada` and `ada`
    /// can be two folders.
    fn of(self, text: &str) -> (Self, String) {
        let text: String = text.trim().nfc().collect();
        (
            self,
            if self == Self::Folder {
                text
            } else {
                text.to_lowercase()
            },
        )
    }
}

impl Person {
    /// The name, or else `Participant 123`, or else the login.
    pub fn shown_name(&self) -> String {
        match self.number {
            _ if !self.name.is_empty() => self.name.clone(),
            Some(number) => format!("Participant {number}"),
            None => self.shown_login().to_string(),
        }
    }

    /// The login, taken from `AUTHORS` if no list gives one.
    pub fn shown_login(&self) -> &str {
        let mut logins = [&self.login].into_iter().chain(self.signs.last());
        logins
            .find(|login| !login.is_empty())
            .map_or("", String::as_str)
    }

    /// The name, with the login if known, to tell namesakes apart.
    pub fn label(&self) -> String {
        match self.shown_login() {
            "" => self.shown_name(),
            login => format!("{} ({login})", self.shown_name()),
        }
    }

    fn accounts(&self) -> impl Iterator<Item = &String> {
        [&self.login]
            .into_iter()
            .chain(&self.also)
            .filter(|account| !account.is_empty())
    }

    fn keys(&self) -> Vec<(Key, String)> {
        let mut keys = Vec::from_iter(self.accounts().map(|account| Key::Account.of(account)));
        for name in [&self.name].into_iter().chain(&self.formerly) {
            let logins = self.accounts().chain(&self.signs);
            keys.extend(logins.map(|login| Key::Account.of(&format!("{name} ({login})"))));
            keys.push(Key::Name.of(name));
            keys.extend(
                names::spellings(name)
                    .into_iter()
                    .map(|text| (Key::Spelling, text)),
            );
            keys.extend(names::words(name).into_iter().map(|text| (Key::Word, text)));
        }
        keys.extend(self.signs.iter().map(|login| Key::Sign.of(login)));
        keys.extend(self.number.map(|number| (Key::Number, number.to_string())));
        keys
    }
}

impl Work {
    fn keys(&self) -> Vec<(Key, String)> {
        let names = [&self.name].into_iter().chain(&self.formerly);
        let readable = crate::intake::SubmissionId(self.name.clone())
            .readable()
            .to_string();
        let mut keys = Vec::from_iter(names.map(|name| Key::Folder.of(name)));
        keys.extend(
            self.handle
                .iter()
                .chain([&readable])
                .map(|name| Key::Handle.of(name)),
        );
        keys
    }
}

impl Roster {
    /// Every student, by id.
    pub fn students(&self) -> &BTreeMap<Id, Person> {
        &self.students
    }

    /// Every submission, by id, including those that have left the class.
    pub fn submissions(&self) -> &BTreeMap<Id, Work> {
        &self.submissions
    }

    /// The student of each row of the worksheet that was last enrolled.
    pub fn rows(&self) -> &[Id] {
        &self.rows
    }

    /// Whether a worksheet or a class list has said who is in the class.
    pub fn has_list(&self) -> bool {
        self.has_list
    }

    /// The display name of a student or a submission.
    pub fn label(&self, id: &Id) -> String {
        let of_work = || self.submissions.get(id).map(|work| work.name.clone());
        (self.students.get(id).map(Person::label))
            .or_else(of_work)
            .unwrap_or_else(|| id.0.clone())
    }

    /// Adds a student who is not in the roster.
    pub fn add_student(&mut self, person: Person) -> Id {
        let id = self.new_id('s', &format!("{} {:?}", person.label(), person.number));
        self.set_student(&id, person);
        id
    }

    /// Adds a submission that is not in the roster.
    pub fn add_submission(&mut self, name: &str) -> Id {
        let id = self.new_id('w', name);
        self.set_submission(
            &id,
            Work {
                name: name.to_string(),
                ..Work::default()
            },
        );
        id
    }

    /// Edits a submission, and keeps the index up to date.
    pub fn edit_submission(&mut self, id: &Id, edit: impl FnOnce(&mut Work)) {
        let mut work = self.submissions[id].clone();
        edit(&mut work);
        if work != self.submissions[id] {
            self.set_submission(id, work);
        }
    }

    /// Edits a student, and keeps the index up to date.
    pub fn edit_student(&mut self, id: &Id, edit: impl FnOnce(&mut Person)) {
        let mut person = self.students[id].clone();
        edit(&mut person);
        if person != self.students[id] {
            self.set_student(id, person);
        }
    }

    fn set_student(&mut self, id: &Id, person: Person) {
        self.has_list |= person.enrolled;
        let keys = person.keys();
        let old = self.students.insert(id.clone(), person);
        self.reindex(id, old.iter().flat_map(Person::keys).collect(), keys);
    }

    fn set_submission(&mut self, id: &Id, work: Work) {
        let keys = work.keys();
        let old = self.submissions.insert(id.clone(), work);
        self.reindex(id, old.iter().flat_map(Work::keys).collect(), keys);
    }

    fn reindex(&mut self, id: &Id, old: Vec<(Key, String)>, new: Vec<(Key, String)>) {
        for key in old {
            self.index.entry(key).or_default().remove(id);
        }
        for key in new
            .into_iter()
            .chain([Key::Id.of(&id.0)])
            .filter(|key| !key.1.is_empty())
        {
            self.index.entry(key).or_default().insert(id.clone());
        }
    }

    fn with(&self, key: Key, text: &str) -> impl Iterator<Item = &Id> + use<'_> {
        self.index.get(&key.of(text)).into_iter().flatten()
    }

    fn new_id(&self, kind: char, name: &str) -> Id {
        let mut digest = Digest::of([name]);
        loop {
            let id = Id(format!("{kind}-{}", digest.short()));
            if self.with(Key::Id, &id.0).next().is_none() {
                return id;
            }
            digest = Digest::of([digest]);
        }
    }

    /// The students who have this name, ignoring word order and accents. Failing that, those whose
    /// name differs from it by a middle name.
    fn named(&self, name: &str) -> Vec<&Id> {
        let same = Vec::from_iter(self.with(Key::Spelling, &names::squashed(name)));
        if !same.is_empty() {
            return same;
        }
        // Nested names share at least two words, so the commonest word need not be looked up.
        let mut words = names::words(name);
        words.sort_by_cached_key(|word| self.with(Key::Word, word).count());
        words.pop();
        let near = BTreeSet::from_iter(words.iter().flat_map(|word| self.with(Key::Word, word)));
        near.into_iter()
            .filter(|id| names::nested(name, &self.students[id].name))
            .collect()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The one distinct item of `items`, or `None` if there are none or several.
fn only<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    let first = items.next()?;
    items.all(|other| other == first).then_some(first)
}

/// Adds `item`, unless it is empty or already in `list`.
fn include(list: &mut Vec<String>, item: &str) {
    if !item.is_empty() && !list.iter().any(|other| other == item) {
        list.push(item.to_string());
    }
}
