//! Canvas, both ways.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture};

const GRADEBOOK: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Sorting (77),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,100.00,(read only)
\"Lovelace, Ada King\",101,,al,A,4.00,,80
\"Roy, Bob\",102,,br,A,,,
\"Martin, Jo\",103,,jm,A,,EX,
\"Noël, Max\",104,,mn,A,,,
\"Student, Test\",999,,9f2c,A,,,
";

/// Canvas is left to take points off late work.
const RUBRIC: &str = "group_size = 2\ndeadline = 2027-01-15\n[late]\nper_day = 0";

fn feedback(fixture: &Fixture) -> Vec<String> {
    Files::of_zip(&fixture.path("out/feedback.zip"))
        .0
        .into_keys()
        .collect()
}

#[test]
fn the_gradebook_is_filled_in_and_filled_in_again() {
    let pair = Files::solving(2).by("Ada Lovelace al\nBob Roy br");
    let download = Files::one("lovelaceadaking_101_9001_tp.zip", pair.zip())
        .with("martinjo_LATE_103_9002_tp.zip", Files::solving(1).zip())
        .with("noëlmax_104_link.html", "")
        .with("roybob_102_link.html", "");
    let fixture = Fixture::with(
        Files::one("all.zip", download.zip())
            .with("g.csv", GRADEBOOK)
            .with("r.toml", RUBRIC),
    );
    fixture
        .grade("@all.zip --worksheet @g.csv")
        .exits(2)
        .says("`--assignment`")
        .says("Quiz (70), Sorting (77)");
    fixture
        .grade("@all.zip --worksheet @g.csv --assignment sorting --rubric @r.toml")
        .exits(0)
        .says("in Canvas was set by hand to EX")
        .says("Students with no submission: Max Noël.");
    let columns = ["ID", "Sorting (77)"];
    assert!(!fixture.read("out/worksheet.csv").contains("Quiz"));
    assert_eq!(
        fixture.columns("out/worksheet.csv", &columns),
        [
            "|Manual Posting",
            "|100.00",
            "101|50",
            "102|50",
            "103|EX",
            "104|",
            "999|"
        ]
    );
    assert_eq!(
        fixture.columns("out/grades.csv", &["login", "total"]),
        ["al|10", "br|10", "jm|6", "mn|"]
    );
    assert_eq!(
        feedback(&fixture),
        ["lovelaceadaking_101_9001_feedback.zip"]
    );

    // Ada's grade is ours, and Bob's has been changed in Canvas.
    let later = GRADEBOOK
        .replace("4.00,,", "4.00,50.00,")
        .replace("br,A,,,", "br,A,,55.00,");
    fixture.put(Files::one("g.csv", later).with(
        "out/adjustments.csv",
        "id,correction\nlovelaceadaking_101,2",
    ));
    fixture
        .grade("@all.zip --worksheet @g.csv --replace-uploaded")
        .exits(0)
        .says("Bob Roy (br) in Canvas was set by hand to 55.00");
    assert_eq!(
        fixture.columns("out/worksheet.csv", &columns)[2..4],
        ["101|60", "102|55.00"]
    );
}

#[test]
fn an_anonymous_download_has_a_submission_for_each_code() {
    let download = (Files::solving(3)
        .by("Ada Lovelace al")
        .loose()
        .under("anon_Ab3xZ_9000_"))
    .and(Files::solving(2).loose().under("LATE_anon_ab3xz_9100_"));
    let fixture = Fixture::with(
        Files::one("all.zip", download.zip())
            .with("g.csv", GRADEBOOK)
            .with("r.toml", RUBRIC),
    );
    fixture.grade("@all.zip --rubric @r.toml").exits(0);
    assert_eq!(
        fixture.columns("out/grades.csv", &["name", "total", "late"]),
        ["anon_Ab3xZ|20|", "anon_ab3xz|10|late"]
    );
    assert_eq!(
        feedback(&fixture),
        [
            "anon_Ab3xZ_9000_feedback.txt",
            "anon_ab3xz_9100_feedback.txt"
        ]
    );

    // Only `AUTHORS` ties such work to a row of the gradebook.
    fixture
        .grade("@all.zip --worksheet @g.csv --assignment 77")
        .exits(0)
        .says("anon_ab3xz is the work of no student of the class.");
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Sorting (77)"])[2],
        "100"
    );
}

#[test]
fn an_id_that_a_spreadsheet_changed_is_refused() {
    let gradebook = GRADEBOOK.replace(",101,", ",101.0,");
    let fixture = Fixture::with(Files::solving(1).under("ada/").with("g.csv", gradebook));
    fixture
        .grade("@ada --worksheet @g.csv --assignment sorting")
        .exits(2)
        .says("is `101.0`");
}
