//! Judges each step on its own merits: the policy asks, and stored results or builds answer.
//! `check`, `watch`, `verify`, `play` and `grade` all go through [`Judge`].

mod additions;
mod doubts;
mod explain;
mod keys;
mod results;
mod session;

use std::convert::Infallible;
use std::sync::Arc;

use anyhow::Result;

pub use keys::judge_digest;

use crate::builder::{Builder, Game, Options};
use crate::cache::Store;
use crate::course::{Kit, Step};
use crate::disk::Digest;
use crate::mix::{Mix, TrackFiles};
use crate::policy::{self, Policy, Work};
use crate::source::{self, Answer, Shortcuts};
use crate::toolchain::{self, Compilation, Diagnostic};
use crate::verdict::{Compiled, Progress, StepRun, StepVerdict};
use keys::Keys;
use results::Results;
use session::Session;

/// Judges one set of answers to a track. It builds nothing that the store already has a result for.
pub struct Judge<'a, 'f> {
    /// What each of the student's files amounts to.
    pub work: Work<'a>,
    kit: &'f Kit,
    results: Results<'f>,
}

impl<'a: 'f, 'f> Judge<'a, 'f> {
    /// A judge of `files`.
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
        Ok(Self {
            work: Work {
                track: files.track,
                answers: paths.zip(answers).collect(),
                has_references: files.has_references(),
            },
            kit,
            results: Results::new(Builder::new(kit, files, shortcuts, options), keys, store),
        })
    }

    /// The verdicts on `steps`, which are the whole track or one of its steps.
    pub fn verdicts(&self, steps: &'a [Step]) -> Result<Vec<StepVerdict<'a>>> {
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

    /// What the compiler makes of `mix`. Name in `peers` the steps that will be tested there.
    pub fn compile(&self, mix: &Mix, peers: &[&Step]) -> Result<Arc<Compiled>> {
        self.results.compile(mix, peers, &self.options().cancel)
    }

    /// What the tests of `step` give in `mix`. Name in `peers` the steps that will be tested next.
    pub fn test(&self, mix: &Mix, step: &Step, peers: &[&Step]) -> Result<Arc<StepRun>> {
        self.results.test(mix, step, peers, &self.options().cancel)
    }

    /// What clippy says of a mix that compiles. Nothing, if it is not installed.
    pub fn lint(&self, mix: &Mix) -> Result<Vec<Diagnostic>> {
        self.results.builder.lint(mix)
    }

    /// The game on `mix`, or what the compiler says against it. The last one of each `name` is kept.
    pub fn game(&self, mix: &Mix, name: &str) -> Result<Result<Game, Compilation>> {
        let front_end = toolchain::sources_digest(self.kit, &[&self.work.track.paths().game()])?;
        let key = Digest::of([self.results.keys.mix(mix), front_end]);
        self.results.builder.game(mix, name, &key)
    }

    fn files(&self) -> &TrackFiles<'f> {
        self.results.builder.files
    }

    fn options(&self) -> &Options<'f> {
        &self.results.builder.options
    }
}

/// What the student's file amounts to, and the short cuts that it allows. Lexing
/// every file would take a tenth of a check, so the result is stored.
fn scan(files: &TrackFiles, step: &Step, keys: &Keys, store: &Store) -> (Answer, Shortcuts) {
    let versions = files.of(step.number);
    let text = versions.text.as_deref();
    if text == Some(&versions.stub) {
        return (Answer::Untouched, Shortcuts::default());
    }
    // A name that the student declares may be theirs. `doubts` asks the compiler about those.
    let mut refuses = step.refuses.clone();
    if !refuses.is_empty() {
        for other in &files.track.steps {
            let declared = source::declared_names(files.of(other.number).answer());
            refuses.retain(|name| !declared.contains(&**name));
        }
    }
    let Ok(scanned) = store.load_or_save(&keys.answer(step, &refuses), || {
        let answer = Answer::new(text, &versions.stub, &refuses);
        let written = text.filter(|_| answer == Answer::Written);
        let judged = written.map(source::judged_text);
        let shortcuts = judged.map(|text| Shortcuts::of(&text, step.id.track.as_str()));
        Ok::<_, Infallible>((answer, shortcuts.unwrap_or_default()))
    });
    scanned
}
