//! Second runs, killed runs, and runs on several machines.

use std::time::Duration;
use std::{fs, thread};

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture};

fn class(count: usize) -> Files {
    let student = |number: usize| {
        let code = format!("heures[{}..].sort(); // {number}", number % 2);
        Files::sorting_by(&code)
            .with("report.pdf", "%PDF")
            .under(&format!("class/S {number}_{number}_assignsubmission_file/"))
    };
    (0..count).map(student).fold(Files::default(), Files::and)
}

#[test]
fn a_killed_run_resumes_and_a_second_run_redoes_only_what_changed() {
    let fixture = Fixture::with(class(4));
    let mut first = fixture
        .command("grade @class --track sorting --out @out --jobs 1")
        .spawn()
        .unwrap();
    let stored = || {
        let files = fs::read_dir(fixture.path("out/store-v1/verdicts"))
            .into_iter()
            .flatten()
            .flatten();
        files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some())
            .collect::<Vec<_>>()
    };
    while stored().is_empty() {
        assert!(first.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(5));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    let known = stored().len();
    fixture.grade("@class").exits(0).says(&format!(
        "Judged now: {}. Already known: {known}.",
        4 - known
    ));

    let whole = fixture.read("out/results.json");
    fs::write(&stored()[0], "{").unwrap();
    fixture
        .grade("@class")
        .exits(0)
        .says("Judged now: 1. Already known: 3.");
    assert_eq!(fixture.read("out/results.json"), whole);
    fixture.put(Files::solving(1).under("class/S 0_0_assignsubmission_file/"));
    fixture
        .grade("@class")
        .exits(0)
        .says("Judged now: 1. Already known: 3.");
}

#[test]
fn a_run_with_nothing_but_its_folder_is_as_before() {
    let class = Files::solving(2)
        .under("ada/")
        .and(Files::solving(1).under("bob/"));
    let fixture = Fixture::with(Files::one("all.zip", class.zip()).with("r.toml", "scale = 20"));
    fixture
        .run("grade --out @out")
        .exits(2)
        .says("say which `--track`");
    fixture
        .grade("")
        .exits(2)
        .says("Name the submissions to grade");
    fixture
        .grade("@all.zip --steps 1-2 --rubric @r.toml")
        .exits(0);
    let first = fixture.read("out/grades.csv");
    // Next week's download has taken the archive's name.
    fixture.put(Files::one("all.zip", Files::solving(0).under("ada/").zip()));
    fixture
        .run("grade --out @out")
        .exits(0)
        .says("As before: --track sorting, --steps 1-2, --rubric")
        .says("No mark has changed");
    assert_eq!(fixture.read("out/grades.csv"), first);
    fixture.put(Files::solving(2).under("eve/"));
    fixture
        .run("grade @eve --out @out")
        .exits(0)
        .says("not read again: 2");
    assert_eq!(
        fixture.columns("out/grades.csv", &["name", "total"]),
        ["ada|20", "bob|12", "eve|20"]
    );
}

#[test]
fn shards_merge_into_the_results_of_one_run_or_are_refused() {
    let worksheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,S 1,,20\n";
    let fixture = Fixture::with(
        class(3)
            .with("w.csv", worksheet)
            .with("other.toml", "scale = 10"),
    );
    fixture.grade("@class --worksheet @w.csv").exits(0);
    for number in 1..=2 {
        fixture
            .run(&format!(
                "grade @class --track sorting --shard {number}/2 --out @{number}"
            ))
            .exits(0);
    }
    fixture
        .run("merge @2 @1 --worksheet @w.csv --out @merged")
        .exits(0);
    let [merged, whole] = ["merged", "out"].map(|out| Files::of_folder(&fixture.path(out)).0);
    assert_eq!(
        merged.keys().collect::<Vec<_>>(),
        whole.keys().collect::<Vec<_>>()
    );
    // Each folder draws an id of its own, by which it knows its markers' files.
    let differs = whole.keys().filter(|path| merged[*path] != whole[*path]);
    assert_eq!(Vec::from_iter(differs), ["store-v1/class-id"]);

    let refuses = |shards: &str, reason: &str| {
        fixture
            .run(&format!("merge {shards} --out @no"))
            .exits(2)
            .says(reason)
    };
    refuses("@1", "missing shards: 2/2");
    refuses("@1 @2 @1", "shard 1/2 is there twice");
    refuses("@1 @out", "holds no finished shard");
    fixture
        .run("grade @class --track sorting --shard 2/2 --out @2 --rubric @other.toml")
        .exits(0);
    refuses("@1 @2", "different rubrics");
    fixture.put(Files::solving(1).under("class/S 0_0_assignsubmission_file/"));
    fixture
        .run("grade @class --track sorting --shard 2/2 --out @2")
        .exits(0);
    refuses("@1 @2", "different submissions");
    assert!(!fixture.path("no").exists());
    fixture
        .grade("@class --shard 3/2")
        .exits(2)
        .says("K from 1 to N");
}

#[test]
fn results_never_land_on_an_input_or_on_a_strangers_file() {
    let fixture = Fixture::with(class(1).with("out/grades.csv", "mine"));
    fixture
        .grade("@class")
        .exits(2)
        .says("already has grades.csv");
    fixture
        .run("grade @class --track sorting --out @class")
        .exits(2)
        .says("written over");
    for _ in 0..2 {
        fixture
            .run("grade @class --track sorting --out @class/results")
            .exits(0)
            .says("Graded 1 of 1");
    }
    fixture
        .run("grade @class --track ants --out @class/results")
        .exits(2)
        .says("has the results of sorting");
    fixture.put(Files::one(
        "class/results/worksheet.csv",
        "Identifier,Grade,Maximum Grade\n",
    ));
    fixture.run("grade @class --track sorting --out @class/results --worksheet @class/results/worksheet.csv")
        .exits(2)
        .says("written over");
}
