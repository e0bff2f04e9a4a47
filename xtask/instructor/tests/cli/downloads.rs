//! A damaged download stops the run. A student's damaged archive does not.

use std::fs;

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::fixture::{Files, Fixture, kit};

const MOODLE: [&str; 2] = [
    "Ada_1_assignsubmission_file/tp.zip",
    "Alan_2_assignsubmission_file/tp.zip",
];
const FLAT: [&str; 2] = [
    "Ada_1_assignsubmission_file_tp.zip",
    "Alan_2_assignsubmission_file_tp.zip",
];
const CANVAS: [&str; 2] = ["ada_101_5001_tp.zip", "alan_102_5002_tp.zip"];

fn cut(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() * 3 / 4);
    bytes
}

#[track_caller]
fn is_refused(fixture: &Fixture, arguments: &str, cause: &str) {
    let run = fixture.grade(arguments).exits(2);
    run.says(cause).says("Download it again");
    assert!(!fixture.path("out").exists());
}

#[rstest]
fn a_damaged_download_is_an_error(#[values(MOODLE, FLAT, CANVAS)] names: [&str; 2]) {
    let [ada, alan] = names;
    let work = Files::solving(2).zip();
    let whole = Files::one(ada, &work).with(alan, &work).zip();
    let mut changed = whole.clone();
    changed[whole.len() / 4] ^= 1;
    let fixture = Fixture::with(
        Files::one("cut.zip", cut(whole.clone()))
            .with("changed.zip", changed)
            .with("alone/cut.zip", cut(whole.clone()))
            .with("beside/cut.zip", cut(whole))
            .with("beside/late.zip", &work)
            .with(
                "sound.zip",
                Files::one(ada, &work).with(alan, cut(work)).zip(),
            ),
    );
    for path in ["@cut.zip", "@alone", "@beside"] {
        is_refused(
            &fixture,
            path,
            "cut.zip cannot be read: it is damaged or cut short",
        );
    }
    is_refused(&fixture, "@changed.zip", "tp.zip");

    let results = fixture.results("@sound.zip");
    let [ada, alan] = results.ids()[..] else {
        panic!("{:?}", results.ids());
    };
    results.has(ada, Some(10.0), "");
    results.has(alan, None, "damaged or cut short");
}

#[test]
fn only_a_sign_of_a_class_makes_it_an_error() {
    let sample = fs::read(kit().join("xtask/instructor/sample/moodle.zip")).unwrap();
    let own = Files::solving(2).with("a_1_2_notes.txt", "").zip();
    let fixture = Fixture::with(
        Files::one("sample.zip", &sample[..200])
            .with("submissions.zip", "<html>Log in</html>")
            .with("ada.zip", cut(own)),
    );
    is_refused(&fixture, "@sample.zip", "cut short");
    is_refused(&fixture, "@submissions.zip", "empty or damaged");
    is_refused(&fixture, "@ada.zip --layout class", "cut short");
    let results = fixture.results("@ada.zip");
    assert_eq!(results.ids(), ["ada"]);
    results.has("ada", None, "damaged or cut short");
}
