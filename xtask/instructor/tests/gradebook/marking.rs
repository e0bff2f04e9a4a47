//! `marking.toml`, and what its entries give a class.

use std::{fs, thread};

use instructor::gradebook::Marking;
use instructor::gradebook::decisions::{EntryTime, LogEntry};
use instructor::intake::SentFile;
use instructor::results::{export_again, is_exported, reopen};
use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::course::KitPath;

use crate::lab::{Graded, KIT, Lab, QUESTION, WRONG, with_step, work};

const FILE: &str = "out/marking.toml";

/// Ada and Bob have 8 from the tests, and lose the 2 of one question.
fn pair() -> (Lab, Graded) {
    let mut lab = Lab::new([with_step(
        work("pair", 2, "Ada King ada\nBob Roy bob"),
        WRONG,
    )]);
    let graded = lab
        .rubric("scale = 26\ngroup_size = 2\n[manual]\noral = 6")
        .type_in("id,oral\npair,0")
        .grade();
    (lab, graded)
}

/// The same, once the question has been given 1.
fn marked_pair() -> (Lab, Graded) {
    let (lab, graded) = pair();
    lab.give(&graded.book, graded.answer(), "1");
    (lab, graded)
}

fn undo(lab: &Lab, time: EntryTime) -> EntryTime {
    lab.save(LogEntry {
        undoes: Some(time),
        ..LogEntry::default()
    })
}

#[test]
fn the_latest_entry_holds_and_an_undo_can_be_undone() {
    let (mut lab, graded) = marked_pair();
    let second = lab.give(&graded.book, graded.answer(), "1,75");
    lab.grade().has(&["ada 9.75", "bob 9.75"], "");
    let undone = undo(&lab, second);
    lab.grade().has(&["ada 9", "bob 9"], "");
    undo(&lab, undone);
    lab.grade().has(&["ada 9.75", "bob 9.75"], "");
}

fn second_step(lab: &mut Lab, text: &str) {
    lab.class[0] = with_step(lab.class[0].clone(), text);
}

fn worth(lab: &mut Lab, points: u32) {
    lab.rubric(&format!(
        "group_size = 2\nscale = {}\n[manual]\noral = 6\n[points]\nsort_heures.times = {points}",
        24 + points
    ));
}

#[rstest]
#[case::passes(|lab: &mut Lab| second_step(lab, ""), "10", "yours are not counted")]
#[case::other_tests(|lab: &mut Lab| second_step(lab, "other(); wrong();"), "9 held", "fails in another way")]
#[case::other_code(|lab: &mut Lab| second_step(lab, " wrong();"), "9 held", "code has changed")]
#[case::helpers(|lab: &mut Lab| lab.class[0].helpers = Some(SentFile { path: KitPath::new("h.rs"), text: "h".into() }), "9 held", "code has changed")]
#[case::worth_more(|lab: &mut Lab| worth(lab, 6), "11 held", "out of 2 then")]
#[case::worth_nothing(|lab: &mut Lab| worth(lab, 0), "8", "the rubric gives that question no points")]
#[case::a_reworded_rule(|lab: &mut Lab| lab.rule = "In other words.", "9", "")]
#[case::renamed(|lab: &mut Lab| lab.class[0].id.0 = "Pair_".into(), "9", "")]
fn a_mark_survives_a_regrade_and_says_what_moved_under_it(
    #[case] change: fn(&mut Lab),
    #[case] mark: &str,
    #[case] words: &str,
) {
    let (mut lab, _) = marked_pair();
    change(&mut lab);
    for _ in 0..2 {
        lab.grade()
            .has(&[&format!("ada {mark}"), &format!("bob {mark}")], words);
    }
}

#[test]
fn saving_a_flagged_mark_again_confirms_it() {
    let (mut lab, _) = marked_pair();
    second_step(&mut lab, " wrong();");
    let graded = lab.grade();
    lab.give(&graded.book, graded.answer(), "1");
    lab.grade().has(&["ada 9", "bob 9"], "");
}

#[test]
fn a_mark_whose_submission_has_left_holds_its_students_and_counts_when_it_is_back() {
    let (mut lab, _) = marked_pair();
    let pair = std::mem::replace(&mut lab.class, vec![work("other", 1, "")]);
    let words = format!("does not count: oral 0, {QUESTION} 1.");
    lab.grade()
        .has(&["ada - held", "bob - held", "other 6 held"], &words);
    lab.class = pair;
    lab.grade().has(&["ada 9", "bob 9"], "");
}

#[test]
fn a_correction_beside_a_mark_holds_whichever_came_first() {
    let (mut lab, _) = pair();
    let graded = lab.fill("pair", "correction", "1").grade();
    lab.give(&graded.book, graded.answer(), "1");
    lab.grade().has(
        &["ada 10 held", "bob 10 held"],
        "was made when the tests gave 8",
    );

    let (mut lab, _) = marked_pair();
    lab.grade();
    lab.fill("bob", "correction", "1")
        .grade()
        .has(&["ada 9 held", "bob 10 held"], "credited twice");
}

#[test]
fn a_manual_mark_is_each_partners_and_the_later_of_two_sources_counts() {
    let (mut lab, graded) = pair();
    lab.give(&graded.book, graded.manual("ada"), "5");
    lab.grade().has(&["ada 13", "bob 8"], "");
    let graded = lab
        .fill("ada", "oral", "4")
        .grade()
        .has(&["ada 12", "bob 8"], "adjustments.csv has had 4");
    for login in ["ada", "bob"] {
        lab.give(&graded.book, graded.manual(login), "5");
    }
    let book = lab.grade().has(&["ada 13", "bob 13"], "").book;
    assert_eq!(book.entries[0].marks, book.students[0].marks);
}

#[test]
fn a_day_of_exports_is_one_run_that_knows_every_comment_that_was_exported() {
    let (mut lab, _) = pair();
    let graded = lab
        .enrol(&[("Ada King", "ada"), ("Bob Roy", "bob")])
        .grade();
    for points in ["0.5", "1", "1.5"] {
        lab.give(&graded.book, graded.answer(), points);
        export_again(&KIT, &lab.path("out")).unwrap();
    }
    assert_eq!(
        lab.columns("out/changes.csv", &["to", "why"]),
        ["9.5|marked by hand (sort_heures 2 to 3.5)"; 2]
    );
    let (book, _) = reopen(&KIT, &lab.path("out")).unwrap();
    let comments = &book.records.memory.exported(&book.students[0].id).comments;
    assert!(
        comments.contains("sort_heures/times: 0.5 / 2 by hand."),
        "{comments:?}"
    );
}

#[test]
fn the_warning_stays_until_an_export_has_the_last_entry() {
    let (mut lab, _) = marked_pair();
    let out = lab.path("out");
    let state = || {
        (
            out.join("OUT-OF-DATE.txt").exists(),
            is_exported(&out, &reopen(&KIT, &out).unwrap().0.records),
        )
    };
    assert_eq!(state(), (true, false));
    export_again(&KIT, &out).unwrap();
    assert_eq!(state(), (false, true));
    lab.fill("pair", "penalty", "1");
    assert!(!state().1);
}

#[rstest]
#[case::as_it_is(|text: String| text.into_bytes())]
#[case::notepad(|text: String| format!("\u{FEFF}{}", text.trim_end().replace('\n', "\r\n")).into_bytes())]
#[case::utf_16(|text: String| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn an_editor_that_saves_an_older_version_keeps_its_change_and_loses_no_entry(
    #[case] save: fn(String) -> Vec<u8>,
) {
    let (mut lab, graded) = marked_pair();
    let (opened, out) = (lab.read(FILE), lab.path("out"));
    let remark = "Zoé's \"<b>\"\n\\";
    lab.give(&graded.book, graded.manual("ada"), "5");
    let last = Marking::load(&out).unwrap().entries()[1].clone();
    lab.save(LogEntry {
        remark: remark.into(),
        ..last
    });
    lab.write(
        FILE,
        save(opened.replace("points = 1", "points = 0.5 # mine")),
    );
    assert!(
        lab.grade()
            .has(&["ada 13.5", "bob 8.5"], "")
            .book
            .notices
            .concat()
            .contains("restored in marking.toml: 2")
    );
    let repaired = Marking::load(&out).unwrap();
    assert!(repaired.restored == 0 && lab.read(FILE).contains("# mine"));
    assert_eq!(repaired.entries()[2].remark, remark);

    fs::remove_file(lab.path(FILE)).unwrap();
    lab.grade().has(&["ada 13.5", "bob 8.5"], "");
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
    let (lab, _) = marked_pair();
    let mut marking = Marking::load(&lab.path("out")).unwrap();
    let spoilt = lab.read(FILE).replace(old, new);
    lab.write(FILE, &spoilt);
    let error = format!("{:#}", marking.add(marking.entries().to_vec()).unwrap_err());
    assert!(
        error.contains(words) && error.contains("marking.toml"),
        "{error}"
    );
    assert_eq!(lab.read(FILE), spoilt);
}

#[test]
fn two_writers_lose_no_entry() {
    let (lab, _) = marked_pair();
    let load = || Marking::load(&lab.path("out")).unwrap();
    thread::scope(|scope| {
        for mut marking in [load(), load()] {
            let entry = marking.entries()[..1].to_vec();
            scope.spawn(move || (0..5).for_each(|_| marking.add(entry.clone()).unwrap()));
        }
    });
    assert_eq!(load().entries().len(), 11);
}

#[test]
fn a_file_that_a_person_typed_counts_by_its_names_and_a_wrong_name_stops_the_run() {
    let (mut lab, _) = pair();
    let text = r#"
        format = 1
        [[entry]]
        time = "2027-01-20T09:00:00.125Z"
        question = "sorting/sort_heures/times"
        points = 1.5
        out_of = 2
        remark = "One semicolon."
        to = [{ submission = "pair", alone = true, alias = "number 7" }]
        edit = [{ line = 1, old = ["wrong();"], new = ["right();"] }]
        [[entry]]
        time = "2027-01-20T09:01:00Z"
        manual = "oral"
        points = 4
        out_of = 6
        to = [{ submission = "pair", student = "bob", adjustment = 0 }]
    "#;
    lab.write(FILE, text);
    let book = lab.grade().has(&["ada 9.5", "bob 13.5"], "").book;
    assert_eq!(book.entries[0].credits[0].edit[0].new, ["right();"]);
    assert_eq!(book.entries[0].scores[1].points().to_string(), "3.5");
    lab.write(FILE, text.replace("\"bob\"", "\"bbo\""));
    let error = lab.stops();
    assert!(
        error.contains("09:01:00") && error.contains("The nearest is Bob Roy"),
        "{error}"
    );
}

#[test]
fn an_entry_that_is_deleted_from_an_action_of_several_comes_back() {
    let (lab, graded) = marked_pair();
    let out = lab.path("out");
    lab.give(&graded.book, graded.manual("ada"), "5");
    let mut marking = Marking::load(&out).unwrap();
    marking.add(marking.entries().to_vec()).unwrap();
    let text = lab.read(FILE);
    lab.write(FILE, &text[..text.rfind("[[entry]]").unwrap()]);
    let found = Marking::load(&out).unwrap();
    assert_eq!((found.restored, found.entries()), (1, marking.entries()));
}
