//! `cargo xtask check STEP --test NAME`

use anyhow::{Result, bail};

use super::judging;
use crate::builder::Purpose;
use crate::course::{Kit, Step, Target, Track};
use crate::mix::{AnswerSet, TrackFiles};
use crate::process::Cancel;
use crate::report::{Page, Tone, TrackReport, scene_report, test_name};
use crate::verdict::{Status, StepVerdict, TestResult};

/// The verdict on `step`, and the page on its test `typed`. There is no page if its tests cannot run.
pub fn run<'a>(
    kit: &Kit,
    (track, step): (&'a Track, &'a Step),
    answers: AnswerSet,
    typed: &str,
) -> Result<(TrackReport<'a>, Option<Page>)> {
    let files = TrackFiles::load(kit, track, answers)?;
    let cancel = Cancel::default();
    judging::with_judge(kit, &files, Purpose::Check, &cancel, |judge, display| {
        // The whole test is about to be shown.
        display.end();
        let report = judging::report(kit, &files, Target::Step(track, step), judge, display)?;
        let verdict = &report.steps[0];
        if verdict.tests().next().is_none() {
            return Ok((report, None));
        }
        let test = find(verdict, typed)?;
        let mut page = scene_report(step, &judge.scene(verdict, test)?);
        if verdict.status != Status::Passed && test.failure().is_none() {
            let others = format!("Other tests fail: `cargo xtask check {}`.", step.id);
            page.line(Tone::Careful.paint(others));
        }
        Ok((report, Some(page)))
    })
}

/// The test that `typed` names, in full or from any `::` on. For a test with several cases, it is
/// the first that fails.
fn find<'v>(verdict: &'v StepVerdict, typed: &str) -> Result<&'v TestResult> {
    let typed = typed.trim();
    let first = |is_wanted: &dyn Fn(&str) -> bool| {
        let named = verdict
            .tests()
            .filter(|test| is_wanted(&format!("::{}", test.name)));
        named.min_by_key(|test| test.failure().is_none())
    };
    let whole = first(&|name| name.ends_with(&format!("::{typed}")));
    let Some(test) = whole.or_else(|| first(&|name| name.contains(&format!("::{typed}::")))) else {
        let names = verdict
            .tests()
            .map(|test| format!("\n  {}", test_name(verdict, test)));
        let names: String = names.collect();
        bail!(
            "{} has no test `{typed}`. Its tests are:{names}",
            verdict.step.id
        );
    };
    Ok(test)
}
