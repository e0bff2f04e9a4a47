//! Reads all of a track's files into memory once, so that saving a file during a check cannot give
//! an inconsistent result.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::Version;
use super::shared::{Shared, Texts};
use crate::course::{Kit, KitPath, Step, StepNumber, Track, damaged, layout, remedy};
use crate::source::{self, BlankPage};

/// Whose answers are judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerSet {
    /// The files in `exercises/`.
    Student,
    /// The model answers in `solutions/`.
    Reference,
}

/// Every version of one step.
#[derive(Debug, Clone)]
pub struct StepFiles {
    /// The text to judge, or `None` if the file is missing. An untouched blank page is read as the
    /// stub.
    pub text: Option<String>,
    /// The path that `text` was read from.
    pub answer_path: KitPath,
    /// The file before any work.
    pub stub: String,
    /// The model answer, if the kit has it.
    pub reference: Option<String>,
}

impl StepFiles {
    /// The text of the file that is judged, or the stub if it is missing.
    pub fn answer(&self) -> &str {
        self.text.as_ref().unwrap_or(&self.stub)
    }

    /// The text of one version, as it is compiled.
    pub fn version(&self, version: Version) -> String {
        match version {
            Version::Student => source::judged_text(self.answer()).into_owned(),
            Version::Stub => self.stub.clone(),
            Version::Reference => self.reference.as_ref().unwrap_or(&self.stub).clone(),
        }
    }
}

/// A file that the student edits, and that is not a step.
#[derive(Debug, Clone)]
pub struct OwnFile {
    pub path: KitPath,
    /// The file before any work.
    pub pristine: String,
    /// The student's version, if it differs.
    pub edited: Option<String>,
}

/// Everything that a build of one track reads.
#[derive(Debug, Clone)]
pub struct TrackFiles<'a> {
    pub track: &'a Track,
    /// The file for code that steps share, if the track has one.
    pub helpers: Option<OwnFile>,
    /// The file for the student's own inventions, if the track has one. Only `play` uses the
    /// student's version, so it cannot cost points.
    pub playground: Option<OwnFile>,
    /// The provided code, with the library's root file.
    pub provided: Texts,
    /// The step tests, with their root file and their snapshots.
    pub tests: Texts,
    /// The instructor's hidden tests and snapshots, keyed as if they were in `tests/TRACK`.
    pub hidden: Texts,
    /// Files that the student added to the sources, or changed in the provided code and the tests.
    /// No build reads them, because the instructor never receives them.
    pub ignored: Texts,
    steps: Vec<StepFiles>,
    root: PathBuf,
}

impl<'a> TrackFiles<'a> {
    /// Reads the track. For a student, the provided code and the tests are the originals, where the
    /// kit has them.
    pub fn load(kit: &Kit, track: &'a Track, answers: AnswerSet) -> Result<Self> {
        let steps = track.steps.iter().map(|step| load_step(kit, step, answers));
        let steps: Vec<StepFiles> = steps.collect::<Result<_>>()?;
        let is_started = steps.iter().any(|step| step.answer() != step.stub);
        let shared = if answers == AnswerSet::Student && (is_started || kit.is_handout()) {
            Shared::as_given(kit, track)?
        } else {
            Shared::on_disk(kit, track)?
        };
        Ok(Self {
            track,
            helpers: load_own_file(kit, track, &track.helpers, answers)?,
            playground: load_own_file(kit, track, &track.playground, answers)?,
            provided: shared.provided,
            tests: shared.tests,
            ignored: shared.ignored,
            hidden: Texts::new(),
            steps,
            root: kit.root.clone(),
        })
    }

    /// A copy with other step files, which are judged as a student's.
    pub fn with_answers(&self, mut answer: impl FnMut(&Step) -> Option<String>) -> Self {
        let mut changed = self.clone();
        for (step, files) in self.track.steps.iter().zip(&mut changed.steps) {
            files.text = answer(step).map(|text| source::as_answer(&text, &files.stub).into());
            files.answer_path = step.exercise();
        }
        changed
    }

    /// Replaces the student's `helpers.rs`.
    pub fn with_helpers(mut self, text: Option<String>) -> Self {
        if let Some(file) = &mut self.helpers {
            file.edited = text;
        }
        self
    }

    /// The student's `helpers.rs`, if they have changed it.
    pub fn edited_helpers(&self) -> Option<&str> {
        self.helpers.as_ref()?.edited.as_deref()
    }

    /// Whether the file of `step` names one of the student's helpers.
    pub fn uses_helpers(&self, step: &Step) -> bool {
        let files = self.of(step.number);
        let mut names = source::declared_names(self.edited_helpers().unwrap_or_default());
        names.retain(|name| !source::words(&files.stub).any(|word| word == *name));
        source::words(files.answer()).any(|word| names.contains(word))
    }

    /// The text of each file that is graded: the steps, then the helpers.
    pub fn graded_texts(&self) -> impl Iterator<Item = &str> {
        let steps = self.steps.iter().map(StepFiles::answer);
        steps.chain(self.edited_helpers())
    }

    /// The ignored file that is the module `name`, or to which the student added that name.
    pub fn ignored_file_with(&self, name: &str) -> Option<&KitPath> {
        let has_it = |(path, text): &(&KitPath, &String)| {
            let original = self.provided.get(path).map_or("", String::as_str);
            source::added_names(text, original).contains(name)
        };
        let is_it = |path: &&KitPath| {
            let module = path.trim_end_matches(".rs").trim_end_matches("/mod");
            module.rsplit('/').next() == Some(name) && !self.provided.contains_key(path)
        };
        let by_text = || self.ignored.iter().find(has_it).map(|(path, _)| path);
        self.ignored.keys().find(is_it).or_else(by_text)
    }

    /// The student's files that are not steps.
    pub fn own_files(&self) -> impl Iterator<Item = &OwnFile> {
        self.helpers.iter().chain(&self.playground)
    }

    /// The provided code and the tests: the files that a student has, and should not edit.
    pub fn shared(&self) -> impl Iterator<Item = (&KitPath, &String)> {
        self.provided.iter().chain(&self.tests)
    }

    /// Advice on how to restore the kit's file at `path`.
    pub fn remedy(&self, path: &str) -> String {
        remedy(&self.root, path)
    }

    /// The versions of one step.
    pub fn of(&self, step: StepNumber) -> &StepFiles {
        &self.steps[step.index()]
    }

    /// The path that messages give for a version of `step`. A reference keeps its own, so that no
    /// message sends the student to a line that is not theirs.
    pub fn shown_path(&self, step: &Step, version: Version) -> KitPath {
        match version {
            Version::Reference => step.solution(),
            _ => self.of(step.number).answer_path.clone(),
        }
    }
}

fn load_step(kit: &Kit, step: &Step, answers: AnswerSet) -> Result<StepFiles> {
    let solution = step.solution();
    let reference = kit.read_optional(&solution)?;
    let stub = stub_from(kit, step, reference.as_deref())?;
    let (answer_path, text) = match answers {
        AnswerSet::Student => {
            let text = kit.read_start(&step.exercise(), source::STEP_BYTES_TO_READ)?;
            let text = text.map(|text| source::as_answer(&text, &stub).into());
            (step.exercise(), text)
        }
        AnswerSet::Reference if reference.is_some() => (solution, reference.clone()),
        AnswerSet::Reference => bail!("{} was handed out without its solution", step.id),
    };
    Ok(StepFiles {
        text,
        answer_path,
        stub,
        reference,
    })
}

/// The stub of `step`: its file before any work.
pub fn stub_of_step(kit: &Kit, step: &Step) -> Result<String> {
    stub_from(kit, step, kit.read_optional(&step.solution())?.as_deref())
}

fn stub_from(kit: &Kit, step: &Step, reference: Option<&str>) -> Result<String> {
    let Some(reference) = reference else {
        return handed_out_stub(kit, step);
    };
    source::stub_of(reference).map_err(|error| damaged(&kit.root, &step.solution(), &error))
}

fn handed_out_stub(kit: &Kit, step: &Step) -> Result<String> {
    let page = original(kit, &step.solution(), &step.exercise())?;
    if !source::is_blank_page(&page) {
        return Ok(page);
    }
    let included = original(kit, &step.solution(), &step.included_stub())?;
    BlankPage { page, included }.stub().with_context(|| {
        let (path, folder) = (step.exercise().pristine(), layout::PRISTINE);
        user_text::tr!(
            "{path} is damaged. Copy the folder {folder} from your hand-out again.",
            path = path,
            folder = folder
        )
    })
}

fn load_own_file(
    kit: &Kit,
    track: &Track,
    module: &Option<String>,
    answers: AnswerSet,
) -> Result<Option<OwnFile>> {
    let Some(module) = module else {
        return Ok(None);
    };
    let path = track.paths().module(module);
    let pristine = original(kit, &track.paths().solution(module), &path)?;
    let edited = kit
        .read_start(&path, source::STEP_BYTES_TO_READ)?
        .filter(|text| answers == AnswerSet::Student && *text != pristine);
    Ok(Some(OwnFile {
        path,
        pristine,
        edited,
    }))
}

/// The original of a student's file: `in_solutions` if the kit has it, or else the hand-out's
/// pristine copy of `own`.
pub fn original(kit: &Kit, in_solutions: &KitPath, own: &KitPath) -> Result<String> {
    if !kit.is_handout() || kit.root.join(in_solutions).exists() {
        return kit.read(in_solutions);
    }
    let (path, folder) = (own.pristine(), layout::PRISTINE);
    kit.read_optional(&path)?.with_context(|| {
        format!("{path} is missing. Copy the folder {folder} from your hand-out again.")
    })
}
