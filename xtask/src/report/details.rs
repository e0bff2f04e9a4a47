//! The details of one step in a report: why it does not compile, or how its tests fail.

use user_text::{tr, tr_count};

use super::compare::{compare, omitted, shortened};
use super::{Page, Tone, test_name, wording};
use crate::toolchain::{Diagnostic, Location};
use crate::verdict::{
    Cause, Failure, Fault, NotFound, QuestionVerdict, Status, StepVerdict, TestResult,
};

const MOST_DIAGNOSTICS: usize = 3;
const MOST_PRINTED_LINES: usize = 20;

/// Explains a step that loses points: its fault, or one failure for each question that is lost.
pub fn failures(page: &mut Page, verdict: &StepVerdict, has_web_game: bool) {
    let (id, summary) = (&verdict.step.id, wording::summary(verdict));
    if let Some(found) = &verdict.fault {
        page.heading(Tone::Bad, format!("✗ {id}: {summary}"));
        fault(page, found, &verdict.file, &verdict.not_found);
    } else if verdict.status == Status::Blocked && verdict.tests().next().is_none() {
        page.heading(Tone::Careful, format!("… {id}: {summary}"));
        reasons(page, &verdict.not_found);
        possible_causes(page, verdict);
    }
    for question in &verdict.questions {
        if let Some((test, failure)) = question.main_failure() {
            let is_unwritten = matches!(failure.cause, Cause::NotWritten(_));
            let (tone, sign) = if is_unwritten || verdict.status == Status::Blocked {
                (Tone::Careful, '…')
            } else {
                (Tone::Bad, '✗')
            };
            let (title, headline) = (&question.question.title, wording::headline(&failure.cause));
            page.heading(tone, format!("{sign} {id}, {title}: {headline}"));
            lost_question(page, verdict, question, (test, failure), has_web_game);
        }
    }
}

/// Adds why the code of `file` could not run, with the compiler's errors.
pub fn fault(page: &mut Page, fault: &Fault, file: &str, not_found: &[NotFound]) {
    page.prose(2, &wording::fault(fault, file));
    reasons(page, not_found);
    match fault {
        Fault::Errors(errors) => diagnostics(page, errors),
        Fault::Signatures(items) => {
            page.gap();
            for wanted in items {
                page.line(format!("    {}", Tone::Action.paint(&wanted.item)));
                if let Some(flaw) = wording::flaw(&wanted.flaw, items) {
                    page.prose(6, &flaw);
                }
                if let Some(line) = wanted.line {
                    let place = Location::new(file, line);
                    page.line(format!("      {}", Tone::Faint.paint(place)));
                }
            }
        }
        _ => {}
    }
}

/// Like [`fault`], but as plain text, for a browser. Compiler errors get no opening sentence.
pub fn fault_text(found: &Fault, file: &str, not_found: &[NotFound]) -> String {
    let mut page = Page::default();
    if let Fault::Errors(errors) = found {
        reasons(&mut page, not_found);
        diagnostics(&mut page, errors);
    } else {
        fault(&mut page, found, file, not_found);
    }
    let plain = anstream::adapter::strip_str(&page.to_string()).to_string();
    textwrap::dedent(&plain).trim_end().to_string()
}

/// Adds why the compiler cannot find some names.
pub fn reasons(page: &mut Page, not_found: &[NotFound]) {
    for found in not_found.iter().take(MOST_DIAGNOSTICS) {
        page.field(&tr!("why"), &wording::not_found(found));
    }
}

fn possible_causes(page: &mut Page, verdict: &StepVerdict) {
    let count = verdict.held_back_by.len();
    let ids = verdict.held_back_by.iter().map(|step| step.id.to_string());
    let ids = ids.reduce(|a, b| tr!("{first} or {second}", first = a, second = b));
    let cause = tr_count!(
        count,
        "It may be {steps}, which this step needs. Finish that step first.",
        "It may be {steps}, which this step needs. Finish those steps first.",
        steps = ids.unwrap_or_default()
    );
    page.field(&tr!("cause"), &cause);
}

fn lost_question(
    page: &mut Page,
    verdict: &StepVerdict,
    question: &QuestionVerdict,
    (test, failure): (&TestResult, &Failure),
    has_web_game: bool,
) {
    let is_blocked = verdict.status == Status::Blocked;
    let is_just_to_do = matches!(failure.cause, Cause::NotWritten(_)) && !is_blocked;
    if !is_just_to_do {
        rule(page, test);
    }
    if let Cause::Mismatch { expected, actual } = &failure.cause {
        compare(page, expected, actual);
    }
    explanation(page, &failure.cause);
    printed(page, &test.printed);
    if let Some(at) = &failure.at {
        page.action(&tr!("where"), at);
    }
    if is_blocked {
        possible_causes(page, verdict);
    }
    if !is_just_to_do {
        let failed = question.tests.iter().filter_map(TestResult::failure);
        let name = test_name(verdict, test);
        let count = tr!(
            "{failed} of {total} failed",
            failed = failed.count(),
            total = question.tests.len()
        );
        page.labelled(
            &tr!("test"),
            [Tone::Faint.paint(format!("{name} ({count})"))],
        );
        let command = format!("cargo xtask check {} --test {name}", verdict.step.id);
        page.action(&tr!("see it"), &command);
        if has_web_game {
            page.action(&tr!("watch it"), command + " --web");
        }
    }
}

/// Adds the rule that `test` failed on.
pub fn rule(page: &mut Page, test: &TestResult) {
    if let Some(rule) = &test.rule {
        page.field(&tr!("rule"), &rule.text);
        if let Some(given) = &rule.given {
            page.field(&tr!("given"), given);
        }
    }
}

/// Adds what happened in a test. A mismatch adds nothing: its two values are shown instead.
pub fn explanation(page: &mut Page, cause: &Cause) {
    if let Some(explanation) = wording::explanation(cause) {
        let lines = explanation.lines().take(MOST_PRINTED_LINES);
        let label = match cause {
            Cause::NotWritten(_) => tr!("to do"),
            _ => tr!("what"),
        };
        page.field(&label, &lines.map(shortened).collect::<Vec<_>>().join("\n"));
    }
}

/// Adds the start of what the student's own `println!` and `dbg!` wrote.
pub fn printed(page: &mut Page, text: &str) {
    printed_lines(page, text, MOST_PRINTED_LINES);
}

/// Like [`printed`], with a limit of `most` lines.
pub fn printed_lines(page: &mut Page, text: &str, most: usize) {
    let lines = text.lines().take(most);
    let quoted = lines.map(|line| Tone::Faint.paint("│") + &Tone::Plain.paint(shortened(line)));
    let more = text.lines().count().saturating_sub(most);
    let more = (more > 0).then(|| omitted(tr!("({count} more below)", count = more)));
    page.labelled(&tr!("printed"), quoted.chain(more));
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
        page.prose(
            2,
            &tr!("({more} more will show once these are fixed)", more = more),
        );
    }
}
