//! Compiles and tests the mixes that the policy asks for, while other cores prefetch the mixes that
//! it will probably ask for next. A mix is one version of each step.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::{Judge, explain};
use crate::cache::Store;
use crate::course::{Step, StepNumber};
use crate::disk::Digest;
use crate::mix::Mix;
use crate::policy::Trials;
use crate::process::{self, Cancel, lock};
use crate::source;
use crate::toolchain::Diagnostic;
use crate::verdict::{Compiled, KitFault, Progress, StepRun, StepVerdict, Suite};

/// A failing step needs three mixes at most, and one of them is built in the foreground.
const MOST_BACKGROUND_THREADS: usize = 2;
/// A provisional result is not shown if the final verdict follows within this time.
const FIRST_RESULT_DELAY: Duration = Duration::from_millis(40);

/// One use of a [`Judge`], with its background threads.
pub struct Session<'a, 's> {
    judge: &'s Judge<'a, 's>,
    prefetches: Sender<(Mix, &'a Step)>,
    first_results: Sender<StepVerdict>,
    has_first_result: Cell<bool>,
    /// The steps that were wrong last time, and so are likely to be again.
    wrong_last_time: Vec<StepNumber>,
}

impl<'a: 's, 's> Session<'a, 's> {
    /// Runs `work`, then cancels the prefetches that are still running.
    pub fn run<R>(judge: &'s Judge<'a, 's>, work: impl FnOnce(&Self) -> Result<R>) -> Result<R> {
        let (prefetches, queue) = mpsc::channel();
        let (first_results, to_show) = mpsc::channel();
        let (queue, cancel) = (Mutex::new(queue), judge.options().cancel.child());
        let threads = background_threads(judge);
        let history = (threads > 0).then(|| Store::of(judge.kit).load(&history_key(judge)));
        thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| work_ahead(judge, &queue, &cancel));
            }
            scope.spawn(move || show_first_result(judge, &to_show));
            let result = work(&Self {
                judge,
                prefetches,
                first_results,
                has_first_result: Cell::new(false),
                wrong_last_time: history.flatten().unwrap_or_default(),
            });
            cancel.cancel();
            result
        })
    }

    /// Saves which steps are wrong, so that the next session knows what to prefetch.
    pub fn remember(&self, verdicts: &[StepVerdict]) {
        let mut wrong = self.wrong_last_time.clone();
        for verdict in verdicts {
            let number = self.judge.step_of(verdict).number;
            wrong.retain(|&step| step != number);
            wrong.extend(verdict.is_wrong().then_some(number));
        }
        wrong.sort();
        if background_threads(self.judge) > 0 && wrong != self.wrong_last_time {
            Store::of(self.judge.kit).save(&history_key(self.judge), &wrong);
        }
    }
}

impl<'a> Trials<'a> for Session<'a, '_> {
    fn compile(&self, mix: &Mix, peers: &[&'a Step]) -> Result<Arc<Compiled>> {
        let compiled = self.judge.compile(mix, peers)?;
        if compiled.succeeded() || mix.has_students_code() {
            return Ok(compiled);
        }
        let files = self.judge.files();
        let paths = files.track.paths();
        let first = compiled.compilation.errors().next();
        Err(KitFault::ProvidedCode {
            track: files.track.name.clone(),
            remedies: [paths.library_root(), paths.provided()].map(|path| files.remedy(&path)),
            error: first.map(|error| error.text.clone()).unwrap_or_default(),
        }
        .into())
    }

    fn test(&self, mix: &Mix, step: &'a Step, peers: &[&'a Step]) -> Result<Arc<StepRun>> {
        let run = self.judge.test(mix, step, peers)?;
        let StepRun::Ran { questions, strays } = &*run else {
            return Ok(run);
        };
        if let Some(index) = questions.iter().position(Vec::is_empty) {
            let (file, question) = (step.tests(), step.questions[index].name.clone());
            return Err(KitFault::UntestedQuestion { file, question }.into());
        }
        if let Some((_, test)) = strays.iter().find(|(suite, _)| *suite == Suite::Hidden) {
            return Err(KitFault::StrayHiddenTest {
                test: test.clone(),
                questions: step.questions.iter().map(|q| q.name.clone()).collect(),
            }
            .into());
        }
        Ok(run)
    }

    fn with_additions(&self, mix: &Mix, step: &'a Step) -> Result<Mix> {
        self.judge.with_additions(mix, step)
    }

    fn step_that_defines_missing(&self, error: &Diagnostic, mix: &Mix) -> Option<&'a Step> {
        self.judge.step_that_defines_missing(error, mix)
    }

    fn stored(&self, mix: &Mix, step: &'a Step) -> Option<StepRun> {
        let mix = mix.with_helpers(self.judge.helpers.most());
        self.judge.results.stored(&mix, step)
    }

    fn may_be_heavy(&self, step: &Step) -> bool {
        source::may_be_heavy(self.judge.files().of(step.number).answer())
    }

    fn prefetch(&self, mix: Mix, step: &'a Step) {
        let _ = self.prefetches.send((mix, step));
    }

    fn prefetch_if_failing(&self, mix: Mix, step: &'a Step) {
        if self.wrong_last_time.contains(&step.number) {
            self.prefetch(mix, step);
        }
    }

    fn first_result(&self, verdict: &StepVerdict, own: &Mix) {
        if !self.has_first_result.get()
            && let Some(first) = explain::first(verdict, self.judge, own)
        {
            self.has_first_result.set(true);
            let _ = self.first_results.send(first);
        }
    }
}

fn background_threads(judge: &Judge) -> usize {
    if judge.options().uses_other_cores {
        MOST_BACKGROUND_THREADS.min(process::cores() - 1)
    } else {
        0
    }
}

fn history_key(judge: &Judge) -> Digest {
    Digest::of(["wrong last time", judge.work.track.name.as_str()])
}

fn work_ahead(judge: &Judge, queue: &Mutex<Receiver<(Mix, &Step)>>, cancel: &Cancel) {
    let next = || lock(queue).recv().ok().filter(|_| cancel.check().is_ok());
    while let Some((mix, step)) = next() {
        // Errors are ignored: if the policy wants this result, it will meet the same error itself.
        let helped = judge.with_helpers(&mix, &[step], cancel);
        let _ = helped.and_then(|mix| judge.results.test(&mix, step, &[], cancel));
    }
}

fn show_first_result(judge: &Judge, results: &Receiver<StepVerdict>) {
    // The channel closes when the session ends.
    if let Ok(verdict) = results.recv()
        && let Err(RecvTimeoutError::Timeout) = results.recv_timeout(FIRST_RESULT_DELAY)
    {
        (judge.options().on_progress)(Progress::FirstResult(&verdict));
    }
}
