//! What `check STEP --test NAME` prints: one test, from its start to its end.

use super::compare::compare;
use super::{Page, Tone, details, wording};
use crate::course::Step;
use crate::verdict::{Beat, Cause, Moment, Scene, Statement};

/// A test that loops can tell far more than anyone reads. Its start and its end are kept.
const MOST_MOMENTS: usize = 400;
const MOST_PRINTED_LINES: usize = 500;

/// All of `scene`, which is a test of `step`.
pub fn scene_report(step: &Step, scene: &Scene) -> Page {
    let (mut page, mut rule) = (Page::default(), None);
    let name = wording::short_name(&scene.result.name);
    page.heading(Tone::Strong, format!("{}, test {name}", step.id));
    let left_out = scene.moments.len().saturating_sub(MOST_MOMENTS);
    for (index, moment) in scene.moments.iter().enumerate() {
        match index.checked_sub(MOST_MOMENTS / 2) {
            Some(0) if left_out > 0 => {
                page.heading(
                    Tone::Faint,
                    format!("  ({left_out} more parts are left out)"),
                );
                page.gap();
            }
            Some(past) if past < left_out => {}
            _ => add(&mut page, moment, &mut rule),
        }
    }
    end(&mut page, scene);
    page
}

/// `last` is the rule that was shown last. A test states one again for each of its situations.
fn add<'s>(page: &mut Page, moment: &'s Moment, last: &mut Option<&'s Statement>) {
    match moment {
        Moment::Printed(text) => details::printed_lines(page, text, MOST_PRINTED_LINES),
        Moment::Told(Beat::Rule(rule)) if *last == Some(rule) => {}
        Moment::Told(Beat::Rule(rule)) => {
            let is_bare = last.is_some_and(|last| last.given.is_none() && last.text == rule.text);
            if !is_bare {
                page.gap();
            }
            if last.is_none_or(|last| last.text != rule.text) {
                page.field("rule", &rule.text);
            }
            if let Some(given) = &rule.given {
                page.field("given", given);
            }
            *last = Some(rule);
        }
        Moment::Told(Beat::Frame { label, text }) => as_it_is(page, label, text),
        Moment::Told(Beat::Held(value)) => as_it_is(page, "right", value),
    }
}

/// A board is never wrapped.
fn as_it_is(page: &mut Page, label: &str, text: &str) {
    let text = if text.trim().is_empty() {
        "(nothing)"
    } else {
        text
    };
    page.labelled(label, text.lines().map(|line| Tone::Plain.paint(line)));
}

fn end(page: &mut Page, scene: &Scene) {
    let Some(failure) = scene.result.failure() else {
        return page.heading(Tone::Good, "✓ This test passes.");
    };
    let headline = wording::headline(&failure.cause);
    page.heading(Tone::Bad, format!("✗ This test fails: {headline}"));
    if let Cause::Mismatch { expected, actual } = &failure.cause {
        details::rule(page, &scene.result);
        compare(page, expected, actual);
    }
    details::explanation(page, &failure.cause);
    if let Some(at) = &failure.at {
        page.action("where", at);
    }
}
