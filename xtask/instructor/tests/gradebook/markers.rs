//! Several markers' files, and their comments on lines.

use std::fs;

use instructor::gradebook::decisions::{CodeLine, EntryTime, LogEntry, Recipient, changes_between};
use instructor::gradebook::{Marker, Marking};
use instructor::results::{is_exported, reopen, reopen_as};
use pretty_assertions::assert_eq;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rstest::rstest;
use xtask::course::KitPath;
use xtask::disk::files_under;

use crate::lab::{Graded, KIT, Lab, WRONG, sent, with_step};

const ALICE: &str = "out/markers/alice.toml";
const STEP: &str = "exercises/sorting/src/s02_sort_heures.rs";

/// Ada has 8 from the tests, and loses the 2 of one question.
fn class() -> (Lab, Graded) {
    let mut lab = Lab::new([with_step(
        sent("Ada King_1", 2, ""),
        &format!("one();\n    {WRONG}\n"),
    )]);
    let graded = lab.enrol(&[("Ada King", "ada")]).grade();
    (lab, graded)
}

fn save_as(lab: &Lab, name: &str, entry: LogEntry) -> EntryTime {
    let mut marking = Marking::load_as(&lab.path("out"), Some(&name.parse().unwrap())).unwrap();
    marking.add(vec![entry]).unwrap();
    marking.entries().last().unwrap().time
}

fn mark(graded: &Graded, points: &str, remark: &str) -> LogEntry {
    LogEntry {
        remark: remark.into(),
        ..Lab::entry(&graded.book, graded.answer(), points)
    }
}

fn comment(graded: &Graded, text: &str) -> LogEntry {
    LogEntry {
        line: Some(CodeLine {
            file: KitPath::new(STEP),
            number: 2,
            code: WRONG.into(),
        }),
        remark: text.into(),
        to: vec![Recipient {
            id: Some(graded.book.entries[0].id.clone()),
            ..Recipient::default()
        }],
        ..LogEntry::default()
    }
}

fn uploaded_comment(lab: &Lab) -> String {
    lab.columns("out/worksheet.csv", &["Feedback comments"])
        .concat()
}

#[test]
fn two_who_agree_both_reach_the_worksheet() {
    let (mut lab, graded) = class();
    save_as(&lab, "Alice", mark(&graded, "1", "Minutes."));
    save_as(&lab, "Bob", mark(&graded, "1", "Hours."));
    lab.grade().has(&["ada 9"], "");
    assert!(uploaded_comment(&lab).contains("1 / 2 by hand. Minutes. Hours."));
}

#[test]
fn a_disagreement_holds_the_mark_until_the_lecturer_has_seen_both() {
    let (mut lab, graded) = class();
    let alice = save_as(&lab, "Alice", mark(&graded, "1.5", "Nearly."));
    let bob = save_as(&lab, "Bob", mark(&graded, "0.5", "Hardly."));
    lab.grade()
        .has(&["ada 8.5 held"], "1.5 from Alice, 0.5 from Bob");
    assert_eq!(lab.uploaded(), [""]);
    lab.save(LogEntry {
        overrules: vec![alice],
        ..mark(&graded, "1", "Mine.")
    });
    lab.grade()
        .has(&["ada 9 held"], "1 from the lecturer, 0.5 from Bob");
    lab.save(LogEntry {
        overrules: vec![alice, bob],
        ..mark(&graded, "1", "Mine.")
    });
    lab.grade().has(&["ada 9"], "");
    assert!(uploaded_comment(&lab).ends_with("by hand. Mine."));
    let again = save_as(&lab, "BOB", mark(&graded, "0", ""));
    lab.grade().has(&["ada 9 held"], "0 from Bob");
    save_as(
        &lab,
        "Bob",
        LogEntry {
            undoes: Some(again),
            ..LogEntry::default()
        },
    );
    lab.grade().has(&["ada 9"], "");
}

#[test]
fn a_marker_does_not_replace_the_lecturers_cell_in_silence() {
    let (mut lab, _) = class();
    let graded = lab
        .rubric("scale = 20\nmanual.oral = 10")
        .type_in("id,oral\nada,4")
        .grade();
    save_as(
        &lab,
        "Alice",
        Lab::entry(&graded.book, graded.manual("ada"), "6"),
    );
    lab.grade()
        .has(&["ada 10 held"], "6 from Alice, 4 from adjustments.csv");
}

/// Each marker sends their file after every mark. The versions arrive in any order, any number of
/// times, over one another or under new names.
#[rstest]
fn the_order_in_which_files_arrive_does_not_matter(#[values(1, 2, 3, 4)] seed: u64) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut lab, graded) = class();
    let mut versions = Vec::new();
    for (name, points) in [
        ("alice", "2"),
        ("bob", "0"),
        ("alice", "0.5"),
        ("bob", "1"),
        ("alice", "1"),
    ] {
        save_as(
            &lab,
            name,
            mark(&graded, points, &format!("From {name}, {points}.")),
        );
        versions.push((name, lab.read(&format!("out/markers/{name}.toml"))));
    }
    for folder in ["out/markers", "out/store-v1/markers-own"] {
        fs::remove_dir_all(lab.path(folder)).unwrap();
    }
    fs::create_dir(lab.path("out/markers")).unwrap();
    versions.extend(versions.clone());
    while !versions.is_empty() {
        let (name, text) = versions.swap_remove(rng.random_range(0..versions.len()));
        let ending = [".toml", ".toml", " (1).toml", ".toml.txt"][rng.random_range(0..4)];
        lab.write(
            &format!("out/markers/{name}{ending}"),
            text.replace('\n', "\r\n"),
        );
        lab.grade();
    }
    lab.grade().has(&["ada 9"], "");
    assert!(uploaded_comment(&lab).ends_with("From alice, 1. From bob, 1."));
}

#[test]
fn a_marker_writes_only_their_own_files_and_keeps_them_under_newer_results() {
    let (lab, graded) = class();
    let out = lab.path("out");
    let files = || {
        Vec::from_iter(
            files_under(&out, "")
                .unwrap()
                .into_iter()
                .map(|path| (fs::read(out.join(&path)).unwrap(), path)),
        )
    };
    let (before, alice) = (files(), "Alice".parse::<Marker>().unwrap());
    save_as(&lab, "Alice", mark(&graded, "1", ""));
    let older = lab.read(ALICE);
    save_as(&lab, "Alice", mark(&graded, "2", ""));
    lab.write(ALICE, older);
    let book = reopen_as(&KIT, &out, Some(&alice)).unwrap().0;
    assert_eq!(book.students[0].total().unwrap().to_string(), "10");
    let changed = files().into_iter().filter(|file| !before.contains(file));
    assert_eq!(
        Vec::from_iter(changed.map(|(_, path)| path)),
        [
            "OUT-OF-DATE.txt",
            "markers/alice.toml",
            "store-v1/markers-own/alice.toml"
        ]
    );
    assert!(!is_exported(&out, &reopen(&KIT, &out).unwrap().0.records));
}

#[rstest]
#[case("class = \"c", "class = \"d", "written for another folder of results")]
#[case("marker = \"Alice\"", "", "does not say whose marks")]
#[case(
    "id = \"w",
    "student = \"zed\", id = \"x",
    "nobody in the roster is called `zed`"
)]
#[case(
    "points = 1",
    "points = 1\noverrules = [\"2027-01-01T00:00:00Z\"]",
    "only the lecturer"
)]
fn a_wrong_file_stops_the_run_and_leaves_nothing_behind(
    #[case] old: &str,
    #[case] new: &str,
    #[case] words: &str,
) {
    let (mut lab, graded) = class();
    save_as(&lab, "Alice", mark(&graded, "1", ""));
    lab.write(ALICE, lab.read(ALICE).replace(old, new));
    let error = lab.stops();
    assert!(
        error.contains(words) && error.contains("alice.toml"),
        "{error}"
    );
    fs::remove_file(lab.path(ALICE)).unwrap();
    lab.grade().has(&["ada 8"], "");
}

#[rstest]
#[case::unchanged("one();\nwrong();", Some(2))]
#[case::moved("one();\ntwo();\n\twrong();", Some(3))]
#[case::twice("wrong();\none();\nwrong();", None)]
#[case::gone("one();\nwrong(); // now", None)]
fn a_comment_follows_its_line_or_leaves_the_feedback(
    #[case] code: &str,
    #[case] line: Option<usize>,
) {
    let (mut lab, graded) = class();
    save_as(&lab, "Alice", comment(&graded, "Why <b>this?"));
    save_as(&lab, "Bob", comment(&graded, "Rename it."));
    lab.class[0] = with_step(lab.class[0].clone(), code);
    let graded = lab.grade().has(
        &["ada 8"],
        if line.is_some() {
            ""
        } else {
            "the feedback lacks that comment"
        },
    );
    let lines = graded.book.entries[0]
        .comments
        .iter()
        .map(|comment| comment.at.line);
    assert_eq!(Vec::from_iter(lines), Vec::from_iter(line));
    let page = String::from_utf8(lab.feedback().remove(0).1).unwrap();
    assert_eq!(
        page.contains("Why &lt;b&gt;this?\nRename it."),
        line.is_some()
    );
    assert_eq!(
        uploaded_comment(&lab).contains("Rename it."),
        line.is_some()
    );
    assert!(!page.contains("Alice"));
}

#[test]
fn a_kept_fix_leaves_the_feedback_once_the_code_has_changed() {
    let (mut lab, graded) = class();
    let edit = changes_between(WRONG, "right_again();", false);
    lab.save(LogEntry {
        edit,
        ..mark(&graded, "1", "")
    });
    let shows_it = |lab: &mut Lab| {
        let page = lab.grade().book.entries[0].page();
        lab.read(&format!("out/feedback/{page}"))
            .contains("right_again")
    };
    assert!(shows_it(&mut lab));
    lab.class[0] = with_step(lab.class[0].clone(), WRONG);
    assert!(!shows_it(&mut lab));
}
