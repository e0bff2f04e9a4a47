//! The flags and notes that need the instructor's attention, gathered once for every export. A flag
//! is something to decide. It may hold a mark back from the uploads.

use std::collections::HashSet;

use crate::gradebook::{Entry, Flag, Gradebook, Student, Topic};

/// A submission, or a student who has none, with flags that wait for a decision.
#[derive(Debug)]
pub struct Case<'a> {
    /// The name of the submission or the student.
    pub name: String,
    pub entry: Option<&'a Entry>,
    /// The student, if the flags hold their mark or they have no submission.
    pub student: Option<&'a Student>,
    /// Never empty.
    pub flags: Vec<&'a Flag>,
}

/// The students whose marks are held. Those who wait only for a manual mark are left out, since a
/// notice counts them.
pub fn held(book: &Gradebook) -> Vec<Case<'_>> {
    let case = |student| Case {
        name: Student::label(student),
        entry: book.entry_of(student),
        student: Some(student),
        flags: book
            .holds_on(student)
            .filter(|flag| flag.needs_a_look())
            .collect(),
    };
    book.students
        .iter()
        .map(case)
        .filter(|case| !case.flags.is_empty())
        .collect()
}

/// The flags that are open and that hold no mark.
pub fn to_look_at(book: &Gradebook) -> Vec<Case<'_>> {
    let holds = book
        .students
        .iter()
        .flat_map(|student| book.holds_on(student));
    let holds = HashSet::<_>::from_iter(holds.map(|flag| &flag.code));
    let entries = book.entries.iter().map(|entry| Case {
        name: entry.name().into(),
        entry: Some(entry),
        student: None,
        flags: flags_of(book, entry),
    });
    let without_work = book
        .students
        .iter()
        .filter(|student| student.entry.is_none());
    let students = without_work.map(|student| Case {
        name: student.label(),
        entry: None,
        student: Some(student),
        flags: student.flags.iter().collect(),
    });
    let mut cases = Vec::from_iter(entries.chain(students));
    for case in &mut cases {
        case.flags
            .retain(|flag| flag.needs_a_look() && !holds.contains(&flag.code));
    }
    cases.retain(|case| !case.flags.is_empty());
    cases
}

/// The flags on a submission and on its students, each once.
pub fn flags_of<'a>(book: &'a Gradebook, entry: &'a Entry) -> Vec<&'a Flag> {
    let mut seen = HashSet::new();
    let all = entry
        .flags
        .iter()
        .chain(book.students_of(entry).flat_map(|student| &student.flags));
    all.filter(|flag| seen.insert((&flag.code, &flag.reason)))
        .collect()
}

/// Notes on a submission, for the instructor. Any reason why it could not be judged is first.
pub fn notes_on_entry(book: &Gradebook, entry: &Entry) -> Vec<String> {
    let late = entry.lateness.as_ref().map(|lateness| &lateness.words);
    notes(Some(entry), flags_of(book, entry), late)
}

/// Notes on a student and their submission, for the instructor.
pub fn notes_on_student(book: &Gradebook, student: &Student) -> Vec<String> {
    let late = student.lateness.as_ref().map(|lateness| &lateness.words);
    notes(
        book.entry_of(student),
        book.flags_on(student).collect(),
        late,
    )
}

fn notes(entry: Option<&Entry>, mut flags: Vec<&Flag>, late: Option<&String>) -> Vec<String> {
    flags.retain(|flag| flag.topic != Topic::Unmarked);
    let sent = entry.iter().flat_map(|entry| &entry.submission.notes);
    let asides = sent
        .filter(|note| note.concern.is_none())
        .map(|note| note.text.clone());
    let late = late.map(|words| match words.as_str() {
        "late" => "It was handed in late.".into(),
        words => format!("It was handed in late: {words}."),
    });
    flags
        .into_iter()
        .map(Flag::text)
        .chain(asides)
        .chain(late)
        .collect()
}
