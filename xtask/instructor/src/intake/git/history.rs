//! Chooses the commit to grade, by the dates in a branch's history.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::repository::{CLONE_AGAIN, Repository};
use crate::formats::time::{Time, in_words};
use crate::intake::{Commit, Concern, Note};
use crate::rubric::Due;

/// How many other branches are compared with the graded one.
const MOST_BRANCHES: usize = 20;

/// A commit of the history. A date is `None` if it cannot be read.
struct LoggedCommit {
    id: String,
    /// The committer date. Amending and rebasing change it.
    committed: Option<Time>,
    /// The author date: when the change was first made.
    written: Option<Time>,
}

/// The last commit of the checked-out branch that is not after `due`, and whether it is `HEAD`.
pub fn choose(
    repository: &Repository,
    due: Option<Due>,
    notes: &mut Vec<Note>,
) -> Result<(Commit, bool)> {
    // A merge's other parents were never the state of this branch.
    let branch = list(repository, &["--first-parent", "HEAD"])?;
    ensure!(
        !branch.is_empty(),
        "Its checked-out branch has no commit, or is damaged. Pull the student's work, or check \
         out the branch that has it."
    );
    let mut dates = branch.iter().filter_map(|entry| entry.committed);
    if let Some(date) = dates.find(|&date| due.is_some_and(|due| due.depends_on_zone(date))) {
        notes.push(Note::new(
            Concern::Date,
            format!(
                "Its commit of {} is on time in some time zones, and late in others. Add a line \
                 such as `timezone = \"Europe/Paris\"` to the rubric.",
                in_words(date)
            ),
        ));
    }
    let due = due.map(|due| due.at);
    let on_time = |entry: &LoggedCommit| {
        let date = (entry.committed).filter(|&date| due.is_none_or(|due| date <= due))?;
        let id = entry.id.clone();
        Some(Commit { id, date })
    };
    let commit = match (branch.iter().find_map(on_time), due) {
        (Some(commit), _) => commit,
        (None, None) => bail!("None of its commits has a date. {CLONE_AGAIN}"),
        (None, Some(due)) if repository.is_shallow() => bail!(
            "It is a shallow clone, and its history does not go back to the deadline, {}. Clone \
             it again without `--depth`.",
            in_words(due)
        ),
        (None, Some(due)) => bail!(
            "It has no commit before the deadline, {}. To grade later work, add the folder's \
             name to [extensions] in the rubric.",
            in_words(due)
        ),
    };
    if let Some(due) = due {
        let (all, graded) = (
            list(repository, &["HEAD"])?,
            list(repository, &[&commit.id])?,
        );
        notes.extend(note_on_later(&all, &graded, due));
        notes.extend(note_on_dates(&graded, due));
    }
    let is_head = commit.id == branch[0].id;
    Ok((commit, is_head))
}

/// For each unmerged branch, local or fetched, its name and the id of its last commit on time.
pub fn other_branches(
    repository: &Repository,
    due: Option<Due>,
    notes: &mut Vec<Note>,
) -> Result<Vec<(String, String)>> {
    let format = "--format=%(objectname) %(refname:short)";
    let tips = repository.text(&[
        "for-each-ref",
        "--no-merged=HEAD",
        format,
        "refs/heads",
        "refs/remotes",
    ])?;
    if tips.lines().count() > MOST_BRANCHES {
        let text = format!(
            "It has more than {MOST_BRANCHES} branches that are not merged. The others were not \
             read."
        );
        notes.push(Note::other_work(Vec::new(), text));
    }
    let mut branches: Vec<(String, String)> = Vec::new();
    // From the end, so that `origin/main` comes before `origin/HEAD`, which points to it.
    for (tip, name) in tips
        .lines()
        .rev()
        .take(MOST_BRANCHES)
        .filter_map(|line| line.split_once(' '))
    {
        let commits = list(repository, &["--first-parent", tip, "^HEAD"])?;
        let is_on_time =
            |entry: &LoggedCommit| due.is_none_or(|due| entry.committed <= Some(due.at));
        let last = commits.into_iter().find(is_on_time);
        let new = last.filter(|last| branches.iter().all(|(_, id)| *id != last.id));
        branches.extend(new.map(|last| (name.to_string(), last.id)));
    }
    Ok(branches)
}

fn list(repository: &Repository, which: &[&str]) -> Result<Vec<LoggedCommit>> {
    let options = ["rev-list", "--ignore-missing", "--format=%cI %aI"];
    let text = repository.text(&[&options, which, &["--"]].concat())?;
    let entry = |text: &str| {
        let (id, dates) = text.split_once('\n')?;
        let (committed, written) = dates.split_once(' ')?;
        Some(LoggedCommit {
            id: id.to_string(),
            committed: committed.parse().ok(),
            written: written.trim().parse().ok(),
        })
    };

    let entries: Option<_> = text.split("commit ").skip(1).map(entry).collect();
    entries.context("git printed a history that cannot be read.")
}

/// A note that counts the commits of `all` that are not in `graded`, if there are any.
fn note_on_later(all: &[LoggedCommit], graded: &[LoggedCommit], due: Time) -> Option<Note> {
    let graded: HashSet<_> = graded.iter().map(|entry| &entry.id).collect();
    let later = Vec::from_iter(all.iter().filter(|entry| !graded.contains(&entry.id)));
    let counted = match later.len() {
        0 => return None,
        1 => "1 later commit was".to_string(),
        count => format!("{count} later commits were"),
    };
    let text = format!("{counted} not graded: the deadline was {}.", in_words(due));
    let is_early = |entry: &&LoggedCommit| entry.written.is_some_and(|date| date <= due);
    Some(match later.into_iter().filter(is_early).count() {
        0 => Note::info(text).shared(),
        early => Note::other_work(
            Vec::new(),
            format!("{text} Written before it, but merged, rebased or amended after it: {early}."),
        )
        .shared(),
    })
}

/// A note if the graded history has a date after `due`. That is suspect, since a commit cannot be
/// older than the work that it is built on.
fn note_on_dates(graded: &[LoggedCommit], due: Time) -> Option<Note> {
    let dates =
        (graded.iter()).filter_map(|entry| Some((entry.committed.max(entry.written)?, &entry.id)));
    let (date, id) = dates.max().filter(|&(date, _)| date > due)?;
    Some(Note::new(
        Concern::Date,
        format!(
            "The graded commit is dated before the deadline, but holds work dated {}, in commit \
             {id:.10}. A clock was wrong, or a date was set by hand.",
            in_words(date)
        ),
    ))
}
