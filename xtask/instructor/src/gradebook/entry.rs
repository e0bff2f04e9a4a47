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
    /// Its id in the roster.
    pub id: Id,
    /// What it holds.
    pub submission: Submission,
    /// The text of each step that the rubric leaves out. A marked step may use them.
    pub unmarked_code: Vec<Option<String>>,
    /// The verdicts, with the rubric's points. None if it could not be judged.
    pub steps: Vec<StepRecord>,
    /// Why it could not be judged.
    pub fault: Option<String>,
    /// The places of the students who take their mark from it.
    pub students: Vec<usize>,
    /// The places of those who handed it in. Their mark may come from another submission.
    pub senders: Vec<usize>,
    /// The marks that its students share, unless it is ungraded. Each may have their own instead.
    pub marks: Option<Marks>,
    /// The instructor's comment to all its students.
    pub comment: String,
    /// How late it is.
    pub lateness: Option<Lateness>,
    /// What there is to decide about it, for all its students.
    pub flags: Vec<Flag>,
    /// The questions that a person has marked, in order. `steps` has their points.
    pub credits: Vec<Credit>,
    /// Those of its flags that no decision in `review` can raise or remove.
    pub(super) lasting_flags: Vec<Flag>,
    /// For each step, a digest of its code and of the helpers.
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

    /// What a person would call it.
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

    /// The version of its report. It is the end of the name of the report's copy, which has a digest.
    pub fn report_version(&self) -> &str {
        let name = self.submission.report.as_deref().unwrap_or("none");
        name.rsplit('-').next().unwrap_or(name)
    }

    /// The file name of its pages.
    pub fn page(&self) -> String {
        self.submission.id.slug() + ".html"
    }

    /// A digest of all its code, which is the same whichever steps are marked.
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

    /// The points of the bonus steps, or of the others.
    pub(super) fn points(&self, bonus: bool) -> Points {
        let steps = self.steps.iter().filter(|step| step.bonus == bonus);
        steps.map(|step| step.points).sum()
    }

    /// Gives each question the rubric's points if the tests accept it, and otherwise its credit.
    pub(super) fn apply_rubric(&mut self, rubric: &Rubric) {
        for (place, worth) in rubric.steps.iter().enumerate().take(self.steps.len()) {
            for (index, question) in worth.questions.iter().enumerate() {
                let credit = self
                    .credit(place, index)
                    .map_or(Points::ZERO, |credit| credit.points);
                let points = if self.passes(place, index) {
                    question.points
                } else {
                    credit
                };
                let record = &mut self.steps[place].questions[index];
                (record.points, record.max_points) = (points, question.points);
            }
            let step = &mut self.steps[place];
            step.bonus = worth.bonus;
            step.points = step.questions.iter().map(|question| question.points).sum();
            step.max_points = worth.points();
        }
    }

    /// A flag for each note and each doubt of the judge. A note quotes paths, which may have a name.
    fn flags_on_its_files(&self, is_blind: bool) -> Vec<Flag> {
        let Submission { notes, version, .. } = &self.submission;
        let of_note = |note: &Note| {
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
                ..Flag::look(topic, &self.id, (version, &note.steps), reason)
            })
        };
        let doubts = self.counted_steps().flat_map(|(place, step)| {
            step.doubts.iter().map(move |found| {
                let words = if is_blind {
                    Topic::Judge.summary()
                } else {
                    &found.message
                };
                Flag::look(
                    Topic::Judge,
                    &self.id,
                    (&self.digests[place], &found.doubt),
                    format!("{}: {words}", step.id),
                )
            })
        });
        notes.iter().filter_map(of_note).chain(doubts).collect()
    }
}
