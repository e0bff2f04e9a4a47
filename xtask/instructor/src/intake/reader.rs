//! Reads one submission: its step files, authors and report, with notes on anything unusual.

use std::cell::LazyCell;

use anyhow::Result;
use serde::Deserialize;
use xtask::course::{Kit, Step, StepId, Track, parse_versioned};
use xtask::disk::Digest;
use xtask::mix::{AnswerSet, OwnFile, TrackFiles};
use xtask::process::stop_if_interrupted;
use xtask::student::{Person, ReportTemplates, parse_authors};

use super::ignored::Originals;
use super::pick::{self, Found};
use super::submission::cause_of;
use super::{CloneDue, Concern, Note, RawSubmission, Report, Submission, clone, passed_over, walk};
use crate::rubric::{Due, Rubric};

/// The format version of the archives that `cargo xtask submit` makes.
const SUBMISSION_FORMAT: u32 = 1;

/// The `submission.toml` in an archive from `cargo xtask submit`.
#[derive(Deserialize)]
struct Description {
    track: Option<String>,
}

/// Reads submissions to one track.
#[derive(Debug)]
pub struct Intake<'a> {
    track: &'a Track,
    files: TrackFiles<'a>,
    /// Every track of the kit, with its stubs.
    stubs: Vec<(&'a Track, Vec<String>)>,
    helpers: Option<OwnFile>,
    playground: Option<OwnFile>,
    originals: Originals,

    templates: ReportTemplates,
    rubric: Rubric,
}

impl<'a> Intake<'a> {
    /// An intake for the track of `files`.
    pub fn new(kit: &'a Kit, files: &TrackFiles<'a>, rubric: &Rubric) -> Result<Self> {
        let with_stubs = |track: &'a Track| {
            let files = TrackFiles::load(kit, track, AnswerSet::Reference)?;
            let stubs = track
                .steps
                .iter()
                .map(|step| files.of(step.number).stub.clone());
            Ok((track, stubs.collect()))
        };
        Ok(Self {
            track: files.track,
            files: TrackFiles::load(kit, files.track, AnswerSet::Reference)?,
            stubs: kit.tracks.iter().map(with_stubs).collect::<Result<_>>()?,
            helpers: files.helpers.clone(),
            playground: files.playground.clone(),
            originals: Originals::of(kit, files, rubric)?,

            templates: ReportTemplates::of(kit)?.and(crate::translation::report_templates(kit)?),
            rubric: rubric.clone(),
        })
    }

    /// Reads `raw`. A clone is read as it was at `due`. Fails only on Ctrl-C: a problem with the
    /// submission is returned in its `code`.
    pub fn read(
        &self,
        raw: &RawSubmission,
        due: Option<Due>,
    ) -> Result<(Submission, Option<Report>)> {
        let Some(git) = &raw.git else {
            return self.read_files(raw);
        };
        let steps = self.track.steps.iter();
        let stubs = Vec::from_iter(steps.map(|step| (&step.id, &self.files.of(step.number).stub)));
        let mut opened = clone::open(raw, git, due, &stubs, |raw| self.read_files(raw))?;
        opened.0.clone = Some(CloneDue { due });
        Ok(opened)
    }

    fn read_files(&self, raw: &RawSubmission) -> Result<(Submission, Option<Report>)> {
        let listing = walk::files_of(raw);
        let signed = pick::authors(&listing.found).map(|file| file.text().unwrap_or_default());
        let paths = Digest::of(listing.paths());
        let (found, skipped) = (listing.found, listing.skipped);
        let mut problems = Vec::from_iter(listing.problems.into_iter().map(|(_, note)| note));
        let mut notes: Vec<Note> = raw.note.iter().cloned().collect();
        let code = self.code(&found, !problems.is_empty(), &mut notes);
        // A file that could not be opened is the likelier cause when nothing was found.
        let reasons = Vec::from_iter(code.as_ref().err().into_iter().flat_map(|last| {
            let first = std::mem::take(&mut problems);
            first.into_iter().chain(last.iter().cloned())
        }));
        let told = reasons
            .iter()
            .filter_map(|note| note.for_student.as_deref());
        let reason_for_student = code.is_err().then(|| Vec::from_iter(told).join(" "));
        let texts = reasons.iter().map(|note| note.text.as_str());
        let code = code.map_err(|_| Vec::from_iter(texts).join(" "));
        notes.extend(problems);
        notes.extend(self.originals.note(&found));
        let graded = code.as_deref().unwrap_or_default();
        notes.extend(passed_over::note(&self.files, &found, &skipped, graded));
        notes.extend(self.note_on_description(&found));
        let [helpers, playground] = [&self.helpers, &self.playground]
            .map(|own| pick::own_file(&found, own.as_ref()?, &mut notes));
        let authors = signed.map_or(Vec::new(), |text| authors(&text, &mut notes));
        let report = pick::report(&found, &self.templates).unwrap_or_else(|error| {
            notes.push(Note::look(format!("{error:#}.")).shared());
            None
        });
        stop_if_interrupted()?;
        let submission = Submission {
            id: raw.id.clone(),
            sender: raw.sender.clone(),
            authors,
            input: raw.input.clone(),
            version: Some(Digest::of(
                graded.iter().flatten().chain([&paths.to_string()]),
            )),
            report: None,
            notes,
            code,
            reason_for_student,
            helpers,
            playground,
            editions: Vec::new(),
            commit: None,
            clone: None,
        };
        Ok((submission, report))
    }

    /// A note if `submit` made the archive for another track, or in a later format.
    fn note_on_description(&self, found: &[Found]) -> Option<Note> {
        let files = found
            .iter()
            .filter(|file| file.key.ends_with("/submission.toml"));
        let mut first = None;
        for file in files {
            let read = file
                .text()
                .and_then(|text| parse_versioned(&text, SUBMISSION_FORMAT));
            first.get_or_insert(match read {
                Ok(Description { track: Some(other) }) if other != self.track.name.as_str() => {
                    let text = format!(
                        "It was made by `submit` for the track {other}, and graded as {}.",
                        self.track.name
                    );
                    Note::new(
                        Concern::Track,
                        text + " Grade it with that track, into another folder.",
                    )
                }
                Ok(_) => return None,
                Err(error) => Note::look(format!("{}: {error:#}", file.path)),
            });
        }
        first
    }

    /// The text of each step, or why there is nothing to grade. `is_partial` says that some of the
    /// submission could not be opened.
    fn code(
        &self,
        found: &[Found],
        is_partial: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Option<String>>, Vec<Note>> {
        let name = &self.track.name;
        let (ours, others): (Vec<_>, Vec<_>) = self
            .stubs
            .iter()
            .partition(|(track, _)| track.name == *name);
        let steps = || self.track.steps.iter().zip(&ours[0].1);
        let code = steps().map(|(step, stub)| pick::step(found, step, stub, notes));
        let code: Vec<Option<String>> = code.collect::<Result<_>>().map_err(|error| {
            vec![Note::look(format!("{error:#}")).telling(format!(
                "The grader met a fault in your files: {}.",
                cause_of(&error)
            ))]
        })?;
        let is_work = |(text, (_, stub)): (&Option<String>, (_, &String))| {
            text.as_ref()
                .is_some_and(|text| !pick::is_same_code(text, stub))
        };
        let undone = code.iter().zip(steps()).filter(|pair| !is_work(*pair));
        let overlooked = self.overlooked(undone.map(|(_, step)| step), found);
        if !code.iter().zip(steps()).any(is_work) {
            let other = others
                .iter()
                .find(|(track, stubs)| pick::has_work(found, track, stubs));
            let [other, yours] = other.map_or([String::new(), String::new()], |(track, _)| {
                [
                    format!(" It has work on {}: is it the wrong track?", track.name),
                    format!(" You sent work on {}: was it the wrong track?", track.name),
                ]
            });
            if code.iter().all(Option::is_none) {
                let example = self.track.steps[0].module();
                let theirs = format!(
                    "It has none of the step files of {name}, such as {example}.rs.{other}"
                );
                let note = Note::look(theirs).telling(format!(
                    "The grader found none of the step files of {name}, such as {example}.rs.{yours}"
                ));
                return Err([vec![note], overlooked].concat());
            }
            if is_partial {
                let text = format!("In the rest, no step of {name} is started.");
                return Err(vec![
                    Note::look(text.clone() + &other).telling(text + &yours),
                ]);
            }
            let concern = if other.is_empty() {
                Concern::Files
            } else {
                Concern::Track
            };
            let note = Note::new(concern, format!("No step of {name} is started.{other}"));
            notes.push(note.telling(format!(
                "In the files that you sent, no step of {name} is started.{yours}"
            )));
        }
        notes.extend(overlooked);
        notes.extend(self.note_on_own_modules(&code, found));
        let missing = code
            .iter()
            .zip(steps())
            .filter(|(text, (step, _))| text.is_none() && !step.bonus && self.rubric.has(step));
        let missing: Vec<_> = missing.map(|(_, (step, _))| step.id.clone()).collect();
        if !missing.is_empty() {
            notes.push(self.note_on_missing(missing, found));
        }
        Ok(code)
    }

    /// A note on each of `steps`, given with their stubs, whose work may be in another file.
    fn overlooked<'s>(
        &self,
        steps: impl Iterator<Item = (&'s Step, &'s String)>,
        found: &[Found],
    ) -> Vec<Note> {
        let strays =
            LazyCell::new(|| Vec::from_iter(found.iter().filter(|file| self.is_stray(file))));
        let note = |(step, stub): (&Step, &String)| {
            let file = strays.iter().find(|file| file.looks_like(step, stub))?;
            let (path, name, module) = (&file.path, &step.id.name, step.module());
            let text = format!("{path} looks like work on {name}, and was not graded.");
            let note = Note::other_work(
                vec![step.id.clone()],
                format!("{text} To grade it, save its code as {module}.rs."),
            );
            Some(note.telling(format!(
                "{text} Your code for that step must be in {module}.rs."
            )))
        };
        steps.filter_map(note).collect()
    }

    /// Whether `file` is neither a step nor one of the kit's files for this track.
    fn is_stray(&self, file: &Found) -> bool {
        let mut steps = self.stubs.iter().flat_map(|(track, _)| &track.steps);
        let mut others = self.helpers.iter().chain(&self.playground);
        !steps.any(|step| file.is_for(step))
            && !others.any(|own| file.is_own(own))
            && !self.originals.has(file)
    }

    /// A note if a step uses a module that the student added, to explain why it does not compile.
    fn note_on_own_modules(&self, code: &[Option<String>], found: &[Found]) -> Option<Note> {
        let is_used = |file: &&Found| {
            let module = file
                .key
                .strip_suffix(".rs")
                .and_then(|path| path.rsplit('/').next());
            module.is_some_and(|module| {
                let uses = [
                    format!("crate::{module}::"),
                    format!("super::{module}::"),
                    format!("mod {module};"),
                ];
                // A whole kit has namesakes of the track's modules, such as its solutions.
                let declaration = format!("pub mod {module};");
                let mut provided = self.files.provided.values();
                !provided.any(|text| text.contains(&declaration))
                    && code
                        .iter()
                        .flatten()
                        .any(|text| uses.iter().any(|words| text.contains(words)))
            })
        };
        let file = found
            .iter()
            .filter(|file| self.is_stray(file))
            .find(is_used)?;
        let text = format!(
            "A step uses {}, which is not graded. Only the step files and the file of helpers are.",
            file.path
        );
        Some(Note::look(text).shared())
    }

    fn note_on_missing(&self, steps: Vec<StepId>, found: &[Found]) -> Note {
        let names = Vec::from_iter(steps.iter().map(|id| id.name.as_str())).join(", ");
        let others = (found.iter()).filter(|file| file.key.ends_with(".rs") && self.is_stray(file));
        let others: Vec<_> = others.take(5).map(|file| file.path.as_str()).collect();
        let strays = match &others[..] {
            [] => String::new(),
            _ => format!(
                " These are named after no step, and were not graded: {}.",
                others.join(", ")
            ),
        };
        Note {
            text: format!("No file was sent for {names}.{strays}"),
            concern: (!others.is_empty()).then_some(Concern::OtherWork),
            steps,
            for_student: Some(format!("You sent no file for {names}.{strays}")),
        }
    }
}

/// Parses `AUTHORS`. Invalid lines are skipped, so that one does not cost the others their marks.
fn authors(text: &str, notes: &mut Vec<Note>) -> Vec<Person> {
    parse_authors(text).unwrap_or_else(|error| {
        notes.push(Note::look(format!("{error:#}")).shared());
        text.lines()
            .flat_map(|line| parse_authors(line).unwrap_or_default())
            .collect()
    })
}
