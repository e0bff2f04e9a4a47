//! What a student stored with the first release still opens. That release wrote `tests/release-1`.

use serde_json::Value;

use crate::fixture::TestKit;

/// A kit with the student's work, hints and backup, and the release's manifest of `sorting`.
fn kit() -> TestKit {
    let kit = TestKit::fresh();
    for (name, path) in [
        (
            "s01_heure_ord.rs.txt",
            "exercises/sorting/src/s01_heure_ord.rs",
        ),
        (
            "s02_sort_heures.rs.txt",
            "exercises/sorting/src/s02_sort_heures.rs",
        ),
        ("track.toml", "exercises/sorting/track.toml"),
        ("hints.json", ".menagerie/hints.json"),
        (
            "backup.rs.txt",
            ".menagerie/backups-v1/sorting/s03_merge_sort/1.rs",
        ),
    ] {
        kit.write(path, kit.read(&format!("xtask/tests/release-1/{name}")));
    }
    kit
}

#[test]
fn hints_go_on_and_a_backup_comes_back() {
    let kit = kit();
    kit.run("hint merge_sort").exits(0).says("3 of 3");
    kit.run("reset merge_sort --undo").exits(0);
    let text = kit.read(&kit.step("merge_sort").exercise());
    assert!(text.ends_with("// My first try.\n"), "{text}");
}

#[test]
fn the_json_has_all_that_it_had() {
    let kit = kit();
    let released = serde_json::from_str(&kit.read("xtask/tests/release-1/check.json")).unwrap();
    assert!(has_all_of(&kit.verdicts("sorting").0, &released));
}

/// Fields and tests may have been added, and messages reworded.
fn has_all_of(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, then)| {
            now.get(key).is_some_and(|now| match key.as_str() {
                "message" => now.is_null() == then.is_null(),
                _ => has_all_of(now, then),
            })
        }),
        (Value::Array(now), Value::Array(then)) => {
            let is_kept = |then| now.iter().any(|now| has_all_of(now, then));
            then.iter().all(is_kept)
        }
        _ => now == then,
    }
}
