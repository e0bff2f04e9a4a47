//! All that there is to say about one step.

use super::compare::{compare, shortened};
use super::{Page, Tone, wording};
use crate::toolchain::Diagnostic;
use crate::verdict::{Cause, Failure, Fault, QuestionVerdict, StepVerdict, TestResult};

const MOST_DIAGNOSTICS: usize = 3;
const MOST_PRINTED_LINES: usize = 20;

/// Explains a step that is wrong: its fault, or one failure for each question that is lost.
pub fn failures(page: &mut Page, verdict: &StepVerdict) {
    if let Some(fault) = &verdict.fault {
        let summary = wording::summary(verdict);
        page.heading(Tone::Bad, format!("✗ {}: {summary}", verdict.step.id));
        page.prose(2, &wording::fault(fault, &verdict.file));
        match fault {
            Fault::Errors(errors) => diagnostics(page, errors),
            Fault::Signatures(items) => {
                page.gap();
                for item in items {
                    page.line(format!("    {}", Tone::Action.paint(item)));
                }
            }
            _ => {}
        }
    }
    for question in &verdict.questions {
        if let Some((test, failure)) = question.main_failure() {
            let is_unwritten = matches!(failure.cause, Cause::NotWritten(_));
            let (tone, sign) = if is_unwritten {
                (Tone::Careful, '…')
            } else {
                (Tone::Bad, '✗')
            };
            let (id, title) = (&verdict.step.id, &question.question.title);
            let headline = wording::headline(&failure.cause);
            page.heading(tone, format!("{sign} {id}, {title}: {headline}"));
            lost_question(page, question, test, failure, is_unwritten);
        }
    }
}

fn lost_question(
    page: &mut Page,
    question: &QuestionVerdict,
    test: &TestResult,
    failure: &Failure,
    is_unwritten: bool,
) {
    if let Some(rule) = test.rule.as_ref().filter(|_| !is_unwritten) {
        page.field("rule", &rule.text);
        if let Some(given) = &rule.given {
            page.field("given", given);
        }
    }
    if let Cause::Mismatch { expected, actual } = &failure.cause {
        compare(page, expected, actual);
    }
    if let Some(explanation) = wording::explanation(&failure.cause) {
        let lines = explanation.lines().take(MOST_PRINTED_LINES);
        let label = if is_unwritten { "to do" } else { "what" };
        page.field(label, &lines.map(shortened).collect::<Vec<_>>().join("\n"));
    }
    printed(page, &test.printed);
    if let Some(at) = &failure.at {
        page.action("where", at);
    }
    if !is_unwritten {
        let failed = question
            .tests
            .iter()
            .filter_map(TestResult::failure)
            .count();
        let name = wording::short_name(&test.name);
        let count = format!("{failed} of {} failed", question.tests.len());
        page.labelled("test", [Tone::Faint.paint(format!("{name} ({count})"))]);
    }
}

/// Adds what the student's own `println!` and `dbg!` wrote.
pub fn printed(page: &mut Page, text: &str) {
    let lines = text.lines().take(MOST_PRINTED_LINES);
    let quoted = lines.map(|line| Tone::Faint.paint("│") + &Tone::Plain.paint(shortened(line)));
    let more = text.lines().count().saturating_sub(MOST_PRINTED_LINES);
    let more = (more > 0).then(|| Tone::Faint.paint(format!("┆ ({more} more below)")));
    page.labelled("printed", quoted.chain(more));
}

/// Adds the compiler's first few messages, as it wrote them.
pub fn diagnostics(page: &mut Page, all: &[Diagnostic]) {
    for diagnostic in all.iter().take(MOST_DIAGNOSTICS) {
        page.gap();
        for (index, line) in diagnostic.text.lines().enumerate() {
            let tone = match (index, diagnostic.is_error) {
                (0, true) => Tone::Bad,
                (0, false) => Tone::Careful,
                _ => Tone::Plain,
            };
            page.line(format!("  {}", tone.paint(line)));
        }
    }
    if all.len() > MOST_DIAGNOSTICS {
        page.gap();
        let more = all.len() - MOST_DIAGNOSTICS;
        page.prose(2, &format!("({more} more will show once these are fixed)"));
    }
}
