//! What a mix gives: from memory, or from the store, or else from a build.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::keys::Keys;
use crate::builder::Builder;
use crate::cache::Store;
use crate::course::{Step, StepNumber};
use crate::disk::Digest;
use crate::mix::Mix;
use crate::process::{Cancel, Keyed, in_parallel};
use crate::runner::{QuestionRun, Runner};
use crate::toolchain::{Abort, Compilation};
use crate::verdict::{Compiled, StepRun, Suite, TestResult};

/// A run in the store. Which snapshots it depends on is known only once it has run.
#[derive(Serialize, Deserialize)]
struct StoredRun {
    run: StepRun,
    snapshots: Vec<String>,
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

    /// What the compiler makes of `mix`. If it has to be built, the tests of `peers` may be too.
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

    /// What the tests of `step` give in `mix`. If they have to be built, those of `peers` are too.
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

    fn load_run(&self, key: &Digest) -> Option<StepRun> {
        let stored: StoredRun = self.store.load(key)?;
        (self.keys.snapshots(&stored.snapshots) == stored.digest_of_snapshots).then_some(stored.run)
    }

    /// Those of `steps` whose tests have no stored result in the mix whose key is `mix`.
    fn not_stored(&self, mix: &Digest, steps: &[&Step]) -> Vec<StepNumber> {
        let is_new = |step: &&&Step| self.load_run(&self.keys.run(mix, step)).is_none();
        steps
            .iter()
            .filter(is_new)
            .map(|step| step.number)
            .collect()
    }

    /// Runs the kit's tests of `step`, then the hidden ones. Also gives the snapshots that they read.
    fn run(
        &self,
        mix: &Mix,
        step: &Step,
        mix_key: &Digest,
        peers: &[&Step],
        cancel: &Cancel,
    ) -> Result<(StepRun, Vec<String>)> {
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
        if self.builder.shortcuts(mix).one_process {
            for runner in &mut runners {
                runner.try_together(step)?;
            }
        }

        // Side by side, so that their timeouts overlap.
        let runs = in_parallel(&step.questions, |question| {
            let mut run = QuestionRun::default();
            for runner in &runners {
                runner.run(step, question, &mut run)?;
                if run.tests.is_empty() || run.tests.iter().any(TestResult::ran_away) {
                    break;
                }
            }
            Ok(run)
        })?;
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
}

fn is_repeatable(compilation: &Compilation) -> bool {
    compilation.abort != Some(Abort::Crashed)
}

/// A result that a bad moment of the machine could have caused must not stick.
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
