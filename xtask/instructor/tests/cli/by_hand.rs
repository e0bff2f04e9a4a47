//! Marks given by hand, outside the browser: `docs/tests` has the page. The shards of the first
//! release are the class here, so nothing is compiled.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use instructor::grading::Store;
use pretty_assertions::assert_eq;
use serde_json::json;

use crate::fixture::{Files, Fixture};
use crate::release::released;

const MERGE: &str = "merge @shard-1 @shard-2 --out @out";

fn entry(second: u8, question: &str, points: &str) -> String {
    format!(
        "[[entry]]\ntime = '2027-01-20T09:00:0{second}Z'\nquestion = 'sorting/merge_sort/{question}'\n\
         points = {points}\nout_of = 5\nremark = '=Nearly <right>'\nto = [{{ submission = 'grace' }}]\n"
    )
}

fn step_column(fixture: &Fixture) -> String {
    let rows = fixture.columns("out/grades.csv", &["submission", "sorting/merge_sort"]);
    rows.into_iter()
        .find(|row| row.starts_with("grace"))
        .unwrap()
}

#[test]
fn they_reach_every_export_of_a_merge_from_its_folder_and_from_a_shards() {
    let fixture = released();
    assert_eq!(step_column(&fixture), "grace|0");
    fixture.put(
        Files::one("out/marking.toml", entry(1, "merging", "3.25"))
            .with("shard-2/marking.toml", entry(2, "sorting_any_type", "5")),
    );
    fixture.run(MERGE).exits(0).says("marked by hand");
    assert_eq!(step_column(&fixture), "grace|8.25");

    let results = fixture.last_results();
    let grace = results.of("grace");
    assert_eq!(grace["steps"][2]["points"], 8.25);
    assert_eq!(
        grace["by_hand"][0],
        json!({ "step": "sorting/merge_sort", "question": "merging", "points": 3.25, "remark": "=Nearly <right>", "edit": [] })
    );
    let feedback = format!("out/{}", grace["feedback"].as_str().unwrap());
    for export in [
        "out/junit.xml",
        &feedback,
        &feedback.replace("feedback", "submissions"),
    ] {
        let text = fixture.read(export);
        assert!(
            text.contains("3.25 / 5") && text.contains("=Nearly &lt;right&gt;"),
            "{export}"
        );
    }
    assert!(
        fixture
            .read("out/index.html")
            .contains(&format!(">{}<", grace["total"]))
    );
    assert!(!fixture.path("out/OUT-OF-DATE.txt").exists());
}

#[test]
fn a_spoilt_file_stops_a_run_before_it_writes() {
    let fixture = released();
    fixture.put(Files::one("out/marking.toml", entry(1, "merging", "6")));
    fixture
        .run(MERGE)
        .exits(2)
        .says("marking.toml")
        .says("from 0 to 5");
    assert_eq!(step_column(&fixture), "grace|0");
}

#[test]
fn review_says_what_a_folder_lacks() {
    let fixture = released();
    for (folder, remedy) in [
        ("out", "once more"),
        ("shard-1", "one shard"),
        ("nowhere", "`--out`"),
    ] {
        fixture
            .run(&format!("review @{folder} --no-open"))
            .exits(2)
            .says(remedy);
    }
    assert!(!fixture.path("nowhere").exists());
}

#[test]
fn a_run_waits_for_whatever_has_the_folder() {
    let fixture = released();
    let out = fixture.path("out");
    let other = Store::open(&out, &[]).unwrap();
    assert!(Store::try_open(&out).unwrap().is_none());
    let mut run = fixture
        .command(MERGE)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    thread::sleep(Duration::from_millis(500));
    assert!(run.try_wait().unwrap().is_none());
    drop(other);
    assert!(run.wait().unwrap().success());
}
