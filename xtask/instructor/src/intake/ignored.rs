//! Notices what a student changed besides the steps. None of it is ever used.

use anyhow::Result;
use xtask::course::{Kit, layout};
use xtask::disk::Digest;
use xtask::mix::TrackFiles;

use super::Note;
use super::pick::Found;
use crate::handout::manifests;
use crate::rubric::Rubric;

const MOST_NAMED: usize = 8;
/// A student may send a hand-out of the first release. These stand for its provided code, its tests,
/// its tracks' manifests and its cargo configuration.
const EARLIER_DIGESTS: &str = include_str!("release-1/digests");
const EARLIER_WORKSPACE: &str = include_str!("release-1/workspace.toml");

/// The kit's own files, by their paths in lower case, with each text that a hand-out may give them.
#[derive(Debug)]
pub struct Originals {
    files: Vec<(String, Vec<String>)>,
    workspaces: [String; 2],
}

impl Originals {
    /// Those of one track.
    pub fn of(kit: &Kit, files: &TrackFiles, rubric: &Rubric) -> Result<Self> {
        let read = |path: &str| kit.read(path).unwrap_or_default();
        let known = |path: &str, texts| (format!("/{}", path.to_lowercase()), texts);
        let shared = files
            .shared()
            .map(|(path, text)| known(path, vec![text.clone()]));
        let mut all: Vec<_> = shared.collect();
        let paths = files.track.paths();
        for path in [paths.cargo_manifest(), paths.tests().join("Cargo.toml")] {
            all.push(known(&path, vec![read(&path)]));
        }
        let manifest = paths.manifest();
        let mut versions = Vec::new();
        for rubric in [rubric, &Rubric::load(files.track, None)?.0] {
            for has_hints in [true, false] {
                versions.push(manifests::of_track(&read(&manifest), rubric, has_hints)?);
            }
        }
        all.push(known(&manifest, versions));
        let config = read(layout::CARGO_CONFIG);
        let vendored = config.clone() + manifests::USE_VENDOR;
        all.push(known(layout::CARGO_CONFIG, vec![config, vendored]));
        Ok(Self {
            files: all,
            workspaces: [read(layout::WORKSPACE), EARLIER_WORKSPACE.into()],
        })
    }

    /// Whether `file` stands where the kit has one.
    pub fn has(&self, file: &Found) -> bool {
        self.files.iter().any(|(path, _)| file.key.ends_with(path))
    }

    /// A note that names the edited and the added files, if there are any.
    pub fn note(&self, found: &[Found]) -> Option<Note> {
        let changed: Vec<_> = found.iter().filter(|file| self.is_changed(file)).collect();
        let mut names: Vec<_> = changed
            .iter()
            .take(MOST_NAMED)
            .map(|file| file.path.clone())
            .collect();
        if changed.len() > MOST_NAMED {
            names.push(format!("and {} more", changed.len() - MOST_NAMED));
        }
        let text = format!(
            "Only step files are graded. These were edited or added, and ignored: {}.",
            names.join(", ")
        );
        (!changed.is_empty()).then(|| Note::look(text))
    }

    fn is_changed(&self, file: &Found) -> bool {
        let key = &file.key;
        if let Some((_, versions)) = self.files.iter().find(|(path, _)| key.ends_with(path)) {
            let is_ours = |text: String| {
                versions.contains(&text)
                    || EARLIER_DIGESTS.contains(&Digest::of([text]).to_string())
            };
            return !file.text().is_ok_and(is_ours);
        }
        let is_a_member = [layout::EXERCISES, layout::SOLUTIONS, layout::TESTS]
            .iter()
            .any(|top| key.contains(&format!("/{top}/")));
        if key.ends_with("/cargo.toml") && !is_a_member {
            let is_ours = |text: String| {
                let mut known = self.workspaces.iter();
                known.any(|workspace| manifests::is_workspace_of(&text, workspace))
            };
            return !file.text().is_ok_and(is_ours);
        }
        ["/build.rs", "/.cargo/config"]
            .iter()
            .any(|name| key.ends_with(name))
    }
}
