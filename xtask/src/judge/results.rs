//! Gets the compiler's and the tests' results for a mix (one version of each step): from memory,
//! from the cache on disk, or else from a build.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::keys::Keys;
use crate::builder::Builder;
use crate::cache::Store;
use crate::course::{KitPath, Step, StepNumber};
use crate::disk::Digest;
use crate::mix::Mix;
use crate::process::{Cancel, Keyed, in_parallel};
use crate::runner::{QuestionRun, Runner};
use crate::source;
use crate::toolchain::{Abort, Compilation};
use crate::verdict::{Compiled, Failure, Outcome, StepRun, Suite, TestResult};

/// A cached test run. Its snapshots are known only after the run, so they cannot be in the key and
/// are checked on loading.
#[derive(Serialize, Deserialize)]
struct StoredRun {
    run: StepRun,
    snapshots: Vec<KitPath>,
    digest_of_snapshots: Digest,
}

/// The results of one student's mixes. Threads may share it, and no work is done twice.
pub struct Results<'a> {
    pub builder: Builder<'a>,
    pub keys: Keys<'a>,
    store: Store,
    compiled: Keyed<Digest, Option<Arc<Compiled>>>,
    runs: Keyed<Digest, Option<Arc<StepRun>>>,
}

impl<'a> Results<'a> {
    pub fn new(builder: Builder<'a>, keys: Keys<'a>, store: Store) -> Self {
        Self {
            builder,
            keys,
            store,
            compiled: Keyed::default(),
            runs: Keyed::default(),
        }
    }

    /// The result of compiling `mix`. If a build is needed, the tests of `peers` may be built too.
    pub fn compile(&self, mix: &Mix, peers: &[&Step], cancel: &Cancel) -> Result<Arc<Compiled>> {
        let key = self.keys.mix(mix);
        self.compiled.with(&key, |known| {
            if known.is_none() {
                *known = self.store.load(&key).map(Arc::new);
            }
            if let Some(compiled) = known {
                return Ok(Arc::clone(compiled));
            }
            let compiled = self
                .builder
                .compile(mix, &self.not_stored(&key, peers), cancel)?;
            if is_repeatable(&compiled.compilation) {
                self.store.save(&key, &*compiled);
            }
            Ok(Arc::clone(known.insert(compiled)))
        })
    }

    /// The test results of `step` in `mix`. If a build is needed, it includes the tests of `peers`.
    pub fn test(
        &self,
        mix: &Mix,
        step: &Step,
        peers: &[&Step],
        cancel: &Cancel,
    ) -> Result<Arc<StepRun>> {
        let mix_key = self.keys.mix(mix);
        let key = self.keys.run(&mix_key, step);
        self.runs.with(&key, |known| {
            if known.is_none() {
                *known = self.load_run(&key).map(Arc::new);
            }
            if let Some(run) = known {
                return Ok(Arc::clone(run));
            }
            if !self
                .compile(mix, &[&[step], peers].concat(), cancel)?
                .succeeded()
            {
                return Ok(Arc::clone(known.insert(Arc::new(StepRun::NoLibrary))));
            }
            let (run, snapshots) = self.run(mix, step, &mix_key, peers, cancel)?;
            let stored = StoredRun {
                run,
                digest_of_snapshots: self.keys.snapshots(&snapshots),
                snapshots,
            };
            if is_worth_storing(&stored.run) {
                self.store.save(&key, &stored);
            }
            Ok(Arc::clone(known.insert(Arc::new(stored.run))))
        })
    }

    /// The test results of `step` in `mix`, if the cache on disk has them.
    pub fn stored(&self, mix: &Mix, step: &Step) -> Option<StepRun> {
        self.load_run(&self.keys.run(&self.keys.mix(mix), step))
    }

    fn load_run(&self, key: &Digest) -> Option<StepRun> {
        let stored: StoredRun = self.store.load(key)?;
        (self.keys.snapshots(&stored.snapshots) == stored.digest_of_snapshots).then_some(stored.run)
    }

    /// The `steps` whose tests have no cached result in the mix whose key is `mix`.
    fn not_stored(&self, mix: &Digest, steps: &[&Step]) -> Vec<StepNumber> {
        let is_new = |step: &&&Step| self.load_run(&self.keys.run(mix, step)).is_none();
        steps
            .iter()
            .filter(is_new)
            .map(|step| step.number)
            .collect()
    }

    /// Runs the open tests of `step`, then the hidden ones. Also returns the snapshots that they
    /// read.
    fn run(
        &self,
        mix: &Mix,
        step: &Step,
        mix_key: &Digest,
        peers: &[&Step],
        cancel: &Cancel,
    ) -> Result<(StepRun, Vec<KitPath>)> {
        let mut suites = vec![Suite::Open];
        if self.builder.files.has_hidden_tests(step) {
            suites.push(Suite::Hidden);
        }
        let peers = self.not_stored(mix_key, peers);
        let mut programs = Vec::new();
        for suite in suites {
            match self
                .builder
                .program(mix, suite, step.number, &peers, cancel)?
            {
                Ok(program) => programs.push(program),
                Err(compilation) => return Ok((StepRun::NoTests(suite, compilation), Vec::new())),
            }
        }
        let sandbox = self.builder.options.sandbox;
        let runners = programs
            .iter()
            .map(|program| Runner::new(program, sandbox, cancel));
        let mut runners: Vec<Runner> = runners.collect::<Result<_>>()?;
        let unsteady = self.builder.unsteady_steps(mix);
        let (its_own, others): (Vec<_>, Vec<_>) =
            unsteady.partition(|other| self.is_code_of(step, other));
        let (mut is_its_own, mut has_others) = (!its_own.is_empty(), !others.is_empty());
        if self.builder.has_unsteady_helpers(mix) {
            let uses_them = self.builder.files.uses_helpers(step);
            is_its_own |= uses_them;
            has_others |= !uses_them;
        }
        for runner in &mut runners {
            if is_its_own {
                runner.plan_repeats(step)?;
            } else if !has_others {
                runner.try_together(step)?;
            }
        }

        // Run the questions in parallel, so that their timeouts overlap.
        let mut runs = in_parallel(&step.questions, |question| {
            let mut run = QuestionRun::default();
            for runner in &runners {
                runner.run(step, question, &mut run)?;
                if run.tests.is_empty() || run.tests.iter().any(TestResult::ran_away) {
                    break;
                }
            }
            Ok(run)
        })?;
        for test in runs.iter_mut().flat_map(|run| &mut run.tests) {
            test.is_unsteady &= !has_others;
            if let Outcome::Failed(Failure { at: Some(at), .. }) = &mut test.outcome
                && let Some(place) = self.builder.files.place_of_addition(mix, at)
            {
                *at = place;
            }
        }
        let snapshots = runs.iter().flat_map(|run| run.snapshots.clone()).collect();
        let run = StepRun::Ran {
            questions: runs.into_iter().map(|run| run.tests).collect(),
            strays: runners
                .iter()
                .flat_map(|runner| runner.strays(step))
                .collect(),
        };
        Ok((run, snapshots))
    }

    /// Whether `other` is `step` itself, or `step` uses a name that the student added to `other`.
    fn is_code_of(&self, step: &Step, other: &Step) -> bool {
        let [own, theirs] = [step, other].map(|step| self.builder.files.of(step.number));
        let mut helpers = source::added_names(theirs.answer(), &theirs.stub);
        helpers.retain(|name| !source::words(&own.stub).any(|word| word == *name));
        let declared = source::declared_names(own.answer());
        let is_borrowed = |word| helpers.contains(word) && !declared.contains(word);
        step.number == other.number || source::words(own.answer()).any(is_borrowed)
    }
}

fn is_repeatable(compilation: &Compilation) -> bool {
    !matches!(compilation.abort, Some(Abort::Crashed | Abort::TooHeavy))
}

/// Whether to cache `run`. A failure that a busy machine could have caused must not stick.
fn is_worth_storing(run: &StepRun) -> bool {
    match run {
        StepRun::NoLibrary => false,
        StepRun::NoTests(_, compilation) => is_repeatable(compilation),
        StepRun::Ran { questions, .. } => {
            let mut failures = questions.iter().flatten().filter_map(TestResult::failure);
            !failures.any(|failure| failure.cause.may_be_the_machine())
        }
    }
}
