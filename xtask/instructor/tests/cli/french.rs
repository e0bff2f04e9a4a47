//! A course in French, from the hand-out to the feedback.

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::fixture::{Files, Fixture, Run, SORT, kit_text, step_path};

#[test]
#[ignore = "needs mdBook, and builds a hand-out"]
fn a_french_handout_gives_the_same_verdicts_and_keeps_its_language() {
    let fixture = Fixture::with_kit();
    let options = "sorting --steps 1-2 --no-hints --lang fr --out @home";
    fixture.dist(options).exits(0);
    fixture
        .dist("sorting --steps 1-3 --update --out @home")
        .exits(0);
    let home = Files::of_folder(&fixture.path("home"));
    for (path, words) in [
        ("README.md", "Apprenez"),
        (&*step_path(2), "//! Étape 3"),
        (
            "book/sorting/s01_heure_ord.html",
            "Environ 15 minutes, 6 points",
        ),
        ("book/api/sorting/struct.Heure.html", "minuit"),
        (
            "book/en/sorting/s01_heure_ord.html",
            "About 15 minutes, 6 points",
        ),
    ] {
        assert!(home.text(path).contains(words), "{path} lacks {words}");
    }
    // Neither a hint nor a later step comes in with the catalogues.
    for secret in ["peekable iterator", "wrong version"] {
        assert_eq!(home.holding(secret), [""; 0]);
    }

    fixture.reuse_built_crates("home");
    let cargo = |arguments: &str| fixture.cargo("home", arguments);
    let wrong =
        kit_text("solutions/sorting/src/s02_sort_heures.rs").replace(SORT, "heures.reverse();");
    let work = Files::one(&step_path(0), Files::solving(1).text(&step_path(0)));
    fixture.put(
        work.with(&step_path(1), wrong)
            .by("Ada Lovelace al")
            .under("home/"),
    );
    let run = cargo("xtask check").exits(1);
    run.says("résultat faux")
        .says("attendu")
        .never_says(" the ");
    cargo("xtask check --help")
        .says("Utilisation")
        .never_says(" the ");
    let in_english = |arguments: &str| {
        let mut command = fixture.cargo_command("home", arguments);
        Run::of(command.env("MENAGERIE_LANG", "en"))
    };
    in_english("xtask check").says("wrong result");
    let verdicts = |run: Run| {
        let document: Value = serde_json::from_str(&run.stdout).unwrap();
        let steps = document["steps"].as_array().unwrap().iter();
        Vec::from_iter(steps.map(|step| format!("{} {}", step["status"], step["points"])))
    };
    let expected = ["\"passed\" 6", "\"failed\" 2", "\"not_started\" 0"];
    assert_eq!(verdicts(cargo("xtask check --json")), expected);
    assert_eq!(verdicts(in_english("xtask check --json")), expected);

    let results = fixture.results("@home --lang fr");
    assert_eq!(
        (results.mark("home"), results.notes("home")),
        (Some(8.0), String::new())
    );
}

#[test]
fn only_the_students_pages_are_in_french_and_the_folder_remembers_it() {
    let fixture = Fixture::with(Files::sorting_by("heures.reverse();").under("class/ada/"));
    fixture.put(Files::one("rubric.toml", "scale = 15"));
    fixture
        .grade("@class --rubric @rubric.toml --lang fr")
        .exits(0);
    fixture.grade("").exits(0).says("--lang fr");
    let page = |folder: &str| {
        let pages = Files::of_folder(&fixture.path(folder));
        pages.text(pages.0.keys().next().unwrap())
    };
    for words in ["lang=\"fr\"", "13,5 / 15", "résultat faux", "règle"] {
        assert!(page("out/feedback").contains(words), "{words}");
    }
    assert!(page("out/submissions").contains("13.5 / 15"));
    assert!(!fixture.read("out/results.json").contains("résultat"));
    let run = fixture.grade("--lang xx").exits(2);
    run.says("the kit has no language `xx`");
}
