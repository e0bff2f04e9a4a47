//! Reports the files that a student changed or added besides the steps. Grading ignores them.

use anyhow::Result;
use handout_update::USE_VENDOR;
use xtask::course::{Kit, layout};
use xtask::disk::Digest;
use xtask::mix::TrackFiles;
use xtask::source::is_same_code;

use super::Note;
use super::pick::Found;
use crate::handout::{ALLOW_UNUSED, later_steps, manifests};
use crate::rubric::Rubric;

const MOST_NAMED: usize = 8;
/// The files that declare each step's modules.
const ROOTS: [&str; 2] = ["/src/lib.rs", "/steps.rs"];
/// Hashes of the earlier releases' provided code, tests, track manifests and cargo configuration,
/// since a student may send a hand-out of one of them.
const EARLIER_DIGESTS: &str = include_str!("earlier-digests");

/// The kit's own files, by their paths in lower case, with each text that a hand-out may give them.
#[derive(Debug)]
pub struct Originals {
    files: Vec<(String, Vec<String>)>,
    workspace: String,
    /// The track's manifest, with the rubrics whose points a hand-out may have put in it.
    manifest: (String, [Rubric; 2]),
}

impl Originals {
    /// Collects the originals for the track of `files`.
    pub fn of(kit: &Kit, files: &TrackFiles, rubric: &Rubric) -> Result<Self> {
        let read = |path: &str| kit.read(path).unwrap_or_default();
        let known = |path: &str, texts| (format!("/{}", path.to_lowercase()), texts);
        let shared = files
            .shared()
            .map(|(path, text)| known(path, vec![text.clone()]));
        let mut all: Vec<_> = shared.collect();
        let paths = files.track.paths();
        for path in [paths.manifest(), paths.tests_manifest()] {
            all.push(known(&path, vec![read(&path)]));
        }
        let package = read(&paths.cargo_manifest());
        let handed_out = manifests::of_exercises(&package, &read(layout::WORKSPACE))?;
        all.push(known(&paths.cargo_manifest(), vec![package, handed_out]));
        // Accept any text for this module: it depends on the steps handed out, and holds no work.
        all.push(known(&paths.module(later_steps::MODULE), Vec::new()));
        let own_points = Rubric::load(files.track, None)?.0;
        let mut rubrics_points = own_points.clone();
        for worth in &mut rubrics_points.steps {
            let marked = rubric.steps.iter().find(|marked| marked.id == worth.id);
            *worth = marked.unwrap_or(worth).clone();
        }
        let config = read(layout::CARGO_CONFIG);
        let vendored = config.clone() + USE_VENDOR;
        all.push(known(layout::CARGO_CONFIG, vec![config, vendored]));
        Ok(Self {
            files: all,
            workspace: read(layout::WORKSPACE),
            manifest: (read(&paths.manifest()), [own_points, rubrics_points]),
        })
    }

    /// Whether `file` has the path of one of the kit's files.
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
        (!changed.is_empty()).then(|| Note::look(text).shared())
    }

    /// Whether `text` is a `track.toml` that `dist` may have written for the steps that it lists.
    /// The scale and the group size are ignored, since they may have changed since.
    fn is_a_handouts_manifest(&self, text: &str) -> bool {
        let without_size = |text: &str| -> String {
            let lines = text.split_inclusive('\n');
            lines
                .filter(|line| !line.starts_with("group_size"))
                .collect()
        };
        let text = &without_size(manifests::without_scale(text));
        let (ours, rubrics) = (&self.manifest.0, &self.manifest.1);
        let names = manifests::step_names(text).unwrap_or_default();
        rubrics.iter().cloned().any(|mut rubric| {
            rubric.steps.retain(|worth| names.contains(&worth.id.name));
            let version = |has_hints| {
                let text = manifests::of_track(ours, &rubric, has_hints).ok()?;
                Some(without_size(&text))
            };
            [true, false].map(version).contains(&Some(text.into()))
        })
    }

    fn is_changed(&self, file: &Found) -> bool {
        let key = &file.key;
        if let Some((_, versions)) = self.files.iter().find(|(path, _)| key.ends_with(path)) {
            let is_ours = |text: String| {
                versions.is_empty()
                    || versions.contains(&text)
                    // A hand-out in another language has other comments.
                    || (key.ends_with(".rs") && is_same_code(&versions[0], &text))
                    || (key.ends_with("/track.toml") && self.is_a_handouts_manifest(&text))
                    || (ROOTS.iter().any(|root| key.ends_with(root))
                        && is_a_part_of(&text, &versions[0]))
                    || EARLIER_DIGESTS.contains(&Digest::of([text]).to_string())
            };
            return !file.text().is_ok_and(is_ours);
        }
        let is_a_member = [layout::EXERCISES, layout::SOLUTIONS, layout::TESTS]
            .iter()
            .any(|top| key.contains(&format!("/{top}/")));
        if key.ends_with("/cargo.toml") && !is_a_member {
            let is_ours = |text: String| manifests::is_workspace_of(&text, &self.workspace);
            return !file.text().is_ok_and(is_ours);
        }
        ["/build.rs", "/.cargo/config"]
            .iter()
            .any(|name| key.ends_with(name))
    }
}

/// Whether `text` is the root file `whole`, cut down for a hand-out of only some steps.
fn is_a_part_of(text: &str, whole: &str) -> bool {
    let mut markers = [later_steps::DECLARATION, ALLOW_UNUSED].into_iter();
    markers
        .find(|added| text.contains(added))
        .is_some_and(|added| {
            let is_known =
                |line: &str| line.starts_with("//") || whole.lines().any(|known| known == line);
            text.replace(added, "").lines().all(is_known)
        })
}
