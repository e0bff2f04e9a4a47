//! Who is in the class, and which submission gives each of them their mark.

use std::collections::{HashMap, HashSet};

use xtask::student::Person;

use super::{Entry, Marks};
use crate::formats::names;
use crate::intake::{Note, Sender, Submission};

/// One row of `grades.csv`.
#[derive(Debug)]
pub struct Student {
    /// Their name, or the submission's if it names nobody.
    pub name: String,
    /// Their login, if an `AUTHORS` gives it.
    pub login: String,
    /// The place of their submission in the gradebook.
    pub entry: usize,
}

/// The students of `entries`, which gain a remark wherever it is not clear whose they are.
pub fn of(entries: &mut [Entry]) -> Vec<Student> {
    let mut roll = Roll::default();
    // First those who handed work in, so that no other `AUTHORS` can change their mark.
    let mut unclaimed = Vec::new();
    for (index, entry) in entries.iter_mut().enumerate() {
        let submission = &entry.submission;
        let is_named = submission.sender.as_ref().is_some_and(Sender::is_a_person);
        if let Some(person) = sender_among_authors(submission) {
            roll.add(index, &person.name, &person.login);
        } else if is_named || submission.authors.is_empty() {
            roll.add(index, submission.name(), "");
            if !submission.authors.is_empty() {
                let remark = format!(
                    "{} handed it in, and is not in its AUTHORS.",
                    submission.name()
                );
                entry.remarks.push(Note::look(remark));
            }
        } else {
            unclaimed.push(index);
        }
    }
    // Every submission needs a row. Two partners who both hand their work in get one each.
    for index in unclaimed {
        let submission = &entries[index].submission;
        match submission.authors.iter().find(|person| !roll.has(person)) {
            Some(person) => roll.add(index, &person.name, &person.login),
            None => roll.add(index, submission.name(), ""),
        }
    }
    // A partner's mark comes from a graded submission rather than from one that is not.
    let mut order: Vec<_> = entries.iter().enumerate().collect();
    order.sort_by_key(|(_, entry)| entry.marks.is_none());
    for (index, entry) in order {
        for person in &entry.submission.authors {
            if !roll.has(person) {
                roll.add(index, &person.name, &person.login);
            }
        }
    }
    remark_on_rivals(entries);

    roll.students
}

/// The students so far.
#[derive(Default)]
struct Roll {
    students: Vec<Student>,
    known: HashSet<Identity>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Login(String),
    /// Its words, in order.
    Name(Vec<String>),
}

impl Identity {
    fn name(name: &str) -> Self {
        let mut words = names::words(name);
        words.sort();
        Self::Name(words)
    }

    fn login(login: &str) -> Self {
        Self::Login(login.to_lowercase())
    }
}

impl Roll {
    fn add(&mut self, entry: usize, name: &str, login: &str) {
        // Two logins are two students, even under one name. Without one, a folder's name may be either.
        match login {
            "" => self
                .known
                .extend([Identity::name(name), Identity::login(name)]),
            _ => self.known.extend([Identity::login(login)]),
        }
        let (name, login) = (name.to_string(), login.to_string());
        self.students.push(Student { name, login, entry });
    }

    fn has(&self, person: &Person) -> bool {
        self.known.contains(&Identity::login(&person.login))
            || self.known.contains(&Identity::name(&person.name))
    }
}

/// The author whom the platform's or the folder's name stands for.
fn sender_among_authors(submission: &Submission) -> Option<&Person> {
    let name = submission.name();
    let is_exactly = |person: &&Person| match &submission.sender {
        Some(sender) => sender.is(&person.name),
        None => names::same(name, &person.name) || names::same(name, &person.login),
    };
    let authors = || submission.authors.iter();
    authors()
        .find(is_exactly)
        .or(authors().find(|person| names::alike(name, &person.name)))
}

/// With no `AUTHORS` and no platform, the folder's name is all that says whose the work is.
fn owner_of_folder(submission: &Submission) -> Vec<(Identity, String)> {
    if submission.sender.is_some() || !submission.authors.is_empty() {
        return Vec::new();
    }
    let name = submission.name();
    Vec::from([Identity::name(name), Identity::login(name)].map(|key| (key, name.to_string())))
}

/// Remarks on the submissions that name the same student and have different marks.
fn remark_on_rivals(entries: &mut [Entry]) {
    let people = |entry: &Entry| {
        let authors = entry.submission.authors.iter().flat_map(|person| {
            [Identity::login(&person.login), Identity::name(&person.name)]
                .map(|key| (key, person.name.clone()))
        });
        let sender = entry
            .submission
            .sender
            .iter()
            .filter(|sender| sender.is_a_person());
        let sender = sender.map(|sender| (Identity::name(&sender.name), sender.name.clone()));
        authors
            .chain(sender)
            .chain(owner_of_folder(&entry.submission))
            .collect::<Vec<_>>()
    };
    let mut places: HashMap<Identity, Vec<usize>> = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        for (key, _) in people(entry) {
            places.entry(key).or_default().push(index);
        }
    }
    let total = |entry: &Entry| entry.marks.as_ref().map(Marks::total);
    for index in 0..entries.len() {
        let entry = &entries[index];
        let remark = people(entry).into_iter().find_map(|(key, name)| {
            let other = places[&key]
                .iter()
                .map(|&other| &entries[other])
                .find(|other| total(other) != total(entry))?;
            Some(format!(
                "{name} is also named in {}, which has another mark.",
                other.submission.id
            ))
        });
        entries[index].remarks.extend(remark.map(Note::look));
    }
}
