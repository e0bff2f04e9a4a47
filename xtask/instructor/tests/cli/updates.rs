//! Updates of a hand-out, and a `dist` that is killed. They need mdBook, so `.ci/run` runs them.

use std::fs;
use std::process::Stdio;

use pretty_assertions::assert_eq;
use xtask::course::Kit;
use xtask::student::finish_update;

use crate::fixture::{Files, Fixture, step_path};

const HEURE: &str = "exercises/sorting/src/provided/heure.rs";
const HELPERS: &str = "exercises/sorting/src/helpers.rs";

/// Unpacks `zip` over the folder `home`, and gives what the student's next command says of it.
fn unpack(fixture: &Fixture, zip: &str) -> String {
    fixture.put(Files::of_zip(&fixture.path(zip)).under("home/"));
    let notes = finish_update(&Kit::open(&fixture.path("home")).unwrap()).unwrap();
    notes.iter().map(|note| format!("{note}\n")).collect()
}

fn paths_in(fixture: &Fixture, zip: &str) -> Vec<String> {
    Files::of_zip(&fixture.path(zip)).0.into_keys().collect()
}

fn append(fixture: &Fixture, path: &str, line: &str) {
    fixture.put(Files::one(path, fixture.read(path) + line + "\n"));
}

#[test]
#[ignore = "needs mdBook"]
fn an_update_holds_only_what_changed_and_keeps_the_crates_and_steps() {
    let fixture = Fixture::with_kit();
    fixture
        .dist("sorting --steps 1-2 --platform linux --out @first.zip")
        .exits(0);
    let first = Files::of_zip(&fixture.path("first.zip"));
    assert_eq!(first.text("vendor/winapi/src/lib.rs"), "");
    assert!(first.text("vendor/libc/src/lib.rs").len() > 100);

    append(&fixture, &format!("kit/{HEURE}"), "// Fixed.");
    // A whole one for latecomers does not hide the fix from the others.
    fixture.dist("sorting --steps 1-2 --out @late.zip").exits(0);
    fixture
        .dist("sorting --update --out @fix.zip")
        .exits(0)
        .says("sorting 1-2")
        .says("first.zip");
    let mut paths = paths_in(&fixture, "fix.zip");
    // The book shows the source of the provided code, and the two READMEs differ on the network.
    paths.retain(|path| !path.starts_with("book/api/") && path != "README.md");
    let expected = [
        &format!(".pristine/{HEURE}"),
        ".pristine/handout.json",
        ".pristine/new-update",
        HEURE,
    ];
    assert_eq!(paths, expected);

    append(&fixture, "kit/.cargo/config.toml", "# Changed.");
    fixture
        .dist("--since @first.zip --out @config.zip")
        .exits(0);
    let config = Files::of_zip(&fixture.path("config.zip")).text(".cargo/config.toml");
    assert!(config.contains("# Changed.") && config.contains("directory = \"vendor\""));
}

#[test]
#[ignore = "needs mdBook"]
fn an_update_adds_steps_and_renews_stubs_but_never_touches_work() {
    let fixture = Fixture::with_kit();
    fixture
        .dist("sorting --steps 1-2 --with-solutions 1 --out @home")
        .exits(0);
    let work = [step_path(0), HELPERS.into(), ".vscode/settings.json".into()];
    for path in &work {
        fixture.put(Files::one(path, "// Mine.").under("home/"));
    }
    for module in ["s01_heure_ord", "s02_sort_heures", "helpers"] {
        append(
            &fixture,
            &format!("kit/solutions/sorting/src/{module}.rs"),
            "// Clearer.",
        );
    }
    fixture
        .dist("sorting --steps 1 --update --out @less.zip")
        .exits(2)
        .says("has sorting/sort_heures");
    fixture
        .dist("sorting --steps 1 --out @home")
        .exits(2)
        .says("cannot lose a step");
    fixture
        .dist("sorting --steps 1-3 --since @home --out @more.zip")
        .exits(0)
        .says("solutions of 1");

    let expected = format!(
        "The update replaces {}, which you had not changed.\nThe update adds {}.\n",
        step_path(1),
        step_path(2)
    );
    assert_eq!(unpack(&fixture, "more.zip"), expected);
    fixture
        .dist("sorting --steps 1-3 --with-solutions 1 --out @whole")
        .exits(0);
    let mut expected = Files::of_folder(&fixture.path("whole"));
    for path in &work {
        expected = expected.with(path, "// Mine.");
    }
    let mut found = Files::of_folder(&fixture.path("home"));
    // Pages that nothing links to any more may stay.
    found
        .0
        .retain(|path, _| expected.0.contains_key(path) || !path.starts_with("book/"));
    assert_eq!(differing(&found, &expected), [""; 0]);
}

#[test]
#[ignore = "needs mdBook"]
fn a_student_who_missed_an_update_is_told() {
    let fixture = Fixture::with_kit();
    fixture.dist("sorting --out @home").exits(0);
    append(&fixture, &format!("kit/{HEURE}"), "// Fixed.");
    fixture.dist("--since @home --out @first.zip").exits(0);
    fixture
        .dist("--since @first.zip --out @second.zip")
        .exits(0);
    let notes = unpack(&fixture, "second.zip");
    assert!(
        notes.contains("heure.rs. Have you missed an update?"),
        "{notes}"
    );
    fixture.dist("sorting --update --out @all.zip").exits(0);
    assert_eq!(unpack(&fixture, "all.zip"), "");
    assert!(fixture.read(&format!("home/{HEURE}")).contains("// Fixed."));
}

#[test]
#[ignore = "needs mdBook"]
fn an_update_goes_over_a_handout_of_the_first_release() {
    // That release kept no record, and had no file for helpers.
    let stub = include_str!("../release-1-stub.rs.txt");
    let manifest = include_str!("../../../tests/release-1/track.toml");
    let old = Files::one("exercises/sorting/track.toml", manifest).with(&step_path(1), stub);
    let config = format!("[alias]\n{}", instructor::handout::USE_VENDOR);
    let old = old
        .clone()
        .under(".pristine/")
        .and(old)
        .with(".cargo/config.toml", &config);
    let fixture = Fixture::with_kit();
    fixture.put(
        old.with(&step_path(0), "// Mine.")
            .with(HELPERS, "// Mine too.")
            .under("home/"),
    );
    append(
        &fixture,
        "kit/solutions/sorting/src/s02_sort_heures.rs",
        "// Clearer.",
    );

    fixture
        .dist("sorting --update --steps 1 --out @less.zip")
        .exits(2)
        .says("`--since`");
    fixture
        .dist("sorting --since @home --steps 1 --out @less.zip")
        .exits(2)
        .says("cannot lose a step");
    fixture
        .dist("sorting --update --out @update.zip")
        .exits(0)
        .says("no record");
    unpack(&fixture, "update.zip");
    let home = Files::of_folder(&fixture.path("home"));
    assert_eq!(home.text(".cargo/config.toml"), config);
    assert_eq!(home.holding("// Mine"), [HELPERS, &step_path(0)]);
    assert!(home.text(&step_path(1)).ends_with("// Clearer.\n"));
    assert!(home.0.contains_key("xtask/src/main.rs"));
}

#[test]
#[ignore = "needs mdBook"]
fn a_killed_dist_leaves_nothing_that_looks_whole_and_the_next_one_works() {
    let fixture = Fixture::with_kit();
    fixture.dist("sorting --out @whole").exits(0);
    let whole = Files::of_folder(&fixture.path("whole"));
    fs::create_dir(fixture.path("tmp")).unwrap();
    let mut caught = 0;
    for sign in [
        "UNFINISHED.txt",
        ".pristine/exercises",
        "book",
        "tests",
        "xtask/src",
    ] {
        let mut dist = fixture.dist_command("sorting --out @out");
        let mut dist = dist
            .env("TMPDIR", fixture.path("tmp"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while !fixture.path("out").join(sign).exists() && dist.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        dist.kill().unwrap();
        dist.wait().unwrap();
        let mut found = Files::of_folder(&fixture.path("out"));
        let has_warning = found.0.remove("UNFINISHED.txt").is_some();
        if !differing(&found, &whole).is_empty() {
            assert!(
                has_warning && !found.0.contains_key("Cargo.toml"),
                "at {sign}"
            );
            caught += 1;
        }
        fixture.dist("sorting --out @out").exits(0);
        assert_eq!(
            differing(&Files::of_folder(&fixture.path("out")), &whole),
            [""; 0],
            "at {sign}"
        );
        fs::remove_dir_all(fixture.path("out")).unwrap();
    }
    assert!(caught > 0, "every run ended before it was killed");
}

/// The paths that only one has, or at which they differ.
fn differing<'a>(left: &'a Files, right: &'a Files) -> Vec<&'a str> {
    let paths = left.0.keys().chain(right.0.keys()).map(String::as_str);
    paths
        .filter(|&path| left.0.get(path) != right.0.get(path))
        .collect()
}
