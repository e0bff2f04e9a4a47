//! The students' copy of the kit.
//!
//! It is put together from a list of what it needs, never by leaving things out of a copy, so a
//! file that an instructor has added to the kit cannot slip in.

mod autograder;
mod book;
mod ci;
mod contents;
mod editor;
mod folder;
mod history;
pub mod later_steps;
pub mod manifests;
mod pages;
mod part;
mod readme;
mod step_tests;
mod update;
mod vendor;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use xtask::course::layout::{self, CARGO_CONFIG};
use xtask::course::{Kit, KitPath, Step, Track};
use xtask::disk::{Digest, files_under, write_atomically};

pub use autograder::{Autograder, copy_workspace};
pub use ci::Service;
pub use contents::Contents;
pub use folder::{handout_in, lay_over};
pub use history::Earlier;
pub use part::Part;
pub use step_tests::ALLOW_UNUSED;
pub use update::Difference;
pub use vendor::{Platforms, USE_VENDOR};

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

/// The further packages of a hand-out that has a game for the browser.
const WEB_TOOLS: [&str; 2] = [layout::HOST, layout::SERVER];
/// The kinds of file that a page is made of.
const WEB_FILES: [&str; 10] = [
    "html", "css", "js", "json", "svg", "png", "jpg", "jpeg", "gif", "webp",
];

/// What goes into a hand-out.
#[derive(Debug)]
pub struct Handout<'a> {
    /// The instructor's kit.
    pub kit: &'a Kit,
    /// Its tracks, in the kit's order.
    pub parts: Vec<Part<'a>>,
    /// Whether it has the hints and the remarks.
    pub has_hints: bool,
    /// What it holds the crates for, if it holds them.
    pub vendored: Option<Platforms>,
    /// The services that check each push.
    pub ci: BTreeSet<Service>,
}

impl Handout<'_> {
    /// Writes the hand-out into the empty folder `stage`, and says what it holds.
    pub fn assemble(&self, stage: &Path) -> Result<Contents> {
        let write = |path: &str, text: &str| write_atomically(&stage.join(path), text.as_bytes());
        self.add_workspace(stage)?;
        let mut files = Vec::from(editor::settings(&self.tracks()));
        files.extend(self.report_template()?);
        for part in &self.parts {
            copy_sources(self.kit, stage, &part.track.paths().game())?;
            files.extend(part.files(self.kit, self.has_hints)?);
            for step in &part.solved {
                write(&step.solution(), &self.kit.read(&step.solution())?)?;
            }
        }
        for (path, text) in files {
            write(&path, &text)?;
            write(&path.pristine(), &text)?;
        }
        self.add_web_games(stage)?;
        vendor::trim_lock_file(stage)?;
        book::assemble(self, stage)?;
        write("README.md", &readme::text(self)?)?;
        if let Some(platforms) = &self.vendored {
            vendor::vendor(stage, platforms)?;
            write(CARGO_CONFIG, &(self.kit.read(CARGO_CONFIG)? + USE_VENDOR))?;
        }
        let ci = self.ci.iter().map(|service| service.file());
        let commits_crates = self.vendored.is_some() && !self.ci.is_empty();
        for (path, text) in ci.chain(commits_crates.then_some(ci::VENDOR_ATTRIBUTES)) {
            write(path, text)?;
        }
        let mut contents = Contents::of(stage)?;
        contents.vendored.clone_from(&self.vendored);
        write(contents::CONTENTS, &serde_json::to_string(&contents)?)?;
        Ok(contents)
    }

    /// The files that students edit, which nothing may replace.
    pub fn student_files(&self) -> Vec<KitPath> {
        let tracks = self.tracks();
        let settings = editor::settings(&tracks).map(|(path, _)| path);
        let code = tracks.iter().flat_map(|track| track.student_files());
        let report = KitPath::new(layout::REPORT);
        code.chain(settings).chain([report]).collect()
    }

    /// The report's template of the first track that has one, with its place in the hand-out.
    fn report_template(&self) -> Result<Option<(KitPath, String)>> {
        for track in self.tracks() {
            if let Some(text) = self.kit.read_optional(&track.paths().report_template())? {
                return Ok(Some((KitPath::new(layout::REPORT), text)));
            }
        }
        Ok(None)
    }

    /// Whether `step` is handed out.
    fn has(&self, step: &Step) -> bool {
        self.parts.iter().any(|part| part.rubric.has(step))
    }

    fn tracks(&self) -> Vec<&Track> {
        self.parts.iter().map(|part| part.track).collect()
    }

    /// The pages of the games that have some, and the shell around them.
    fn add_web_games(&self, stage: &Path) -> Result<()> {
        let games = self.tracks().into_iter().filter(|track| track.has_web_game);
        let folders =
            games.flat_map(|track| [track.paths().web_game(), KitPath::new(layout::SHELL)]);
        for folder in BTreeSet::from_iter(folders) {
            for path in files_under(&self.kit.root, &folder)? {
                let kind = path.rsplit('.').next().unwrap_or_default();
                if WEB_FILES.contains(&kind) && !path.contains("/.") {
                    copy(&self.kit.root, stage, &path)?;
                }
            }
        }
        Ok(())
    }

    /// The tools, and the files that make them a workspace with the exercises.
    fn add_workspace(&self, stage: &Path) -> Result<()> {
        let write = |path: &str, text: &str| write_atomically(&stage.join(path), text.as_bytes());
        let mut tools = TOOLS.to_vec();
        if self.tracks().iter().any(|track| track.has_web_game) {
            tools.extend(WEB_TOOLS);
        }
        for package in &tools {
            copy_sources(self.kit, stage, &format!("{package}/src"))?;
            copy(&self.kit.root, stage, &format!("{package}/Cargo.toml"))?;
        }
        let sources = files_under(stage, "")?.into_iter();
        let sources: Vec<_> = sources
            .map(|path| fs::read(stage.join(path)))
            .collect::<Result<_, _>>()?;
        let (workspace, digest) = (self.kit.read(layout::WORKSPACE)?, Digest::of(sources));
        for path in tools.iter().map(|package| format!("{package}/Cargo.toml")) {
            write(
                &path,
                &manifests::of_tool(&self.kit.read(&path)?, &workspace, &digest)?,
            )?;
        }
        let packages = self
            .parts
            .iter()
            .map(|part| part.track.paths().package().to_string());
        let packages: Vec<_> = packages.collect();
        write(
            layout::WORKSPACE,
            &manifests::of_workspace(&workspace, &tools, &packages)?,
        )?;
        for path in [layout::LOCK_FILE, CARGO_CONFIG, ".gitignore"] {
            write(path, &self.kit.read(path)?)?;
        }
        Ok(())
    }
}

fn copy(from: &Path, to: &Path, path: &str) -> Result<()> {
    let bytes = fs::read(from.join(path)).with_context(|| format!("cannot read {path}"))?;
    write_atomically(&to.join(path), &bytes)
}

fn copy_sources(kit: &Kit, stage: &Path, folder: &str) -> Result<()> {
    let paths = part::rust_files(kit, folder)?;
    paths
        .iter()
        .try_for_each(|path| copy(&kit.root, stage, path))
}
