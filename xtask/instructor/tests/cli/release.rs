//! What the first release made still opens. `release-1.zip` has a class of two, a rubric with a
//! hidden test, two shards, and a folder of results whose adjustments were typed in.
//! `src/copies/release-1-solutions.zip` has its solutions, with the markers that give its stubs.
//!
//! So does what the second release made. `release-2.zip` has a class from Moodle with a deadline, two
//! shards, and results that were graded, adjusted, marked in `review`, and graded again after a name
//! was corrected.

use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::source::{stub_of, without_markers};

use crate::fixture::{Files, Fixture, kit, kit_text, step_path};

pub fn released() -> Fixture {
    let archive = kit().join("xtask/instructor/tests/release-1.zip");
    Fixture::with(Files::of_zip(&archive))
}

#[test]
fn grading_again_into_its_results_keeps_every_mark_and_all_that_was_typed() {
    let fixture = released();
    let typed = || {
        let columns = ["id", "report", "penalty", "correction", "comment"];
        fixture.columns("out/adjustments.csv", &columns)
    };
    let before = (fixture.read("out/grades.csv"), typed());
    let results = fixture.results("@class --rubric @rubric.toml");
    results.has("ada", Some(9.84), "");
    // She sent her whole hand-out, whose files are no longer the kit's.
    results.has("grace", Some(9.86), "");
    assert_eq!(typed(), before.1);
    assert_eq!(fixture.read("out/grades.csv"), with_step_4(&before.0));
    // Neither has a file for the step that was added since, and that is no fault of theirs.
    for id in ["ada", "grace"] {
        let added = &results.of(id)["steps"][3];
        assert_eq!(added["id"], "sorting/catch_bugs");
        assert_eq!(added["status"], "not_started");
    }
}

/// The release's `grades.csv`, with a last column in which nobody has a point.
fn with_step_4(grades: &str) -> String {
    let cells = ["sorting/catch_bugs", "0", "0"];
    let rows = grades.lines().zip(cells);
    rows.map(|(row, cell)| format!("{row},{cell}\n")).collect()
}

#[test]
fn the_kits_namesakes_of_a_module_are_not_the_students_own() {
    let work = Files::solving(3);
    let uses = "use crate::notation::heure;\nuse crate::s01_heure_ord::*;\n";
    let text = work.text(&step_path(1)) + uses;
    let solution = "solutions/sorting/src/s01_heure_ord.rs";
    let whole_kit = work
        .with(&step_path(1), text)
        .with(solution, kit_text(solution))
        .with("exercises/ants/src/provided/notation.rs", "");
    let fixture = Fixture::with(
        whole_kit
            .under("class/ada/")
            .and(Files::solving(1).under("class/bob/")),
    );
    fixture.results("@class").has("ada", Some(20.0), "");
}

#[test]
fn its_shards_merge() {
    let fixture = released();
    let before = fixture.read("out/grades.csv");
    fixture.run("merge @shard-1 @shard-2 --out @out").exits(0);
    assert_eq!(fixture.read("out/grades.csv"), before);
}

#[test]
fn the_first_run_into_its_results_lists_what_has_changed() {
    let fixture = released();
    fixture.put(Files::one(
        "rubric.toml",
        format!("{}\n", fixture.read("rubric.toml")).replace("[manual]", "[manual]\noral = 1"),
    ));
    fixture
        .grade("@class --rubric @rubric.toml")
        .exits(0)
        .says("Changed since the last run")
        .says("9.84 to")
        .says("the rubric changed");
}

#[rstest]
fn its_stubs_are_not_started_and_its_solutions_pass(
    #[values("ants", "field", "minesweeper", "sorting", "werewolf")] track: &str,
) {
    let mut solutions =
        Files::of_zip(&kit().join("xtask/instructor/src/copies/release-1-solutions.zip"));
    solutions
        .0
        .retain(|path, _| path.starts_with(&format!("solutions/{track}/")));
    let count = solutions.0.len();
    let files = solutions.renamed(|path| path.replace("solutions/", "exercises/"));
    let stubs = files
        .clone()
        .rewritten(|text| stub_of(text).unwrap().into());
    let solved = files.rewritten(|text| without_markers(text).into());
    let fixture = Fixture::with(stubs.under("class/idle/").and(solved.under("class/done/")));
    fixture
        .run(&format!("grade @class --track {track} --out @out"))
        .exits(0);

    let results = fixture.last_results();
    for (id, status) in [("idle", "not_started"), ("done", "passed")] {
        // Steps have been added since, at the end.
        let steps = &results.of(id)["steps"].as_array().unwrap()[..count];
        let others: Vec<_> = steps
            .iter()
            .filter(|step| step["status"] != status)
            .collect();
        assert!(count > 0 && others.is_empty(), "{id}: {others:#?}");
    }
}

fn second_release() -> Fixture {
    Fixture::with(Files::of_zip(
        &kit().join("xtask/instructor/tests/release-2.zip"),
    ))
}

/// All that the second release's `grades.csv` says of a mark.
fn marks(fixture: &Fixture) -> Vec<String> {
    let columns = [
        "name",
        "login",
        "submission",
        "status",
        "total",
        "oral",
        "report",
        "penalty",
        "correction",
        "late",
        "comment",
    ];
    fixture.columns("out/grades.csv", &columns)
}

#[rstest]
#[case::with_no_option("grade --out @out")]
#[case::as_it_was_made(
    "grade @class --track sorting --steps 1-2 --rubric @rubric.toml --worksheet @worksheet.csv --out @out"
)]
#[case::from_its_shards("merge @shard-1 @shard-2 --out @out")]
fn the_second_releases_results_keep_every_mark_and_their_history(#[case] command: &str) {
    let fixture = second_release();
    let uploaded = || fixture.columns("out/worksheet.csv", &["Grade", "Feedback comments"]);
    let changes = || fixture.columns("out/changes.csv", &["run", "login", "from", "to"]);
    let before = (marks(&fixture), uploaded(), changes());
    for _ in 0..2 {
        fixture
            .run(command)
            .exits(0)
            .says("No mark has changed")
            .says("Final marks: 5. Held: 0.")
            .never_says("To look at");
        assert_eq!((marks(&fixture), uploaded(), changes()), before);
    }
    assert_eq!(fixture.columns("out/adjustments.csv", &["room"])[0], "B12");
}

#[test]
fn the_second_releases_decisions_keep_their_evidence() {
    let fixture = second_release();
    fixture.put(
        Files::solving(1)
            .loose()
            .under("class/Dan Bold_4_assignsubmission_file/"),
    );
    fixture
        .run("grade @class --out @out")
        .exits(0)
        .says("It was made when the tests gave 10. They now give 6.");
    assert_eq!(fixture.last_results().held(), ["Dan Bold"]);
}

#[test]
fn the_second_releases_results_open_for_marking() {
    let fixture = second_release();
    let before = marks(&fixture);
    let kit = xtask::course::Kit::open(&kit()).unwrap();
    instructor::results::reopen(&kit, &fixture.path("out")).unwrap();
    instructor::results::export_again(&kit, &fixture.path("out")).unwrap();
    assert_eq!(
        (marks(&fixture), fixture.last_results().held()),
        (before, vec![])
    );
}

#[test]
fn the_first_releases_rubric_is_asked_for_and_never_dropped() {
    released()
        .grade("@class")
        .exits(2)
        .says("the last run had the rubric rubric.toml");
}
