//! Checks whether an update fits a hand-out (a student's copy of the kit), and whether a hand-out
//! needs one.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::list::{PRISTINE, STAMP, pristine};
use crate::{FOLDER, Update, crates, disk};

impl Update {
    /// Fails if the hand-out `root` would lose a step, go back in time, or lack a crate.
    pub(crate) fn check(&self, root: &Path) -> io::Result<()> {
        let files = disk::files_under(root, PRISTINE);
        let (ours, theirs) = (steps(files.iter()), steps(self.list.0.keys()));
        let (our_tracks, their_tracks) = (tracks(&ours), tracks(&theirs));
        let problem = if our_tracks.is_disjoint(&their_tracks) && !ours.is_empty() {
            format!(
                "it is for another course. It has {}, and your hand-out has {}. Check that you \
                 have the right file, and that you are in the right folder.",
                Vec::from_iter(their_tracks).join(", "),
                Vec::from_iter(our_tracks).join(", ")
            )
        } else if let Some((track, file)) = ours.difference(&theirs).next() {
            format!(
                "it is older than your hand-out, or for another course: it lacks your step {file} \
                 of {track}. Use your instructor's latest file."
            )
        } else if ours == theirs && self.stamp() < stamp(root) {
            "it is older than your hand-out. Use your instructor's latest file.".into()
        } else if crates::is_vendored(root) && !crates::are_complete(root, self) {
            "your hand-out works with no network, and this file needs crates that it lacks. Take \
             in the updates that you missed first, or ask your instructor for a whole hand-out \
             with the crates."
                .into()
        } else {
            return Ok(());
        };
        Err(io::Error::other(problem))
    }
}

/// Whether the hand-out `root` has the visible files of one hand-out and the hidden files of
/// another. Copying with the macOS Finder does that, since it skips names that start with a dot.
pub fn is_mixed(root: &Path) -> bool {
    disk::text(&root.join(STAMP)) != disk::text(&root.join(pristine(STAMP)))
}

/// The name of a folder in the hand-out `root` that holds a newer hand-out or update, if any.
pub fn newer_folder(root: &Path) -> Option<String> {
    let ours = stamp(root);
    let newest = disk::entries(root).map(|entry| {
        let theirs = stamp(&entry.path()).max(stamp(&entry.path().join(FOLDER)));
        (theirs, entry.file_name().to_string_lossy().into_owned())
    });
    let (theirs, name) = newest.max()?;
    (theirs > ours).then_some(name)
}

/// When the hand-out in `folder` was made. A missing stamp gives 0, which is older than any other.
pub(crate) fn stamp(folder: &Path) -> u64 {
    let text = disk::text(&folder.join(pristine(STAMP)));
    text.trim().parse().unwrap_or(0)
}

/// The track and the file name of each step among `paths`: `.pristine/exercises/TRACK/src/sNN_*`.
fn steps<'a>(paths: impl Iterator<Item = &'a String>) -> BTreeSet<(&'a str, &'a str)> {
    let step = |path: &'a String| {
        let [PRISTINE, "exercises", track, "src", file] = path.split('/').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (number, _) = file.strip_prefix('s')?.split_once('_')?;
        (number.parse::<u16>().is_ok() && file.ends_with(".rs")).then_some((track, file))
    };
    paths.filter_map(step).collect()
}

fn tracks<'a>(steps: &BTreeSet<(&'a str, &str)>) -> BTreeSet<&'a str> {
    steps.iter().map(|&(track, _)| track).collect()
}
