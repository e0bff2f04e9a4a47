//! A folder in which a test lays a class out, and the work that it puts there.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use instructor::formats::Sheet;
use instructor::sandbox::Confinement;
use serde_json::Value;
use tempfile::TempDir;
use user_text::decode;
use xtask::course::Kit;
use xtask::disk::files_under;
use xtask::source::{stub_of, without_markers};
use xtask::toolchain::Linker;
use zip::write::SimpleFileOptions;

pub use crate::run::Run;

/// The required modules of `sorting`, the quickest track to judge. They are worth 6, 4 and 10.
pub const STEPS: [&str; 3] = ["s01_heure_ord", "s02_sort_heures", "s03_merge_sort"];
/// The line of the second step that its first question, worth 2, tests.
pub const SORT: &str = "heures.sort();";

/// How the note on a copy starts.
const COPY: &str = "It has the same code as";

/// Files, by their paths.
#[derive(Debug, Clone, Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

pub fn kit() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
        .to_path_buf()
}

pub fn sandbox() -> Confinement {
    let linker = Linker::of(&Kit::open(&kit()).unwrap()).unwrap();
    Confinement::new(Path::new(env!("CARGO_BIN_EXE_instructor")), &linker).unwrap()
}

/// Where this is false, tests that are not about confinement grade with `--unconfined`.
fn can_confine() -> bool {
    static CAN: LazyLock<bool> = LazyLock::new(|| sandbox().probe().is_ok());
    *CAN
}

/// Fails a test of the guards on a machine that has none.
#[cfg(target_os = "linux")]
pub fn require_confinement() {
    assert!(
        can_confine(),
        "this machine cannot confine code. To run the other tests: cargo test -- --skip confinement"
    );
}

pub fn kit_text(path: &str) -> String {
    decode(&fs::read(kit().join(path)).unwrap())
}

pub fn step_path(index: usize) -> String {
    format!("exercises/sorting/src/{}.rs", STEPS[index])
}

impl Files {
    /// A submission whose first `count` steps are solved.
    pub fn solving(count: usize) -> Self {
        (0..STEPS.len()).fold(Self::default(), |files, index| {
            let reference = kit_text(&format!("solutions/sorting/src/{}.rs", STEPS[index]));
            let text = if index < count {
                without_markers(&reference)
            } else {
                stub_of(&reference).unwrap()
            };
            files.with(&step_path(index), text)
        })
    }

    /// A full submission with `code` in place of [`SORT`]. It is new to the kit's cache, so it is
    /// really compiled and run.
    pub fn sorting_by(code: &str) -> Self {
        static RUN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));
        let files = Self::solving(3);
        let text = files.text(&step_path(1));
        assert!(text.contains(SORT));
        files.with(
            &step_path(1),
            format!("{}// {}\n", text.replace(SORT, code), *RUN),
        )
    }

    pub fn one(path: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::default().with(path, bytes)
    }

    pub fn with(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(path.to_string(), bytes.as_ref().to_vec());
        self
    }

    pub fn by(self, authors: &str) -> Self {
        self.with("AUTHORS", authors)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn renamed(self, rename: impl Fn(&str) -> String) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|(path, bytes)| (rename(&path), bytes))
                .collect(),
        )
    }

    pub fn under(self, prefix: &str) -> Self {
        self.renamed(|path| format!("{prefix}{path}"))
    }

    pub fn loose(self) -> Self {
        self.renamed(|path| path.rsplit('/').next().unwrap().to_string())
    }

    pub fn rewritten(self, rewrite: impl Fn(&str) -> Vec<u8>) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|(path, bytes)| (path, rewrite(&decode(&bytes))))
                .collect(),
        )
    }

    pub fn text(&self, path: &str) -> String {
        decode(&self.0[path])
    }

    pub fn zip(&self) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(path, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub fn tar_gz(&self) -> Vec<u8> {
        let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
        for (path, bytes) in &self.0 {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            tar.append_data(&mut header, path, &bytes[..]).unwrap();
        }
        tar.into_inner().unwrap().finish().unwrap()
    }

    pub fn of_folder(folder: &Path) -> Self {
        let read = |path: String| (path.clone(), fs::read(folder.join(path)).unwrap());
        Self(
            files_under(folder, "")
                .unwrap()
                .into_iter()
                .map(read)
                .collect(),
        )
    }

    pub fn of_zip(path: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        zip::ZipArchive::new(fs::File::open(path).unwrap())
            .unwrap()
            .extract(&folder)
            .unwrap();
        Self::of_folder(folder.path())
    }

    /// The paths of the files that hold `words`.
    pub fn holding(&self, words: &str) -> Vec<&str> {
        let found = self
            .0
            .iter()
            .filter(|(_, bytes)| String::from_utf8_lossy(bytes).contains(words));
        found.map(|(path, _)| path.as_str()).collect()
    }
}

/// In a command's arguments, `@name` stands for a path on the fixture.
pub struct Fixture {
    folder: TempDir,
}

/// The document `results.json`.
#[derive(Debug)]
pub struct Results(pub Value);

impl Fixture {
    pub fn with(files: Files) -> Self {
        let fixture = Self {
            folder: TempDir::with_prefix("bureau d'été ").unwrap(),
        };
        fixture.put(files);
        fixture
    }

    pub fn put(&self, files: Files) {
        for (path, bytes) in files.0 {
            fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
            fs::write(self.path(&path), bytes).unwrap();
        }
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        decode(&fs::read(self.path(path)).unwrap())
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_instructor"));
        for word in arguments.split_whitespace() {
            command.arg(
                word.strip_prefix('@')
                    .map_or(word.into(), |name| self.path(name)),
            );
        }
        if arguments.trim_start_matches("course ").starts_with("grade")
            && !arguments.contains("--unconfined")
            && !can_confine()
        {
            command.arg("--unconfined");
        }
        command.current_dir(kit()).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Grades `sorting` into `out`.
    pub fn grade(&self, arguments: &str) -> Run {
        self.run(&format!("grade --track sorting --out @out {arguments}"))
    }

    /// Grades, and reads the results.
    #[track_caller]
    pub fn results(&self, arguments: &str) -> Results {
        self.grade(arguments).exits(0);
        self.last_results()
    }

    /// The same in a new folder of results, which has no class yet.
    #[track_caller]
    pub fn fresh_results(&self, arguments: &str) -> Results {
        if self.path("out").exists() {
            fs::remove_dir_all(self.path("out")).unwrap();
        }
        self.results(arguments)
    }

    pub fn last_results(&self) -> Results {
        Results(serde_json::from_str(&self.read("out/results.json")).unwrap())
    }

    /// Some columns of a CSV file, with `|` between the cells of a row.
    pub fn columns(&self, path: &str, titles: &[&str]) -> Vec<String> {
        let sheet = Sheet::read(&self.path(path), titles).unwrap();
        let cells = |row: &Vec<String>| {
            titles
                .iter()
                .map(|title| row[sheet.column(&[title]).unwrap()].as_str())
                .collect::<Vec<_>>()
                .join("|")
        };
        sheet.rows.iter().map(cells).collect()
    }
}

impl Results {
    pub fn all(&self) -> &[Value] {
        self.0["submissions"].as_array().unwrap()
    }

    pub fn ids(&self) -> Vec<&str> {
        self.all()
            .iter()
            .map(|found| found["id"].as_str().unwrap())
            .collect()
    }

    /// The names of the students whose marks are held.
    pub fn held(&self) -> Vec<&str> {
        let students = self.0["students"].as_array().unwrap().iter();
        students
            .filter(|student| student["held"] == true)
            .map(|student| student["name"].as_str().unwrap())
            .collect()
    }

    #[track_caller]
    pub fn of(&self, id: &str) -> &Value {
        let found = self.all().iter().find(|found| found["id"] == id);
        found.unwrap_or_else(|| panic!("no {id} among {:?}", self.ids()))
    }

    #[track_caller]
    pub fn mark(&self, id: &str) -> Option<f64> {
        let (mark, status) = (self.of(id)["mark"].as_f64(), &self.of(id)["status"]);
        assert_eq!(status, if mark.is_some() { "graded" } else { "ungraded" });
        mark
    }

    #[track_caller]
    pub fn notes(&self, id: &str) -> String {
        let notes = self.of(id)["notes"].as_array().unwrap().iter();
        let notes = notes.map(|note| note.as_str().unwrap());
        Vec::from_iter(notes.filter(|note| !note.starts_with(COPY))).join(" ")
    }

    /// The notes on copies, which [`Self::notes`] leaves out: most work here is made from the
    /// solutions.
    #[track_caller]
    pub fn copies(&self, id: &str) -> String {
        let notes = self.of(id)["notes"].as_array().unwrap().iter();
        let notes = notes.map(|note| note.as_str().unwrap());
        Vec::from_iter(notes.filter(|note| note.starts_with(COPY))).join(" ")
    }

    #[track_caller]
    pub fn is_copy(&self, id: &str, mark: Option<f64>, words: &str) {
        assert_eq!(self.mark(id), mark, "{id}");
        assert!(self.copies(id).contains(words), "{id}: {}", self.copies(id));
    }

    #[track_caller]
    pub fn has(&self, id: &str, mark: Option<f64>, words: &str) {
        let notes = self.notes(id);
        assert_eq!(self.mark(id), mark, "{id}: {notes}");
        assert!(
            notes.contains(words) && notes.is_empty() == words.is_empty(),
            "{id}: {notes}"
        );
    }
}
