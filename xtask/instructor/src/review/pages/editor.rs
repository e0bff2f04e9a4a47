//! The editor for a copy of a step, and the verdict on that copy.

use maud::{Markup, html};
use xtask::course::Points;
use xtask::verdict::Status;

use super::{form, work};
use crate::export::html::prose;
use crate::export::printable;

use crate::gradebook::Slot;
use crate::review::address::{Address, Page};
use crate::review::mend::Draft;
use crate::review::state::Trial;
use crate::review::view::Position;

/// The page's two panes: the verdict, and the editor beside it.
pub fn editor(draft: Draft, position: Position, here: &Address) -> (Markup, Markup) {
    let view = draft.view;
    let trial = draft.trial(here);
    let sent = &view.book.entries[draft.entry].steps[draft.step];
    let shown = trial.map_or(sent, |trial| &trial.verdict);
    let question = match position.slot {
        Slot::Answer { question, .. } => question,
        Slot::Manual { .. } => 0,
    };
    let tests = shown.questions[question].tests.iter();
    let places = tests.filter_map(|test| test.failed_at().cloned());
    let line = shown
        .errors_at()
        .into_iter()
        .chain(places)
        .find(|at| at.file == shown.file)
        .map(|at| at.line);
    let mask = view.mask(draft.entry);
    let [text, helpers] = [false, true].map(|helpers| {
        let text = draft.text(here, helpers)?;
        Some(
            mask.as_ref()
                .map_or(text.clone(), |mask| mask.editable(&text)),
        )
    });
    let main = html! {
        h1 { small { (sent.step.name) } " Try a fix" }
        @match trial {
            Some(trial) => (outcome(draft, trial, here)),
            None => {
                p { "Edit this copy, and judge it. The submission itself never changes." }
                (work::verdict(sent, question, mask.as_ref()))
            },
        }
    };
    let side = html! { form.editor method="post" action={ "try" (here) } data-wait="Judging the copy…" {
        input type="hidden" name="work" value=(draft.work());
        p.buttons {
            button.primary { "Judge the copy " kbd { "Ctrl-Enter" } }
            a href=(here.showing(Page::Mark)) data-key="Escape" { "Back " kbd { "Esc" } }
            span { (printable(&view.name(position.slot))) }
        }
        // A browser drops a line break that follows the tag, which would be the file's first line.
        textarea.copy #code name="code" aria-label={ "A copy of " (sent.file) } data-key="e" data-line=[line]
            spellcheck="false" autocapitalize="off" wrap="off" { "\n" (text.unwrap_or_default()) }
        @if let Some(text) = helpers {
            label for="helpers" { "The helpers" }
            textarea.copy #helpers name="helpers" spellcheck="false" autocapitalize="off" wrap="off" { "\n" (text) }
        }
    } };
    (main, side)
}

fn outcome(draft: Draft, trial: &Trial, here: &Address) -> Markup {
    let view = draft.view;
    let (mask, verdict) = (view.mask(draft.entry), &trial.verdict);
    let questions = &view.book.rubric.steps[draft.step].questions;
    let (won, lost) = (draft.turned(trial, true), draft.turned(trial, false));
    let total: Points = won.iter().map(|&(_, worth)| worth).sum();
    let passes = |question: usize| verdict.questions[question].is_earned();
    let word = |passes| if passes { "passes" } else { "fails" };
    let failing = (0..questions.len()).filter(|&question| !passes(question));
    // A compile error is the same for every question.
    let failing = failing.take(if verdict.status == Status::CompileError {
        1
    } else {
        questions.len()
    });
    html! {
        table #outcome {
            thead { tr { th { "Question" } th { "Worth" } th { "As sent" } th { "With your edit" } } }
            @for (question, asked) in questions.iter().enumerate() { tr {
                th scope="row" { (prose(&asked.title)) }
                td { (asked.points) }
                td { (word(view.book.entries[draft.entry].passes(draft.step, question))) }
                td.(word(passes(question))) { (word(passes(question))) }
            } }
        }
        (work::edit(&trial.edit, mask.as_ref()))
        @if !lost.is_empty() {
            p.warning { "This edit loses a question that the student has earned, so it cannot be kept." }
        } @else if let Some(&(first, _)) = won.first() {
            form.card method="post" action={ "keep" (here) } autocomplete="off" data-ready {
                input type="hidden" name="seen" value=(draft.marks_digest());
                (form::warnings(view, draft.slot(first)))
                p { "Points that the edit wins: " b { (total) } ". The student will see the edit." }
                div.fields {
                    label { "Deduction" input #points name="deduction" inputmode="decimal" data-key="p" data-focus
                        value=(Points::whole(1).rescaled(Points::whole(2), total.min(Points::whole(1)))); }
                    (form::remark_field(view, form::start(view, draft.slot(first)).as_ref()))
                }
                p.buttons { button.primary { "Keep them, less the deduction " kbd { "Enter" } } }
            }
        } @else {
            p.notice { "This edit wins no question yet." }
        }
        @for question in failing { (work::verdict(verdict, question, mask.as_ref())) }
    }
}
