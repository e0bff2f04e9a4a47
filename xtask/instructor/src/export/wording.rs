//! The sentences that several exports share.

use xtask::course::Points;
use xtask::report::{QuestionRecord, StepRecord, TestRecord, TestStatus, short_name};
use xtask::verdict::{Doubt, Status};

use crate::formats::Mark;
use crate::gradebook::{Entry, Gradebook, Marks, Student};
use crate::rubric::{Penalty, Rubric};

/// Who an export is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// They see everything.
    Instructor,
    /// They see nothing of a hidden test but its outcome, and nothing of other students.
    Student,
}

/// How many of a question's failures are spelled out.
const MOST_FAILURES: usize = 3;

/// Why a question is lost, in a paragraph for each failure. Empty if it is earned.
pub fn failures(step: &StepRecord, question: &QuestionRecord, reader: Reader) -> Vec<String> {
    let tests: Vec<_> = step
        .tests
        .iter()
        .filter(|test| test.question == question.name)
        .collect();
    // What a blocked step's tests gave says nothing of its own code.
    if step.status == Status::Blocked
        && (tests.is_empty() || tests.iter().any(|t| t.status != TestStatus::Passed))
    {
        return step.doubts.iter().map(|d| d.message.clone()).collect();
    }
    if tests.is_empty() {
        return vec![step.message.clone().unwrap_or_default()];
    }
    let failed = tests
        .into_iter()
        .filter(|test| test.status == TestStatus::Failed);
    let (secret, shown): (Vec<_>, Vec<_>) =
        failed.partition(|test| test.hidden && reader == Reader::Student);
    let mut paragraphs: Vec<_> = shown
        .iter()
        .take(MOST_FAILURES)
        .map(|test| failure(test))
        .collect();
    if shown.len() > MOST_FAILURES {
        paragraphs.push(format!(
            "Other tests that fail: {}.",
            shown.len() - MOST_FAILURES
        ));
    }
    if !shown.is_empty() {
        let explains =
            |doubt: &Doubt| !matches!(doubt, Doubt::Outside { .. } | Doubt::Library { .. });
        let doubts = step.doubts.iter().filter(|found| explains(&found.doubt));
        paragraphs.extend(doubts.map(|found| found.message.clone()));
    }
    if !secret.is_empty() {
        paragraphs.push(format!(
            "Hidden tests that fail: {}. They check the same rules in other situations.",
            secret.len()
        ));
    }
    paragraphs
}

fn failure(test: &TestRecord) -> String {
    let mut lines = vec![test.message.clone().unwrap_or_default()];
    if !test.output.is_empty() {
        lines.push(format!("printed:\n{}", test.output));
    }
    lines.extend(test.location.iter().map(|at| format!("where: {at}")));
    lines.push(format!(
        "{}test: {}",
        if test.hidden { "hidden " } else { "" },
        short_name(&test.name)
    ));
    lines.join("\n")
}

/// Each term of the sum that gives the total.
pub fn terms(marks: &Marks, rubric: &Rubric) -> Vec<(String, String)> {
    if marks.is_overridden {
        return vec![("set by the instructor".into(), marks.mark.to_string())];
    }
    let mut terms = vec![(
        "tests".into(),
        format!("{} / {}", marks.tests, rubric.tested_part()),
    )];
    for ((name, given), worth) in marks.manual.iter().zip(rubric.manual.values()) {
        terms.push((
            name.clone(),
            given.map_or("not marked yet".into(), |mark| format!("{mark} / {worth}")),
        ));
    }
    let signed = [
        ("penalty", Mark::ZERO - marks.penalty),
        ("correction", marks.correction),
        ("bonus", marks.bonus),
    ];
    let signed = signed.into_iter().filter(|(_, mark)| *mark != Mark::ZERO);
    terms.extend(signed.map(|(name, mark)| (name.into(), format!("{:+}", mark.value()))));
    terms
}

/// The total and its terms in one line, such as `17 / 20 (tests 16 / 20, bonus +1)`.
pub fn sum(marks: &Marks, rubric: &Rubric) -> String {
    let total = format!("{} / {}", marks.total(), rubric.scale);
    let terms: Vec<_> = terms(marks, rubric)
        .into_iter()
        .map(|(name, value)| format!("{name} {value}"))
        .collect();
    match terms.len() {
        1 => total,
        _ => format!("{total} ({})", terms.join(", ")),
    }
}

/// A sentence for each thing between the points and the total that cannot be read off the terms.
pub fn conversions(marks: &Marks, rubric: &Rubric) -> Vec<String> {
    let mut lines = Vec::new();
    if marks.is_overridden {
        return lines;
    }
    let (most, part) = (rubric.required_points(), rubric.tested_part());
    if Mark::from(most) != part {
        lines.push(format!(
            "The required steps earn {points} of {most} points. The tests are worth {part}, so that is {points} × {part} / {most} = {}.",
            marks.tests,
            points = marks.points
        ));
    }
    let (points, worth) = (marks.bonus_points, rubric.mark_for(marks.bonus_points));
    if points > Points::ZERO && Mark::from(most) != part {
        lines.push(format!(
            "The bonus steps count at the same rate: {points} × {part} / {most} = {worth}."
        ));
    }
    if worth > rubric.bonus_cap {
        lines.push(format!(
            "Of a bonus of {worth}, at most {} counts.",
            rubric.bonus_cap
        ));
    }
    let earned = marks.tests + marks.manual.values().flatten().copied().sum();
    if let Some(share @ Penalty::Percent(_)) = marks.rule {
        let of_bonus = match marks.bonus_penalty {
            Mark::ZERO => String::new(),
            taken => format!(", and {taken} from the bonus of {}", marks.bonus + taken),
        };
        lines.push(format!(
            "The penalty of {share} takes {} from {earned}{of_bonus}.",
            marks.penalty
        ));
    }
    let sum = earned - marks.penalty + marks.correction;
    if sum != marks.mark {
        lines.push(format!(
            "Without the bonus, the sum is {sum}. A mark stays between 0 and {}, so it is {}.",
            rubric.scale, marks.mark
        ));
    }
    lines
}

/// The instructor's notes on a student.
pub fn notes_on(book: &Gradebook, student: &Student) -> Vec<String> {
    book.notes_of(student)
        .into_iter()
        .map(|note| note.text)
        .collect()
}

/// The notes that `reader` may see.
pub fn notes(entry: &Entry, reader: Reader) -> Vec<String> {
    if reader == Reader::Instructor {
        return entry.notes().into_iter().map(|note| note.text).collect();
    }
    let fault = entry
        .fault
        .as_ref()
        .map(|reason| match entry.submission.code {
            Ok(_) => {
                "The grader could not judge this work. Your instructor will see why.".to_string()
            }
            Err(_) => reason.clone(),
        });
    let notes = entry.submission.notes.iter().map(|note| note.text.clone());
    fault.into_iter().chain(notes).collect()
}

/// `text` without the characters that XML forbids, or that would reorder a page.
pub fn printable(text: &str) -> String {
    xtask::report::escape_controls(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
