//! A summary of a hand-out (the students' copy of the kit): its steps, the digests of its files,
//! and the choices that it was made with.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use handout_update::{FOLDER, USE_VENDOR, VENDOR, crate_of};
use serde::{Deserialize, Serialize};
use xtask::course::layout::{self, CARGO_CONFIG, EXERCISES, PRISTINE};
use xtask::course::{KitPath, Step, Track, TrackPaths};
use xtask::disk::{Digest, files_under};
use zip::ZipArchive;

use super::manifests::step_names;
use super::vendor::{self, Platforms};
use super::{Choices, later_steps};
use crate::rubric::StepList;

/// Where a hand-out or an update stores its [`Contents`].
pub const CONTENTS: &str = ".pristine/handout.json";
const FORMAT: u32 = 1;

/// A summary of a whole hand-out. For an update, describes the hand-out once it is updated.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    format: u32,
    /// The names of each track's steps.
    pub tracks: BTreeMap<String, Vec<String>>,
    /// The platforms for which crates are vendored, if any are.
    pub vendored: Option<Platforms>,
    /// The digest of each [`unit`].
    pub digests: BTreeMap<String, Digest>,
    /// `None` for a hand-out from an earlier release, which did not record its choices.
    #[serde(default)]
    pub choices: Option<Choices>,
}

/// The key in `digests` for the file `path`. A vendored crate has one digest for all its files.
fn unit(path: &str) -> &str {
    crate_of(path).unwrap_or(path)
}

impl Contents {
    /// Reads the contents of a hand-out or update, in a folder or a zip, from any release.
    pub fn of(path: &Path) -> Result<Self> {
        let attempt = || {
            // An update's files are in a folder of their own.
            for inner in [CONTENTS.into(), format!("{FOLDER}/{CONTENTS}")] {
                if let Some(bytes) = file_in(path, &inner)? {
                    return Self::parse(&bytes);
                }
            }
            if path.is_dir() {
                Self::of_folder(path)
            } else {
                Self::of_zip(path)
            }
        };
        attempt().with_context(|| format!("cannot read {} as a hand-out", path.display()))
    }

    /// Whether some steps of `track` were withheld. Steps added to the track later do not count.
    fn is_partial(&self, track: &Track) -> bool {
        let shells = track.paths().module(later_steps::MODULE).pristine();
        self.digests.contains_key(&*shells)
    }

    /// Whether the hand-out has any step of `track`.
    pub fn has(&self, track: &Track) -> bool {
        self.tracks.contains_key(track.name.as_str())
    }

    /// The steps of `track` that were handed out, or `None` if none were withheld.
    pub fn steps_of(&self, track: &Track) -> Option<StepList> {
        let names = self.tracks.get(track.name.as_str())?;
        let steps = (track.steps.iter()).filter(|step| names.contains(&step.id.name));
        self.is_partial(track).then(|| StepList::new(steps))
    }

    /// Whether `track` was handed out as blank pages, which describe each stub in words.
    pub fn is_blank(&self, track: &Track) -> bool {
        let mut stubs = track
            .steps
            .iter()
            .map(|step| step.included_stub().pristine());
        stubs.any(|stub| self.digests.contains_key(&*stub))
    }

    /// Whether the solution of `step` was handed out.
    pub fn has_solution(&self, step: &Step) -> bool {
        self.digests.contains_key(&*step.solution())
    }

    /// Parses a [`CONTENTS`] file, and rejects an unknown format.
    fn parse(bytes: &[u8]) -> Result<Self> {
        let document: serde_json::Value = serde_json::from_slice(bytes)?;
        let format = &document["format"];
        ensure!(
            format == FORMAT,
            "it has format {format}, and this kit reads format {FORMAT}"
        );
        Ok(serde_json::from_value(document)?)
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        // Read only the known parts, since a student's `target` is large.
        let parts = [
            PRISTINE,
            ".cargo",
            ".github",
            ".gitignore",
            ".gitlab-ci.yml",
            "README.md",
            layout::WORKSPACE,
            layout::LOCK_FILE,
            EXERCISES,
            layout::SOLUTIONS,
            layout::TESTS,
            layout::TOOLS,
            layout::DOCS,
            layout::BUILT_BOOK,
            VENDOR,
        ];
        let mut paths = Vec::new();
        for part in parts.iter().filter(|part| folder.join(part).exists()) {
            paths.extend(files_under(folder, part)?);
        }
        Self::of_files(&paths, |path| Ok(fs::read(folder.join(path))?))
    }

    fn of_zip(path: &Path) -> Result<Self> {
        let mut zip = ZipArchive::new(File::open(path)?)?;
        let files = zip.file_names().filter(|name| !name.ends_with('/'));
        let paths: Vec<String> = files.map(String::from).collect();
        Self::of_files(&paths, |path| {
            let mut bytes = Vec::new();
            zip.by_name(path)?.read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    /// Computes the contents of a hand-out with no [`CONTENTS`] file: one that is being assembled,
    /// or one from the first release.
    fn of_files(paths: &[String], mut read: impl FnMut(&str) -> Result<Vec<u8>>) -> Result<Self> {
        let mut contents = Self {
            format: FORMAT,
            tracks: BTreeMap::new(),
            vendored: None,
            digests: BTreeMap::new(),
            choices: None,
        };
        for path in paths {
            if unit(path) != path && !vendor::stands_for_its_crate(path) {
                continue;
            }
            let bytes = read(path)?;
            let track = path.split('/').nth(2).unwrap_or_default();
            if KitPath::new(path) == TrackPaths::new(track).manifest().pristine() {
                contents
                    .tracks
                    .insert(track.into(), step_names(&user_text::decode(&bytes))?);
            } else if path == CARGO_CONFIG && user_text::decode(&bytes).contains(USE_VENDOR) {
                contents.vendored = Some(Platforms::All);
            }
            contents
                .digests
                .insert(unit(path).into(), Digest::of([bytes]));
        }
        ensure!(
            !contents.tracks.is_empty(),
            "it has no track in {PRISTINE}/{EXERCISES}"
        );
        Ok(contents)
    }
}

/// Reads the file `path` from `handout`, a folder or a zip. A missing file gives `None`.
pub fn file_in(handout: &Path, path: &str) -> Result<Option<Vec<u8>>> {
    if handout.is_dir() {
        return Ok(fs::read(handout.join(path)).ok());
    }
    let mut zip = ZipArchive::new(File::open(handout)?)?;
    let Ok(mut file) = zip.by_name(path) else {
        return Ok(None);
    };
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}
