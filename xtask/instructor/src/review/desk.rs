//! The class that is being marked, kept in step with the folder of results.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use xtask::disk::Digest;

use super::mend::{Original, Trial};
use super::people::People;
use super::topics::{Group, Kind, Topic, topics};
use crate::export::Locale;
use crate::gradebook::marking::{Finder, Flag, HandMarks, LogEntry};
use crate::gradebook::{Adjustments, Gradebook, History, Marking, Worksheet};
use crate::grading::Run;

pub struct Desk {
    pub out: PathBuf,
    pub class: Class,
    pub marking: Marking,
    pub marks: HandMarks,
    /// It grows with every change, so that a tab can tell that it is behind.
    pub version: u64,
    /// Why the class cannot be read again. Until it can, the last good one is shown.
    pub class_fault: Option<String>,
    /// Why `marking.toml` cannot be read. Until it can, nothing is saved.
    pub marking_fault: Option<String>,
    /// How many entries the file has lost and got back, since the last one was saved.
    pub restored: usize,
    /// The files as they were at the last attempt to read the class.
    stamp: Stamp,
}

/// What only a run or a spreadsheet changes.
pub struct Class {
    /// It has no mark from `marking.toml`, so that an entry needs no new gradebook.
    pub book: Gradebook,
    pub finder: Finder,
    pub people: People,
    pub rubric_file: Option<PathBuf>,
    /// One for each submission.
    pub originals: Vec<Original>,
    /// The edits that were judged, by their keys.
    pub trials: HashMap<String, Trial>,
    /// Twice: in the order of the names, and in one that hides them.
    topics: [Vec<Topic>; 2],
}

#[derive(PartialEq, Eq)]
struct Stamp {
    changed: [Option<SystemTime>; 2],
    adjustments: Digest,
}

impl Stamp {
    fn of(out: &Path) -> Self {
        let changed = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
        Self {
            changed: [Run::path(out), Worksheet::kept_path(out)].map(changed),
            adjustments: Adjustments::digest_in(out),
        }
    }
}

impl Class {
    fn load(out: &Path) -> Result<Self> {
        let run = Run::load(out)?;
        let adjustments = Adjustments::load(out, &run.rubric, Locale::default().separator())?;
        let worksheet = Worksheet::named_or_kept(out, None, None)?;
        let originals = run.submissions.iter().map(Original::of).collect();
        let rubric_file = run.rubric_file.clone();
        let book = Gradebook::new(
            run,
            &adjustments,
            worksheet.as_ref(),
            &mut History::load(out)?,
        )?;
        let people = People::of(&book);
        let named = topics(&book);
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
            finder: Finder::new(&book),
            book,
            people,
            rubric_file,
            originals,
            trials: HashMap::new(),
            topics: [named, hidden],
        })
    }

    pub fn topics(&self, hides_names: bool) -> &[Topic] {
        &self.topics[usize::from(hides_names)]
    }
}

impl Desk {
    pub fn open(out: &Path) -> Result<Self> {
        let stamp = Stamp::of(out);
        let class = Class::load(out)?;
        let marking = Marking::repair(out, &[])?;
        let mut desk = Self {
            out: out.to_path_buf(),
            class,
            restored: marking.restored,
            marking,
            marks: HandMarks::default(),
            version: 0,
            class_fault: None,
            marking_fault: None,
            stamp,
        };
        desk.resolve();
        Ok(desk)
    }

    /// Reads again whatever a run, a spreadsheet or an editor has changed.
    pub fn refresh(&mut self) {
        let in_words = |error| format!("{error:#}");
        let stamp = Stamp::of(&self.out);
        if stamp != self.stamp {
            self.stamp = stamp;
            self.class_fault = Class::load(&self.out)
                .map(|class| self.class = class)
                .err()
                .map(in_words);
            self.resolve();
        }
        if !self.marking.is_current() || self.marking_fault.is_some() {
            let read = Marking::repair(&self.out, &[]).map(|marking| {
                self.restored += marking.restored;
                self.marking = marking;
            });
            let fault = read.err().map(in_words);
            if fault.is_none() || fault != self.marking_fault {
                self.marking_fault = fault;
                self.resolve();
            }
        }
    }

    /// Saves one action.
    pub fn save(&mut self, entries: Vec<LogEntry>) -> Result<()> {
        let saved = self.marking.add(entries);
        self.restored = 0;
        self.resolve();
        saved
    }

    /// Whether the exports were written from the marks and the adjustments as they are now.
    pub fn is_exported(&self) -> bool {
        self.marking.is_exported(&self.stamp.adjustments)
    }

    fn resolve(&mut self) {
        let Class {
            book,
            finder,
            people,
            topics,
            ..
        } = &mut self.class;
        self.marks = HandMarks::new(&self.marking, book, finder);
        self.version += 1;
        // An answer that passes is listed only for as long as it has a mark to remove.
        let passing = self
            .marks
            .given
            .iter()
            .filter(|(_, given)| given.flags.contains(&Flag::Passes));
        let mut passing: Vec<_> = passing
            .map(|(&slot, _)| (slot.subject(&book.rubric), slot))
            .collect();
        passing.sort_by_key(|&(_, slot)| people.rank(book, slot));
        for topic in topics.iter_mut().flatten() {
            topic.groups.retain(|group| group.kind != Kind::Passing);
            let ours = passing
                .iter()
                .filter(|(subject, _)| *subject == topic.subject);
            let slots: Vec<_> = ours.map(|&(_, slot)| slot).collect();
            if !slots.is_empty() {
                let (kind, label) = (Kind::Passing, "passes now".into());
                topic.groups.push(Group { kind, label, slots });
            }
        }
    }
}
