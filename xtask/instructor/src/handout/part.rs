//! One track's part of a hand-out: its steps, and their files.

use anyhow::{Result, ensure};
use user_text::Language;
use xtask::course::{Kit, Step, Track};
use xtask::disk::files_under;
use xtask::mix::{AnswerSet, Texts, TrackFiles};
use xtask::source::BlankPage;

use super::{later_steps, manifests, step_tests};
use crate::rubric::{Rubric, StepList};

/// The part of a track that is handed out.
#[derive(Debug, Clone)]
pub struct Part<'a> {
    /// The whole track.
    pub track: &'a Track,
    /// The steps that are handed out, with the points that students will see.
    pub rubric: Rubric,
    /// The steps whose solutions are handed out too.
    pub solved: Vec<&'a Step>,
    /// Whether students start from blank pages, and not from stubs.
    pub is_blank: bool,
}

impl<'a> Part<'a> {
    /// Fails if a step of `rubric` needs a step that is left out, or if `solved` names one.
    pub fn new(track: &'a Track, rubric: Rubric, solved: Option<&StepList>) -> Result<Self> {
        let solved = solved.map_or(Ok(Vec::new()), |list| list.of(track))?;
        let part = Self {
            track,
            rubric,
            solved,
            is_blank: false,
        };
        for step in part.steps() {
            for need in step.needs.iter().map(|&need| track.step(need)) {
                ensure!(
                    part.rubric.has(need),
                    "step {} ({}) needs step {} ({}), which is not handed out. Use `--steps {}`.",
                    step.ordinal,
                    step.id.name,
                    need.ordinal,
                    need.id.name,
                    part.with_needs()
                );
            }
        }
        for step in &part.solved {
            ensure!(
                part.rubric.has(step),
                "`--with-solutions` names step {} ({}), which is not handed out. Add it to `--steps`.",
                step.ordinal,
                step.id.name
            );
        }
        Ok(part)
    }

    /// The steps that are handed out.
    pub fn steps(&self) -> impl Iterator<Item = &'a Step> {
        self.track.steps.iter().filter(|step| self.rubric.has(step))
    }

    /// The steps that are not handed out.
    pub fn left_out(&self) -> Vec<&'a Step> {
        let steps = self.track.steps.iter();
        steps.filter(|step| !self.rubric.has(step)).collect()
    }

    /// The steps that are handed out, and all that they need.
    fn with_needs(&self) -> StepList {
        let mut wanted: Vec<&Step> = Vec::new();
        // A step needs only earlier ones.
        for step in self.track.steps.iter().rev() {
            if self.rubric.has(step)
                || wanted
                    .iter()
                    .any(|later| later.needs.contains(&step.number))
            {
                wanted.push(step);
            }
        }
        StepList::new(wanted.into_iter().rev())
    }

    /// The files under `exercises/` and `tests/`. Stubs are derived from the solutions, so any work
    /// in the kit's own `exercises/` is not handed out.
    pub fn files(&self, kit: &Kit, has_hints: bool, language: &Language) -> Result<Texts> {
        let (track, paths) = (self.track, self.track.paths());
        let files = TrackFiles::load(kit, track, AnswerSet::Reference)?;
        let mut texts = Texts::new();
        for step in self.steps() {
            let stub = &files.of(step.number).stub;
            if self.is_blank {
                let blank = language.speak(|| BlankPage::of(stub, &step.module()))?;
                texts.insert(step.exercise(), blank.page);
                texts.insert(step.included_stub(), blank.included);
            } else {
                texts.insert(step.exercise(), stub.clone());
            }
        }
        texts.extend(
            files
                .own_files()
                .map(|file| (file.path.clone(), file.pristine.clone())),
        );
        texts.extend(files.provided.clone());
        let left_out = self.left_out();
        if left_out.is_empty() {
            texts.extend(files.tests);
        } else {
            texts.extend(step_tests::without(&files.tests, track, &left_out)?);
            let modules: Vec<String> = left_out.iter().map(|step| step.module()).collect();
            let root = texts.entry(paths.library_root()).or_default();
            *root = step_tests::without_modules(root, &modules);
            let shells = language.speak(|| self.shells(kit, &files, &texts))?;
            texts.insert(paths.module(later_steps::MODULE), shells);
            let root = texts.entry(paths.library_root()).or_default();
            *root += &format!("\n{}", later_steps::DECLARATION);
        }
        let (package, manifest) = (paths.cargo_manifest(), paths.manifest());
        let text = manifests::of_track(&kit.read(&manifest)?, &self.rubric, has_hints)?;
        texts.insert(manifest, text + &manifests::scale(&self.rubric));
        let workspace = kit.read(xtask::course::layout::WORKSPACE)?;
        let text = manifests::of_exercises(&kit.read(&package)?, &workspace)?;
        texts.insert(package, text);
        Ok(texts)
    }

    /// The source of the `later_steps` module, which stands in for the steps that are left out.
    fn shells(&self, kit: &Kit, files: &TrackFiles, handed_out: &Texts) -> Result<String> {
        let stub = |step: &Step| (step.module(), files.of(step.number).stub.as_str());
        let stubs: Vec<_> = self.left_out().into_iter().map(stub).collect();
        let sources = handed_out.iter().filter(|(path, _)| path.ends_with(".rs"));
        // A right answer may name more than its stub does.
        let solutions = self
            .steps()
            .filter_map(|step| files.of(step.number).reference.as_deref());
        let callers: Vec<&str> = sources
            .map(|(_, text)| text.as_str())
            .chain(solutions)
            .collect();
        let games = rust_files(kit, &self.track.paths().game())?;
        let games: Vec<String> = games
            .iter()
            .map(|path| kit.read(path))
            .collect::<Result<_>>()?;
        let games: Vec<&str> = games.iter().map(String::as_str).collect();
        later_steps::text(&stubs, &callers, &games)
    }
}

/// The Rust files under `folder`. A missing folder gives an empty list.
pub fn rust_files(kit: &Kit, folder: &str) -> Result<Vec<String>> {
    if !kit.root.join(folder).is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = files_under(&kit.root, folder)?;
    paths.retain(|path| path.ends_with(".rs"));
    Ok(paths)
}
