//! One submission, with its verdicts in the rubric's points.

use std::collections::BTreeSet;

use xtask::course::{KitPath, Points};
use xtask::disk::Digest;
use xtask::report::StepRecord;

use super::{Credit, Flag, Id, Lateness, Marks, Standing, Topic};
use crate::grading::Judged;
use crate::intake::{Concern, Note, Submission};
use crate::rubric::Rubric;

/// One submission with its marks.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The submission's id in the roster.
    pub id: Id,
    pub submission: Submission,
    /// The text of each step that the rubric leaves out. A marked step may use them.
    pub unmarked_code: Vec<Option<String>>,
    /// The verdicts, with the rubric's points. Empty if the submission could not be judged.
    pub steps: Vec<StepRecord>,
    /// Why the submission could not be judged.
    pub fault: Option<String>,
    /// The students who take their mark from this entry, as indices into `Gradebook::students`.
    pub students: Vec<usize>,
    /// The students who handed it in, also as indices. Their mark may come from another entry.
    pub senders: Vec<usize>,
    /// The marks that the students share, or `None` if ungraded. A student's own marks may differ.
    pub marks: Option<Marks>,
    /// The instructor's comment to all the submission's students.
    pub comment: String,
    pub lateness: Option<Lateness>,
    /// The flags on the submission, which apply to all its students.
    pub flags: Vec<Flag>,
    /// The questions marked by hand, in order. Their points are already included in `steps`.
    pub credits: Vec<Credit>,
    /// The flags that no decision in `review` can raise or remove. Each recomputation resets
    /// `flags` to these.
    pub(super) lasting_flags: Vec<Flag>,
    /// For each step, a hash of its code and of the helpers.
    pub(super) digests: Vec<Digest>,
}

impl Entry {
    pub(super) fn new(id: Id, judged: Judged, rubric: &Rubric, is_blind: bool) -> Self {
        let (steps, fault) = match judged.steps {
            Ok(steps) => (steps, None),
            Err(reason) => (Vec::new(), Some(reason)),
        };
        let helpers = judged.submission.helpers.as_ref().map(|file| &file.text);
        let code = judged.submission.code.iter().flatten();
        let mut entry = Self {
            id,
            digests: code
                .map(|text| Digest::of(text.iter().chain(helpers)))
                .collect(),
            submission: judged.submission,
            unmarked_code: judged.unmarked_code,
            steps,
            fault,
            students: Vec::new(),
            senders: Vec::new(),
            marks: None,
            comment: String::new(),
            lateness: None,
            flags: Vec::new(),
            credits: Vec::new(),
            lasting_flags: Vec::new(),
        };
        entry.apply_rubric(rubric);
        entry.lasting_flags = entry.flags_on_its_files(is_blind);
        entry
    }

    /// The submission's name, for display.
    pub fn name(&self) -> &str {
        self.submission.name()
    }

    /// Graded or ungraded.
    pub fn standing(&self) -> Standing {
        match self.marks {
            Some(_) => Standing::Graded,
            None => Standing::Ungraded,
        }
    }

    /// The verdicts on the steps that are worth any points, each with its index in the rubric.
    pub fn counted_steps(&self) -> impl Iterator<Item = (usize, &StepRecord)> {
        let steps = self.steps.iter().enumerate();
        steps.filter(|(_, step)| step.max_points > Points::ZERO)
    }

    /// Whether the tests give a question its points.
    pub fn passes(&self, step: usize, question: usize) -> bool {
        let step = &self.steps[step];
        step.is_earned(&step.questions[question])
    }

    /// The points given by hand for a question, if any.
    pub fn credit(&self, step: usize, question: usize) -> Option<&Credit> {
        let mut credits = self.credits.iter();
        credits.find(|credit| (credit.step, credit.question) == (step, question))
    }

    /// The path and text of each step file that was sent, then of the helpers.
    pub fn files(&self) -> Vec<(&KitPath, &str)> {
        let steps = self.steps.iter().zip(self.submission.code.iter().flatten());
        let steps = steps.filter_map(|(step, text)| Some((&step.file, text.as_deref()?)));
        let helpers = self.submission.helpers.iter();
        steps
            .chain(helpers.map(|file| (&file.path, file.text.as_str())))
            .collect()
    }

    /// Identifies the version of the report: the end of its copy's file name, which has a hash.
    pub fn report_version(&self) -> &str {
        let name = self.submission.report.as_deref().unwrap_or("none");
        name.rsplit('-').next().unwrap_or(name)
    }

    /// The file name of this submission's HTML pages.
    pub fn page(&self) -> String {
        self.submission.id.slug() + ".html"
    }

    /// A hash of all the code, which does not depend on which steps are marked.
    pub(super) fn code_version(&self) -> Option<Digest> {
        let texts = self
            .submission
            .code
            .as_ref()
            .ok()?
            .iter()
            .chain(&self.unmarked_code)
            .flatten();
        let helpers = self.submission.helpers.iter().map(|file| &file.text);
        Some(Digest::of(BTreeSet::from_iter(texts.chain(helpers))))
    }

    /// The points earned in the bonus steps if `bonus`, and otherwise in the required steps.
    pub(super) fn points(&self, bonus: bool) -> Points {
        let steps = self.steps.iter().filter(|step| step.bonus == bonus);
        steps.map(|step| step.points).sum()
    }

    /// Gives each question the rubric's points if its tests pass, or else the points given by hand.
    pub(super) fn apply_rubric(&mut self, rubric: &Rubric) {
        for (step_index, worth) in rubric.steps.iter().enumerate().take(self.steps.len()) {
            for (index, question) in worth.questions.iter().enumerate() {
                let credit = self
                    .credit(step_index, index)
                    .map_or(Points::ZERO, |credit| credit.points);
                let points = if self.passes(step_index, index) {
                    question.points
                } else {
                    credit
                };
                let record = &mut self.steps[step_index].questions[index];
                (record.points, record.max_points) = (points, question.points);
            }
            let step = &mut self.steps[step_index];
            step.bonus = worth.bonus;
            step.points = step.questions.iter().map(|question| question.points).sum();
            step.max_points = worth.points();
        }
    }

    /// A flag for each intake note that has a concern, and for each doubt of the judge. Blind
    /// marking gets a generic reason, since a note quotes paths, which may contain a name.
    fn flags_on_its_files(&self, is_blind: bool) -> Vec<Flag> {
        let Submission { notes, version, .. } = &self.submission;
        let of_note = |(index, note): (usize, &Note)| {
            // Notes of one kind on the same steps differ only by their order, and are settled apart.
            let is_alike =
                |other: &&Note| other.concern == note.concern && other.steps == note.steps;
            let rank = notes[..index].iter().filter(is_alike).count();
            let loses_points = |(_, step): (_, &StepRecord)| {
                step.points < step.max_points
                    && (note.steps.is_empty() || note.steps.contains(&step.id))
            };
            let (topic, holds) = match note.concern? {
                Concern::Files => (Topic::Files, false),
                Concern::OtherWork => (Topic::Work, self.counted_steps().any(loses_points)),
                Concern::Track => (Topic::Track, true),
                Concern::Date => (Topic::Late, true),
            };
            let reason = if is_blind {
                topic.summary()
            } else {
                &note.text
            };
            Some(Flag {
                holds: holds && self.fault.is_none(),
                ..Flag::look(topic, &self.id, (version, &note.steps, rank), reason)
            })
        };
        let doubts = self.counted_steps().flat_map(|(step_index, step)| {
            step.doubts.iter().map(move |found| {
                let words = if is_blind {
                    Topic::Judge.summary()
                } else {
                    &found.message
                };
                Flag::look(
                    Topic::Judge,
                    &self.id,
                    (&self.digests[step_index], &found.doubt),
                    format!("{}: {words}", step.id),
                )
            })
        });
        notes
            .iter()
            .enumerate()
            .filter_map(of_note)
            .chain(doubts)
            .collect()
    }
}
