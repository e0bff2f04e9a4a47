//! Blind marking: what students wrote about themselves is kept out of every export.

use std::collections::{BTreeSet, HashMap, HashSet};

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

/// What to tell of a blind class, before its names are hidden.
pub fn notice(entries: &[Entry]) -> Option<String> {
    let is_unsigned = |entry: &&Entry| entry.submission.authors.is_empty();
    let count = entries.iter().filter(is_unsigned).count();
    (count > 0).then(|| {
        format!(
            "Submissions with no AUTHORS that can be read: {count}. A name in their code is masked only if the name of a file has it too."
        )
    })
}

fn hide_in(entry: &mut Entry) {
    let submission = &mut entry.submission;
    let authors = std::mem::take(&mut submission.authors);
    let mask = Mask::of(&authors, &submission.name_clues);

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
        *text = mask.prose(text);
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
    for text in texts {
        *text = mask.code(text);
    }
}

/// Hides the names and logins of some people in a text.
#[derive(Debug, Clone, Default)]
pub struct Mask {
    names: HashSet<String>,
    logins: HashSet<String>,
    /// Words that are taken for names where they have a capital, or are part of a path.
    clues: BTreeSet<String>,
}

impl Mask {
    /// For each word of their names and logins, and for a submission's `clues`.
    pub fn of(people: &[Person], clues: &BTreeSet<String>) -> Self {
        let words = |part: fn(&Person) -> &String| {
            let words = people.iter().flat_map(|person| names::words(part(person)));
            words.filter(|word| word.len() > 2).collect()
        };
        Self {
            names: words(|person| &person.name),
            logins: words(|person| &person.login),
            clues: clues.clone(),
        }
    }

    /// `text` without them.
    pub fn prose(&self, text: &str) -> String {
        let is_a_path = |part: &str| {
            let part = part.trim_end_matches(|c: char| !c.is_alphanumeric());
            part.contains(['/', '_', '.'])
        };
        let parts = text.split_inclusive(char::is_whitespace);
        let hidden = parts.map(|part| {
            self.hide(part, |word, plain| {
                let is_name_like = is_capitalized(word) || is_a_path(part);
                self.names.contains(plain) || (is_name_like && self.clues.contains(plain))
            })
        });
        hidden.collect()
    }

    /// The same for code, where `max` is a method even if `Max` wrote it.
    pub fn code(&self, text: &str) -> String {
        self.hide(text, |word, plain| {
            is_capitalized(word) && (self.names.contains(plain) || self.clues.contains(plain))
        })
    }

    /// `is_a_name` gets each word as it is written, and without its capitals and accents.
    fn hide(&self, text: &str, is_a_name: impl Fn(&str, &str) -> bool) -> String {
        if self.names.is_empty() && self.logins.is_empty() && self.clues.is_empty() {
            return text.to_string();
        }
        let is_secret = |word: &str| {
            let plain = names::squashed(word);
            self.logins.contains(&plain) || is_a_name(word, &plain)
        };
        let is_a_gap = |c: char| !c.is_alphanumeric() && !"'’".contains(c);
        let pieces = text.split_inclusive(is_a_gap).flat_map(|piece| {
            let word = piece.trim_end_matches(is_a_gap);
            [
                if is_secret(word) { MASK } else { word },
                &piece[word.len()..],
            ]
        });
        pieces.collect()
    }
}

fn is_capitalized(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}
