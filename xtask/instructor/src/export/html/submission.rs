//! One submission's page: for the instructor, or as a student's feedback.

use maud::{Markup, html};
use user_text::{tr, translated};
use xtask::course::KitPath;
use xtask::report::{
    Score, short_name,
    wording::{doubt, labelled},
};
use xtask::toolchain::Location;
use xtask::verdict::{Status, StepVerdict};

use super::code::{excerpt, listing, marked_lines};
use super::copies::{has_copies, side_by_side};
use super::failure::{compile_error, failure};
use super::{appearance, by_hand, class_table, page, prose, source};
use crate::export::attention::notes_on_entry;
use crate::export::feedback::{has_personal_marks, page_of};
use crate::export::wording::{self, Loss, Reader, printable};
use crate::formats::time;
use crate::gradebook::{Entry, Gradebook, Lateness, Marks, Standing, Student};
use crate::rubric::{Rubric, StepWorth};

/// The page of a submission. Partners share it, so it shows them no personal mark.
pub fn submission(book: &Gradebook, entry: &Entry, reader: Reader) -> String {
    let is_instructor = reader == Reader::Instructor;
    let title = labelled(entry.name(), book.track.as_str());
    let body = html! {
        @if is_instructor { nav {
            a href={ "../index.html#" (class_table::row_id(entry)) } { "The class" }
            a href={ "../feedback/" (entry.page()) } { "What the student sees" @if book.is_blind { ", with any name in it" } }
            @if has_copies(book, entry) { a href="#copies" { "The same code elsewhere" } }
            @if let Some(report) = &entry.submission.report { a href={ "../" (report) } { "Their report" } }
        } }
        h1 { (printable(&title)) }
        (origin(entry, reader))
        @for student in book.students_of(entry).filter(|student| is_instructor && book.is_held(student)) {
            p { mark { "held" } " " (printable(&student.label())) ": " @for flag in book.holds_on(student) { (prose(&flag.reason)) " " small { code { (flag.code) } } " " } }
        }
        @if !has_personal_marks(book, entry) {
            (mark(entry.marks.as_ref(), entry.standing(), entry.lateness.as_ref(), &entry.comment, &book.rubric))
        } @else if is_instructor {
            @for student in book.students_of(entry) {
                h2 { (printable(&student.label())) " " @if let Some(own) = page_of(book, student) {
                    small { a href={ "../feedback/" (own) } { "What they see" } }
                } }
                (own_mark(student, &book.rubric))
            }
        } @else {
            @if let Some(marks) = entry.marks.as_ref().filter(|_| entry.fault.is_none()) {
                dl.figures { div { dt { (tr!("tests")) } dd { (marks.tests) " / " (book.rubric.tested_part()) } } }
            }
            p { (tr!("Each of you has a mark of your own, which is not on this shared page.")) }
        }
        (work(book, entry, reader))
        @if is_instructor { (side_by_side(book, entry)) }
    };
    page(&title, body, None)
}

/// The personal feedback page of a student who cannot use a submission's shared page.
pub fn student(book: &Gradebook, student: &Student) -> String {
    let title = labelled(&student.name, book.track.as_str());
    let entry = book.entry_of(student);
    let body = html! {
        h1 { (printable(&title)) }
        @match entry {
            Some(entry) => (origin(entry, Reader::Student)),
            None => p.faint { @if student.is_absent { (tr!("You are recorded as absent.")) } @else { (tr!("You handed in no file.")) } },
        }
        (own_mark(student, &book.rubric))
        @if let Some(entry) = entry { (work(book, entry, Reader::Student)) }
    };
    page(&title, body, None)
}

/// The submission's authors and commit, and its id for the instructor.
fn origin(entry: &Entry, reader: Reader) -> Markup {
    html! { p.faint {
        @for person in &entry.submission.authors { (printable(&person.name)) " (" (printable(&person.login)) "). " }
        @if let Some(commit) = &entry.submission.commit { (tr!("Commit {id}, of {date}.", id = commit.id, date = time::in_words(commit.date))) " " }
        @if let Some(name) = &entry.edition { (tr!("Edition {name}.", name = name)) " " }
        @if reader == Reader::Instructor { "Submission: " (printable(&entry.submission.id.0)) }
    } }
}

fn own_mark(student: &Student, rubric: &Rubric) -> Markup {
    mark(
        student.marks.as_ref(),
        student.standing(),
        student.lateness.as_ref(),
        &student.comment,
        rubric,
    )
}

fn mark(
    marks: Option<&Marks>,
    standing: Standing,
    lateness: Option<&Lateness>,
    comment: &str,
    rubric: &Rubric,
) -> Markup {
    let conversions = marks
        .map(|marks| wording::conversions(marks, rubric))
        .unwrap_or_default();
    html! {
        dl.figures {
            @match marks {
                Some(marks) => {
                    div { dt { (tr!("total")) } dd { (marks.total()) " / " (rubric.scale) } }
                    @for (name, value) in wording::terms(marks, rubric) { div { dt { (name) } dd.term { (value) } } }
                },
                None => div { dt { (tr!("total")) } dd { (translated(&standing.to_string())) } },
            }
            @if let Some(lateness) = lateness { div { dt { (tr!("handed in")) } dd.term { (printable(&lateness.translated())) } } }
        }
        @if !conversions.is_empty() { ul { @for line in conversions { li { (line) } } } }
        @if !comment.is_empty() { blockquote { (printable(comment)) } }
        (by_hand::remarks(marks))
    }
}

/// The notes, the verdicts and the code.
fn work(book: &Gradebook, entry: &Entry, reader: Reader) -> Markup {
    let notes = match reader {
        Reader::Instructor => notes_on_entry(book, entry),
        Reader::Student => wording::notes_for_students(entry),
    };
    html! {
        @if !notes.is_empty() { ul.notes { @for note in &notes { li { (prose(note)) } } } }
        (overview(entry))
        (source::comments(entry))
        @for (index, verdict, score) in entry.counted_steps() {
            (step(entry, verdict, score, &book.rubric.steps[index], reader))
        }
        @for (title, file) in [(tr!("Helpers"), &entry.submission.helpers), (tr!("Own inventions"), &entry.submission.playground)] {
            @if let Some(file) = file { section {
                h2 { (title) }
                details { summary { (file.path) } (listing(&file.text, &[])) }
            } }
        }
    }
}

/// Links to the steps that were started but lose points.
fn overview(entry: &Entry) -> Markup {
    let steps = entry.counted_steps();
    let lost =
        steps.filter(|(_, step, score)| step.status != Status::NotStarted && !score.is_full());
    let lost = Vec::from_iter(lost.map(|(_, verdict, _)| &verdict.step.name));
    html! { @if !lost.is_empty() { p {
        (tr!("Steps that were started and lose points:")) " "
        @for (index, name) in lost.iter().enumerate() {
            @if index > 0 { ", " } a href={ "#" (name) } { (name) }
        } "."
    } } }
}

fn step(
    entry: &Entry,
    step: &StepVerdict,
    score: &Score,
    worth: &StepWorth,
    reader: Reader,
) -> Markup {
    let (class, sign, meaning) = appearance(step.status, score);
    let is_started = step.status != Status::NotStarted;
    let broken_by = |culprit: &str| match reader {
        Reader::Student => tr!(
            "In your own game, {culprit} breaks this step. That costs no points here.",
            culprit = culprit
        ),
        Reader::Instructor => {
            format!("In their own game, {culprit} breaks this step. That costs no points here.")
        }
    };
    let all_the_code = match reader {
        Reader::Student => tr!("All of your code: {file}", file = step.file),
        Reader::Instructor => format!("All of their code: {}", step.file),
    };
    html! {
        section id=(worth.id.name) {
            h2 {
                span.cell.(class) { (sign) } " " (worth.id.name) " "
                small { (prose(&translated(&worth.title))) @if worth.bonus { " " (tr!("(bonus)")) } }
                span.score { (meaning) ", " (score.points()) " / " (score.max_points()) }
            }
            (by_hand::credits(entry, worth))
            @if step.status == Status::CompileError {
                (compile_error(step))
                @if let Some(at) = step.errors_at().first() { (place(entry, at)) }
            } @else if is_started {
                @for (index, question) in step.questions.iter().enumerate() {
                    @let (losses, score) = (wording::losses(step, question, reader), score.questions[index]);
                    @if !losses.is_empty() {
                        h3 { (prose(&labelled(translated(&worth.questions[index].title), &format!("{} / {}", score.points, score.max_points)))) }
                        (explained(entry, step, &losses, reader))
                    }
                }
            }
            @for found in step.doubts.iter().filter(|found| reader == Reader::Student && wording::is_about_the_code(found)) {
                p { (tr!("Your instructor was asked to look at this step.")) " " (prose(&doubt(found))) }
            }
            @for culprit in step.held_back_by.iter().filter(|_| step.status != Status::Blocked) {
                p.faint { (broken_by(&culprit.name)) }
            }
            @if is_started && !step.diagnostics.is_empty() { details {
                summary { (tr!("The compiler's remarks, which cost no points")) }
                @for warning in &step.diagnostics { pre { (printable(&warning.text)) } }
            } }
            @if let Some(code) = text_of(entry, &step.file).filter(|_| is_started) {
                @let marked = marked_lines(step);
                details open[step.status != Status::Passed && marked.is_empty()] {
                    summary { (all_the_code) }
                    (listing(code, &marked))
                }
            }
        }
    }
}

/// Shows the first failure in full, as `check` does. The others often repeat it, so are folded.
fn explained(entry: &Entry, step: &StepVerdict, losses: &[Loss], reader: Reader) -> Markup {
    html! { @for (index, loss) in losses.iter().enumerate() {
        @match loss {
            Loss::Test(test) if index == 0 => {
                (failure(test))
                @if let Some(at) = test.failed_at() { (place(entry, at)) }
                @if reader == Reader::Student {
                    @let name = test.name.split_once("::").map_or(&*test.name, |(_, rest)| rest);
                    p.faint { (tr!("To run this test yourself:")) " " code { "cargo xtask check " (step.step) " --test " (name) } }
                }
            },
            Loss::Test(test) => details {
                summary { (tr!("This test fails too: {test}", test = short_name(&test.name))) }
                (failure(test))
            },
            Loss::Other(words) => p { (prose(words)) },
        }
    } }
}

/// The student's code around `at`.
fn place(entry: &Entry, at: &Location) -> Markup {
    html! { @if let Some(code) = text_of(entry, &at.file) { (excerpt(code, at.line)) } }
}

/// The text of one of the submission's steps, or of its helpers.
fn text_of<'a>(entry: &'a Entry, file: &KitPath) -> Option<&'a str> {
    let mut files = entry.files().into_iter();
    Some(files.find(|(path, _)| *path == file)?.1)
}
