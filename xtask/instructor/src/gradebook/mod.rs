//! Turns verdicts into marks. The [`Roster`] says who is who, the [`decisions`] are what the
//! instructor has entered, and a [`Flag`] is something still to be decided. A flag may hold a mark,
//! which keeps it out of uploads. Every export reads the [`Gradebook`], so all exports agree.

mod blind;
mod by_hand;
mod circle;
mod comments;
mod copying;
pub mod decisions;
mod doubts;
mod editions;
mod entry;
mod flag;
pub mod history;
mod lateness;
mod marks;
mod memory;
mod notices;
mod opinions;
mod platform;
mod records;
mod roll;
pub mod roster;
mod student;
pub mod worksheet;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Context, Result};

pub use blind::{Mask, Names};
pub use by_hand::{Credit, Given, Slot};
pub use comments::LineComment;
pub use decisions::{Adjustments, Marker, Marking};
pub use entry::Entry;
pub use flag::{Flag, Topic};
pub use history::{Change, History};
pub use lateness::Lateness;
pub use marks::Marks;
pub use memory::Memory;
pub use opinions::Opinion;
pub use platform::Permissions;
pub use records::Records;
pub use roster::{Id, Roster};
pub use student::{Standing, Student};
pub use worksheet::Worksheet;

use xtask::course::Points;

use crate::copies::{Answers, Copies};

use crate::grading::{Fingerprint, Run};
use crate::intake::without_files;
use crate::oral;
use crate::rubric::Rubric;
use circle::Circle;
use decisions::{Decided, Decision, Decisions, Subject, Value};
use worksheet::Row;

/// A class with its marks.
#[derive(Debug)]
pub struct Gradebook {
    /// The language of all that students read.
    pub language: user_text::Language,
    /// The track's name.
    pub track: String,
    pub rubric: Rubric,
    pub fingerprint: Fingerprint,
    pub records: Records,
    /// What may be uploaded besides final marks.
    pub permissions: Permissions,
    /// Whether the platform hides the students' names, so that the results do too.
    pub is_blind: bool,
    /// One for each submission, in the order of their names.
    pub entries: Vec<Entry>,
    /// One for each student, and for each submission that has no student, sorted by name.
    pub students: Vec<Student>,
    /// For each entry, the index of its team's first entry. Partners who both hand in are one team.
    pub teams: Vec<usize>,
    pub decisions: Decisions,
    /// The marks that the instructor has given in `review`.
    pub given: BTreeMap<Slot, Given>,
    /// Which submissions have the same code, if that was looked for.
    pub copies: Option<Copies>,
    /// What the oral is drawn from, for each edition. Empty if the track has no questions.
    pub oral: Vec<oral::Bank>,
    /// The marks that differ from the last run's. `None` on a first run.
    pub changes: Option<Vec<Change>>,
    /// What the instructor should know of the class as a whole.
    pub notices: Vec<String>,
    /// The codes of the flags that the instructor has settled.
    settled: HashSet<String>,
}

impl Gradebook {
    /// Works out the marks of `run`, whose submissions must already be in the roster. `answers` is
    /// the code to search for copies.
    pub fn new(
        run: Run,
        records: Records,
        answers: Option<Answers>,
        permissions: Permissions,
    ) -> Result<Self> {
        let (roster, rubric) = (&records.roster, run.rubric);
        let is_blind = records.is_blind(run.submissions.iter().map(|judged| &judged.submission));
        let entries = run.submissions.into_iter().map(|judged| {
            let id = roster.submission_named(&judged.submission.id.0);
            let id = id.with_context(|| {
                format!("roster.toml has {} twice. Keep one.", judged.submission.id)
            })?;
            Ok(Entry::new(id.clone(), judged, &rubric, is_blind))
        });
        let mut typed = records.adjustments.decisions(&rubric, roster)?;
        for (who, &until) in rubric
            .deadline
            .iter()
            .flat_map(|deadline| &deadline.extensions)
        {
            match roster.find_student_first(who) {
                Ok(owner) => typed.push(Decision::typed(
                    owner,
                    Subject::Extension,
                    Value::Until(until),
                    "",
                )),
                // A shard has only some of the class.
                Err(_) if run.shard.is_some() => {}
                Err(error) => return Err(error.context("in the rubric's [extensions]")),
            }
        }
        let saved = records.marking.decisions(&rubric, roster)?;
        let mut book = Self {
            language: Default::default(),
            track: run.track.to_string(),
            entries: entries.collect::<Result<_>>()?,
            decisions: Decisions::new(typed, saved.clone()),
            rubric,
            fingerprint: run.fingerprint,
            records,
            permissions,
            is_blind,
            students: Vec::new(),
            teams: Vec::new(),
            given: BTreeMap::new(),
            copies: None,
            oral: Vec::new(),
            changes: None,
            notices: Vec::new(),
            settled: HashSet::new(),
        };
        book.call_the_roll()?;
        book.find_teams();
        book.flag_editions(run.shard.is_none())?;
        book.find_lateness()?;
        book.compare_with_worksheet(&Vec::from_iter(
            run.left_out.iter().filter_map(|name| without_files(name)),
        ));
        if let Some(answers) = answers {
            book.flag_copies(answers);
        }
        book.decisions
            .replace_saved(book.shared_with_partners(saved));
        book.mark_everybody();
        book.add_notices(&run.left_out);
        Ok(book)
    }

    /// Recomputes the marks that a change to `records.marking` bears on.
    pub fn mark_again(&mut self) -> Result<()> {
        let saved = self
            .records
            .marking
            .decisions(&self.rubric, &self.records.roster)?;
        let saved = self.shared_with_partners(saved);
        let changed = self.decisions.replace_saved(saved);
        // Settling a flag names nobody.
        if changed
            .iter()
            .any(|(_, subject)| matches!(subject, Subject::Settled(_)))
        {
            self.mark_everybody();
        } else {
            let owners = BTreeSet::from_iter(changed.iter().map(|(owner, _)| owner));
            self.mark(&Circle::around(self, &owners));
        }
        Ok(())
    }

    /// A student's submission.
    pub fn entry_of(&self, student: &Student) -> Option<&Entry> {
        student.entry.map(|index| &self.entries[index])
    }

    /// A student's row in the worksheet.
    pub fn row_of(&self, student: &Student) -> Option<&Row> {
        Some(&self.records.worksheet.as_ref()?.rows[student.row?])
    }

    /// The students who take their mark from `entry`.
    pub fn students_of(&self, entry: &Entry) -> impl Iterator<Item = &Student> {
        entry.students.iter().map(|&index| &self.students[index])
    }

    /// The decisions that bear on a student's mark.
    pub fn decided<'a>(&'a self, student: &'a Student) -> Decided<'a> {
        let is_a_person = self.records.roster.students().contains_key(&student.id);
        self.decisions.on(
            is_a_person.then_some(&student.id),
            self.entry_of(student).map(|entry| &entry.id),
        )
    }

    /// All that the instructor has written to a student, for a cell of a table.
    pub fn comment_for(&self, student: &Student) -> String {
        let by_hand = self.language.speak(|| self.hand_marks_in_words(student));
        in_one_line([&student.comment, &by_hand])
    }

    /// The flags on a student's submission, then those on the student.
    pub fn flags_on<'a>(&'a self, student: &'a Student) -> impl Iterator<Item = &'a Flag> {
        self.entry_of(student)
            .into_iter()
            .flat_map(|entry| &entry.flags)
            .chain(&student.flags)
    }

    /// The flags that hold a student's mark. With none, the mark is final. An override lifts every
    /// hold that comes from the submission.
    pub fn holds_on<'a>(&'a self, student: &'a Student) -> impl Iterator<Item = &'a Flag> {
        let work = self
            .entry_of(student)
            .filter(|_| !self.decided(student).is_overridden());
        let flags = work
            .into_iter()
            .flat_map(|entry| &entry.flags)
            .chain(&student.flags);
        flags.filter(|flag| flag.holds && !flag.is_settled)
    }

    pub fn is_held(&self, student: &Student) -> bool {
        self.holds_on(student).next().is_some()
    }

    fn mark_everybody(&mut self) {
        let settled = self
            .decisions
            .all()
            .filter_map(|decision| match &decision.subject {
                Subject::Settled(code) => Some(code.clone()),
                _ => None,
            });
        self.settled = settled.collect();
        self.mark(&Circle::whole(self));
    }

    /// Recomputes the marks and flags in `circle`.
    fn mark(&mut self, circle: &Circle) {
        for &at in &circle.entries {
            let entry = &mut self.entries[at];
            entry.flags.clone_from(&entry.lasting_flags);
            entry.credits.clear();
        }
        for &index in &circle.students {
            let student = &mut self.students[index];
            student.flags.clone_from(&student.lasting_flags);
        }
        self.take_hand_marks(circle);
        self.take_line_comments(circle);
        for &index in &circle.students {
            let student = &self.students[index];
            let decided = self.decided(student);
            let is_absent = *decided.value(&Subject::Override) == Value::Absent;
            let (marks, comment) =
                self.sum(self.entry_of(student), decided, student.lateness.as_ref());
            let student = &mut self.students[index];
            (student.marks, student.comment, student.is_absent) =
                (marks.filter(|_| !is_absent), comment, is_absent);
        }
        for &at in &circle.entries {
            let entry = &self.entries[at];
            // A submission shows its students' marks and comment, if they all have the same.
            let mut sums = self
                .students_of(entry)
                .map(|student| (student.marks.clone(), student.comment.clone()));
            let shared = sums
                .next()
                .filter(|first| first.0.is_some() && sums.all(|other| other == *first));
            drop(sums);
            let own = || {
                self.sum(
                    Some(entry),
                    self.decisions.on(None, Some(&entry.id)),
                    entry.lateness.as_ref(),
                )
            };
            (self.entries[at].marks, self.entries[at].comment) = shared.unwrap_or_else(own);
        }
        self.flag_doubts(circle);
        self.flag_grades(circle);
        let settle = |flag: &mut Flag| flag.is_settled |= self.settled.contains(&flag.code);
        for &at in &circle.entries {
            self.entries[at].flags.iter_mut().for_each(settle);
        }
        for &index in &circle.students {
            self.students[index].flags.iter_mut().for_each(settle);
        }
        self.choose_uploads(circle);
    }

    /// The marks and the comment for `work`. Work that is missing or was not judged has marks only
    /// if the instructor has given points.
    fn sum(
        &self,
        work: Option<&Entry>,
        decided: Decided,
        lateness: Option<&Lateness>,
    ) -> (Option<Marks>, String) {
        let marks = Marks::new(
            work,
            decided,
            lateness.and_then(|lateness| lateness.penalty),
            &self.rubric,
        );
        let is_marked = match work {
            Some(entry) => entry.fault.is_none(),
            None => marks.correction > Points::ZERO || marks.manual.values().any(Option::is_some),
        };
        let comment = decided
            .get(&Subject::Comment)
            .map(|decision| decision.remark.clone());
        (
            (is_marked || marks.is_overridden).then_some(marks),
            comment.unwrap_or_default(),
        )
    }
}

/// Joins `items` with commas.
pub fn listed(items: impl IntoIterator<Item: AsRef<str>>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.as_ref().to_string())).join(", ")
}

/// Joins comments into one line, adding a full stop between them where none was typed.
pub fn in_one_line(comments: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut line = String::new();
    for comment in comments {
        let comment = comment.as_ref().trim();
        if !line.is_empty() && !comment.is_empty() {
            line += if line.ends_with(['.', '!', '?']) {
                " "
            } else {
                ". "
            };
        }
        line += comment;
    }
    line
}
