//! Hand-outs and autograders, unpacked and used. They need mdBook and builds from scratch, so
//! `.ci/run` runs them, and a plain `cargo test` does not.

use std::process::Command;

use pretty_assertions::assert_eq;
use xtask::course::{Kit, Variants};
use xtask::source::stub_of;

use crate::fixture::{Files, Fixture, Run, kit, kit_text, step_path};

/// A shorter answer, such as `heures.sort();`, may stand anywhere by chance.
const TELLING_LENGTH: usize = 35;

/// Imports, and sentences that the stub says to copy, give nothing away.
fn is_telling(answer: &str) -> bool {
    let outside_quotes: String = answer.split('"').step_by(2).collect();
    !answer.trim().starts_with("use ") && outside_quotes.contains(char::is_alphabetic)
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// This machine's target triple.
fn host() -> String {
    let mut rustc = Command::new(xtask::toolchain::rustc_program());
    Run::of(rustc.arg("--print=host-tuple")).exits(0).stdout
}

#[test]
#[ignore = "needs mdBook"]
fn a_handout_holds_no_solution_variant_or_hidden_test() {
    // Things that an instructor may have left in the kit.
    let strays = [
        "tests/ants/hidden/s03_wall_ant.rs",
        "tests/ants/secret.rs",
        "exercises/ants/src/s03_wall_ant.rs",
        "exercises/ants/src/my_ants.rs",
        "exercises/ants/src/s03_wall_ant.rs.bak",
        "exercises/ants/src/s03_wall_ant (copy).rs",
        "docs/src/ants/answers.md",
        "xtask/notes.txt",
        "xtask/play/minesweeper/web/notes.txt",
        "exercises/ants/pictures/wall.svg",
    ];
    let fixture = Fixture::with_kit();
    for path in strays {
        fixture.put(Files::one(path, "// a canary").under("kit/"));
    }
    fixture.dist("--out @all.zip").exits(0);

    let handout = Files::of_zip(&fixture.path("all.zip"));
    assert_eq!(handout.holding("a canary"), [""; 0]);
    // Cargo has read these manifests to write the lock file.
    assert!(handout.text("Cargo.lock").contains("\"play-host\""));
    for path in ["host/web/play.html", "minesweeper/web/art/flag.svg"] {
        let path = format!("xtask/play/{path}");
        assert_eq!(handout.text(&path), kit_text(&path));
    }
    assert!(handout.text("report.md").starts_with("# Report: Ants"));
    assert!(
        handout
            .0
            .keys()
            .all(|path| !path.contains("solutions/") && !path.contains("variants/"))
    );
    let everything: String = handout
        .0
        .values()
        .map(|bytes| squeezed(&String::from_utf8_lossy(bytes)))
        .collect();
    let kit = Kit::open(&kit()).unwrap();
    let mut secrets = Vec::new();
    for step in kit.tracks.iter().flat_map(|track| &track.steps) {
        let reference = kit_text(&step.solution());
        assert_eq!(handout.text(&step.exercise()), stub_of(&reference).unwrap());
        let regions = reference.split("// BEGIN ANSWER").skip(1);
        let answers =
            regions.filter_map(|rest| rest.split("// STUB").next()?.split("// END ANSWER").next());
        secrets.extend(answers.filter(|code| is_telling(code)).map(squeezed));
        let Variants { wrong, right } = Variants::load(&kit, step).unwrap();
        secrets.extend(
            wrong
                .iter()
                .map(|answer| squeezed(&format!("mistake = {:?}", answer.mistake))),
        );
        secrets.extend(right.iter().map(|answer| squeezed(&answer.text)));
    }
    secrets.retain(|secret| secret.len() >= TELLING_LENGTH);
    assert!(secrets.len() > 200);
    secrets.retain(|secret| everything.contains(secret));
    assert_eq!(secrets, [""; 0]);
}

#[test]
#[ignore = "needs mdBook, and builds a kit from scratch"]
fn an_exam_room_handout_works_offline_and_takes_an_update() {
    let fixture = Fixture::with_kit();
    let manifest = "kit/exercises/sorting/track.toml";
    if !fixture.read(manifest).contains("remarks = ") {
        fixture.put(Files::one(
            manifest,
            fixture.read(manifest) + "remarks = ['Well done.']\n",
        ));
    }
    fixture.trust_the_tracks();
    fixture
        .put(Files::one("points.toml", "[points]\nheure_ord.order = 5").with("mine/notes.txt", ""));
    fixture
        .dist("sorting --out @mine")
        .exits(2)
        .says("neither empty nor an earlier hand-out");
    fixture
        .dist(&format!(
            "sorting --platform {} --no-hints --rubric @points.toml --out @room",
            host()
        ))
        .exits(0);
    assert!(
        !fixture.path("room/exercises/ants").exists() && !fixture.path("room/book/ants").exists()
    );
    let manifest = fixture.read("room/Cargo.toml");
    assert!(manifest.contains("members = [\"xtask/needs-rust-"));
    let command = |arguments: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(arguments.split_whitespace())
            .current_dir(fixture.path("room"));
        // No crate, and no way to get one.
        cargo
            .env("CARGO_HOME", fixture.path("home"))
            .env("CARGO_NET_OFFLINE", "true");
        cargo.env_remove("CARGO_TARGET_DIR").env("NO_COLOR", "1");
        cargo
    };
    let cargo = |arguments: &str| Run::of(&mut command(arguments));
    let manifest = fixture.read("room/exercises/sorting/track.toml");
    assert!(!manifest.contains("remarks = "), "{manifest}");
    let lock = fixture.read("room/Cargo.lock");
    assert!(!lock.contains("play-host"), "sorting needs no server");
    cargo("xtask check")
        .exits(0)
        .says("Welcome")
        .never_says("warning");
    fixture.put(Files::solving(2).by("Ada Lovelace al").under("room/"));
    cargo("xtask check").exits(0).says("Mark: 11 / 21");
    fixture.put(Files::sorting_by("heures.reverse();").under("room/"));
    cargo("xtask check").exits(1).never_says("hint");
    fixture.put(Files::solving(2).under("room/"));
    cargo("xtask hint").exits(2).says("no hints in this kit");
    cargo("xtask book --no-open").exits(0).says("index.html");
    cargo("xtask play sorting")
        .exits(0)
        .says("unwritten merge_sort");
    cargo("xtask solution heure_ord")
        .exits(2)
        .says("handed out without its solution");
    cargo("xtask grade").exits(2).says("a student's hand-out");
    cargo("xtask reset sort_heures").exits(0);
    cargo("xtask list").says("Mark: 7 / 21");
    cargo("xtask reset sort_heures --undo").exits(0);
    cargo("xtask submit sorting")
        .exits(0)
        .says("In your final mark, these points give 10.48 / 20.");
    let mut watch = command("xtask watch")
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(watch.stdout.take().unwrap()));
    assert!(lines.any(|line| line.unwrap().contains("Mark: 11 / 21")));
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert_eq!(fixture.read("room/Cargo.lock"), lock);
    fixture
        .results("@room/sorting-submission.zip")
        .has("sorting-submission", Some(10.0), "");
    fixture
        .results("@room --rubric @points.toml")
        .has("room", Some(10.48), "");

    let work = fixture.read(&format!("room/{}", step_path(1)));
    fixture
        .dist("sorting werewolf --update --out @update.zip")
        .exits(0);
    fixture.put(Files::of_zip(&fixture.path("update.zip")).under("room/"));
    cargo("xtask check")
        .exits(0)
        .says("adds exercises/werewolf/src/s01_startup.rs")
        .says("Mark: 11 / 21");
    cargo("xtask hint merge_sort").exits(2).says("no hints");
    fixture.put(Files::one("alone.toml", "group_size = 1"));
    fixture
        .dist("sorting --update --hints --rubric @alone.toml --out @fix.zip")
        .exits(0);
    cargo("xtask update ../fix.zip").exits(0);
    cargo("xtask hint merge_sort").exits(0).says("1 of");
    fixture.put(
        Files::default()
            .by("Ada Lovelace al\nAlan Turing at")
            .under("room/"),
    );
    cargo("xtask submit sorting")
        .exits(1)
        .says("Mark: 10 / 20")
        .says("allows 1 at most");
    fixture.dist("sorting --out @room").exits(0);
    assert_eq!(fixture.read(&format!("room/{}", step_path(1))), work);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds the grader"]
fn the_autograder_runs_in_gradescopes_layout() {
    let hidden = "mod times { #[test] fn a_canary() { sorting::s02_sort_heures::sort_heures(&mut [crate::support::heure(\"1h00\"); 9]) } }";
    let fixture = Fixture::with(
        Files::one("r.toml", "hidden_tests = 'h'\n[points]\nmerge_sort = 0")
            .with("h/s02_sort_heures.rs", hidden),
    );
    fixture
        .run("dist sorting --gradescope --rubric @r.toml --out @a.zip")
        .exits(0);
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(fixture.path("a.zip")).unwrap()).unwrap();
    zip.extract(fixture.path("autograder/source")).unwrap();
    fixture.reuse_built_crates("autograder/source/kit");
    std::fs::copy(
        fixture.path("autograder/source/run_autograder"),
        fixture.path("autograder/run_autograder"),
    )
    .unwrap();
    Run::of(&mut Command::new(
        fixture.path("autograder/source/setup.sh"),
    ))
    .exits(0);

    let grade = |files: Files| {
        let _ = std::fs::remove_dir_all(fixture.path("autograder/submission"));
        fixture.put(files.under("autograder/submission/"));
        let mut script = Command::new(fixture.path("autograder/run_autograder"));
        Run::of(script.env_clear().env("PATH", "/usr/bin:/bin"))
            .exits(0)
            .never_says("Building");
        fixture.read("autograder/results/results.json")
    };
    let fails_the_hidden_test = "assert!(heures.iter().filter(|h| h.minutes_since_midnight() == 60).count() != 9); heures.sort();";
    insta::assert_snapshot!(grade(Files::sorting_by(fails_the_hidden_test).loose()));
    assert!(grade(Files::one("tp.rar", "Rar!")).contains("NOT graded"));
}
