//! One submission, with its verdicts in the rubric's points.

use std::collections::BTreeSet;

use xtask::course::{KitPath, Points};
use xtask::disk::Digest;
use xtask::report::{DoubtRecord, StepRecord};

use super::{Credit, Marks, Standing};
use crate::grading::Judged;
use crate::intake::{Note, Submission};
use crate::rubric::Rubric;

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
    /// The places of the students who take their mark from it.
    pub students: Vec<usize>,
    /// The marks that its students share, unless it is ungraded. Each may have their own instead.
    pub marks: Option<Marks>,
    /// The instructor's comment to all its students.
    pub comment: String,
    /// How late it is.
    pub lateness: Option<String>,
    /// Notes that are not for the student, because they may name others.
    pub remarks: Vec<Note>,
    /// The questions that a person has marked, in order. `steps` has their points.
    pub credits: Vec<Credit>,
    /// For each step, stands for its code and the helpers, as they were sent.
    pub(super) digests: Vec<Digest>,
    /// Its ids in earlier runs, before the platform showed or corrected its name.
    pub(super) former_ids: BTreeSet<String>,
}

impl Entry {
    pub(super) fn new(judged: Judged, rubric: &Rubric) -> Self {
        let (mut steps, fault) = match judged.steps {
            Ok(steps) => (steps, None),
            Err(reason) => (Vec::new(), Some(reason)),
        };
        apply_rubric(&mut steps, rubric);
        let helpers = judged.submission.helpers.as_ref().map(|file| &file.text);
        let code = judged.submission.code.iter().flatten();
        let digests = code
            .map(|text| Digest::of(text.iter().chain(helpers)))
            .collect();
        Self {
            credits: Vec::new(),
            digests,
            former_ids: BTreeSet::new(),
            submission: judged.submission,
            report: judged.report,
            steps,
            fault,
            students: Vec::new(),
            marks: None,
            comment: String::new(),
            lateness: None,
            remarks: Vec::new(),
        }
    }

    /// What a person would call it.
    pub fn name(&self) -> &str {
        self.submission.name()
    }

    /// Stands for all its code as it was sent, if it has any.
    pub(super) fn code_digest(&self) -> Option<Digest> {
        (!self.digests.is_empty()).then(|| Digest::of(&self.digests))
    }

    /// What tells that it is the same upload under another name. Moodle's number alone does not:
    /// each assignment numbers the class anew.
    pub(super) fn upload(&self) -> Option<String> {
        let sender = self.submission.sender.as_ref()?;
        match sender.participant() {
            Some(number) => Some(format!("{number} {}", self.code_digest()?)),
            None => Some(sender.attachment()?.to_string()),
        }
    }

    /// Graded or ungraded.
    pub fn standing(&self) -> Standing {
        match self.marks {
            Some(_) => Standing::Graded,
            None => Standing::Ungraded,
        }
    }

    /// The verdicts on the steps that are worth something, each with its place in the rubric.
    pub fn counted_steps(&self) -> impl Iterator<Item = (usize, &StepRecord)> {
        let steps = self.steps.iter().enumerate();
        steps.filter(|(_, step)| step.max_points > Points::ZERO)
    }

    /// Whether the tests give a question its points.
    pub fn passes(&self, step: usize, question: usize) -> bool {
        let step = &self.steps[step];
        step.is_earned(&step.questions[question])
    }

    /// What a person has given a question.
    pub fn credit(&self, step: usize, question: usize) -> Option<&Credit> {
        let mut credits = self.credits.iter();
        credits.find(|credit| (credit.step, credit.question) == (step, question))
    }

    /// The text of each step that it has, then that of its helpers.
    pub fn files(&self) -> Vec<(&KitPath, &str)> {
        let steps = self.steps.iter().zip(self.submission.code.iter().flatten());
        let steps = steps.filter_map(|(step, text)| Some((&step.file, text.as_deref()?)));
        let helpers = self.submission.helpers.iter();
        steps
            .chain(helpers.map(|file| (&file.path, file.text.as_str())))
            .collect()
    }

    /// Stands for its report. It is the end of the name of the report's copy, which has a digest.
    pub fn report_version(&self) -> &str {
        let name = self.report.as_deref().unwrap_or("none");
        name.rsplit('-').next().unwrap_or(name)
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
        let others = self.submission.notes.iter().chain(&self.remarks).cloned();
        let doubts = self.counted_steps().flat_map(|(_, step)| {
            let note = |doubt: &DoubtRecord| Note::look(format!("{}: {}", step.id, doubt.message));
            step.doubts.iter().map(note)
        });
        fault.chain(others).chain(doubts).collect()
    }

    /// Whether a person has to decide something about it.
    pub fn needs_a_look(&self) -> bool {
        self.notes().iter().any(|note| note.needs_a_look)
    }
}

/// Gives each question the rubric's points.
fn apply_rubric(steps: &mut [StepRecord], rubric: &Rubric) {
    for (step, worth) in steps.iter_mut().zip(&rubric.steps) {
        for (index, question) in worth.questions.iter().enumerate() {
            let is_earned = step.is_earned(&step.questions[index]);
            step.questions[index].points = if is_earned {
                question.points
            } else {
                Points::ZERO
            };
            step.questions[index].max_points = question.points;
        }
        step.bonus = worth.bonus;
        step.points = step.questions.iter().map(|question| question.points).sum();
        step.max_points = worth.points();
    }
}
