//! Upgrades the instructor's decisions. Earlier releases matched their names loosely, and the
//! roster matches them exactly.

use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::disk::{Digest, write_atomically};

use super::runs::{OldRun, as_fact};
use crate::formats::{Sheet, as_text, from_text, names};
use crate::gradebook::decisions::{Decision, Subject};
use crate::gradebook::roster::Person;
use crate::gradebook::{Adjustments, Gradebook, Id, Records, Roster};
use crate::grading::{Run, Store};
use crate::rubric::{FIXED_COLUMNS, OPTIONAL_COLUMNS};

/// Makes `adjustments.csv` and `marking.toml` mean what they meant in the `last` run.
pub fn keep_their_owners(
    out: &Path,
    records: &mut Records,
    class: Option<&Run>,
    last: Option<&OldRun>,
) -> Result<()> {
    let roster = &mut records.roster;
    // A name that matches nobody is added to the roster, so its entry is kept and the mark is held.
    for to in records.marking.entries().iter().flat_map(|entry| &entry.to) {
        if let Some(name) = to
            .submission
            .as_ref()
            .filter(|name| roster.submission_named(name).is_none())
        {
            match find_loosely(roster, name).filter(|id| roster.submissions().contains_key(id)) {
                Some(id) => roster.edit_submission(&id, |work| work.formerly.push(name.clone())),
                None => drop(roster.add_submission(name)),
            }
        }
        if let Some(name) = to
            .student
            .as_ref()
            .filter(|name| roster.find_student_exactly(name).is_none())
        {
            match find_loosely(roster, name).filter(|id| roster.students().contains_key(id)) {
                Some(id) => roster.edit_student(&id, |person| person.also.push(name.clone())),
                None => drop(roster.add_student(Person {
                    also: vec![name.clone()],
                    name: name.clone(),
                    ..Person::default()
                })),
            }
        }
    }
    if let Some(class) = class {
        reword_verdicts(out, class)?;
    }
    let path = out.join(Adjustments::FILE);
    if path.exists() {
        let mut sheet = Sheet::read(&path, &["id"])?;
        let before = sheet.to_bytes()?;
        respell_ids(&mut sheet, roster);
        let manual = last
            .iter()
            .flat_map(|run| &run.students)
            .flat_map(|sum| sum.manual.keys());
        let known = FIXED_COLUMNS
            .into_iter()
            .chain(OPTIONAL_COLUMNS)
            .chain(manual.map(String::as_str));
        let known = Vec::from_iter(known.filter_map(|title| sheet.column(&[title])));
        // Turn a column that did not count into a `#` note. It counts again if the rubric names it.
        for (index, title) in sheet.header.iter_mut().enumerate() {
            if !known.contains(&index) && !title.starts_with('#') {
                title.insert(0, '#');
            }
        }
        if sheet.to_bytes()? != before {
            write_atomically(&path, &sheet.to_bytes()?)?;
        }
    }
    Ok(())
}

/// Rewrites each row's `id` to the exact name of whoever the old release matched it to.
fn respell_ids(sheet: &mut Sheet, roster: &Roster) {
    let Some(column) = sheet.column(&["id"]) else {
        return;
    };
    let mut seen = Vec::new();
    for cell in sheet.rows.iter_mut().map(|row| &mut row[column]) {
        let name = from_text(cell).to_string();
        let meant = match roster.find(&name) {
            // A second row for a folder that is named after a login was that student's.
            Ok(id) if seen.contains(&id) => roster
                .find_student_exactly(&name)
                .filter(|student| *student != id),
            Ok(id) => {
                seen.push(id);
                None
            }
            Err(_) => find_loosely(roster, &name),
        };
        if let Some(id) = meant {
            *cell = as_text(&roster.readable_name(&id));
        }
    }
}

/// The one submission or student that matches `name`, ignoring punctuation, accents, leading zeros
/// and word order. A blind name such as `Participant_12` matches by Moodle's number.
fn find_loosely(roster: &Roster, name: &str) -> Option<Id> {
    let plain = |text: &str| names::squashed(text).trim_start_matches('0').to_string();
    let ascii = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let hidden = name
        .split_once("Participant_")
        .map(|(_, rest)| format!("_{rest}"));
    let is_like = |text: &String| {
        !plain(name).is_empty()
            && (plain(text) == plain(name)
                || ascii(text) == ascii(name)
                || hidden.iter().any(|end| text.ends_with(end)))
    };
    let works = roster
        .submissions()
        .iter()
        .filter(|(_, work)| work.formerly.iter().chain([&work.name]).any(is_like));
    let students = roster.students().iter().filter(|(_, person)| {
        names::same(&person.name, name)
            || person
                .signs
                .iter()
                .chain(&person.also)
                .chain([&person.login, &person.label()])
                .any(is_like)
    });
    let found = [
        Vec::from_iter(works.map(|(id, _)| id)),
        students.map(|(id, _)| id).collect(),
    ];
    found
        .into_iter()
        .find(|ids| ids.len() == 1)
        .map(|ids| ids[0].clone())
}

/// Rewrites the `verdict` hashes in `marking.toml`. The old hash covered the failing tests and
/// their rules' wording, and the current one covers only the tests. A hash that no longer matches
/// the class is left alone.
fn reword_verdicts(out: &Path, class: &Run) -> Result<()> {
    for path in [out.join("marking.toml"), Store::kept(out, "marking.toml")]
        .iter()
        .filter(|path| path.exists())
    {
        let mut text = user_text::decode(&fs::read(path)?);
        for step in class
            .submissions
            .iter()
            .flat_map(|judged| judged.steps.iter().flatten())
        {
            for question in &step.questions {
                let failed = || question.failed_tests();
                let words = failed().flat_map(|test| {
                    [
                        test.name.as_str(),
                        test.rule.as_ref().map_or("", |rule| &rule.text),
                    ]
                });
                let old =
                    Digest::of(words.chain(question.tests.is_empty().then_some("no test ran")));
                let [old, new] = [old, Digest::of(failed().map(|test| &test.name))]
                    .map(|digest| format!("verdict = \"{}\"", digest.short()));
                if old != new && text.contains(&old) {
                    text = text.replace(&old, &new);
                }
            }
        }
        write_atomically(path, text.as_bytes())?;
    }
    Ok(())
}

/// Keeps the flags that the `last` run had on cells typed on another scale or for another mark.
/// `ids` has the roster id of each of that run's students.
pub fn keep_open_doubts(book: &mut Gradebook, last: &OldRun, ids: &[Id]) {
    let mut cells: Vec<Decision> = Vec::new();
    for (old, id) in last.students.iter().zip(ids) {
        let student = book.students.iter().find(|student| student.id == *id);
        for decision in student
            .into_iter()
            .flat_map(|student| book.decided(student).all())
            .filter(|it| it.saved.is_none())
        {
            let mut cell = decision.clone();
            if let Some(typed) = old.typed.get(&cell.subject.to_string()) {
                cell.evidence.out_of = Some(typed.out_of);
            }
            if matches!(cell.subject, Subject::Correction | Subject::Override) {
                cell.evidence.verdict = cell.evidence.verdict.map(|_| as_fact(old.decided_on));
            }
            cells.push(cell);
        }
    }
    for cell in cells {
        book.records.memory.remember(&cell, cell.evidence.clone());
    }
}
