//! Who is in the class, and which submission gives each of them their mark.

use std::collections::{HashMap, HashSet};

use xtask::course::Person;

use super::{Entry, Marks};
use crate::formats::names;
use crate::intake::Note;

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
    let mut students = Vec::new();
    let mut placed = HashSet::new();
    let row = |entry, person: &Person| Student {
        name: person.name.clone(),
        login: person.login.clone(),
        entry,
    };
    // Each submission first takes one student, its sender if it can. Two partners who both
    // hand their work in then get one row each.
    for (index, entry) in entries.iter_mut().enumerate() {
        let authors = &entry.submission.authors;
        let name = entry.submission.name().to_string();
        let is_sender = |person: &&Person| match &entry.submission.sender {
            Some(sender) => sender.is(&person.name),
            None => names::same(&name, &person.name) || names::same(&name, &person.login),
        };
        let is_a_stranger = entry.submission.sender.as_ref().is_some_and(|sender| {
            sender.is_a_person()
                && !authors
                    .iter()
                    .any(|person| is_sender(&person) || names::alike(&name, &person.name))
        });
        let free = authors.iter().find(|person| !placed.contains(&key(person)));
        match authors
            .iter()
            .find(is_sender)
            .or(free)
            .filter(|_| !is_a_stranger)
        {
            Some(person) => {
                placed.insert(key(person));
                students.push(row(index, person));
            }
            None => students.push(Student {
                name: name.clone(),
                login: String::new(),
                entry: index,
            }),
        }
        if is_a_stranger && !authors.is_empty() {
            entry.remarks.push(Note::look(format!(
                "{name} handed it in, and is not in its AUTHORS."
            )));
        }
    }
    let unnamed = students.iter().filter(|student| student.login.is_empty());
    let senders: HashSet<Vec<String>> =
        unnamed.map(|student| sorted_words(&student.name)).collect();
    // A partner's mark comes from a graded submission rather than from one that is not.
    let mut order = Vec::from_iter(0..entries.len());
    order.sort_by_key(|&index| entries[index].marks.is_none());

    for index in order {
        for person in &entries[index].submission.authors {
            if !senders.contains(&sorted_words(&person.name)) && placed.insert(key(person)) {
                students.push(row(index, person));
            }
        }
    }
    students.sort_by_cached_key(|student| (names::words(&student.name), student.entry));
    remark_on_rivals(entries);
    students
}

fn key(person: &Person) -> String {
    person.login.to_lowercase()
}

fn sorted_words(name: &str) -> Vec<String> {
    let mut words = names::words(name);
    words.sort();
    words
}

/// Remarks on the submissions that name the same student and have different marks.
fn remark_on_rivals(entries: &mut [Entry]) {
    let mut by_name: HashMap<Vec<String>, Vec<usize>> = HashMap::new();
    for (index, entry) in entries.iter().enumerate() {
        let authors = entry
            .submission
            .authors
            .iter()
            .map(|person| person.name.as_str());
        let sender = entry
            .submission
            .sender
            .iter()
            .filter(|sender| sender.is_a_person());
        for name in authors.chain(sender.map(|sender| sender.name.as_str())) {
            by_name.entry(sorted_words(name)).or_default().push(index);
        }
    }
    let total = |entry: &Entry| entry.marks.as_ref().map(Marks::total);
    for index in 0..entries.len() {
        let entry = &entries[index];
        let authors = entry
            .submission
            .authors
            .iter()
            .map(|person| person.name.as_str());
        let remark = authors.chain([entry.name()]).find_map(|name| {
            let places = by_name
                .get(&sorted_words(name))
                .filter(|places| places.contains(&index))?;
            let other = places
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
