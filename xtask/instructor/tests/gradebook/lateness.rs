//! The rubric's deadline beside Moodle's.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::lab::{HEADER, Lab, row, sent};

const RULE: &str = "[late]\nper_day = 2\n";
const SENT: &str = "Submitted for grading -  - ";
const LATE: &str = "Submitted for grading - 10 hours 1 min late -  - ";
const NEXT_DAY: &str = "Saturday, 16 January 2027, 10:00 AM";
const IN_TIME: &str = "Friday, 15 January 2027, 11:30 PM";

fn due_on_the_15th(more: &str) -> String {
    format!("group_size = 2\ndeadline = 2027-01-15 23:59\n{RULE}{more}")
}

/// Ada's row has this status and this time.
fn ada(rubric: &str, status: &str, time: &str) -> Lab {
    let mut lab = Lab::new([sent("Ada King_1", 3, "")]);
    lab.rubric(rubric)
        .rows(&[row(1, "Ada King", "ada", status, time)]);
    lab
}

#[rstest]
#[case("'jean.roy' = 2027-01-17", Ok(["jean.roy 20", "jean.roy2 18"]))]
#[case("'Jean Roy' = 2027-01-17", Err("could be Jean Roy (jean.roy"))]
#[case(
    "'jean.rot' = 2027-01-17",
    Err(
        "in the rubric's [extensions]: nobody in the roster is called `jean.rot`. The nearest is Jean Roy"
    )
)]
fn an_extension_is_for_exactly_one_student(
    #[case] extension: &str,
    #[case] expected: Result<[&str; 2], &str>,
) {
    let mut lab = Lab::new([sent("Jean Roy_1", 3, ""), sent("Jean Roy_2", 3, "")]);
    lab.rubric(&due_on_the_15th(&format!("[extensions]\n{extension}")));
    lab.rows(&[
        row(1, "Jean Roy", "jean.roy", LATE, NEXT_DAY),
        row(2, "Jean Roy", "jean.roy2", LATE, NEXT_DAY),
    ]);
    match expected {
        Ok(marks) => drop(lab.grade().has(&marks, "")),
        Err(words) => {
            let error = lab.stops();
            assert!(error.contains(words), "{error}");
        }
    }
}

#[rstest]
#[case::both_on_time(SENT, IN_TIME, "ada 20", "")]
#[case::both_late(LATE, NEXT_DAY, "ada 18", "")]
#[case::only_for_us(SENT, NEXT_DAY, "ada 18 held", "In Moodle, it is on time")]
#[case::only_for_moodle(
    "Submitted for grading - 5 hours 30 mins late",
    IN_TIME,
    "ada 20 held",
    "By the rubric, the work is on time"
)]
#[case::by_other_days(
    "Remis pour évaluation - En retard de 3 jours 10 heures",
    NEXT_DAY,
    "ada 18 held",
    "En retard de 3 jours"
)]
#[case::within_the_last_minute(
    "Submitted for grading - 20 secs late",
    "15 January 2027, 11:59 PM",
    "ada 20",
    ""
)]
#[case::extended(
    "Submitted for grading - Extension granted until: Sunday, 17 January 2027, 6:00 PM",
    NEXT_DAY,
    "ada 20",
    ""
)]
#[case::a_spreadsheets_date(LATE, "17/01/2027 10:00", "ada 20 held", "no worksheet gives a time")]
#[case::a_draft("Draft (not submitted)", IN_TIME, "ada 20 held", "as a draft")]
#[case::an_older_worksheet("No submission", "-", "ada 20 held", "was not handed in")]
fn a_mark_is_final_only_if_moodle_and_the_rubric_agree(
    #[case] status: &str,
    #[case] time: &str,
    #[case] mark: &str,
    #[case] words: &str,
) {
    let mut lab = ada(&due_on_the_15th(""), status, time);
    lab.grade().has(&[mark], words);
    assert_eq!(lab.uploaded()[0].is_empty(), mark.ends_with("held"));
}

#[rstest]
#[case(
    "",
    "ada 20 held",
    "No rule of the rubric says what its lateness costs (10 hours 1 min late)"
)]
#[case("deadline = 2027-01-15", "ada 20 held", "No rule of the rubric")]
#[case("deadline = 2027-01-15\n[late]\nper_day = 0", "ada 20", "")]
fn late_work_that_no_rule_covers_is_held_until_it_has_a_penalty(
    #[case] rubric: &str,
    #[case] mark: &str,
    #[case] words: &str,
) {
    let mut lab = ada(rubric, LATE, NEXT_DAY);
    lab.grade().has(&[mark], words);
    lab.type_in("id,penalty\nada,1")
        .grade()
        .has(&["ada 19"], "");
}

#[rstest]
#[case::ours_is_the_classs("2027-01-15 23:59", &["ada 20", "bob 18"], "")]
#[case::ours_is_another("2027-01-14 23:59", &["ada 16 held", "bob 16 held"], "By the rubric, the work is 1 day")]
fn a_students_own_due_date_in_moodle_counts(
    #[case] deadline: &str,
    #[case] marks: &[&str],
    #[case] words: &str,
) {
    let mut lab = Lab::new([sent("Ada King_1", 3, ""), sent("Bob Roy_2", 3, "")]);
    let rows = [(1, "Ada King", "ada", 18), (2, "Bob Roy", "bob", 15)];
    let rows = rows.map(|(number, name, login, day)| {
        format!(
            "{},\"{day} January 2027, 11:59 PM\"",
            row(number, name, login, SENT, NEXT_DAY)
        )
    });
    lab.rubric(&format!("deadline = {deadline}\n{RULE}"))
        .worksheet(&format!("{HEADER},Due date\n{}", rows.join("\n")));
    lab.grade().has(marks, words);
}

#[test]
fn a_deadline_with_a_zone_is_compared_only_once_moodles_is_known() {
    let rubric = format!("deadline = 2027-01-15T22:59:00Z\n{RULE}");
    let mut lab = ada(&rubric, SENT, IN_TIME);
    assert!(lab.stops().contains("timezone = \"Europe/Paris\""));
    lab.rubric(&format!("timezone = 'Europe/Paris'\n{rubric}"))
        .grade()
        .has(&["ada 20"], "");
}

#[test]
fn a_download_and_a_worksheet_of_different_days_hold_the_mark() {
    let mut lab = ada(&due_on_the_15th(""), SENT, IN_TIME);
    lab.grade().has(&["ada 20"], "");
    let first = std::mem::replace(&mut lab.class, vec![sent("Ada King_1", 2, "")]);
    for _ in 0..2 {
        lab.grade().has(
            &["ada 10 held"],
            "The work has changed, and the worksheet has no later time",
        );
    }
    lab.rows(&[row(1, "Ada King", "ada", LATE, NEXT_DAY)]);
    let second = std::mem::replace(&mut lab.class, first);
    lab.grade()
        .has(&["ada 18 held"], "handed in again, after the download");
    (lab.class, lab.downloaded) = (second, 1);
    lab.grade().has(&["ada 8"], "");
}

#[test]
fn a_penalty_for_work_that_a_partner_had_longer_for_is_held() {
    let mut lab = Lab::new([sent("Ada King_1", 3, "Ada King ada\nBob Roy bob")]);
    lab.rubric(&due_on_the_15th("[extensions]\nada = 2027-01-17"));
    lab.rows(&[
        row(1, "Ada King", "ada", LATE, NEXT_DAY),
        row(2, "Bob Roy", "bob", "No submission", "-"),
    ]);
    lab.grade().has(
        &["ada 20", "bob 18 held"],
        "is penalised for work that a partner had longer for",
    );
    lab.type_in("id,penalty\nbob,0")
        .grade()
        .has(&["ada 20", "bob 20"], "");
}

#[test]
fn an_excuse_does_not_cover_work_that_comes_later_still() {
    let mut lab = ada(&due_on_the_15th(""), LATE, NEXT_DAY);
    lab.type_in("id,penalty\nada,0")
        .grade()
        .has(&["ada 20"], "");
    lab.downloaded = 1;
    lab.rows(&[row(
        1,
        "Ada King",
        "ada",
        "Submitted - 4 days 10 hours late",
        "20 January 2027, 10:00 AM",
    )]);
    lab.grade()
        .has(&["ada 20 held"], "The work was 601 minutes late then");
}

#[test]
fn settling_a_draft_does_not_settle_its_lateness() {
    let mut lab = ada(
        "deadline = 2027-01-15",
        "Draft (not submitted) - 10 hours 1 min late",
        NEXT_DAY,
    );
    let graded = lab.grade().has(&["ada 20 held"], "as a draft");
    let flags = graded.flags();
    lab.settle(
        flags
            .iter()
            .find(|flag| flag.reason.contains("draft"))
            .unwrap(),
    );
    lab.grade().has(&["ada 20 held"], "No rule of the rubric");
}
