//! The details of one step in a report: why it does not compile, or how its tests fail.

use user_text::{tr, tr_count};

use super::wording::labelled;
use super::{Page, Tone, layout, terminal, test_name, wording};
use crate::course::Step;
use crate::verdict::{Cause, Fault, NotFound, QuestionVerdict, Status, StepVerdict, TestResult};

/// Explains a step that loses points: its fault, or one failure for each question that is lost.
pub fn failures(page: &mut Page, step: &Step, verdict: &StepVerdict, has_web_game: bool) {
    let (id, summary) = (&step.id, wording::summary(verdict));
    let is_blocked = verdict.status == Status::Blocked;
    if let Some(fault) = &verdict.fault {
        page.heading(Tone::Bad, labelled(format!("✗ {id}"), &summary));
        terminal::write(
            page,
            layout::of_fault(fault, &verdict.file, &verdict.not_found),
        );
    } else if is_blocked && verdict.tests().next().is_none() {
        page.heading(Tone::Careful, labelled(format!("… {id}"), &summary));
        terminal::write(page, layout::of_missing_names(&verdict.not_found));
        possible_causes(page, verdict);
    }
    for (question, asked) in step.questions.iter().zip(&verdict.questions) {
        let Some((test, failure)) = asked.main_failure() else {
            continue;
        };
        let is_unwritten = matches!(failure.cause, Cause::NotWritten(_));
        let (tone, sign) = if is_unwritten || is_blocked {
            (Tone::Careful, '…')
        } else {
            (Tone::Bad, '✗')
        };
        let (title, headline) = (&question.title, wording::headline(&failure.cause));
        page.heading(tone, labelled(format!("{sign} {id}, {title}"), &headline));

        // A `todo!()` needs neither its rule nor its test.
        let is_just_to_do = is_unwritten && !is_blocked;
        let shown = super::translate::test(test);
        let rows = layout::of_test(&shown).into_iter();
        terminal::write(
            page,
            rows.filter(|row| !(is_just_to_do && row.states_the_rule())),
        );
        if is_blocked {
            possible_causes(page, verdict);
        }
        if !is_just_to_do {
            how_to_see_it(page, verdict, asked, test, has_web_game);
        }
    }
}

/// Why the code of `file` could not run, as the terminal shows it but without colour, for a game's
/// page. Compiler errors get no opening sentence.
pub fn fault_text(fault: &Fault, file: &str, not_found: &[NotFound]) -> String {
    let mut page = Page::default();
    let rows = layout::of_fault(fault, file, not_found).into_iter();
    terminal::write(
        &mut page,
        rows.skip(usize::from(matches!(fault, Fault::Errors(_)))),
    );
    let plain = anstream::adapter::strip_str(&page.to_string()).to_string();
    textwrap::dedent(&plain).trim_end().to_string()
}

fn possible_causes(page: &mut Page, verdict: &StepVerdict) {
    let count = verdict.held_back_by.len();
    let ids = verdict.held_back_by.iter().map(ToString::to_string);
    let ids = ids.reduce(|a, b| tr!("{first} or {second}", first = a, second = b));
    let cause = tr_count!(
        count,
        "It may be {steps}, which this step needs. Finish that step first.",
        "It may be {steps}, which this step needs. Finish those steps first.",
        steps = ids.unwrap_or_default()
    );
    page.field(&tr!("cause"), &cause);
}

/// Adds the name of the failed `test`, and the commands that show it.
fn how_to_see_it(
    page: &mut Page,
    verdict: &StepVerdict,
    question: &QuestionVerdict,
    test: &TestResult,
    has_web_game: bool,
) {
    let name = test_name(verdict, test);
    let count = tr!(
        "{failed} of {total} failed",
        failed = question.failed_tests().count(),
        total = question.tests.len()
    );
    page.labelled(
        &tr!("test"),
        [Tone::Faint.paint(format!("{name} ({count})"))],
    );
    let command = format!("cargo xtask check {} --test {name}", verdict.step);
    page.action(&tr!("see it"), &command);
    if has_web_game {
        page.action(&tr!("watch it"), command + " --web");
    }
}
