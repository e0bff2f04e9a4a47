//! From verdicts to marks: the rubric, the instructor's adjustments, and who gets which mark.
//! Every export reads the [`Gradebook`], so all of them agree.

mod adjustments;
mod marks;
mod matching;
mod students;
mod worksheet;

use anyhow::Result;
use xtask::report::{DoubtRecord, StepRecord};

pub use adjustments::Adjustments;
pub use marks::Marks;
pub use students::Student;
pub use worksheet::Worksheet;

use crate::formats::names;
use crate::grading::{Fingerprint, Judged, Run};
use crate::intake::{Note, Platform, Sender, Submission};
use crate::rubric::Rubric;
use adjustments::Adjustment;

/// A class with its marks.
#[derive(Debug)]
pub struct Gradebook {
    /// The track's name.
    pub track: String,
    /// The instructor's points.
    pub rubric: Rubric,
    /// What the verdicts depend on.
    pub fingerprint: Fingerprint,
    /// One for each submission, in the order of their ids.
    pub entries: Vec<Entry>,
    /// One for each student, and at least one for each submission.
    pub students: Vec<Student>,
    /// What the instructor should know of the class as a whole.
    pub notices: Vec<String>,
}

/// One submission with its marks.
#[derive(Debug)]
pub struct Entry {
    /// What it holds.
    pub submission: Submission,
    /// The copy of its report, from the folder of results.
    pub report: Option<String>,
    /// The verdicts, with the rubric's points. None if it could not be judged.
    pub steps: Vec<StepRecord>,
    /// Why it could not be judged.
    pub fault: Option<String>,
    /// Its marks, unless it is ungraded.
    pub marks: Option<Marks>,
    /// The instructor's comment.
    pub comment: String,
    /// How late it is, in the platform's words.
    pub lateness: Option<String>,
    /// Notes that are not for the student, because they may name others.
    pub remarks: Vec<Note>,
}

impl Gradebook {
    /// Marks `run`, and finds each row of the worksheet its submission.
    pub fn new(
        run: Run,
        adjustments: &Adjustments,
        worksheet: Option<&mut Worksheet>,
    ) -> Result<Self> {
        let mut notices = Vec::new();
        if !run.fingerprint.confined {
            notices.push("Students' code ran without confinement.".to_string());
        }
        if !run.left_out.is_empty() {
            notices.push(format!(
                "These are no submissions, and were left out: {}.",
                listed(&run.left_out)
            ));
        }
        let submissions: Vec<_> = run
            .submissions
            .iter()
            .map(|judged| &judged.submission)
            .collect();
        let adjustments = adjustments.of_each(&submissions, &run.rubric, &mut notices)?;
        let pairs = run.submissions.into_iter().zip(adjustments);
        let mut entries: Vec<_> = pairs
            .map(|(judged, adjustment)| Entry::new(judged, adjustment, &run.rubric))
            .collect();
        for name in run.rubric.manual.keys() {
            let is_open =
                |entry: &&Entry| entry.marks.as_ref().is_some_and(|marks| marks.awaits(name));
            let count = entries.iter().filter(is_open).count();
            if count > 0 {
                notices.push(format!(
                    "`{name}` is not marked yet for {count} of the submissions, and counts as 0 there. Fill it in, in adjustments.csv."
                ));
            }
        }
        let mut students = students::of(&mut entries);
        if let Some(worksheet) = worksheet {
            notices.extend(matching::match_rows(worksheet, &mut entries, &mut students));
        }
        students.sort_by_cached_key(|student| (names::words(&student.name), student.entry));
        Ok(Self {
            track: run.track.to_string(),
            rubric: run.rubric,
            fingerprint: run.fingerprint,
            entries,
            students,
            notices,
        })
    }
}

impl Entry {
    fn new(judged: Judged, adjustment: Adjustment, rubric: &Rubric) -> Self {
        let (mut steps, fault) = match judged.steps {
            Ok(steps) => (steps, None),
            Err(reason) => (Vec::new(), Some(reason)),
        };
        marks::apply_rubric(&mut steps, rubric);
        let is_marked = fault.is_none() || adjustment.r#override.is_some();
        let is_late = matches!(
            &judged.submission.sender,
            Some(Sender {
                platform: Platform::Canvas { is_late: true },
                ..
            })
        );
        Self {
            marks: is_marked.then(|| Marks::new(&steps, &adjustment, rubric)),
            submission: judged.submission,
            report: judged.report,
            steps,
            fault,
            comment: adjustment.comment,
            lateness: is_late.then(|| "late".to_string()),
            remarks: Vec::new(),
        }
    }

    /// What a person would call it.
    pub fn name(&self) -> &str {
        self.submission.name()
    }

    /// `graded` or `ungraded`.
    pub fn status(&self) -> &'static str {
        if self.marks.is_some() {
            "graded"
        } else {
            "ungraded"
        }
    }

    /// The file name of its pages.
    pub fn page(&self) -> String {
        self.submission.id.slug() + ".html"
    }

    /// Every note, the reason why it could not be judged first.
    pub fn notes(&self) -> Vec<Note> {
        let fault = self.fault.iter().map(|reason| match self.marks {
            Some(_) => Note::info(reason),
            None => Note::look(reason),
        });
        let is_penalised = self.marks.as_ref().is_some_and(|marks| marks.has_penalty);
        let lateness = self.lateness.iter().map(|words| Note {
            text: format!("The platform shows it as late: {words}."),
            needs_a_look: !is_penalised,
        });
        let others = self.submission.notes.iter().chain(&self.remarks).cloned();
        let doubts = self.steps.iter().flat_map(|step| {
            let note = |doubt: &DoubtRecord| Note::look(format!("{}: {}", step.id, doubt.message));
            step.doubts.iter().map(note)
        });
        fault.chain(lateness).chain(others).chain(doubts).collect()
    }

    /// Whether a person has to decide something about it.
    pub fn needs_a_look(&self) -> bool {
        self.notes().iter().any(|note| note.needs_a_look)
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
