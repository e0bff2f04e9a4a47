//! The class that is being marked, reloaded whenever the folder of results changes.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use xtask::course::Kit;
use xtask::disk::Digest;
use xtask::verdict::StepVerdict;

use super::people::People;
use super::share::Share;
use super::topics::{Group, GroupKind, Topic, topics};
use crate::gradebook::decisions::{Changed, LineChange, LogEntry};
use crate::gradebook::{Adjustments, Gradebook, Marker, Marking, Names, Roster};
use crate::results::{self, Assignment};

pub struct ReviewState {
    pub out: PathBuf,
    /// Who is marking. `None` for the lecturer.
    pub marker: Option<Marker>,
    pub share: Share,
    pub class: LoadedClass,
    /// Incremented at every change, so that a tab can tell that it is stale.
    pub version: u64,
    /// Why reloading the class failed. The last good load is shown meanwhile.
    pub class_fault: Option<String>,
    /// Why a file of marks cannot be used. Nothing is saved meanwhile.
    pub marking_fault: Option<String>,
    /// How many entries were lost from `marking.toml` and restored, since the last save.
    pub restored: usize,
    /// The files as they were at the last attempt to read the class.
    stamp: Stamp,
}

/// The gradebook, and what is derived from it once per load.
pub struct LoadedClass {
    pub book: Gradebook,
    pub assignment: Assignment,
    pub people: People,
    pub names: Names,
    /// The edits that were judged, by the key in their address.
    pub trials: HashMap<String, Trial>,
    /// The topics sorted by name, and the same topics sorted by pseudonym.
    topics: [Vec<Topic>; 2],
}

/// An edit of one step of one submission, judged.
pub struct Trial {
    pub entry: usize,
    pub step: usize,
    pub edit: Vec<LineChange>,
    pub verdict: StepVerdict,
}

/// Modification times and a hash, to detect a change to the results, the roster or the adjustments.
/// `marking.toml` is checked separately.
#[derive(PartialEq, Eq)]
struct Stamp {
    changed: Vec<Option<SystemTime>>,
    adjustments: Digest,
}

impl Stamp {
    fn of(out: &Path) -> Self {
        let changed = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let files = results::run_files(out)
            .into_iter()
            .chain([out.join(Roster::FILE)]);
        Self {
            changed: files.map(changed).collect(),
            adjustments: Adjustments::digest_in(out),
        }
    }
}

impl LoadedClass {
    fn load(kit: &Kit, out: &Path, marker: Option<&Marker>, share: &Share) -> Result<Self> {
        let (book, assignment) = results::reopen_as(kit, out, marker)?;
        let people = People::of(&book);
        let mut named = topics(&book);
        share.narrow(&book, &mut named)?;
        let mut hidden = named.clone();
        for topic in &mut hidden {
            for group in &mut topic.groups {
                group.slots.sort_by_key(|&slot| people.rank(&book, slot));
            }
            if topic.step.is_none() {
                topic
                    .groups
                    .sort_by_key(|team| people.rank(&book, team.slots[0]));
            }
        }
        Ok(Self {
            names: Names::of(&book),
            book,
            assignment,
            people,
            trials: HashMap::new(),
            topics: [named, hidden],
        })
    }

    pub fn topics(&self, hides_names: bool) -> &[Topic] {
        &self.topics[usize::from(hides_names)]
    }
}

impl ReviewState {
    pub fn open(kit: &Kit, out: &Path, marker: Option<Marker>, share: Share) -> Result<Self> {
        let stamp = Stamp::of(out);
        let class = LoadedClass::load(kit, out, marker.as_ref(), &share)?;
        let mut state = Self {
            out: out.to_path_buf(),
            restored: class.book.records.marking.restored,
            marker,
            share,
            class,
            version: 0,
            class_fault: None,
            marking_fault: None,
            stamp,
        };
        state.show_changes();
        Ok(state)
    }

    pub fn marking(&self) -> &Marking {
        &self.class.book.records.marking
    }

    /// Reloads whatever `grade`, a spreadsheet or an editor has changed on disk.
    pub fn refresh(&mut self, kit: &Kit) {
        let in_words = |error| format!("{error:#}");
        let stamp = Stamp::of(&self.out);
        if stamp != self.stamp {
            self.stamp = stamp;
            self.class_fault = LoadedClass::load(kit, &self.out, self.marker.as_ref(), &self.share)
                .map(|class| self.class = class)
                .err()
                .map(in_words);
            self.show_changes();
        }
        if !self.marking().is_current() || self.marking_fault.is_some() {
            let read = Marking::repair(&self.out, self.marker.as_ref(), &[]).and_then(|marking| {
                self.restored += marking.restored;
                self.class.book.records.marking = marking;
                self.class.book.mark_again()
            });
            let fault = read.err().map(in_words);
            if fault.is_none() || fault != self.marking_fault {
                self.marking_fault = fault;
                self.show_changes();
            }
        }
    }

    /// Appends the entries of one action to the marker's file, and recomputes the marks.
    pub fn save(&mut self, entries: Vec<LogEntry>) -> Result<()> {
        let saved = self.class.book.records.marking.add(entries);
        let marked = self.class.book.mark_again();
        self.restored = 0;
        self.show_changes();
        saved.and(marked)
    }

    /// Makes the next refresh retry a failed load. Call this after a successful export, which shows
    /// that the fault is gone.
    pub fn forget_fault(&mut self) {
        if self.class_fault.is_some() {
            self.stamp.changed.clear();
        }
    }

    /// Whether the exports need no rewriting. Only the lecturer's `review` writes them, so that two
    /// machines never write one file.
    pub fn is_exported(&self) -> bool {
        self.marker.is_some()
            || (self.class_fault.is_none()
                && results::is_exported(&self.out, &self.class.book.records))
    }

    /// Increments `version` so that open tabs update, and rebuilds the groups of passing answers.
    fn show_changes(&mut self) {
        let LoadedClass {
            book,
            people,
            topics,
            ..
        } = &mut self.class;
        self.version += 1;
        // An answer that passes is listed only for as long as it has a mark to remove.
        let passing = book.given.iter().filter(|(slot, given)| {
            given.changes.contains(&Changed::Passes) && self.share.has(book, **slot)
        });
        let mut passing: Vec<_> = passing
            .map(|(&slot, _)| (slot.subject(&book.rubric), slot))
            .collect();
        passing.sort_by_key(|&(_, slot)| people.rank(book, slot));
        for topic in topics.iter_mut().flatten() {
            topic
                .groups
                .retain(|group| group.kind != GroupKind::Passing);
            let ours = passing
                .iter()
                .filter(|(subject, _)| *subject == topic.subject);
            let slots: Vec<_> = ours.map(|&(_, slot)| slot).collect();
            if !slots.is_empty() {
                let (kind, label) = (GroupKind::Passing, "passes now".into());
                topic.groups.push(Group { kind, label, slots });
            }
        }
    }
}
