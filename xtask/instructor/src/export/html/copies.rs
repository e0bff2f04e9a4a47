//! Shows the submissions that have the same code. Only the instructor's pages include this.

use std::collections::HashSet;

use maud::{Markup, html};

use super::code::listing;
use super::{folded, link};
use crate::copies::{Copies, Match, SharedMistake, Source};
use crate::export::wording::printable;
use crate::gradebook::{Entry, Gradebook};

/// Whether the submission at index `at` is flagged as a copy.
fn is_flagged(book: &Gradebook, at: usize) -> bool {
    let copies = book.copies.as_ref();
    copies.is_some_and(|copies| !copies.flags[at].is_empty())
}

/// The "Copies" section of the class's page.
pub fn overview(book: &Gradebook) -> Markup {
    let Some(copies) = &book.copies else {
        return html! {};
    };
    let with = |is_it: fn(&Match) -> bool| {
        Vec::from_iter((0..book.entries.len()).filter(|&at| copies.flags[at].iter().any(is_it)))
    };
    let of_solutions = with(|found| found.source == Source::Solutions);
    let of_earlier = with(|found| matches!(found.source, Source::Earlier(_)));
    let groups = book.copying_groups();
    let given = copies.sources.0.iter().filter(|step| step.is_given);
    let given = Vec::from_iter(given.map(|step| step.id.name.as_str()));
    let row = |what: Markup, places: &[usize]| {
        html! { tr {
            th scope="row" { (what) }
            td.number { (places.len()) }
            td { (folded(places.len(), "submissions", html! { @for (index, entry) in places.iter().map(|&at| &book.entries[at]).enumerate() {
                @if index > 0 { ", " } (link(entry, entry.name(), "#copies"))
            } })) }
        } }
    };
    html! {
        h2 #copies { "Copies" }
        p.faint {
            "The same code in substantial steps, apart from comments, layout and local names. "
            "This is no proof, and it changes no mark. Students do not see it."
            @if !copies.earlier.is_empty() { " Submissions of earlier classes that were compared too: " (copies.earlier.len()) "." }
            @if !given.is_empty() { " Not compared, since their solutions were handed out: " (given.join(", ")) "." }
        }
        @if of_solutions.is_empty() && of_earlier.is_empty() && groups.is_empty() && copies.mistakes.is_empty() { p { "None was found." } } @else {
            table.stacks.copies {
                thead { tr { th { "They have" } th.number { "Submissions" } th { "Each leads to the code, side by side" } } }
                @if !of_solutions.is_empty() { (row(html! { "The code of the solutions" }, &of_solutions)) }
                @if !of_earlier.is_empty() { (row(html! { "The code of an earlier class" }, &of_earlier)) }
                @for group in &groups { (row(html! { "Each other's code" }, group)) }
                @for mistake in &copies.mistakes {
                    (row(html! { "One unusual wrong answer to " (book.rubric.steps[mistake.step].id.name) }, &mistake.submissions))
                }
            }
        }
    }
}

/// Whether [`side_by_side`] has anything to show.
pub fn has_copies(book: &Gradebook, entry: &Entry) -> bool {
    found_in(book, entry).is_some()
}

/// The section of a submission's page that shows its code beside each match.
pub fn side_by_side(book: &Gradebook, entry: &Entry) -> Markup {
    let Some((copies, at)) = found_in(book, entry) else {
        return html! {};
    };
    let name = |step: usize| &book.rubric.steps[step].id.name;
    let of_another = |other: usize, step: usize| {
        let other = &book.entries[other];
        let title = html! { a href={ (other.page()) "#copies" } { (printable(other.name())) } };
        (title, code(other, step))
    };
    let facing = |step: usize, theirs| {
        let ours = (html! { (printable(entry.name())) }, code(entry, step));
        columns(ours, theirs, &copies.sources.0[step].stub)
    };
    html! { section #copies .copies {
        h2 { "The same code elsewhere" }
        p.faint { "Highlighted lines are the same to the letter, and are not in the stub. A step weighs more when it is long, and less when many submissions have it. Nothing here says who wrote the code first." }
        @for found in &copies.flags[at] {
            h3 {
                @match found.source {
                    Source::Solutions => "In the solutions",
                    Source::Earlier(_) => "In the work of an earlier class",
                    Source::Submission(other) => { "In the work of " (printable(book.entries[other].name())) },
                }
                " " small { "weight " (found.weight()) }
            }
            @let heaviest = found.steps.iter().map(|shared| (shared.weight, shared.step)).max();
            @for shared in &found.steps { details open[heaviest == Some((shared.weight, shared.step))] {
                summary { (name(shared.step)) ": weight " (shared.weight) ", in " (shared.count) " of " (book.entries.len()) " submissions" }
                @match (found.source, shared.solution) {
                    (Source::Submission(other), _) => (facing(shared.step, of_another(other, shared.step))),
                    (Source::Earlier(work), _) => {
                        @let work = &copies.earlier[work];
                        @if book.is_blind {
                            p { "That code may have a name in it, so it is shown once the class is no longer blind." }
                        } @else {
                            (facing(shared.step, (html! { (printable(&work.label)) }, &work.code[&book.rubric.steps[shared.step].id])))
                        }
                    },
                    (Source::Solutions, which) => {
                        @let solution = &copies.sources.0[shared.step].solutions[which.unwrap_or(0)];
                        @let title = if solution.is_earlier { "The solution of the first release" } else { "The solution" };
                        (facing(shared.step, (html! { (title) }, &solution.text)))
                    },
                }
            } }
        }
        @for mistake in mistakes_of(copies, at) {
            @let other = mistake.submissions[usize::from(mistake.submissions[0] == at)];
            h3 { "The same wrong answer" }
            details open {
                summary { (name(mistake.step)) ": in " (mistake.submissions.len()) " of " (book.entries.len()) " submissions" }
                (facing(mistake.step, of_another(other, mistake.step)))
            }
        }
    } }
}

/// The class's findings and the index of `entry`, if any finding concerns that submission.
fn found_in<'a>(book: &'a Gradebook, entry: &Entry) -> Option<(&'a Copies, usize)> {
    let copies = book.copies.as_ref()?;
    let by_id = |other: &Entry| other.submission.id.cmp(&entry.submission.id);
    let at = book.entries.binary_search_by(by_id).ok()?;
    (is_flagged(book, at) || mistakes_of(copies, at).next().is_some()).then_some((copies, at))
}

fn mistakes_of(copies: &Copies, at: usize) -> impl Iterator<Item = &SharedMistake> {
    let mistakes = copies.mistakes.iter();
    mistakes.filter(move |mistake| mistake.submissions.contains(&at))
}

fn code(entry: &Entry, step: usize) -> &str {
    let code = entry.submission.code.as_deref().unwrap_or_default();
    code.get(step)
        .and_then(Option::as_deref)
        .unwrap_or_default()
}

/// Two files side by side. Lines that both have and `stub` lacks are highlighted.
fn columns(left: (Markup, &str), right: (Markup, &str), stub: &str) -> Markup {
    let given: HashSet<_> = stub.lines().map(str::trim).collect();
    let column = |(title, text): &(Markup, &str), other: &str| {
        let theirs: HashSet<_> = other.lines().map(str::trim).collect();
        let is_telling = |line: &str| {
            line.contains(char::is_alphanumeric) && theirs.contains(line) && !given.contains(line)
        };
        let lines = (1..).zip(text.lines());
        let marked = Vec::from_iter(
            lines
                .filter(|(_, line)| is_telling(line.trim()))
                .map(|(number, _)| number),
        );
        html! { figure { figcaption { (title) } (listing(text, &marked)) } }
    };
    html! { div.facing { (column(&left, right.1)) (column(&right, left.1)) } }
}
