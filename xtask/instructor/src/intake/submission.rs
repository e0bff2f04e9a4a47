//! Opens one submission.

use std::fmt;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use xtask::course::{Kit, Person, Track, parse_authors};
use xtask::process::stop_if_interrupted;
use xtask::swap::{Author, TrackFiles};

use super::archive::{self, Budget, MOST_FOLDERS, MOST_NESTED};
use super::ignored::Originals;
use super::node::{self, Node};
use super::pick::{self, Found};
use super::{Parcel, Sender};
use crate::rubric::Rubric;

/// The name that the platform or the folder gave a submission.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SubmissionId(pub String);

impl fmt::Display for SubmissionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something that the instructor should know of a submission.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// A sentence or two.
    pub text: String,
    /// Whether a person has to decide something.
    pub needs_a_look: bool,
}

impl Note {
    /// A note that asks for nothing.
    pub fn info(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            needs_a_look: false,
        }
    }

    /// A note that asks for a person's look.
    pub fn look(text: impl Into<String>) -> Self {
        Self {
            needs_a_look: true,
            ..Self::info(text)
        }
    }
}

/// A student's report.
#[derive(Debug)]
pub struct Report {
    /// Its kind, such as `pdf`.
    pub ending: &'static str,
    /// The file.
    pub bytes: Vec<u8>,
}

/// What a submission says, apart from its marks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Submission {
    /// Its name in every result.
    pub id: SubmissionId,
    /// Who sent it, if it comes from a bulk download.
    pub sender: Option<Sender>,
    /// The people in its `AUTHORS`.
    pub authors: Vec<Person>,
    /// What was unusual in it.
    pub notes: Vec<Note>,
    /// The text of each step of the track that it has, or why it cannot be graded.
    pub code: Result<Vec<Option<String>>, String>,
}

impl Submission {
    /// What a person would call it.
    pub fn name(&self) -> &str {
        match &self.sender {
            // Under blind marking, the number is all that tells them apart.
            Some(sender) if sender.is_blind() => self
                .id
                .0
                .split("_assignsubmission")
                .next()
                .unwrap_or_default(),
            Some(sender) => &sender.name,
            None => &self.id.0,
        }
    }
}

/// Reads submissions to one track.
#[derive(Debug)]
pub struct Intake<'a> {
    track: &'a Track,
    /// Every track of the kit, with its stubs.
    stubs: Vec<(&'a Track, Vec<String>)>,
    originals: Originals,
}

impl<'a> Intake<'a> {
    /// An intake for the track of `files`.
    pub fn new(kit: &'a Kit, files: &TrackFiles<'a>, rubric: &Rubric) -> Result<Self> {
        let with_stubs = |track: &'a Track| {
            let files = TrackFiles::load(kit, track, Author::Reference)?;
            let stubs = track
                .steps
                .iter()
                .map(|step| files.of(step.number).stub.clone());
            Ok((track, stubs.collect()))
        };
        Ok(Self {
            track: files.track,
            stubs: kit.tracks.iter().map(with_stubs).collect::<Result<_>>()?,
            originals: Originals::of(kit, files, rubric)?,
        })
    }

    /// What `parcel` holds. It fails only on Ctrl-C: a fault of the submission is in its `code`.
    pub fn read(&self, parcel: &Parcel) -> Result<(Submission, Option<Report>)> {
        let mut walk = Walk {
            budget: Budget::of_a_submission(),
            found: Vec::new(),
            problems: Vec::new(),
        };
        for (name, node, revision) in &parcel.parts {
            // The submission's own name is left out of the paths, which a student also reads.
            let is_the_root = parcel.sender.is_none() || name.is_empty();
            let place = Place {
                path: if is_the_root {
                    String::new()
                } else {
                    name.clone()
                },
                revision: *revision,
                archives: 0,
            };
            walk.visit(name, node, &place);
        }
        let Walk {
            budget,
            found,
            mut problems,
        } = walk;
        let escapes = budget.escapes.iter().take(3);
        problems
            .extend(escapes.map(|path| {
                format!("The path {path} leads outside its archive, and was ignored.")
            }));

        let mut notes = Vec::new();
        let code = self.code(&found, &mut notes);
        // A file that could not be opened is the likelier cause when nothing was found.
        let code = code.map_err(|error| match problems.is_empty() {
            true => format!("{error:#}"),
            false => format!("{} {error:#}", std::mem::take(&mut problems).join(" ")),
        });
        notes.extend(problems.into_iter().map(Note::look));
        notes.extend(self.originals.note(&found));
        let authors = pick::authors(&found).map(|file| parse_authors(&file.text()?));
        let authors = authors.transpose().unwrap_or_else(|error| {
            notes.push(Note::look(format!("{error:#}")));
            None
        });
        let report = pick::report(&found).unwrap_or_else(|error| {
            notes.push(Note::look(format!("{error:#}.")));
            None
        });
        stop_if_interrupted()?;
        let submission = Submission {
            id: parcel.id.clone(),
            sender: parcel.sender.clone(),
            authors: authors.unwrap_or_default(),
            notes,
            code,
        };
        Ok((submission, report))
    }

    fn code(&self, found: &[Found], notes: &mut Vec<Note>) -> Result<Vec<Option<String>>> {
        let name = &self.track.name;
        let (ours, others): (Vec<_>, Vec<_>) = self
            .stubs
            .iter()
            .partition(|(track, _)| track.name == *name);
        let steps = || self.track.steps.iter().zip(&ours[0].1);
        let code = steps().map(|(step, stub)| pick::step(found, step, stub, notes));
        let code: Vec<Option<String>> = code.collect::<Result<_>>()?;
        let is_work = |(text, (_, stub)): (&Option<String>, (_, &String))| {
            text.as_ref().is_some_and(|text| !pick::is_stub(text, stub))
        };
        if !code.iter().zip(steps()).any(is_work) {
            let other = others
                .iter()
                .find(|(track, stubs)| pick::has_work(found, track, stubs));
            let other = other.map_or(String::new(), |(track, _)| {
                format!(" It has work on {}: is it the wrong track?", track.name)
            });
            if code.iter().all(Option::is_none) {
                let example = self.track.steps[0].module();
                bail!("It has none of the step files of {name}, such as {example}.rs.{other}");
            }
            notes.push(Note::look(format!("No step of {name} is started.{other}")));
        }
        let missing = code
            .iter()
            .zip(steps())
            .filter(|(text, (step, _))| text.is_none() && !step.bonus);
        let missing = Vec::from_iter(missing.map(|(_, (step, _))| step.id.name.as_str()));
        if !missing.is_empty() {
            notes.push(Note::info(format!(
                "No file was sent for {}.",
                missing.join(", ")
            )));
        }
        Ok(code)
    }
}

/// Lists a submission's files, through its folders and archives.
struct Walk {
    budget: Budget,
    found: Vec<Found>,
    /// What could not be opened, as sentences.
    problems: Vec<String>,
}

struct Place {
    path: String,
    revision: u64,
    /// How many archives it is in.
    archives: usize,
}

impl Walk {
    const MOST_PROBLEMS: usize = 5;

    fn visit(&mut self, name: &str, node: &Node, place: &Place) {
        if let Err(error) = self.try_visit(name, node, place)
            && self.problems.len() < Self::MOST_PROBLEMS
        {
            let shown = if place.path.is_empty() {
                name
            } else {
                &place.path
            };
            self.problems
                .push(format!("{shown} cannot be read: {error:#}."));
        }
    }

    fn try_visit(&mut self, name: &str, node: &Node, place: &Place) -> Result<()> {
        ensure!(
            place.path.matches('/').count() < MOST_FOLDERS,
            "it is more than {MOST_FOLDERS} folders deep"
        );
        let mut archives = place.archives;
        let opened;
        let children = match node {
            Node::Link => bail!("it is a link or a device, and those are never opened"),
            Node::Folder(children) => children,
            Node::Directory(path) => {
                opened = node::list(path)?;
                self.budget.spend_entries(opened.len())?;
                &opened
            }
            Node::File(blob) if !archive::is_archive(name, blob) => {
                let path = if place.path.is_empty() {
                    name
                } else {
                    &place.path
                };
                self.found.push(Found {
                    path: path.to_string(),
                    key: format!("/{}", path.to_lowercase()),
                    blob: blob.clone(),
                    revision: place.revision,
                });
                return Ok(());
            }
            Node::File(blob) => {
                archives += 1;
                ensure!(
                    archives <= MOST_NESTED,
                    "it is inside {MOST_NESTED} other archives"
                );
                opened = archive::open(name, blob, &mut self.budget)?.unwrap_or_default();
                &opened
            }
        };
        // These parts of a whole kit are large, and have `build.rs` files and samples of their own.
        let is_a_kit = children.contains_key("exercises");
        let is_skipped = |name: &str| is_a_kit && ["xtask", "vendor", "book"].contains(&name);
        for (name, child) in children.iter().filter(|(name, _)| !is_skipped(name)) {
            let path = format!("{}/{name}", place.path)
                .trim_start_matches('/')
                .to_string();
            self.visit(
                name,
                child,
                &Place {
                    path,
                    archives,
                    ..*place
                },
            );
        }
        Ok(())
    }
}
