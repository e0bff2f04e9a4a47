//! What a folder of results remembers of its inputs and its uploads, so that no run has to guess.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};
use xtask::disk::Digest;

use super::decisions::{Decision, Evidence, Facts, Subject};
use super::{Gradebook, Id};
use crate::formats::Mark;
use crate::rubric::Rubric;

/// It is saved before any export, since each may be uploaded as soon as it is there.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    /// Each typed cell, by its owner and its column.
    cells: BTreeMap<String, Cell>,
    /// What the worksheets that we filled in had for each student.
    pub exports: BTreeMap<Id, Exported>,
    /// The last work and time of each submission that came together.
    pub(super) arrivals: BTreeMap<Id, Arrival>,
}

/// A typed cell, as it was first seen.
#[derive(Debug, Serialize, Deserialize)]
struct Cell {
    /// A digest of its value and of its row's comment. Changing either makes it a new decision.
    text: Digest,
    evidence: Evidence,
}

/// All that may have been uploaded for one student.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Exported {
    /// Each total, with its scale.
    pub totals: BTreeSet<(Mark, Mark)>,
    /// Each comment.
    pub comments: BTreeSet<String>,
    /// A digest of the last worksheet in which their row was filled.
    pub worksheet: Option<Digest>,
}

/// A version of a submission, with the worksheet's time for it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Arrival {
    pub code: Digest,
    pub sent_at: NaiveDateTime,
    /// When its download was written.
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

    /// The evidence of a typed `decision`. A new one was typed with the last results in view, which
    /// showed `seen`. Where they showed nothing of the work, it is taken to be for what there is `now`.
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
    /// Adds to the memory what this gradebook's worksheet is about to say, and forgets emptied cells.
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
