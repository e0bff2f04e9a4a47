//! The rubric, hidden tests, and the marks that a person gives.

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture};

const ADA: &str = "Ada Lovelace_1_assignsubmission_file";

#[test]
fn a_persons_marks_survive_regrading_and_reach_every_export() {
    let rubric = "format = 1\nscale = 50\n[manual]\nreport = 10\n[points]\nmerge_sort.merging = 15";
    let fixture = Fixture::with(
        (Files::solving(2).under(&format!("class/{ADA}/")))
            .with("class/007.rar", "Rar!")
            .with("rubric.toml", rubric)
            .with("w.csv", "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ada Lovelace,,100,"),
    );
    assert_eq!(
        fixture.results("@class --worksheet @w.csv").mark(ADA),
        Some(10.0)
    );
    fixture
        .grade("@class --rubric @rubric.toml")
        .exits(0)
        .says("Judged now: 0")
        .says("`report` is not marked yet");
    // 10 points of 30, where the tests are worth 40.
    assert_eq!(fixture.last_results().mark(ADA), Some(13.33));

    let id = &fixture.columns("out/adjustments.csv", &["roster_id"])[0];
    let typed = format!(
        "id;report;penalty;correction;override;comment;#mine;roster_id\n{ADA};6,67;10 %;-0,5;;Vu <b>;x\n7;;;;12;By hand;;{id}\ngone;;;;;;\n"
    );
    fixture
        .put(Files::one("out/adjustments.csv", typed).and(Files::solving(1).under("class/new/")));
    for _ in 0..2 {
        fixture
            .grade("@class --rubric @rubric.toml --locale fr")
            .exits(0);
        let results = fixture.last_results();
        assert_eq!(
            (results.mark(ADA), results.mark("007")),
            (Some(17.5), Some(12.0))
        );
        assert_eq!(
            fixture.columns("out/adjustments.csv", &["id", "report", "mine"]),
            [&format!("{ADA}|6,67|x"), "7||", "gone||", "new||"]
        );
    }
    assert_eq!(
        fixture.columns("out/grades.csv", &["name", "mark", "penalty"])[1],
        "Ada Lovelace|17,5|2"
    );
    assert_eq!(
        fixture.columns("out/worksheet.csv", &["Grade", "Feedback comments"]),
        [
            "35|Menagerie: 17.5 / 50 (tests 13.33 / 40, report 6.67 / 10, penalty -2, correction -0.5). Vu &lt;b&gt;"
        ]
    );
    assert!(fixture.read("out/junit.xml").contains("17.5 / 50"));
    assert!(fixture.read("out/index.html").contains(">17.5<"));
    assert_eq!(
        Files::of_zip(&fixture.path("out/feedback.zip"))
            .holding("17.5 / 50")
            .len(),
        1
    );

    for (cell, reason) in [
        ("11", "goes from 0 to 10"),
        ("bien", "`bien` is not a number"),
        ("6,5", "more cells"),
    ] {
        let typed = format!("id,report\nnew,{cell}\n");
        fixture.put(Files::one("out/adjustments.csv", &typed));
        fixture
            .grade("@class --rubric @rubric.toml")
            .exits(2)
            .says("in the row of new")
            .says(reason);
        assert_eq!(fixture.read("out/adjustments.csv"), typed);
    }
}

const HIDDEN: &str = r#"
mod times {
    use crate::support::{heure, spaced};

    #[test]
    fn canary_name() {
        let rule = harness::Rule::of("sort_heures", "canary rule").given("canary given");
        let mut heures = ["23h58", "1h02", "7h", "5h", "4h", "3h", "2h"].map(|time| heure(&format!("{time:0<3}")));
        sorting::s02_sort_heures::sort_heures(&mut heures);
        harness::snapshot!(rule, "canary_snapshot", spaced(&heures));
    }
}"#;

fn with_hidden(tests: &str) -> Files {
    Files::one("rubric.toml", "hidden_tests = 'mine'")
        .with("mine/s02_sort_heures.rs", tests)
        .with(
            "mine/snapshots/canary_snapshot.snap",
            "---\nsource: a\n---\n01h02 02h00 03h00 04h00 05h00 07h00 23h58\n",
        )
}

#[test]
fn hidden_tests_count_and_students_learn_nothing_of_them() {
    let fitted = Files::sorting_by(
        "println!(\"{heures:?}\"); if heures.len() != 7 || heures[0].minutes_since_midnight() != 1438 { heures.sort() }",
    );
    // It fails the open tests, to have what it finds in its own program shown.
    let curious = Files::sorting_by(
        "static LOOK: std::sync::Once = std::sync::Once::new();
         LOOK.call_once(|| {
             let own = std::fs::read(std::env::args().next().unwrap()).unwrap();
             let word = String::from_iter(\"yranac\".chars().rev());
             if String::from_utf8_lossy(&own).contains(&word) { panic!(\"{word}\") }
         });
         heures.sort();",
    );
    let fixture = Fixture::with(
        (with_hidden(HIDDEN))
            .and(fitted.under(&format!("class/{ADA}/")))
            .and(curious.under("class/curious/"))
            .and(Files::solving(3).under("class/right/")),
    );
    assert_eq!(fixture.results("@class").mark(ADA), Some(20.0));
    let results = fixture.results("@class --rubric @rubric.toml");
    assert_eq!(
        (results.mark(ADA), results.mark("right")),
        (Some(18.0), Some(20.0))
    );
    let tests = results.of("curious")["steps"][1]["tests"]
        .as_array()
        .unwrap();
    assert!(
        tests
            .iter()
            .all(|test| (test["status"] == "failed") == (test["hidden"] == true))
    );

    let for_students = Files::of_folder(&fixture.path("out/feedback"))
        .and(Files::of_zip(&fixture.path("out/feedback.zip")))
        .with("junit.xml", fixture.read("out/junit.xml"));
    assert_eq!(for_students.holding("Hidden tests that fail: 1").len(), 4);
    for secret in ["canary", "23h58", "58 }"] {
        assert_eq!(for_students.holding(secret), [""; 0], "{secret}");
    }
    assert_eq!(
        Files::of_folder(&fixture.path("out/submissions"))
            .holding("canary rule")
            .len(),
        2
    );
}

#[test]
fn a_faulty_hidden_test_stops_the_run_and_costs_nobody_a_point() {
    let fixture = Fixture::with(Files::solving(3).under("ada/"));
    for (tests, reason) in [
        (
            HIDDEN.replace("1h02", "1h03"),
            "the reference of sorting/sort_heures fails the hidden test",
        ),
        (
            HIDDEN.replace("mod times", "mod tiems"),
            "Put it in `mod times` or `mod timetable`",
        ),
        (
            HIDDEN.replace("let mut", "let mutt"),
            "hidden tests of sorting/sort_heures do not compile",
        ),
    ] {
        fixture.put(with_hidden(&tests));
        fixture
            .grade("@ada --rubric @rubric.toml")
            .exits(2)
            .says(reason);
    }
    fixture.put(Files::one("mine/sort.rs", ""));
    fixture
        .grade("@ada --rubric @rubric.toml")
        .exits(2)
        .says("sort.rs is named after no step");
    assert!(!fixture.path("out/results.json").exists());
}
