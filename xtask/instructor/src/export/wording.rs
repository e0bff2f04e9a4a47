//! The sentences that several exports share.

use xtask::course::Points;
use xtask::report::{
    Comparison, DoubtRecord, QuestionRecord, StepRecord, TestRecord, TestStatus, short_name,
};
use xtask::verdict::{Doubt, Status};

use crate::formats::Mark;
use crate::gradebook::{Entry, Marks};
use crate::rubric::{Penalty, Rubric};

/// Who an export is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Sees everything.
    Instructor,
    /// Sees nothing of a hidden test but its outcome, and nothing of other students.
    Student,
}

/// How many of a question's failures are spelled out.
const MOST_FAILURES: usize = 3;

/// One thing that explains why a question is lost.
#[derive(Debug)]
pub enum Loss<'a> {
    /// A failed test.
    Test(&'a TestRecord),
    /// Any other reason, as a sentence.
    Other(String),
}

/// Why a question is lost. Empty if it is earned.
pub fn losses<'a>(
    step: &'a StepRecord,
    question: &QuestionRecord,
    reader: Reader,
) -> Vec<Loss<'a>> {
    let tests: Vec<_> = step
        .tests
        .iter()
        .filter(|test| test.question == question.name)
        .collect();
    let in_words = |found: &DoubtRecord| Loss::Other(found.message.clone());
    // A blocked step could not be judged alone, so its test results say nothing of its own code.
    if step.status == Status::Blocked
        && (tests.is_empty() || tests.iter().any(|t| t.status != TestStatus::Passed))
    {
        return step.doubts.iter().map(in_words).collect();
    }
    if tests.is_empty() {
        return vec![Loss::Other(step.message.clone().unwrap_or_default())];
    }
    let failed = tests
        .into_iter()
        .filter(|test| test.status == TestStatus::Failed);
    let (secret, shown): (Vec<_>, Vec<_>) =
        failed.partition(|test| test.hidden && reader == Reader::Student);
    let first = shown.iter().copied().take(MOST_FAILURES);
    let mut losses: Vec<_> = first.map(Loss::Test).collect();
    if shown.len() > MOST_FAILURES {
        losses.push(Loss::Other(format!(
            "Other tests that fail: {}.",
            shown.len() - MOST_FAILURES
        )));
    }
    if !shown.is_empty() {
        let doubts = step.doubts.iter().filter(|found| !is_about_the_code(found));
        losses.extend(doubts.map(in_words));
    }
    if !secret.is_empty() {
        losses.push(Loss::Other(format!(
            "Hidden tests that fail: {}. They check the same rules in other situations.",
            secret.len()
        )));
    }
    losses
}

/// Whether a doubt comes from reading the code, and so explains no failure.
pub fn is_about_the_code(found: &DoubtRecord) -> bool {
    matches!(found.doubt, Doubt::Outside { .. } | Doubt::Library { .. })
}

/// Like [`losses`], but each loss is a paragraph of plain text.
pub fn failures(step: &StepRecord, question: &QuestionRecord, reader: Reader) -> Vec<String> {
    let in_words = |loss| match loss {
        Loss::Test(test) => failure(test),
        Loss::Other(words) => words,
    };
    let losses = losses(step, question, reader);
    losses.into_iter().map(in_words).collect()
}

/// What a failed test expected beside what it got, if its result was wrong.
pub fn comparison(test: &TestRecord) -> Option<Comparison<'_>> {
    let failure = test.failure.as_ref()?;
    let (expected, actual) = failure.expected.as_ref().zip(failure.actual.as_ref())?;
    Some(Comparison::new(expected, actual))
}

fn failure(test: &TestRecord) -> String {
    let mut lines = vec![test.message.clone().unwrap_or_default()];
    let difference = comparison(test).and_then(|comparison| comparison.difference);
    lines.extend(difference.map(|words| format!("differs: {words}")));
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

/// Sentences that explain the arithmetic which [`terms`] does not show: scaling, the bonus cap, a
/// percentage penalty and clamping.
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

/// The notes that the students of `entry` may read about their files.
pub fn notes_for_students(entry: &Entry) -> Vec<String> {
    let submission = &entry.submission;
    let fault = entry
        .fault
        .as_ref()
        .map(|_| match &submission.reason_for_student {
            Some(reason) => format!("The grader could not test your work. {reason}"),
            None => "The grader could not test your work. Your instructor will see why.".into(),
        });
    let notes = submission.notes.iter();
    let notes = notes.filter_map(|note| note.for_student.clone());
    fault.into_iter().chain(notes).collect()
}

/// Escapes or replaces the characters that XML forbids, or that would reorder text on a page.
pub fn printable(text: &str) -> String {
    xtask::report::escape_controls(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
