//! Adds submissions to the roster, and recognises known ones that come back under another name.

use std::collections::{HashMap, HashSet};

use super::{Id, Key, Roster, include, only};
use crate::formats::names;
use crate::gradebook::Worksheet;
use crate::intake::Submission;

impl Roster {
    /// The handle of each of `folders`: its name without the prefix that most of the class's
    /// folders share, or without the name of the `track`. A folder already in the roster keeps its
    /// handle.
    pub fn handles(&self, folders: &[&str], track: &str) -> Vec<String> {
        let known = self
            .submissions
            .values()
            .filter(|work| work.handle.is_some());
        let class = HashSet::<&str>::from_iter(
            known
                .map(|work| work.name.as_str())
                .chain(folders.iter().copied()),
        );
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for name in &class {
            for (at, _) in name.match_indices(['-', '_']) {
                *counts.entry(&name[..=at]).or_default() += 1;
            }
        }
        counts.retain(|_, &mut count| count > 1 && 2 * count > class.len());
        let own = format!("{track}-");
        let handle = |folder: &&str| {
            let decided = self
                .submission_named(folder)
                .and_then(|id| self.submissions[id].handle.clone());
            let name = folder.trim_end_matches(".git");
            let prefixes = counts.keys().copied().chain([own.as_str()]);
            let ends = prefixes.filter_map(|prefix| name.strip_prefix(prefix));
            decided.unwrap_or_else(|| ends.min_by_key(|end| end.len()).unwrap_or(name).to_string())
        };
        folders.iter().map(handle).collect()
    }

    /// Gives a roster id to each submission just `read`. If its name belongs to a different
    /// submission, it is renamed. `kept` is the submissions of earlier runs that are still in the
    /// class.
    pub fn admit(
        &mut self,
        read: &mut [Submission],
        kept: &[Submission],
        track: &str,
        worksheet: Option<&Worksheet>,
    ) {
        for submission in read.iter_mut() {
            self.rename_if_taken(submission);
        }
        let is_current = |submission: &Submission| {
            let id = self.submission_named(&submission.id.0)?;
            (Key::Folder.of(&self.submissions[id].name) == Key::Folder.of(&submission.id.0))
                .then(|| id.clone())
        };
        let mut ids = Vec::from_iter(read.iter().map(is_current));
        let mut absent = HashSet::from_iter(self.submissions.keys().cloned());
        for id in ids.iter().flatten() {
            absent.remove(id);
        }
        let kept = kept
            .iter()
            .filter_map(|old| Some((self.submission_named(&old.id.0)?.clone(), old)));
        let kept = HashMap::from_iter(kept);
        for (submission, id) in read.iter().zip(&mut ids).filter(|(_, id)| id.is_none()) {
            let name = &submission.id.0;
            let earlier = self.find_renamed(submission, &absent, &kept, worksheet);
            for other in Vec::from_iter(self.with(Key::Folder, name).cloned()) {
                self.edit_submission(&other, |work| work.formerly.retain(|former| former != name));
            }
            let found = earlier.unwrap_or_else(|| self.add_submission(name));
            absent.remove(&found);
            self.edit_submission(&found, |work| {
                let former = std::mem::replace(&mut work.name, name.clone());
                include(
                    &mut work.formerly,
                    if former == *name { "" } else { &former },
                );
            });
            *id = Some(found);
        }
        let folders = read.iter().filter(|submission| submission.sender.is_none());
        let folders = Vec::from_iter(folders.map(|submission| submission.id.0.as_str()));
        let mut handles = self.handles(&folders, track).into_iter();
        for (submission, id) in read.iter().zip(ids.iter().flatten()) {
            // Another assignment in Moodle may give a student the number of a namesake.
            let sent_by = self.submissions[id]
                .sent_by
                .as_ref()
                .and_then(|name| self.find_student_exactly(name));
            let is_renumbered =
                sent_by
                    .zip(submission.sender.as_ref())
                    .is_some_and(|(id, sender)| {
                        let person = &self.students[&id];
                        person.number != sender.number && sender.is(&person.name)
                    });
            self.edit_submission(id, |work| match submission.sender {
                Some(_) => {
                    (work.upload, work.sent_by) = (
                        upload(submission),
                        work.sent_by.take().filter(|_| !is_renumbered),
                    )
                }
                None => (work.handle, work.authors) = (handles.next(), author_keys(submission)),
            });
        }
    }

    /// Appends a login to the name of `submission` if the roster has that name for work by other
    /// authors. This happens because every student's `submit` makes an archive of the same name.
    fn rename_if_taken(&self, submission: &mut Submission) {
        let ours = author_keys(submission);
        while let Some(id) = self.submission_named(&submission.id.0)
            && let Some(first) = submission
                .authors
                .first()
                .filter(|_| submission.sender.is_none())
            && let theirs = &self.submissions[id].authors
            && !theirs.is_empty()
            && !theirs.iter().any(|word| ours.contains(word))
        {
            submission.id.0 = format!("{} ({})", submission.id, first.login);
        }
    }

    /// Finds `new` under an earlier name among `absent`, the known submissions that this run has
    /// not matched yet.
    fn find_renamed(
        &mut self,
        new: &Submission,
        absent: &HashSet<Id>,
        kept: &HashMap<Id, &Submission>,
        worksheet: Option<&Worksheet>,
    ) -> Option<Id> {
        let sender = self.sender_of(new, worksheet);
        let (upload, authors) = (upload(new), author_keys(new));
        let is_it = |id: &&Id| {
            let work = &self.submissions[id];
            match (&new.sender, &work.sent_by) {
                (Some(_), _) if work.handle.is_some() => false,
                (Some(_), Some(name)) if sender.is_some() => {
                    self.find_student_exactly(name) == sender
                }
                (Some(_), _) => upload.is_some() && work.upload == upload,
                // A partner's own copy has the same authors, and replaces nothing that is still
                // there.
                (None, _) => {
                    !authors.is_empty()
                        && work.authors == authors
                        && kept
                            .get(id)
                            .is_none_or(|old| old.code_digest() == new.code_digest())
                }
            }
        };
        let former = self
            .submission_named(&new.id.0)
            .filter(|&id| absent.contains(id));
        former
            .or_else(|| only(absent.iter().filter(is_it)))
            .cloned()
    }
}

/// The normalised names and logins in a submission's `AUTHORS`, sorted.
fn author_keys(submission: &Submission) -> Vec<String> {
    let lines = submission.authors.iter();
    let mut words = Vec::from_iter(lines.flat_map(|line| {
        [
            names::words(&line.name).join(" "),
            line.login.to_lowercase(),
        ]
    }));
    words.sort();
    words
}

/// A key that identifies an upload whatever its name. Canvas numbers each file. Moodle's numbers
/// restart with each assignment, so a hash of the code is added.
fn upload(submission: &Submission) -> Option<String> {
    let sender = submission.sender.as_ref()?;
    match sender.participant() {
        Some(number) => Some(format!("{number} {}", submission.code_digest()?.short())),
        None => Some(sender.attachment()?.to_string()),
    }
}
