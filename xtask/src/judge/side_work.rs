//! Checks the work that earns no points: `helpers.rs`, and the student's own tests.

use anyhow::Result;

use super::{Judge, not_found};
use crate::cache::Store;
use crate::course::{KitPath, Step};
use crate::disk::Digest;
use crate::mix::{Helpers, Mix, Texts, Version};
use crate::runner::Runner;
use crate::source::{self, Answer};
use crate::verdict::{BrokenFile, Fault, OwnTests, SideWork, TestResult};

impl<'a: 'f, 'f> Judge<'a, 'f> {
    /// The state of the helpers, and the results of the student's own tests of `steps`.
    pub fn side_work(&self, steps: &[Step]) -> Result<SideWork> {
        let mut side = SideWork::default();
        let files = self.files();
        let has_tests = |step: &Step| source::has_tests(files.of(step.number).answer());
        if files.edited_helpers().is_none() && !steps.iter().any(has_tests) {
            return Ok(side);
        }
        let own = self.own_game()?;
        match self.helpers_in(&own)? {
            Ok(warnings) => side.helper_warnings = warnings,
            Err(fault) => side.broken_helpers = self.broken_helpers(fault, &own)?,
        }
        let mut mix = self.helped(&own)?;
        if !own.has_students_code() && side.broken_helpers.is_none() {
            mix.helpers = self.helpers.most();
        }
        side.tests = self.own_tests(&mix, steps)?;
        Ok(side)
    }

    /// Runs the student's own tests of `steps` on the guess that every file compiles. Call this on
    /// another thread, so that [`Self::side_work`] finds the result ready.
    pub fn prefetch_own_tests(&self, steps: &[Step]) {
        let mix = Mix::new(self.work.track, |step| {
            if self.work.is_written(step) {
                Version::Student
            } else {
                Version::Stub
            }
        });
        // Errors are ignored: if `side_work` wants this result, it will meet the same error itself.
        let _ = self.own_tests(&mix.with_helpers(self.helpers.most()), steps);
    }

    /// The mix with as many of the student's files as compile together, and stubs for the rest.
    pub fn own_game(&self) -> Result<Mix> {
        let stubs = Mix::new(self.work.track, |_| Version::Stub);
        match self.work.written().as_slice() {
            [] => Ok(stubs),
            written => self.largest_that_compiles(&stubs, written),
        }
    }

    fn broken_helpers(&self, fault: Fault, own: &Mix) -> Result<Option<BrokenFile>> {
        let not_found = match &fault {
            Fault::Errors(errors) => not_found::of_errors(errors, self, own)?,
            _ => Vec::new(),
        };
        Ok(self.files().helpers.as_ref().map(|file| BrokenFile {
            file: file.path.clone(),
            fault,
            not_found,
        }))
    }

    fn own_tests(&self, mix: &Mix, steps: &[Step]) -> Result<OwnTests> {
        let whole = self.files_with_tests(mix, steps);
        if whole.is_empty() {
            return Ok(OwnTests::default());
        }
        let texts = whole.iter().flat_map(|(path, text)| [&**path, text]);
        let key = Digest::of([self.results.keys.mix(mix), Digest::of(texts)]);
        let store = Store::of(self.kit);
        self.own_tests.with(&key, |known| {
            if let Some(tests) = known.clone().or_else(|| store.load(&key)) {
                return Ok(tests);
            }
            let tests = self.run_own_tests(mix, whole)?;
            let mut failures = tests.results.iter().filter_map(TestResult::failure);
            if !failures.any(|failure| failure.cause.may_be_the_machine()) {
                store.save(&key, &tests);
            }
            Ok(known.insert(tests).clone())
        })
    }

    /// The full text of each student file in `mix` that has tests. A file that does not compile is
    /// left out, since its errors are already reported.
    fn files_with_tests(&self, mix: &Mix, steps: &[Step]) -> Texts {
        let (files, mut whole) = (self.files(), Texts::new());
        for step in steps {
            let is_a_stub = self.work.answers[step.number.index()].1 == Answer::Untouched;
            if is_a_stub || mix.version(step.number) == Version::Student {
                whole.insert(step.exercise(), files.of(step.number).answer().into());
            }
        }
        let is_whole = mix.helpers == Helpers::All || self.helpers.answer == Answer::Untouched;
        if let Some(file) = files.helpers.as_ref().filter(|_| is_whole) {
            whole.extend(file.edited.clone().map(|text| (file.path.clone(), text)));
        }
        whole.retain(|_, text| source::has_tests(text));
        whole
    }

    /// Builds and runs the tests in `whole`. A file whose tests do not compile is dropped, so that
    /// the other files' tests still run.
    fn run_own_tests(&self, mix: &Mix, mut whole: Texts) -> Result<OwnTests> {
        let mut tests = OwnTests::default();
        while !whole.is_empty() {
            match self.results.builder.own_tests(mix, &whole)? {
                Ok(program) => {
                    let runner = Runner::new(&program, None, &self.options().cancel)?;
                    let modules: Vec<&str> = whole.keys().map(module_of).collect();
                    tests.results = runner.run_modules(&modules)?;
                    break;
                }
                Err(compilation) => {
                    let count = whole.len();
                    whole.retain(|path, _| !compilation.errors().any(|error| error.is_in(path)));
                    tests.errors.extend(compilation.errors().cloned());
                    if whole.len() == count {
                        break;
                    }
                }
            }
        }
        Ok(tests)
    }
}

fn module_of(path: &KitPath) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.trim_end_matches(".rs")
}
