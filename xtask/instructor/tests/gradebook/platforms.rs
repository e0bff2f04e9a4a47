//! What goes back to Moodle and to Canvas, and what is left as it is there.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::lab::{HEADER, Lab, row, sent, unzipped, work};

const THEN: &str = "\"Thursday, 31 December 2026, 8:13 AM\"";

/// Ada has 20, and Moodle has this for her.
fn in_moodle(grade: &str, maximum: &str, comment: &str) -> Lab {
    let mut lab = Lab::new([sent("Ada King_1", 3, "")]);
    lab.rows(&[format!(
        "Participant 1,Ada King,ada@example.org,,{grade},{maximum},,{THEN},{comment}"
    )]);
    lab
}

#[rstest]
#[case::ours("6.25", "20.00", "Menagerie: 6.25 / 20.", true)]
#[case::ours_to_one_decimal("6.3", "20.0", "Menagerie: 6.25 / 20.", true)]
#[case::typed_near_ours("6.30", "20.00", "Menagerie: 6.25 / 20.", false)]
#[case::typed_with_no_decimals("6", "20", "Menagerie: 6.25 / 20.", false)]
#[case::typed("15.00", "20.00", "Well done", false)]
#[case::the_same_as_ours("20.00", "20.00", "Well done", true)]
fn a_grade_in_moodle_is_replaced_only_if_our_comment_gives_it(
    #[case] grade: &str,
    #[case] maximum: &str,
    #[case] comment: &str,
    #[case] is_filled: bool,
) {
    let mut lab = in_moodle(grade, maximum, comment);
    let graded = lab.grade();
    assert_eq!(
        (lab.uploaded()[0] == "20", lab.feedback().len()),
        (is_filled, usize::from(is_filled))
    );
    if !is_filled {
        let graded = graded.has(&["ada 20 held"], "in Moodle was set by hand");
        let untouched = [format!("{grade}|-|{comment}")];
        let columns = ["Grade", "Last modified (grade)", "Feedback comments"];
        assert_eq!(lab.columns("out/worksheet.csv", &columns), untouched);
        // To settle it is to leave Moodle's grade alone.
        lab.settle(graded.flags()[0]);
        lab.grade().has(&["ada 20"], "");
        assert_eq!(
            (
                lab.columns("out/worksheet.csv", &columns),
                lab.feedback().len()
            ),
            (untouched.into(), 0)
        );
    }
}

#[test]
fn an_override_gives_the_student_one_mark_in_the_grade_the_comment_and_the_feedback() {
    let mut lab = in_moodle("15.00", "20.00", "Menagerie: 6 / 20.   After your appeal.");
    lab.type_in("id,override\nada,15")
        .grade()
        .has(&["ada 15"], "");
    assert_eq!(
        lab.columns("out/worksheet.csv", &["Grade", "Feedback comments"]),
        ["15|Menagerie: 15 / 20.   After your appeal."]
    );
    assert!(String::from_utf8_lossy(&lab.feedback()[0].1).contains("15 / 20"));
}

#[test]
fn nothing_that_a_student_typed_can_void_moodles_upload() {
    let mut lab = Lab::new([sent("Ada King_1", 3, "")]);
    let rows = [
        format!(
            "{},\"left: \"\"\\\"\"a\\\"",
            row(1, "Ada King", "ada", "", "")
        ),
        format!("{}\"a\\\"\"b\",", row(2, "Bob Roy", "bob", "", "")),
    ];
    lab.worksheet(&format!("{HEADER},Online text\n{}", rows.join("\n")))
        .type_in("id,comment\nada,See \\")
        .grade();
    assert!(!lab.read("out/worksheet.csv").contains("\\\""));
    assert_eq!(
        lab.columns("out/worksheet.csv", &["Grade", "Online text"]),
        ["20|", "|"]
    );
}

#[test]
fn a_row_that_has_work_which_the_download_lacks_is_held() {
    let mut lab = Lab::new([sent("Ada King_1", 3, "")]);
    let time = THEN.trim_matches('"');
    lab.rows(&[
        row(1, "Ada King", "ada", "Submitted", time),
        row(2, "Bob Roy", "bob", "Reopened -  - ", time),
        row(3, "Eve Low", "eve", "No submission", "-"),
    ]);
    lab.grade().has(
        &["ada 20", "bob - held", "eve -"],
        "Moodle says that Bob Roy (bob) handed work in",
    );
    let earlier = lab.try_grade("earlier", vec![sent("Bob Roy_2", 1, "")]);
    earlier.unwrap().has(&["ada 20", "bob 6", "eve -"], "");
}

/// Canvas's gradebook, with these grades for Ada and Bob.
fn gradebook([ada, bob]: [&str; 2]) -> String {
    format!(
        "Student,ID,SIS Login ID,Section,Quiz (70),Sorting (77),Final Score\nPoints Possible,,,,5,20,(read only)\n\
         \"King, Ada\",1,ada,A,4,{ada},80\n\"Roy, Bob\",2,bob,A,3,{bob},60\n"
    )
}

/// Ada has 10 and Bob 6, in a run whose files may or may not have been uploaded.
fn in_canvas() -> Lab {
    let mut lab = Lab::new([
        work("kingada_1_91_tp.zip", 2, ""),
        work("roybob_2_92_s01.rs", 1, ""),
    ]);
    lab.next.column = Some("77".into());
    lab.worksheet(&gradebook(["", ""]))
        .grade()
        .has(&["ada 10", "bob 6"], "");
    lab
}

#[test]
fn canvas_gets_only_our_column_and_feedback_of_the_kind_that_was_sent() {
    let mut lab = in_canvas();
    assert!(
        lab.read("out/worksheet.csv")
            .starts_with("Student,ID,SIS Login ID,Section,Sorting (77)\n")
    );
    let [(zip, bytes), (text, words)] = &lab.feedback()[..] else {
        panic!("{:?}", lab.feedback())
    };
    assert_eq!(
        [zip, text],
        ["kingada_1_91_feedback.zip", "roybob_2_92_feedback.txt"]
    );
    assert_eq!(unzipped(bytes.clone())[0].0, "feedback.html");
    assert!(words.starts_with(b"Mark: 6 / 20\n"));
    lab.class[0] = work("kingada_1_93_tp.7z", 2, "");
    assert!(
        lab.grade()
            .book
            .notices
            .concat()
            .contains("only in the folder `feedback`: kingada")
    );
}

#[test]
fn a_grade_in_canvas_is_replaced_if_only_an_upload_explains_it() {
    let mut lab = in_canvas();
    lab.worksheet(&gradebook(["10.00", "6.00"]))
        .type_in("id,penalty\nada,1");
    for _ in 0..2 {
        lab.grade().has(&["ada 9", "bob 6"], "");
    }
    // Either file may have been uploaded, and the other's grade typed.
    lab.worksheet(&gradebook(["9.00", "6.00"]))
        .type_in("id,penalty\nada,2");
    lab.grade()
        .has(&["ada 8 held", "bob 6"], "pass `--replace-uploaded`");
    assert_eq!(
        lab.columns("out/worksheet.csv", &["Sorting (77)"])[1],
        "9.00"
    );
    lab.next.permissions.replace_uploaded = true;
    for _ in 0..2 {
        lab.grade().has(&["ada 8", "bob 6"], "");
    }
}

#[rstest]
#[case::typed_as_a_run_gave_it(["10.00", ""], "may also have been typed")]
#[case::excused(["EX", "6.00"], "was set by hand to EX")]
fn any_other_grade_in_canvas_is_kept(#[case] grades: [&str; 2], #[case] words: &str) {
    let mut lab = in_canvas();
    lab.worksheet(&gradebook(grades))
        .type_in("id,penalty\nada,1")
        .grade()
        .has(&["ada 9 held", "bob 6"], words);
    assert_eq!(
        lab.columns("out/worksheet.csv", &["Sorting (77)"])[1],
        grades[0]
    );
}

#[test]
fn canvass_own_deduction_and_its_hidden_grades_are_named() {
    let mut lab = in_canvas();
    lab.class[0] = work("kingada_LATE_1_93_tp.zip", 3, "");
    lab.worksheet(&gradebook(["8.00", "6.00"]))
        .grade()
        .has(&["ada 20 held", "bob 6"], "the course's own deduction");

    let mut lab = Lab::new([work("anon_Ab3xZ_91_tp.zip", 2, "Ada King ada")]);
    lab.next.column = Some("77".into());
    let graded = lab.worksheet(&gradebook(["N/A"; 2])).grade();
    graded.has(
        &["ada - held", "anon_Ab3xZ 10 held", "bob - held"],
        "Post its grades in Canvas",
    );
    lab.worksheet(&gradebook(["", ""]))
        .grade()
        .has(&["ada 10", "bob -"], "");
}
