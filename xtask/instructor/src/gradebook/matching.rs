//! Which submission each row of the worksheet takes its mark from.

use std::collections::HashMap;

use super::worksheet::Row;
use super::{Entry, Student, Worksheet, listed};
use crate::formats::names;
use crate::intake::{Note, Platform, Sender};

/// Gives each row its submission, and returns notices on what is unmatched on both sides.
///
/// What Moodle says comes first. The other rows follow `students`, and so agree with `grades.csv`.
pub fn match_rows(
    worksheet: &mut Worksheet,
    entries: &mut [Entry],
    students: &mut Vec<Student>,
) -> Vec<String> {
    let rows = &mut worksheet.rows;
    let index = Index::of(rows);
    let mut by_moodle = vec![Vec::new(); entries.len()];
    for (place, entry) in entries.iter_mut().enumerate() {
        let sender = entry.submission.sender.as_ref();
        by_moodle[place] = sender
            .map(|sender| index.rows_of(sender, rows))
            .unwrap_or_default();
        for &at in &by_moodle[place] {
            rows[at].entry.get_or_insert(place);
            entry.lateness = entry.lateness.take().or(lateness(&rows[at].status));
        }
    }
    for student in students.iter() {
        let entry = &mut entries[student.entry];
        let doubt = match_student(student, entry, &by_moodle[student.entry], &index, rows);
        entry.remarks.extend(doubt.map(Note::look));
    }
    add_group_members(students, entries, &by_moodle, rows);
    notices(worksheet, entries)
}

/// Gives the student's row their mark, and says what is doubtful. Moodle has matched `own`.
fn match_student(
    student: &Student,
    entry: &Entry,
    own: &[usize],
    index: &Index,
    rows: &mut [Row],
) -> Option<String> {
    let Student { name, login, .. } = student;
    let could_be = |row: &Row| row.name.is_empty() || names::alike(name, &row.name);
    // With no login, this is only Moodle's own name for the submission, or a folder's.
    if login.is_empty() && !own.is_empty() {
        return None;
    }
    let account = if login.is_empty() { name } else { login };
    let by_login = index
        .accounts
        .get(&account.to_lowercase())
        .cloned()
        .unwrap_or_default();
    let is_someone_elses = !login.is_empty() && by_login.iter().any(|&at| !could_be(&rows[at]));
    let is_by_name = by_login.is_empty() || is_someone_elses;
    let found = if is_by_name {
        index.named(name)
    } else {
        by_login
    };
    let has_a_number = entry.submission.sender.as_ref().is_some_and(|sender| {
        matches!(sender.platform, Platform::Moodle { .. })
            && sender.number.is_some()
            && sender.is(name)
    });
    Some(match found[..] {
        _ if has_a_number && own.is_empty() && is_by_name => {
            format!("The worksheet has no row with Moodle's number for {name}.")
        }
        [at] if *rows[at].entry.get_or_insert(student.entry) == student.entry => {
            is_someone_elses
                .then(|| format!("In the worksheet, {login} is not the login of {name}."))?
        }
        _ if own.iter().any(|&at| could_be(&rows[at])) => return None,
        [_] => format!("The worksheet's row for {name} takes its mark from another submission."),
        [] => format!("The worksheet has no row for {name}."),
        _ => format!("The worksheet has several rows for {name}, so none was filled in."),
    })
}

/// A group's submission with no `AUTHORS` has had only the group's name so far.
fn add_group_members(
    students: &mut Vec<Student>,
    entries: &[Entry],
    by_moodle: &[Vec<usize>],
    rows: &[Row],
) {
    for (place, members) in by_moodle.iter().enumerate() {
        let submission = &entries[place].submission;
        let is_for_a_group = |&at: &usize| {
            !rows[at].name.is_empty() && group_key(&rows[at].group) == group_key(submission.name())
        };
        if members.first().is_some_and(is_for_a_group) {
            students.retain(|student| student.entry != place || !student.login.is_empty());
            for row in members.iter().map(|&at| &rows[at]) {
                if !submission
                    .authors
                    .iter()
                    .any(|person| names::alike(&person.name, &row.name))
                {
                    students.push(Student {
                        name: row.name.clone(),
                        login: String::new(),
                        entry: place,
                    });
                }
            }
        }
    }
}

fn notices(worksheet: &Worksheet, entries: &mut [Entry]) -> Vec<String> {
    let mut notices = Vec::new();
    let empty = worksheet.rows.iter().filter(|row| row.entry.is_none());
    let empty: Vec<_> = empty.map(|row| &row.label).collect();
    if !empty.is_empty() {
        notices.push(format!(
            "Unmatched in the worksheet, with no submission: {}.",
            listed(&empty)
        ));
    }
    let mut homeless = Vec::new();
    for (place, entry) in entries.iter_mut().enumerate() {
        if worksheet.rows.iter().all(|row| row.entry != Some(place)) {
            entry
                .remarks
                .push(Note::look("No row of the worksheet takes its mark."));
            homeless.push(entry.submission.id.0.as_str());
        }
    }
    if !homeless.is_empty() {
        notices.push(format!(
            "Unmatched submissions, with no row in the worksheet: {}.",
            listed(&homeless)
        ));
    }
    if worksheet.sheet.separator != b',' {
        notices.push("The worksheet's separator is not a comma, and has been kept. Choose it in Moodle's upload form.".into());
    }
    notices
}

/// The rows by what they can be looked up with.
#[derive(Default)]
struct Index {
    groups: HashMap<String, Vec<usize>>,
    names: HashMap<String, Vec<usize>>,
    accounts: HashMap<String, Vec<usize>>,
}

impl Index {
    fn of(rows: &[Row]) -> Self {
        let mut index = Self::default();
        for (at, row) in rows.iter().enumerate() {
            let add = |map: &mut HashMap<String, Vec<usize>>, key: &String| {
                let places = map.entry(key.clone()).or_default();
                if !key.is_empty() && !places.contains(&at) {
                    places.push(at);
                }
            };
            add(&mut index.groups, &group_key(&row.group));
            for name in &names::spellings(&row.name) {
                add(&mut index.names, name);
            }
            for account in &row.accounts {
                add(&mut index.accounts, account);
            }
        }
        index
    }

    /// The rows that Moodle's own name for a submission stands for.
    fn rows_of(&self, sender: &Sender, rows: &[Row]) -> Vec<usize> {
        if !matches!(sender.platform, Platform::Moodle { .. }) {
            return Vec::new();
        }
        let mut members = self
            .groups
            .get(&group_key(&sender.name))
            .cloned()
            .unwrap_or_default();
        if members
            .iter()
            .any(|&at| rows[at].group != rows[members[0]].group)
        {
            members.retain(|&at| rows[at].group == sender.name);
            return members;
        } else if !members.is_empty() {
            return members;
        }
        let Some(number) = sender.number else {
            let namesakes = self.named(&sender.name);
            return if namesakes.len() == 1 {
                namesakes
            } else {
                Vec::new()
            };
        };
        // A group's number may equal some participant's, so the name must agree too.
        let agrees = |row: &Row| {
            sender.is_blind()
                || sender.is(&row.name)
                || (sender.is_a_person()
                    && (row.name.is_empty() || names::alike(&sender.name, &row.name)))
        };
        rows.iter()
            .position(|row| row.number == Some(number) && agrees(row))
            .into_iter()
            .collect()
    }

    fn named(&self, name: &str) -> Vec<usize> {
        self.names
            .get(&names::squashed(name))
            .cloned()
            .unwrap_or_default()
    }
}

/// The part of a status such as `Submitted for grading - 2 hours late` that says so.
fn lateness(status: &str) -> Option<String> {
    let says_late = |part: &&str| {
        names::words(part)
            .iter()
            .any(|word| word == "late" || word == "retard")
    };
    status
        .split(" - ")
        .find(says_late)
        .map(|part| part.trim_matches([' ', '-']).to_string())
}

/// Moodle drops some punctuation from a folder's name. But `TD1-12` is not `TD11-2`.
fn group_key(name: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    names::words(name)
        .into_iter()
        .fold(String::new(), |key, word| {
            let gap = if key.ends_with(is_digit) && word.starts_with(is_digit) {
                " "
            } else {
                ""
            };
            key + gap + &word
        })
}
