//! Builds a hand-out: the students' copy of the kit.
//!
//! A hand-out is assembled from a list of what it needs, never by deleting from a full copy, so a
//! file that an instructor has added to the kit cannot slip in.

mod autograder;
mod book;
mod choices;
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
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use handout_update::{STAMP, USE_VENDOR};
use user_text::Language;
use user_text::language::{ENGLISH, OWN_LANGUAGE};
use xtask::course::layout::{self, CARGO_CONFIG};
use xtask::course::{Kit, KitPath, Step, Track};
use xtask::disk::{Digest, files_under, write_atomically};

use crate::translation;
pub use autograder::{Autograder, copy_workspace};
pub use choices::{Choices, public_part};
pub use ci::Service;
pub use contents::Contents;
pub use folder::{handout_in, write_folder};
pub use history::PastHandout;
pub use part::Part;
pub use step_tests::ALLOW_UNUSED;
pub use update::{all_have_crate, write_list};
pub use vendor::Platforms;

/// The packages behind `check` and `play`. Their tests and benchmarks quote answers, so are left
/// out. The probe is first, as in the kit's workspace, because an old cargo must stop at it.
const TOOLS: [&str; 7] = [
    layout::TOOLCHAIN_PROBE,
    layout::LAUNCHER,
    layout::TOOLS,
    layout::USER_TEXT,
    layout::UPDATE,
    layout::CONSOLE,
    layout::HARNESS,
];

/// The extra packages of a hand-out that has a browser game.
const WEB_TOOLS: [&str; 2] = [layout::HOST, layout::SERVER];
/// The extensions of the files that a browser game may use.
const WEB_FILES: [&str; 10] = [
    "html", "css", "js", "json", "svg", "png", "jpg", "jpeg", "gif", "webp",
];

/// Git for Windows would otherwise check text out with CRLF, and cargo refuses a changed crate.
const GIT_ATTRIBUTES: &str = "* text=auto eol=lf\n/vendor/** -text\n";

/// What goes into a hand-out.
#[derive(Debug, Clone)]
pub struct Handout<'a> {
    pub kit: &'a Kit,
    /// The tracks to hand out, in the kit's order.
    pub parts: Vec<Part<'a>>,
    pub choices: Choices,
    /// The platforms for which to vendor crates, if any.
    pub vendored: Option<Platforms>,
    /// The CI services to write a file for.
    pub ci: BTreeSet<Service>,
}

impl<'a> Handout<'a> {
    /// Writes the hand-out into the empty folder `stage`, and returns a summary of it.
    pub fn assemble(&self, stage: &Path) -> Result<Contents> {
        let rendered = translation::rendered(self.kit, &self.language()?, &self.tracks())?;
        self.from(&rendered).write(self.kit, stage)
    }

    /// The same hand-out, with the files of `kit`.
    fn from(&self, kit: &'a Kit) -> Self {
        Self {
            kit,
            ..self.clone()
        }
    }

    fn language(&self) -> Result<Language> {
        let name = self.choices.language.as_deref().unwrap_or(ENGLISH);
        Ok(Language::load(&self.kit.root, name)?)
    }

    /// `english` is the kit before it was rendered in the hand-out's language.
    fn write(&self, english: &Kit, stage: &Path) -> Result<Contents> {
        let language = self.language()?;
        let write = |path: &str, text: &str| write_atomically(&stage.join(path), text.as_bytes());
        self.add_workspace(stage)?;
        let mut files = Vec::from(editor::settings(&self.tracks()));
        files.extend(self.report_template()?);
        for part in &self.parts {
            copy_sources(self.kit, stage, &part.track.paths().game())?;
            files.extend(part.files(self.kit, self.choices.has_hints, &language)?);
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
        for (path, text) in translation::for_handout(english, &self.tracks(), stage)? {
            write(&path, &text)?;
        }
        write(OWN_LANGUAGE, &format!("{}\n", language.name()))?;
        book::assemble(self, english, stage)?;
        write("README.md", &language.speak(|| readme::text(self))?)?;
        if let Some(platforms) = &self.vendored {
            vendor::vendor(stage, platforms)?;
            write(CARGO_CONFIG, &(self.kit.read(CARGO_CONFIG)? + USE_VENDOR))?;
        }
        let others = [(".gitattributes", GIT_ATTRIBUTES), editor::DEV_CONTAINER];
        for (path, text) in self.ci.iter().map(|service| service.file()).chain(others) {
            write(path, text)?;
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis();
        write(STAMP, &format!("{now}\n"))?;
        // The first two copies serve to roll back an update that is unpacked by hand, then refused.
        for path in [layout::WORKSPACE, layout::LOCK_FILE, STAMP] {
            copy(stage, &stage.join(layout::PRISTINE), path)?;
        }
        let mut contents = Contents::of(stage)?;
        contents.vendored.clone_from(&self.vendored);
        contents.choices = Some(self.choices.clone());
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

    /// The path in the hand-out and the text of the report template, from the first track with one.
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

    /// Copies each browser game's page, and the shell that the pages share.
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

    /// Copies the tool packages, and writes the workspace that joins them with the exercises.
    fn add_workspace(&self, stage: &Path) -> Result<()> {
        let write = |path: &str, text: &str| write_atomically(&stage.join(path), text.as_bytes());
        let mut tools = TOOLS.to_vec();
        if self.tracks().iter().any(|track| track.has_web_game) {
            tools.extend(WEB_TOOLS);
        }
        for package in &tools {
            copy_sources(self.kit, stage, &format!("{package}/src"))?;
        }
        copy(&self.kit.root, stage, layout::COMPILE_HELP)?;
        let workspace = self.kit.read(layout::WORKSPACE)?;
        for package in &tools {
            // Hash only the launcher's own sources, so that its version survives a change to the
            // grader. Windows cannot rebuild the launcher while `watch` runs.
            let folder = if *package == layout::LAUNCHER {
                package
            } else {
                ""
            };
            let mut paths = files_under(stage, folder)?;
            paths.retain(|path| path.ends_with(".rs"));
            let sources = paths.iter().map(|path| fs::read(stage.join(path)));
            let digest = Digest::of(sources.collect::<Result<Vec<_>, _>>()?);
            let path = format!("{package}/Cargo.toml");
            let text = manifests::of_tool(&self.kit.read(&path)?, &workspace, &digest)?;
            write(&path, &text)?;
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
        for path in [layout::LOCK_FILE, CARGO_CONFIG] {
            write(path, &self.kit.read(path)?)?;
        }
        let is_about_another_track = |line: &str| {
            let ours = self.tracks();
            let is_ours = |track: &&Track| ours.iter().any(|ours| ours.name == track.name);
            let mut others = self.kit.tracks.iter().filter(|track| !is_ours(track));
            others.any(|track| xtask::source::words(line).any(|word| word == track.name.as_str()))
        };
        let ignored = self.kit.read(".gitignore")?;
        let lines = ignored.split_inclusive('\n');
        let kept: String = lines.filter(|line| !is_about_another_track(line)).collect();
        write(".gitignore", &kept)?;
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
        .try_for_each(|path| copy_rendered(kit, stage, path))
}

/// Copies a file of `kit`, as its edition has it.
fn copy_rendered(kit: &Kit, stage: &Path, path: &str) -> Result<()> {
    match kit.rendered.get(&KitPath::new(path)) {
        Some(text) => write_atomically(&stage.join(path), text.as_bytes()),
        None => copy(&kit.root, stage, path),
    }
}
