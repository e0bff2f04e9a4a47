//! Verdicts that need not be worked out again.
//!
//! Only a pass is remembered. A failure is always run anew, so one that came from a slow moment
//! of the machine cannot stick.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Outcome, Status, StepVerdict, TestResult};
use crate::course::{Kit, Track};
use crate::swap::TrackFiles;
use crate::toolchain::{Cache, Diagnostic};

#[derive(Serialize, Deserialize)]
struct Pass {
    /// For each question, its tests' names with what they printed.
    tests: Vec<Vec<(String, String)>>,
    diagnostics: Vec<Diagnostic>,
    held_back_by: Vec<String>,
}

/// The steps that are known to pass with exactly these files.
pub struct Remembered {
    cache: Cache,
    passes: BTreeMap<String, Pass>,
}

impl Remembered {
    pub fn load(kit: &Kit, files: &TrackFiles) -> Self {
        let name = format!("{}-{:?}", files.track.name, files.answers).to_lowercase();
        let cache = Cache::new(kit, &name, "tests/harness", files.inputs());
        Self {
            passes: cache.load().unwrap_or_default(),
            cache,
        }
    }

    /// `untested`, completed as a pass if it is known to be one.
    pub fn recall<'a>(
        &self,
        track: &'a Track,
        untested: StepVerdict<'a>,
    ) -> Option<StepVerdict<'a>> {
        let mut verdict = untested;
        let pass = self.passes.get(&verdict.step.id.name)?;
        let passed = |(name, printed): &(String, String)| TestResult {
            name: name.clone(),
            outcome: Outcome::Passed,
            rules: Vec::new(),
            printed: printed.clone(),
            is_hidden: false,
        };
        for (question, tests) in verdict.questions.iter_mut().zip(&pass.tests) {
            question.tests = tests.iter().map(passed).collect();
        }
        verdict.status = Status::Passed;
        verdict.diagnostics.clone_from(&pass.diagnostics);
        verdict.held_back_by = track
            .steps
            .iter()
            .filter(|step| pass.held_back_by.contains(&step.id.name))
            .collect();
        Some(verdict)
    }

    /// Adds the passes among `verdicts`, and writes them all.
    pub fn store<'a>(mut self, verdicts: impl Iterator<Item = &'a StepVerdict<'a>>) {
        for verdict in verdicts.filter(|verdict| verdict.status == Status::Passed) {
            let named = |test: &TestResult| (test.name.clone(), test.printed.clone());
            let pass = Pass {
                tests: verdict
                    .questions
                    .iter()
                    .map(|q| q.tests.iter().map(named).collect())
                    .collect(),
                diagnostics: verdict.diagnostics.clone(),
                held_back_by: verdict
                    .held_back_by
                    .iter()
                    .map(|step| step.id.name.clone())
                    .collect(),
            };
            self.passes.insert(verdict.step.id.name.clone(), pass);
        }
        self.cache.store(&self.passes);
    }
}
