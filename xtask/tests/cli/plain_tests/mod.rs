//! The grader expands `#[rstest]` itself, and must give the tests that `cargo test` runs.

mod sample;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use pretty_assertions::assert_eq;
use xtask::builder::package_for_tests;
use xtask::course::Kit;
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::source::without_rstest;
use xtask::toolchain::Package;

use crate::fixture::{PUBLIC_TRACKS, Run, TestKit};

/// The line of each test that `program` runs under `module`, with its result.
fn results(program: &Path, module: &str) -> Vec<String> {
    let mut command = Command::new(program);
    let output = command.args([module, "--test-threads=1"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    let lines = text.lines().filter(|line| line.ends_with("... ok"));
    lines.map(|line| line.replace(module, "")).collect()
}

#[test]
fn the_tests_have_the_names_and_the_results_that_rstest_gives_them() {
    let text = include_str!("sample.rs");
    let plain = without_rstest(text).unwrap();
    let line_of = |text: &str| text.lines().position(|line| line.contains("words[9]"));
    assert_eq!(line_of(&plain), line_of(text));

    let folder = tempfile::tempdir().unwrap();
    let program = folder
        .path()
        .join(format!("plain{}", env::consts::EXE_SUFFIX));
    fs::write(folder.path().join("plain.rs"), plain).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--test", "plain.rs"]);
    Run::of(rustc.current_dir(&folder)).exits(0);

    let theirs = results(&env::current_exe().unwrap(), "plain_tests::sample::");
    assert_eq!(theirs.len(), 26);
    assert_eq!(results(&program, ""), theirs);
}

/// Otherwise a student's first check would take several seconds more.
#[test]
fn no_public_track_needs_the_full_harness() {
    let kit = Kit::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let tracks = kit.tracks.iter();
    for track in tracks.filter(|track| PUBLIC_TRACKS.contains(&track.name.as_str())) {
        let files = TrackFiles::load(&kit, track, AnswerSet::Reference).unwrap();
        let package = package_for_tests(&kit, &files).unwrap();
        assert_eq!(package, Package::Harness, "{}", track.name);
    }
}

#[test]
fn a_track_with_a_fixture_is_compiled_with_rstest() {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord"]);
    let tests = kit.step("heure_ord").tests();
    let fixture = "#[rstest::fixture] fn seven() -> u8 { 7 }
        #[rstest::rstest] fn with_a_fixture(seven: u8) { assert_eq!(seven, 7) }
        #[test]";
    kit.write(&tests, kit.read(&tests).replacen("#[test]", fixture, 1));
    kit.run("check heure_ord --json")
        .exits(0)
        .says("with_a_fixture");
}
