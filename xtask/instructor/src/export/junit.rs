//! JUnit XML: a suite for each submission, and a case for each question.
//!
//! GitLab drops cases that share a name and ignores properties, so each name holds the
//! submission's id, and the mark is a case of its own. Students may read it there.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use xtask::report::{QuestionRecord, StepRecord};
use xtask::verdict::Status;

use super::feedback::has_personal_marks;
use super::wording::{self, Reader, printable};
use crate::gradebook::{Credit, Entry, Gradebook, Marks, Standing};

/// The contents of `junit.xml`.
pub fn document(book: &Gradebook) -> Result<String> {
    let mut report = Report::new(&book.track);
    report.add_test_suites(book.entries.iter().map(|entry| suite(book, entry)));
    Ok(report.to_string()?)
}

fn suite(book: &Gradebook, entry: &Entry) -> TestSuite {
    let id = printable(&entry.submission.id.0);
    let case = |name: &str, status| {
        let mut case = TestCase::new(format!("{id}: {name}"), status);
        case.set_classname(&id);
        case
    };
    let mut suite = TestSuite::new(&id);

    let notes = printable(&wording::notes_for_students(entry).join("\n"));
    let mark = |name: &str, marks: Option<&Marks>, standing: Standing, comment: &str| match marks {
        Some(marks) => {
            let sum = wording::sum(marks, &book.rubric);
            let remarks = marks.remarks.iter();
            let remarks = remarks.map(|(name, remark)| format!("{name}: {remark}\n"));
            let text = format!("{sum}\n{comment}\n") + &remarks.collect::<String>();
            let mut mark = case(name, TestCaseStatus::success());
            mark.set_system_out(printable(&text) + &notes);
            mark
        }
        None => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status
                .set_message(standing.to_string())
                .set_description(&notes);
            case(name, status)
        }
    };
    suite.add_test_case(mark(
        "mark",
        entry.marks.as_ref(),
        entry.standing(),
        &entry.comment,
    ));
    if has_personal_marks(book, entry) {
        for student in book.students_of(entry) {
            let name = printable(&format!("mark of {}", student.label()));
            suite.add_test_case(mark(
                &name,
                student.marks.as_ref(),
                student.standing(),
                &student.comment,
            ));
        }
    }
    for (index, step) in entry.counted_steps() {
        for (place, question) in step.questions.iter().enumerate() {
            let name = format!("{}/{}", step.id, question.name);
            let credit = entry.credit(index, place);
            let mut case = case(&name, status(step, question, credit.is_some()));
            if let Some(Credit { points, remark, .. }) = credit {
                let most = question.max_points;
                case.set_system_out(printable(&format!("{points} / {most} by hand\n{remark}")));
            }
            suite.add_test_case(case);
        }
    }
    suite
}

fn status(step: &StepRecord, question: &QuestionRecord, is_by_hand: bool) -> TestCaseStatus {
    if is_by_hand && question.points == question.max_points {
        return TestCaseStatus::success();
    }
    if !is_by_hand && step.bonus && step.status == Status::NotStarted {
        return TestCaseStatus::skipped();
    }
    let failures = wording::failures(step, question, Reader::Student);
    if failures.is_empty() {
        return TestCaseStatus::success();
    }
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_message(format!("{} / {}", question.points, question.max_points))
        .set_description(printable(&failures.join("\n\n")));
    status
}
