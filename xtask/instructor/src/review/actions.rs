//! Handlers for the marking page's forms. Each checks the form against the current state, saves an
//! entry in the marker's file, and returns the address to show next.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use xtask::course::Points;
use xtask::disk::Digest;

use super::address::{Address, Page};
use super::state::ReviewState;
use super::topics::GroupKind;
use super::view::{Scope, View};

use crate::gradebook::Slot;
use crate::gradebook::decisions::{CriterionMark, EntryTime, LogEntry};
use crate::rubric::Criterion;

/// The longest remark.
const MOST_CHARACTERS: usize = 2000;
pub const OVERTAKEN: &str = "this has changed since the page showed it: in another tab, in a file, or by a regrade. \
     The page now shows it as it is. Look, and save again if yours still holds.";

/// The form that marks an answer, or gives a manual mark.
#[derive(Debug, Deserialize)]
pub struct Marked {
    scope: Scope,
    #[serde(default)]
    points: String,
    #[serde(default)]
    remark: String,
    /// Present if the "Remove" button was pressed.
    remove: Option<String>,
    seen: Digest,
    /// The points for each criterion, in fields named by [`criterion_field`].
    #[serde(flatten)]
    criteria: HashMap<String, String>,
}

#[derive(Debug, Deserialize)]
pub struct Undo {
    time: EntryTime,
}

#[derive(Debug, Deserialize)]
pub struct Settle {
    code: String,
}

/// Accepts a flag as it is.
pub fn settle(state: &mut ReviewState, address: &Address, form: &Settle) -> Result<Address> {
    ensure!(state.marker.is_none(), "only the lecturer settles a flag.");
    let book = &state.class.book;
    let entries = book.entries.iter().flat_map(|entry| &entry.flags);
    let mut flags = entries.chain(book.students.iter().flat_map(|student| &student.flags));
    ensure!(
        flags.any(|flag| flag.code == form.code && !flag.is_settled),
        OVERTAKEN
    );
    state.save(vec![LogEntry {
        settles: Some(form.code.clone()),
        ..LogEntry::default()
    }])?;
    Ok(address.clone())
}

pub fn mark(state: &mut ReviewState, address: &Address, form: &Marked) -> Result<Address> {
    let view = View::new(state, address.hides_names);
    let position = view.exactly(address).context(OVERTAKEN)?;
    let slots = view.reach(position, form.scope);
    ensure!(
        view.form_digest(position) == form.seen && !slots.is_empty(),
        OVERTAKEN
    );

    let (slot, subject) = (position.slot, Some(position.topic.subject.to_string()));
    let is_manual = position.group.kind == GroupKind::Team;
    let mut entry = LogEntry {
        question: subject.clone().filter(|_| !is_manual),
        manual: subject.filter(|_| is_manual),
        ..LogEntry::default()
    };
    if form.remove.is_none() {
        ensure!(
            position.group.kind != GroupKind::Passing,
            "the tests give this answer all its points."
        );
        let worth = slot.worth(&view.book.rubric);
        // An answer that was read and left alone has 0. A manual mark may still be to come.
        let unless_typed = (!is_manual).then_some(Points::ZERO);
        let criteria = view.criteria(slot);
        entry.criteria = criterion_marks(criteria, &form.criteria)?;
        entry.points = match criteria {
            [] => number(&form.points, worth, "the points go")?.or(unless_typed),
            _ => entry
                .criteria
                .iter()
                .map(|mark| mark.points)
                .reduce(|sum, points| sum + points),
        };
        entry.out_of = entry.points.map(|_| worth);
        (entry.remark, entry.blind) = remark(view, slot, &form.remark)?;
        ensure!(!entry.is_blank(), "type the points, or a remark.");
        entry.edit = view
            .given(slot)
            .map(|given| given.saved.edit.clone())
            .unwrap_or_default();
    }
    entry.to = view.recipients(&slots, form.scope);
    entry.overrules = view.overruled_on(&slots);
    let stays = entry.points.is_none() && position.group.kind != GroupKind::Passing;
    state.save(vec![entry])?;
    Ok(if stays {
        address.clone()
    } else {
        onward(state, address, slot)
    })
}

/// The name of the form's field for the criterion at `index`.
pub fn criterion_field(index: usize) -> String {
    format!("criterion-{index}")
}

/// The points that were `typed` for each of `criteria`. Empty if none were.
fn criterion_marks(
    criteria: &[Criterion],
    typed: &HashMap<String, String>,
) -> Result<Vec<CriterionMark>> {
    let mut marks = Vec::new();
    for (index, criterion) in criteria.iter().enumerate() {
        let text = typed
            .get(&criterion_field(index))
            .map_or("", String::as_str);
        let points = number(
            text,
            criterion.points,
            &format!("criterion {} goes", index + 1),
        )?;
        marks.extend(points.map(|points| CriterionMark {
            text: criterion.text.clone(),
            points,
            out_of: criterion.points,
        }));
    }
    ensure!(
        marks.is_empty() || marks.len() == criteria.len(),
        "type the points for each criterion, even 0."
    );
    Ok(marks)
}

/// Undoes an action. Returns the address of what the action had marked, except from the history,
/// flags and code pages, which stay open.
pub fn undo(state: &mut ReviewState, address: &Address, form: &Undo) -> Result<Address> {
    let entries = state.marking().entries();
    let undone = entries.iter().find(|entry| entry.time == form.time);
    let undone = undone.filter(|_| !state.marking().undone().contains(&form.time));
    let undone = undone.context("that was already undone, in another tab.")?;
    let slot = View::new(state, address.hides_names).slot_of(undone);
    state.save(vec![LogEntry {
        undoes: Some(form.time),
        ..LogEntry::default()
    }])?;
    let view = View::new(state, address.hides_names);
    let position = view.positions().find(|position| {
        Some(position.slot) == slot && !matches!(address.page, Page::Log | Page::Flags | Page::Code)
    });
    Ok(position.map_or_else(|| address.clone(), |position| view.address(position)))
}

/// Where to go once `slot` is marked.
pub fn onward(state: &ReviewState, address: &Address, slot: Slot) -> Address {
    let view = View::new(state, address.hides_names);
    let next = view.next_open(slot);
    next.map_or_else(
        || address.showing(Page::Mark),
        |position| view.address(position),
    )
}

/// Parses a number from 0 to `most`. An empty field gives `None`. `what` starts the error message.
pub fn number(typed: &str, most: Points, what: &str) -> Result<Option<Points>> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let mark: Points = typed
        .parse()
        .map_err(|error| anyhow!("{error}. Type it as 1.5 or 1,5."))?;
    ensure!(
        (Points::ZERO..=most).contains(&mark),
        "{what} from 0 to {most}, not to {mark}."
    );
    Ok(Some(mark))
}

/// The remark to save for `slot`, and whether it was written with names hidden. If the form had to
/// hide the earlier remark, an empty field keeps that remark.
pub fn remark(view: View, slot: Slot, typed: &str) -> Result<(String, bool)> {
    let unseen = view
        .given(slot)
        .filter(|given| view.remark(&given.remark, given.saved.was_blind).is_none());
    if let Some(given) = unseen.filter(|_| typed.trim().is_empty()) {
        return Ok((given.remark.clone(), false));
    }
    typed_remark(view, typed)
}

/// `typed` as a remark to save, and whether it was written with names hidden.
pub fn typed_remark(view: View, typed: &str) -> Result<(String, bool)> {
    let length = typed.chars().count();
    ensure!(
        length <= MOST_CHARACTERS,
        "a remark has at most {MOST_CHARACTERS} characters, and this one has {length}."
    );
    Ok((
        typed.trim().replace('\r', ""),
        view.hides_names && length > 0,
    ))
}
