//! Work is done again only when something that it depends on has changed.

use pretty_assertions::assert_eq;

use crate::fixture::{PUBLIC_TRACKS, Run, TestKit};

/// A kit with two steps of `sorting` solved, whose compiler notes each of its runs.
fn kit() -> TestKit {
    let kit = TestKit::fresh().with_own_cache();
    kit.solve(&["heure_ord", "sort_heures"]);
    install_compiler(&kit, "old");
    kit
}

fn install_compiler(kit: &TestKit, version: &str) {
    let log = kit.path("calls");
    let script = format!(
        "# {version}\necho >> \"{}\"\nexec rustc \"$@\"",
        log.display()
    );
    kit.install("rustc", &script);
}

fn compiles(kit: &TestKit, arguments: &str) -> bool {
    kit.write("calls", "");
    let run = Run::of(kit.command(arguments).env("RUSTC", kit.path("rustc")));
    assert!(matches!(run.code, Some(0 | 1)), "{run:?}");
    !kit.read("calls").is_empty()
}

#[test]
fn the_compiler_runs_again_only_after_it_has_changed() {
    let kit = kit();
    let compiles = |command| compiles(&kit, command);
    assert_eq!(
        ["check", "check", "list"].map(compiles),
        [true, false, false]
    );
    install_compiler(&kit, "upgraded");
    assert_eq!(["check", "check"].map(compiles), [true, false]);
}

#[test]
fn a_failure_is_stored_too_and_outlives_new_words_and_new_points() {
    let kit = kit();
    kit.edit("sort_heures", "heures.sort();", "heures.reverse();");
    assert!(compiles(&kit, "check"));
    kit.edit_file("xtask/src/report/wording.rs", "wrong result", "bad value");
    kit.edit_file("exercises/sorting/track.toml", "points = 4", "points = 3");
    assert!(!compiles(&kit, "check"));
}

#[test]
fn a_game_is_built_once_for_the_same_steps() {
    let kit = kit();
    let plays = || compiles(&kit, "play sorting");
    assert_eq!([plays(), plays()], [true, false]);
    kit.edit("sort_heures", "heures.sort();", "heures.sort_unstable();");
    assert_eq!([plays(), plays()], [true, false]);
}

#[test]
fn mending_the_tests_of_one_step_runs_only_those_again() {
    let kit = kit();
    let mark = kit.path("ran");
    let note = format!("std::fs::write({mark:?}, \"\").unwrap(); heures.sort();");
    kit.edit("sort_heures", "heures.sort();", &note);
    let runs_step_2 = || {
        kit.run("check").exits(0);
        std::fs::remove_file(&mark).is_ok()
    };
    assert!(runs_step_2());
    for (file, is_of_step_2) in [
        ("s01_heure_ord.rs", false),
        ("snapshots/heure_operators.snap", false),
        ("s02_sort_heures.rs", true),
        ("snapshots/timetable.snap", true),
        ("support.rs", true),
    ] {
        let path = format!("tests/sorting/{file}");
        kit.write(&path, kit.read(&path) + "\n");
        assert_eq!(runs_step_2(), is_of_step_2, "{file}");
    }
}

#[test]
fn the_first_wrong_value_builds_no_step_that_has_passed_in_its_turn() {
    let kit = TestKit::fresh().with_own_cache();
    install_compiler(&kit, "old");
    let second = kit.step("sort_heures");
    let wrong = kit.read(&second.solution());
    let wrong = wrong.replace("heures.sort();", "heures.reverse();");
    kit.solve(&["heure_ord"]);
    kit.remove_references();
    assert!(compiles(&kit, "check heure_ord"));
    kit.write(&second.exercise(), wrong);
    assert!(compiles(&kit, "check sort_heures"));
    assert_eq!(kit.read("calls").lines().count(), 1);
}

#[test]
fn in_every_track_an_edit_that_passes_takes_one_run_of_the_compiler() {
    let kit = kit();
    // The first check also builds the libraries.
    compiles(&kit, "check heure_ord");
    for track in PUBLIC_TRACKS {
        let step = kit.step_names(track, false)[0];
        kit.solve(&[step]);
        kit.append(step, "\n// An edit.\n");
        assert!(compiles(&kit, &format!("check {track}/{step}")));
        assert_eq!(kit.read("calls").lines().count(), 1, "{track}");
    }
}
