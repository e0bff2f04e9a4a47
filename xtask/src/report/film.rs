//! The data behind `check --test NAME --web`. A *film* is one test as a list of *shots* that the
//! browser steps through, each with an expected and an actual value.

use serde::Serialize;
use user_text::tr;

use super::{short_name, wording};
use crate::course::Step;
use crate::verdict::{Cause, Moment, Scene, Statement, Trace};

/// The limit on each text of a shot, since a student's loop can make a value huge.
const MOST_CHARACTERS: usize = 20_000;

/// All that the page shows of a test.
#[derive(Debug, Serialize)]
pub struct Film {
    title: String,
    /// A few words on how the test fails. `None` if it passes.
    failure: Option<String>,
    explanation: Option<String>,
    place: Option<String>,
    shots: Vec<Shot>,
}

#[derive(Debug, Clone, Serialize)]
struct Shot {
    label: String,
    rule: Option<Statement>,
    /// `None` where the test compares nothing. No solution is run to fill this in, so a hand-out
    /// without solutions shows just as much.
    expected: Option<String>,
    actual: Option<String>,
    /// What the student's code printed since the shot before.
    printed: String,
    outcome: Outcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Same,
    Differs,
    Unchecked,
    /// The code gave no value.
    Stops,
}

impl Film {
    /// Makes the film of `scene`, the recording of one test of `step`.
    pub fn new(step: &Step, scene: &Scene) -> Self {
        let scene = &super::translate::scene(scene);
        let (failure, name) = (scene.result.failure(), &scene.result.name);
        Self {
            title: tr!(
                "{step}, test {test}",
                step = step.id,
                test = short_name(name)
            ),
            failure: failure.map(|failure| wording::headline(&failure.cause)),
            explanation: failure.and_then(|failure| wording::explanation(&failure.cause)),
            place: failure.and_then(|failure| Some(failure.at.as_ref()?.to_string())),
            shots: shots(scene),
        }
    }
}

fn shots(scene: &Scene) -> Vec<Shot> {
    let cause = scene.result.failure().map(|failure| &failure.cause);
    let mismatch = match cause {
        Some(Cause::Mismatch { expected, actual }) => Some((expected, actual)),
        _ => None,
    };
    let mut list = ShotList::default();
    for moment in &scene.moments {
        match moment {
            Moment::Printed(text) => list.printed += &format!("{text}\n"),
            Moment::Told(Trace::Rule(rule)) => list.rule = Some(rule.clone()),
            Moment::Told(Trace::Result(text)) => match mismatch {
                // A test goes on after a wrong snapshot, but the film ends there.
                Some((_, actual)) if list.is_at(scene) && actual.trim() == text.trim() => break,
                // Snapshots are compared only once a test has ended, so this one is unchecked.
                None if cause.is_some() => list.add(&tr!("result"), None, Some(text)),
                _ => list.compare(text, text),
            },
            Moment::Told(Trace::Frame { label, text }) => list.add(label, None, Some(text)),
            Moment::Told(Trace::Held(value)) => list.compare(value, value),
            Moment::Told(Trace::Cut) => {
                list.add(
                    &tr!("later"),
                    None,
                    Some(&tr!("The test goes on. It is too long to show whole.")),
                );
            }
        }
    }
    if cause.is_some() {
        list.rule.clone_from(&scene.result.rule);
        match mismatch {
            Some((expected, actual)) => list.compare(expected, actual),
            None => list.add(&tr!("end"), None, None),
        }
    } else if let Some(last) = list.shots.last_mut() {
        last.printed += &start_of(&list.printed);
    }
    list.shots
}

#[derive(Default)]
struct ShotList {
    shots: Vec<Shot>,
    rule: Option<Statement>,
    printed: String,
    checks: usize,
}

impl ShotList {
    /// Whether the test has come to the situation in which it failed.
    fn is_at(&self, scene: &Scene) -> bool {
        let given =
            |rule: &Option<Statement>| Some(rule.as_ref()?.given.as_ref()?.trim().to_string());
        given(&self.rule) == given(&scene.result.rule)
    }

    fn add(&mut self, label: &str, expected: Option<&str>, actual: Option<&str>) {
        self.shots.push(Shot {
            label: label.to_string(),
            rule: self.rule.clone(),
            expected: expected.map(start_of),
            actual: actual.map(start_of),
            printed: start_of(&std::mem::take(&mut self.printed)),
            outcome: match (expected, actual) {
                (_, None) => Outcome::Stops,
                (None, _) => Outcome::Unchecked,
                _ if expected == actual => Outcome::Same,
                _ => Outcome::Differs,
            },
        });
    }

    /// Adds one shot, or one for each turn if the texts describe several turns of a game.
    fn compare(&mut self, expected: &str, actual: &str) {
        let (wanted, got) = (turns(expected), turns(actual));
        let labels = |turns: &[Turn]| Vec::from_iter(turns.iter().map(|turn| turn.0.clone()));
        let hides_the_difference = wanted == got && expected != actual;
        if wanted.is_empty() || labels(&wanted) != labels(&got) || hides_the_difference {
            self.checks += 1;
            return self.add(
                &tr!("check {number}", number = self.checks),
                Some(expected),
                Some(actual),
            );
        }
        // The test may already have shown these turns as it played them. Replace those shots, but
        // keep what was printed in each.
        let is_a_turn = |shot: &Shot, Turn(_, text): &Turn| {
            shot.outcome == Outcome::Unchecked && shot.actual.as_ref() == Some(text)
        };
        let pairs = self.shots.iter().rev().zip(got.iter().rev());
        let count = pairs
            .take_while(|(shot, turn)| is_a_turn(shot, turn))
            .count();
        let shown = self.shots.split_off(self.shots.len() - count);
        for (Turn(label, expected), Turn(_, actual)) in wanted.iter().zip(&got) {
            self.add(label, Some(expected), Some(actual));
        }
        for (shot, shown) in self.shots.iter_mut().rev().zip(shown.into_iter().rev()) {
            shot.printed += &shown.printed;
        }
    }
}

/// A turn's label, such as `after turn 0`, and its text.
#[derive(PartialEq)]
struct Turn(String, String);

/// Splits `text` at labels such as `before: …` and `after turn 0: …`. Gives no turns unless `text`
/// starts with such a label. A label may also stand on a line of its own, with no colon.
fn turns(text: &str) -> Vec<Turn> {
    let mut all: Vec<Turn> = Vec::new();
    for line in text.lines() {
        let (label, rest) = line.split_once(':').unwrap_or((line, ""));
        match all.last_mut() {
            _ if ["before", "at first"].contains(&label) || label.starts_with("after ") => {
                all.push(Turn(label.to_string(), rest.trim_start().to_string()));
            }
            Some(Turn(_, text)) if text.is_empty() => *text += line,
            Some(Turn(_, text)) => *text += &format!("\n{line}"),
            None => break,
        }
    }
    all
}

fn start_of(text: &str) -> String {
    user_text::cut(text, MOST_CHARACTERS, "\n…")
}

#[cfg(test)]
mod tests;
