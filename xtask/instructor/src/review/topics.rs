//! Lists the topics to mark: each question, with its failing answers grouped by how they fail, and
//! each manual mark, with its students grouped by team.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use xtask::course::Points;
use xtask::disk::Digest;
use xtask::report::{QuestionRecord, StepRecord, TestStatus, short_name};
use xtask::verdict::Status;

use crate::formats::names;
use crate::gradebook::decisions::Subject;
use crate::gradebook::{Gradebook, Slot};

/// A question, or a manual mark.
#[derive(Debug, Clone)]
pub struct Topic {
    /// Identifies the topic in an address.
    pub key: String,
    pub subject: Subject,
    /// The step's name, for a question.
    pub step: Option<String>,
    pub title: String,
    pub groups: Vec<Group>,
}

/// Answers that fail alike, or the partners of a team. One form can mark them all.
#[derive(Debug, Clone)]
pub struct Group {
    pub kind: GroupKind,
    /// A one-line summary of the failure. Empty for a team.
    pub label: String,
    /// Never empty.
    pub slots: Vec<Slot>,
}

/// A topic lists its groups in the order of these variants.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum GroupKind {
    /// Answers that fail in the same way.
    Failure,
    /// Answers that were never written, and that nobody has to read.
    Unwritten,
    /// Answers that were marked by hand and have since come to pass the tests.
    Passing,
    /// The students of one submission.
    Team,
}

/// The questions in the rubric's order, then the manual marks.
pub fn topics(book: &Gradebook) -> Vec<Topic> {
    let mut topics = Vec::new();
    for (step, worth) in book.rubric.steps.iter().enumerate() {
        let questions = worth.questions.iter().enumerate();
        for (question, asked) in questions.filter(|(_, asked)| asked.points > Points::ZERO) {
            let name = worth.name_of(question);
            topics.push(Topic {
                key: name.clone(),
                subject: Subject::Question(name),
                step: Some(worth.id.name.clone()),
                title: asked.title.clone(),
                groups: failures(book, step, question),
            });
        }
    }
    for (part, name) in book.rubric.manual.keys().enumerate() {
        topics.push(Topic {
            key: format!("manual-{}", Digest::of([name]).short()),
            subject: Subject::Manual(name.clone()),
            step: None,
            title: name.clone(),
            groups: teams(book, part),
        });
    }
    topics
}

/// Groups the answers that fail a question. Within each kind, the largest group is first.
fn failures(book: &Gradebook, step: usize, question: usize) -> Vec<Group> {
    let mut groups = BTreeMap::new();
    for (place, entry) in book.entries.iter().enumerate() {
        let Some(record) = entry
            .steps
            .get(step)
            .filter(|_| !entry.passes(step, question))
        else {
            continue;
        };
        let (kind, label, details) = failure(record, &record.questions[question]);
        let slots: &mut Vec<_> = groups.entry((kind, label, details)).or_default();
        slots.push(Slot::Answer {
            entry: place,
            step,
            question,
        });
    }
    let group = |((kind, label, _), slots)| Group { kind, label, slots };
    let mut groups: Vec<_> = groups.into_iter().map(group).collect();
    groups.sort_by_key(|group| (group.kind, Reverse(group.slots.len())));
    groups
}

/// The key by which answers are grouped: kind, label and details. Line numbers are left out, since
/// the same mistake can be anywhere in a file.
fn failure(step: &StepRecord, question: &QuestionRecord) -> (GroupKind, String, Vec<String>) {
    let failed = step
        .tests_of(question)
        .filter(|test| test.status == TestStatus::Failed);
    let failed: Vec<_> = failed.collect();
    let message = step.message.as_deref().unwrap_or_default();
    let headline = |text: &str| text.lines().next().unwrap_or_default().to_string();
    match (step.status, failed.first()) {
        (Status::NotStarted, _) => (GroupKind::Unwritten, "not started".into(), Vec::new()),
        (Status::Blocked, _) => (GroupKind::Failure, headline(message), Vec::new()),
        (_, Some(first)) => {
            let what = headline(first.message.as_deref().unwrap_or_default());
            let test = short_name(&first.name).split("::").next();
            let test = test.unwrap_or_default().replace('_', " ");
            let details = failed
                .iter()
                .flat_map(|test| test.message.iter().chain([&test.name]));
            (
                GroupKind::Failure,
                format!("{what}: {test}"),
                details.cloned().collect(),
            )
        }
        (_, None) => {
            let mut errors: Vec<_> = message
                .lines()
                .filter(|line| line.starts_with("error"))
                .collect();
            errors.dedup();
            let message = match step.errors_at.first() {
                Some(at) => message.replace(&at.to_string(), "It"),
                None => message.to_string(),
            };
            match errors.first() {
                Some(first) => (
                    GroupKind::Failure,
                    first.to_string(),
                    errors.into_iter().map(String::from).collect(),
                ),
                None => (GroupKind::Failure, headline(&message), vec![message]),
            }
        }
    }
}

/// The teams for the manual mark at index `part`, sorted by name. Students who sent nothing are
/// listed too, last, since they can still have an oral.
fn teams(book: &Gradebook, part: usize) -> Vec<Group> {
    // Partners who each handed in a copy of one report are marked together.
    let mut with_work: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (entry, team) in book.entries.iter().zip(&book.teams) {
        with_work
            .entry((team, entry.report_version()))
            .or_default()
            .extend(&entry.students);
    }
    let without = (0..book.students.len()).filter(|&place| book.students[place].entry.is_none());
    let mut teams: Vec<_> = with_work
        .into_values()
        .chain(without.map(|place| vec![place]))
        .collect();
    for team in &mut teams {
        team.retain(|&place| !book.students[place].is_absent);
    }
    teams.retain(|team| !team.is_empty());
    teams.sort_by_cached_key(|team| {
        let first = &book.students[team[0]];
        (first.entry.is_none(), names::words(&first.name))
    });
    let group = |team: Vec<usize>| Group {
        kind: GroupKind::Team,
        label: String::new(),
        slots: team
            .into_iter()
            .map(|student| Slot::Manual { student, part })
            .collect(),
    };
    teams.into_iter().map(group).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn key(
        status: &str,
        message: &str,
        line: usize,
        tests: Value,
    ) -> (GroupKind, String, Vec<String>) {
        let step: StepRecord = serde_json::from_value(json!({
            "id": "t/s", "status": status, "bonus": false, "points": 0, "max_points": 1,
            "file": "s.rs", "message": message, "warnings": [], "held_back_by": [],
            "errors_at": [{ "file": "s.rs", "line": line }],
            "questions": [{ "name": "q", "points": 0, "max_points": 1 }], "tests": tests,
        }))
        .unwrap();
        failure(&step, &step.questions[0])
    }

    #[test]
    fn the_same_mistake_on_another_line_is_the_same_failure() {
        let broken = |text: &str, line| {
            key(
                "compile_error",
                &text.replace('N', &format!("{line}")),
                line,
                json!([]),
            )
        };
        let semicolon = "It does not compile.\nerror: expected `;`\n --> s.rs:N:4";
        assert_eq!(broken(semicolon, 3), broken(semicolon, 40));
        assert_eq!(broken(semicolon, 3).1, "error: expected `;`");
        assert_ne!(
            broken(semicolon, 3),
            broken(&format!("{semicolon}\nerror[E0308]: types"), 3)
        );
        let refused = "s.rs:N uses `sort`, which is refused.";
        assert_eq!(broken(refused, 3), broken(refused, 40));
    }

    #[test]
    fn another_wrong_value_in_any_test_is_another_failure() {
        let wrong = |second: &str, line| {
            let test = |name, actual| {
                json!({
                    "name": name, "question": "q", "status": "failed", "output": format!("{line}"),
                    "message": format!("wrong result\nactual:\n{actual}"),
                    "location": { "file": "s.rs", "line": line },
                })
            };
            key(
                "failed",
                "",
                1,
                json!([test("s::q::a_b", "1"), test("s::q::c", second)]),
            )
        };
        assert_eq!(wrong("2", 5), wrong("2", 9));
        assert_ne!(wrong("2", 5), wrong("3", 5));
    }
}
