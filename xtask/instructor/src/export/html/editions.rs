//! Compares the marks of an exam's editions, so that an unfair one is seen.

use std::collections::BTreeMap;

use maud::{Markup, html};
use xtask::course::Points;

use super::mean;
use crate::gradebook::{Entry, Gradebook};

/// A table of each edition's mean, in all and step by step. Empty if the track has no editions.
pub fn comparison(book: &Gradebook) -> Markup {
    let mut editions: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    for entry in book.entries.iter().filter(|entry| entry.fault.is_none()) {
        if let Some(name) = &entry.edition {
            editions.entry(name).or_default().push(entry);
        }
    }
    let tests = |entry: &Entry| book.rubric.mark_for(entry.points(false));
    let marks = Vec::from_iter(
        editions
            .values()
            .map(|entries| Vec::from_iter(entries.iter().map(|entry| tests(entry)))),
    );
    let steps = book
        .rubric
        .steps
        .iter()
        .enumerate()
        .filter(|(_, step)| step.counts());
    html! { @if !editions.is_empty() {
        h2 #editions { "Editions" }
        p.faint {
            "The mean of the tests' mark, with the points given by hand. Chance alone makes small groups differ: "
            "doubt an edition if its mean is further from another's than their two margins together."
        }
        div.scrolls { table.editions {
            thead { tr { th { "Edition" } @for name in editions.keys() { th.number { (name) } } } }
            tr { th scope="row" { "Submissions" } @for marks in &marks { td.number { (marks.len()) } } }
            tr { th scope="row" { "Mean, out of " (book.rubric.tested_part()) } @for marks in &marks { td.number { b { (mean(marks.iter().copied())) } } } }
            tr { th scope="row" { "Margin" } @for marks in &marks { td.number { @match margin(marks) { Some(margin) => { "± " (format!("{margin:.1}")) }, None => "–" } } } }
            @for (index, step) in steps { tr {
                th scope="row" { (step.id.name) small { " out of " (step.points()) } }
                @for entries in editions.values() { td.number { (mean(entries.iter().map(|entry| entry.scores[index].points()))) } }
            } }
        } }
    } }
}

/// Two standard errors of the mean of `marks`. `None` for a single mark.
fn margin(marks: &[Points]) -> Option<f64> {
    let count = marks.len() as f64;
    let mean = marks.iter().map(|mark| mark.value()).sum::<f64>() / count;
    let squares: f64 = marks.iter().map(|mark| (mark.value() - mean).powi(2)).sum();
    (marks.len() > 1).then(|| 2.0 * (squares / (count - 1.0) / count).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_two_standard_errors() {
        assert_eq!(margin(&[8, 12].map(Points::whole)), Some(4.0));
        assert_eq!(margin(&[Points::whole(8)]), None);
    }
}
