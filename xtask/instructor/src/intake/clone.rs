//! Chooses what is graded of a clone: a commit, or the files on disk.

use anyhow::Result;
use xtask::course::StepId;
use xtask::disk::Digest;
use xtask::process::stop_if_interrupted;

use super::git::{Branch, GitClone, Snapshot};
use super::node::Node;
use super::pick::is_same_code;
use super::submission::cause_of;
use super::{Note, RawSubmission, Report, Submission};
use crate::rubric::Due;

/// A submission that has been read, with its report.
type Opened = (Submission, Option<Report>);

/// Opens `raw`, whose repository is `clone`. `stubs` has the stub of each step of the track. `read`
/// reads one set of files, and fails only on Ctrl-C.
pub fn open(
    raw: &RawSubmission,
    clone: &GitClone,
    due: Option<Due>,
    stubs: &[(&StepId, &String)],
    read: impl Fn(&RawSubmission) -> Result<Opened>,
) -> Result<Opened> {
    let mut on_disk = read(raw)?;
    let mut notes = Vec::new();
    let snapshot = clone.at(due, &mut notes);
    stop_if_interrupted()?;
    let has_files = on_disk.0.code.is_ok();
    let is_disk_graded = due.is_none() && (has_files || !clone.is_bare);
    let Snapshot {
        commit,
        is_head,
        files,
        branches,
    } = match snapshot {
        Ok(snapshot) => snapshot,
        Err(_) if is_disk_graded => return Ok(on_disk),
        Err(error) => {
            // Keep the authors, so that each of them has a row that says why there is no mark.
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
    let graded = if is_disk_graded {
        &mut on_disk.0
    } else {
        &mut committed.0
    };
    for branch in branches {
        note_branch(graded, branch, stubs, |files| {
            Ok(read(&raw.with_files(files))?.0)
        })?;
    }
    if is_disk_graded {
        on_disk.0.commit = is_same.then_some(commit);
        return Ok(on_disk);
    }
    if is_head && has_files && !is_same {
        notes.push(
            Note::other_work(
                Vec::new(),
                "The files on disk differ from the last commit, which was graded. To grade them \
                 instead, remove the folder's `.git`.",
            )
            .telling("Your last commit was graded, and not the changes that you did not commit."),
        );
    }
    committed.0.version = Some(Digest::of(
        committed.0.version.iter().chain(&on_disk.0.version),
    ));
    committed.0.commit = Some(commit);
    committed.0.notes.extend(notes);
    Ok(committed)
}

/// Adds a note to `graded` if `branch` has changed a step, to something other than what was graded.
fn note_branch(
    graded: &mut Submission,
    branch: Branch,
    stubs: &[(&StepId, &String)],
    read: impl Fn(Node) -> Result<Submission>,
) -> Result<()> {
    let (theirs, base) = (read(branch.files)?, branch.base.map(&read).transpose()?);
    let text = |submission: &Submission, step: usize| submission.code.as_ref().ok()?[step].clone();
    let is_new = |&(step, (_, stub)): &(usize, &(&StepId, &String))| {
        let known = [
            text(graded, step),
            base.as_ref().and_then(|base| text(base, step)),
        ];
        let mut known = known.iter().flatten().chain([*stub]);
        text(&theirs, step).is_some_and(|text| !known.any(|other| is_same_code(&text, other)))
    };
    let steps = stubs.iter().enumerate().filter(is_new);
    let steps = Vec::from_iter(steps.map(|(_, &(id, _))| id.clone()));
    if !steps.is_empty() {
        let names = Vec::from_iter(steps.iter().map(|id| id.name.as_str())).join(", ");
        let text = format!(
            "The branch {} has work on {names} that is on time, and was not graded.",
            branch.name
        );
        let remedy = "To grade it, check that branch out in the clone, and name the clone again.";
        graded
            .notes
            .push(Note::other_work(steps, format!("{text} {remedy}")).telling(text));
        graded.version = Some(Digest::of(graded.version.iter().chain(&theirs.version)));
    }
    Ok(())
}

/// Whether all that is graded or shown is the same in both.
fn is_same_work((a, a_report): &Opened, (b, b_report): &Opened) -> bool {
    a.code == b.code
        && a.authors == b.authors
        && a.helpers == b.helpers
        && a.playground == b.playground
        && a_report == b_report
}
