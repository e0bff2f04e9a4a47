//! What the first release made still opens. `release-1.zip` has a class of two, a rubric with a
//! hidden test, two shards, and a folder of results whose adjustments were typed in.
//! `src/copies/release-1-solutions.zip` has its solutions, with the markers that give its stubs.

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
