//! Putting the marks that a person gave into the gradebook.

use std::collections::HashMap;

use xtask::course::Points;

use super::{Finder, Given, HandMarks, LineChange, Marking, Slot};
use crate::formats::Mark;
use crate::gradebook::adjustments::{Adjustment, Owner};
use crate::gradebook::{Gradebook, Student, in_one_line, listed};
use crate::intake::Note;

/// How many of the marks that match nothing are named.
const MOST_UNMATCHED: usize = 10;

/// What a person gave to a question that the tests did not.
#[derive(Debug, Clone)]
pub struct Credit {
    /// The step's place in the rubric.
    pub step: usize,
    /// The question's place in that step.
    pub question: usize,
    /// All that the question earns.
    pub points: Points,
    /// For the student.
    pub remark: String,
    /// The changes to the step with which the question passes.
    pub edit: Vec<LineChange>,
}

impl Gradebook {
    /// Gives questions their points, and adds the manual marks to `adjustments`.
    pub(in crate::gradebook) fn take_hand_marks(
        &mut self,
        marking: &Marking,
        adjustments: &mut HashMap<Owner, Adjustment>,
    ) {
        for (place, student) in self.students.iter_mut().enumerate() {
            let of = |owner| adjustments.get(&owner).cloned().unwrap_or_default();
            let shared = student.entry.map(|entry| of(Owner::Submission(entry)));
            student.typed = of(Owner::Student(place)).over(&shared.unwrap_or_default());
        }
        if marking.entries().is_empty() {
            return;
        }
        let marks = HandMarks::new(marking, self, &Finder::new(self));
        for (&slot, given) in &marks.given {
            self.flag_hand_mark(slot, given);
            match slot {
                Slot::Answer {
                    entry,
                    step,
                    question,
                } if given.counts() => {
                    self.credit(entry, step, question, given);
                }
                Slot::Answer { .. } => {}
                Slot::Manual { student, .. } => {
                    let own = adjustments.entry(Owner::Student(student)).or_default();
                    let name = slot.subject(&self.rubric);
                    let points = given.points.filter(|_| given.counts());
                    own.manual
                        .extend(points.map(|points| (name.clone(), points)));
                    if !given.remark.is_empty() {
                        own.remarks.insert(name, given.remark.clone());
                    }
                }
            }
        }
        self.share_manual_marks(&marks, adjustments);
        self.tell_unused(marking, &marks);
    }

    /// What the instructor has given a student's questions and has remarked, in one line.
    pub fn hand_marks_in_words(&self, student: &Student) -> String {
        let mut sentences = Vec::new();
        for credit in self
            .entry_of(student)
            .iter()
            .flat_map(|entry| &entry.credits)
        {
            let step = &self.rubric.steps[credit.step];
            let question = &step.questions[credit.question];
            sentences.push(format!(
                "{}/{}: {} / {} by hand. {}",
                step.id.name, question.name, credit.points, question.points, credit.remark
            ));
        }
        let remarks = student.marks.iter().flat_map(|marks| &marks.remarks);
        sentences.extend(remarks.map(|(name, remark)| format!("{name}: {remark}")));
        Vec::from_iter(in_one_line(sentences).split_whitespace()).join(" ")
    }

    /// The points take the place of the tests' own, so no question earns more than it is worth.
    fn credit(&mut self, entry: usize, step: usize, question: usize, given: &Given) {
        let points = given.points.unwrap_or_default();
        // That only says that the instructor has read it.
        if points == Mark::ZERO && given.remark.is_empty() && given.edit.is_empty() {
            return;
        }
        let entry = &mut self.entries[entry];
        let record = &mut entry.steps[step];
        record.questions[question].points = points.to_points();
        record.points = record
            .questions
            .iter()
            .map(|question| question.points)
            .sum();
        entry.credits.push(Credit {
            step,
            question,
            points: points.to_points(),
            remark: given.remark.clone(),
            edit: given.edit.clone(),
        });
    }

    fn flag_hand_mark(&mut self, slot: Slot, given: &Given) {
        if given.flags.is_empty() {
            return;
        }
        let note = |subject: String| {
            let flags: Vec<_> = given.flags.iter().map(ToString::to_string).collect();
            Note::look(format!(
                "{subject} was marked by hand, with {}. {} Save or remove that mark in `cargo xtask review`.",
                given
                    .points
                    .map_or("a remark".into(), |points| points.to_string()),
                flags.join(" ")
            ))
        };
        let subject = slot.subject(&self.rubric);
        match slot {
            Slot::Answer { entry, .. } => self.entries[entry].remarks.push(note(subject)),
            Slot::Manual { student, .. } => {
                let name = self.students[student].label();
                self.remark(student, note(format!("The `{subject}` of {name}")));
            }
        }
    }

    /// A manual mark that all partners were given is their submission's too.
    fn share_manual_marks(&self, marks: &HandMarks, adjustments: &mut HashMap<Owner, Adjustment>) {
        for (at, entry) in self.entries.iter().enumerate() {
            for (part, name) in self.rubric.manual.keys().enumerate() {
                let mut each = entry.students.iter().map(|&student| {
                    let given = marks.given.get(&Slot::Manual { student, part });
                    given
                        .filter(|given| given.counts())
                        .map(|given| (given.points, &given.remark))
                });
                if let Some(Some((points, remark))) = each.next()
                    && each.all(|other| other == Some((points, remark)))
                {
                    let shared = adjustments.entry(Owner::Submission(at)).or_default();
                    shared
                        .manual
                        .extend(points.map(|points| (name.clone(), points)));
                    if !remark.is_empty() {
                        shared.remarks.insert(name.clone(), remark.clone());
                    }
                }
            }
        }
    }

    fn tell_unused(&mut self, marking: &Marking, marks: &HandMarks) {
        if marking.restored > 0 {
            self.notices.push(format!(
                "Entries that marking.toml had lost, and that were put back: {}. To take one back, undo it in `cargo xtask review`.",
                marking.restored
            ));
        }
        let named = marks.unmatched.iter().take(MOST_UNMATCHED);
        let named: Vec<_> = named
            .map(|(subject, owner)| format!("{subject} of {owner}"))
            .collect();
        if !named.is_empty() {
            self.notices.push(format!(
                "Marks of marking.toml that match nothing in this run, and are kept but not used: {}. Among them: {}.",
                marks.unmatched.len(),
                listed(&named)
            ));
        }
    }
}
