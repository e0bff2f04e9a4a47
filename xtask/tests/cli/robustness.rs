//! Accidents that have broken other kits.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use crate::fixture::{Run, TestKit};

/// A kit that is worth 6 in `sorting`.
fn kit() -> TestKit {
    let kit = TestKit::fresh().with_own_cache();
    kit.solve(&["heure_ord"]);
    kit
}

fn mark(kit: &TestKit) -> f64 {
    kit.verdicts("sorting").mark()
}

fn overwrite_every_file(folder: &Path) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            overwrite_every_file(&path)
        } else {
            fs::write(path, "damaged\n{").unwrap()
        }
    }
}

#[test]
fn a_remembered_pass_ends_with_any_change_that_matters() {
    let kit = kit();
    assert_eq!(mark(&kit), 6.0);
    for (path, old, new) in [
        (
            "exercises/sorting/src/s01_heure_ord.rs",
            "Some(self.cmp(other))",
            "Some(other.cmp(self))",
        ),
        ("exercises/sorting/src/provided/heure.rs", "* 60", "* 1"),
        (
            "tests/sorting/s01_heure_ord.rs",
            "\"12h15\", Equal",
            "\"12h15\", Less",
        ),
        (
            "tests/sorting/snapshots/heure_operators.snap",
            "Some(Equal)",
            "None",
        ),
        ("exercises/sorting/track.toml", "points = 4", "points = 3"),
    ] {
        let before = kit.read(path);
        kit.edit_file(path, old, new);
        assert!(mark(&kit) < 6.0, "{path}");
        kit.write(path, before);
        assert_eq!(mark(&kit), 6.0, "{path}");
    }
}

#[test]
fn a_file_that_is_deleted_is_gone_from_the_next_build() {
    let kit = kit();
    assert_eq!(mark(&kit), 6.0);
    fs::remove_file(kit.path("exercises/sorting/src/provided/lesson.rs")).unwrap();
    kit.run("check")
        .exits(2)
        .says("the provided code of sorting does not compile");
}

#[test]
fn a_damaged_cache_changes_nothing() {
    let kit = kit();
    assert_eq!(mark(&kit), 6.0);
    overwrite_every_file(&kit.path("target"));
    assert_eq!(mark(&kit), 6.0);
}

#[test]
fn a_kit_that_is_moved_keeps_its_marks_and_goes_on() {
    let kit = kit();
    assert_eq!(mark(&kit), 6.0);
    let kit = kit.moved();
    assert_eq!(mark(&kit), 6.0);
    kit.solve(&["sort_heures"]);
    assert_eq!(mark(&kit), 10.0);
}

#[test]
fn a_target_folder_elsewhere_and_no_network_are_fine() {
    let kit = kit();
    let mut check = kit.command("check sorting --json");
    let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    // The first check may download what the step tests need.
    assert_eq!(mark(&kit), 6.0);
    fs::remove_dir_all(kit.path("target")).unwrap();
    check
        .env("CARGO_TARGET_DIR", shared)
        .env("CARGO_NET_OFFLINE", "true");
    assert_eq!(Run::of(&mut check).verdicts().mark(), 6.0);
    assert!(!kit.path("target").exists());
}

#[test]
fn commands_may_run_at_once() {
    let kit = kit();
    let marks = std::thread::scope(|scope| {
        [(); 3]
            .map(|()| scope.spawn(|| mark(&kit)))
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(marks, [6.0; 3]);
}

#[test]
fn a_kill_in_the_middle_of_a_build_spoils_nothing() {
    let kit = kit();
    let mut check = kit.command("check").stdout(Stdio::null()).spawn().unwrap();
    // Which mix is built first depends on which core is free.
    let is_compiling = || {
        let warm = std::fs::read_dir(kit.path("target/menagerie/warm"));
        let mut folders = warm.into_iter().flatten().flatten();
        folders.any(|folder| folder.path().join("saved").exists())
    };
    while !is_compiling() {
        assert_eq!(check.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    check.kill().and_then(|()| check.wait()).unwrap();
    assert_eq!(mark(&kit), 6.0);
}

#[test]
fn an_edited_test_is_noticed_by_git() {
    let kit = kit();
    let git = |arguments: &str| {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=T",
            "-c",
            "user.email=t@example.org",
            "-c",
            "commit.gpgsign=false",
        ]);
        Run::of(git.args(arguments.split(' ')).current_dir(kit.path(""))).exits(0);
    };
    git("init -q");
    git("add exercises tests");
    git("commit -q -m start");
    kit.solve(&["sort_heures"]);
    kit.run("check").exits(0).never_says("has been changed");

    let path = "tests/sorting/support.rs";
    kit.write(path, kit.read(path) + "// oops\n");
    kit.run("check")
        .exits(0)
        .says(&format!("git checkout HEAD -- {path}"));
    git(&format!("checkout HEAD -- {path}"));
    kit.run("check").exits(0).never_says("has been changed");
}

#[test]
fn edited_provided_code_is_noticed_by_a_pristine_copy() {
    let kit = kit();
    kit.remove_references();
    let path = "exercises/sorting/src/provided/heure.rs";
    kit.write(
        &format!(".pristine/{path}"),
        kit.read(path).replace('\n', "\r\n"),
    );
    kit.run("check").exits(0).never_says("has been changed");
    kit.edit_file(path, "pub struct", "pub strct");
    kit.run("check")
        .exits(0)
        .says("your change is ignored")
        .says(&format!("copy .pristine/{path} over it"));
}
