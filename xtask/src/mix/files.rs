//! A track's files, read once, so that a save during a check cannot give a mixed verdict.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Version;
use crate::course::{Kit, KitPath, Step, StepNumber, Track, layout, remedy};
use crate::disk::files_under;
use crate::source;

/// Some files' texts, by their paths.
pub type Texts = BTreeMap<KitPath, String>;

/// Whose answers are judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerSet {
    /// Those in `exercises/`.
    Student,
    /// Those in `solutions/`.
    Reference,
}

/// Every version of one step.
#[derive(Debug, Clone)]
pub struct StepFiles {
    /// The text of the file that is judged, unless it is missing.
    pub text: Option<String>,
    /// The file that it came from.
    pub answer_path: KitPath,
    /// The file before any work.
    pub stub: String,
    /// The reference, in a kit that has the solutions.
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
    /// Where the student edits it.
    pub path: KitPath,
    /// The file before any work.
    pub pristine: String,
    /// The student's version, if it differs.
    pub edited: Option<String>,
}

/// All that a build of one track reads.
#[derive(Debug, Clone)]
pub struct TrackFiles<'a> {
    /// The track.
    pub track: &'a Track,
    /// The file for code that steps share, if the track has one.
    pub helpers: Option<OwnFile>,
    /// The ungraded file, if the track has one. Only `play` uses the student's version, so it can
    /// cost no point.
    pub playground: Option<OwnFile>,
    /// The provided code, with the library's root file.
    pub provided: Texts,
    /// The step tests, with their root file and their snapshots.
    pub tests: Texts,
    /// The instructor's further tests and snapshots, under the paths of the kit's own.
    pub hidden: Texts,
    steps: Vec<StepFiles>,
    root: PathBuf,
}

impl<'a> TrackFiles<'a> {
    /// Reads the track from the kit.
    pub fn load(kit: &Kit, track: &'a Track, answers: AnswerSet) -> Result<Self> {
        let paths = track.paths();
        let steps = track.steps.iter().map(|step| load_step(kit, step, answers));
        let steps = steps.collect::<Result<_>>()?;
        let own: Vec<KitPath> = track.student_files().collect();
        Ok(Self {
            track,
            helpers: load_own_file(kit, track, &track.helpers, answers)?,
            playground: load_own_file(kit, track, &track.playground, answers)?,
            provided: read_crate(kit, &paths.sources(), &paths.library_root(), &own)?,
            tests: read_crate(kit, &paths.tests(), &paths.tests_root(), &[])?,
            hidden: Texts::new(),
            steps,
            root: kit.root.clone(),
        })
    }

    /// The same track with other answers, judged as a student's.
    pub fn with_answers(&self, mut answer: impl FnMut(&Step) -> Option<String>) -> Self {
        let mut changed = self.clone();
        for (step, files) in self.track.steps.iter().zip(&mut changed.steps) {
            files.text = answer(step);
            files.answer_path = step.exercise();
        }
        changed
    }

    /// The student's files that are not steps.
    pub fn own_files(&self) -> impl Iterator<Item = &OwnFile> {
        self.helpers.iter().chain(&self.playground)
    }

    /// The provided code and the tests: the files that a student has, and should not edit.
    pub fn shared(&self) -> impl Iterator<Item = (&KitPath, &String)> {
        self.provided.iter().chain(&self.tests)
    }

    /// How to put one of the kit's files back as it was.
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

    /// Whether the reference can stand in for a step. It cannot in a hand-out.
    pub fn has_references(&self) -> bool {
        self.steps.iter().all(|step| step.reference.is_some())
    }
}

fn load_step(kit: &Kit, step: &Step, answers: AnswerSet) -> Result<StepFiles> {
    let solution = step.solution();
    let reference = kit.read_optional(&solution)?;
    let stub = match &reference {
        Some(reference) => source::stub_of(reference).with_context(|| {
            let remedy = remedy(&kit.root, &solution);
            format!("{solution} is damaged (to mend it, {remedy})")
        })?,
        None => original(kit, &solution, &step.exercise())?,
    };
    let (answer_path, text) = match answers {
        AnswerSet::Student => {
            let text = kit.read_start(&step.exercise(), source::STEP_BYTES_TO_READ)?;
            (step.exercise(), text)
        }
        AnswerSet::Reference if reference.is_some() => (solution, reference.clone()),
        AnswerSet::Reference => bail!("this kit was handed out without its solutions"),
    };
    Ok(StepFiles {
        text,
        answer_path,
        stub,
        reference,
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

/// The file `in_solutions` or, in a hand-out, the pristine copy of the student's file `own`.
fn original(kit: &Kit, in_solutions: &KitPath, own: &KitPath) -> Result<String> {
    if !kit.is_handout() || kit.root.join(in_solutions).exists() {
        return kit.read(in_solutions);
    }
    let (path, folder) = (own.pristine(), layout::PRISTINE);
    kit.read_optional(&path)?.with_context(|| {
        format!("{path} is missing. Copy the folder {folder} from your hand-out again.")
    })
}

/// The file `root`, and the snapshots and modules of its crate in `folder`, apart from `except`.
/// That leaves out property tests, benchmarks, and any copy that someone keeps there.
fn read_crate(kit: &Kit, folder: &KitPath, root: &KitPath, except: &[KitPath]) -> Result<Texts> {
    let root_text = kit.read(root)?;
    let is_used = |path: &KitPath| {
        let file = path.inside(folder).unwrap_or_default();
        let module = file.split('/').next().unwrap_or(file);
        let module = module.strip_suffix(".rs").unwrap_or(module);
        !except.contains(path)
            && (module == "snapshots" || root_text.contains(&format!("mod {module};")))
    };
    let mut texts = read_tree(&kit.root.join(folder), folder, is_used)?;
    texts.insert(root.clone(), root_text);
    Ok(texts)
}

/// The Rust files and snapshots in `from` that are wanted, as if they were in `folder`.
pub(super) fn read_tree(
    from: &Path,
    folder: &KitPath,
    is_wanted: impl Fn(&KitPath) -> bool,
) -> Result<Texts> {
    let mut texts = Texts::new();
    for name in files_under(from, "")? {
        // Editors keep locks and swap files under dotted names, such as `.#s01_startup.rs`.
        let is_dotted = name.split('/').any(|part| part.starts_with('.'));
        let path = folder.join(&name);
        if is_dotted || !(name.ends_with(".rs") || name.ends_with(".snap")) || !is_wanted(&path) {
            continue;
        }
        let file = from.join(name);
        match fs::read(&file) {
            // An editor is saving it by a rename. If it is needed, that is told later.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            read => {
                let bytes = read.with_context(|| format!("cannot read {}", file.display()))?;
                texts.insert(path, user_text::decode(&bytes));
            }
        }
    }
    Ok(texts)
}
