//! The class as a table of students by steps, grouped by team. `class_table.js` sorts and searches
//! it.

use std::collections::{HashMap, HashSet};

use maud::{Markup, html};

use super::{appearance, link};
use crate::export::wording::printable;
use crate::gradebook::{Entry, Gradebook, Student, Topic};
use crate::rubric::StepWorth;

/// The table, with its legend and controls. The controls stay hidden unless the script runs.
pub fn table(book: &Gradebook) -> Markup {
    let steps = Vec::from_iter(book.rubric.steps.iter().filter(|step| step.counts()));
    let teams = teams(book);
    html! {
        p.faint { "✓ passed, ◐ partly right, ✗ failed, ! does not compile, ? could not be judged alone, · not started. A + marks a bonus step. Partners stand together." }
        div #controls hidden {
            label { "Search " input #search type="search" placeholder="A name, a mark, held, late, copy…"; }
            label { "Sort by " select #order {
                option value="0" { "name" } option value="1" { "total" }
                @for (step, column) in steps.iter().zip(2..) { option value=(column) { (step.id.name) } }
            } }
            label { input #reversed type="checkbox"; " reversed" }
            output #shown {}
        }
        table.grid {
            thead { tr {
                th { "Students" } th.number { "Total" }
                @for step in &steps { th.step title=(step.title) { span { (step.id.name) @if step.bonus { " +" } } } }
            } }
            @for team in &teams { tbody.team[team.len() > 1] {
                @for students in team.chunk_by(|a, b| a.entry == b.entry) { (row(book, students, &steps)) }
            } }
        }
    }
}

/// The id of the row of `entry`, to which its page links back.
pub fn row_id(entry: &Entry) -> String {
    format!("row-{}", entry.submission.id.slug())
}

/// The students of each team, with teams sorted by their first student's name.
fn teams(book: &Gradebook) -> Vec<Vec<&Student>> {
    let mut teams: Vec<Vec<&Student>> = Vec::new();
    let (mut places, mut seen) = (HashMap::new(), HashSet::new());
    for student in &book.students {
        match student.entry {
            None => teams.push(vec![student]),
            Some(at) if seen.insert(at) => {
                let place = *places.entry(book.teams[at]).or_insert(teams.len());
                teams.resize_with(teams.len().max(place + 1), Vec::new);
                teams[place].extend(book.students_of(&book.entries[at]));
            }
            Some(_) => {}
        }
    }
    teams
}

/// A row for the students of one submission, or for one student who has none.
fn row(book: &Gradebook, students: &[&Student], steps: &[&StepWorth]) -> Markup {
    let entry = book.entry_of(students[0]);
    let is_a_copy = entry
        .iter()
        .flat_map(|entry| &entry.flags)
        .any(|flag| flag.topic == Topic::Copy && !flag.is_settled);
    let best = students.iter().filter_map(|student| student.total()).max();
    html! { tr id=[entry.map(row_id)] {
        th scope="row" { @for student in students { div {
            @match entry {
                Some(entry) => (link(entry, &student.name, "")),
                None => (printable(&student.name)),
            }
            " " small { (printable(&student.login)) }
            @if student.lateness.is_some() { " " mark { "late" } }
            @if book.is_held(student) { " " mark { "held" } }
                @if is_a_copy { " " mark { "copy?" } }
        } " " } }
        td.number data-value=[best] { @for student in students {
            div { (student.total().map_or(student.standing().to_string(), |total| total.to_string())) } " "
        } }
        @match entry {
            Some(entry) if entry.fault.is_none() => (cells(entry)),
            Some(_) => td.faint colspan=(steps.len()) { "not judged" },
            None => td.faint colspan=(steps.len()) { "no submission" },
        }
    } }
}

fn cells(entry: &Entry) -> Markup {
    let page = entry.page();
    html! { @for (_, verdict, score) in entry.counted_steps() {
        @let (class, sign, meaning) = appearance(verdict.status, score);
        td.cell.(class) data-value=(score.points()) {
            a href={ "submissions/" (page) "#" (verdict.step.name) }
              title={ (verdict.step.name) ": " (meaning) ", " (score.points()) " / " (score.max_points()) } { (sign) }
        }
    } }
}
