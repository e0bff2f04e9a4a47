//! What `check STEP --test NAME` prints. A *scene* is the recording of one test: its rules, its
//! boards and the student's printed output, in order.

use std::collections::HashSet;

use user_text::tr;

use super::layout::{self, Label};
use super::{Page, Tone, short_name, terminal, wording};
use crate::course::StepId;
use crate::verdict::{Moment, Scene, Statement, Trace};

const MOST_PRINTED_LINES: usize = 500;

/// The report on `scene`, which is a test of `step`.
pub fn scene_report(step: &StepId, scene: &Scene) -> Page {
    let scene = &super::translate::scene(scene);
    let mut writer = SceneWriter::default();
    let name = short_name(&scene.result.name);
    writer.page.heading(
        Tone::Strong,
        tr!("{step}, test {name}", step = step, name = name),
    );
    for moment in &scene.moments {
        writer.add(moment);
    }
    writer.end(scene)
}

/// Writes a scene without repeating a rule or a board's key.
#[derive(Default)]
struct SceneWriter<'s> {
    page: Page,
    /// The rule shown last. A test states its rule again for each situation that it tries.
    rule: Option<&'s Statement>,
    /// The keys shown so far. A key is a line in brackets that explains a board.
    keys: HashSet<&'s str>,
}

impl<'s> SceneWriter<'s> {
    fn add(&mut self, moment: &'s Moment) {
        match moment {
            Moment::Printed(text) => terminal::printed(&mut self.page, text, MOST_PRINTED_LINES),
            Moment::Told(Trace::Rule(rule)) => self.state(rule),
            Moment::Told(Trace::Frame { label, text }) => self.add_unwrapped(label, text),
            Moment::Told(Trace::Result(text)) => self.add_unwrapped(&tr!("result"), text),
            Moment::Told(Trace::Held(value)) => self.add_unwrapped(&tr!("right"), value),
            Moment::Told(Trace::Cut) => {
                let note = tr!("(The test goes on. From here, only your prints are shown.)");
                self.page.heading(Tone::Faint, format!("  {note}"));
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
            self.page.field(&Label::Rule.text(), &rule.text);
        }
        if let Some(given) = &rule.given {
            let is_unseen = |line: &&'s str| !line.starts_with('(') || self.keys.insert(line);
            let lines: Vec<&str> = given.lines().filter(is_unseen).collect();
            self.page.field(&Label::Given.text(), &lines.join("\n"));
        }
    }

    /// Adds `text` beside `label` without wrapping, which would break a board.
    fn add_unwrapped(&mut self, label: &str, text: &str) {
        let text = if text.trim().is_empty() {
            &tr!("(nothing)")
        } else {
            text
        };
        self.page
            .labelled(label, text.lines().map(|line| Tone::Plain.paint(line)));
    }

    fn end(self, scene: &Scene) -> Page {
        let mut page = self.page;
        let Some(failure) = scene.result.failure() else {
            page.heading(Tone::Good, format!("✓ {}", tr!("This test passes.")));
            return page;
        };
        let headline = wording::headline(&failure.cause);
        let heading = tr!("This test fails: {headline}", headline = headline);
        page.heading(Tone::Bad, format!("✗ {heading}"));
        let is_stated = scene.result.rule.as_ref() == self.rule;
        let rows = layout::of_test(&scene.result).into_iter();
        terminal::write(
            &mut page,
            rows.filter(|row| !(is_stated && row.states_the_rule())),
        );
        page
    }
}
