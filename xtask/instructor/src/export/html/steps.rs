//! Where the class lost its points: by step, and by test. Figures count submissions, not students.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};
use xtask::course::Points;
use xtask::report::{Score, short_name};
use xtask::verdict::{Outcome, Status, TestResult};

use super::{counted, link, mean, prose};

use crate::gradebook::{Entry, Gradebook};
use crate::rubric::StepWorth;

const MOST_FAILED: usize = 10;
/// The statuses that lose points, each with its CSS class and its label.
const CAUSES: [(Status, &str, &str); 4] = [
    (Status::Failed, "failed", "failed"),
    (Status::CompileError, "broken", "not compiling"),
    (Status::Blocked, "partly", "not judged alone"),
    (Status::NotStarted, "idle", "not started"),
];

/// One step's verdicts, over the submissions that were judged.
struct Tally<'a> {
    worth: &'a StepWorth,
    verdicts: Vec<(Status, &'a Score)>,
    /// The submissions that started the step, and do not pass it.
    failing: Vec<&'a Entry>,
}

impl Tally<'_> {
    fn count(&self, status: Status) -> usize {
        let verdicts = self.verdicts.iter();
        verdicts.filter(|(its, _)| *its == status).count()
    }

    /// The points lost by verdicts with this `status`, or by all verdicts if it is `None`.
    fn lost(&self, status: Option<Status>) -> Points {
        let verdicts = self.verdicts.iter();
        let chosen = verdicts.filter(|(its, _)| status.is_none_or(|status| *its == status));
        chosen
            .map(|(_, score)| score.max_points() - score.points())
            .sum()
    }

    fn mean(&self) -> Points {
        mean(self.verdicts.iter().map(|(_, score)| score.points()))
    }
}

/// Each step's pass rate and mean, the costliest first.
pub fn ranking(book: &Gradebook) -> Markup {
    let judged = Vec::from_iter(book.entries.iter().filter(|entry| entry.fault.is_none()));
    if judged.is_empty() {
        return html! { p { "No submission could be judged." } };
    }
    let steps = book.rubric.steps.iter().enumerate();
    let mut tallies = Vec::from_iter(steps.filter(|(_, worth)| worth.counts()).map(
        |(index, worth)| {
            Tally {
                worth,
                failing: judged
                    .iter()
                    .copied()
                    .filter(|entry| {
                        entry.steps.get(index).is_some_and(|step| {
                            !matches!(step.status, Status::Passed | Status::NotStarted)
                        })
                    })
                    .collect(),
                verdicts: judged
                    .iter()
                    .filter_map(|entry| {
                        Some((entry.steps.get(index)?.status, entry.scores.get(index)?))
                    })
                    .collect(),
            }
        },
    ));
    // Bonus steps go last. Few students try them, so they would always seem the costliest.
    tallies.sort_by_cached_key(|tally| (tally.worth.bonus, Reverse(tally.lost(None))));
    let most = tallies.iter().map(|tally| tally.lost(None)).max();
    let most = most.unwrap_or_default().max(Points::whole(1));
    html! {
        p.faint {
            "These figures count the " (counted(judged.len(), "submission")) " that could be judged, and not students. "
            "Points are the rubric's, with those given by hand. Bonus steps come last."
        }
        table.ranking {
            thead { tr { th { "Step" } th.number { "Passed" } th.number { "Mean" } th.number { "Lost" } th { "Why, and in how many submissions" } } }
            tbody { @for tally in &tallies { (row(tally, judged.len(), most)) } }
        }
    }
}

/// One step's row. `most` is the loss that fills the bar.
fn row(tally: &Tally, judged: usize, most: Points) -> Markup {
    let passed = tally.count(Status::Passed);
    let causes = Vec::from_iter(
        CAUSES
            .iter()
            .filter(|(status, ..)| tally.count(*status) > 0),
    );
    html! { tr {
        th scope="row" title=(tally.worth.title) { (tally.worth.id.name) @if tally.worth.bonus { " " small { "bonus" } } }
        td.number { (percent(passed, judged)) "%" small.wide { " (" (passed) ")" } }
        td.number { (tally.mean()) " / " (tally.worth.points()) }
        td.number { (tally.lost(None)) }
        td.why {
            div.loss { @for (status, class, _) in &causes {
                span.(class) style={ "width:" (tally.lost(Some(*status)).rescaled(most, Points::whole(100))) "%" } {}
            } }
            @for (status, class, words) in &causes {
                small { span.key.(class) {} (tally.count(*status)) " " (words) } " "
            }
            (who(&tally.failing, &tally.worth.id.name))
        }
    } }
}

/// A folded list of links to `step` on the page of each of `entries`.
fn who(entries: &[&Entry], step: &str) -> Markup {
    html! { @if !entries.is_empty() { details.who {
        summary { "Who fails it" }
        @for entry in entries { (link(entry, entry.name(), &format!("#{step}"))) " " }
    } } }
}

/// A rounded percentage, which is 0 or 100 only for exactly none or all.
fn percent(part: usize, whole: usize) -> usize {
    let rounded = (100 * part + whole / 2) / whole;
    if part == 0 || part == whole {
        rounded
    } else {
        rounded.clamp(1, 99)
    }
}

/// A submission, the name of one of its steps, and a test that it fails there.
type Failed<'a> = (&'a Entry, &'a str, &'a TestResult);

/// The tests that the most submissions fail.
pub fn most_failed(book: &Gradebook) -> Markup {
    // For each test: how often it ran, and its failures.
    let mut tests: HashMap<(&str, bool), (usize, Vec<Failed>)> = HashMap::new();
    for entry in &book.entries {
        for (_, step, _) in entry.counted_steps() {
            for test in step.tests() {
                let (runs, failures) = tests.entry((&test.name, test.is_hidden)).or_default();
                *runs += usize::from(test.outcome != Outcome::Skipped);
                failures.extend(
                    test.failure()
                        .map(|_| (entry, step.step.name.as_str(), test)),
                );
            }
        }
    }
    let mut tests: Vec<_> = tests
        .into_iter()
        .filter(|(_, (_, failures))| !failures.is_empty())
        .collect();
    tests.sort_by_key(|(name, (_, failures))| (std::cmp::Reverse(failures.len()), *name));
    html! {
        @if tests.is_empty() { p { "No test failed." } } @else {
            p.faint { "Of the submissions in which the test could run." }
            table.stacks {
                thead { tr { th.number { "Failed" } th { "Step" } th { "Test, and its rule" } } }
                @for ((name, hidden), (runs, failures)) in tests.iter().take(MOST_FAILED) { tr {
                    td.number { (failures.len()) " of " (runs) }
                    td.name { (name.split("::").next().unwrap_or_default()) }
                    td {
                        code { (short_name(name)) } @if *hidden { " " mark { "hidden" } }
                        @if let Some(rule) = &failures[0].2.rule {
                            p.faint { (prose(&rule.text)) }
                        }
                        (who(&Vec::from_iter(failures.iter().map(|(entry, ..)| *entry)), failures[0].1))
                    }
                } }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_whole_only_when_it_is() {
        let rates = [0, 1, 505, 999, 1000].map(|part| percent(part, 1000));
        assert_eq!(rates, [0, 1, 51, 99, 100]);
    }
}
