//! What one run of a `Lab` gave, and the checks that tests make of it.

use instructor::gradebook::{Flag, Gradebook, Slot, Student};
use xtask::course::Points;

use crate::lab::QUESTION;

/// What a run gave.
#[derive(Debug)]
pub struct Graded {
    pub book: Gradebook,
    pub as_before: Vec<String>,
}

impl Graded {
    /// Each student as `login total`, with `held` after a mark that is.
    pub fn marks(&self) -> Vec<String> {
        let line = |student: &Student| {
            let who = if student.login.is_empty() {
                &student.name
            } else {
                &student.login
            };
            let total = student
                .total()
                .as_ref()
                .map_or("-".into(), Points::to_string);
            format!(
                "{who} {total}{}",
                if self.book.is_held(student) {
                    " held"
                } else {
                    ""
                }
            )
        };
        let mut lines = Vec::from_iter(self.book.students.iter().map(line));
        lines.sort();
        lines
    }

    /// The flags that wait for a decision, each once.
    pub fn flags(&self) -> Vec<&Flag> {
        let entries = self.book.entries.iter().flat_map(|entry| &entry.flags);
        let all = entries.chain(self.book.students.iter().flat_map(|student| &student.flags));
        let mut open = Vec::from_iter(all.filter(|flag| flag.needs_a_look()));
        open.sort_by_key(|flag| &flag.code);
        open.dedup_by_key(|flag| &flag.code);
        open
    }

    /// Checks the marks, and that the open flags say `words`. There are none if that is empty.
    #[track_caller]
    pub fn has(self, marks: &[&str], words: &str) -> Self {
        let flags = Vec::from_iter(self.flags().into_iter().map(Flag::text)).join("\n");
        assert_eq!(self.marks(), marks, "{flags}");
        assert!(
            flags.contains(words) && flags.is_empty() == words.is_empty(),
            "{flags}"
        );
        self
    }

    /// The slot of [`QUESTION`] in the first submission.
    pub fn answer(&self) -> Slot {
        let (step, question, _) = self
            .book
            .rubric
            .questions()
            .find(|(.., name)| name == QUESTION)
            .unwrap();
        Slot::Answer {
            entry: 0,
            step,
            question,
        }
    }

    /// The slot of the first manual mark of a student.
    pub fn manual(&self, login: &str) -> Slot {
        let student = self
            .book
            .students
            .iter()
            .position(|student| student.login == login || student.name == login);
        Slot::Manual {
            student: student.unwrap(),
            part: 0,
        }
    }

    /// Why each mark changed.
    pub fn changes(&self) -> Vec<String> {
        self.book
            .changes
            .iter()
            .flatten()
            .map(|change| change.why.join("; "))
            .collect()
    }
}
