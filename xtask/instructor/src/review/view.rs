//! Queries on the review's state for one browser tab: which answer the tab shows, whom its form
//! marks, and what comes next. A tab may hide names.

use std::borrow::Cow;

use serde::Deserialize;
use xtask::course::Points;
use xtask::disk::Digest;

use super::address::{Address, Page};
use super::state::ReviewState;
use super::topics::{Group, GroupKind, Topic};

use crate::gradebook::decisions::Evidence;
use crate::gradebook::{Entry, Given, Gradebook, Mask, Opinion, Slot};
use crate::rubric::Criterion;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub state: &'a ReviewState,
    pub book: &'a Gradebook,
    pub topics: &'a [Topic],
    pub hides_names: bool,
}

/// One answer or manual mark, with its topic and group.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub topic: &'a Topic,
    pub group: &'a Group,
    pub slot: Slot,
}

/// Whom a form marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// The whole group, except those marked separately: see [`View::is_apart`].
    Group,
    /// Only the answer shown, and partners' copies of that answer.
    One,
    /// All who have the same points and remark on this topic, in any group.
    Alike,
}

impl<'a> View<'a> {
    pub fn new(state: &'a ReviewState, hides_names: bool) -> Self {
        Self {
            state,
            book: &state.class.book,
            topics: state.class.topics(hides_names),
            hides_names,
        }
    }

    /// Every answer and manual mark, in marking order.
    pub fn positions(self) -> impl Iterator<Item = Position<'a>> + Clone {
        self.topics.iter().flat_map(Position::all_of)
    }

    /// The position that `address` names, or `None` if it is gone.
    pub fn exactly(self, address: &Address) -> Option<Position<'a>> {
        let topic = self
            .topics
            .iter()
            .find(|topic| topic.key == address.topic)?;
        Position::all_of(topic)
            .find(|position| self.state.class.people.handle(position.slot) == address.who)
    }

    /// Like [`Self::exactly`], but falls back to the start of the topic, then of all topics.
    pub fn nearest(self, address: &Address) -> Option<Position<'a>> {
        let topic = self.topics.iter().find(|topic| topic.key == address.topic);
        (self.exactly(address))
            .or_else(|| self.start(Position::all_of(topic?)))
            .or_else(|| self.start(self.positions()))
    }

    /// The first of `positions` that is still to mark, or else the very first.
    pub fn start(
        self,
        mut positions: impl Iterator<Item = Position<'a>> + Clone,
    ) -> Option<Position<'a>> {
        positions
            .clone()
            .find(|&position| self.is_open(position))
            .or(positions.next())
    }

    /// The next position to mark after `slot`. Those of its own topic come first, even if earlier.
    pub fn next_open(self, slot: Slot) -> Option<Position<'a>> {
        let after = self
            .positions()
            .skip_while(|position| position.slot != slot)
            .skip(1);
        let subject = slot.subject(&self.book.rubric);
        let mut others = after
            .chain(self.positions())
            .filter(|&position| self.is_open(position));
        let is_in_topic =
            |position: &Position| position.topic.subject == subject && position.slot != slot;
        others.clone().find(is_in_topic).or_else(|| others.next())
    }

    pub fn address(self, position: Position) -> Address {
        Address {
            topic: position.topic.key.clone(),
            who: self.state.class.people.handle(position.slot).into(),
            page: Page::Mark,
            hides_names: self.hides_names,
            line: None,
        }
    }

    /// The criteria of the manual mark at `slot`. Empty if the rubric has none for it.
    pub fn criteria(self, slot: Slot) -> &'a [Criterion] {
        let criteria = self
            .book
            .rubric
            .criteria
            .get(&slot.subject(&self.book.rubric).to_string());
        criteria.map_or(&[], Vec::as_slice)
    }

    pub fn given(self, slot: Slot) -> Option<&'a Given> {
        self.book.given.get(&slot)
    }

    /// Whether the mark of `slot` has to be saved again: its evidence has changed, or the lecturer
    /// has to choose between markers.
    pub fn is_flagged(self, slot: Slot) -> bool {
        self.given(slot).is_some_and(|given| {
            !given.changes.is_empty() || (given.is_disputed && self.is_lecturer())
        })
    }

    pub fn is_lecturer(self) -> bool {
        self.state.marker.is_none()
    }

    /// Whether `opinion` is that of the person who is marking.
    pub fn is_own(self, opinion: &Opinion) -> bool {
        opinion.marker.as_ref() == self.state.marker.as_ref().map(|marker| &marker.name)
    }

    /// Whether `position` is still to mark, or has changed since it was marked.
    pub fn is_open(self, position: Position) -> bool {
        let given = self.given(position.slot);
        let is_marked = given.is_some_and(|given| given.points.is_some());
        let is_settled = match position.slot {
            Slot::Answer { .. } => position.group.kind == GroupKind::Unwritten,
            Slot::Manual { student, .. } => {
                self.book.students[student].entry.is_none()
                    || self.book.adjustment(position.slot).is_some()
            }
        };
        self.is_flagged(position.slot) || !(is_marked || is_settled)
    }

    /// Whether a mark for the whole group skips `slot`: it was marked alone, or has an adjustment
    /// that may already make up for the mistake.
    pub fn is_apart(self, slot: Slot) -> bool {
        self.given(slot).is_some_and(|given| given.saved.is_alone)
            || self.book.adjustment(slot).is_some()
    }

    /// `slot`, and the same answer in each other copy that its team handed in. Some platforms give
    /// every partner a copy, and the copies must not get different marks by accident.
    pub fn with_twins(self, slot: Slot) -> Vec<Slot> {
        let Slot::Answer {
            entry: ours,
            step,
            question,
        } = slot
        else {
            return vec![slot];
        };
        let basis = |slot| {
            let Evidence { work, verdict, .. } = self.book.evidence(slot);
            (work, verdict)
        };
        let Gradebook { teams, entries, .. } = self.book;
        let team = (0..entries.len())
            .filter(|&at| teams[at] == teams[ours] && step < entries[at].steps.len());
        let slots = team.map(|entry| Slot::Answer {
            entry,
            step,
            question,
        });
        slots.filter(|&other| basis(other) == basis(slot)).collect()
    }

    /// The slots that the form at `position` marks in `scope`. Empty if that scope is not on offer.
    pub fn reach(self, position: Position<'a>, scope: Scope) -> Vec<Slot> {
        let mut slots = match scope {
            Scope::One => self.with_twins(position.slot),
            Scope::Group if position.group.kind == GroupKind::Passing => {
                position.group.slots.clone()
            }
            Scope::Group => {
                let slots = position.group.slots.iter().copied();
                slots.filter(|&slot| !self.is_apart(slot)).collect()
            }
            Scope::Alike => {
                let ours = self
                    .reusable(position.slot)
                    .filter(|(_, remark)| !remark.is_empty());
                let slots = Position::all_of(position.topic).map(|other| other.slot);
                slots
                    .filter(|&slot| ours.is_some() && self.reusable(slot) == ours)
                    .collect()
            }
        };
        if !slots.contains(&position.slot) {
            slots.clear();
        }
        slots
    }

    /// The points and remark of `slot`, for reuse on other answers. `None` if the mark is flagged,
    /// belongs to an edit, or has a hidden remark.
    pub fn reusable(self, slot: Slot) -> Option<(Points, &'a str)> {
        let given = self.given(slot).filter(|given| {
            given.changes.is_empty() && !given.is_disputed && given.saved.edit.is_empty()
        })?;
        Some((
            given.points?,
            self.remark(&given.remark, given.saved.was_blind)?,
        ))
    }

    /// A hash of every mark that the form at `position` could overwrite, and of the work being
    /// marked, to detect a stale tab.
    pub fn form_digest(self, position: Position<'a>) -> Digest {
        let alike = self.reach(position, Scope::Alike);
        self.marks_digest(
            position
                .group
                .slots
                .iter()
                .copied()
                .chain(alike)
                .chain(self.with_twins(position.slot)),
        )
    }

    /// A hash of the marks of `slots`, and of the work and adjustments that they rest on.
    pub fn marks_digest(self, slots: impl Iterator<Item = Slot>) -> Digest {
        Digest::of(slots.map(|slot| {
            let given = self.given(slot).map(|given| {
                (
                    given.saved.time,
                    given.points,
                    &given.remark,
                    &given.opinions,
                )
            });
            format!(
                "{} {:?} {given:?} {}",
                self.state.class.people.handle(slot),
                self.book.evidence(slot),
                slot.worth(&self.book.rubric)
            )
        }))
    }

    pub fn name(self, slot: Slot) -> String {
        self.state
            .class
            .people
            .name(self.book, slot, self.hides_names)
    }

    /// `remark`, unless names are hidden and it may contain one. Only a remark that was written
    /// blind and has no known name counts as safe.
    pub fn remark(self, remark: &'a str, was_blind: bool) -> Option<&'a str> {
        let is_safe = remark.is_empty() || (was_blind && !self.state.class.names.are_in(remark));
        (!self.hides_names || is_safe).then_some(remark)
    }

    /// The mask that hides names in the submission at index `at`, if this tab hides names.
    pub fn mask(self, at: usize) -> Option<Mask<'a>> {
        self.hides_names
            .then(|| Mask::new(&self.state.class.names, &self.book.entries[at]))
    }

    /// The submission at index `at`, masked if this tab hides names.
    pub fn entry(self, at: usize) -> Cow<'a, Entry> {
        let entry = &self.book.entries[at];
        self.mask(at)
            .map_or(Cow::Borrowed(entry), |mask| Cow::Owned(mask.entry(entry)))
    }
}

impl<'a> Position<'a> {
    pub fn all_of(topic: &'a Topic) -> impl Iterator<Item = Self> + Clone {
        topic
            .groups
            .iter()
            .flat_map(move |group| Self::all_in(topic, group))
    }

    pub fn all_in(topic: &'a Topic, group: &'a Group) -> impl Iterator<Item = Self> + Clone {
        group
            .slots
            .iter()
            .map(move |&slot| Self { topic, group, slot })
    }
}
