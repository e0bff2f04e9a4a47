//! `update`, updates that are unpacked by hand, and the backups of a student's work.

mod course;
mod histories;

use std::fs;

use handout_update::{FOLDER, LIST, USE_VENDOR};
use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::student::MOST_CHECKED;

use course::{CONFIG, Files, HELPERS, Laptop, Week, step, week};

const WORK: &str = "pub fn f() { todo!() } // Mine.\n";

fn damaged(mut files: Files) -> Files {
    files.insert(format!("{FOLDER}/README.md"), b"# Fortn".to_vec());
    files
}

#[test]
fn an_update_adds_steps_renews_stubs_and_can_be_repeated() {
    let laptop = Laptop::with(&week(1).whole());
    laptop.write(&step(1), WORK);
    laptop.download(&week(2).update(), "");
    (laptop.run("update ../new.zip").exits(0))
        .says(&format!("adds {}", step(3)))
        .says(&format!("replaces {}, which you had not changed", step(2)))
        .never_says("old versions");
    let mut expected = week(2).whole();
    expected.insert(step(1), WORK.into());
    assert!(laptop.files() == expected);
    (laptop.run("update ../new.zip").exits(0)).says("You already had this update");
    assert!(laptop.files() == expected);
}

#[rstest]
#[case::another_course(Week { track: "chess", ..week(3) }.update(), "It has chess, and your hand-out has game")]
#[case::fewer_steps(week(1).update(), "it lacks your step s03_step3.rs of game")]
#[case::an_older_fix(Week { steps: 3, ..week(1) }.update(), "it is older than your hand-out")]
#[case::damaged(damaged(week(3).update()), "README.md is missing or changed")]
fn a_wrong_update_changes_nothing(#[case] update: Files, #[case] reason: &str) {
    let laptop = Laptop::with(&week(2).whole());
    laptop.download(&update, "");
    laptop.run("update ../new.zip").exits(2).says(reason);
    assert!(laptop.files() == week(2).whole());
    laptop.unpack(&update, "home");
    (laptop.run("check").exits(2).says(reason)).says("your hand-out works as before");
    assert!(laptop.files() == week(2).whole());
}

#[test]
fn a_file_that_is_no_update_is_named_for_what_it_is() {
    let laptop = Laptop::with(&week(1).whole());
    let refuses = |reason: &str| drop(laptop.run("update ../new.zip").exits(2).says(reason));
    refuses("cannot be opened");
    laptop.download(&Files::from([("notes.txt".into(), Vec::new())]), "");
    refuses("neither an update nor a hand-out");
    let mut unlisted = week(2).whole();
    unlisted.remove(LIST);
    laptop.download(&unlisted, "");
    refuses("older than your hand-out, or damaged");
    let mut escaping = week(2).whole();
    let list = user_text::decode(&escaping[LIST]);
    let list = list.replace("\nend", "\ncbf29ce484222325 kit ../outside\nend");
    escaping.insert(LIST.into(), list.into());
    escaping.insert("../outside".into(), Vec::new());
    laptop.download(&escaping, "");
    refuses("it is damaged");
    let zip = fs::read(laptop.path("new.zip")).unwrap();
    fs::write(laptop.path("new.zip"), &zip[..zip.len() / 2]).unwrap();
    refuses("its download did not end");
    assert!(laptop.files() == week(1).whole() && !laptop.path("outside").exists());
}

#[test]
fn an_edited_readme_stays_until_it_has_a_new_version_and_then_has_a_copy() {
    let laptop = Laptop::with(&week(0).whole());
    laptop.write("README.md", "Ours.");
    laptop.write("docs/notes.md", "Notes.");
    laptop.download(&week(1).update(), "");
    laptop.run("update ../new.zip").exits(0);
    assert_eq!(laptop.read("README.md"), "Ours.");
    laptop.download(&week(2).update(), "");
    (laptop.run("update ../new.zip").exits(0)).says("replaces README.md, which you had edited");
    let copies = Vec::from_iter(laptop.files_in(".menagerie/replaced").into_values());
    assert_eq!(copies, [b"Ours."]);
    assert_eq!(laptop.read("docs/notes.md"), "Notes.");
}

#[test]
fn a_clone_with_windows_line_ends_has_no_edits() {
    let mut files = week(1).whole();
    for bytes in files.values_mut() {
        *bytes = user_text::decode(bytes).replace('\n', "\r\n").into();
    }
    let laptop = Laptop::with(&files);
    laptop.download(&week(2).update(), "");
    (laptop.run("update ../new.zip").exits(0))
        .says(&format!("replaces {}, which you had not changed", step(1)))
        .never_says("old versions");
    assert_eq!(laptop.run("check").exits(0).stderr, "");
}

#[test]
fn a_room_with_no_network_is_never_left_without_a_crate() {
    let vendored = |number| Week {
        is_vendored: true,
        ..week(number)
    };
    let laptop = Laptop::with(&vendored(0).whole());
    laptop.download(&vendored(2).update(), "");
    laptop
        .run("update ../new.zip")
        .exits(2)
        .says("needs crates that it lacks");
    for number in [1, 2] {
        laptop.download(&vendored(number).update(), "");
        laptop.run("update ../new.zip").exits(0);
    }
    assert!(laptop.read(CONFIG).contains(USE_VENDOR));

    // A student who gets crates from the network goes on doing so.
    let laptop = Laptop::with(&week(0).whole());
    laptop.download(&vendored(2).update(), "");
    laptop.run("update ../new.zip").exits(0);
    assert!(!laptop.read(CONFIG).contains(USE_VENDOR));
}

#[test]
fn lost_work_is_reported_until_it_is_restored_or_dropped() {
    let laptop = Laptop::with(&week(1).whole());
    for path in [&step(1), &step(2), HELPERS] {
        laptop.write(path, &(laptop.read(path) + "// Mine.\n"));
    }
    let before = laptop.files();
    laptop
        .run("reset --undo")
        .exits(2)
        .says("no file has lost its work");
    laptop.unpack(&week(1).whole(), "home");
    for _ in 0..2 {
        (laptop.run("check").says("s02_step2.rs is a stub again")).says("cargo xtask reset --undo");
    }
    laptop.run("reset --undo").exits(0);
    assert!(laptop.files() == before);

    fs::remove_file(laptop.path("home").join(step(2))).unwrap();
    laptop
        .run("list")
        .says("is missing restore cargo xtask reset game/step2 --undo");
    laptop.run("reset step2").exits(0);
    assert_eq!(laptop.run("check").stderr, "");
    laptop.run("reset step2 --undo").exits(0);
    assert!(laptop.files() == before);
}

#[test]
fn only_the_oldest_checked_versions_are_dropped() {
    let laptop = Laptop::with(&week(0).whole());
    laptop.write(&step(1), "// Put aside.");
    laptop.run("reset step1").exits(0);
    let folder = ".menagerie/backups-v1/game/s01_step1";
    for number in 2..=MOST_CHECKED {
        laptop.write(
            &format!("{folder}/checked/{number}.rs"),
            &format!("// {number}"),
        );
    }
    laptop.write(&step(1), WORK);
    laptop.run("check").exits(0);
    let checked = laptop.files_in(&format!("{folder}/checked"));
    assert_eq!(checked.len(), MOST_CHECKED);
    assert!(checked.contains_key(&format!("{folder}/checked/2.rs")));
    laptop.run("reset step1 --undo").exits(0);
    assert_eq!(laptop.read(&step(1)), "// Put aside.");
}
