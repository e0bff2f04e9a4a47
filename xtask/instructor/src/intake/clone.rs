//! Chooses what is graded of a clone: a commit, or the files on disk.

use anyhow::Result;
use xtask::process::stop_if_interrupted;

use super::git::{GitClone, Snapshot};
use super::submission::cause_of;
use super::{Note, RawSubmission, Report, Submission};
use crate::rubric::Deadline;

/// What a submission holds.
type Opened = (Submission, Option<Report>);

/// Opens `raw`, which is `clone`. `read` reads some files, and fails only on Ctrl-C.
pub fn open(
    raw: &RawSubmission,
    clone: &GitClone,
    deadline: Option<&Deadline>,
    read: impl Fn(&RawSubmission) -> Result<Opened>,
) -> Result<Opened> {
    let mut on_disk = read(raw)?;
    let mut notes = Vec::new();
    let snapshot = clone.at(deadline, &mut notes);
    stop_if_interrupted()?;
    let has_files = on_disk.0.code.is_ok();
    let is_disk_graded = deadline.is_none() && (has_files || !clone.is_bare);
    let Snapshot {
        commit,
        is_head,
        files,
    } = match snapshot {
        Ok(snapshot) => snapshot,
        Err(_) if is_disk_graded => return Ok(on_disk),
        Err(error) => {
            // Its authors stay, so that each of them has a row that says why.
            let submission = Submission {
                notes: raw.note.iter().cloned().chain(notes).collect(),
                code: Err(format!("{error:#}")),
                reason_for_student: Some(format!("{}.", cause_of(&error))),
                helpers: None,
                playground: None,
                ..on_disk.0
            };
            return Ok((submission, None));
        }
    };
    let mut committed = read(&raw.with_files(files))?;
    let is_same = is_same_work(&on_disk, &committed);
    if is_disk_graded {
        on_disk.0.commit = is_same.then_some(commit);
        return Ok(on_disk);
    }
    if is_head && has_files && !is_same {
        notes.push(Note::look(
            "The files on disk differ from the last commit, which was graded. To grade them instead, remove the folder's `.git`.",
        ).telling("Your last commit was graded, and not the changes that you did not commit."));
    }
    committed.0.commit = Some(commit);
    committed.0.notes.extend(notes);
    Ok(committed)
}

/// Whether all that is graded or shown is the same in both.
fn is_same_work((a, a_report): &Opened, (b, b_report): &Opened) -> bool {
    a.code == b.code
        && a.authors == b.authors
        && a.helpers == b.helpers
        && a.playground == b.playground
        && a_report == b_report
}
