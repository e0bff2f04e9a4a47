//! Lists the topics to mark: each question, with its failing answers grouped by how they fail, and
//! each manual mark, with its students grouped by team.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use xtask::course::Points;
use xtask::disk::Digest;
use xtask::report::{short_name, wording};
use xtask::verdict::{Cause, Fault, QuestionVerdict, Status, StepVerdict};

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
        let verdict = entry.steps.get(step);
        let Some(verdict) = verdict.filter(|_| !entry.passes(step, question)) else {
            continue;
        };
        let asked = &verdict.questions[question];
        let group = groups
            .entry(mistake(verdict, asked))
            .or_insert_with(|| Group {
                kind: match verdict.status {
                    Status::NotStarted => GroupKind::Unwritten,
                    _ => GroupKind::Failure,
                },
                label: label(verdict, asked),
                slots: Vec::new(),
            });
        group.slots.push(Slot::Answer {
            entry: place,
            step,
            question,
        });
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups
        .sort_by_cached_key(|group| (group.kind, Reverse(group.slots.len()), group.label.clone()));
    groups
}

/// What the answers of a group have in common. It has no line number, since the same mistake can
/// be anywhere in a file, and nothing that the code printed.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mistake<'a> {
    NotStarted,
    /// The names of the steps that this one waits for.
    Blocked(Vec<&'a str>),
    /// Each failed test's name, situation and cause.
    Tests(Vec<(&'a str, Option<&'a str>, &'a Cause)>),
    /// The first line of each compile error.
    Errors(Vec<&'a str>),
    /// The stub's items that are missing or changed.
    Signatures(Vec<&'a str>),
    /// The construct that a step may not use.
    Refused(&'a str),
    /// Any other fault, as JSON.
    Other(String),
}

fn mistake<'a>(verdict: &'a StepVerdict, question: &'a QuestionVerdict) -> Mistake<'a> {
    match (verdict.status, &verdict.fault) {
        (Status::NotStarted, _) => Mistake::NotStarted,
        (Status::Blocked, _) => {
            Mistake::Blocked(verdict.held_back_by.iter().map(|id| &*id.name).collect())
        }
        (_, None) => Mistake::Tests(Vec::from_iter(question.tests.iter().filter_map(|test| {
            let given = test.rule.as_ref().and_then(|rule| rule.given.as_deref());
            Some((&*test.name, given, &test.failure()?.cause))
        }))),
        (_, Some(Fault::Errors(errors))) => {
            let mut headlines = Vec::from_iter(errors.iter().map(|error| error.headline()));
            headlines.dedup();
            Mistake::Errors(headlines)
        }
        (_, Some(Fault::Signatures(items))) => {
            Mistake::Signatures(items.iter().map(|wanted| &*wanted.item).collect())
        }
        (_, Some(Fault::Refused(refusal))) => Mistake::Refused(&refusal.construct),
        (_, Some(other)) => Mistake::Other(serde_json::to_string(other).unwrap_or_default()),
    }
}

/// The mistake in one line.
fn label(verdict: &StepVerdict, question: &QuestionVerdict) -> String {
    match mistake(verdict, question) {
        Mistake::Tests(tests) if !tests.is_empty() => {
            let (name, _, cause) = tests[0];
            let test = short_name(name).split("::").next().unwrap_or_default();
            format!("{}: {}", wording::headline(cause), test.replace('_', " "))
        }
        Mistake::Errors(headlines) if !headlines.is_empty() => headlines[0].into(),
        _ => wording::summary(verdict),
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
    use xtask::course::{Kit, KitPath};
    use xtask::source::{Answer, Reason, Refusal};
    use xtask::toolchain::{Diagnostic, Location};
    use xtask::verdict::{Failure, Outcome, TestResult};

    use super::*;

    fn verdict(answer: &Answer) -> StepVerdict {
        let step = &Kit::find().unwrap().tracks[0].steps[0];
        StepVerdict::untested(step, &KitPath::new("s.rs"), answer)
    }

    fn are_alike(a: StepVerdict, b: StepVerdict) -> bool {
        mistake(&a, &a.questions[0]) == mistake(&b, &b.questions[0])
    }

    #[test]
    fn the_same_mistake_on_another_line_is_the_same_failure() {
        let broken = |headlines: &[&str], line| {
            let errors = headlines.iter().map(|headline| Diagnostic {
                text: format!("{headline}\n --> s.rs:{line}:4"),
                at: Some(Location::new("s.rs", line)),
                ..Diagnostic::default()
            });
            StepVerdict {
                fault: Some(Fault::Errors(errors.collect())),
                ..verdict(&Answer::Empty)
            }
        };
        let (semicolon, types) = ("error: expected `;`", "error[E0308]: types");
        assert!(are_alike(broken(&[semicolon], 3), broken(&[semicolon], 40)));
        assert!(!are_alike(
            broken(&[semicolon], 3),
            broken(&[semicolon, types], 3)
        ));
        let first = broken(&[semicolon], 3);
        assert_eq!(label(&first, &first.questions[0]), semicolon);

        let refused = |line| {
            let (construct, reason) = ("sort".into(), Reason::Library);
            verdict(&Answer::Refused(Refusal {
                construct,
                reason,
                line,
            }))
        };
        assert!(are_alike(refused(3), refused(40)));
    }

    #[test]
    fn another_wrong_value_in_any_test_is_another_failure() {
        let wrong = |second: &str, line| {
            let test = |name, actual: &str| TestResult {
                outcome: Outcome::Failed(Failure {
                    cause: Cause::Mismatch {
                        expected: "0".into(),
                        actual: actual.into(),
                    },
                    at: Some(Location::new("s.rs", line)),
                }),
                printed: line.to_string(),
                ..TestResult::skipped(name)
            };
            let mut verdict = verdict(&Answer::Written);
            verdict.status = Status::Failed;
            verdict.questions[0].tests = vec![test("s::q::a_b", "1"), test("s::q::c", second)];
            verdict
        };
        assert!(are_alike(wrong("2", 5), wrong("2", 9)));
        assert!(!are_alike(wrong("2", 5), wrong("3", 5)));
    }
}
