//! Chooses, among all that a student sent, each step's file, `AUTHORS` and the report.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use xtask::course::{Step, Track, TrackPaths, layout};
use xtask::mix::OwnFile;
use xtask::source::{self, Answer};
use xtask::student::{AUTHORS_FILES, ReportTemplates};

use super::archive::ending;
use super::node::Blob;
use super::{Concern, Note, Report, SentFile};
use crate::formats::names;

const TEXT_MEGABYTES: u64 = 1;
const REPORT_MEGABYTES: u64 = 100;
const MOST_COPIES: usize = 50;
/// How many bytes are read of a file that may be a step under another name.
const LOOKED_AT: u64 = 16 << 10;
/// A report's extensions, in order of preference, each with the extension of its stored copy. The
/// copies have types in which a browser runs nothing.
const REPORT_ENDINGS: [(&str, &str); 8] = [
    ("pdf", "pdf"),
    ("odt", "odt"),
    ("docx", "docx"),
    ("doc", "doc"),
    ("md", "txt"),
    ("txt", "txt"),
    ("tex", "txt"),
    ("html", "txt"),
];

/// One file of a submission.
#[derive(Debug)]
pub struct Found {
    /// The path as the student wrote it, through any archives.
    pub path: String,
    /// `path` in lower case with a leading `/`, for matching.
    pub key: String,
    pub blob: Blob,
    /// Greater for a later upload.
    pub revision: u64,
}

impl Found {
    pub fn new(path: &str, blob: Blob, revision: u64) -> Self {
        Self {
            path: path.to_string(),
            key: format!("/{}", path.to_lowercase()),
            blob,
            revision,
        }
    }

    fn name(&self) -> &str {
        self.key.rsplit('/').next().unwrap_or_default()
    }

    /// A sort key: the latest upload first, then the file in the fewest folders, then by name.
    fn rank(&self) -> impl Ord {
        (
            Reverse(self.revision),
            self.key.matches('/').count(),
            &self.key,
        )
    }

    /// The path for a message, with the upload's number if there may be several.
    fn shown(&self) -> String {
        match self.revision {
            0 => self.path.clone(),
            upload => format!("{} (upload {upload})", self.path),
        }
    }

    /// The file's text, decoded from any encoding.
    pub fn text(&self) -> Result<String> {
        self.decoded(self.blob.read(TEXT_MEGABYTES))
    }

    /// Like [`Self::text`], but an oversized file is truncated, leaving enough for the judge to say
    /// that it is too large.
    fn step_text(&self) -> Result<String> {
        self.decoded(self.blob.start(source::STEP_BYTES_TO_READ))
    }

    fn decoded(&self, bytes: Result<Vec<u8>>) -> Result<String> {
        let bytes = bytes.with_context(|| format!("cannot read {}", self.path))?;
        Ok(user_text::decode(&bytes))
    }

    /// Whether this file is meant as the file of `step`, as `S03_Wall_Ant (1).rs.txt` is.
    pub fn is_for(&self, step: &Step) -> bool {
        self.has_the_name_of(step) && !self.is_in_solutions_or_tests(step)
    }

    /// Like [`Self::is_for`], but also accepts a file among the kit's references or tests.
    pub fn has_the_name_of(&self, step: &Step) -> bool {
        let name = self.name().trim_end_matches(".txt");
        match name.strip_suffix(".rs") {
            Some(stem) => is_named_after(stem, step),
            // With no extension, only the text tells Rust code from notes or a compiled program.
            None => {
                let is_rust = |text: String| text.contains("fn ") && !text.contains('\0');
                !name.contains('.')
                    && is_named_after(name, step)
                    && self.step_text().is_ok_and(is_rust)
            }
        }
    }

    /// Whether this file is meant as `own`, as `Helpers (1).rs` is. Every track has a file of that
    /// name, so one in another package does not match.
    pub fn is_own(&self, own: &OwnFile) -> bool {
        let module = own.path.rsplit('/').next().unwrap_or_default();
        let stem = self.name().trim_end_matches(".txt").strip_suffix(".rs");
        let rest = stem.and_then(|stem| stem.strip_prefix(module.trim_end_matches(".rs")));
        let is_in_a_kit = [
            layout::EXERCISES,
            layout::SOLUTIONS,
            layout::TESTS,
            layout::TOOLS,
        ]
        .iter()
        .any(|top| self.key.contains(&format!("/{top}/")));
        let folder = format!("/{}", own.path.trim_end_matches(module));
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphabetic() || c == '_'))
            && (!is_in_a_kit || self.key.trim_end_matches(self.name()).ends_with(&folder))
    }

    /// Whether this file may be work on `step` in a form that is not graded: it has the step's
    /// name, or declares most of the items of `stub`.
    pub fn looks_like(&self, step: &Step, stub: &str) -> bool {
        let name = self.name().trim_start_matches(['.', '#', '~']);
        let stem = name.split('.').next().unwrap_or(name);
        // A whole kit has a chapter for each step.
        if self.key.ends_with(&format!("/{}", step.chapter()))
            || self.is_in_solutions_or_tests(step)
        {
            return false;
        }
        let has_its_items = |start: Vec<u8>| is_work(&user_text::decode(&start), stub);
        is_named_after(stem, step)
            || (!self.key.contains(&format!("/{}/", layout::BOOK_SOURCES))
                && self.blob.start(LOOKED_AT).is_ok_and(has_its_items))
    }

    /// Whether this file is among the track's references, variants or tests. A whole kit has files
    /// there with the same name as the step.
    pub fn is_in_solutions_or_tests(&self, step: &Step) -> bool {
        let paths = TrackPaths::new(step.id.track.as_str());
        let others =
            [paths.solutions(), paths.variants(), paths.tests()].map(|path| format!("/{path}/"));
        others.iter().any(|folder| self.key.contains(folder))
    }
}

fn is_named_after(stem: &str, step: &Step) -> bool {
    // Each file is tried against each step, and nearly every pair ends here.
    let first_word = step.id.name.split('_').next().unwrap_or_default();
    if !stem.contains(first_word) {
        return false;
    }
    let stem = stem.replace(['-', ' '], "_");
    let (module, name, number) = (step.module(), &step.id.name, step.ordinal);
    [
        name.clone(),
        format!("s{number}_{name}"),
        format!("{number:02}_{name}"),
    ]
    .contains(&stem)
        || stem
            .split_once(&module)
            .is_some_and(|(_, rest)| !rest.starts_with(char::is_alphabetic))
}

/// The text of `step`, if the student sent it.
pub fn step(
    found: &[Found],
    step: &Step,
    stub: &str,
    notes: &mut Vec<Note>,
) -> Result<Option<String>> {
    let exact = format!("{}.rs", step.module());
    let mut copies: Vec<_> = found.iter().filter(|file| file.is_for(step)).collect();
    let usual = format!("/{}", step.exercise());
    copies.sort_by_key(|file| {
        (
            Reverse(file.revision),
            !file.key.ends_with(&usual),
            file.name() != exact,
            file.rank(),
        )
    });
    let mut versions: Vec<(&Found, String)> = Vec::new();
    for file in copies.into_iter().take(MOST_COPIES) {
        let text = file.step_text()?;
        if versions.iter().all(|(_, other)| *other != text) {
            versions.push((file, text));
        }
    }
    if versions.len() > 1 {
        versions.sort_by_cached_key(|(_, text)| is_same_code(text, stub));
        let others: Vec<_> = versions[1..].iter().map(|(file, _)| file.shown()).collect();
        // A stub beside the work, or an upload that a later one replaced, could not earn more.
        let is_a_rival = |(file, text): &(&Found, String)| {
            !is_same_code(text, stub) && file.revision == versions[0].0.revision
        };
        let concern = if versions[1..].iter().any(is_a_rival) {
            Concern::OtherWork
        } else {
            Concern::Files
        };
        let note = Note::new(
            concern,
            format!(
                "There are {} different copies of {exact}. {} was graded, and not {}. Work comes \
                 before a stub, then the latest upload, the usual place, the exact name, and the \
                 shortest path.",
                versions.len(),
                versions[0].0.shown(),
                others.join(" or ")
            ),
        )
        .telling(format!(
            "You sent {} different copies of {exact}. {} was graded, and not {}.",
            versions.len(),
            versions[0].0.shown(),
            others.join(" or ")
        ));
        notes.push(Note {
            steps: vec![step.id.clone()],
            ..note
        });
    } else if let Some((file, _)) = versions.first().filter(|(file, _)| file.name() != exact) {
        notes.push(Note::info(format!("{} was graded as {exact}.", file.path)).shared());
    }
    Ok(versions.into_iter().next().map(|(_, text)| text))
}

/// The student's version of `own` (the helpers or the playground), if they sent one with work in
/// it.
pub fn own_file(found: &[Found], own: &OwnFile, notes: &mut Vec<Note>) -> Option<SentFile> {
    let usual = format!("/{}", own.path);
    let mut copies: Vec<_> = found.iter().filter(|file| file.is_own(own)).collect();
    copies.sort_by_key(|file| {
        (
            Reverse(file.revision),
            !file.key.ends_with(&usual),
            file.rank(),
        )
    });
    let mut versions: Vec<(&Found, String)> = Vec::new();
    for file in copies.into_iter().take(MOST_COPIES) {
        match file.step_text() {
            Ok(text) if is_same_code(&text, &own.pristine) => {}
            Ok(text) if versions.iter().any(|(_, other)| *other == text) => {}
            Ok(text) => versions.push((file, text)),
            Err(error) => notes.push(Note::look(format!("{error:#}.")).shared()),
        }
    }
    if let [(used, _), (other, _), ..] = versions.as_slice() {
        let (used, other) = (used.shown(), other.shown());
        notes.push(
            Note::other_work(
                Vec::new(),
                format!("{used} was used, and not {other}, which differs."),
            )
            .shared(),
        );
    }
    let (path, (_, text)) = (own.path.clone(), versions.into_iter().next()?);
    Some(SentFile { path, text })
}

/// Whether `text` differs from `other` only in comments and layout.
pub fn is_same_code(text: &str, other: &str) -> bool {
    Answer::is_untouched(text, other)
}

/// Whether `text` declares most of what `stub` does, and is not that stub.
pub fn is_work(text: &str, stub: &str) -> bool {
    let asked = source::declared_names(stub);
    let shared = source::declared_names(text).intersection(&asked).count();
    4 * shared > 3 * asked.len() && !is_same_code(text, stub)
}

/// Whether the submission has work on some step of `track`, whose stubs are `stubs`.
pub fn has_work(found: &[Found], track: &Track, stubs: &[String]) -> bool {
    track.steps.iter().zip(stubs).any(|(step, stub)| {
        let mut copies = found
            .iter()
            .filter(|file| file.is_for(step))
            .take(MOST_COPIES);
        copies.any(|file| {
            file.step_text()
                .is_ok_and(|text| !is_same_code(&text, stub))
        })
    })
}

/// The file that lists the authors.
pub fn authors(found: &[Found]) -> Option<&Found> {
    let is_it = |file: &&Found| AUTHORS_FILES.contains(&file.name());
    found.iter().filter(is_it).min_by_key(|file| file.rank())
}

/// Picks the report: a document named as one, or else any PDF. An untouched template is skipped.
pub fn report(found: &[Found], templates: &ReportTemplates) -> Result<Option<Report>> {
    let candidates = found.iter().filter_map(|file| {
        let kind = REPORT_ENDINGS
            .iter()
            .position(|(kind, _)| *kind == ending(file.name()))?;
        let name = names::squashed(file.name());
        let is_named = ["report", "rapport", "compterendu"]
            .iter()
            .any(|word| name.contains(word));
        (is_named || kind == 0).then(|| ((!is_named, kind, file.rank()), file))
    });
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by(|a, b| a.0.cmp(&b.0));
    for ((_, kind, _), file) in candidates.into_iter().take(MOST_COPIES) {
        let bytes = file.blob.read(REPORT_MEGABYTES);
        let bytes = bytes.with_context(|| format!("The report {} was left out", file.path))?;
        if !templates.is_untouched(&bytes) {
            let ending = REPORT_ENDINGS[kind].1;
            return Ok(Some(Report { ending, bytes }));
        }
    }
    Ok(None)
}
