//! `results.json`. Fields may be added; none is ever removed or renamed.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use xtask::report::StepRecord;
use xtask::student::Person;

use super::wording::{self, Reader};
use crate::formats::Mark;
use crate::gradebook::{Entry, Gradebook, Marks};
use crate::intake::SubmissionId;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    track: &'a str,
    max_mark: Mark,
    compiler: &'a str,
    confined: bool,
    notices: &'a [String],
    submissions: Vec<Record<'a>>,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a SubmissionId,
    name: &'a str,
    authors: &'a [Person],
    status: &'static str,
    mark: Option<Mark>,
    bonus: Mark,
    total: Option<Mark>,
    tests_mark: Option<Mark>,
    manual: Option<&'a BTreeMap<String, Option<Mark>>>,
    penalty: Option<Mark>,
    correction: Option<Mark>,
    overridden: bool,
    comment: &'a str,
    late: Option<&'a str>,
    needs_a_look: bool,
    notes: Vec<String>,
    feedback: String,
    report: Option<&'a str>,
    steps: &'a [StepRecord],
}

/// The file.
pub fn document(book: &Gradebook) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(&Document {
        schema: SCHEMA,
        track: &book.track,
        max_mark: book.rubric.scale,
        compiler: &book.fingerprint.compiler,
        confined: book.fingerprint.confined,
        notices: &book.notices,
        submissions: book.entries.iter().map(record).collect(),
    })?;
    bytes.push(b'\n');
    Ok(bytes)
}

fn record(entry: &Entry) -> Record<'_> {
    let marks = entry.marks.as_ref();
    Record {
        id: &entry.submission.id,
        name: entry.name(),
        authors: &entry.submission.authors,
        status: entry.status(),
        mark: marks.map(|marks| marks.mark),
        bonus: marks.map_or(Mark::ZERO, |marks| marks.bonus),
        total: marks.map(Marks::total),
        tests_mark: marks.map(|marks| marks.tests),
        manual: marks.map(|marks| &marks.manual),
        penalty: marks.map(|marks| marks.penalty),
        correction: marks.map(|marks| marks.correction),
        overridden: marks.is_some_and(|marks| marks.is_overridden),
        comment: &entry.comment,
        late: entry.lateness.as_deref(),
        needs_a_look: entry.needs_a_look(),
        notes: wording::notes(entry, Reader::Instructor),
        feedback: format!("feedback/{}", entry.page()),
        report: entry.report.as_deref(),
        steps: &entry.steps,
    }
}
