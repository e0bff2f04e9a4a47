//! `results.json`, the gradebook for other programs. Fields may be added, but never removed or
//! renamed.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;
use xtask::course::{Points, StepId};
use xtask::report::StepJson;
use xtask::student::Person;
use xtask::toolchain::Location;

use super::attention::{flags_of, notes_on_entry, notes_on_student};
use super::feedback::page_of;

use crate::gradebook::decisions::{CriterionMark, LineChange};
use crate::gradebook::{Credit, Entry, Flag, Gradebook, Id, Marks, Standing, Student};
use crate::intake::{Commit, SubmissionId};

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    track: &'a str,
    max_mark: Points,
    compiler: &'a str,
    confined: bool,
    notices: &'a [String],
    submissions: Vec<Record<'a>>,
    students: Vec<StudentRecord<'a>>,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a SubmissionId,
    name: &'a str,
    authors: &'a [Person],
    #[serde(flatten)]
    sum: Sum<'a>,
    comment: &'a str,
    late: Option<&'a str>,
    needs_a_look: bool,
    notes: Vec<String>,
    feedback: String,
    report: Option<&'a str>,
    commit: Option<&'a Commit>,
    edition: Option<&'a str>,
    by_hand: Vec<CreditRecord<'a>>,
    line_comments: Vec<CommentRecord<'a>>,
    steps: Vec<StepJson<'a>>,
}

#[derive(Serialize)]
struct CreditRecord<'a> {
    step: &'a StepId,
    question: &'a str,
    points: Points,
    remark: &'a str,
    edit: &'a [LineChange],
}

#[derive(Serialize)]
struct CommentRecord<'a> {
    #[serde(flatten)]
    at: &'a Location,
    text: &'a str,
}

#[derive(Serialize)]
struct StudentRecord<'a> {
    id: &'a Id,
    name: &'a str,
    login: &'a str,
    number: Option<u64>,
    submission: Option<&'a SubmissionId>,
    #[serde(flatten)]
    sum: Sum<'a>,
    comment: &'a str,
    late: Option<&'a str>,
    needs_a_look: bool,
    notes: Vec<String>,
    feedback: Option<String>,
    held: bool,
    flags: Vec<&'a Flag>,
}

#[derive(Serialize)]
struct Sum<'a> {
    status: Standing,
    mark: Option<Points>,
    bonus: Points,
    total: Option<Points>,
    tests_mark: Option<Points>,
    manual: Option<&'a BTreeMap<String, Option<Points>>>,
    manual_remarks: Option<&'a BTreeMap<String, String>>,
    manual_criteria: Option<&'a BTreeMap<String, Vec<CriterionMark>>>,
    penalty: Option<Points>,
    correction: Option<Points>,
    overridden: bool,
}

/// The contents of `results.json`.
pub fn document(book: &Gradebook) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(&Document {
        schema: SCHEMA,
        track: &book.track,
        max_mark: book.rubric.scale,
        compiler: &book.fingerprint.compiler,
        confined: book.fingerprint.confined,
        notices: &book.notices,
        submissions: book
            .entries
            .iter()
            .map(|entry| record(book, entry))
            .collect(),
        students: book
            .students
            .iter()
            .map(|student| student_record(book, student))
            .collect(),
    })?;
    bytes.push(b'\n');
    Ok(bytes)
}

fn record<'a>(book: &'a Gradebook, entry: &'a Entry) -> Record<'a> {
    let credit = |credit: &'a Credit| CreditRecord {
        step: &entry.steps[credit.step].step,
        question: &entry.steps[credit.step].questions[credit.question].name,
        points: credit.points,
        remark: &credit.remark,
        edit: &credit.edit,
    };
    Record {
        id: &entry.submission.id,
        name: entry.name(),
        authors: &entry.submission.authors,
        sum: sum(entry.marks.as_ref(), entry.standing()),
        comment: &entry.comment,
        late: entry
            .lateness
            .as_ref()
            .map(|lateness| lateness.words.as_str()),
        needs_a_look: flags_of(book, entry).into_iter().any(Flag::needs_a_look),
        notes: notes_on_entry(book, entry),
        feedback: format!("feedback/{}", entry.page()),
        report: entry.submission.report.as_deref(),
        commit: entry.submission.commit.as_ref(),
        edition: entry.edition.as_deref(),
        by_hand: entry.credits.iter().map(credit).collect(),
        line_comments: entry
            .comments
            .iter()
            .map(|comment| CommentRecord {
                at: &comment.at,
                text: &comment.text,
            })
            .collect(),
        steps: (entry.steps.iter().zip(&entry.scores))
            .map(|(verdict, score)| StepJson::new(verdict, score))
            .collect(),
    }
}

fn student_record<'a>(book: &'a Gradebook, student: &'a Student) -> StudentRecord<'a> {
    StudentRecord {
        id: &student.id,
        held: book.is_held(student),
        flags: book.flags_on(student).collect(),
        name: &student.name,
        login: &student.login,
        number: student.number,
        submission: book.entry_of(student).map(|entry| &entry.submission.id),
        sum: sum(student.marks.as_ref(), student.standing()),
        comment: &student.comment,
        late: student
            .lateness
            .as_ref()
            .map(|lateness| lateness.words.as_str()),
        needs_a_look: book.flags_on(student).any(Flag::needs_a_look),
        notes: notes_on_student(book, student),
        feedback: page_of(book, student).map(|page| format!("feedback/{page}")),
    }
}

fn sum(marks: Option<&Marks>, status: Standing) -> Sum<'_> {
    Sum {
        status,
        mark: marks.map(|marks| marks.mark),
        bonus: marks.map_or(Points::ZERO, |marks| marks.bonus),
        total: marks.map(Marks::total),
        tests_mark: marks.map(|marks| marks.tests),
        manual: marks.map(|marks| &marks.manual),
        manual_remarks: marks.map(|marks| &marks.remarks),
        manual_criteria: marks.map(|marks| &marks.criteria),
        penalty: marks.map(|marks| marks.penalty),
        correction: marks.map(|marks| marks.correction),
        overridden: marks.is_some_and(|marks| marks.is_overridden),
    }
}
