//! A course that starts from blank pages.

use pretty_assertions::assert_eq;
use xtask::course::Kit;
use xtask::source::BlankPage;

use crate::fixture::{Files, Fixture, kit_text, step_path};

#[test]
#[ignore = "needs mdBook, and builds a hand-out"]
fn a_blank_handout_builds_and_gets_the_same_mark_in_check_and_grade() {
    let fixture = Fixture::with_kit();
    fixture
        .dist("--blank --out @home")
        .exits(0)
        .says("as blank pages");
    fixture.reuse_built_crates("home");
    let cargo = |arguments: &str| fixture.cargo("home", arguments);
    cargo("clippy --all-targets -- --deny warnings").exits(0);
    let report: serde_json::Value =
        serde_json::from_str(&cargo("xtask check --json").stdout).unwrap();
    let home = Kit::open(&fixture.path("home")).unwrap();
    let steps: Vec<_> = home.tracks.iter().flat_map(|track| &track.steps).collect();
    let statuses = report["steps"].as_array().unwrap().iter();
    let statuses: Vec<_> = statuses.map(|step| &step["status"]).collect();
    assert_eq!(statuses, vec!["not_started"; steps.len()]);

    // The first step is written under its page, and the second is written and reset.
    let pages = [0, 1].map(|index| format!("home/{}", step_path(index)));
    let given = fixture.read(&pages[1]);
    for page in &pages {
        let step = steps.iter().find(|step| page.ends_with(&*step.exercise()));
        let answer = BlankPage::of(&kit_text(&step.unwrap().solution()), "answer").unwrap();
        fixture.put(Files::one(page, fixture.read(page) + &answer.included));
    }
    cargo("xtask reset sorting/2").exits(0);
    assert_eq!(fixture.read(&pages[1]), given);
    fixture.put(Files::default().by("Ada Lovelace al").under("home/"));
    cargo("xtask submit sorting")
        .exits(0)
        .says("Mark: 6 / 20")
        .never_says("warning");
    for (sent, id) in [
        ("home/sorting-submission.zip", "sorting-submission"),
        ("home", "home"),
    ] {
        fixture.results(&format!("@{sent}")).has(id, Some(6.0), "");
    }
}

#[test]
#[ignore = "needs mdBook"]
fn an_update_turns_untouched_stubs_into_pages_and_later_ones_keep_them() {
    let fixture = Fixture::with_kit();
    fixture.dist("sorting --steps 1-2 --out @home").exits(0);
    let path = |index| format!("home/{}", step_path(index));
    fixture.put(Files::one(&path(0), "// Mine."));
    for options in ["--blank", "--steps 1-3"] {
        fixture
            .dist(&format!("sorting {options} --update --out @update.zip"))
            .exits(0);
        fixture.unpack_update("update.zip", "home");
    }
    assert_eq!(fixture.read(&path(0)), "// Mine.");
    for index in [1, 2] {
        assert!(fixture.read(&path(index)).contains("This is a blank page"));
    }
}
