//! The oral's sheets: each student's own code with questions on it, and the answers for the examiner.

use maud::{Markup, html};
use user_text::tr;
use xtask::verdict::Status;

use super::{by_hand, page, prose, source};
use crate::export::wording::printable;
use crate::gradebook::decisions::changes_between;
use crate::gradebook::{Entry, Gradebook};
use crate::oral::Sheet;

/// `orals.html`, or `None` if the track has no questions. On a screen it shows the sheet that its
/// address names. Printed from the list, it has them all.
pub fn orals(book: &Gradebook) -> Option<String> {
    let with_sheet = |index: usize| {
        let student = &book.students[index];
        Some((
            student,
            sheet(book, index, book.entry_of(student)?, &student.label())?,
        ))
    };
    let sheets = Vec::from_iter((0..book.students.len()).filter_map(with_sheet));
    let title = format!("Orals: {}", book.track);
    let body = html! {
        div.orals {
            h1 { (title) }
            p.faint { "Choose a student, or print this page for every sheet. The answers are printed on a page of their own." }
            ul { @for (student, _) in &sheets { li { a href={ "#" (student.id) } { (printable(&student.label())) } } } }
        }
        @for (student, sheet) in &sheets { div.oral id=(student.id) { nav { a href="#" { "All the students" } } (sheet) } }
    };
    (!sheets.is_empty()).then(|| page(&title, body, None))
}

/// The sheet of the student at `index`, headed by `name`. `entry` is their submission, which may be
/// masked. `None` if the track has no questions.
pub fn sheet(book: &Gradebook, index: usize, entry: &Entry, name: &str) -> Option<Markup> {
    let Sheet { steps, mistake } = drawn(book, index)?;
    let files = entry.files();
    let code_of = |name: &str| {
        let step = entry.steps.iter().find(|step| step.step.name == name)?;
        files.iter().find(|(path, _)| **path == step.file).copied()
    };
    let first_number = |at: usize| {
        1 + steps[..at]
            .iter()
            .map(|(_, asked)| asked.len())
            .sum::<usize>()
    };
    let last_number = first_number(steps.len());
    Some(html! { article.sheet {
        h2 { (tr!("Oral: {name}", name = printable(name))) }
        @for (at, (step, questions)) in steps.iter().enumerate() {
            h3 { (tr!("Your code for {step}", step = step)) }
            ol start=(first_number(at)) { @for question in questions { li { (prose(&question.ask)) } } }
            @if let Some((_, code)) = code_of(step) { (source::plain(code)) }
        }
        @if let Some(mistake) = mistake {
            h3 { (tr!("Another answer to {step}", step = mistake.step)) }
            ol start=(last_number) { li { (tr!("This code compiles, and has one mistake. Find it, and say what goes wrong.")) } }
            (source::plain(&mistake.wrong_code))
        }
        details.answers {
            summary { "For the examiner: what good answers have (" (printable(name)) ")" }
            ol {
                @for question in steps.iter().flat_map(|(_, asked)| asked) {
                    li { p { small { (prose(&question.ask)) } } p { (prose(&question.good_answer)) } }
                }
                @if let Some(mistake) = mistake { li {
                    p { (prose(&mistake.description)) }
                    (by_hand::edit(&changes_between(&mistake.wrong_code, &mistake.right_code, false)))
                } }
            }
        }
    } })
}

/// Deals the sheets of the team of the student at `index`, and returns that student's.
fn drawn(book: &Gradebook, index: usize) -> Option<Sheet<'_>> {
    let own = book.students[index].entry?;
    let bank = book
        .oral
        .iter()
        .find(|bank| bank.edition == book.entries[own].edition)?;
    let entries = book
        .entries
        .iter()
        .zip(&book.teams)
        .filter(|(_, team)| **team == book.teams[own]);
    let mut partners = Vec::from_iter(
        entries.flat_map(|(entry, _)| entry.students.iter().map(move |&partner| (partner, entry))),
    );
    partners.sort_by_key(|&(partner, _)| &book.students[partner].id);
    let started = partners.iter().map(|(_, entry)| {
        let steps = entry
            .steps
            .iter()
            .filter(|step| step.status != Status::NotStarted);
        Vec::from_iter(steps.map(|step| step.step.name.as_str()))
    });
    let sheets = bank.deal(
        &Vec::from_iter(started),
        &book.students[partners.first()?.0].id.0,
    );
    let mut dealt = partners.iter().zip(sheets);
    dealt
        .find(|((partner, _), _)| *partner == index)
        .map(|(_, sheet)| sheet)
}
