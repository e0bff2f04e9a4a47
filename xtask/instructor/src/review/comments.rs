//! Saves a marker's comment on a line of a submission.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xtask::disk::Digest;

use super::actions::{OVERTAKEN, typed_remark};
use super::address::Address;
use super::state::ReviewState;
use super::view::View;
use crate::gradebook::LineComment;
use crate::gradebook::decisions::{CodeLine, LogEntry, Recipient, Subject};

#[derive(Debug, Deserialize)]
pub struct Commented {
    #[serde(default)]
    remark: String,
    /// Present if the "Remove" button was pressed.
    remove: Option<String>,
    seen: Digest,
}

/// The line that an address names, with its submission.
pub struct Commenting<'a> {
    /// The comment that the line has already.
    pub comment: Option<&'a LineComment>,
    line: CodeLine,
    /// The index of the submission, and of each copy of that file that a partner handed in.
    entries: Vec<usize>,
}

impl<'a> Commenting<'a> {
    /// `None` if `address` names no line, or one that is gone.
    pub fn at(view: View<'a>, address: &Address) -> Option<Self> {
        let (book, (file, number)) = (view.book, address.line?);
        let own = view.state.class.people.entry_with(book, &address.who)?;
        let (path, text) = *book.entries[own].work().get(file)?;
        let line = CodeLine {
            file: path.clone(),
            number,
            code: text.lines().nth(number.checked_sub(1)?)?.trim().into(),
        };
        let comment = book.entries[own]
            .comments
            .iter()
            .find(|comment| (&comment.at.file, comment.at.line) == (path, number));
        let has_the_file = |&at: &usize| {
            book.teams[at] == book.teams[own] && book.entries[at].work().contains(&(path, text))
        };
        Some(Self {
            // A comment keeps the line's first number, even after lines were added above it.
            line: comment.map_or(line, |comment| comment.line.clone()),
            entries: (0..book.entries.len()).filter(has_the_file).collect(),
            comment,
        })
    }

    /// A hash of the line and of its comment, to detect a stale tab.
    pub fn digest(&self) -> Digest {
        Digest::of([format!(
            "{:?} {:?}",
            self.line,
            self.comment.map(|comment| &comment.opinions)
        )])
    }
}

pub fn save(state: &mut ReviewState, address: &Address, form: &Commented) -> Result<Address> {
    let view = View::new(state, address.hides_names);
    let commenting = Commenting::at(view, address).filter(|found| found.digest() == form.seen);
    let Commenting { line, entries, .. } = commenting.context(OVERTAKEN)?;
    let (remark, blind) = typed_remark(
        view,
        if form.remove.is_some() {
            ""
        } else {
            &form.remark
        },
    )?;
    ensure!(
        form.remove.is_some() || !remark.is_empty(),
        "type the comment first."
    );
    let entries = entries.iter().map(|&at| &view.book.entries[at]);
    let subjects = entries.clone().map(|entry| {
        (
            view.book.decisions.on(None, Some(&entry.id)),
            Subject::Line(line.clone()),
        )
    });
    let overrules = view.overruled(subjects);
    let to = entries.map(|entry| Recipient {
        submission: Some(entry.submission.id.0.clone()),
        id: Some(entry.id.clone()),
        ..Recipient::default()
    });
    let entry = LogEntry {
        to: to.collect(),
        line: Some(line),
        remark,
        blind,
        overrules,
        ..LogEntry::default()
    };
    state.save(vec![entry])?;
    Ok(address.on_line(None))
}
