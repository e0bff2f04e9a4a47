//! The students' copy of the kit.
//!
//! It is put together from a list of what it needs, never by leaving things out of a copy, so a
//! file that an instructor has added to the kit cannot slip in.

mod autograder;
mod book;
pub mod manifests;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xtask::course::layout::{self, CARGO_CONFIG, PRISTINE};
use xtask::course::{Kit, KitPath, Track};
use xtask::disk::{Digest, files_under, write_atomically, write_if_changed};
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::process::stop_if_interrupted;
use xtask::student::UPDATE_MARK;
use xtask::toolchain;

pub use autograder::{Autograder, copy_workspace};

use crate::rubric::Rubric;

/// The packages that check and play. Their tests and benchmarks quote answers, and stay behind.
/// The probe comes first, as in the kit's own list: an old cargo must stop at it.
const TOOLS: [&str; 6] = [
    layout::TOOLCHAIN_PROBE,
    layout::LAUNCHER,
    layout::TOOLS,
    layout::USER_TEXT,
    layout::CONSOLE,
    layout::HARNESS,
];

/// What goes into a hand-out.
#[derive(Debug)]
pub struct Handout<'a> {
    /// The instructor's kit.
    pub kit: &'a Kit,
    /// The tracks, each with the points that students will see.
    pub tracks: Vec<(&'a Track, Rubric)>,
    /// Whether it has the hints.
    pub has_hints: bool,
    /// Whether it holds the crates that it needs.
    pub is_vendored: bool,
    /// Whether it leaves out the files that students edit.
    pub is_update: bool,
}

impl Handout<'_> {
    /// Writes the hand-out into the empty folder `stage`.
    pub fn assemble(&self, stage: &Path) -> Result<()> {
        let write = |path: &str, text: &str| write_atomically(&stage.join(path), text.as_bytes());
        for package in TOOLS {
            copy_sources(self.kit, stage, &format!("{package}/src"))?;
            let path = format!("{package}/Cargo.toml");
            write(&path, &manifests::of_tool(&self.kit.read(&path)?)?)?;
        }
        // Cargo goes by files' times, which an unpacked update may set back. A new version makes
        // it rebuild.
        let tools = files_under(stage, "")?;
        let tools: Vec<Vec<u8>> = tools
            .iter()
            .map(|path| fs::read(stage.join(path)))
            .collect::<Result<_, _>>()?;
        let workspace = self.kit.read(layout::WORKSPACE)?;
        write(
            layout::WORKSPACE,
            &manifests::of_workspace(&workspace, &TOOLS, &Digest::of(tools))?,
        )?;

        for (track, rubric) in &self.tracks {
            copy_sources(self.kit, stage, &track.paths().game())?;
            for (path, text) in self.files_of(track, rubric)? {
                write(&path, &text)?;
                write(&path.pristine(), &text)?;
            }
        }
        for path in [layout::LOCK_FILE, CARGO_CONFIG, ".gitignore"] {
            write(path, &self.kit.read(path)?)?;
        }
        // Keeps the versions of the kit's lock file, and drops what only the instructor needs.
        cargo(stage, &["update", "--workspace", "--offline"])?;
        if self.is_vendored {
            cargo(
                stage,
                &["vendor", "--locked", "--respect-source-config", "vendor"],
            )?;
            let config = self.kit.read(CARGO_CONFIG)?;
            write(CARGO_CONFIG, &(config + manifests::USE_VENDOR))?;
        }
        let tracks: Vec<_> = self.tracks.iter().map(|(track, _)| *track).collect();
        book::assemble(self.kit, &tracks, stage)?;
        write("README.md", &self.readme()?)?;
        if self.is_update {
            self.student_files()
                .try_for_each(|path| fs::remove_file(stage.join(path)))?;
            write(&format!("{PRISTINE}/{UPDATE_MARK}"), "")?;
        }
        Ok(())
    }

    /// Copies an assembled hand-out into `folder`. Files that students edit are never replaced.
    pub fn lay_over(&self, stage: &Path, folder: &Path) -> Result<()> {
        let own: Vec<_> = self.student_files().collect();
        for path in files_under(stage, "")? {
            stop_if_interrupted()?;
            if !(own.contains(&KitPath::new(&path)) && folder.join(&path).exists()) {
                write_if_changed(&folder.join(&path), fs::read(stage.join(&path))?)?;
            }
        }
        Ok(())
    }

    fn student_files(&self) -> impl Iterator<Item = KitPath> {
        self.tracks
            .iter()
            .flat_map(|(track, _)| track.student_files())
    }

    /// The stubs come from the references, so work in the kit's `exercises/` stays behind too.
    fn files_of(&self, track: &Track, rubric: &Rubric) -> Result<Vec<(KitPath, String)>> {
        let files = TrackFiles::load(self.kit, track, AnswerSet::Reference)?;
        let stubs =
            (track.steps.iter()).map(|step| (step.exercise(), files.of(step.number).stub.clone()));
        let mut found: Vec<_> = stubs.collect();
        found.extend(
            files
                .own_files()
                .map(|file| (file.path.clone(), file.pristine.clone())),
        );
        found.extend(files.provided.into_iter().chain(files.tests));
        let (package, manifest) = (track.paths().cargo_manifest(), track.paths().manifest());
        let text = manifests::of_track(&self.kit.read(&manifest)?, rubric, self.has_hints)?;
        found.extend([
            (package.clone(), self.kit.read(&package)?),
            (manifest, text),
        ]);
        Ok(found)
    }

    fn readme(&self) -> Result<String> {
        let row = |(track, _): &(&Track, Rubric)| {
            let Track { name, title, .. } = track;
            format!(
                "| `{name}` | [{title}]({}) | {} |",
                track.paths().page("index"),
                track.steps.len()
            )
        };
        let kit_readme = self.kit.read("README.md")?;
        let credits = kit_readme
            .find("## Credits")
            .map_or("", |start| &kit_readme[start..]);
        let lines = include_str!("README.md").lines();
        let lines = lines.filter(|line| self.has_hints || !line.contains("xtask hint"));
        let network = if self.is_vendored {
            "Nothing needs the network."
        } else {
            "The first check and the first game need the network."
        };
        Ok(lines
            .collect::<Vec<_>>()
            .join("\n")
            .replace(
                "{tracks}",
                &self.tracks.iter().map(row).collect::<Vec<_>>().join("\n"),
            )
            .replace("{track}", self.tracks[0].0.name.as_str())
            .replace("{network}", network)
            .replace("{credits}", credits))
    }
}

fn copy(from: &Path, to: &Path, path: &str) -> Result<()> {
    let bytes = fs::read(from.join(path)).with_context(|| format!("cannot read {path}"))?;
    write_atomically(&to.join(path), &bytes)
}

/// Copies the Rust files under `folder`, if the kit has it.
fn copy_sources(kit: &Kit, stage: &Path, folder: &str) -> Result<()> {
    if !kit.root.join(folder).is_dir() {
        return Ok(());
    }
    let paths = files_under(&kit.root, folder)?;
    let mut sources = paths.iter().filter(|path| path.ends_with(".rs"));
    sources.try_for_each(|path| copy(&kit.root, stage, path))
}

fn cargo(folder: &Path, arguments: &[&str]) -> Result<()> {
    let output = toolchain::cargo()
        .args(arguments)
        .current_dir(folder)
        .output();
    let output = output.context("cannot start cargo")?;
    stop_if_interrupted()?;
    ensure!(
        output.status.success(),
        "`cargo {}` failed. Run `cargo fetch` in the kit while you have the network.\n\n{}",
        arguments.join(" "),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
