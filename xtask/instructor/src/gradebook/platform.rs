//! Compares the class with the worksheet from the platform (Moodle or Canvas), and chooses the
//! marks to upload. A grade on the platform is replaced only if it is known to be our own upload.

use xtask::course::Points;

use super::decisions::Subject;
use super::memory::Arrival;
use super::worksheet::comment::Line;
use super::worksheet::{Origin, Row, Worksheet};
use super::{Circle, Entry, Flag, Gradebook, Student, Topic};

use crate::intake::Sender;

const NOT_POSTED: &str =
    "Canvas shows `N/A` for this anonymous assignment, and takes no grade for it.";
const POST_THEM: &str =
    "Post its grades in Canvas, and download the gradebook and the submissions again.";

/// What the instructor allows one run to upload.
#[derive(Debug, Clone, Copy, Default, clap::Args, serde::Serialize, serde::Deserialize)]
pub struct Permissions {
    /// For this run, also upload the marks that wait only for a manual part, which counts as 0
    #[arg(long)]
    pub provisional: bool,
    /// For this run, take a grade on the platform that an earlier run gave for your upload of it
    #[arg(long)]
    pub replace_uploaded: bool,
}

impl Gradebook {
    /// Flags the work on which the worksheet and the download disagree. `without_files` is the
    /// senders of only text or a link.
    pub(super) fn compare_with_worksheet(&mut self, without_files: &[Sender]) {
        for at in 0..self.entries.len() {
            let flag = self.doubt_on_download(at);
            self.entries[at].lasting_flags.extend(flag);
        }
        let mut has_sent = vec![false; self.students.len()];
        for &index in self
            .entries
            .iter()
            .filter(|entry| entry.submission.sender.is_some())
            .flat_map(|entry| &entry.senders)
        {
            has_sent[index] = true;
        }
        for (index, has_sent) in has_sent.into_iter().enumerate() {
            let student = &self.students[index];
            let is_text = without_files
                .iter()
                .any(|sender| sender.number.is_some() && sender.number == student.number);
            let flags = [
                self.doubt_on_row(student),
                self.doubt_on_missing_work(student, is_text)
                    .filter(|_| !has_sent),
            ];
            self.students[index]
                .lasting_flags
                .extend(flags.into_iter().flatten());
        }
    }

    /// Flags the entry `at` if its download or the worksheet is stale. A new hand-in changes both,
    /// so if only one has changed, the other is out of date.
    fn doubt_on_download(&mut self, at: usize) -> Option<Flag> {
        let entry = &self.entries[at];
        let row = self.senders_row(entry)?;
        let (id, code) = (entry.id.clone(), entry.code_version()?);
        let flag = Flag::look(Topic::Late, &id, (&code, row.sent_at), "");
        let stale = |reason: &str, remedy| {
            Some(
                Flag {
                    reason: reason.into(),
                    ..flag
                }
                .holding(remedy),
            )
        };
        if row.has_work == Some(false) {
            return stale(
                "The worksheet says that this work was not handed in.",
                "Download the worksheet again.",
            );
        }
        let download = entry
            .submission
            .input
            .as_ref()
            .and_then(|input| input.modified);
        let now = Arrival {
            code,
            sent_at: row.sent_at?,
            download,
        };
        match self.records.memory.arrivals.get(&id) {
            Some(then) if then.code != now.code && then.sent_at >= now.sent_at => stale(
                "The work has changed, and the worksheet has no later time for it.",
                "Download the worksheet again.",
            ),
            Some(then)
                if then.code == now.code
                    && then.sent_at < now.sent_at
                    && then.download == now.download =>
            {
                stale(
                    "The worksheet says that it was handed in again, after the download.",
                    "Download the submissions again.",
                )
            }
            _ => self.records.memory.arrivals.insert(id, now).and(None),
        }
    }

    fn doubt_on_row(&self, student: &Student) -> Option<Flag> {
        let (roster, worksheet) = (&self.records.roster, self.records.worksheet.as_ref());
        let flag = |why: &str, reason: String| Flag::look(Topic::Who, &student.id, why, reason);
        if worksheet.is_some_and(Worksheet::hides_grades) {
            return Some(flag("hidden", NOT_POSTED.into()).holding(POST_THEM));
        }
        if !roster.students().contains_key(&student.id) {
            let is_in_doubt = roster.has_list() && student.entry.is_some();
            let remedy = "Give it to its student with `mark_from` in adjustments.csv, or give \
                git handles with `--roster`.";
            return is_in_doubt.then(|| {
                flag(
                    "nobody",
                    format!("{} is the work of no student of the class.", student.name),
                )
                .holding(remedy)
            });
        }
        let flag = flag(
            "no row",
            format!("The worksheet has no row for {}.", student.label()),
        );
        (worksheet.is_some() && student.row.is_none())
            .then(|| flag.holding("Give the `--worksheet` that has them, or correct roster.toml."))
    }

    fn doubt_on_missing_work(&self, student: &Student, is_text: bool) -> Option<Flag> {
        let (decided, name) = (self.decided(student), student.label());
        let row = self.row_of(student);
        if decided.is_overridden() || decided.get(&Subject::MarkFrom).is_some() {
            return None;
        }
        let flag =
            |reason| Flag::look(Topic::Work, &student.id, row.map(|row| row.sent_at), reason);
        if is_text {
            return student
                .entry
                .is_none()
                .then(|| flag(format!("{name} sent only text or a link, and no file.")));
        }
        row.filter(|row| row.has_work == Some(true)).map(|_| {
            flag(format!(
                "Moodle says that {name} handed work in, and the class has no file of it."
            ))
            .holding(
                "Grade a download that has it. If Moodle has reopened the attempt, that is an \
                 earlier download.",
            )
        })
    }

    /// Flags each grade on the platform that must not be overwritten.
    pub(super) fn flag_grades(&mut self, circle: &Circle) {
        let Some(worksheet) = &self.records.worksheet else {
            return;
        };
        let digest = worksheet.digest();
        let is_back = |student: &Student| {
            let mut totals = self.records.memory.exported(&student.id).totals.iter();
            self.row_of(student)
                .is_some_and(|row| totals.any(|&(total, scale)| worksheet.shows(row, total, scale)))
        };
        // One grade that matches an export could have been typed. Two show that a file was
        // uploaded.
        let was_uploaded = self
            .students
            .iter()
            .filter(|student| is_back(student))
            .count()
            > 1;
        let flags = circle.students.iter().map(|&index| {
            let student = &self.students[index];
            let (row, exported) = (
                self.row_of(student)?,
                self.records.memory.exported(&student.id),
            );
            // Our line in Moodle's comment says what we last uploaded. Without it, a grade is ours
            // only if every file that could have been uploaded had it.
            let is_ours = match Line::find(worksheet.comment_of(row)) {
                Some(line) => worksheet.shows(row, line.total, line.scale),
                None if exported.worksheet.as_ref() == Some(&digest) => true,
                None => {
                    is_back(student)
                        && (self.permissions.replace_uploaded
                            || (was_uploaded && exported.totals.len() == 1))
                }
            };
            self.doubt_on_grade(student, worksheet, row, is_ours, is_back(student))
        });
        for (&index, flag) in circle.students.iter().zip(Vec::from_iter(flags)) {
            self.students[index].flags.extend(flag);
        }
    }

    /// The flag on the platform's grade for `student`, if any. `is_ours`: the grade is known to be
    /// our upload. `is_back`: it equals a total that an earlier run exported.
    fn doubt_on_grade(
        &self,
        student: &Student,
        worksheet: &Worksheet,
        row: &Row,
        is_ours: bool,
        is_back: bool,
    ) -> Option<Flag> {
        let (name, platform, theirs) = (
            student.label(),
            worksheet.platform(),
            worksheet.grade_of(row),
        );
        let grade = student
            .total()
            .map(|total| worksheet.grade_for(row, total, self.rubric.scale));
        let flag = |reason| {
            Flag::look(
                Topic::Platform,
                &student.id,
                (theirs.parse::<Points>().ok(), grade),
                reason,
            )
        };
        let Some((total, grade)) = student.total().zip(grade) else {
            let reason = format!(
                "{name} has no mark now, but {platform} still has the {theirs} of an earlier \
                 upload."
            );
            return (is_ours && !theirs.is_empty())
                .then(|| flag(reason).remedy("Remove it there."));
        };
        let is_late = |entry: &Entry| entry.submission.sender.iter().any(Sender::is_late);
        let (cause, remedy) = if worksheet.shows(row, total, self.rubric.scale)
            || worksheet.hides_grades()
        {
            return None;
        } else if row.is_locked {
            (
                "is locked or overridden".to_string(),
                "Unlock it there, and download the worksheet again.",
            )
        } else if theirs.is_empty() || is_ours {
            return None;
        } else if is_back && Line::find(worksheet.comment_of(row)).is_none() {
            (
                format!(
                    "is {theirs}, which an earlier run gave, and which may also have been typed"
                ),
                "If it is your upload, pass `--replace-uploaded`.",
            )
        } else if matches!(worksheet.origin, Origin::Canvas { .. })
            && theirs.parse::<Points>().is_ok()
            && self.entry_of(student).is_some_and(is_late)
        {
            (
                format!("is {theirs} for late work, which may be after the course's own deduction"),
                "To replace it, empty its cell in the gradebook that you exported.",
            )
        } else {
            (
                format!("was set by hand to {theirs}"),
                "Give that mark as an `override`, so that the comment and the feedback say the \
                 same.",
            )
        };
        Some(
            flag(format!(
                "The grade of {name} in {platform} {cause}. This run gives {grade}."
            ))
            .holding(remedy),
        )
    }

    /// Decides whose mark and feedback are uploaded. A `platform` flag blocks the upload even once
    /// settled, since settling it means keeping the platform's grade.
    pub(super) fn choose_uploads(&mut self, circle: &Circle) {
        for &index in &circle.students {
            let student = &self.students[index];
            let may_wait =
                |flag: &Flag| self.permissions.provisional && flag.topic == Topic::Unmarked;
            let is_left_alone = student
                .flags
                .iter()
                .any(|flag| flag.topic == Topic::Platform);
            let is_uploaded = !is_left_alone && self.holds_on(student).all(may_wait);
            self.students[index].is_uploaded = is_uploaded;
        }
    }
}
