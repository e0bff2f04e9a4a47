//! Judges each step on its own merits. `check`, `watch`, `verify`, `play` and `grade` all go
//! through [`Judge`].
//!
//! A mix chooses, for each step, the student's file, the stub (starting file) or the reference
//! (model answer). The policy picks the mixes to try, and the judge gets their results from the
//! cache or from a build. The conclusion on a step is its verdict.

mod additions;
mod doubts;
mod explain;
mod helpers;
mod keys;
mod not_found;
mod pruning;
mod results;
mod session;
mod side_work;

use std::convert::Infallible;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

pub use keys::judge_digest;

use crate::builder::{Builder, Game, Options};
use crate::cache::Store;
use crate::course::{Kit, Step};
use crate::disk::Digest;
use crate::mix::{Mix, OwnFile, Texts, TrackFiles};
use crate::policy::{self, Policy, Work};
use crate::process::Keyed;
use crate::runner::Runner;
use crate::source::{self, Answer, Shortcuts};
use crate::toolchain::{self, Compilation, Diagnostic};
use crate::verdict::{
    Compiled, OwnTests, Progress, Scene, StepRun, StepVerdict, Suite, TestResult,
};
use helpers::HelpersState;
use keys::Keys;
use results::Results;
use session::Session;

/// Judges one set of answers to a track. Never builds a mix whose result is cached.
pub struct Judge<'a, 'f> {
    /// The state of each of the student's files before compiling.
    pub work: Work<'a>,
    kit: &'f Kit,
    helpers: HelpersState,
    own_tests: Keyed<Digest, Option<OwnTests>>,
    results: Results<'f>,
}

impl<'a: 'f, 'f> Judge<'a, 'f> {
    pub fn new(kit: &'f Kit, files: &'f TrackFiles<'a>, options: Options<'f>) -> Result<Self> {
        let (keys, store) = (Keys::new(kit, files, &options)?, Store::of(kit));
        let steps = files.track.steps.iter();
        let (answers, shortcuts): (Vec<_>, _) =
            steps.map(|step| scan(files, step, &keys, &store)).unzip();
        let paths = files
            .track
            .steps
            .iter()
            .map(|step| files.of(step.number).answer_path.clone());
        let has_reference = |step: &&Step| files.of(step.number).reference.is_some();
        let references = files.track.steps.iter().filter(has_reference);
        let (helpers, of_helpers) = scan_helpers(files, &keys, &store);
        let builder = Builder::new(kit, files, shortcuts, of_helpers, options);
        Ok(Self {
            work: Work {
                track: files.track,
                answers: paths.zip(answers).collect(),
                references: references.map(|step| step.number).collect(),
            },
            kit,
            helpers: HelpersState::new(helpers),
            own_tests: Keyed::default(),
            results: Results::new(builder, keys, store),
        })
    }

    /// The verdicts on `steps`, which are the whole track or one of its steps.
    pub fn verdicts(&self, steps: &'a [Step]) -> Result<Vec<StepVerdict>> {
        if !steps.iter().any(|step| self.work.is_written(step)) {
            return Ok(steps.iter().map(|step| self.work.untested(step)).collect());
        }
        Session::run(self, |session| {
            let mut policy = Policy::new(&self.work, steps, session)?;
            let mut verdicts = Vec::new();
            for step in steps {
                (self.options().on_progress)(Progress::Step(step));
                let mut verdict = policy.verdict(step)?;
                if self.work.is_written(step) {
                    let own = policy.own_with_additions(step)?;
                    explain::complete(&mut verdict, self, &own)?;
                    not_found::explain(&mut verdict, self, &own)?;
                    doubts::of_the_library(&mut verdict, self, &own)?;
                }
                if self.work.has_code(step) {
                    doubts::of_code_and_runs(&mut verdict, self);
                }
                verdicts.push(verdict);
            }
            policy::settle(&mut verdicts);
            session.remember(&verdicts);
            Ok(verdicts)
        })
    }

    /// `base` with the student's version of as many of `wanted` as compile together.
    pub fn largest_that_compiles(&self, base: &Mix, wanted: &[&'a Step]) -> Result<Mix> {
        Session::run(self, |session| {
            policy::largest_that_compiles(&self.work, session, base, wanted, &[])
        })
    }

    /// Compiles `mix`, or loads the result. Name in `peers` the steps that will be tested in it.
    pub fn compile(&self, mix: &Mix, peers: &[&Step]) -> Result<Arc<Compiled>> {
        let cancel = &self.options().cancel;
        self.results
            .compile(&self.with_helpers(mix, peers, cancel)?, peers, cancel)
    }

    /// Runs the tests of `step` in `mix`, or loads the result. Name in `peers` the steps that will
    /// be tested next.
    pub fn test(&self, mix: &Mix, step: &Step, peers: &[&Step]) -> Result<Arc<StepRun>> {
        let cancel = &self.options().cancel;
        let mix = self.with_helpers(mix, &[&[step], peers].concat(), cancel)?;
        self.results.test(&mix, step, peers, cancel)
    }

    /// Reruns `test` with tracing on, in the mix that decided it for `verdict`.
    pub fn scene(&self, verdict: &StepVerdict, test: &TestResult) -> Result<Scene> {
        let has_it = |tests: &[TestResult]| tests.iter().any(|other| other.name == test.name);
        let question = verdict.questions.iter().find(|q| has_it(&q.tests));
        let mix = question.and_then(|question| question.decided_in.as_ref());
        let mix = self.helped(mix.context("that test has not run")?)?;
        let (builder, cancel) = (&self.results.builder, &self.options().cancel);
        let program =
            builder.program(&mix, Suite::Open, self.step_of(verdict).number, &[], cancel)?;
        let program = program.map_err(|_| anyhow!("that test no longer compiles"))?;
        let mut scene = Runner::new(&program, None, cancel)?.watch(&test.name)?;
        // Prefer the verdict's failure, which has the student's line and the original cause.
        if test.failure().is_some() && scene.result.failure().is_some() {
            scene.result.outcome = test.outcome.clone();
        }
        Ok(scene)
    }

    /// The text that the tests of `suite` compare with each snapshot file, in `mix`. Steps whose
    /// tests do not compile give none.
    pub fn snapshots(&self, mix: &Mix, suite: Suite) -> Result<Texts> {
        let (builder, options) = (&self.results.builder, self.options());
        let steps = self.work.track.steps.iter();
        let steps = Vec::from_iter(
            steps.filter(|step| suite == Suite::Open || self.files().has_hidden_tests(step)),
        );
        let peers = Vec::from_iter(steps.iter().map(|step| step.number));
        let mut texts = Texts::new();
        for step in steps {
            if let Ok(program) =
                builder.program(mix, suite, step.number, &peers, &options.cancel)?
            {
                texts.extend(
                    Runner::new(&program, options.sandbox, &options.cancel)?.snapshots(step)?,
                );
            }
        }
        Ok(texts)
    }

    /// Clippy's warnings on a mix that compiles. Empty if clippy is not installed.
    pub fn lint(&self, mix: &Mix) -> Result<Vec<Diagnostic>> {
        self.results.builder.lint(&self.helped(mix)?)
    }

    /// Builds the game on `mix`, or returns the compiler's errors. The last build under each `name`
    /// is cached.
    pub fn game(&self, mix: &Mix, name: &str) -> Result<Result<Game, Compilation>> {
        let front_end = toolchain::sources_digest(self.kit, &[&self.work.track.paths().game()])?;
        let mix = self.helped(mix)?;
        let key = Digest::of([self.results.keys.mix(&mix), front_end]);
        self.results.builder.game(&mix, name, &key)
    }

    /// `mix` with the helpers that compile in it, as it is really built.
    fn helped(&self, mix: &Mix) -> Result<Mix> {
        self.with_helpers(mix, &[], &self.options().cancel)
    }

    fn step_of(&self, verdict: &StepVerdict) -> &'a Step {
        self.work.track.step_of(&verdict.step)
    }

    fn files(&self) -> &TrackFiles<'f> {
        self.results.builder.files
    }

    fn options(&self) -> &Options<'f> {
        &self.results.builder.options
    }
}

/// Classifies the student's file, and finds the short cuts that it allows. Cached, because lexing
/// every file would take a tenth of a check.
fn scan(files: &TrackFiles, step: &Step, keys: &Keys, store: &Store) -> (Answer, Shortcuts) {
    let versions = files.of(step.number);
    let text = versions.text.as_deref();
    if text == Some(&versions.stub) {
        return (Answer::Untouched, Shortcuts::default());
    }
    // A refused name that the student declares may be their own item. `doubts` asks the compiler.
    let mut refuses = step.refuses.clone();
    if !refuses.is_empty() {
        for text in files.graded_texts() {
            let declared = source::declared_names(text);
            refuses.retain(|name| !declared.contains(&**name));
        }
    }
    let Ok(scanned) = store.load_or_save(&keys.answer(step, &refuses), || {
        Ok::<_, Infallible>(scanned(files, text, &versions.stub, &refuses))
    });
    scanned
}

/// Like [`scan`], for `helpers.rs`.
fn scan_helpers(files: &TrackFiles, keys: &Keys, store: &Store) -> (Answer, Shortcuts) {
    let Some(OwnFile {
        pristine,
        edited: Some(text),
        ..
    }) = &files.helpers
    else {
        return (Answer::Untouched, Shortcuts::default());
    };
    let Ok(scanned) = store.load_or_save(&keys.helpers(), || {
        Ok::<_, Infallible>(scanned(files, Some(text), pristine, &[]))
    });
    scanned
}

fn scanned(
    files: &TrackFiles,
    text: Option<&str>,
    stub: &str,
    refuses: &[String],
) -> (Answer, Shortcuts) {
    let answer = Answer::new(text, stub, refuses);
    let written = text.filter(|_| answer == Answer::Written);
    let judged = written.map(source::judged_text);
    let shortcuts = judged.map(|text| Shortcuts::of(&text, files.track.name.as_str()));
    (answer, shortcuts.unwrap_or_default())
}
