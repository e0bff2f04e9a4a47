//! Marks given by hand in `review`: points for an answer to a question, or a student's manual mark
//! (such as an oral).

use std::collections::HashMap;

use xtask::course::Points;
use xtask::disk::Digest;

use super::decisions::{Changed, Decided, Decision, Evidence, LineChange, Saved, Subject, Value};
use super::{Circle, Entry, Flag, Gradebook, Id, Opinion, Student, Topic, in_one_line};

use crate::rubric::Rubric;

/// One thing that can be marked by hand, as indices into the gradebook and the rubric.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Slot {
    /// A submission's answer to a question.
    Answer {
        /// An index into [`Gradebook::entries`].
        entry: usize,
        /// An index into [`Rubric::steps`].
        step: usize,
        /// An index into that step's questions.
        question: usize,
    },
    /// One student's manual mark.
    Manual {
        /// An index into [`Gradebook::students`].
        student: usize,
        /// An index into [`Rubric::manual`], in the order of its keys.
        part: usize,
    },
}

/// The mark that `review` last saved for a slot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Given {
    /// Rescaled to the slot's current maximum. `None` if there is only a remark so far.
    pub points: Option<Points>,
    /// For the student.
    pub remark: String,
    /// When and how the mark was saved. Its edit is dropped if the code has changed since.
    pub saved: Saved,
    /// How the evidence has changed since the mark was saved. Empty once that flag is settled.
    pub changes: Vec<Changed>,
    /// False if the tests pass the question, or a newer cell of `adjustments.csv` replaces the
    /// mark.
    pub counts: bool,
    /// What each person who has marked it says.
    pub opinions: Vec<Opinion>,
    /// Whether their points differ, and the lecturer has still to choose.
    pub is_disputed: bool,
}

/// Points given by hand for a question that the tests did not pass.
#[derive(Debug, Clone)]
pub struct Credit {
    /// An index into [`Rubric::steps`].
    pub step: usize,
    /// An index into that step's questions.
    pub question: usize,
    /// The question's total, in place of what the tests give.
    pub points: Points,
    /// For the student.
    pub remark: String,
    /// The instructor's edit of the step, with which the question passes.
    pub edit: Vec<LineChange>,
}

impl Slot {
    /// The question or the manual mark that this slot is for.
    pub fn subject(self, rubric: &Rubric) -> Subject {
        match self {
            Self::Answer { step, question, .. } => {
                Subject::Question(rubric.steps[step].name_of(question))
            }
            Self::Manual { part, .. } => {
                Subject::Manual(rubric.manual.keys().nth(part).cloned().unwrap_or_default())
            }
        }
    }

    /// The most points that this slot can earn.
    pub fn worth(self, rubric: &Rubric) -> Points {
        match self {
            Self::Answer { step, question, .. } => rubric.steps[step].questions[question].points,
            Self::Manual { part, .. } => rubric
                .manual
                .values()
                .nth(part)
                .copied()
                .unwrap_or_default(),
        }
    }
}

impl Gradebook {
    /// The decisions that bear on `slot`.
    pub fn decided_on(&self, slot: Slot) -> Decided<'_> {
        match slot {
            Slot::Answer { entry, .. } => self.decisions.on(None, Some(&self.entries[entry].id)),
            Slot::Manual { student, .. } => self.decided(&self.students[student]),
        }
    }

    /// The value in `adjustments.csv` that may overlap with a mark for `slot`: the same manual
    /// mark, or a positive correction.
    pub fn adjustment(&self, slot: Slot) -> Option<Points> {
        match slot {
            Slot::Answer { entry, .. } => {
                let students = self.students_of(&self.entries[entry]);
                let corrections = students
                    .filter_map(|student| self.decided(student).points(&Subject::Correction));
                corrections.filter(|&mark| mark > Points::ZERO).max()
            }
            Slot::Manual { .. } => self
                .decided_on(slot)
                .typed(&slot.subject(&self.rubric))?
                .points(),
        }
    }

    /// The current facts that a mark for `slot` would rest on.
    pub fn evidence(&self, slot: Slot) -> Evidence {
        let evidence = match slot {
            Slot::Answer {
                entry,
                step,
                question,
            } => Evidence {
                out_of: Some(slot.worth(&self.rubric)),
                work: Some(self.entries[entry].digests[step].short().into()),
                verdict: Some(self.entries[entry].failures(step, question).short().into()),
                ..Evidence::default()
            },
            Slot::Manual { student, .. } => {
                let facts = self.facts_of_student(&self.students[student]);
                Evidence::of(
                    &slot.subject(&self.rubric),
                    &Value::None,
                    &facts,
                    &self.rubric,
                )
            }
        };
        Evidence {
            adjustment: self.adjustment(slot),
            ..evidence
        }
    }

    /// A student's points given by hand for questions, and the markers' remarks and comments, in one
    /// line.
    pub fn hand_marks_in_words(&self, student: &Student) -> String {
        let mut sentences = Vec::new();
        for credit in self
            .entry_of(student)
            .iter()
            .flat_map(|entry| &entry.credits)
        {
            let step = &self.rubric.steps[credit.step];
            let question = &step.questions[credit.question];
            sentences.push(user_text::tr!(
                "{question}: {points} / {most} by hand. {remark}",
                question = format!("{}/{}", step.id.name, question.name),
                points = credit.points,
                most = question.points,
                remark = credit.remark
            ));
        }
        for (name, criteria) in student.marks.iter().flat_map(|marks| &marks.criteria) {
            let each = criteria.iter().map(|mark| {
                format!(
                    "{} ({} / {})",
                    mark.text.trim_end_matches('.'),
                    mark.points,
                    mark.out_of
                )
            });
            sentences.push(format!("{name}: {}", Vec::from_iter(each).join("; ")));
        }
        let remarks = student.marks.iter().flat_map(|marks| &marks.remarks);
        sentences.extend(remarks.map(|(name, remark)| format!("{name}: {remark}")));
        for comment in self
            .entry_of(student)
            .iter()
            .flat_map(|entry| &entry.comments)
        {
            let file = comment.at.file.rsplit('/').next().unwrap_or_default();
            sentences.push(format!("{file}:{}: {}", comment.at.line, comment.text));
        }
        Vec::from_iter(in_one_line(sentences).split_whitespace()).join(" ")
    }

    /// Adds to `saved` a copy of a pair's manual mark for each partner who has since handed in the
    /// pair's work too, and so takes their mark from another submission.
    pub(super) fn shared_with_partners(&self, saved: Vec<Decision>) -> Vec<Decision> {
        let entries = self.entries.iter().map(|entry| &entry.id).zip(0..);
        let students = self
            .students
            .iter()
            .filter_map(|student| Some((&student.id, student.entry?)));
        let indices = HashMap::<_, usize>::from_iter(entries.chain(students));
        let mut all = Vec::new();
        for decision in saved {
            if let (Subject::Manual(_), Some(&at)) =
                (&decision.subject, indices.get(&decision.owner))
            {
                let has_a_copy = |id: &&Id| {
                    indices
                        .get(id)
                        .is_some_and(|&own| own != at && self.teams[own] == self.teams[at])
                };
                for id in decision.evidence.team.iter().filter(has_a_copy) {
                    let mut copy = decision.clone();
                    (copy.owner, copy.evidence.team) = (id.clone(), Vec::new());
                    all.push(copy);
                }
            }
            all.push(decision);
        }
        all
    }

    /// Fills in `given`, credits the questions, and flags each mark whose evidence has changed.
    pub(super) fn take_hand_marks(&mut self, circle: &Circle) {
        self.given.retain(|slot, _| match slot {
            Slot::Answer { entry, .. } => circle.entries.binary_search(entry).is_err(),
            Slot::Manual { student, .. } => circle.students.binary_search(student).is_err(),
        });
        let questions = Vec::from_iter(
            self.rubric
                .questions()
                .map(|(step, question, name)| (step, question, Subject::Question(name))),
        );
        let judged = circle
            .entries
            .iter()
            .copied()
            .filter(|&entry| self.entries[entry].fault.is_none());
        let answers = judged.flat_map(|entry| {
            questions.iter().map(move |&(step, question, ref subject)| {
                (
                    Slot::Answer {
                        entry,
                        step,
                        question,
                    },
                    subject.clone(),
                )
            })
        });
        let parts = circle.students.iter().flat_map(|&student| {
            (0..self.rubric.manual.len()).map(move |part| Slot::Manual { student, part })
        });
        let slots = answers.chain(parts.map(|slot| (slot, slot.subject(&self.rubric))));
        let marked = slots.filter_map(|(slot, subject)| {
            let decision = self
                .decided_on(slot)
                .saved(&subject)
                .filter(|_| slot.worth(&self.rubric) > Points::ZERO)?;
            Some((slot, self.weigh(slot, decision)?))
        });
        for (slot, (given, flags)) in Vec::from_iter(marked) {
            match slot {
                Slot::Answer {
                    entry,
                    step,
                    question,
                } => {
                    let (entry, points) =
                        (&mut self.entries[entry], given.points.unwrap_or_default());
                    let (remark, edit) = (given.remark.clone(), given.saved.edit.clone());
                    // A bare 0 only says that the instructor has read the answer.
                    if given.counts
                        && (points > Points::ZERO || !remark.is_empty() || !edit.is_empty())
                    {
                        entry.credits.push(Credit {
                            step,
                            question,
                            points,
                            remark,
                            edit,
                        });
                    }
                    entry.flags.extend(flags);
                }
                Slot::Manual { student, .. } => self.students[student].flags.extend(flags),
            }
            self.given.insert(slot, given);
        }
        for &at in &circle.entries {
            self.entries[at].apply_rubric(&self.rubric);
        }
    }

    /// What `decision` currently gives `slot`, with a flag if its evidence has changed, and one if
    /// the markers disagree.
    fn weigh(&self, slot: Slot, decision: &Decision) -> Option<(Given, Vec<Flag>)> {
        let (now, mut saved) = (self.evidence(slot), decision.saved.clone()?);
        let points = decision.points_out_of(slot.worth(&self.rubric));
        let mut changes = decision.evidence.changes(&now);
        // A 0 is the same on any scale, and cannot be credited twice.
        changes.retain(|change| match (change, slot) {
            (Changed::Adjustment(typed), Slot::Manual { .. }) => {
                points.is_some_and(|ours| ours != *typed)
            }
            (Changed::OutOf(_) | Changed::Adjustment(_), _) => points > Some(Points::ZERO),
            _ => true,
        });
        if changes.contains(&Changed::Work) {
            saved.edit.clear();
        }
        let counts = match slot {
            Slot::Answer {
                entry,
                step,
                question,
            } if self.entries[entry].passes(step, question) => {
                changes = vec![Changed::Passes];
                false
            }
            Slot::Answer { .. } => true,
            Slot::Manual { .. } => !changes
                .iter()
                .any(|change| matches!(change, Changed::Adjustment(_))),
        };
        let what = points.map_or("a remark".into(), |points| points.to_string());
        let start = format!("`{}` was marked by hand, with {what}.", decision.subject);
        let flag = self.flag_for_changes(
            decision,
            &now,
            &changes,
            start,
            "Save or remove that mark in `cargo xtask review`.",
        );
        let is_overridden =
            matches!(slot, Slot::Manual { .. }) && self.decided_on(slot).is_overridden();
        let flag = flag.map(|flag| Flag {
            holds: counts && !is_overridden,
            ..flag
        });
        if flag
            .as_ref()
            .is_some_and(|flag| self.settled.contains(&flag.code))
        {
            changes.clear();
        }
        let decided = self.decided_on(slot);
        let opinions = decided.opinions(&decision.subject).into_iter();
        let opinions =
            Vec::from_iter(opinions.map(|other| Opinion::of(other, slot.worth(&self.rubric))));
        let dispute = self
            .disagreement(slot, decision, &opinions)
            .filter(|_| counts && !is_overridden);
        saved.was_blind = opinions.iter().all(|opinion| opinion.was_blind);
        let given = Given {
            points,
            remark: decided.remark(&decision.subject),
            saved,
            changes,
            counts,
            opinions,
            is_disputed: dispute
                .as_ref()
                .is_some_and(|flag| !self.settled.contains(&flag.code)),
        };
        Some((given, flag.into_iter().chain(dispute).collect()))
    }

    /// The flag for a `decision` whose evidence has these `changes`, or `None` if it has none.
    /// `start` is the first sentence of the flag's reason.
    pub(super) fn flag_for_changes(
        &self,
        decision: &Decision,
        now: &Evidence,
        changes: &[Changed],
        start: String,
        remedy: &str,
    ) -> Option<Flag> {
        let words = changes
            .iter()
            .map(|change| change.in_words(&decision.subject));
        let reason = Vec::from_iter([start].into_iter().chain(words)).join(" ");
        let evidence = (
            decision.subject.to_string(),
            decision.value.to_string(),
            now,
        );
        (!changes.is_empty())
            .then(|| Flag::look(Topic::Changed, &decision.owner, evidence, reason).holding(remedy))
    }
}

impl Entry {
    /// A hash of the names of a question's failing tests. Rules and messages are left out, since
    /// rewording them changes nothing in the answer.
    pub fn failures(&self, step: usize, question: usize) -> Digest {
        let failed = self.steps[step].questions[question].failed_tests();
        Digest::of(failed.map(|test| &test.name))
    }
}
