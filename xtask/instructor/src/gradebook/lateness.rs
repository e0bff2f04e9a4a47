//! How late a student's work is, and what the rubric takes off for it.

use chrono::{NaiveDateTime, TimeDelta};

use super::worksheet::Row;
use super::{Entry, Student};
use crate::intake::Sender;
use crate::rubric::{Deadline, Penalty};

/// Work that came after the student's deadline.
#[derive(Debug, Clone)]
pub struct Lateness {
    /// As in `2 days 3 hours late`.
    pub words: String,
    /// What it costs, if the rubric has a rule and the time is known.
    pub penalty: Option<Penalty>,
}

/// What the platform says of when a submission came.
#[derive(Debug, Default)]
pub struct Arrival {
    /// When, on the platform's clock. That is taken to be the deadline's clock too.
    pub time: Option<NaiveDateTime>,
    /// The platform's own words, if it holds the work to be late.
    words: Option<String>,
}

impl Arrival {
    /// From the rows of those who handed `entry` in.
    pub fn of(entry: &Entry, students: &[Student], rows: &[Row]) -> Self {
        let senders = entry.students.iter().map(|&place| &students[place]);
        let rows = senders
            .filter(|student| student.is_sender)
            .filter_map(|student| Some(&rows[student.row?]));
        // The platform knows nothing of work that came another way.
        let sender = entry.submission.sender.as_ref();
        let rows: Vec<_> = rows.filter(|_| sender.is_some()).collect();
        let in_the_name = sender
            .is_some_and(Sender::is_late)
            .then(|| "late".to_string());
        Self {
            time: rows.iter().filter_map(|row| row.sent_at).max(),
            words: rows
                .iter()
                .find_map(|row| row.lateness.clone())
                .or(in_the_name),
        }
    }

    /// The rubric's deadline decides where it can, and otherwise the platform does.
    pub fn lateness(
        &self,
        student: &Student,
        rows: &[Row],
        deadline: Option<&Deadline>,
    ) -> Option<Lateness> {
        let Some((time, deadline)) = self.time.zip(deadline) else {
            return self.words.clone().map(|words| Lateness {
                words,
                penalty: None,
            });
        };
        let granted = student.row.and_then(|row| rows[row].extended_until);
        let due = deadline.of(&student.known_as()).naive_local();
        let delay = time - granted.map_or(due, |granted| granted.max(due));
        (delay > TimeDelta::zero()).then(|| {
            // Moodle gives no seconds, so a minute is late once it is begun.
            let delay = TimeDelta::minutes((delay.num_seconds() + 59) / 60);
            Lateness {
                words: in_words(delay),
                penalty: deadline
                    .late
                    .as_ref()
                    .map(|rule| rule.penalty(rule.days(delay))),
            }
        })
    }
}

fn in_words(delay: TimeDelta) -> String {
    let parts = [
        (delay.num_days(), "day"),
        (delay.num_hours() % 24, "hour"),
        (delay.num_minutes() % 60, "minute"),
    ];
    let parts = parts.into_iter().filter(|&(count, _)| count > 0);
    let parts =
        parts.map(|(count, unit)| format!("{count} {unit}{} ", if count > 1 { "s" } else { "" }));
    parts.collect::<String>() + "late"
}
