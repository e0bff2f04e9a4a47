//! All that there is to say about one step.

use super::compare::{compare, shortened};
use super::{Page, Tone, wording};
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

/// The same as plain text, for a browser.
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
        page.field("why", &wording::not_found(found));
    }
}

fn possible_causes(page: &mut Page, verdict: &StepVerdict) {
    let ids: Vec<String> = verdict
        .held_back_by
        .iter()
        .map(|s| s.id.to_string())
        .collect();
    let (ids, them) = (
        ids.join(" or "),
        if ids.len() == 1 {
            "that step"
        } else {
            "those steps"
        },
    );
    page.field(
        "cause",
        &format!("It may be {ids}, which this step needs. Finish {them} first."),
    );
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
        page.action("where", at);
    }
    if is_blocked {
        possible_causes(page, verdict);
    }
    if !is_just_to_do {
        let failed = question.tests.iter().filter_map(TestResult::failure);
        let name = wording::test_name(verdict, test);
        let count = format!("{} of {} failed", failed.count(), question.tests.len());
        page.labelled("test", [Tone::Faint.paint(format!("{name} ({count})"))]);
        let command = format!("cargo xtask check {} --test {name}", verdict.step.id);
        page.action("see it", &command);
        if has_web_game {
            page.action("watch it", command + " --web");
        }
    }
}

/// Adds the rule that `test` failed on.
pub fn rule(page: &mut Page, test: &TestResult) {
    if let Some(rule) = &test.rule {
        page.field("rule", &rule.text);
        if let Some(given) = &rule.given {
            page.field("given", given);
        }
    }
}

/// Adds what happened, unless two values tell it.
pub fn explanation(page: &mut Page, cause: &Cause) {
    if let Some(explanation) = wording::explanation(cause) {
        let lines = explanation.lines().take(MOST_PRINTED_LINES);
        let label = match cause {
            Cause::NotWritten(_) => "to do",
            _ => "what",
        };
        page.field(label, &lines.map(shortened).collect::<Vec<_>>().join("\n"));
    }
}

/// Adds the start of what the student's own `println!` and `dbg!` wrote.
pub fn printed(page: &mut Page, text: &str) {
    printed_lines(page, text, MOST_PRINTED_LINES);
}

/// The same, up to `most` lines.
pub fn printed_lines(page: &mut Page, text: &str, most: usize) {
    let lines = text.lines().take(most);
    let quoted = lines.map(|line| Tone::Faint.paint("│") + &Tone::Plain.paint(shortened(line)));
    let more = text.lines().count().saturating_sub(most);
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
