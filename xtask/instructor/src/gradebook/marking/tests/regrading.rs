//! What was entered stays with its student, and keeps its meaning, when the class changes.

use pretty_assertions::assert_eq;

use super::*;
use crate::gradebook::Outcome;
use crate::intake::lms::{canvas, moodle};

const CODE: &str = "/submissions/0/submission/code/Ok/0";
const AUTHORS: &str = "/submissions/0/submission/authors";

impl Class {
    /// Ada alone, under the name that a download gives her: a folder of Moodle's, or a file of Canvas's.
    fn send_as(&mut self, entry: &str) -> String {
        let upload = moodle(entry, true).or_else(|| canvas(entry)).unwrap();
        self.set("/submissions/0/submission/id", json!(upload.id));
        self.set("/submissions/0/submission/sender", json!(upload.sender));
        self.set(AUTHORS, json!([{ "name": "Ada King", "login": "ada" }]));
        upload.id
    }

    fn use_worksheet(&mut self, text: &str) {
        let path = self.file("w.csv");
        fs::write(&path, text).unwrap();
        self.worksheet = Worksheet::named_or_kept(self.out.path(), Some(&path), None).unwrap();
    }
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
fn all_follows_the_work_under_its_new_name(#[case] old: &str, #[case] new: &str) {
    let mut class = Class::new();
    class.set(CODE, json!("// Ada King"));
    let id = class.send_as(old);
    class.type_in(&format!("id,oral,penalty,format\n{id},5,2,1"));
    class.give(ANSWER, "1");
    class.has(&[6.0], "");

    class.send_as(new);
    let book = class.book();
    assert_eq!((book.notices, book.changes.unwrap().len()), (vec![], 0));
    assert_eq!(
        class.history.outcomes()[1],
        [Outcome::Total(Mark::whole(6))]
    );
    class.send_as(&new.replace("9001", "9002"));
    class.set(CODE, json!("// Handed in again."));
    class.has(&[6.0], "The code has changed");
}

#[test]
fn moodles_blind_number_needs_no_history() {
    let mut class = Class::new();
    class.send_as("Ada King_7_assignsubmission_file");
    class.type_in("id,oral,format\nParticipant_7_assignsubmission_file,5,1");
    class.has(&[7.0], "");
}

#[rstest]
#[case::another_week(
    "Eve Curie_7_assignsubmission_file",
    "Ada King_7_assignsubmission_file",
    "// Ours."
)]
#[case::the_same_code("anon_Ab3xZ_9001_tp.zip", "kingada_7_9302_tp.zip", "fn f() {}")]
fn nothing_goes_to_anothers_work(#[case] old: &str, #[case] new: &str, #[case] code: &str) {
    let mut class = Class::new();
    let id = class.send_as(old);
    class.set(AUTHORS, json!([]));
    class.type_in(&format!("id,oral,format\n{id},5,1"));
    class.give(ANSWER, "1");
    class.send_as(new);
    class.set(CODE, json!(code));
    class.has(&[2.0], "");
    assert!(class.book().notices.concat().contains("match nobody"));
}

#[test]
fn marks_and_history_stay_with_a_student_whose_login_a_worksheet_corrects() {
    let mut class = Class::new();
    class.set("/submissions/0/submission/id", json!("aking"));
    class.set(AUTHORS, json!([]));
    class.book();
    let authors =
        json!([{ "name": "Ada King", "login": "Ada42" }, { "name": "Bob Roy", "login": "bob" }]);
    class.set(AUTHORS, json!([authors[0]]));
    assert!(class.book().changes.unwrap().is_empty());
    class.set(AUTHORS, authors);
    class.give(oral(0), "5");
    class.type_in("id,penalty,format\nAda42,1,1");
    class.has(&[6.0, 2.0], "");

    let rows = "Identifier,Full name,Email address,Grade,Maximum Grade\n\
                Participant 1,Ada King,aking@example.org,,10\nParticipant 2,Bob Roy,bob@example.org,,10";
    class.use_worksheet(rows);
    let book = class.book();
    assert_eq!(book.students[0].login, "aking");
    assert!(book.changes.unwrap().is_empty());
    class.has(&[6.0, 2.0], "");
}

#[rstest]
#[case("oral", "3", [7.0, 7.0], "typed out of 6, and now counts out of 12")]
#[case("penalty", "1", [3.0, 3.0], "typed out of 10, and now counts out of 20")]
#[case("penalty", "25%", [3.0, 3.0], "")]
fn a_cell_that_was_typed_on_another_scale_needs_a_look_until_it_is_confirmed(
    #[case] column: &str,
    #[case] value: &str,
    #[case] totals: [f64; 2],
    #[case] words: &str,
) {
    let mut class = Class::new();
    class.type_in(&format!("id,{column}\npair,{value}"));
    class.book();
    class.set("/rubric/scale", json!(20));
    class.set("/rubric/manual/oral", json!(12));
    class.has(&totals, words);
    class.has(&totals, words);
    class.type_in(&format!("id,{column},comment\npair,{value},It holds"));
    class.has(&totals, "");
}

#[rstest]
#[case("correction\nbob,-1", None, "Students with no submission: Bob Roy")]
#[case("oral\nbob,5", Some(5), "Bob Roy no longer counts for pair")]
fn a_partner_who_is_dropped_gets_no_mark_unflagged(
    #[case] typed: &str,
    #[case] total: Option<i64>,
    #[case] words: &str,
) {
    let mut class = Class::new();
    class.use_worksheet(
        "Identifier,Full name,Email address,Grade,Maximum Grade\n\
         Participant 1,Ada King,ada@example.org,,10\nParticipant 2,Bob Roy,bob@example.org,,10",
    );
    class.type_in(&format!("id,{typed}"));
    class.book();
    class.set(AUTHORS, json!([{ "name": "Ada King", "login": "ada" }]));
    for book in [class.book(), class.book()] {
        assert_eq!(book.students[1].total(), total.map(Mark::whole));
        assert!(book.notices.concat().contains(words), "{:?}", book.notices);
    }
}

#[test]
fn a_grade_in_canvas_that_may_be_an_old_upload_or_the_teachers_is_reported() {
    let mut class = Class::new();
    class.send_as("kingada_7_9001_tp.zip");
    class.book();
    class.type_in("id,penalty\nada,1");
    class.use_worksheet(
        "Student,ID,SIS Login ID,T (1)\nPoints Possible,,,10\n\"King, Ada\",7,ada,2",
    );
    let is_told = |book: Gradebook| book.notices.concat().contains("(ada) from 2 to 1");
    assert_eq!([class.book(), class.book()].map(is_told), [false, true]);
}

#[test]
fn fewer_steps_are_not_taken_for_other_code() {
    let mut class = Class::new();
    let one = class.run.clone();
    for list in ["/rubric/steps", "/submissions/0/steps/Ok"] {
        let steps = class.run.pointer_mut(list).unwrap().as_array_mut().unwrap();
        steps.push(steps[0].clone());
        steps[1]["id"] = json!("t/other");
    }
    class.set("/submissions/0/steps/Ok/1/tests/0/status", json!("passed"));
    class.set(
        "/submissions/0/submission/code/Ok",
        json!(["fn f() {}", ""]),
    );
    class.book();
    class.run = one;
    let why = &class.book().changes.unwrap()[0].why;
    assert_eq!(why, &["other steps are marked (tests 3 to 2)"]);
}
