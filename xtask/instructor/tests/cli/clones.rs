//! Students' repositories, made by git itself with the dates that a test asks for.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use instructor::intake::{Class, Commit, Intake, Layout};
use instructor::rubric::Rubric;
use xtask::course::{Kit, Target};
use xtask::mix::{AnswerSet, TrackFiles};

use crate::fixture::{Files, Fixture, kit};

/// The deadline is at noon on the 15th, and so is a commit of that day.
pub const RUBRIC: &str = "deadline = 2027-01-15T12:00:00Z\n";

/// A repository on a fixture.
pub struct Repo<'a> {
    fixture: &'a Fixture,
    folder: String,
}

/// Noon on that day of the deadline's month.
pub fn date(day: u32) -> String {
    format!("2027-01-{day:02}T13:00:00+01:00")
}

impl Fixture {
    /// A fixture with [`RUBRIC`] in `due.toml`.
    pub fn with_deadline() -> Self {
        Self::with(Files::one("due.toml", RUBRIC))
    }

    /// An empty repository. `options` are for `git init`.
    pub fn repo(&self, folder: &str, options: &str) -> Repo<'_> {
        std::fs::create_dir_all(self.path(folder)).unwrap();
        let repo = Repo {
            fixture: self,
            folder: folder.to_string(),
        };
        repo.git(&format!("init --initial-branch=main {options}"));
        repo
    }

    /// A repository with one step solved on the 10th, two on the 15th and all three on the 20th.
    pub fn steady_repo(&self, folder: &str) -> Repo<'_> {
        let repo = self.repo(folder, "");
        for (count, day) in [(1, 10), (2, 15), (3, 20)] {
            repo.commit(Files::solving(count), day);
        }
        repo
    }

    /// The commit that is recorded for each submission in `class`.
    pub fn commits(&self, rubric: Option<&str>) -> Vec<Option<Commit>> {
        let kit = Kit::open(&kit()).unwrap();
        let track = Target::resolve(&kit.tracks, "sorting").unwrap().track();
        let files = TrackFiles::load(&kit, track, AnswerSet::Reference).unwrap();
        let rubric = rubric.map(|name| self.path(name));
        let (rubric, _) = Rubric::of_steps(track, rubric.as_deref(), None).unwrap();
        let intake = Intake::new(&kit, &files, &rubric).unwrap();
        let class = Class::find(&kit, &[self.path("class")], Layout::Auto, &self.path("out"));
        let due = rubric
            .deadline
            .as_ref()
            .map(|deadline| deadline.due(deadline.at));
        let commit = |raw| intake.read(raw, due).unwrap().0.commit;
        class.unwrap().raw_submissions.iter().map(commit).collect()
    }
}

impl Repo<'_> {
    pub fn path(&self, path: &str) -> PathBuf {
        self.fixture.path(&self.folder).join(path)
    }

    pub fn put(&self, files: Files) {
        self.fixture.put(files.under(&format!("{}/", self.folder)));
    }

    /// Runs git as on the 1st, and gives what it printed.
    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        self.git_on(1, arguments, "")
    }

    #[track_caller]
    pub fn git_on(&self, day: u32, arguments: &str, input: &str) -> String {
        let mut git = Command::new("git");
        git.args(arguments.split_whitespace())
            .current_dir(self.path(""))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", self.fixture.path("no-config"));
        for role in ["AUTHOR", "COMMITTER"] {
            git.env(format!("GIT_{role}_NAME"), "Ada")
                .env(format!("GIT_{role}_EMAIL"), "ada@example.org")
                .env(format!("GIT_{role}_DATE"), date(day));
        }
        git.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut git = git.stderr(Stdio::piped()).spawn().unwrap();
        (git.stdin.take().unwrap().write_all(input.as_bytes())).unwrap();
        let output = git.wait_with_output().unwrap();
        assert!(output.status.success(), "git {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_string()
    }

    /// Commits `files`, and gives the commit's id.
    pub fn commit(&self, files: Files, day: u32) -> String {
        self.put(files);
        self.git("add --all --force");
        self.git_on(day, "commit --allow-empty --message=Work", "");
        self.git("rev-parse HEAD")
    }

    /// Clones it into `class`, which must be beside it.
    pub fn clone_as(&self, name: &str, options: &str) {
        self.git(&format!("clone --quiet {options} . ../class/{name}"));
    }
}
