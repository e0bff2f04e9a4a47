//! A folder of results remembers what it grades.

use std::fs;

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::lab::{Lab, sent, work};

#[test]
fn an_option_that_is_left_out_is_as_before_and_the_run_says_so() {
    let mut lab = Lab::new([work("ada", 2, "")]);
    lab.rubric("scale = 20")
        .enrol(&[("Ada King", "ada")])
        .next
        .steps = Some("1-2".parse().unwrap());
    assert_eq!(lab.grade().has(&["ada 20"], "").as_before, [""; 0]);
    let rubric = format!(
        "--rubric {}",
        lab.path("rubric.toml").canonicalize().unwrap().display()
    );
    let options = [
        "--track sorting",
        "--steps 1-2",
        &rubric,
        "--no-copies",
        "--worksheet",
    ];
    assert_eq!(
        lab.grade().has(&["ada 20"], "").as_before.join(" "),
        options.join(" ").replace(r"\\?\", "")
    );
    assert_eq!(lab.uploaded(), ["20"]);

    // The rubric is read again, and its last text serves once it has gone.
    lab.write("rubric.toml", "scale = 10");
    lab.grade().has(&["ada 10"], "");
    fs::remove_file(lab.path("rubric.toml")).unwrap();
    lab.grade().has(&["ada 10"], "");
}

#[test]
fn one_more_submission_adds_to_the_class_which_is_all_marked_on_the_new_terms() {
    let mut lab = Lab::new([work("ada", 3, ""), work("bob", 1, "")]);
    lab.next.steps = Some("1".parse().unwrap());
    lab.grade().has(&["ada 6", "bob 6"], "");
    lab.next.steps = Some("1-3".parse().unwrap());
    let graded = lab.try_grade("mail", vec![work("eve", 2, "")]).unwrap();
    graded.has(&["ada 20", "bob 6", "eve 10"], "");
    let graded = lab
        .try_grade("class/bob", vec![work("bob", 2, "")])
        .unwrap();
    assert_eq!(
        graded.has(&["ada 20", "bob 10", "eve 10"], "").changes(),
        ["other code was handed in (sort_heures 0 to 4)"]
    );

    // A path that is named again gives what it has now.
    lab.class.pop();
    assert_eq!(
        lab.grade().has(&["ada 20", "eve 10"], "").changes(),
        ["no longer in the class"]
    );
}

#[rstest]
#[case::another_download("all.zip", 1, "ada", &["ada 6", "bob 20"])]
#[case::a_folder_that_is_used_again("mail", 1, "eve", &["ada 20", "bob 20", "eve 6"])]
#[case::a_folder_that_was_tidied("class", 1, "ada", &["ada 6"])]
#[case::the_same_archive_in_another_layout("all.zip", 0, "all", &["all 6"])]
fn a_submission_leaves_only_if_it_was_taken_away(
    #[case] path: &str,
    #[case] downloaded: u64,
    #[case] name: &str,
    #[case] marks: &[&str],
) {
    let mut lab = Lab::new([]);
    lab.try_grade(path, vec![work("ada", 3, ""), work("bob", 3, "")])
        .unwrap();
    lab.downloaded = downloaded;
    lab.try_grade(path, vec![work(name, 1, "")])
        .unwrap()
        .has(marks, "");
}

#[test]
fn two_students_archives_of_one_name_are_two_submissions() {
    let mut lab = Lab::new([work("sorting-submission", 3, "Ada King ada")]);
    lab.grade();
    lab.fill("sorting-submission", "penalty", "2");
    lab.class = vec![work("sorting-submission", 1, "Bob Roy bob")];
    lab.grade().has(&["ada 18", "bob 6"], "");
    lab.class = vec![work("sorting-submission", 2, "Bob Roy bob")];
    lab.grade().has(&["ada 18", "bob 10"], "");
}

#[test]
fn fewer_steps_are_not_taken_for_other_code() {
    let mut lab = Lab::new([work("ada", 2, "")]);
    lab.rubric("scale = 20").grade();
    lab.next.steps = Some("1-2".parse().unwrap());
    assert_eq!(
        lab.grade().changes(),
        ["other steps are marked (tests 10 to 20)"]
    );
}

#[test]
fn a_run_that_ends_among_its_exports_leaves_no_upload_and_the_next_names_the_changes() {
    let mut lab = Lab::new([sent("Ada King_1", 2, "")]);
    lab.enrol(&[("Ada King", "ada")]).grade();
    lab.type_in("id,penalty\nada,1");
    fs::remove_file(lab.path("out/junit.xml")).unwrap();
    fs::create_dir(lab.path("out/junit.xml")).unwrap();
    assert!(lab.stops().contains("junit.xml"));
    let there = |lab: &Lab| {
        ["worksheet.csv", "feedback.zip", "OUT-OF-DATE.txt"]
            .map(|name| lab.path("out").join(name).exists())
    };
    assert_eq!(there(&lab), [false, false, true]);
    fs::remove_dir(lab.path("out/junit.xml")).unwrap();
    assert_eq!(lab.grade().changes(), ["penalty none to 1"]);
    assert_eq!(there(&lab), [true, true, false]);
}

#[test]
fn a_bonus_step_can_be_made_required() {
    let mut lab = Lab::new([work("ada", 3, ""), work("bob", 4, "")]);
    lab.grade().has(&["ada 20", "bob 22"], "");
    lab.rubric("required = 4\nscale = 22")
        .grade()
        .has(&["ada 20", "bob 22"], "");
    lab.rubric("required = 4")
        .grade()
        .has(&["ada 18.18", "bob 20"], "");
}

#[test]
fn a_bonus_by_hand_shares_the_cap_and_holds_nobody() {
    let mut lab = Lab::new([work("ada", 2, ""), work("bob", 4, ""), work("zoe", 3, "")]);
    lab.rubric("[manual_bonus]\nown_sort = 2")
        .grade()
        .has(&["ada 10", "bob 22", "zoe 20"], "");
    lab.type_in("id,own_sort,penalty\nada,1.5,50%\nbob,1,\nzoe,2,\n");
    let graded = lab.grade().has(&["ada 5.75", "bob 22", "zoe 22"], "");
    let page = lab.read(&format!("out/feedback/{}", graded.book.entries[1].page()));
    assert!(
        page.contains("adds 1 to the bonus") && page.contains("Of a bonus of 3, at most 2 counts")
    );
}
