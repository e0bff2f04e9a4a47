//! `cargo xtask check STEP --test NAME`: shows a *scene*, the recording of one test's rules, boards
//! and printed output.

use anyhow::{Result, bail};
use user_text::tr;

use super::web::{self, Notice, Product};
use super::{Exit, judging};
use crate::builder::Purpose;
use crate::course::{Kit, Step, Target, Track};
use crate::mix::{AnswerSet, TrackFiles};
use crate::process::Cancel;
use crate::report::{Film, Page, Tone, TrackReport, scene_report, summary, test_name};
use crate::verdict::{Scene, Status, StepVerdict, TestResult};

/// One test of a step, as the command line names it.
pub struct OneTest<'a> {
    pub kit: &'a Kit,
    pub track: &'a Track,
    pub step: &'a Step,
    pub answers: AnswerSet,
    pub typed: &'a str,
}

impl<'a> OneTest<'a> {
    /// The verdict on the step, and the test's scene. The scene is `None` if no test can run.
    pub fn run(&self, cancel: &Cancel) -> Result<(TrackReport<'a>, Option<Scene>)> {
        let (kit, target) = (self.kit, Target::Step(self.track, self.step));
        let files = TrackFiles::load(kit, self.track, self.answers)?;
        judging::with_judge(kit, &files, Purpose::Check, cancel, |judge, display| {
            // Show no early result: the whole test is about to be shown.
            display.end();
            let report = judging::report(kit, &files, target, judge, display)?;
            let verdict = &report.steps[0];
            let tests = Vec::from_iter(verdict.tests());
            let own = Vec::from_iter(&report.side.tests.results);
            let scene = match (find(&tests, self.typed), find(&own, self.typed)) {
                (Some(test), _) => Some(judge.scene(verdict, test)?),
                (None, Some(test)) => Some(Scene::new(test.clone())),
                (None, None) if tests.is_empty() => None,
                (None, None) => {
                    let line = |test| format!("\n  {}", test_name(verdict, test));
                    let names: String = tests.into_iter().map(line).collect();
                    let (id, typed) = (&verdict.step, self.typed.trim());
                    bail!(tr!(
                        "{id} has no test `{typed}`. Its tests are:{names}",
                        id = id,
                        typed = typed,
                        names = names
                    ));
                }
            };
            Ok((report, scene))
        })
    }

    /// Shows the test in a browser until Ctrl-C, and runs it again at each save.
    pub fn serve(&self, options: &web::Options, first: &Scene) -> Result<Exit> {
        // Use the full name, so that a test with several cases stays on the case being fixed.
        let same = OneTest {
            typed: &first.result.name,
            ..*self
        };
        web::serve(self.kit, self.track, (options, &[]), |cancel| {
            let (report, scene) = same.run(cancel)?;
            if let Some(scene) = scene {
                let film = serde_json::to_value(Film::new(self.step, &scene))?;
                return Ok((Product::Film(film), Vec::new()));
            }
            let verdict = &report.steps[0];
            let title = format!("{}: {}", self.step.id, summary(verdict));
            let notice = match &verdict.fault {
                Some(fault) => Notice::of_fault(title, fault, &verdict.file, &verdict.not_found),
                None => Notice::new(title, None, String::new()),
            };
            Ok((Product::Nothing, vec![notice]))
        })
    }
}

/// Lays out `scene` for a terminal, with a note if this test passes but the step does not.
pub fn page(verdict: &StepVerdict, scene: &Scene) -> Page {
    let mut page = scene_report(&verdict.step, scene);
    if verdict.status != Status::Passed && scene.result.failure().is_none() {
        let others = tr!(
            "Other tests fail: `cargo xtask check {step}`.",
            step = verdict.step
        );
        page.line(Tone::Careful.paint(others));
    }
    page
}

/// The test that `typed` names, in full or from any `::` on. Of a test with several cases, the
/// first failing case is preferred.
fn find<'t>(tests: &[&'t TestResult], typed: &str) -> Option<&'t TestResult> {
    let typed = typed.trim();
    let first = |is_wanted: &dyn Fn(&str) -> bool| {
        let named = tests.iter().copied();
        let named = named.filter(|test| is_wanted(&format!("::{}", test.name)));
        named.min_by_key(|test| test.failure().is_none())
    };
    let whole = first(&|name| name.ends_with(&format!("::{typed}")));
    whole.or_else(|| first(&|name| name.contains(&format!("::{typed}::"))))
}
