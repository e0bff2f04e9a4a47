//! Blind marking: what students wrote about themselves is kept out of every export.

use std::collections::{HashMap, HashSet};

use xtask::report::StepRecord;
use xtask::student::Person;

use super::Entry;
use super::partners::logins;
use super::worksheet::Row;
use crate::formats::names;
use crate::intake::Sender;

const MASK: &str = "anonymous";

/// Whether the platform hides the names. A worksheet that has them says that this is over.
pub fn is_blind(rows: &[Row], entries: &[Entry]) -> bool {
    if rows.is_empty() {
        let mut senders = entries
            .iter()
            .filter_map(|entry| entry.submission.sender.as_ref());
        senders.any(Sender::is_blind)
    } else {
        rows.iter().all(|row| row.name.is_empty())
    }
}

/// Takes the names out of `entries`. Returns how many students each should count for: its authors,
/// less those who have handed in a copy of their own.
pub fn hide_names(entries: &mut [Entry]) -> Vec<usize> {
    let teams: Vec<_> = entries.iter().map(logins).collect();
    let mut copies: HashMap<_, usize> = HashMap::new();
    for team in &teams {
        *copies.entry(team).or_default() += 1;
    }
    entries.iter_mut().for_each(hide_in);
    teams
        .iter()
        .map(|team| team.len().saturating_sub(copies[team] - 1))
        .collect()
}

fn hide_in(entry: &mut Entry) {
    let submission = &mut entry.submission;
    let authors = std::mem::take(&mut submission.authors);
    let words = |part: fn(&Person) -> &String| -> HashSet<String> {
        let words = authors.iter().flat_map(|person| names::words(part(person)));
        words.filter(|word| word.len() > 2).collect()
    };
    let (in_names, in_logins) = (words(|person| &person.name), words(|person| &person.login));
    let is_a_name = |word: &str| in_names.contains(&names::squashed(word));
    let is_a_login = |word: &str| in_logins.contains(&names::squashed(word));

    // Such a note quotes a line that could not be read, whose names are not known.
    for note in submission
        .notes
        .iter_mut()
        .filter(|note| note.text.contains("AUTHORS"))
    {
        note.text = "Its AUTHORS could not all be read.".into();
        note.for_student = Some("Your AUTHORS could not all be read.".into());
    }
    let notes = submission.notes.iter_mut();
    let notes = notes.flat_map(|note| note.for_student.iter_mut().chain([&mut note.text]));
    let notes = notes.chain(&mut submission.reason_for_student);
    let (code, reason) = match &mut submission.code {
        Ok(code) => (code.as_mut_slice(), None),
        Err(reason) => (&mut [][..], Some(reason)),
    };
    for text in notes.chain(reason).chain(&mut entry.fault) {
        mask(text, &|word| is_a_name(word) || is_a_login(word));
    }

    let files = submission
        .helpers
        .iter_mut()
        .chain(&mut submission.playground);
    let mut texts: Vec<_> = code
        .iter_mut()
        .flatten()
        .chain(files.map(|file| &mut file.text))
        .collect();
    texts.extend(entry.steps.iter_mut().flat_map(StepRecord::texts_mut));
    // In code, `max` is a method even if `Max` wrote it.
    let is_capital = |word: &str| word.starts_with(char::is_uppercase);
    for text in texts {
        mask(text, &|word| {
            is_a_login(word) || (is_capital(word) && is_a_name(word))
        });
    }
}

fn mask(text: &mut String, is_secret: &dyn Fn(&str) -> bool) {
    let is_a_gap = |c: char| !c.is_alphanumeric() && !"'’".contains(c);
    let pieces = text.split_inclusive(is_a_gap).flat_map(|piece| {
        let word = piece.trim_end_matches(is_a_gap);
        [
            if is_secret(word) { MASK } else { word },
            &piece[word.len()..],
        ]
    });
    *text = pieces.collect();
}
