//! A track's files, read once, so that a save during a check cannot give a mixed verdict.

use std::fs;
use std::hash::Hash;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};

use crate::course::{Kit, PRISTINE, Step, StepNumber, Track, remedy};
use crate::source::{self, Answer};

/// Whose answers are judged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    /// Those in `exercises/`.
    Student,
    /// Those in `solutions/`.
    Reference,
}

/// Every version of one step.
#[derive(Debug)]
pub struct StepFiles {
    /// The text of the file that is judged, unless it is missing.
    pub text: Option<String>,
    /// The file that it came from.
    pub answer_path: String,
    /// The file before any work.
    pub stub: String,
    /// The reference, in a kit that has the solutions.
    pub reference: Option<String>,
    refuses: Vec<String>,
    // It takes lexing, which a check that finds its verdicts in the cache never needs.
    answer: OnceLock<Answer>,
}

impl StepFiles {
    /// What the file that is judged amounts to.
    pub fn answer(&self) -> &Answer {
        self.answer
            .get_or_init(|| Answer::new(self.text.clone(), &self.stub, &self.refuses))
    }
}

/// A track's ungraded file. Only `play` uses the student's version, so it can cost no point.
#[derive(Debug, Clone)]
pub struct Playground {
    /// Where the student edits it.
    pub path: String,
    /// The file before any work.
    pub pristine: String,
    /// The student's version, if it differs.
    pub edited: Option<String>,
}

/// All that a build of one track reads.
#[derive(Debug)]
pub struct TrackFiles<'a> {
    /// The track.
    pub track: &'a Track,
    /// Whose answers these are.
    pub answers: Answers,
    /// The ungraded file, if the track has one.
    pub playground: Option<Playground>,
    steps: Vec<StepFiles>,
    /// Provided code, step tests and their snapshots: each path with its text.
    pub shared: Vec<(String, String)>,
    /// The instructor's further tests and snapshots, under the paths of the kit's own.
    pub(super) hidden: Vec<(String, String)>,
    root: PathBuf,
}

impl<'a> TrackFiles<'a> {
    /// Reads the track from the kit.
    pub fn load(kit: &Kit, track: &'a Track, answers: Answers) -> Result<Self> {
        let steps = track.steps.iter().map(|step| load_step(kit, step, answers));
        let steps = steps.collect::<Result<_>>()?;
        let mut shared = Vec::new();
        let name = &track.name;
        for folder in [format!("exercises/{name}/src"), format!("tests/{name}")] {
            read_tree(&kit.root.join(&folder), &folder, &mut shared)?;
        }
        shared.sort();
        let mut files = Self {
            track,
            answers,
            playground: load_playground(kit, track, answers)?,
            steps,
            shared,
            hidden: Vec::new(),
            root: kit.root.clone(),
        };
        let (sources, tests) = (format!("exercises/{name}/src/"), format!("tests/{name}/"));
        let library_root = files.shared_text(&format!("{sources}lib.rs"))?.to_string();
        let test_root = files.shared_text(&format!("{tests}steps.rs"))?.to_string();
        let own: Vec<String> = track.student_files().collect();
        files
            .shared
            .retain(|(path, _)| match path.strip_prefix(&tests) {
                Some(file) => is_used(file, &["steps", "snapshots"], &test_root),
                None => {
                    is_used(&path[sources.len()..], &["lib"], &library_root) && !own.contains(path)
                }
            });
        Ok(files)
    }

    /// The same track with other answers, judged as a student's.
    pub fn with_answers(&self, mut answer: impl FnMut(&Step) -> Option<String>) -> Self {
        let replaced = |(step, files): (&Step, &StepFiles)| StepFiles {
            text: answer(step),
            answer_path: step.exercise(),
            stub: files.stub.clone(),
            reference: files.reference.clone(),
            refuses: files.refuses.clone(),
            answer: OnceLock::new(),
        };
        Self {
            track: self.track,
            answers: Answers::Student,
            playground: self.playground.clone(),
            steps: self
                .track
                .steps
                .iter()
                .zip(&self.steps)
                .map(replaced)
                .collect(),
            shared: self.shared.clone(),
            hidden: self.hidden.clone(),
            root: self.root.clone(),
        }
    }

    /// Adds the tests in `folder`, which is laid out like `tests/TRACK`.
    pub fn add_hidden_tests(&mut self, folder: &Path) -> Result<()> {
        let tests = format!("tests/{}", self.track.name);
        read_tree(folder, &tests, &mut self.hidden)
            .with_context(|| format!("cannot read the hidden tests in {}", folder.display()))?;
        self.hidden.sort();
        let is_known = |path: &String| {
            path.ends_with(".snap") || self.track.steps.iter().any(|step| step.tests() == *path)
        };
        let example = self.track.steps[0].module();
        if let Some((stray, _)) = self.hidden.iter().find(|(path, _)| !is_known(path)) {
            bail!(
                "{}{} is named after no step. Name it like the step's file, as in {example}.rs.",
                folder.display(),
                &stray[tests.len()..]
            );
        }
        ensure!(
            self.track
                .steps
                .iter()
                .any(|step| self.has_hidden_tests(step)),
            "{} holds no hidden test. Add a file named like a step's, as in {example}.rs.",
            folder.display()
        );
        Ok(())
    }

    /// The instructor's further tests and snapshots: each path, as under `tests/`, with its text.
    pub fn hidden_tests(&self) -> &[(String, String)] {
        &self.hidden
    }

    /// Whether the instructor has added tests to `step`.
    pub fn has_hidden_tests(&self, step: &Step) -> bool {
        self.hidden.iter().any(|(path, _)| *path == step.tests())
    }

    /// How to put one of the kit's files back as it was.
    pub fn remedy(&self, path: &str) -> String {
        remedy(&self.root, path)
    }

    /// The versions of one step.
    pub fn of(&self, step: StepNumber) -> &StepFiles {
        &self.steps[step.index()]
    }

    /// All of the track that a verdict depends on.
    pub fn inputs(&self) -> impl Hash {
        let steps = self
            .steps
            .iter()
            .map(|step| (&step.text, &step.stub, &step.reference));
        let playground = self.playground.as_ref().map(|file| &file.pristine);
        (
            format!("{:?}", self.track),
            Vec::from_iter(steps),
            playground,
            &self.shared,
            &self.hidden,
        )
    }

    /// Whether the reference can stand in for a step. It cannot in a hand-out.
    pub fn has_references(&self) -> bool {
        self.steps.iter().all(|step| step.reference.is_some())
    }

    /// The steps whose answer is an attempt that can be compiled.
    pub fn written(&self) -> Vec<StepNumber> {
        let numbers = self.track.steps.iter().map(|step| step.number);
        numbers
            .filter(|&step| self.of(step).answer().text().is_some())
            .collect()
    }

    /// The text of a provided file or of a test file.
    pub fn shared_text(&self, path: &str) -> Result<&str> {
        match self.shared.iter().find(|(found, _)| found == path) {
            Some((_, text)) => Ok(text),
            None => bail!(
                "{path} is missing (to bring it back, {})",
                self.remedy(path)
            ),
        }
    }
}

/// Whether `file` is one of `always`, or in a module of the crate whose root is `root`. That leaves
/// out property tests, benchmarks, and any copy that someone keeps there.
fn is_used(file: &str, always: &[&str], root: &str) -> bool {
    let module = file.split('/').next().unwrap_or(file);
    let module = module.strip_suffix(".rs").unwrap_or(module);
    always.contains(&module) || root.contains(&format!("mod {module};"))
}

fn load_step(kit: &Kit, step: &Step, answers: Answers) -> Result<StepFiles> {
    let solution = step.solution();
    let reference = kit.read_optional(&solution)?;
    let stub = match &reference {
        Some(reference) => source::stub_of(reference).with_context(|| {
            format!(
                "{solution} is damaged (to mend it, {})",
                remedy(&kit.root, &solution)
            )
        })?,
        None => original(kit, &solution, &step.exercise())?,
    };
    let (answer_path, text) = match answers {
        Answers::Student => (step.exercise(), kit.read_optional(&step.exercise())?),
        Answers::Reference if reference.is_some() => (solution.clone(), reference.clone()),
        Answers::Reference => bail!("this kit was handed out without its solutions"),
    };
    Ok(StepFiles {
        text,
        answer_path,
        refuses: step.refuses.clone(),
        answer: OnceLock::new(),
        stub,
        reference,
    })
}

fn load_playground(kit: &Kit, track: &Track, answers: Answers) -> Result<Option<Playground>> {
    let Some(module) = &track.playground else {
        return Ok(None);
    };
    let [path, in_solutions] =
        ["exercises", "solutions"].map(|top| format!("{top}/{}/src/{module}.rs", track.name));
    let pristine = original(kit, &in_solutions, &path)?;
    let edited = kit
        .read_optional(&path)?
        .filter(|text| answers == Answers::Student && *text != pristine);
    Ok(Some(Playground {
        path,
        pristine,
        edited,
    }))
}

/// The file `in_solutions` or, in a hand-out, the pristine copy of the student's file `own`.
fn original(kit: &Kit, in_solutions: &str, own: &str) -> Result<String> {
    if !kit.is_handout() || kit.root.join(in_solutions).exists() {
        return kit.read(in_solutions);
    }
    let path = format!("{PRISTINE}/{own}");
    kit.read_optional(&path)?.with_context(|| {
        format!("{path} is missing. Copy the folder {PRISTINE} from your hand-out again.")
    })
}

/// Adds the Rust files and snapshots in `from`, with paths that start with `folder`.
fn read_tree(from: &Path, folder: &str, found: &mut Vec<(String, String)>) -> Result<()> {
    let unreadable = |path: &Path| format!("cannot read {}", path.display());
    for entry in fs::read_dir(from).with_context(|| unreadable(from))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        // Editors keep locks and swap files under dotted names, such as `.#s01_startup.rs`.
        if name.starts_with('.') {
            continue;
        } else if entry.file_type()?.is_dir() {
            read_tree(&entry.path(), &path, found)?;
        } else if name.ends_with(".rs") || name.ends_with(".snap") {
            match fs::read(entry.path()) {
                // An editor is saving it by a rename. If it is needed, that is told later.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                read => found.push((
                    path,
                    source::decode(&read.with_context(|| unreadable(&entry.path()))?),
                )),
            }
        }
    }
    Ok(())
}
