//! What `check STEP --test NAME` prints: one test, from its start to its end.

use std::collections::HashSet;

use super::compare::compare;
use super::{Page, Tone, details, wording};
use crate::course::Step;
use crate::verdict::{Cause, Moment, Scene, Statement, Trace};

const MOST_PRINTED_LINES: usize = 500;

/// All of `scene`, which is a test of `step`.
pub fn scene_report(step: &Step, scene: &Scene) -> Page {
    let mut writer = SceneWriter::default();
    let name = wording::short_name(&scene.result.name);
    writer
        .page
        .heading(Tone::Strong, format!("{}, test {name}", step.id));
    for moment in &scene.moments {
        writer.add(moment);
    }
    writer.end(scene)
}

/// Writes a scene, and leaves out what it has just said.
#[derive(Default)]
struct SceneWriter<'s> {
    page: Page,
    /// A test states its rule again for each of its situations.
    rule: Option<&'s Statement>,
    /// The lines in brackets that explain a board.
    keys: HashSet<&'s str>,
}

impl<'s> SceneWriter<'s> {
    fn add(&mut self, moment: &'s Moment) {
        match moment {
            Moment::Printed(text) => {
                details::printed_lines(&mut self.page, text, MOST_PRINTED_LINES)
            }
            Moment::Told(Trace::Rule(rule)) => self.state(rule),
            Moment::Told(Trace::Frame { label, text }) => self.as_it_is(label, text),
            // A step of the set-up went well.
            Moment::Told(Trace::Held(value)) if value == "Ok(())" => {}
            Moment::Told(Trace::Held(value)) => self.as_it_is("right", value),
            Moment::Told(Trace::Cut) => {
                let note = "  (The test goes on. From here, only your prints are shown.)";
                self.page.heading(Tone::Faint, note);
                self.rule = None;
            }
        }
    }

    fn state(&mut self, rule: &'s Statement) {
        let last = self.rule.replace(rule);
        if last == Some(rule) {
            return;
        }
        let is_new = last.is_none_or(|last| last.text != rule.text);
        if is_new || last.is_some_and(|last| last.given.is_some()) {
            self.page.gap();
        }
        if is_new {
            self.page.field("rule", &rule.text);
        }
        if let Some(given) = &rule.given {
            let is_news = |line: &&'s str| !line.starts_with('(') || self.keys.insert(line);
            let lines: Vec<&str> = given.lines().filter(is_news).collect();
            self.page.field("given", &lines.join("\n"));
        }
    }

    /// A board is never wrapped.
    fn as_it_is(&mut self, label: &str, text: &str) {
        let text = if text.trim().is_empty() {
            "(nothing)"
        } else {
            text
        };
        self.page
            .labelled(label, text.lines().map(|line| Tone::Plain.paint(line)));
    }

    fn end(self, scene: &Scene) -> Page {
        let mut page = self.page;
        let Some(failure) = scene.result.failure() else {
            page.heading(Tone::Good, "✓ This test passes.");
            return page;
        };
        let headline = wording::headline(&failure.cause);
        page.heading(Tone::Bad, format!("✗ This test fails: {headline}"));
        if scene.result.rule.as_ref() != self.rule {
            details::rule(&mut page, &scene.result);
        }
        if let Cause::Mismatch { expected, actual } = &failure.cause {
            compare(&mut page, expected, actual);
        }
        details::explanation(&mut page, &failure.cause);
        if let Some(at) = &failure.at {
            page.action("where", at);
        }
        page
    }
}
