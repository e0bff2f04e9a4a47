//! What the instructor still has to decide, once everyone has their marks.

use super::{Gradebook, Marks, Standing, Student, listed};
use crate::formats::names;
use crate::intake::Note;

/// What a manual mark is called when it is for a report, in English and in French.
const REPORTS: [&str; 3] = ["report", "rapport", "compterendu"];

/// Whether the manual mark `name` is for a report.
pub(super) fn is_for_a_report(name: &str) -> bool {
    let name = names::squashed(name);
    REPORTS.iter().any(|word| name.contains(word))
}

impl Gradebook {
    /// `blind_teams` says how many students each submission should have, when names are hidden.
    pub(super) fn flag(&mut self, blind_teams: Option<&[usize]>) {
        for place in 0..self.students.len() {
            self.flag_lateness(place);
            self.flag_rivals(place);
            let student = &self.students[place];
            if student.is_absent && student.is_sender {
                let text = format!(
                    "{} is recorded as absent, but has handed work in.",
                    student.label()
                );
                self.remark(place, Note::look(text));
            }
        }
        self.flag_open_marks();
        self.flag_unknown_extensions();
        let most = self.rubric.group_size.map_or(usize::MAX, |size| size.get());
        for (entry, &authors) in self.entries.iter_mut().zip(blind_teams.unwrap_or_default()) {
            if authors > most {
                entry.remarks.push(Note::look(format!(
                    "Its AUTHORS names {authors} students, and `group_size` is {most}."
                )));
            } else if authors > entry.students.len() {
                entry.remarks.push(Note::look(
                    "Its AUTHORS names a partner who cannot be matched, because the marking is blind. They have no mark. \
                     Grade again with a worksheet that has the names, or use `mark_from` in adjustments.csv.",
                ));
            }
        }
    }

    fn flag_lateness(&mut self, place: usize) {
        let student = &self.students[place];
        let (Some(words), Some(entry)) = (&student.lateness, self.entry_of(student)) else {
            return;
        };
        let is_decided = |marks: &Marks| marks.rule.is_some() || marks.is_overridden;
        let is_open = |student: &Student| {
            student.lateness.is_some()
                && !student.is_absent
                && !student.marks.as_ref().is_some_and(is_decided)
        };
        let note = Note {
            text: match words.as_str() {
                "late" => "It was handed in late.".into(),
                words => format!("It was handed in late: {words}."),
            },
            needs_a_look: self.students_of(entry).any(is_open),
            for_student: None,
        };
        self.remark(place, note);
    }

    /// Remarks on the submissions that name the same student and have different marks.
    fn flag_rivals(&mut self, place: usize) {
        let student = &self.students[place];
        let Some(own) = student.entry else { return };
        let total = |at: usize| self.entries[at].marks.as_ref().map(Marks::total);
        let rivals = student
            .also_in
            .iter()
            .filter(|(other, _)| total(*other) != total(own));
        // Without an `AUTHORS` of their own, they have only their folder's name.
        let is_nameless = student.name == self.entries[own].submission.id.0;
        let remarks = rivals.flat_map(|(other, name)| {
            let own_name = if is_nameless { name } else { &student.name };
            [(own, own_name, *other), (*other, name, own)]
        });
        let remarks: Vec<_> = remarks
            .map(|(at, name, other)| {
                (
                    at,
                    format!(
                        "{name} is also named in {}, which has another mark.",
                        self.entries[other].submission.id
                    ),
                )
            })
            .collect();
        for (at, text) in remarks {
            self.entries[at].remarks.push(Note::look(text));
        }
    }

    fn flag_open_marks(&mut self) {
        for name in self.rubric.manual.keys() {
            let awaits = |student: &Student| {
                student
                    .marks
                    .as_ref()
                    .is_some_and(|marks| marks.awaits(name))
            };
            let count = self
                .students
                .iter()
                .filter(|student| awaits(student))
                .count();
            if count > 0 {
                self.notices.push(format!(
                    "`{name}` is not marked yet for {count} of the students, and counts as 0 there. Enter it in `cargo xtask review`, or in adjustments.csv."
                ));
            }
            let is_for_a_report = is_for_a_report(name);
            for entry in self
                .entries
                .iter_mut()
                .filter(|entry| is_for_a_report && entry.report.is_none())
            {
                if entry
                    .students
                    .iter()
                    .any(|&place| awaits(&self.students[place]))
                {
                    entry.remarks.push(Note::look(format!(
                        "It has no report, and the rubric marks `{name}`."
                    )));
                }
            }
        }
    }

    /// A mistyped login would cost its student a penalty.
    fn flag_unknown_extensions(&mut self) {
        let extensions = self
            .rubric
            .deadline
            .iter()
            .flat_map(|deadline| deadline.extensions.keys());
        let is_known = |who: &str| {
            self.students
                .iter()
                .flat_map(Student::known_as)
                .any(|name| names::same(name, who))
        };
        let unknown: Vec<_> = extensions.filter(|who| !is_known(who)).collect();
        if !unknown.is_empty() {
            self.notices.push(format!(
                "These extensions of the rubric match no student: {}.",
                listed(&unknown)
            ));
        }
    }

    /// The students with no submission, whose notes no submission carries.
    pub(super) fn flag_missing(&mut self) {
        let missing = self
            .students
            .iter()
            .filter(|student| student.standing() == Standing::Missing);
        let missing: Vec<_> = missing.map(|student| &student.name).collect();
        if !missing.is_empty() {
            self.notices.push(format!(
                "Students with no submission: {}. They have no mark. To give one, or `absent`, use `override` in adjustments.csv.",
                listed(&missing)
            ));
        }
        let notes = self.students.iter().flat_map(|student| &student.notes);
        self.notices.extend(
            notes
                .filter(|note| note.needs_a_look)
                .map(|note| note.text.clone()),
        );
    }
}
