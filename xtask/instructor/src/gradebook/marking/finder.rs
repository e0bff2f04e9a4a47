//! From the names in `marking.toml` to places in the gradebook, and back.

use std::collections::HashMap;

use xtask::disk::Digest;
use xtask::report::TestStatus;

use super::{LogEntry, Recipient};
use crate::formats::{Mark, names};
use crate::gradebook::adjustments::{Owner, Owners};
use crate::gradebook::flags::is_for_a_report;
use crate::gradebook::{Entry, Gradebook};
use crate::intake::Platform;
use crate::rubric::Rubric;

/// What a person can mark, by its places in the gradebook and in the rubric.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// A submission's answer to a question.
    Answer {
        /// The submission.
        entry: usize,
        /// The step.
        step: usize,
        /// The question, in that step.
        question: usize,
    },
    /// One student's manual mark.
    Manual {
        /// The student.
        student: usize,
        /// Which of the manual marks.
        part: usize,
    },
}

impl Slot {
    /// The name of its question or its manual mark.
    pub fn subject(self, rubric: &Rubric) -> String {
        match self {
            Self::Answer { step, question, .. } => {
                let step = &rubric.steps[step];
                format!("{}/{}", step.id, step.questions[question].name)
            }
            Self::Manual { part, .. } => {
                rubric.manual.keys().nth(part).cloned().unwrap_or_default()
            }
        }
    }

    /// What `adjustments.csv` has that may be for the same thing: the same manual mark, or a
    /// correction that adds points.
    pub fn adjustment(self, book: &Gradebook) -> Option<Mark> {
        match self {
            Self::Answer { entry, .. } => {
                let students = book.students_of(&book.entries[entry]);
                let corrections = students.filter_map(|student| student.typed.correction);
                corrections.filter(|&mark| mark > Mark::ZERO).max()
            }
            Self::Manual { student, .. } => {
                let typed = &book.students[student].typed.manual;
                typed.get(&self.subject(&book.rubric)).copied()
            }
        }
    }

    /// The most that it earns.
    pub fn worth(self, rubric: &Rubric) -> Mark {
        match self {
            Self::Answer { step, question, .. } => {
                rubric.steps[step].questions[question].points.into()
            }
            Self::Manual { part, .. } => rubric
                .manual
                .values()
                .nth(part)
                .copied()
                .unwrap_or_default(),
        }
    }
}

/// The names of one gradebook.
pub struct Finder {
    owners: Owners,
    /// The submissions that each id and each alias stands for.
    entries: HashMap<String, Vec<usize>>,
    /// What stands for each student alone, if anything does.
    ids: Vec<Option<String>>,
    students: HashMap<String, usize>,
    questions: HashMap<String, (usize, usize)>,
}

impl Finder {
    /// Indexes `book`.
    pub fn new(book: &Gradebook) -> Self {
        let owners = Owners::new(&book.entries, &book.students);
        let mut entries: HashMap<_, Vec<_>> = HashMap::new();
        for (place, entry) in book.entries.iter().enumerate() {
            for name in alias(entry)
                .into_iter()
                .chain([entry.submission.id.0.clone()])
            {
                entries.entry(name).or_default().push(place);
            }
        }
        let students = book.students.iter().enumerate();
        let ids: Vec<_> = students
            .map(|(place, student)| owners.id_of(place, student))
            .collect();
        let students = ids
            .iter()
            .enumerate()
            .filter_map(|(place, id)| Some((id.clone()?, place)));
        let mut questions = HashMap::new();
        for (step, worth) in book.rubric.steps.iter().enumerate() {
            for question in 0..worth.questions.len() {
                let slot = Slot::Answer {
                    entry: 0,
                    step,
                    question,
                };
                questions.insert(slot.subject(&book.rubric), (step, question));
            }
        }
        Self {
            students: students.collect(),
            owners,
            entries,
            ids,
            questions,
        }
    }

    /// What `entry` marks for `to`, if the gradebook has it.
    pub fn slot(&self, book: &Gradebook, entry: &LogEntry, to: &Recipient) -> Option<Slot> {
        if let Some(name) = &entry.manual {
            let part = book.rubric.manual.keys().position(|part| part == name)?;
            let student = self.student(book, to)?;
            return Some(Slot::Manual { student, part });
        }
        let &(step, question) = self.questions.get(entry.question.as_ref()?)?;
        let entry = self
            .entry(to)
            .filter(|&at| step < book.entries[at].steps.len())?;
        Some(Slot::Answer {
            entry,
            step,
            question,
        })
    }

    /// The owner of `slot`, and all that a mark for it depends on now.
    pub fn recipient(&self, book: &Gradebook, slot: Slot) -> Recipient {
        let named = |entry: &Entry| Recipient {
            submission: Some(entry.submission.id.clone()),
            alias: (entry.submission.sender.as_ref())
                .filter(|sender| sender.is_blind())
                .and_then(|_| alias(entry)),
            ..Recipient::default()
        };
        match slot {
            Slot::Answer {
                entry,
                step,
                question,
            } => {
                let entry = &book.entries[entry];
                Recipient {
                    work: Some(entry.digests[step].short().into()),
                    verdict: Some(verdict(entry, step, question).short().into()),
                    adjustment: slot.adjustment(book),
                    ..named(entry)
                }
            }
            Slot::Manual { student: place, .. } => {
                let (student, name) = (&book.students[place], slot.subject(&book.rubric));
                let entry = book.entry_of(student);
                let is_alone = entry.is_some_and(|entry| entry.students.len() == 1);
                let by_name = (!is_alone).then(|| student.name.clone());
                Recipient {
                    student: self.ids[place].clone().or(by_name),
                    work: entry
                        .filter(|_| is_for_a_report(&name))
                        .map(|entry| entry.report_version().into()),
                    adjustment: slot.adjustment(book),
                    ..entry.map(named).unwrap_or_default()
                }
            }
        }
    }

    fn entry(&self, to: &Recipient) -> Option<usize> {
        let only = |name: &String| match self.entries.get(name)?[..] {
            [only] => Some(only),
            _ => None,
        };
        let id = &to.submission.as_ref()?.0;
        let loosely = || match self.owners.of(id, false)? {
            Owner::Submission(at) => Some(at),
            Owner::Student(_) => None,
        };
        only(id)
            .or_else(loosely)
            .or_else(|| only(to.alias.as_ref()?))
    }

    fn student(&self, book: &Gradebook, to: &Recipient) -> Option<usize> {
        if let Some(&place) = to.student.as_ref().and_then(|id| self.students.get(id)) {
            return Some(place);
        }
        let team = self
            .entry(to)
            .map_or(&[][..], |at| &book.entries[at].students);
        let find = |is_it: &dyn Fn(usize) -> bool| team.iter().copied().find(|&place| is_it(place));
        let Some(id) = &to.student else {
            return find(&|place| team.len() == 1 || book.students[place].is_sender);
        };
        // Without its submission, a name could now be another person's.
        match self.owners.of(id, to.submission.is_none()) {
            Some(Owner::Student(place)) => Some(place),
            _ => find(&|place| names::same(&book.students[place].name, id)),
        }
    }
}

/// What a submission keeps when the platform stops hiding its name.
fn alias(entry: &Entry) -> Option<String> {
    let sender = entry.submission.sender.as_ref()?;
    Some(match sender.platform {
        Platform::Moodle { .. } => format!("number {}", sender.number?),
        Platform::Canvas { .. } => format!("upload {}", sender.attachment()?),
    })
}

/// Which tests fail, and on which rule. A message is left out, since another compiler words it anew.
fn verdict(entry: &Entry, step: usize, question: usize) -> Digest {
    let step = &entry.steps[step];
    let tests: Vec<_> = step.tests_of(&step.questions[question]).collect();
    let failed = tests
        .iter()
        .filter(|test| test.status == TestStatus::Failed);
    let failed = failed.flat_map(|test| [&test.name, test.rule.as_deref().unwrap_or_default()]);
    Digest::of(failed.chain(tests.is_empty().then_some("no test ran")))
}
