//! From verdicts to marks: the rubric, the instructor's adjustments, and who gets which mark.
//! Every export reads the [`Gradebook`], so all of them agree.

mod adjustments;
mod blind;
mod copying;
mod entry;
mod flags;
mod history;
mod lateness;
pub mod marking;
mod marks;
mod partners;
mod roll;
mod student;
mod upload;
pub mod worksheet;

use std::collections::HashMap;

use anyhow::Result;

pub use adjustments::Adjustments;
pub use blind::Mask;
pub use entry::Entry;
pub use history::{Change, History, Outcome};
pub use marking::{Credit, Marking};
pub use marks::Marks;
pub use student::{Standing, Student};
pub use worksheet::Worksheet;

use crate::copies::Copies;
use crate::formats::names;
use crate::grading::{Fingerprint, Run};
use crate::intake::{Note, without_files};
use crate::rubric::Rubric;
use adjustments::{Adjustment, Override, Owner};
use lateness::Arrival;
use worksheet::Row;

/// A class with its marks.
#[derive(Debug)]
pub struct Gradebook {
    /// The track's name.
    pub track: String,
    /// The instructor's points.
    pub rubric: Rubric,
    /// What the verdicts depend on.
    pub fingerprint: Fingerprint,
    /// Whether the platform hides the students' names, so that the results do too.
    pub is_blind: bool,
    /// One for each submission, in the order of their ids.
    pub entries: Vec<Entry>,
    /// One for each student, and at least one for each submission, in the order of their names.
    pub students: Vec<Student>,
    /// For each submission, the first one of its team. Partners who both hand in have the same.
    pub teams: Vec<usize>,
    /// Which submissions have the same code, if that was looked for.
    pub copies: Option<Copies>,
    /// Whose mark differs from the last run's. There is no list on a first run.
    pub changes: Option<Vec<Change>>,
    /// What the instructor should know of the class as a whole.
    pub notices: Vec<String>,
}

impl Gradebook {
    /// Marks `run`, and adds it to `history`.
    pub fn new(
        run: Run,
        adjustments: &Adjustments,
        worksheet: Option<&Worksheet>,
        history: &mut History,
    ) -> Result<Self> {
        let rows = worksheet.map_or(&[][..], |worksheet| &worksheet.rows);
        let judged = run.submissions.into_iter();
        let mut entries: Vec<_> = judged
            .map(|judged| Entry::new(judged, &run.rubric))
            .collect();
        let logins = Vec::from_iter(entries.iter().map(partners::logins));
        let is_blind = blind::is_blind(rows, &entries);
        let notices = Vec::from_iter(is_blind.then(|| blind::notice(&entries)).flatten());
        let blind_teams = is_blind.then(|| blind::hide_names(&mut entries));
        history.recall_ids(&mut entries);
        let senders: Vec<_> = run
            .left_out
            .iter()
            .filter_map(|name| without_files(name))
            .collect();
        let mut students = roll::enrol(rows, &mut entries, &senders, run.rubric.group_size);
        students.sort_by_cached_key(|student| (names::words(&student.name), student.entry));
        for (place, student) in students.iter().enumerate() {
            if let Some(entry) = student.entry {
                entries[entry].students.push(place);
            }
        }
        let mut book = Self {
            track: run.track.to_string(),
            rubric: run.rubric,
            fingerprint: run.fingerprint,
            is_blind,
            entries,
            students,
            teams: Vec::new(),
            copies: None,
            changes: None,
            notices,
        };
        book.find_teams(rows, if is_blind { &logins } else { &[] });
        if !book.fingerprint.confined {
            book.notices
                .push("Students' code ran without confinement.".to_string());
        }
        if !run.left_out.is_empty() {
            book.notices.push(format!(
                "These are no submissions, and were left out: {}.",
                listed(&run.left_out)
            ));
        }
        let mut decided = adjustments.apply(&mut book)?;
        book.take_hand_marks(&adjustments.marking, &mut decided);
        book.mark(&decided, rows);
        book.flag(blind_teams.as_deref());
        let earlier_totals = history.add(&mut book);
        if let Some(worksheet) = worksheet {
            book.prepare_upload(worksheet, &earlier_totals);
        }
        book.flag_missing();
        Ok(book)
    }

    /// A student's submission.
    pub fn entry_of(&self, student: &Student) -> Option<&Entry> {
        student.entry.map(|place| &self.entries[place])
    }

    /// The students who take their mark from `entry`.
    pub fn students_of(&self, entry: &Entry) -> impl Iterator<Item = &Student> {
        entry.students.iter().map(|&place| &self.students[place])
    }

    /// All that the instructor has written to a student, for a cell of a table.
    pub fn comment_for(&self, student: &Student) -> String {
        in_one_line([&student.comment, &self.hand_marks_in_words(student)])
    }

    /// The notes on a student's submission, or on them if they have none.
    pub fn notes_of(&self, student: &Student) -> Vec<Note> {
        self.entry_of(student)
            .map_or_else(|| student.notes.clone(), Entry::notes)
    }

    /// Makes `entry` a student's submission, whatever was found before.
    fn give(&mut self, place: usize, entry: usize) {
        let student = &mut self.students[place];
        student.also_in.clear();
        student.notes.clear();
        if student.entry != Some(entry) {
            if let Some(earlier) = student.entry.replace(entry) {
                self.entries[earlier]
                    .students
                    .retain(|&other| other != place);
            }
            student.is_sender = false;
            self.entries[entry].students.push(place);
        }
    }

    /// Adds a note on a student, to their submission if they have one.
    fn remark(&mut self, place: usize, note: Note) {
        let student = &mut self.students[place];
        let notes = match student.entry {
            Some(entry) => &mut self.entries[entry].remarks,
            None => &mut student.notes,
        };
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    /// Gives each student their marks, and each submission those that its students share.
    fn mark(&mut self, adjustments: &HashMap<Owner, Adjustment>, rows: &[Row]) {
        let of = |owner| adjustments.get(&owner).cloned().unwrap_or_default();
        let rubric = &self.rubric;
        for (place, student) in self.students.iter_mut().enumerate() {
            let shared = student.entry.map(|entry| of(Owner::Submission(entry)));
            let own = of(Owner::Student(place)).over(&shared.unwrap_or_default());
            student.is_absent = own.r#override == Some(Override::Absent);
            student.comment = own.comment.clone().unwrap_or_default();
            if student.entry.is_none() && !student.is_absent && own.gives_points() {
                student.marks = Some(Marks::new(&[], &own, None, rubric));
            }
        }
        for (at, entry) in self.entries.iter_mut().enumerate() {
            let shared = of(Owner::Submission(at));
            let arrival = Arrival::of(entry, &self.students, rows);
            let marks = |adjustment: &Adjustment, late| {
                let is_marked = entry.fault.is_none() || adjustment.sets_the_mark();
                is_marked.then(|| Marks::new(&entry.steps, adjustment, late, rubric))
            };
            let mut senders = None;
            for &place in &entry.students {
                let student = &mut self.students[place];
                let lateness = arrival.lateness(student, rows, rubric.deadline.as_ref());
                let late = lateness.as_ref().and_then(|lateness| lateness.penalty);
                student.marks = marks(&of(Owner::Student(place)).over(&shared), late)
                    .filter(|_| !student.is_absent);
                student.lateness = lateness.map(|lateness| lateness.words);
                if student.is_sender || senders.is_none() {
                    senders = Some((late, student.lateness.clone()));
                }
            }
            // A row for a student who works alone is as good as one for their submission.
            let shared = match entry.students[..] {
                [only] => of(Owner::Student(only)).over(&shared),
                _ => shared,
            };
            let (late, lateness) = senders.unwrap_or_default();
            entry.marks = marks(&shared, late);
            entry.comment = shared.comment.unwrap_or_default();
            entry.lateness = lateness;
            let has_no_time = entry.submission.sender.is_some() && arrival.time.is_none();
            let notice = "The rubric's deadline is not applied where the time is unknown. Only Moodle's worksheet gives it, under `Last modified (submission)`.".to_string();
            if rubric.deadline.is_some() && has_no_time && !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }
}

/// Every item, in one line.
fn listed(items: &[impl AsRef<str>]) -> String {
    items
        .iter()
        .map(AsRef::as_ref)
        .collect::<Vec<_>>()
        .join(", ")
}

/// Several comments as one. A full stop keeps apart those that were typed without one.
fn in_one_line(comments: impl IntoIterator<Item = impl AsRef<str>>) -> String {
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
