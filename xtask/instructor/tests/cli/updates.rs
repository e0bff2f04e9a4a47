//! Updates of a hand-out, and a `dist` that is killed. They need mdBook, so `.ci/run` runs them.

use std::fs;
use std::process::Stdio;

use pretty_assertions::assert_eq;

use crate::fixture::{Files, Fixture, step_path};

const HEURE: &str = "exercises/sorting/src/provided/heure.rs";
const HELPERS: &str = "exercises/sorting/src/helpers.rs";
const MANIFEST: &str = "exercises/sorting/track.toml";
/// The files that differ between two hand-outs with the same contents.
const DATED: [&str; 3] = ["made.txt", ".pristine/files.txt", ".pristine/handout.json"];

fn append(fixture: &Fixture, path: &str, line: &str) {
    fixture.put(Files::one(path, fixture.read(path) + line + "\n"));
    fixture.trust_the_tracks();
}

/// Adds a track of the instructor's own, named `resit`.
fn add_exam(fixture: &Fixture) {
    fixture.in_kit("new track resit").exits(0);
    fixture.trust_the_tracks();
}

#[test]
#[ignore = "needs mdBook"]
fn an_update_keeps_every_choice_and_leaves_out_the_crates_that_students_have() {
    let fixture = Fixture::with_kit();
    let rubric = "# Secret.\ndeadline = 2027-01-15T23:59:00\n[points]\nheure_ord.order = 5";
    fixture.put(Files::one("r.toml", rubric));
    let options = "--steps 1-2 --platform linux --no-hints --rubric @r.toml --with-solutions 1";
    fixture
        .dist(&format!("sorting {options} --out @first.zip"))
        .exits(0);
    let first = Files::of_zip(&fixture.path("first.zip"));
    assert_eq!(first.text("vendor/winapi/src/lib.rs"), "");
    assert!(first.text("vendor/libc/src/lib.rs").len() > 100);
    assert!(!first.text(".pristine/handout.json").contains("deadline"));
    assert_eq!(first.holding("# Secret"), [""; 0]);
    fs::remove_file(fixture.path("r.toml")).unwrap();

    append(&fixture, &format!("kit/{HEURE}"), "// Fixed.");
    append(&fixture, "kit/.cargo/config.toml", "# Changed.");
    for (home, options) in [("remembered", "--update"), ("named", "--since @first.zip")] {
        (fixture.dist(&format!("{options} --out @fix.zip")).exits(0))
            .says("sorting 1-2, for 11 points, with the solutions of 1, by a rubric")
            .says("first.zip");
        let fix = Files::of_zip(&fixture.path("fix.zip"));
        assert!(fix.0.keys().all(|path| !path.contains("vendor/")));
        let tops = fix.0.keys().filter_map(|path| path.split('/').next());
        let tops = Vec::from_iter(std::collections::BTreeSet::from_iter(tops));
        assert_eq!(
            tops,
            ["Cargo.toml", "HOW-TO-UPDATE.txt", "menagerie-update"]
        );

        fixture.put(first.clone().under(&format!("{home}/")));
        fixture.unpack_update("fix.zip", home);
        let after = Files::of_folder(&fixture.path(home));
        assert_eq!(after.text(MANIFEST), first.text(MANIFEST));
        assert!(after.text(HEURE).contains("// Fixed."));
        let config = after.text(".cargo/config.toml");
        assert!(config.contains("# Changed.") && config.contains("directory = \"vendor\""));
    }
}

#[test]
#[ignore = "needs mdBook"]
fn a_private_track_goes_out_only_when_it_is_named() {
    let fixture = Fixture::with_kit();
    add_exam(&fixture);
    let has_exam = |zip: &str| {
        let files = Files::of_zip(&fixture.path(zip));
        files.0.keys().any(|path| path.contains("/resit/"))
            || !files.holding("\"resit\"").is_empty()
    };
    fixture.dist("resit --out @resit.zip").exits(0);
    assert!(has_exam("resit.zip"));
    fixture
        .dist("--update --out @update.zip")
        .exits(2)
        .says("To send resit, name it");
    fixture.dist("werewolf --steps 1 --out @week1.zip").exits(0);
    fixture.dist("resit --update --out @resit-fix.zip").exits(0);
    (fixture.dist("--update --out @update.zip").exits(0)).says("The update of werewolf is ready");
    assert!(!has_exam("update.zip"));
    (fixture.dist("sorting --update --out @update.zip").exits(0))
        .says("The update of werewolf, sorting is ready")
        .says("werewolf 1,");
    assert!(!has_exam("update.zip"));
    fixture.dist("field --steps 1 --out @other.zip").exits(0);
    fixture
        .dist("--update --out @update.zip")
        .exits(2)
        .says("have different tracks");
    fixture
        .dist("--out @all.zip")
        .exits(0)
        .says("resit: left out");
    assert!(!has_exam("all.zip"));
}

#[test]
#[ignore = "needs mdBook"]
fn a_track_is_verified_once_after_each_change_and_refused_if_unsound() {
    let fixture = Fixture::with_kit();
    fixture.in_kit("new track exam").exits(0);
    fixture
        .dist("exam --out @a.zip")
        .exits(0)
        .says("Verifying exam");
    fixture
        .dist("exam sorting --out @a.zip")
        .exits(0)
        .never_says("Verifying");
    let kit = xtask::course::Kit::open(&fixture.path("kit")).unwrap();
    let tests = format!("kit/{}", kit.tracks.last().unwrap().steps[0].tests());
    let failing = fixture
        .read(&tests)
        .replacen("#[test]", "#[test]\n#[should_panic]", 1);
    fixture.put(Files::one(&tests, failing));
    fixture
        .dist("exam --out @b.zip")
        .exits(2)
        .says("exam is not sound");
    assert!(!fixture.path("b.zip").exists());
}

#[test]
#[ignore = "needs mdBook"]
fn solutions_that_were_made_for_assistants_stay_behind() {
    let fixture = Fixture::with_kit();
    fixture.dist("sorting --out @students.zip").exits(0);
    fixture
        .dist("sorting --with-solutions 1-3 --out @assistants.zip")
        .exits(0);
    fixture
        .dist("--update --out @fix.zip")
        .exits(0)
        .never_says("solutions");
    fixture
        .dist("--update --with-solutions 1 --out @week2.zip")
        .exits(0);
    fixture
        .dist("--update --out @fix.zip")
        .exits(0)
        .says("solutions of 1 ");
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
        "The update adds {}.\nThe update replaces {}, which you had not changed.\n\
         Your hand-out is up to date. Your work is unchanged.\n",
        step_path(2),
        step_path(1)
    );
    assert_eq!(fixture.unpack_update("more.zip", "home"), expected);
    fixture
        .dist("sorting --steps 1-3 --with-solutions 1 --out @whole")
        .exits(0);
    let mut expected = Files::of_folder(&fixture.path("whole"));
    for path in &work {
        expected = expected.with(path, "// Mine.");
    }
    let found = Files::of_folder(&fixture.path("home"));
    assert_eq!(differing(&found, &expected), [""; 0]);
}

#[test]
#[ignore = "needs mdBook"]
fn a_student_who_missed_an_update_gets_all_of_it_from_the_next() {
    let fixture = Fixture::with_kit();
    fixture.dist("sorting --out @home").exits(0);
    append(&fixture, &format!("kit/{HEURE}"), "// Fixed.");
    fixture.dist("--since @home --out @first").exits(0);
    fixture.dist("--since @first --out @second.zip").exits(0);
    fixture.unpack_update("second.zip", "home");
    assert!(fixture.read(&format!("home/{HEURE}")).contains("// Fixed."));
}

#[test]
#[ignore = "needs mdBook"]
fn an_update_goes_over_a_handout_of_the_first_release() {
    // That release kept no record, and had no file for helpers.
    let stub = include_str!("../release-1-stub.rs.txt");
    let manifest = include_str!("../../../tests/release-1/track.toml");
    let old = Files::one("exercises/sorting/track.toml", manifest).with(&step_path(1), stub);
    let old = old
        .clone()
        .under(".pristine/")
        .and(old)
        .with("xtask/src/gone.rs", "// Old.")
        .with("README.md", "Our notes.");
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
        .dist("sorting --since @home --steps 1 --out @less.zip")
        .exits(2)
        .says("cannot lose a step");
    fixture
        .dist("sorting --update --out @update.zip")
        .exits(0)
        .says("no record");
    fixture.unpack_update("update.zip", "home");
    let home = Files::of_folder(&fixture.path("home"));
    assert!(!home.0.contains_key("xtask/src/gone.rs"));
    assert!(home.holding("Our notes.")[0].starts_with(".menagerie/replaced/"));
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
        let mut dist = fixture.command_in_kit("dist sorting --out @out");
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
        .filter(|path| {
            !path.starts_with(".menagerie/") && !DATED.iter().any(|end| path.ends_with(end))
        })
        .filter(|&path| left.0.get(path) != right.0.get(path))
        .collect()
}
