//! One submission, with its verdicts in the rubric's points.

use std::collections::BTreeSet;

use xtask::course::{KitPath, Points};
use xtask::disk::Digest;
use xtask::report::{QuestionScore, Score, wording};
use xtask::verdict::{Status, StepVerdict};

use super::{Credit, Flag, Id, Lateness, LineComment, Marks, Standing, Topic};
use crate::grading::{Advice, Judged};
use crate::intake::{Concern, Note, Submission};
use crate::rubric::{Rubric, StepWorth};

/// One submission with its marks.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The submission's id in the roster.
    pub id: Id,
    pub submission: Submission,
    /// The text of each step that the rubric leaves out. A marked step may use them.
    pub unmarked_code: Vec<Option<String>>,
    /// The path of each of those steps, if the student has worked on it.
    pub unmarked_paths: Vec<Option<KitPath>>,
    /// The edition whose tests judged it, if the track has editions.
    pub edition: Option<String>,
    /// `None` unless the rubric asks for advice.
    pub advice: Option<Advice>,
    /// The verdict on each step of the rubric. Empty if the submission could not be judged.
    pub steps: Vec<StepVerdict>,
    /// What each of `steps` earns under the rubric, with the points given by hand.
    pub scores: Vec<Score>,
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
    /// The questions marked by hand, in order. Their points are already included in `scores`.
    pub credits: Vec<Credit>,
    /// The comments on its lines, in the order of the files and the lines.
    pub comments: Vec<LineComment>,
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
            unmarked_paths: judged.unmarked_paths,
            edition: judged.edition,
            advice: judged.advice,
            steps,
            scores: Vec::new(),
            fault,
            students: Vec::new(),
            senders: Vec::new(),
            marks: None,
            comment: String::new(),
            lateness: None,
            flags: Vec::new(),
            credits: Vec::new(),
            comments: Vec::new(),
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

    /// The steps that are worth any points: each one's index in the rubric, verdict and score.
    pub fn counted_steps(&self) -> impl Iterator<Item = (usize, &StepVerdict, &Score)> {
        let steps = self.steps.iter().zip(&self.scores).enumerate();
        steps
            .map(|(index, (verdict, score))| (index, verdict, score))
            .filter(|(.., score)| score.max_points() > Points::ZERO)
    }

    /// Whether the tests give a question its points.
    pub fn passes(&self, step: usize, question: usize) -> bool {
        self.steps[step].questions[question].is_earned()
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

    /// The path and text of every file that the student has worked on: the steps, marked or not,
    /// then the helpers and their own inventions.
    pub fn work(&self) -> Vec<(&KitPath, &str)> {
        let marked = self.steps.iter().zip(self.submission.code.iter().flatten());
        let marked = marked.map(|(step, text)| {
            (
                (step.status != Status::NotStarted).then_some(&step.file),
                text,
            )
        });
        let unmarked = self
            .unmarked_paths
            .iter()
            .map(Option::as_ref)
            .zip(&self.unmarked_code);
        let mut files = Vec::from_iter(
            marked
                .chain(unmarked)
                .filter_map(|(path, text)| path.zip(text.as_deref())),
        );
        files.sort();
        let own = self
            .submission
            .helpers
            .iter()
            .chain(&self.submission.playground);
        files.extend(own.map(|file| (&file.path, file.text.as_str())));
        files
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
    pub fn points(&self, bonus: bool) -> Points {
        let scores = self.scores.iter().filter(|score| score.bonus == bonus);
        scores.map(Score::points).sum()
    }

    /// Gives each question the rubric's points if its tests pass, or else the points given by hand.
    pub(super) fn apply_rubric(&mut self, rubric: &Rubric) {
        let score = |(step, worth): (usize, &StepWorth)| {
            let questions = worth.questions.iter().enumerate();
            let questions = questions.map(|(question, asked)| QuestionScore {
                points: match self.credit(step, question) {
                    _ if self.passes(step, question) => asked.points,
                    Some(credit) => credit.points,
                    None => Points::ZERO,
                },
                max_points: asked.points,
            });
            Score {
                bonus: worth.bonus,
                questions: questions.collect(),
            }
        };
        let judged = rubric.steps.iter().take(self.steps.len());
        self.scores = judged.enumerate().map(score).collect();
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
            let loses_points = |(_, step, score): (_, &StepVerdict, &Score)| {
                !score.is_full() && (note.steps.is_empty() || note.steps.contains(&step.step))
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
        let doubts = self.counted_steps().flat_map(|(step_index, step, _)| {
            step.doubts.iter().map(move |doubt| {
                let words = if is_blind {
                    Topic::Judge.summary().into()
                } else {
                    wording::doubt(doubt)
                };
                Flag::look(
                    Topic::Judge,
                    &self.id,
                    (&self.digests[step_index], doubt),
                    format!("{}: {words}", step.step),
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
