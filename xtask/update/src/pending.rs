//! Handles a pending update: one that is unpacked in a hand-out, but not installed yet.
//!
//! The update's files are then in one folder, and the hand-out's `Cargo.toml` is a temporary
//! stand-in, with which `cargo xtask` builds and runs only this package, from that folder. This
//! package has no dependencies, so it builds whatever state the tool and the vendored crates are
//! in. That design has three benefits:
//!
//! - An update is just that folder and the stand-in, so unpacking it by hand replaces no work.
//! - A hand-out from any release is updated by the new release's code.
//! - An update that is killed is finished by the next command.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::install::Installer;
use crate::list::{LIST, PRISTINE, pristine};
use crate::{Changes, LOCK_FILE, STATE, Update, WORKSPACE, disk};

/// The folder, at the top of an update, that holds its files.
pub const FOLDER: &str = "menagerie-update";
/// The source of the program that the stand-in runs.
pub(crate) const PROGRAM: &str = "xtask/update/src/resume.rs";
/// The file that tells a student who opens an update what to do with it.
const GUIDE: &str = "HOW-TO-UPDATE.txt";
const GUIDE_TEXT: &str = "\
This is an update of your hand-out. In your hand-out's folder, run:

    cargo xtask update FILE

FILE is the zip that you downloaded, or this folder. Your work is not changed.

If your hand-out has no such command, copy Cargo.toml and menagerie-update from
here into its folder, replacing its Cargo.toml. Then run `cargo xtask check`.
";

impl Update {
    /// The paths and contents of the files in this update's zip or folder. The stand-in
    /// `Cargo.toml` is last, so an interrupted unpacking leaves the hand-out working.
    pub fn packed(&self) -> Vec<(String, Vec<u8>)> {
        let list = (LIST, self.list.to_string().into_bytes());
        let files = (self.files.iter()).map(|(path, bytes)| (path.as_str(), bytes.clone()));
        let in_folder = |(path, bytes)| (format!("{FOLDER}/{path}"), bytes);
        let mut packed: Vec<_> = files.chain([list]).map(in_folder).collect();
        packed.push((GUIDE.into(), GUIDE_TEXT.into()));
        packed.push((WORKSPACE.into(), self.stand_in().into()));
        packed
    }

    /// Updates the hand-out `root`. If the update does not fit it, nothing is changed.
    pub fn take_in(&self, root: &Path) -> io::Result<Changes> {
        self.check(root)?;
        let _lock = lock(root)?;
        let mut installer = Installer::new(self, root);
        installer.keep_a_copy(WORKSPACE)?;
        for (path, bytes) in self.packed() {
            installer.write(&path, &bytes)?;
        }
        let changes = installer.run()?;
        discard(root)?;
        Ok(changes)
    }

    /// The text of the stand-in `Cargo.toml`. Its package is named `launcher`, which the alias
    /// `cargo xtask` runs. The version changes with each update, so that cargo rebuilds whatever
    /// times the unpacked files have.
    fn stand_in(&self) -> String {
        format!(
            r#"# An update is waiting in the folder {FOLDER}. Run `cargo xtask check` here to finish it.
# If that folder is gone, unpack the update here again.
[package]
name = "launcher"
version = "0.0.{}"
edition = "2024"
autotests = false

[lib]
name = "handout_update"
path = "{FOLDER}/xtask/update/src/lib.rs"

[[bin]]
name = "resume"
path = "{FOLDER}/{PROGRAM}"

[workspace]
"#,
            self.stamp()
        )
    }
}

/// Whether the `Cargo.toml` in `root` is the stand-in.
pub fn is_pending(root: &Path) -> bool {
    is_stand_in(&disk::text(&root.join(WORKSPACE)))
}

/// Whether `text` is the stand-in `Cargo.toml` of a pending update.
pub fn is_stand_in(text: &str) -> bool {
    text.contains(&format!("{FOLDER}/{PROGRAM}"))
}

/// Installs the update that is pending in `root`. If it is damaged or does not fit, the hand-out
/// is put back as it was before the update was unpacked.
pub fn finish(root: &Path) -> io::Result<Changes> {
    if !root.join(PRISTINE).is_dir() && !root.join("xtask").is_dir() {
        return Err(io::Error::other(format!(
            "this folder is an update, not your hand-out. Go to the folder that holds your \
             `exercises`, and run `cargo xtask update \"{}\"`.",
            root.display()
        )));
    }
    let _lock = lock(root)?;
    if !is_pending(root) {
        // Another command finished the update while this one waited for the lock.
        return Ok(Changes::default());
    }
    let update = Update::in_folder(&root.join(FOLDER));
    match update.and_then(|update| update.check(root).map(|()| update)) {
        Ok(update) => {
            let changes = update.install(root)?;
            discard(root)?;
            Ok(changes)
        }
        Err(problem) => Err(io::Error::other(format!(
            "cannot use the update that was unpacked here: {problem} {}",
            back_out(root)?
        ))),
    }
}

/// Undoes the unpacking of an update, and returns a message for the student.
fn back_out(root: &Path) -> io::Result<&'static str> {
    for path in [LOCK_FILE, WORKSPACE] {
        let Some(bytes) = disk::read(&root.join(pristine(path)))? else {
            return Ok(
                "Your work is unchanged. Unpack the right update here, or take Cargo.toml and \
                 Cargo.lock from your hand-out again.",
            );
        };
        disk::write(&root.join(path), &bytes, &root.join(STATE).join("incoming"))?;
    }
    discard(root)?;
    Ok("It has been removed, and your hand-out works as before.")
}

/// Removes an update's unpacked files. The folder is renamed first, so it is never left half
/// deleted.
fn discard(root: &Path) -> io::Result<()> {
    let (folder, bin) = (root.join(FOLDER), root.join(STATE).join("discarded"));
    disk::remove_folder(&bin)?;
    // The student may not have copied the guide.
    let _ = fs::remove_file(root.join(GUIDE));
    if folder.exists() {
        disk::rename(&folder, &bin).map_err(disk::failed("remove", &folder))?;
    }
    disk::remove_folder(&bin)
}

/// Waits until no other update of `root` is under way.
fn lock(root: &Path) -> io::Result<File> {
    let path = root.join(STATE).join("update.lock");
    let attempt = || {
        fs::create_dir_all(root.join(STATE))?;
        let file = File::create(&path)?;
        file.lock().map(|()| file)
    };
    attempt().map_err(disk::failed("write", &path))
}
