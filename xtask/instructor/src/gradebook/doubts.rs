//! The flags on submissions, students and decisions that are worked out again whenever the marks
//! are, such as a decision whose evidence has changed, or a manual mark still to be given.

use std::collections::{HashMap, HashSet};

use xtask::course::Points;

use super::decisions::{Decision, Evidence, Facts, Subject, is_for_a_report};
use super::{Circle, Entry, Flag, Gradebook, Id, Student, Topic, listed};

impl Gradebook {
    /// The current [`Facts`] of each student and submission in `circle`.
    pub(super) fn facts(&self, circle: &Circle) -> HashMap<Id, Facts> {
        let students = circle.students.iter().map(|&index| &self.students[index]);
        let students = students.map(|student| (student.id.clone(), self.facts_of_student(student)));
        let entries = circle.entries.iter().map(|&at| &self.entries[at]);
        let entries = entries.map(|entry| (entry.id.clone(), self.facts_of(entry)));
        students.chain(entries).collect()
    }

    pub fn facts_of(&self, entry: &Entry) -> Facts {
        let copies = entry
            .lasting_flags
            .iter()
            .filter(|flag| flag.topic == Topic::Copy);
        let mut team = Vec::from_iter(
            self.students_of(entry)
                .map(|student| student.id.clone())
                .filter(|id| *id != entry.id),
        );
        team.sort();
        Facts {
            tests: match entry.fault {
                None => Facts::tested(
                    self.rubric.mark_for(entry.points(false)),
                    entry.points(true),
                ),
                Some(_) => Facts::UNTESTED.into(),
            },
            minutes_late: Some(
                entry
                    .lateness
                    .as_ref()
                    .map_or(0, |lateness| lateness.minutes),
            ),
            report: Some(entry.report_version().into()),
            team,
            copies: copies.map(|flag| flag.code.clone()).collect(),
        }
    }

    pub(super) fn facts_of_student(&self, student: &Student) -> Facts {
        let untested = || Facts {
            tests: Facts::UNTESTED.into(),
            report: Some("none".into()),
            ..Facts::default()
        };
        Facts {
            minutes_late: Some(
                student
                    .lateness
                    .as_ref()
                    .map_or(0, |lateness| lateness.minutes),
            ),
            team: Vec::new(),
            ..self
                .entry_of(student)
                .map_or_else(untested, |entry| self.facts_of(entry))
        }
    }

    /// Raises this module's flags. It also gives each typed decision its evidence, and settles the
    /// copy flags that a `copy_seen` covers.
    pub(super) fn flag_doubts(&mut self, circle: &Circle) {
        let facts = self.facts(circle);
        let is_whole = circle.entries.len() + circle.students.len()
            == self.entries.len() + self.students.len();
        let typed = self.decisions.typed.iter_mut();
        let typed = typed.filter(|(owner, _)| is_whole || facts.contains_key(owner));
        for decision in typed.flat_map(|(_, of_one)| of_one.values_mut()) {
            let (now, seen) = (
                facts.get(&decision.owner),
                self.records.history.seen.get(&decision.owner),
            );
            decision.evidence = self
                .records
                .memory
                .evidence_of(decision, seen, now, &self.rubric);
            if decision.subject == Subject::CopySeen {
                let codes = decision
                    .evidence
                    .verdict
                    .iter()
                    .flat_map(|codes| codes.split(' '));
                self.settled.extend(codes.map(String::from));
            }
        }
        let worths = self.rubric.questions().filter(|&(step, question, _)| {
            self.rubric.steps[step].questions[question].points > Points::ZERO
        });
        let counted = HashSet::from_iter(worths.map(|(.., name)| name));
        for &index in &circle.students {
            let student = &self.students[index];
            let decisions = self.decided(student).all();
            let mut flags = Vec::from_iter(
                decisions.flat_map(|decision| self.doubts_on(decision, student, &facts, &counted)),
            );
            flags.extend(self.doubts_on_student(student));
            for (other, flag) in self.rivals_of(student) {
                self.entries[other].flags.push(Flag {
                    holds: false,
                    ..flag.clone()
                });
                flags.push(flag);
            }
            self.students[index].flags.extend(flags);
        }
        for &at in &circle.entries {
            let flags = self.doubts_on_entry(at);
            // Insert at the front: the reason why an entry is ungraded must be its first note.
            self.entries[at].flags.splice(..0, flags);
        }
    }

    /// The flags that `decision` raises for `student`. `counted` names the questions worth any
    /// points.
    fn doubts_on(
        &self,
        decision: &Decision,
        student: &Student,
        facts: &HashMap<Id, Facts>,
        counted: &HashSet<String>,
    ) -> Vec<Flag> {
        let Decision {
            owner,
            subject,
            value,
            evidence,
            ..
        } = decision;
        let what = format!(
            "The `{subject}` of {}{}",
            student.label(),
            Some(value.to_string())
                .filter(|value| !value.is_empty())
                .map_or(String::new(), |value| format!(", {value},"))
        );
        let flag = |topic, why, reason| {
            Flag::look(
                topic,
                owner,
                (subject.to_string(), value.to_string(), why),
                reason,
            )
        };
        match subject {
            Subject::Line(_) => return Vec::new(),
            Subject::Override | Subject::Comment => {}
            _ if self.decided(student).is_overridden() => return Vec::new(),
            Subject::Question(name) if counted.contains(name) => return Vec::new(),
            Subject::Question(_) => {
                return vec![flag(
                    Topic::Unused,
                    None,
                    format!("{what} does not count: the rubric gives that question no points."),
                )];
            }
            Subject::Manual(name) if !self.rubric.manual.contains_key(name) => {
                let flag = flag(
                    Topic::Unused,
                    None,
                    format!("{what} does not count: the rubric has no manual mark of that name."),
                );
                return vec![
                    flag.holding("Give it the same name in the rubric and in marking.toml."),
                ];
            }
            _ => {}
        }
        let Some(now) = facts
            .get(owner)
            .map(|facts| Evidence::of(subject, value, facts, &self.rubric))
        else {
            return Vec::new();
        };
        let mut flags = Vec::new();
        // `take_hand_marks` checks the marks from `review`, and `copy_seen` never raises a flag.
        if decision.saved.is_none() && *subject != Subject::CopySeen {
            let remedy =
                "Correct it in adjustments.csv, or change that row's comment to say that it holds.";
            flags.extend(self.flag_for_changes(
                decision,
                &now,
                &evidence.changes(&now),
                format!("{what} needs another look."),
                remedy,
            ));
        }
        if !evidence.team.is_empty() && evidence.team != now.team {
            let earlier = listed(evidence.team.iter().map(|id| self.records.roster.label(id)));
            let reason = format!(
                "The `{subject}` of {} was entered when its students were: {earlier}.",
                self.records.roster.label(owner)
            );
            // A decision on a one-student submission may have been meant for that student alone.
            let is_personal = evidence.team.len() == 1 || *subject == Subject::Override;
            let flag = flag(Topic::Changed, Some(&now.team), reason)
                .remedy("If it is for one of them, enter it for that student.");
            flags.push(Flag {
                holds: is_personal && !evidence.team.contains(&student.id),
                ..flag
            });
        }
        flags
    }

    /// The other entries that name `student` but whose tests give other points, as (index, flag).
    fn rivals_of(&self, student: &Student) -> Vec<(usize, Flag)> {
        let tested = |entry: &Entry| {
            entry
                .fault
                .is_none()
                .then(|| [false, true].map(|bonus| entry.points(bonus)))
        };
        let rival = |&at: &usize| {
            let (own, other) = (self.entry_of(student)?, &self.entries[at]);
            let reason = format!(
                "{} has the mark of {}, and is also named in {}, which has another.",
                student.label(),
                own.submission.id,
                other.submission.id
            );
            let flag = Flag::look(
                Topic::Who,
                &student.id,
                [own, other].map(|entry| (&entry.id, tested(entry))),
                reason,
            );
            // A classmate cannot hold the mark of a student whose own `AUTHORS` has other partners.
            let holds = own.fault.is_some()
                || self.teams[at] == self.teams[student.entry?]
                || own.senders.is_empty();
            (tested(own) != tested(other)).then(|| {
                (
                    at,
                    Flag {
                        holds,
                        ..flag.remedy("Choose one with `mark_from` in adjustments.csv.")
                    },
                )
            })
        };
        student
            .others
            .iter()
            .filter(|_| !self.decided(student).is_overridden())
            .filter_map(rival)
            .collect()
    }

    fn doubts_on_student(&self, student: &Student) -> Vec<Flag> {
        let (name, entry, decided) = (
            student.label(),
            self.entry_of(student),
            self.decided(student),
        );
        let mut flags = Vec::new();
        let is_a_sender = |entry: &&Entry| {
            entry
                .senders
                .iter()
                .any(|&index| self.students[index].id == student.id)
        };
        if let Some(entry) = entry.filter(is_a_sender).filter(|_| student.is_absent) {
            let flag = Flag::look(
                Topic::Changed,
                &student.id,
                ("absent", &entry.digests),
                format!("{name} is recorded as absent, but has handed work in."),
            );
            flags.push(flag.holding("Empty their `override` in adjustments.csv."));
        }
        if decided.is_overridden() {
            return flags;
        }
        let earlier = self.records.history.last_submission_of(&student.id);
        if let Some(earlier) = earlier.filter(|_| {
            entry.is_none()
                && decided
                    .all()
                    .any(|decision| decision.subject != Subject::Extension)
        }) {
            let reason = format!(
                "{name} no longer counts for {}, and has only what you entered.",
                self.records.roster.label(earlier)
            );
            flags.push(
                Flag::look(Topic::Unused, &student.id, earlier, reason)
                    .holding("Give them a `mark_from` or an `override` in adjustments.csv."),
            );
        }
        for part in self.rubric.manual.keys().filter(|part| {
            student
                .marks
                .as_ref()
                .is_some_and(|marks| marks.awaits(part))
        }) {
            let flag = Flag::look(
                Topic::Unmarked,
                &student.id,
                part,
                format!("`{part}` is not marked yet."),
            );
            flags.push(flag.holding("Enter it in `cargo xtask review`, or in adjustments.csv."));
        }
        flags
    }

    fn doubts_on_entry(&self, at: usize) -> Vec<Flag> {
        let entry = &self.entries[at];
        let mut flags = Vec::new();
        if let Some(reason) = &entry.fault {
            let reason = if self.is_blind {
                "It could not be graded. `cargo xtask review` can show why."
            } else {
                reason
            };
            let flag = Flag::look(
                Topic::Files,
                &entry.id,
                ("ungraded", &entry.submission.version),
                reason,
            );
            flags.push(Flag {
                is_settled: entry.marks.is_some(),
                ..flag
            });
        }
        for part in self
            .rubric
            .manual
            .keys()
            .filter(|part| is_for_a_report(part) && entry.submission.report.is_none())
        {
            if self
                .students_of(entry)
                .flat_map(|student| &student.marks)
                .any(|marks| marks.awaits(part))
            {
                flags.push(Flag::look(
                    Topic::Files,
                    &entry.id,
                    part,
                    format!("It has no report, and the rubric marks `{part}`."),
                ));
            }
        }
        let authors = if self.is_blind {
            entry.submission.authors.len()
        } else {
            0
        };
        let team = || (0..self.entries.len()).filter(|&other| self.teams[other] == self.teams[at]);
        if authors > 1 && authors > team().map(|other| self.entries[other].students.len()).sum() {
            let reason = format!(
                "Its AUTHORS names {authors} students. The marking is blind, so there is a \
                 partner who cannot be matched, and who has no mark."
            );
            let remedy = "Grade again with a worksheet that has the names, or use `mark_from` in \
                adjustments.csv.";
            flags.push(Flag::look(Topic::Who, &entry.id, authors, reason).remedy(remedy));
        }
        flags
    }
}
