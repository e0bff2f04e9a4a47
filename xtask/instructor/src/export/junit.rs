//! JUnit XML: a suite for each submission, and a case for each question.
//!
//! GitLab drops cases that share a name and ignores properties, so each name holds the
//! submission's id, and the mark is a case of its own. Students may read it there.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use user_text::tr;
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
    for (index, step, score) in entry.counted_steps() {
        for (place, question) in step.questions.iter().enumerate() {
            let name = format!("{}/{}", step.step, question.name);
            let credit = entry.credit(index, place);
            let mut case = case(&name, status(entry, index, place));
            if let Some(Credit { points, remark, .. }) = credit {
                let most = score.questions[place].max_points;
                case.set_system_out(printable(&tr!(
                    "{points} / {most} by hand\n{remark}",
                    points = points,
                    most = most,
                    remark = remark
                )));
            }
            suite.add_test_case(case);
        }
    }
    suite
}

fn status(entry: &Entry, step: usize, question: usize) -> TestCaseStatus {
    let (verdict, score) = (&entry.steps[step], entry.scores[step].questions[question]);
    let is_by_hand = entry.credit(step, question).is_some();
    if is_by_hand && score.points == score.max_points {
        return TestCaseStatus::success();
    }
    if !is_by_hand && entry.scores[step].bonus && verdict.status == Status::NotStarted {
        return TestCaseStatus::skipped();
    }
    let failures = wording::failures(verdict, &verdict.questions[question], Reader::Student);
    if failures.is_empty() {
        return TestCaseStatus::success();
    }
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status
        .set_message(format!("{} / {}", score.points, score.max_points))
        .set_description(printable(&failures.join("\n\n")));
    status
}
