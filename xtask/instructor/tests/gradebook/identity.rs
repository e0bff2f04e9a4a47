//! What was entered stays with its student or its submission, whatever they come to be called.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::lab::{Lab, WRONG, sent, with_step, work};

const ORAL: &str = "scale = 22\ngroup_size = 2\n[manual]\noral = 2";
const ADA: &str = "Ada King ada";

#[test]
fn a_removed_folders_decisions_never_pass_to_one_that_is_spelt_alike() {
    let mut lab = Lab::new([work("td1-12", 1, ""), work("td11-2", 1, "")]);
    lab.grade();
    lab.type_in("id,override,comment\ntd1-12,0,Copied").grade();
    lab.class.remove(0);
    let graded = lab.grade().has(
        &["td1-12 - held", "td11-2 6"],
        "does not count: comment, override 0",
    );
    assert!(
        graded
            .book
            .students
            .iter()
            .all(|student| student.comment.is_empty())
    );
}

#[test]
fn a_renamed_folder_with_the_same_authors_keeps_its_marks() {
    let martin = |name| with_step(work(name, 2, "Jo Martin jm"), WRONG);
    let mut lab = Lab::new([martin("martin_tp1")]);
    let graded = lab.grade();
    lab.give(&graded.book, graded.answer(), "1");
    lab.fill("martin_tp1", "penalty", "2")
        .grade()
        .has(&["jm 7"], "");
    lab.class = vec![martin("martin_tp1_v2")];
    assert_eq!(lab.grade().has(&["jm 7"], "").changes(), [""; 0]);
    assert_eq!(lab.columns("out/adjustments.csv", &["id"]), ["martin_tp1"]);
}

#[test]
fn ids_that_a_spreadsheet_rewrites_keep_their_rows() {
    let (names, rewritten) = (
        ["0042", "1E5", "3-4", "42", "Łukasz"],
        ["42", "1.00E+05", "03-Apr", "42", "?ukasz"],
    );
    let mut lab = Lab::new(names.map(|name| work(name, 3, "")));
    lab.grade();
    lab.edit(|sheet| {
        let penalty = sheet.column(&["penalty"]).unwrap();
        for ((row, id), points) in sheet.rows.iter_mut().zip(rewritten).zip(1..) {
            (row[0], row[penalty]) = (id.into(), points.to_string());
        }
    });
    lab.grade()
        .has(&["0042 19", "1E5 18", "3-4 17", "42 16", "Łukasz 15"], "");
}

#[rstest]
#[case::another_student("bob", "its `id` is bob, but its `roster_id` is ada")]
#[case::a_typo("adda", "The nearest is ada")]
fn a_row_whose_id_a_person_has_changed_stops_the_run(#[case] id: &str, #[case] words: &str) {
    let mut lab = Lab::new([work("ada", 3, ""), work("bob", 3, "")]);
    lab.grade();
    let error = lab
        .fill("ada", "penalty", "2")
        .fill("ada", "id", id)
        .stops();
    assert!(error.contains(words), "{error}");
}

#[test]
fn when_two_students_swap_pairs_the_pairs_marks_stay_and_the_orals_follow() {
    let pairs = |[first, second]: [&str; 2]| {
        [
            work("ada", 3, &format!("{ADA}\n{first}")),
            work("eve", 2, &format!("Eve Low eve\n{second}")),
        ]
    };
    let mut lab = Lab::new(pairs(["Bob Roy bob", "Jo Martin jm"]));
    lab.rubric("scale = 26\ngroup_size = 2\n[manual]\noral = 2\ndesign = 4")
        .grade();
    lab.type_in("id,oral\nAda King (ada),2\nbob,1\nEve Low (eve),2\njm,0");
    // As the second release wrote a mark for both partners.
    let entry = |second, work, partner, points| {
        format!(
            "[[entry]]\ntime = '2027-01-20T09:00:0{second}Z'\nmanual = 'design'\npoints = {points}\nout_of = 4\n\
                 to = [{{ submission = '{work}', student = '{work}' }}, {{ submission = '{work}', student = '{partner}' }}]\n"
        )
    };
    lab.write(
        "out/marking.toml",
        entry(1, "ada", "bob", 4) + &entry(2, "eve", "jm", 1),
    );
    lab.grade()
        .has(&["ada 26", "bob 25", "eve 13", "jm 11"], "");
    lab.class = pairs(["Jo Martin jm", "Bob Roy bob"]).into();
    lab.grade()
        .has(&["ada 26", "bob 12", "eve 13", "jm 24"], "");
}

#[test]
fn what_was_typed_for_one_students_work_holds_a_partner_who_joins_it() {
    let mut lab = Lab::new([work("ada", 3, ADA)]);
    lab.rubric(ORAL).grade();
    lab.fill("ada", "oral", "2").grade().has(&["ada 22"], "");
    lab.class = vec![work("ada", 3, "Ada King ada\nBob Roy bob")];
    lab.grade().has(
        &["ada 22", "bob 22 held"],
        "was entered when its students were: Ada King (ada)",
    );
    lab.fill("bob", "oral", "1")
        .grade()
        .has(&["ada 22", "bob 21"], "was entered when");
}

#[rstest]
#[case::by_mark_from("out/adjustments.csv", "id,mark_from\nzoe,tp-zz99")]
#[case::by_a_list_of_handles(
    "list.csv",
    "identifier,github_username,github_id,name\nzoe,ZZ99,7,\n"
)]
#[case::by_a_list_of_names("list.csv", "Nom complet;GitHub\r\nDURAND Zoe;@zz99\r\n")]
#[case::by_the_roster("out/roster.toml", "")]
fn work_that_is_given_to_its_student_leaves_nothing_to_look_at(
    #[case] file: &str,
    #[case] text: &str,
) {
    let mut lab = Lab::new([work("tp-ada", 1, ""), work("tp-zz99", 3, "")]);
    lab.enrol(&[("Ada King", "ada"), ("Zoé Durand", "zoe")]);
    lab.grade().has(
        &["ada 6", "tp-zz99 20 held", "zoe -"],
        "is the work of no student",
    );
    assert_eq!(lab.uploaded(), ["6", ""]);
    assert!(lab.read("out/index.html").contains("mean of 1 student<"));
    let roster = lab
        .read("out/roster.toml")
        .replace("handle = \"zz99\" }", "sent_by = \"zoe\" } # She told me.");
    let path = lab.write(file, if text.is_empty() { &roster } else { text });
    lab.next.class_list = Some(path).filter(|_| file == "list.csv");
    for _ in 0..2 {
        lab.grade().has(&["ada 6", "zoe 20"], "");
        assert_eq!(lab.uploaded(), ["6", "20"]);
    }
    assert_eq!(
        lab.read("out/roster.toml").contains("} # She told me."),
        text.is_empty()
    );
}

#[test]
fn the_roster_can_leave_a_submission_out() {
    let mut lab = Lab::new([work("ada", 1, ""), work("template", 0, "")]);
    lab.enrol(&[("Ada King", "ada")]).grade();
    lab.write(
        "out/roster.toml",
        lab.read("out/roster.toml").replace(
            "name = \"template\"",
            "name = \"template\", left_out = true",
        ),
    );
    assert!(
        lab.grade()
            .has(&["ada 6"], "")
            .book
            .notices
            .concat()
            .contains("left out: template")
    );
}

#[rstest]
#[case::shown(
    "Participant_7_assignsubmission_file",
    "Ada King_7_assignsubmission_file"
)]
#[case::in_a_group(
    "G1-Participant_7_assignsubmission_file_",
    "G1-Ada King_7_assignsubmission_file_"
)]
#[case::corrected(
    "Adda King_7_assignsubmission_file",
    "Ada King_7_assignsubmission_file"
)]
#[case::group_renamed("G2_5_assignsubmission_file", "Groupe 2_5_assignsubmission_file")]
#[case::canvas("anon_Ab3xZ_9001_tp.zip", "kingada_7_9001_tp.zip")]
fn all_follows_the_work_under_its_new_name_in_another_download(
    #[case] old: &str,
    #[case] new: &str,
) {
    let upload = |name: &str, more: &str| {
        with_step(work(name, 2, ADA), &format!("{WRONG} // Ada King{more}"))
    };
    let mut lab = Lab::new([upload(old, "")]);
    let graded = lab.rubric(ORAL).grade();
    lab.give(&graded.book, graded.answer(), "1");
    let id = lab.class[0].id.0.clone();
    lab.fill(&id, "oral", "2").fill(&id, "penalty", "3").grade();
    assert!(!lab.read("out/marking.toml").contains("Ada"));

    let graded = lab
        .try_grade("second", vec![upload(new, "")])
        .unwrap()
        .has(&["ada 8"], "");
    assert_eq!(graded.changes(), [""; 0]);
    assert!(lab.read("out/totals-by-run.csv").contains(",8,8"));
    let again = lab.try_grade(
        "third",
        vec![upload(&new.replace("9001", "9002"), ", again")],
    );
    again.unwrap().has(&["ada 8 held"], "The code has changed");
}

#[rstest]
#[case::another_weeks_number(
    "Eve Curie_7_assignsubmission_file",
    "Ada King_7_assignsubmission_file"
)]
#[case::the_same_code("anon_Ab3xZ_9001_tp.zip", "kingada_7_9302_tp.zip")]
fn nothing_goes_to_anothers_work(#[case] old: &str, #[case] new: &str) {
    let mut lab = Lab::new([work(old, 2, "")]);
    lab.grade();
    let id = lab.class[0].id.0.clone();
    lab.fill(&id, "penalty", "2").grade();
    lab.class = vec![work(new, 2, ADA)];
    let graded = lab.grade();
    assert!(
        graded.marks().contains(&"ada 10".into())
            && graded.marks().iter().any(|line| line.ends_with("- held")),
        "{:?}",
        graded.marks()
    );
}

#[test]
fn a_new_numbering_of_the_class_moves_nothing() {
    let mut lab = Lab::new([sent("Jean Roy_1", 1, ""), sent("Jean Roy_2", 3, "")]);
    lab.enrol(&[("Jean Roy", "jr1"), ("Jean Roy", "jr2")])
        .type_in("id,penalty\njr1,1");
    lab.grade().has(&["jr1 5", "jr2 20"], "");
    lab.class = vec![sent("Jean Roy_1", 3, ""), sent("Jean Roy_2", 1, "")];
    lab.enrol(&[("Jean Roy", "jr2"), ("Jean Roy", "jr1")])
        .grade()
        .has(&["jr1 5", "jr2 20"], "");
}

#[test]
fn marks_and_history_stay_with_a_student_whose_login_a_worksheet_corrects() {
    let mut lab = Lab::new([work("aking", 3, "")]);
    lab.rubric(ORAL).grade();
    lab.class = vec![work("aking", 3, "Ada King Ada42")];
    assert_eq!(lab.grade().changes(), [""; 0]);
    lab.class = vec![work("aking", 3, "Ada King Ada42\nBob Roy bob")];
    let graded = lab.grade();
    lab.give(&graded.book, graded.manual("Ada42"), "2");
    lab.type_in("id,penalty,oral\nAda42,1,\nbob,,0")
        .grade()
        .has(&["Ada42 21", "bob 20"], "");
    let graded = lab
        .enrol(&[("Ada King", "aking"), ("Bob Roy", "bob")])
        .grade();
    assert_eq!(graded.has(&["aking 21", "bob 20"], "").changes(), [""; 0]);
}

#[rstest]
#[case("correction\nbob,-1", "bob - held")]
#[case("oral\nbob,2", "bob 2 held")]
fn a_partner_who_is_dropped_is_held_if_something_was_entered_for_them(
    #[case] typed: &str,
    #[case] bob: &str,
) {
    let mut lab = Lab::new([work("ada", 3, "Ada King ada\nBob Roy bob")]);
    lab.rubric(ORAL)
        .enrol(&[("Ada King", "ada"), ("Bob Roy", "bob")])
        .type_in(&format!("id,{typed}"))
        .grade();
    lab.class = vec![work("ada", 3, ADA)];
    for _ in 0..2 {
        lab.grade().has(
            &["ada 20 held", bob],
            "Bob Roy (bob) no longer counts for ada",
        );
    }
}

#[test]
fn a_newcomer_who_inherits_a_number_and_shares_a_first_name_inherits_no_decision() {
    let mut lab = Lab::new([work("mnoel", 3, "")]);
    lab.enrol(&[("Marie Noel", "mnoel")])
        .type_in("id,penalty\nmnoel,4");
    lab.grade().has(&["mnoel 16"], "");
    lab.class = vec![work("mcurie", 3, "")];
    let marks = lab.enrol(&[("Marie Curie", "mcurie")]).grade().marks();
    assert!(marks.contains(&"mcurie 20".into()), "{marks:?}");
}

#[test]
fn a_mark_from_a_student_who_has_one_too_is_held() {
    let mut lab = Lab::new([
        work("a", 1, "Ada King ada"),
        work("b", 2, "Bob Roy bob"),
        work("c", 3, "Cyd Lee cyd"),
    ]);
    let graded = lab.type_in("id,mark_from\nada,bob\nbob,cyd").grade();
    graded.has(
        &["ada 10 held", "bob 20", "cyd 20"],
        "who has a `mark_from` too",
    );
}
