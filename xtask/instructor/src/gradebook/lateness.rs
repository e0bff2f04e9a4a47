//! How late a student's work is, what the rubric takes off for it, and when that is in doubt.

use anyhow::Result;
use chrono::{NaiveDateTime, TimeDelta};
use xtask::course::Points;

use super::decisions::{Subject, Value};
use super::worksheet::Row;
use super::{Entry, Flag, Gradebook, Student, Topic};

use crate::formats::time::{delay_from_moodle, in_words, late_by};
use crate::intake::{CloneDue, Platform};
use crate::rubric::{Deadline, Moment, Penalty};

const DECIDE: &str = "Enter a `penalty` in adjustments.csv: 0 excuses it.";

/// Work that came after the student's deadline.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lateness {
    /// The delay as text, as in `2 days 3 hours late`.
    pub words: String,
    /// The delay, or 1 if the platform says only that the work is late.
    pub minutes: i64,
    /// `None` unless the rubric has a rule for lateness and the delay is known.
    pub penalty: Option<Penalty>,
}

impl Lateness {
    /// [`Self::words`] in the current language, unless they are the platform's own.
    pub fn translated(&self) -> String {
        let ours = || late_by(TimeDelta::minutes(self.minutes));
        match user_text::Language::default().speak(ours) == self.words {
            true => ours(),
            false => user_text::translated(&self.words),
        }
    }

    /// `None` unless `delay` is positive. It is rounded up to a minute, since Moodle gives no
    /// seconds.
    fn of(delay: TimeDelta, deadline: Option<&Deadline>) -> Option<Self> {
        let delay = TimeDelta::minutes((delay.num_seconds() + 59).div_euclid(60));
        let rule = deadline.and_then(|deadline| deadline.late.as_ref());
        (delay > TimeDelta::zero()).then(|| Self {
            words: late_by(delay),
            minutes: delay.num_minutes(),
            penalty: rule.map(|rule| rule.penalty(rule.days(delay))),
        })
    }
}

impl Row {
    /// The student's due date in Moodle, with any extension, if the row gives one.
    fn due_in_moodle(&self) -> Option<NaiveDateTime> {
        self.due.max(self.extended_until)
    }

    /// The shortest and the longest delay that Moodle reports, if the row says anything of it.
    fn delay_in_moodle(&self) -> Option<[TimeDelta; 2]> {
        match (self.sent_at.zip(self.due_in_moodle()), &self.lateness) {
            (Some((sent, due)), _) => Some([sent - due; 2]),
            (_, Some(words)) => {
                delay_from_moodle(words).or(Some([TimeDelta::minutes(1), TimeDelta::days(9999)]))
            }
            _ => self.has_status.then_some([TimeDelta::zero(); 2]),
        }
    }
}

impl Gradebook {
    /// Sets the lateness of each student and submission, and flags the doubtful cases.
    pub(super) fn find_lateness(&mut self) -> Result<()> {
        let rows = self
            .records
            .worksheet
            .iter()
            .flat_map(|worksheet| &worksheet.rows);
        let mut dues = Vec::from_iter(rows.filter_map(|row| row.due));
        dues.sort();
        dues.dedup();
        for at in 0..self.entries.len() {
            let entry = &self.entries[at];
            let found = self
                .students_of(entry)
                .map(|student| self.lateness_of(student, entry, &dues));
            let found = found.collect::<Result<Vec<_>>>()?;
            let cost = |lateness: &Option<Lateness>| {
                lateness.as_ref().and_then(|lateness| lateness.penalty)
            };
            let least = found
                .iter()
                .map(|(lateness, _)| cost(lateness))
                .min()
                .flatten();
            for (index, (lateness, mut flags)) in entry.students.clone().into_iter().zip(found) {
                let student = &self.students[index];
                if let Some(late) = lateness.as_ref().filter(|_| cost(&lateness) > least) {
                    let reason = format!(
                        "{} is penalised for work that a partner had longer for.",
                        student.label()
                    );
                    flags.push(
                        Flag::look(Topic::Late, &student.id, ("partner", late.minutes), reason)
                            .holding(DECIDE),
                    );
                }
                let decided = self.decided(student);
                let has_penalty = decided.get(&Subject::Penalty).is_some();
                // A penalty says what lateness costs, but not which commit of a clone counts.
                let is_decided = decided.is_overridden()
                    || (has_penalty && self.entries[at].submission.clone.is_none());
                let entry = &mut self.entries[at];
                if entry.senders.contains(&index) || index == entry.students[0] {
                    entry.lateness.clone_from(&lateness);
                }
                self.students[index].lateness = lateness;
                if !is_decided && entry.fault.is_none() {
                    self.students[index].lasting_flags.extend(flags);
                }
            }
        }
        Ok(())
    }

    /// How late `entry` is for `student`, with each flag that holds their mark. `dues` is the
    /// distinct due dates in Moodle's worksheet.
    fn lateness_of(
        &self,
        student: &Student,
        entry: &Entry,
        dues: &[NaiveDateTime],
    ) -> Result<(Option<Lateness>, Vec<Flag>)> {
        let deadline = self.rubric.deadline.as_ref();
        let extension = match self.decided(student).value(&Subject::Extension) {
            Value::Until(moment) => Some(*moment),
            _ => None,
        };
        if let Some(clone) = entry.submission.clone {
            let doubt = self.doubt_on_clone(student, clone, extension);
            return Ok((None, Vec::from_iter(doubt)));
        }
        // The platform knows nothing of work that came another way.
        let Some(sender) = &entry.submission.sender else {
            return Ok((None, Vec::new()));
        };
        let row = self.senders_row(entry);
        let flag = |why: String, reason: String| {
            Flag::look(
                Topic::Late,
                &entry.id,
                (why, row.and_then(|row| row.sent_at)),
                reason,
            )
        };
        let times = row.and_then(|row| Some((row, row.sent_at?)));
        let (lateness, doubt) = match (deadline, times) {
            (Some(deadline), Some((row, sent))) => {
                let usual = deadline.on_the_platform(deadline.at)?;
                // Trust a row's own due date as an extension only if one of Moodle's due dates
                // matches the rubric's deadline.
                let is_agreed = dues
                    .iter()
                    .any(|&due| (due - usual).abs() <= TimeDelta::minutes(1));
                let due_for = |row: &Row| {
                    row.due
                        .filter(|_| is_agreed)
                        .max(row.extended_until)
                        .map_or(usual, |due| due.max(usual))
                };
                let granted = extension
                    .map(|moment| deadline.on_the_platform(moment))
                    .transpose()?;
                let due = self
                    .row_of(student)
                    .map_or(usual, due_for)
                    .max(granted.unwrap_or(usual));
                let days = |delay| {
                    deadline
                        .late
                        .as_ref()
                        .map_or(u32::from(delay > TimeDelta::zero()), |rule| {
                            rule.days(delay)
                        })
                };
                let ours = Lateness::of(sent - due_for(row), None);
                let our_days = days(TimeDelta::minutes(
                    ours.as_ref().map_or(0, |late| late.minutes),
                ));
                let agrees = row
                    .delay_in_moodle()
                    .is_none_or(|[least, most]| (days(least)..=days(most)).contains(&our_days));
                let doubt = (!agrees && granted.is_none_or(|granted| sent > granted)).then(|| {
                    let theirs = self
                        .late_on_the_platform(entry)
                        .map_or("on time".into(), |late| late.words);
                    let ours = ours.map_or("on time".into(), |late| late.words);
                    flag(
                        usual.to_string(),
                        format!("By the rubric, the work is {ours}. In Moodle, it is {theirs}."),
                    )
                    .holding(
                        "Give the rubric the same deadline as Moodle, or enter a `penalty` in \
                         adjustments.csv.",
                    )
                });
                (Lateness::of(sent - due, Some(deadline)), doubt)
            }
            (Some(_), None) if matches!(sender.platform, Platform::Moodle { .. }) => {
                let reason = "The rubric has a deadline, and no worksheet gives a time for this \
                    work that can be read."
                    .into();
                let remedy = "Give Moodle's `--worksheet` as it was downloaded, and not saved by \
                    a spreadsheet.";
                (
                    self.late_on_the_platform(entry),
                    Some(flag("unknown".into(), reason).holding(remedy)),
                )
            }
            _ => (self.late_on_the_platform(entry), None),
        };
        let draft = row.filter(|row| row.is_draft).map(|_| {
            flag(
                "draft".into(),
                format!(
                    "Moodle has the work of {} as a draft, which was never submitted.",
                    entry.name()
                ),
            )
            .holding(DECIDE)
        });
        // A rule that takes nothing off covers any delay, as for a course that leaves lateness to
        // Canvas.
        let is_free = deadline
            .and_then(|deadline| deadline.late.as_ref())
            .is_some_and(|rule| rule.per_day.of(self.rubric.scale) == Points::ZERO);
        let uncovered = lateness
            .as_ref()
            .filter(|late| late.penalty.is_none() && !is_free)
            .map(|late| {
                flag(
                    late.minutes.to_string(),
                    format!(
                        "No rule of the rubric says what its lateness costs ({}).",
                        late.words
                    ),
                )
                .holding(DECIDE)
            });
        let flags = [draft, doubt, uncovered].into_iter().flatten();
        Ok((lateness, flags.collect()))
    }

    /// How late the platform itself says that `entry` is.
    fn late_on_the_platform(&self, entry: &Entry) -> Option<Lateness> {
        let in_its_words = |words: &str| Lateness {
            words: words.into(),
            minutes: 1,
            penalty: None,
        };
        match self.senders_row(entry).filter(|_| {
            !entry
                .submission
                .sender
                .iter()
                .any(|sender| sender.is_late())
        }) {
            Some(row) => match row.sent_at.zip(row.due_in_moodle()) {
                Some((sent, due)) => Lateness::of(sent - due, None),
                None => row.lateness.as_deref().map(in_its_words),
            },
            None => entry
                .submission
                .sender
                .iter()
                .any(|sender| sender.is_late())
                .then(|| in_its_words("late")),
        }
    }

    /// Flags a clone that was read for a deadline other than the student's. That can happen because
    /// intake chooses the deadline, and so the commit, from the folder's name alone.
    fn doubt_on_clone(
        &self,
        student: &Student,
        clone: CloneDue,
        extension: Option<Moment>,
    ) -> Option<Flag> {
        let deadline = self.rubric.deadline.as_ref();
        let due = deadline.map(|deadline| deadline.due(extension.unwrap_or(deadline.at)));
        let [read_for, theirs] =
            [clone.due, due].map(|due| due.map_or("none".into(), |due| in_words(due.at)));
        let reason = format!(
            "The deadline of {} is {theirs}, and that for which their clone was read is \
             {read_for}.",
            student.label()
        );
        let remedy =
            "Name the clone again. An extension for all its students goes under its folder's name.";
        (due.map(|due| due.at) != clone.due.map(|due| due.at))
            .then(|| Flag::look(Topic::Late, &student.id, [clone.due, due], reason).holding(remedy))
    }

    /// The worksheet row that says when `entry` was handed in. A group's members share their times.
    pub(super) fn senders_row(&self, entry: &Entry) -> Option<&Row> {
        let senders = if entry.senders.is_empty() {
            &entry.students
        } else {
            &entry.senders
        };
        let rows = senders
            .iter()
            .filter_map(|&index| self.row_of(&self.students[index]));
        rows.filter(|_| entry.submission.sender.is_some())
            .max_by_key(|row| (row.sent_at, row.due_in_moodle()))
    }
}
