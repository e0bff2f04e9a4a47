//! Guards files with Unix users and permissions, on machines without Landlock. This needs root.
//!
//! Every secret is in one private folder, which is closed to other users. Each run gets a new user,
//! who can reach only that run's paths. Each user and group id is fresh, so no access has to be
//! revoked, however a run ends.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::ops::Range;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use nix::unistd::{Gid, Uid, geteuid, setgid, setgroups, setuid};
use rustix::fs::Mode;
use walkdir::WalkDir;

/// The ids for our users and groups. A container may have none above 65,535.
const IDS: Range<u32> = 10_000..60_000;
/// A file in the private folder, whose length counts the ids given out.
const COUNTER: &str = ".users";

/// Closes `private` to other users, and sets the umask so that new files are closed too.
pub fn close(private: &Path) -> Result<()> {
    ensure!(
        geteuid().is_root(),
        "only root can run code as another user"
    );
    rustix::process::umask(Mode::RWXG | Mode::RWXO);
    change_mode(private, |_| 0o700)
}

/// Becomes a new user with the rights of `rules` in `private`. Paths outside it are left alone.
pub fn become_a_new_user(private: &Path, rules: &[[OsString; 2]]) -> Result<()> {
    let mut options = File::options();
    let counter = (options.append(true).create(true)).open(private.join(COUNTER))?;
    // Lock, because tests start in parallel and share one executable.
    counter.lock()?;
    let user = new_id(&counter)?;
    let mut groups = Vec::new();
    for [right, path] in rules {
        let path = Path::new(path).canonicalize().ok();
        let Some(path) = path.filter(|path| path.starts_with(private)) else {
            continue;
        };
        let folders = path.ancestors().skip(1);
        let folders = Vec::from_iter(folders.take_while(|folder| folder.starts_with(private)));
        folders.into_iter().rev().try_for_each(let_through)?;
        match right.to_str() {
            Some("write") => give(&path, user)?,
            Some("read" | "run") => groups.push(Gid::from_raw(share(&path, &counter)?)),
            _ => {
                let_through(&path)?;
                change_mode(&path, |mode| mode | 0o004)?;
            }
        }
    }
    setgroups(&groups)?;
    setgid(Gid::from_raw(user))?;
    Ok(setuid(Uid::from_raw(user))?)
}

/// The next user or group id. Ids wrap round after 50,000, and a submission takes a few hundred.
fn new_id(mut counter: &File) -> Result<u32> {
    counter.write_all(b".")?;
    Ok(IDS.start + (counter.metadata()?.len() % IDS.len() as u64) as u32)
}

/// Lets everyone traverse `folder`, after closing everything in it to them.
fn let_through(folder: &Path) -> Result<()> {
    if fs::metadata(folder)?.mode() & 0o001 != 0 {
        return Ok(());
    }
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // A temporary file of the grader's may be gone by now.
        change_mode(&path, |mode| mode & !0o007)
            .or_else(|error| if path.exists() { Err(error) } else { Ok(()) })?;
    }
    change_mode(folder, |mode| mode & !0o007 | 0o001)
}

/// Makes `user` the owner of `folder` and of all that is in it.
fn give(folder: &Path, user: u32) -> Result<()> {
    for entry in WalkDir::new(folder) {
        lchown(entry?.path(), Some(user), Some(0))?;
    }
    Ok(())
}

/// Finds or creates a group that can read only `path`. Each run that needs the path joins it.
fn share(path: &Path, counter: &File) -> Result<u32> {
    let data = fs::metadata(path)?;
    if IDS.contains(&data.gid()) && data.mode() & 0o040 != 0 {
        return Ok(data.gid());
    }
    let group = new_id(counter)?;
    for entry in WalkDir::new(path).contents_first(true) {
        let entry = entry?;
        // Skip what is already readable: a container copies a file to change it, and the
        // toolchain's files are large.
        if entry.depth() == 0 || entry.metadata()?.mode() & 0o004 == 0 {
            lchown(entry.path(), None, Some(group))?;
            // The group may read and run what the owner may.
            change_mode(entry.path(), |mode| mode & !0o070 | (mode & 0o500) >> 3)?;
        }
    }
    Ok(group)
}

/// Applies `change` to the mode of `path`. Skips a symlink, as the change would affect its target.
fn change_mode(path: &Path, change: impl Fn(u32) -> u32) -> Result<()> {
    let attempt = || {
        let data = fs::symlink_metadata(path)?;
        let mode = data.mode() & 0o7777;
        if data.is_symlink() || change(mode) == mode {
            return Ok(());
        }
        fs::set_permissions(path, Permissions::from_mode(change(mode)))
    };
    attempt().with_context(|| format!("cannot set the permissions of {}", path.display()))
}
