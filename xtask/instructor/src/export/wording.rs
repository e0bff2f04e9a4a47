//! The sentences that several exports share.

use user_text::{decimal, tr, translated};
use xtask::course::Points;
use xtask::report::{plain, short_name, wording};
use xtask::verdict::{Doubt, QuestionVerdict, Status, StepVerdict, TestResult};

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
    Test(&'a TestResult),
    /// Any other reason, as a sentence.
    Other(String),
}

/// Why a question is lost. Empty if it is earned.
pub fn losses<'a>(
    step: &StepVerdict,
    question: &'a QuestionVerdict,
    reader: Reader,
) -> Vec<Loss<'a>> {
    let in_words = |doubt: &Doubt| Loss::Other(wording::doubt(doubt));
    // A blocked step could not be judged alone, so its test results say nothing of its own code.
    if step.status == Status::Blocked && !question.is_earned() {
        return step.doubts.iter().map(in_words).collect();
    }
    if question.tests.is_empty() {
        return vec![Loss::Other(plain::step_message(step))];
    }
    let (secret, shown): (Vec<_>, Vec<_>) =
        (question.failed_tests()).partition(|test| test.is_hidden && reader == Reader::Student);
    let first = shown.iter().copied().take(MOST_FAILURES);
    let mut losses: Vec<_> = first.map(Loss::Test).collect();
    if shown.len() > MOST_FAILURES {
        let count = shown.len() - MOST_FAILURES;
        losses.push(Loss::Other(tr!(
            "Other tests that fail: {count}.",
            count = count
        )));
    }
    if !shown.is_empty() {
        let doubts = step.doubts.iter().filter(|doubt| !is_about_the_code(doubt));
        losses.extend(doubts.map(in_words));
    }
    if !secret.is_empty() {
        losses.push(Loss::Other(tr!(
            "Hidden tests that fail: {count}. They check the same rules in other situations.",
            count = secret.len()
        )));
    }
    losses
}

/// Whether a doubt comes from reading the code, and so explains no failure.
pub fn is_about_the_code(doubt: &Doubt) -> bool {
    matches!(doubt, Doubt::Outside { .. } | Doubt::Library { .. })
}

/// Like [`losses`], but each loss is a paragraph of plain text.
pub fn failures(step: &StepVerdict, question: &QuestionVerdict, reader: Reader) -> Vec<String> {
    let in_words = |loss| match loss {
        Loss::Test(test) => {
            let (label, name) = (test_label(test), short_name(&test.name));
            let last = tr!("{label}: {text}", label = label, text = name);
            format!("{}\n{last}", plain::test_message(test, |_| true))
        }
        Loss::Other(words) => words,
    };
    let losses = losses(step, question, reader);
    losses.into_iter().map(in_words).collect()
}

/// The label before the name of `test`.
pub fn test_label(test: &TestResult) -> String {
    if test.is_hidden {
        tr!("hidden test")
    } else {
        tr!("test")
    }
}

/// Each term of the sum that gives the total.
pub fn terms(marks: &Marks, rubric: &Rubric) -> Vec<(String, String)> {
    if marks.is_overridden {
        return vec![(tr!("set by the instructor"), marks.mark.to_string())];
    }
    let mut terms = vec![(
        tr!("tests"),
        format!("{} / {}", marks.tests, rubric.tested_part()),
    )];
    let manual = marks.manual.iter().zip(rubric.manual.values());
    for ((name, given), worth) in
        manual.filter(|((name, _), _)| !marks.manual_bonus.contains(*name))
    {
        terms.push((
            name.clone(),
            given.map_or(tr!("not marked yet"), |mark| format!("{mark} / {worth}")),
        ));
    }
    let signed = [
        (tr!("penalty"), Points::ZERO - marks.penalty),
        (tr!("correction"), marks.correction),
        (tr!("bonus"), marks.bonus),
    ];
    let signed = signed.into_iter().filter(|(_, mark)| *mark != Points::ZERO);
    terms.extend(signed.map(|(name, mark)| (name, decimal(format!("{:+}", mark.value())))));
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
    if most != part {
        lines.push(tr!(
            "The required steps earn {points} of {most} points. The tests are worth {part}, so \
             that is {points} × {part} / {most} = {mark}.",
            points = marks.points,
            most = most,
            part = part,
            mark = marks.tests
        ));
    }
    let (points, worth) = (marks.bonus_points, rubric.mark_for(marks.bonus_points));
    if points > Points::ZERO && most != part {
        lines.push(tr!(
            "The bonus steps count at the same rate: {points} × {part} / {most} = {worth}.",
            points = points,
            part = part,
            most = most,
            worth = worth
        ));
    }
    for name in &marks.manual_bonus {
        lines.extend(marks.manual[name].map(|given| {
            tr!(
                "For {name}, your instructor adds {points} to the bonus.",
                name = name,
                points = given
            )
        }));
    }
    let worth = worth + marks.bonus_by_hand;
    if worth > rubric.bonus_cap {
        lines.push(tr!(
            "Of a bonus of {worth}, at most {cap} counts.",
            worth = worth,
            cap = rubric.bonus_cap
        ));
    }
    if let Some(share @ Penalty::Percent(_)) = marks.rule {
        lines.push(match marks.bonus_penalty {
            Points::ZERO => tr!(
                "The penalty of {share} takes {taken} from {earned}.",
                share = share,
                taken = marks.penalty,
                earned = marks.earned
            ),
            from_bonus => tr!(
                "The penalty of {share} takes {taken} from {earned}, and {from_bonus} from the \
                 bonus of {bonus}.",
                share = share,
                taken = marks.penalty,
                earned = marks.earned,
                from_bonus = from_bonus,
                bonus = marks.bonus + from_bonus
            ),
        });
    }
    if !(Points::ZERO..=rubric.scale).contains(&marks.unclamped) {
        lines.push(tr!(
            "Without the bonus, the sum is {sum}. A mark stays between 0 and {scale}, so it is \
             {mark}.",
            sum = marks.unclamped,
            scale = rubric.scale,
            mark = marks.mark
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
            Some(reason) => tr!(
                "The grader could not test your work. {reason}",
                reason = translated(reason)
            ),
            None => tr!("The grader could not test your work. Your instructor will see why."),
        });
    let notes = submission.notes.iter();
    let notes = notes.filter_map(|note| note.for_student.as_deref().map(translated));
    fault.into_iter().chain(notes).collect()
}

/// Escapes or replaces the characters that XML forbids, or that would reorder text on a page.
pub fn printable(text: &str) -> String {
    let safe = xtask::report::escape_controls(text);
    if safe.is_ascii() {
        return safe;
    }
    safe.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
