//! The file, and what its entries give a class. The verdicts are made up, so no compiler is needed.

mod regrading;

use std::thread;

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;
use crate::formats::Mark;
use crate::gradebook::{Adjustments, Gradebook, History, Worksheet};
use crate::intake::{Platform, Sender};

/// Worth 2 of the 4 points of the only step. The tests give 4 of 10, and `oral` the other 6.
const ANSWER: Slot = Slot::Answer {
    entry: 0,
    step: 0,
    question: 0,
};

fn oral(student: usize) -> Slot {
    Slot::Manual { student, part: 0 }
}

/// A folder of results with one submission, by Ada and Bob.
struct Class {
    out: TempDir,
    run: Value,
    history: History,
    worksheet: Option<Worksheet>,
}

impl Class {
    fn new() -> Self {
        let test = |question, status| json!({ "name": format!("s::{question}::t"), "question": question, "status": status, "output": "" });
        let worth = |name| json!({ "name": name, "title": name, "points": 2 });
        let record = |name| json!({ "name": name, "points": 0, "max_points": 2 });
        let run = json!({
            "track": "t", "left_out": [],
            "basis": { "kit": "k", "compiler": "c", "confined": true },
            "rubric": { "scale": 10, "bonus_cap": 0, "manual": { "oral": 6 }, "steps": [
                { "id": "t/s", "title": "S", "bonus": false, "questions": [worth("a"), worth("b")] },
            ] },
            "submissions": [{
                "submission": { "id": "pair", "notes": [], "code": { "Ok": ["fn f() {}"] }, "authors": [
                    { "name": "Ada King", "login": "ada" }, { "name": "Bob Roy", "login": "bob" },
                ] },
                "steps": { "Ok": [{
                    "id": "t/s", "status": "failed", "bonus": false, "points": 2, "max_points": 4,
                    "file": "s.rs", "warnings": [], "held_back_by": [],
                    "questions": [record("a"), record("b")],
                    "tests": [test("a", "failed"), test("b", "passed")],
                }] },
            }],
        });
        Self {
            out: TempDir::new().unwrap(),
            run,
            history: History::default(),
            worksheet: None,
        }
    }

    fn set(&mut self, pointer: &str, value: Value) {
        let (parent, name) = pointer.rsplit_once('/').unwrap();
        let parent = self.run.pointer_mut(parent).unwrap();
        match name.parse::<usize>() {
            Ok(index) => parent[index] = value,
            Err(_) => parent[name] = value,
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.out.path().join(name)
    }

    fn type_in(&self, adjustments: &str) {
        fs::write(self.file("adjustments.csv"), adjustments).unwrap();
    }

    fn marking(&self) -> Marking {
        Marking::load(self.out.path()).unwrap()
    }

    fn book(&mut self) -> Gradebook {
        let run: crate::grading::Run = serde_json::from_value(self.run.clone()).unwrap();
        let mut adjustments = Adjustments::load(self.out.path(), &run.rubric, b',').unwrap();
        adjustments.marking = self.marking();
        Gradebook::new(
            run,
            &adjustments,
            self.worksheet.as_ref(),
            &mut self.history,
        )
        .unwrap()
    }

    fn give(&mut self, slot: Slot, points: &str) -> EntryTime {
        let book = self.book();
        let subject = Some(slot.subject(&book.rubric));
        let is_manual = matches!(slot, Slot::Manual { .. });
        self.add(LogEntry {
            question: subject.clone().filter(|_| !is_manual),
            manual: subject.filter(|_| is_manual),
            points: Some(points.parse().unwrap()),
            out_of: Some(slot.worth(&book.rubric)),
            remark: "Zoé's \"<b>\"\n\\".into(),
            to: vec![Finder::new(&book).recipient(&book, slot)],
            ..LogEntry::default()
        })
    }

    fn undo(&self, time: EntryTime) -> EntryTime {
        self.add(LogEntry {
            undoes: Some(time),
            ..LogEntry::default()
        })
    }

    fn add(&self, entry: LogEntry) -> EntryTime {
        let mut marking = self.marking();
        marking.add(vec![entry]).unwrap();
        marking.entries().last().unwrap().time
    }

    /// Each student's total, and the notes that hold `words`: none at all, if that is empty.
    #[track_caller]
    fn has(&mut self, totals: &[f64], words: &str) {
        let book = self.book();
        let found = book
            .students
            .iter()
            .map(|student| student.total().unwrap().value());
        assert_eq!(found.collect::<Vec<_>>(), totals);
        let notes = book.entries[0]
            .notes()
            .into_iter()
            .filter(|note| note.needs_a_look);
        let notes: String = notes.map(|note| note.text).collect();
        assert!(
            notes.contains(words) && notes.is_empty() == words.is_empty(),
            "{notes}"
        );
    }
}

#[test]
fn the_latest_entry_holds_and_an_undo_can_be_undone() {
    let mut class = Class::new();
    class.give(ANSWER, "1");
    let second = class.give(ANSWER, "1,75");
    class.has(&[3.75, 3.75], "");
    let undo = class.undo(second);
    class.has(&[3.0, 3.0], "");
    class.undo(undo);
    class.has(&[3.75, 3.75], "");
}

#[rstest]
#[case("/submissions/0/steps/Ok/0/tests/0/status", json!("passed"), 4.0, "yours are not counted")]
#[case("/submissions/0/steps/Ok/0/tests/0/name", json!("s::a::other"), 3.5, "fails in another way")]
#[case("/submissions/0/submission/code/Ok/0", json!("fn g() {}"), 3.5, "code has changed")]
#[case("/submissions/0/submission/helpers", json!({ "path": "h.rs", "text": "h" }), 3.5, "code has changed")]
#[case("/rubric/steps/0/questions/0/points", json!(6), 3.25, "out of 2 then")]
#[case("/rubric/steps/0/questions/0/points", json!(0), 4.0, "")]
#[case("/submissions/0/steps/Ok/0/tests/0/message", json!("reworded"), 3.5, "")]
#[case("/submissions/0/submission/id", json!("Pair_"), 3.5, "")]
fn a_mark_survives_a_regrade_and_says_what_moved_under_it(
    #[case] pointer: &str,
    #[case] value: Value,
    #[case] total: f64,
    #[case] words: &str,
) {
    let mut class = Class::new();
    class.give(ANSWER, "1.5");
    class.set(pointer, value);
    class.has(&[total, total], words);
    class.has(&[total, total], words);
}

#[test]
fn saving_a_flagged_mark_again_confirms_it() {
    let mut class = Class::new();
    class.give(ANSWER, "1");
    class.set("/submissions/0/submission/code/Ok/0", json!("fn g() {}"));
    class.give(ANSWER, "1");
    class.has(&[3.0, 3.0], "");
}

#[test]
fn a_mark_whose_submission_has_left_is_kept_and_told() {
    let mut class = Class::new();
    class.give(ANSWER, "1");
    class.set("/submissions/0/submission/id", json!("other"));
    class.has(&[2.0, 2.0], "");
    assert!(
        class
            .book()
            .notices
            .concat()
            .contains("Among them: t/s/a of pair.")
    );
    class.set("/submissions/0/submission/id", json!("pair"));
    class.has(&[3.0, 3.0], "");
}

#[test]
fn a_correction_beside_a_mark_needs_a_look_whichever_came_first() {
    let mut class = Class::new();
    class.book();
    class.type_in("id,correction\npair,1");
    class.give(ANSWER, "1");
    class.has(&[4.0, 4.0], "was made when the tests gave 2");

    let mut class = Class::new();
    class.give(ANSWER, "1");
    class.book();
    class.type_in("id,correction\nbob,1");
    class.has(&[3.0, 4.0], "credited twice");
}

#[test]
fn a_manual_mark_is_each_partners_and_the_later_of_two_sources_counts() {
    let mut class = Class::new();
    class.type_in("id,oral\npair,1");
    class.give(oral(0), "5");
    class.has(&[7.0, 3.0], "");
    class.type_in("id,oral\npair,1\nada,4");
    class.has(&[6.0, 3.0], "adjustments.csv has had 4");
    class.give(oral(0), "5");
    class.give(oral(1), "5");
    class.has(&[7.0, 7.0], "");
    let book = class.book();
    assert_eq!(book.entries[0].marks, book.students[0].marks);
}

#[rstest]
#[case::moodle(Platform::Moodle { prefix: String::new() }, "Participant", Some(7))]
#[case::canvas(Platform::Canvas { is_late: false, prefix: "x_9001_".into() }, "anon_Ab3xZ", None)]
fn blind_marks_follow_the_work_once_its_name_is_shown(
    #[case] platform: Platform,
    #[case] name: &str,
    #[case] number: Option<u64>,
) {
    let mut class = Class::new();
    class.set(
        "/submissions/0/submission/authors",
        json!([{ "name": "Ada King", "login": "ada" }]),
    );
    class.set("/submissions/0/submission/code/Ok/0", json!("// Ada King"));
    let send = |class: &mut Class, name: &str, number| {
        let sender = Sender {
            name: name.into(),
            number,
            platform: platform.clone(),
        };
        class.set("/submissions/0/submission/id", json!(format!("{name}_7")));
        class.set("/submissions/0/submission/sender", json!(sender));
    };
    send(&mut class, name, number);
    class.give(ANSWER, "1");
    class.give(oral(0), "5");
    assert!(!class.marking().text.contains("Ada"));
    send(&mut class, "Ada King", Some(7));
    class.has(&[8.0], "");
}

#[test]
fn a_day_of_exports_is_one_run_that_knows_every_comment_that_was_exported() {
    let mut class = Class::new();
    class.book();
    class.history.is_for_review = true;
    for points in ["0.5", "1", "1.5"] {
        class.give(ANSWER, points);
    }
    let book = class.book();
    assert_eq!(class.history.titles().count(), 2);
    assert_eq!(
        book.changes.unwrap()[0].why,
        ["marked by hand (s 2 to 3.5)"]
    );
    assert!(
        book.students[0]
            .earlier_comments
            .concat()
            .contains("s/a: 0.5 / 2 by hand.")
    );
}

#[rstest]
#[case::as_it_is(|text: String| text.into_bytes())]
#[case::notepad(|text: String| format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n")).into_bytes())]
#[case::utf_16(|text: String| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn an_editor_that_saves_an_older_version_keeps_its_change_and_loses_no_entry(
    #[case] save: fn(String) -> Vec<u8>,
) {
    let mut class = Class::new();
    class.give(ANSWER, "1");
    let opened = fs::read_to_string(class.file(FILE)).unwrap();
    class.give(oral(0), "5");
    fs::write(
        class.file(FILE),
        save(opened.replace("points = 1", "points = 0.5 # mine")),
    )
    .unwrap();
    class.has(&[7.5, 2.5], "");
    assert_eq!(Marking::repair(class.out.path(), &[]).unwrap().restored, 1);
    let repaired = class.marking();
    assert!(repaired.restored == 0 && repaired.text.contains("# mine"));
    assert_eq!(repaired.entries[0].remark, repaired.entries[1].remark);
    fs::remove_file(class.file(FILE)).unwrap();
    class.has(&[7.5, 2.5], "");
}

#[rstest]
#[case("points = 1", "points = 3", "goes from 0 to 2")]
#[case("points = 1", "points = 1,5", "line 8")]
#[case("points = 1", "ponts = 1", "unknown field `ponts`")]
#[case("format = 1", "format = 2", "this kit reads format 1")]
fn a_spoilt_file_is_named_and_never_written_over(
    #[case] old: &str,
    #[case] new: &str,
    #[case] words: &str,
) {
    let mut class = Class::new();
    class.give(ANSWER, "1");
    let mut marking = class.marking();
    let spoilt = marking.text.replace(old, new);
    fs::write(class.file(FILE), &spoilt).unwrap();
    let error = format!("{:#}", marking.add(marking.entries.clone()).unwrap_err());
    assert!(error.contains(words) && error.contains(FILE), "{error}");
    assert_eq!(fs::read_to_string(class.file(FILE)).unwrap(), spoilt);
}

#[test]
fn two_writers_lose_no_entry() {
    let mut class = Class::new();
    class.give(ANSWER, "1");
    thread::scope(|scope| {
        for mut marking in [class.marking(), class.marking()] {
            let entry = marking.entries[..1].to_vec();
            scope.spawn(move || (0..5).for_each(|_| marking.add(entry.clone()).unwrap()));
        }
    });
    assert_eq!(class.marking().entries.len(), 11);
}

#[test]
fn the_warning_stays_until_an_export_has_the_last_entry() {
    let mut class = Class::new();
    let adjustments = Digest::of(["a"]);
    class.give(ANSWER, "1");
    let exported = class.marking();
    class.give(ANSWER, "2");
    exported.note_exported(&adjustments).unwrap();
    assert!(class.file(WARNING_FILE).exists() && !class.marking().is_exported(&adjustments));
    class.marking().note_exported(&adjustments).unwrap();
    assert!(!class.file(WARNING_FILE).exists() && class.marking().is_exported(&adjustments));
    assert!(!class.marking().is_exported(&Digest::of(["b"])));
}

/// A later release must go on reading this text.
#[test]
fn a_file_of_format_1_opens() {
    let mut class = Class::new();
    let text = r#"
        format = 1
        [[entry]]
        time = "2027-01-20T09:00:00.125Z"
        question = "t/s/a"
        points = 1.5
        out_of = 2
        remark = "One semicolon."
        to = [{ submission = "pair", alone = true, work = "368ed456", verdict = "6492bf83" }]
        edit = [{ line = 1, old = ["fn f() {}"], new = ["fn f() {};"] }]
        [[entry]]
        time = "2027-01-20T09:01:00Z"
        manual = "oral"
        points = 4
        out_of = 6
        to = [{ submission = "pair", student = "bob" }]
    "#;
    fs::write(class.file(FILE), text).unwrap();
    class.has(&[3.5, 7.5], "");
    assert_eq!(
        class.book().entries[0].credits[0].edit[0].new,
        ["fn f() {};"]
    );
    assert_eq!(
        class.book().entries[0].steps[0].points,
        Mark::try_from(3.5).unwrap().to_points()
    );
}
