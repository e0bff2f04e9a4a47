//! Notices what a student changed besides the steps. None of it is ever used.

use anyhow::Result;
use xtask::course::Kit;
use xtask::swap::TrackFiles;

use super::Note;
use super::pick::Found;
use crate::handout::manifests;
use crate::rubric::Rubric;

const MOST_NAMED: usize = 8;
const CONFIG: &str = "/.cargo/config.toml";

/// The kit's own files, by their paths in lower case, with each text that a hand-out may give them.
#[derive(Debug)]
pub struct Originals {
    files: Vec<(String, Vec<String>)>,
    workspace: String,
}

impl Originals {
    /// Those of one track.
    pub fn of(kit: &Kit, files: &TrackFiles, rubric: &Rubric) -> Result<Self> {
        let read = |path: &str| kit.read(path).unwrap_or_default();
        let known = |(path, text): &(String, String)| {
            (format!("/{}", path.to_lowercase()), vec![text.clone()])
        };
        let mut all = Vec::from_iter(files.shared.iter().map(known));
        let name = &files.track.name;
        for path in [
            format!("exercises/{name}/Cargo.toml"),
            format!("tests/{name}/Cargo.toml"),
        ] {
            all.push(known(&(path.clone(), read(&path))));
        }
        let manifest = format!("exercises/{name}/track.toml");
        let mut versions = Vec::new();
        for rubric in [rubric, &Rubric::load(files.track, None)?.0] {
            for has_hints in [true, false] {
                versions.push(manifests::of_track(&read(&manifest), rubric, has_hints)?);
            }
        }
        all.push((format!("/{manifest}"), versions));
        let config = read(&CONFIG[1..]);
        all.push((
            CONFIG.into(),
            vec![config.clone() + manifests::USE_VENDOR, config],
        ));
        Ok(Self {
            files: all,
            workspace: read("Cargo.toml"),
        })
    }

    /// Whether `file` stands where the kit has one.
    pub fn has(&self, file: &Found) -> bool {
        self.files.iter().any(|(path, _)| file.key.ends_with(path))
    }

    /// A note that names the edited and the added files, if there are any.
    pub fn note(&self, found: &[Found]) -> Option<Note> {
        let changed = Vec::from_iter(found.iter().filter(|file| self.is_changed(file)));
        let mut names = Vec::from_iter(
            changed
                .iter()
                .take(MOST_NAMED)
                .map(|file| file.path.clone()),
        );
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
            return !file.text().is_ok_and(|text| versions.contains(&text));
        }
        let is_a_member = ["/exercises/", "/solutions/", "/tests/"]
            .iter()
            .any(|top| key.contains(top));
        if key.ends_with("/cargo.toml") && !is_a_member {
            return !file
                .text()
                .is_ok_and(|text| manifests::is_workspace_of(&text, &self.workspace));
        }
        ["/build.rs", "/.cargo/config"]
            .iter()
            .any(|name| key.ends_with(name))
    }
}
