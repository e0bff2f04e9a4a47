//! Whatever is typed counts, or stops the run, or holds its student.

use std::fs;

use instructor::gradebook::Topic;
use instructor::intake::{Concern, Note};
use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::source::without_markers;

use crate::lab::{KIT, Lab, WRONG, sent, with_step, work};

const PAIR: &str = "Ada King ada\nBob Roy bob";
const PEOPLE: [(&str, &str); 2] = [("Ada King", "ada"), ("Bob Roy", "bob")];
const ORAL: &str = "scale = 22\ngroup_size = 2\n[manual]\noral = 2";

#[rstest]
#[case(
    "id,penalty\nbbo,2",
    "in the row of bbo: nobody in the roster is called `bbo`. The nearest is Bob Roy (bob)"
)]
#[case("id,penalty\nRoy Bob,2", "The nearest is Bob Roy (bob)")]
#[case("id,penalty\n,2", "it has no `id`")]
#[case("id,penalty\nJo Martin,2", "could be Jo Martin (jm")]
#[case("id,pénalité\nbob,2", "the column `pénalité` would not count")]
#[case("id,oral,Oral\nbob,,2", "the column `Oral` would not count")]
#[case("id,mark_from\nbob,adda", "under `mark_from`: nobody")]
#[case("id,settled\nbob,yes", "`yes` is not the code of a flag")]
#[case(
    "id,oral\nbob,1\nBob Roy,2",
    "two different rows for Bob Roy (bob), under `oral`"
)]
fn a_cell_that_cannot_count_stops_the_run(#[case] typed: &str, #[case] words: &str) {
    let mut lab = Lab::new([sent("Ada King_1", 3, PAIR)]);
    let people = [&PEOPLE[..], &[("Jo Martin", "jm1"), ("Jo Martin", "jm2")]].concat();
    let error = lab.rubric(ORAL).enrol(&people).type_in(typed).stops();
    assert!(error.contains(words), "{error}");
    assert!(!lab.path("out/worksheet.csv").exists());
    assert_eq!(lab.read("out/adjustments.csv"), typed);
}

#[test]
fn a_spreadsheets_own_file_beside_the_csv_stops_the_run() {
    let mut lab = Lab::new([work("ada", 3, "")]);
    lab.grade();
    let stray = lab.write("out/adjustments.xlsx", "PK");
    assert!(
        lab.stops()
            .contains("adjustments.xlsx lies beside adjustments.csv")
    );
    assert!(lab.path("out/OUT-OF-DATE.txt").exists());
    fs::remove_file(stray).unwrap();
    lab.type_in("id,#room\nada,B12")
        .grade()
        .has(&["ada 20"], "");
}

#[test]
fn a_manual_mark_that_is_renamed_counts_or_holds_its_student() {
    let mut lab = Lab::new([work("ada", 3, ""), work("bob", 3, "")]);
    let graded = lab.rubric("scale = 22\n[manual]\nsoutenance = 2").grade();
    lab.give(&graded.book, graded.manual("ada"), "2");
    lab.fill("bob", "soutenance", "1");
    lab.rubric("scale = 22\n[manual]\nSoutenance = 2")
        .grade()
        .has(&["ada 22", "bob 21"], "");
    assert!(
        lab.rubric("")
            .stops()
            .contains("the column `soutenance` would not count")
    );
    lab.fill("bob", "soutenance", "").grade().has(
        &["ada 20 held", "bob 20"],
        "the rubric has no manual mark of that name",
    );
}

#[test]
fn a_mark_that_waits_for_an_oral_is_uploaded_only_in_a_provisional_run() {
    let mut late = sent("Bob Roy_2", 3, "");
    late.notes
        .push(Note::new(Concern::Date, "A clock was wrong."));
    let mut lab = Lab::new([sent("Ada King_1", 3, ""), late]);
    let marks = ["ada 20 held", "bob 20 held"];
    let graded = lab
        .rubric(ORAL)
        .enrol(&PEOPLE)
        .grade()
        .has(&marks, "A clock");
    assert!(
        graded
            .book
            .notices
            .concat()
            .contains("`oral` is not marked yet for 2")
    );
    assert_eq!(
        (lab.uploaded(), lab.feedback().len()),
        (vec![String::new(); 2], 0)
    );

    lab.next.permissions.provisional = true;
    lab.grade().has(&marks, "A clock");
    assert_eq!(
        (lab.uploaded().join("|"), lab.feedback().len()),
        ("18.18|".into(), 1)
    );
    lab.grade();
    assert_eq!(lab.uploaded(), ["", ""]);
}

#[rstest]
#[case::unstated("", &["ada 20", "bob 20 held"], "rests only on the AUTHORS of Ada King")]
#[case::pairs("group_size = 2", &["ada 20", "bob 20"], "")]
#[case::alone("group_size = 1", &["ada 20", "bob -"], "the work is individual")]
fn a_friends_authors_gives_a_final_mark_only_if_groups_are_allowed(
    #[case] rubric: &str,
    #[case] marks: &[&str],
    #[case] words: &str,
) {
    Lab::new([sent("Ada King_1", 3, PAIR)])
        .rubric(rubric)
        .enrol(&PEOPLE)
        .grade()
        .has(marks, words);
}

#[test]
fn partners_who_both_hand_in_are_flagged_for_other_work_and_not_for_other_orals() {
    let mut lab = Lab::new([sent("Ada King_1", 3, PAIR), sent("Bob Roy_2", 3, PAIR)]);
    lab.rubric(ORAL).enrol(&PEOPLE).grade();
    let [ada, bob] = [0, 1].map(|at| lab.class[at].id.0.clone());
    lab.fill(&ada, "oral", "2")
        .fill(&bob, "oral", "1")
        .grade()
        .has(&["ada 22", "bob 21"], "");
    lab.class[1] = sent("Bob Roy_2", 2, PAIR);
    lab.grade().has(
        &["ada 22 held", "bob 11 held"],
        "Choose one with `mark_from`",
    );
    lab.type_in("id,oral,mark_from\nada,2,ada\nbob,1,ada")
        .grade()
        .has(&["ada 22", "bob 21"], "");
}

#[rstest]
#[case("oral", "2", "ada 42", "It was out of 2 then")]
#[case("penalty", "1", "ada 39", "It was out of 22 then")]
#[case("penalty", "25%", "ada 30", "")]
#[case(
    "correction",
    "1",
    "ada 41",
    "It was made when the tests gave 20. They now give 40."
)]
#[case("override", "15", "ada 15", "It was out of 22 then")]
fn a_cell_that_was_typed_on_another_scale_holds_until_it_is_confirmed(
    #[case] column: &str,
    #[case] value: &str,
    #[case] mark: &str,
    #[case] words: &str,
) {
    let mut lab = Lab::new([work("ada", 3, "")]);
    lab.rubric(ORAL).grade();
    lab.fill("ada", "oral", "0")
        .fill("ada", column, value)
        .grade();
    lab.rubric("scale = 44\n[manual]\noral = 4");
    let held = format!("{mark}{}", if words.is_empty() { "" } else { " held" });
    for _ in 0..2 {
        lab.grade().has(&[&held], words);
    }
    lab.fill("ada", "comment", "It holds")
        .grade()
        .has(&[mark], "");
}

#[test]
fn a_correction_is_for_the_results_that_were_in_view() {
    let mut lab = Lab::new([with_step(work("ada", 3, ""), WRONG)]);
    lab.grade();
    lab.fill("ada", "correction", "2").class = vec![work("ada", 3, "")];
    lab.grade().has(
        &["ada 20 held"],
        "It was made when the tests gave 18. They now give 20.",
    );
}

#[rstest]
fn a_flag_is_settled_for_its_evidence_only(#[values(true, false)] in_review: bool) {
    let with_a_stray = |text: &str| {
        let mut submission = with_step(work("ada", 2, ""), text);
        submission.notes.push(Note::other_work(Vec::new(), text));
        vec![submission]
    };
    let mut lab = Lab::new(with_a_stray("first();"));
    let graded = lab.grade().has(&["ada 10 held"], "first");
    match in_review {
        true => lab.settle(graded.flags()[0]),
        false => drop(lab.fill("ada", "settled", &graded.flags()[0].code)),
    }
    lab.grade().has(&["ada 10"], "");
    lab.class[0].notes[0].text = "In other words.".into();
    lab.grade().has(&["ada 10"], "");
    lab.class = with_a_stray("second();");
    lab.grade().has(&["ada 10 held"], "second");
    lab.fill("ada", "override", "12")
        .grade()
        .has(&["ada 12"], "second");
}

#[test]
fn other_work_holds_a_mark_only_if_it_could_raise_it() {
    let marks = [0, 2].map(|step| {
        let mut submission = work("ada", 2, "");
        let id = KIT
            .tracks
            .iter()
            .find(|track| track.name.as_str() == "sorting")
            .unwrap()
            .steps[step]
            .id
            .clone();
        submission
            .notes
            .push(Note::other_work(vec![id], "Two copies."));
        Lab::new([submission]).grade().marks().concat()
    });
    assert_eq!(marks, ["ada 10", "ada 10 held"]);
}

#[test]
fn a_copy_that_was_seen_is_flagged_again_when_the_solutions_are_pasted() {
    let with = |name: &str, path: &str| {
        let mut submission = work(name, 2, "");
        submission.code.as_mut().unwrap()[2] = Some(without_markers(&KIT.read(path).unwrap()));
        submission
    };
    let own = "xtask/instructor/tests/independent/sorting/plain/s03_merge_sort.rs";
    let mut lab = Lab::new([with("ada", own), with("bob", own)]);
    lab.next.no_copies = Some(false);
    lab.grade()
        .has(&["ada 20", "bob 20"], "the same code as bob");
    lab.type_in("id,copy_seen\nada,Asked\nbob,Asked")
        .grade()
        .has(&["ada 20", "bob 20"], "");
    lab.class[0] = with("ada", "solutions/sorting/src/s03_merge_sort.rs");
    let graded = lab
        .grade()
        .has(&["ada 20", "bob 20"], "the same code as the solutions");
    assert_eq!(graded.flags()[0].topic, Topic::Copy);
}

#[test]
fn an_absent_student_who_hands_in_is_held() {
    let mut lab = Lab::new([sent("Ada King_1", 3, "")]);
    lab.enrol(&PEOPLE)
        .type_in("id,override\nbob,absent")
        .grade()
        .has(&["ada 20", "bob -"], "");
    lab.class.push(sent("Bob Roy_2", 1, ""));
    lab.grade().has(
        &["ada 20", "bob - held"],
        "is recorded as absent, but has handed work in",
    );
}
