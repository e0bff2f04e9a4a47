//! Runs git on a student's commits, without letting it see the student's repository.
//!
//! Git gets a directory of our own, with a copy of the branches, and only borrows the objects. So
//! it never reads the student's configuration, hooks, remotes, attributes, grafts or index, and
//! nothing there can make it run a program. It is asked only to list and to print.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;
use xtask::process::stop_if_interrupted;

use crate::intake::archive::Budget;
use crate::intake::node::Blob;

/// The fix for a clone that cannot be read.
pub const CLONE_AGAIN: &str =
    "Clone it again with a plain `git clone`, or remove its `.git` to grade the files on disk.";
/// The files that are copied from the student's repository: the branches, in either of git's two
/// formats, and the point where a shallow history ends.
const COPIED: [&str; 6] = [
    "HEAD",
    "refs/heads",
    "refs/remotes",
    "packed-refs",
    "reftable",
    "shallow",
];
/// The limit on a list of commits or files. A tiny repository can list billions of files.
const LIST_MEGABYTES: u64 = 64;

/// The total time that git may spend on one clone.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// A student's commits.
#[derive(Debug)]
pub struct Repository {
    own: TempDir,
    objects: PathBuf,
    opened: Instant,
}

impl Repository {
    /// Opens the student's git directory `theirs`.
    pub fn open(theirs: &Path) -> Result<Self> {
        let own = TempDir::with_prefix("menagerie-git-")?;
        match borrow(theirs, own.path()) {
            Ok(()) => Ok(Self {
                own,
                objects: theirs.join("objects"),
                opened: Instant::now(),
            }),
            Err(error) => bail!("Its repository cannot be read: {error:#}. {CLONE_AGAIN}"),
        }
    }

    pub fn is_shallow(&self) -> bool {
        self.own.path().join("shallow").exists()
    }

    /// Runs git with `arguments`, and returns its output.
    pub fn text(&self, arguments: &[&str]) -> Result<String> {
        let (mut file, mut bytes) = (tempfile::tempfile()?, Vec::new());
        self.pipe(arguments, "", &file, LIST_MEGABYTES << 20)?;
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Runs git with `input` on its standard input. Fails if it writes more than `most` bytes to
    /// `output`.
    pub fn pipe(&self, arguments: &[&str], input: &str, output: &File, most: u64) -> Result<()> {
        // Files and not pipes, so that neither git nor we ever wait for the other.
        let (mut stdin, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut git = self.command();
        git.args(arguments).stdin(stdin).stdout(output.try_clone()?);
        let mut git = match git.stderr(stderr.try_clone()?).spawn() {
            Ok(git) => git,
            Err(error) => bail!("It is a clone, and git cannot be started: {error}. Install git."),
        };
        let mut wait = || loop {
            let status = git.try_wait()?;
            ensure!(
                output.metadata()?.len() <= most,
                "Its repository lists too many files or commits. Remove its `.git` to grade the \
                 files on disk."
            );
            if let Some(status) = status {
                return Ok(status);
            }
            stop_if_interrupted()?;
            ensure!(
                self.opened.elapsed() < TIME_LIMIT,
                "Reading its repository took git more than {} seconds. Grade it again, or remove \
                 its `.git` to grade the files on disk.",
                TIME_LIMIT.as_secs()
            );
            thread::sleep(Duration::from_millis(1));
        };
        let status = wait().inspect_err(|_| {
            let _ = git.kill().and_then(|()| git.wait());
        })?;
        if !status.success() {
            let mut said = Vec::new();
            stderr.rewind()?;
            stderr.take(1000).read_to_end(&mut said)?;
            let said = user_text::decode(&said);
            let cause = said.lines().next().map_or(status.to_string(), String::from);
            bail!("Its repository is damaged or incomplete (git: {cause}). {CLONE_AGAIN}");
        }
        Ok(())
    }

    /// A git command that ignores the instructor's settings too, so that every machine chooses the
    /// same files.
    fn command(&self) -> Command {
        let own = self.own.path();
        let mut git = Command::new("git");
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"GIT_") {
                git.env_remove(name);
            }
        }
        git.current_dir(own)
            .envs(["GIT_DIR", "HOME", "XDG_CONFIG_HOME"].map(|name| (name, own)))
            .env("GIT_OBJECT_DIRECTORY", dunce::simplified(&self.objects))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_NO_REPLACE_OBJECTS", "1")
            // Git unpacks a commit or a folder in memory, however large it claims to be.
            .env("GIT_ALLOC_LIMIT", "1g")
            .env("LC_ALL", "C");
        git
    }
}

/// Makes `own` a git directory with a copy of the branches of `theirs`. Fails if the objects of
/// `theirs` could lead anywhere else.
fn borrow(theirs: &Path, own: &Path) -> Result<()> {
    ensure!(
        theirs.symlink_metadata()?.is_dir(),
        "its `.git` points to another place, and is not followed"
    );
    let files = plain_files(theirs)?;
    let has = |path: &str| files.iter().any(|file| file == Path::new(path));
    let read = |path: &Path| Blob::Disk(theirs.join(path)).read(LIST_MEGABYTES);
    let text = |path: &str| -> Result<String> {
        let bytes = has(path).then(|| read(path.as_ref())).transpose()?;
        Ok(user_text::decode(&bytes.unwrap_or_default()))
    };
    ensure!(has("HEAD"), "it has no HEAD");
    let tables = text("reftable/tables.list")?;
    ensure!(
        !has("objects/info/alternates")
            && (tables.lines()).all(|name| has(&format!("reftable/{name}"))),
        "it needs files from another place, and those are never opened"
    );
    let is_copied = |file: &&PathBuf| COPIED.iter().any(|top| file.starts_with(top));
    for file in files.iter().filter(is_copied) {
        let copy = own.join(file);
        fs::create_dir_all(copy.parent().unwrap_or(own))?;
        fs::write(copy, read(file)?)?;
    }
    fs::create_dir_all(own.join("refs"))?;

    // Turn off two caches: the commit graph could give other dates, and the multi-pack index could
    // name any file.
    let mut config = "[core]\nrepositoryFormatVersion = 1\nbare = true\n\
         commitGraph = false\nmultiPackIndex = false\n[extensions]\n"
        .to_string();
    if text("config")?.contains("\tobjectformat = sha256") {
        config += "objectFormat = sha256\n";
    }
    if has("reftable/tables.list") {
        config += "refStorage = reftable\n";
    }
    Ok(fs::write(own.join("config"), config)?)
}

/// The files of `git_dir` that git may read, as relative paths. Fails if one is a link.
fn plain_files(git_dir: &Path) -> Result<Vec<PathBuf>> {
    let is_needed = |path: &Path| {
        let mut tops = COPIED.iter().chain(&["objects", "config"]).map(Path::new);
        tops.any(|top| path.starts_with(top) || top.starts_with(path))
    };
    let mut budget = Budget::of_a_submission();
    let (mut folders, mut files) = (vec![PathBuf::new()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(git_dir.join(&folder))? {
            let entry = entry?;
            let (path, kind) = (folder.join(entry.file_name()), entry.file_type()?);
            budget.spend_entries(1)?;
            match (is_needed(&path), kind.is_dir(), kind.is_file()) {
                (false, ..) => {}
                (_, true, _) => folders.push(path),
                (_, _, true) => files.push(path),
                _ => bail!(
                    "{} is a link or a device, and those are never opened",
                    path.display()
                ),
            }
        }
    }
    Ok(files)
}
