//! Copies an update's files into a hand-out (a student's copy of the kit).
//!
//! The installation may be killed between any two writes, and run again. The pristine copies and
//! the file list tell an edited file from an untouched one, so they are replaced after the files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fmt, fs, io};

use crate::crates::{self, CONFIG, USE_VENDOR, crate_of};
use crate::list::{FileList, LIST, PRISTINE, checksum, pristine};
use crate::{LOCK_FILE, STATE, Update, WORKSPACE, disk, fit};

/// The folders in which a leftover file from an older hand-out could break a build.
const TOOL_FOLDERS: [&str; 3] = [PRISTINE, "xtask", "tests/harness"];

/// What an update has done, for the student to read.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// The student's files that did not exist.
    pub added: Vec<String>,
    /// The student's files that were untouched, and have a new version.
    pub renewed: Vec<String>,
    /// The files of the kit that the student had edited, and that were replaced.
    pub edited: Vec<String>,
    /// The folder that has a copy of each replaced file that may have been edited.
    pub copies: Option<String>,
    /// Whether the hand-out already had this update.
    pub is_repeat: bool,
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for path in &self.added {
            writeln!(f, "The update adds {path}.")?;
        }
        for path in &self.renewed {
            writeln!(f, "The update replaces {path}, which you had not changed.")?;
        }
        for path in &self.edited {
            writeln!(f, "The update replaces {path}, which you had edited.")?;
        }
        if let Some(folder) = &self.copies {
            writeln!(f, "The old versions are in {folder}.")?;
        }
        if self.is_repeat {
            writeln!(f, "You already had this update.")
        } else {
            writeln!(f, "Your hand-out is up to date. Your work is unchanged.")
        }
    }
}

impl Update {
    /// Copies the update into `root`, a hand-out or an empty folder. `Cargo.toml` is written last.
    pub fn install(&self, root: &Path) -> io::Result<Changes> {
        Installer::new(self, root).run()
    }
}

pub(crate) struct Installer<'a> {
    update: &'a Update,
    root: &'a Path,
    /// The hand-out's file list before the update. Empty if the hand-out has none.
    old: FileList,
    changes: Changes,
}

impl<'a> Installer<'a> {
    pub fn new(update: &'a Update, root: &'a Path) -> Self {
        Self {
            update,
            root,
            old: FileList::parse(&disk::text(&root.join(LIST))).unwrap_or_default(),
            changes: Changes {
                is_repeat: fit::stamp(root) == update.stamp() && !fit::is_mixed(root),
                ..Changes::default()
            },
        }
    }

    pub fn run(mut self) -> io::Result<Changes> {
        let update = self.update;
        self.install_crates()?;
        self.remove_outdated_files()?;
        let is_copy = |path: &&String| is_in(path, PRISTINE);
        for (path, entry) in &update.list.0 {
            if entry.is_own {
                self.install_students_file(path)?;
            } else if path == CONFIG {
                self.install_config()?;
            } else if !is_copy(&path)
                && crate_of(path).is_none()
                && ![WORKSPACE, LOCK_FILE].contains(&path.as_str())
                && !self.keeps_edits(path)
            {
                self.replace(path, update.file(path))?;
            }
        }
        for path in update.list.0.keys().filter(is_copy) {
            self.write(path, update.file(path))?;
        }
        self.write(LIST, update.list.to_string().as_bytes())?;
        self.write(LOCK_FILE, update.file(LOCK_FILE))?;
        self.write(WORKSPACE, update.file(WORKSPACE))?;
        // Remove the state folder if it is empty: it was then made only for the temporary file.
        let _ = fs::remove_dir(self.root.join(STATE));
        Ok(self.changes)
    }

    fn install_crates(&self) -> io::Result<()> {
        let mut by_crate: BTreeMap<&str, Vec<(&String, &Vec<u8>)>> = BTreeMap::new();
        for file in &self.update.files {
            if let Some(folder) = crate_of(file.0) {
                by_crate.entry(folder).or_default().push(file);
            }
        }
        for (folder, files) in by_crate {
            if !files.iter().all(|(path, bytes)| self.holds(path, bytes)) {
                disk::remove_folder(&self.root.join(folder))?;
                for (path, bytes) in files {
                    self.write(path, bytes)?;
                }
            }
        }
        Ok(())
    }

    /// Removes the files that the old hand-out had and the new one lacks. Solutions and crates
    /// stay.
    fn remove_outdated_files(&mut self) -> io::Result<()> {
        let mut paths: BTreeSet<String> = self.old.0.keys().cloned().collect();
        for path in TOOL_FOLDERS
            .map(|top| disk::files_under(self.root, top))
            .concat()
        {
            paths.extend(path.strip_prefix(&pristine("")).map(String::from));
            paths.insert(path);
        }
        paths.retain(|path| {
            let stays = path == LIST || is_in(path, "solutions") || crate_of(path).is_some();
            !stays && !self.update.list.0.contains_key(path)
        });
        let (copies, others): (Vec<_>, Vec<_>) = paths.iter().partition(|p| is_in(p, PRISTINE));
        for path in others.into_iter().chain(copies) {
            let file = self.root.join(path);
            let Some(found) = disk::read(&file)? else {
                continue;
            };
            let is_a_tool = TOOL_FOLDERS.iter().any(|top| is_in(path, top));
            if is_a_tool || self.is_as_given(path, &found) {
                self.keep_a_copy(path)?;
                fs::remove_file(&file).map_err(disk::failed("remove", &file))?;
                // Remove the parent folders too, up to the first that is not empty.
                let mut folders = file.ancestors().skip(1);
                let _ = folders.try_for_each(fs::remove_dir);
            }
        }
        Ok(())
    }

    fn install_students_file(&mut self, path: &str) -> io::Result<()> {
        let stub = self.update.file(path);
        match disk::read(&self.root.join(path))? {
            None => self.changes.added.push(path.into()),
            Some(found) if checksum(&found) != checksum(stub) && self.is_as_given(path, &found) => {
                self.changes.renewed.push(path.into());
            }
            Some(_) => return Ok(()),
        }
        self.write(path, stub)
    }

    /// Writes cargo's configuration, which uses the vendored crates only if the student has them
    /// all.
    fn install_config(&mut self) -> io::Result<()> {
        let given = String::from_utf8_lossy(self.update.file(CONFIG)).replace('\r', "");
        let wants_crates = given.contains(USE_VENDOR) || crates::is_vendored(self.root);
        let uses_crates = wants_crates && crates::are_complete(self.root, self.update);
        if self.keeps_edits(CONFIG) && uses_crates == crates::is_vendored(self.root) {
            return Ok(());
        }
        let text = given.replace(USE_VENDOR, "") + if uses_crates { USE_VENDOR } else { "" };
        self.replace(CONFIG, text.as_bytes())
    }

    /// Whether to keep the student's version of `path`: a setting or a note, such as `README.md` or
    /// `.gitignore`, that the update does not change.
    fn keeps_edits(&self, path: &str) -> bool {
        (path.starts_with('.') || !path.contains('/'))
            && self.old.has(path, self.update.file(path))
            && self.root.join(path).is_file()
    }

    fn replace(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let found = disk::read(&self.root.join(path))?;
        if found.is_some_and(|found| checksum(&found) == checksum(bytes)) {
            return Ok(());
        }
        self.keep_a_copy(path)?;
        self.write(path, bytes)
    }

    /// Copies `path` aside, unless it is known to be as it was handed out.
    pub fn keep_a_copy(&mut self, path: &str) -> io::Result<()> {
        let found = disk::read(&self.root.join(path))?;
        let Some(found) = found.filter(|found| !self.is_as_given(path, found)) else {
            return Ok(());
        };
        if self.old.0.contains_key(path) && !fit::is_mixed(self.root) {
            self.changes.edited.push(path.into());
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        let fresh = || format!("{STATE}/replaced/{}", now.unwrap_or_default().as_millis());
        let copy = format!("{}/{path}", self.changes.copies.get_or_insert_with(fresh));
        self.write(&copy, &found)
    }

    fn is_as_given(&self, path: &str, found: &[u8]) -> bool {
        let copy = || fs::read(self.root.join(pristine(path)));
        is_in(path, PRISTINE)
            || self.old.has(path, found)
            || copy().is_ok_and(|copy| checksum(&copy) == checksum(found))
    }

    fn holds(&self, path: &str, bytes: &[u8]) -> bool {
        fs::read(self.root.join(path)).is_ok_and(|found| found == bytes)
    }

    /// Writes a file only if it differs. An unchanged file keeps its time, so cargo does not
    /// rebuild.
    pub fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        if self.holds(path, bytes) {
            return Ok(());
        }
        let temporary = self.root.join(STATE).join("incoming");
        disk::write(&self.root.join(path), bytes, &temporary)
    }
}

fn is_in(path: &str, folder: &str) -> bool {
    (path.strip_prefix(folder)).is_some_and(|rest| rest.starts_with('/'))
}
