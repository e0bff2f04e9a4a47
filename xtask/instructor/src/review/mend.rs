//! "Try a fix": judging an edited copy of a student's step and helpers, and awarding the points that the edit
//! wins, less a deduction.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xtask::course::{Kit, Points, Target};
use xtask::disk::Digest;
use xtask::source::MOST_STEP_BYTES;
use xtask::verdict::StepVerdict;

use super::actions::{OVERTAKEN, number, onward, remark};
use super::address::{Address, Page};
use super::state::{ReviewState, Trial};
use super::view::{Scope, View};

use crate::gradebook::Slot;
use crate::gradebook::decisions::{LineChange, LogEntry, changes_between, with_changes};
use crate::grading::{Fingerprint, Grader, Judged, Setup};
use crate::results::Assignment;
use crate::rubric::{Rubric, RubricFile};
use crate::sandbox::Confinement;

/// The longest step file that can be edited. Diffing a longer one would be slow.
const MOST_LINES: usize = 3000;

/// One step of one submission, as the editor sees it. `entry` and `step` are indices.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub view: View<'a>,
    pub entry: usize,
    pub step: usize,
}

/// Everything needed to judge an edit. A job borrows nothing, so marking can go on while it runs.
pub struct Job {
    /// The submission, with the edit made.
    edited: Judged,
    rubric: Rubric,
    fingerprint: Fingerprint,
    assignment: Assignment,
    entry: usize,
    step: usize,
    edit: Vec<LineChange>,

    /// [`Draft::work`] when the job began, to detect a change while it ran.
    work: Digest,
}

#[derive(Debug, Deserialize)]
pub struct Edited {
    code: String,
    /// Absent if the submission has no helpers.
    helpers: Option<String>,
    work: Digest,
}

#[derive(Debug, Deserialize)]
pub struct Kept {
    deduction: String,
    remark: String,
    seen: Digest,
}

impl<'a> Draft<'a> {
    /// The step that contains `slot`. `None` if the answer passes, or its file is missing or too
    /// long.
    pub fn of(view: View<'a>, slot: Slot) -> Option<Self> {
        let Slot::Answer {
            entry,
            step,
            question,
        } = slot
        else {
            return None;
        };
        let draft = Self { view, entry, step };
        (draft.original(false).is_some() && !view.book.entries[entry].passes(step, question))
            .then_some(draft)
    }

    fn at(view: View<'a>, address: &Address) -> Result<Self> {
        let position = view.exactly(address);
        position
            .and_then(|position| Self::of(view, position.slot))
            .context(OVERTAKEN)
    }

    fn sent(self) -> Option<&'a str> {
        let code = self.view.book.entries[self.entry].submission.code.as_ref();
        code.ok()?.get(self.step)?.as_deref()
    }

    pub fn slot(self, question: usize) -> Slot {
        Slot::Answer {
            entry: self.entry,
            step: self.step,
            question,
        }
    }

    fn slots(self) -> impl Iterator<Item = Slot> {
        let count = self.view.book.rubric.steps[self.step].questions.len();
        (0..count).map(move |question| self.slot(question))
    }

    /// A hash of this step's marks and of their evidence, to detect a stale tab.
    pub fn marks_digest(self) -> Digest {
        self.view
            .marks_digest(self.slots().flat_map(|slot| self.view.with_twins(slot)))
    }

    /// A hash of the step's code, of the edit that was kept, and of the tests.
    pub fn work(self) -> Digest {
        let work = self
            .view
            .book
            .evidence(self.slot(0))
            .work
            .unwrap_or_default();
        Digest::of([
            work,
            self.view.book.fingerprint.kit.to_string(),
            format!("{:?}", self.kept_edit()),
        ])
    }

    /// The student's text of the `helpers`, or else of the step. `None` if it cannot be edited.
    fn original(self, helpers: bool) -> Option<&'a str> {
        let file = self.view.book.entries[self.entry]
            .submission
            .helpers
            .as_ref();
        let text = if helpers {
            file.map(|file| file.text.as_str())
        } else {
            self.sent()
        };
        text.filter(|text| text.lines().count() <= MOST_LINES)
    }

    /// The editor's initial text of the `helpers`, or else of the step. It has the edit of the trial
    /// at `address`, or else the edit that was kept.
    pub fn text(self, address: &Address, helpers: bool) -> Option<String> {
        let edit = self
            .trial(address)
            .map_or(self.kept_edit(), |trial| &trial.edit);
        Some(with_changes(self.original(helpers)?, edit, helpers))
    }

    /// The changes from the student's text of the `helpers`, or else of the step, to `typed`.
    fn changes(self, address: &Address, typed: &str, helpers: bool) -> Result<Vec<LineChange>> {
        ensure!(
            typed.len() <= MOST_STEP_BYTES && typed.lines().count() <= MOST_LINES,
            "a copy has at most {MOST_LINES} lines and {} MB.",
            MOST_STEP_BYTES >> 20
        );
        let (original, shown) = self
            .original(helpers)
            .zip(self.text(address, helpers))
            .context(OVERTAKEN)?;
        // The student is shown the edit, so put back whatever was masked to hide names.
        let code = match self.view.mask(self.entry) {
            Some(mask) => mask.restore(typed, &shown)?,
            None => typed.into(),
        };
        Ok(changes_between(original, &code, helpers))
    }

    /// The latest edit that was kept for this step, unless the code has changed since.
    pub fn kept_edit(self) -> &'a [LineChange] {
        let given = self.slots().filter_map(|slot| self.view.given(slot));
        let edits = given
            .map(|given| &given.saved)
            .filter(|saved| !saved.edit.is_empty());
        edits
            .max_by_key(|saved| saved.time)
            .map_or(&[], |saved| &saved.edit)
    }

    pub fn trial(self, address: &Address) -> Option<&'a Trial> {
        let Page::Mend(Some(key)) = &address.page else {
            return None;
        };
        let trial = self.view.state.class.trials.get(key);
        trial.filter(|trial| (trial.entry, trial.step) == (self.entry, self.step))
    }

    /// The questions that `trial` makes pass (or fail, if `passes` is false), as index and worth.
    /// Questions worth no points are left out.
    pub fn turned(self, trial: &Trial, passes: bool) -> Vec<(usize, Points)> {
        let worths = self.view.book.rubric.steps[self.step]
            .questions
            .iter()
            .enumerate();
        let turned = worths.filter(|&(question, asked)| {
            let before = self.view.book.entries[self.entry].passes(self.step, question);
            let now = trial.verdict.questions[question].is_earned();
            asked.points > Points::ZERO && now == passes && before != passes
        });
        turned
            .map(|(question, asked)| (question, asked.points))
            .collect()
    }
}

impl Job {
    pub fn new(state: &ReviewState, address: &Address, form: &Edited) -> Result<Self> {
        let draft = Draft::at(View::new(state, address.hides_names), address)?;
        ensure!(draft.work() == form.work, OVERTAKEN);
        let mut edit = draft.changes(address, &form.code, false)?;
        if let Some(typed) = &form.helpers {
            edit.extend(draft.changes(address, typed, true)?);
        }
        ensure!(
            !edit.is_empty(),
            "the copy is still as the student wrote it. Change a line first."
        );
        let (book, Draft { entry, step, .. }) = (&state.class.book, draft);
        let (mut submission, unmarked_code) = (
            book.entries[entry].submission.clone(),
            book.entries[entry].unmarked_code.clone(),
        );
        if let Ok(steps) = &mut submission.code {
            steps[step] = Some(with_changes(draft.sent().unwrap_or_default(), &edit, false));
        }
        if let Some(file) = &mut submission.helpers {
            file.text = with_changes(&file.text, &edit, true);
        }
        Ok(Self {
            edited: Judged {
                edition: book.entries[entry].edition.clone(),
                ..Judged::new(submission, Ok(Vec::new()), unmarked_code)
            },
            rubric: book.rubric.clone(),
            fingerprint: book.fingerprint.clone(),
            assignment: state.class.assignment.clone(),
            entry,
            step,
            edit,
            work: draft.work(),
        })
    }

    /// Judges the copy as `grade` judged the class: with the same tests, in the same sandbox.
    pub fn judge(
        &self,
        kit: &Kit,
        rubric: Option<&Path>,
        may_be_unconfined: bool,
    ) -> Result<StepVerdict> {
        ensure!(
            self.fingerprint.confined || may_be_unconfined,
            "this class was graded with `--unconfined`. To run its code with all your rights again, start `review` with that option too."
        );

        let sandbox = self
            .fingerprint
            .confined
            .then(|| Confinement::working(kit, None));
        let id = &self.rubric.steps[self.step].id;
        let track = Target::resolve(&kit.tracks, id.track.as_str())?.track();
        let file = match rubric {
            Some(path) => Some(RubricFile::read(path)?),
            None => self.assignment.clone().read_rubric()?.0,
        };
        let setup = Setup::load(kit, track, file.as_ref(), self.assignment.steps.as_ref())
            .context("the tests cannot be read. If the rubric has moved, start `review` with `--rubric FILE`")?;
        let grader = Grader::new(&setup, sandbox.transpose()?)?;
        ensure!(
            grader.fingerprint.kit == self.fingerprint.kit,
            "the tests or the kit have changed since the class was graded, so the two verdicts would not compare. Run `grade` again first."
        );

        let edited = self.edited.clone().into_whole(track, &self.rubric);
        let verdicts = grader.try_out(
            self.edited.edition.as_deref(),
            &edited.code.unwrap_or_default(),
            edited.helpers.map(|file| file.text),
        )?;
        let verdict = verdicts.into_iter().find(|verdict| verdict.step == *id);
        verdict.context("the track no longer has this step")
    }

    /// Stores the verdict as a trial, and returns the address that shows it.
    pub fn finish(
        self,
        verdict: StepVerdict,
        state: &mut ReviewState,
        address: &Address,
    ) -> Result<Address> {
        let draft = Draft::at(View::new(state, address.hides_names), address)?;
        let is_the_same = (draft.entry, draft.step) == (self.entry, self.step);
        ensure!(is_the_same && draft.work() == self.work, OVERTAKEN);
        let key =
            Digest::of([format!("{} {} {:?}", address.who, verdict.step, self.edit)]).to_string();
        let Self {
            entry, step, edit, ..
        } = self;
        state.class.trials.insert(
            key.clone(),
            Trial {
                entry,
                step,
                edit,
                verdict,
            },
        );
        Ok(address.showing(Page::Mend(Some(key))))
    }
}

/// Awards the questions that the edit wins. They share one deduction, so that one mistake is paid
/// for once.
pub fn keep(state: &mut ReviewState, address: &Address, form: &Kept) -> Result<Address> {
    let view = View::new(state, address.hides_names);
    let draft = Draft::at(view, address)?;
    let trial = draft
        .trial(address)
        .filter(|_| draft.marks_digest() == form.seen)
        .context(OVERTAKEN)?;
    let won = draft.turned(trial, true);
    ensure!(
        !won.is_empty() && draft.turned(trial, false).is_empty(),
        "an edit must win a question, and lose none."
    );
    let total = won.iter().map(|&(_, worth)| worth).sum();
    let mut left = number(&form.deduction, total, "the deduction goes")?.unwrap_or_default();
    let (remark, blind) = remark(view, draft.slot(won[0].0), &form.remark)?;
    let entries = won.iter().map(|&(question, worth)| {
        let (slot, taken) = (draft.slot(question), left.min(worth));
        left = left - taken;
        LogEntry {
            question: Some(slot.subject(&view.book.rubric).to_string()),
            points: Some(worth - taken),
            out_of: Some(worth),
            remark: remark.clone(),
            to: view.recipients(&view.with_twins(slot), Scope::One),
            overrules: view.overruled_on(&view.with_twins(slot)),
            blind,
            edit: trial.edit.clone(),
            ..LogEntry::default()
        }
    });
    let entries = entries.collect();
    let here = view.exactly(address).context(OVERTAKEN)?.slot;
    state.save(entries)?;
    Ok(onward(state, address, here))
}
