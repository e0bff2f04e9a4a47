//! The state as one tab sees it: where it stands, whom its form marks, and what comes next.

use std::borrow::Cow;

use serde::Deserialize;
use xtask::disk::Digest;

use super::address::{Address, Page};
use super::people::entry_of;
use super::state::ReviewState;
use super::topics::{Group, GroupKind, Topic};
use crate::formats::Mark;
use crate::gradebook::decisions::{Evidence, LogEntry, Recipient, Subject, is_for_a_report};
use crate::gradebook::{Entry, Given, Gradebook, Mask, Slot};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub state: &'a ReviewState,
    pub book: &'a Gradebook,
    pub topics: &'a [Topic],
    pub hides_names: bool,
}

/// One answer or one manual mark, with what it belongs to.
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
    /// The group, but for those who are marked apart.
    Group,
    /// The one who is shown, with their partners' copies of the same answer.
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

    /// All that there is to mark, in order.
    pub fn spots(self) -> impl Iterator<Item = Position<'a>> + Clone {
        self.topics.iter().flat_map(Position::all_of)
    }

    /// What `address` names, unless it is gone.
    pub fn exactly(self, address: &Address) -> Option<Position<'a>> {
        let topic = self
            .topics
            .iter()
            .find(|topic| topic.key == address.topic)?;
        Position::all_of(topic)
            .find(|spot| self.state.class.people.handle(spot.slot) == address.who)
    }

    /// What `address` names, or else the best place to start.
    pub fn nearest(self, address: &Address) -> Option<Position<'a>> {
        let topic = self.topics.iter().find(|topic| topic.key == address.topic);
        (self.exactly(address))
            .or_else(|| self.start(Position::all_of(topic?)))
            .or_else(|| self.start(self.spots()))
    }

    /// The first of `spots` that is open, or else the first.
    pub fn start(
        self,
        mut spots: impl Iterator<Item = Position<'a>> + Clone,
    ) -> Option<Position<'a>> {
        spots
            .clone()
            .find(|&spot| self.is_open(spot))
            .or(spots.next())
    }

    /// The next one that is open after `slot`, going round.
    pub fn next_open(self, slot: Slot) -> Option<Position<'a>> {
        let after = self.spots().skip_while(|spot| spot.slot != slot).skip(1);
        after.chain(self.spots()).find(|&spot| self.is_open(spot))
    }

    pub fn address(self, spot: Position) -> Address {
        Address {
            topic: spot.topic.key.clone(),
            who: self.state.class.people.handle(spot.slot).into(),
            page: Page::Mark,
            hides_names: self.hides_names,
        }
    }

    pub fn given(self, slot: Slot) -> Option<&'a Given> {
        self.book.given.get(&slot)
    }

    pub fn is_flagged(self, slot: Slot) -> bool {
        self.given(slot)
            .is_some_and(|given| !given.changes.is_empty())
    }

    /// Whether it waits for the instructor.
    pub fn is_open(self, spot: Position) -> bool {
        let given = self.given(spot.slot);
        let is_marked = given.is_some_and(|given| given.points.is_some());
        let is_settled = match spot.slot {
            Slot::Answer { .. } => spot.group.kind == GroupKind::Unwritten,
            Slot::Manual { student, .. } => {
                self.book.students[student].entry.is_none()
                    || self.book.adjustment(spot.slot).is_some()
            }
        };
        self.is_flagged(spot.slot) || !(is_marked || is_settled)
    }

    /// Whom an entry of `marking.toml` is for, when it marks `slots` together. A manual mark that
    /// partners share is their submission's, and so is a report's. Any other is its student's.
    pub fn recipients(self, slots: &[Slot], scope: Scope) -> Vec<Recipient> {
        let mut all: Vec<Recipient> = Vec::new();
        for &slot in slots {
            let Evidence {
                work,
                verdict,
                adjustment,
                ..
            } = self.book.evidence(slot);
            let alone = match scope {
                Scope::Group => false,
                Scope::One => true,
                Scope::Alike => self.given(slot).is_some_and(|given| given.saved.is_alone),
            };
            let mut to = Recipient {
                work,
                verdict,
                adjustment,
                alone,
                ..Recipient::default()
            };
            let entry = entry_of(self.book, slot).map(|at| &self.book.entries[at]);
            if let Slot::Manual { student, part } = slot {
                let is_shared = slots.len() > 1
                    || is_for_a_report(&slot.subject(&self.book.rubric).to_string());
                let has_all = |entry: &&Entry| {
                    entry
                        .students
                        .iter()
                        .all(|&student| slots.contains(&Slot::Manual { student, part }))
                };
                match entry
                    .filter(has_all)
                    .filter(|_| is_shared && scope == Scope::Group)
                {
                    Some(entry) => to.team = self.book.facts_of(entry).team,
                    None => {
                        let student = &self.book.students[student];
                        all.push(Recipient {
                            student: Some(student.label()),
                            id: Some(student.id.clone()),
                            ..to
                        });
                        continue;
                    }
                }
            }
            all.extend(entry.map(|entry| Recipient {
                submission: Some(entry.submission.id.0.clone()),
                id: Some(entry.id.clone()),
                ..to
            }));
        }
        all.dedup();
        all
    }

    /// The first answer or manual mark that `entry` is for, if the class has it.
    pub fn slot_of(self, entry: &LogEntry) -> Option<Slot> {
        let (book, rubric) = (self.book, &self.book.rubric);
        let decision = entry
            .decisions(rubric, &book.records.roster)
            .ok()?
            .into_iter()
            .next()?;
        let at = book
            .entries
            .iter()
            .position(|entry| entry.id == decision.owner);
        match &decision.subject {
            Subject::Question(name) => {
                let (step, question, _) = rubric.questions().find(|(.., other)| other == name)?;
                Some(Slot::Answer {
                    entry: at?,
                    step,
                    question,
                })
            }
            Subject::Manual(name) => Some(Slot::Manual {
                student: book.students.iter().position(|student| {
                    student.id == decision.owner || (at.is_some() && student.entry == at)
                })?,
                part: rubric.manual.keys().position(|other| other == name)?,
            }),
            _ => None,
        }
    }

    /// Whether a mark for its group passes it by. A correction may already make up for the mistake.
    pub fn is_apart(self, slot: Slot) -> bool {
        self.given(slot).is_some_and(|given| given.saved.is_alone)
            || self.book.adjustment(slot).is_some()
    }

    /// `slot`, and the same answer in each other copy that its team handed in. Some platforms give
    /// every partner a copy, and they must not be marked apart by accident.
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

    /// Those whom the form at `spot` marks in `scope`. It is empty if that is not on offer.
    pub fn reach(self, spot: Position<'a>, scope: Scope) -> Vec<Slot> {
        let mut slots = match scope {
            Scope::One => self.with_twins(spot.slot),
            Scope::Group if spot.group.kind == GroupKind::Passing => spot.group.slots.clone(),
            Scope::Group => {
                let slots = spot.group.slots.iter().copied();
                slots.filter(|&slot| !self.is_apart(slot)).collect()
            }
            Scope::Alike => {
                let ours = self
                    .reusable(spot.slot)
                    .filter(|(_, remark)| !remark.is_empty());
                let slots = Position::all_of(spot.topic).map(|other| other.slot);
                slots
                    .filter(|&slot| ours.is_some() && self.reusable(slot) == ours)
                    .collect()
            }
        };
        if !slots.contains(&spot.slot) {
            slots.clear();
        }
        slots
    }

    /// The points and the remark of `slot`, unless they are in doubt, belong to an edit, or are hidden.
    pub fn reusable(self, slot: Slot) -> Option<(Mark, &'a str)> {
        let given = self
            .given(slot)
            .filter(|given| given.changes.is_empty() && given.saved.edit.is_empty())?;
        Some((
            given.points?,
            self.remark(&given.remark, given.saved.was_blind)?,
        ))
    }

    /// Stands for all that the form at `spot` could overwrite, and for what it was filled in for.
    pub fn state_of_form(self, spot: Position<'a>) -> Digest {
        let alike = self.reach(spot, Scope::Alike);
        self.state(
            spot.group
                .slots
                .iter()
                .copied()
                .chain(alike)
                .chain(self.with_twins(spot.slot)),
        )
    }

    /// Stands for the marks of `slots`, and for the work and the adjustments under them.
    pub fn state(self, slots: impl Iterator<Item = Slot>) -> Digest {
        Digest::of(slots.map(|slot| {
            let given = self
                .given(slot)
                .map(|given| (given.saved.time, given.points, &given.remark));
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

    /// A `remark`, unless names are hidden and it may have one. It may if it was not written blind.
    pub fn remark(self, remark: &'a str, was_blind: bool) -> Option<&'a str> {
        let is_safe = remark.is_empty() || (was_blind && !self.state.class.names.are_in(remark));
        (!self.hides_names || is_safe).then_some(remark)
    }

    /// What hides the people in the submission at this place, if they are to be hidden.
    pub fn mask(self, at: usize) -> Option<Mask<'a>> {
        self.hides_names
            .then(|| Mask::new(&self.state.class.names, &self.book.entries[at]))
    }

    /// That submission, as this tab may see it.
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
