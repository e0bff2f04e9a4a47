//! What a folder of results remembers between runs: the facts behind each cell typed in
//! `adjustments.csv`, the grades that may have been uploaded, and when each submission arrived.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};
use xtask::course::Points;
use xtask::disk::Digest;

use super::decisions::{Decision, Evidence, Facts, Subject};
use super::{Gradebook, Id};

use crate::rubric::Rubric;

/// Saved before any export, since an export may be uploaded as soon as it exists.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    /// Each typed cell, by its owner and its column.
    cells: BTreeMap<String, Cell>,
    /// What the exported worksheets have held for each student.
    pub exports: BTreeMap<Id, Exported>,
    /// For each submission, the last code and hand-in time that agreed, to detect a stale download
    /// or worksheet.
    pub(super) arrivals: BTreeMap<Id, Arrival>,
}

/// A typed cell, as it was first seen.
#[derive(Debug, Serialize, Deserialize)]
struct Cell {
    /// A hash of the cell's value and its row's comment. Changing either makes a new decision.
    text: Digest,
    evidence: Evidence,
}

/// All that may have been uploaded for one student.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Exported {
    /// Every exported total, with its scale.
    pub totals: BTreeSet<(Points, Points)>,
    /// Every exported comment.
    pub comments: BTreeSet<String>,
    /// A hash of the last downloaded worksheet in which we filled in this student's row.
    pub worksheet: Option<Digest>,
}

/// A version of a submission, with the worksheet's time for it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub code: Digest,
    pub sent_at: NaiveDateTime,
    /// The modification time of the download.
    pub download: Option<SystemTime>,
}

impl Memory {
    /// What may have been uploaded for the student `id`.
    pub fn exported(&self, id: &Id) -> &Exported {
        static NOTHING: Exported = Exported {
            totals: BTreeSet::new(),
            comments: BTreeSet::new(),
            worksheet: None,
        };
        self.exports.get(id).unwrap_or(&NOTHING)
    }

    /// The evidence of a typed `decision`, which is remembered from the first time it is seen. A
    /// new decision is assumed to rest on `seen`, the facts of the last run, or on `now` if that
    /// run showed nothing of the work.
    pub fn evidence_of(
        &mut self,
        decision: &Decision,
        seen: Option<&Facts>,
        now: Option<&Facts>,
        rubric: &Rubric,
    ) -> Evidence {
        if let Some(cell) = self
            .cells
            .get(&key(decision))
            .filter(|cell| cell.text == text(decision))
        {
            return cell.evidence.clone();
        }
        let seen = seen.filter(|facts| {
            facts.tests != Facts::UNTESTED || decision.subject == Subject::Override
        });
        let Some(facts) = seen.or(now) else {
            return Evidence::default();
        };
        let evidence = Evidence::of(&decision.subject, &decision.value, facts, rubric);
        self.remember(decision, evidence.clone());
        evidence
    }

    /// Records that the typed `decision` was made on `evidence`.
    pub fn remember(&mut self, decision: &Decision, evidence: Evidence) {
        self.cells.insert(
            key(decision),
            Cell {
                text: text(decision),
                evidence,
            },
        );
    }
}

impl Gradebook {
    /// Remembers the grades and comments about to be exported, and forgets the cells since emptied.
    pub fn remember_exports(&mut self) {
        let typed = BTreeSet::from_iter(self.decisions.all().map(key));
        self.records
            .memory
            .cells
            .retain(|key, _| typed.contains(key));
        let digest = self
            .records
            .worksheet
            .as_ref()
            .map(|worksheet| worksheet.digest());
        for student in self
            .students
            .iter()
            .filter(|student| student.is_uploaded && student.row.is_some())
        {
            if let Some((total, comment)) = student
                .total()
                .map(|total| (total, self.comment_for(student)))
            {
                let exported = self
                    .records
                    .memory
                    .exports
                    .entry(student.id.clone())
                    .or_default();
                exported.totals.insert((total, self.rubric.scale));
                exported.comments.insert(comment);
                exported.worksheet.clone_from(&digest);
            }
        }
    }
}

fn key(decision: &Decision) -> String {
    format!("{} {}", decision.owner, decision.subject)
}

fn text(decision: &Decision) -> Digest {
    Digest::of([&decision.value.to_string(), &decision.remark])
}
