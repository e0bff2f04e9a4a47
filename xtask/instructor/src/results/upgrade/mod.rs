//! Upgrades a folder of results from the first two releases to the current format. No other module
//! knows the old formats.
//!
//! Both releases kept the track and the rubric's path in separate files, and had no roster. The
//! second also kept its class, its options and a file for each run. A folder is upgraded once:
//! `assignment.json` is written last, and marks the upgrade as done. The old files are left in
//! place.

mod class;
mod decisions;
mod runs;
mod verdicts;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xtask::course::Kit;

use super::{Assignment, gradebook, load_records};
use crate::gradebook::Records;
use crate::grading::{CLASS_FILE, Run, SHARD_FILE, Store};

/// Whether `out` is a folder of an earlier release.
pub fn is_needed(out: &Path) -> bool {
    Store::kept(out, "track").exists() && !Store::kept(out, Assignment::FILE).exists()
}

/// Upgrades the folder `out` if needed. The caller must hold its lock.
pub fn folder(kit: &Kit, out: &Path) -> Result<()> {
    if !is_needed(out) {
        return Ok(());
    }
    upgrade(kit, out).with_context(|| {
        format!(
            "cannot upgrade {}, which an earlier kit wrote",
            out.display()
        )
    })
}

/// Reads the assignment and the run of the shard in `folder`, from any release. Writes nothing.
pub fn read_shard(kit: &Kit, folder: &Path) -> Result<(Assignment, Run)> {
    let shard = Store::read::<Value>(folder, SHARD_FILE)?.with_context(|| {
        format!(
            "{} holds no finished shard. Run `grade --shard K/N` with that folder, to its end.",
            folder.display()
        )
    })?;
    match Store::read(folder, Assignment::FILE)? {
        Some(assignment) => Ok((assignment, serde_json::from_value(shard)?)),
        None => class::upgraded(kit, options(folder)?, shard),
    }
}

fn upgrade(kit: &Kit, out: &Path) -> Result<()> {
    // The old class is set aside, so that an upgrade that is cut short can start again from it.
    let old_class = Store::read::<Value>(out, class::SET_ASIDE)?.or(Store::read(out, CLASS_FILE)?);
    let (mut assignment, mut run) = (options(out)?, None);
    if let Some(old) = old_class {
        Store::write(out, class::SET_ASIDE, &old)?;
        let upgraded = class::upgraded(kit, assignment, old)?;
        Store::write(out, CLASS_FILE, &upgraded.1)?;
        (assignment, run) = (upgraded.0, Some(upgraded.1));
    }
    let mut records = load_records(out, None, &assignment)?;
    let class = run.iter().flat_map(|run| &run.submissions);
    records.meet(
        &Vec::from_iter(class.map(|judged| &judged.submission)),
        &assignment.track,
    );
    let old_runs = runs::read(out)?;
    let ids = runs::add_to(&mut records, &old_runs);
    decisions::keep_their_owners(out, &mut records, run.as_ref(), old_runs.last())?;
    records.roster.save(out)?;
    Store::write(out, Records::HISTORY, &records.history)?;
    Store::write(out, Records::MEMORY, &records.memory)?;

    // Take the last run's results as the evidence for each typed cell. If a cell is invalid, the
    // evidence stays unknown, and the command that follows reports the cell.
    if let Some(mut book) = run.and_then(|run| gradebook(kit, out, run, &assignment, None).ok()) {
        let runs = std::mem::take(&mut book.records.history.runs);
        book.add_to_history(false);
        book.records.history.runs = runs;
        if let Some((last, ids)) = old_runs.last().zip(ids.last()) {
            decisions::keep_open_doubts(&mut book, last, ids);
        }
        Store::write(out, Records::HISTORY, &book.records.history)?;
        Store::write(out, Records::MEMORY, &book.records.memory)?;
    }
    Store::write(out, Assignment::FILE, &assignment)
}

/// Rebuilds the assignment from the separate files that the old releases kept in the store.
fn options(out: &Path) -> Result<Assignment> {
    let text = |name| fs::read_to_string(Store::kept(out, name)).ok();
    Ok(Assignment {
        track: text("track").unwrap_or_default(),
        rubric: text("last-rubric").map(PathBuf::from),
        column: text("assignment"),
        // This file has `locale` and `no_copies`, under their current names.
        ..Store::read(out, "options.json")?.unwrap_or_default()
    })
}
