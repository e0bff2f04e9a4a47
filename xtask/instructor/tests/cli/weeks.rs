//! A course week by week: hand-outs of some steps, and their marks.

use std::fs;

use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::course::{Kit, Target};
use xtask::source::{stub_of, without_markers};

use crate::fixture::{Files, Fixture, kit, kit_text};

/// Writes the solutions of the steps that the hand-out in `folder` has, as the student's answers.
fn solve(fixture: &Fixture, folder: &str) {
    let handout = Kit::open(&fixture.path(folder)).unwrap();
    for step in handout.tracks.iter().flat_map(|track| &track.steps) {
        let answer = without_markers(&kit_text(&step.solution()));
        fixture.put(Files::one(&format!("{folder}/{}", step.exercise()), answer));
    }
}

#[rstest]
#[case(
    "ants --steps 2-3,7",
    "needs step 1 (food_costs), which is not handed out. Use `--steps 1-3,6-7`"
)]
#[case("ants --steps 1-19", "ants has no step 19")]
#[case("ants --steps 4-1", "as in 1-4 or 1-3,6")]
#[case("werewolf --steps 10-12", "all bonus steps")]
#[case(
    "ants --steps 1-2 --with-solutions 3",
    "names step 3 (wall_ant), which is not handed out"
)]
#[case("ants field --steps 1", "for one track")]
#[case("ants --platform amiga", "no platform `amiga`")]
#[case("ants --since @nothing.zip", "as a hand-out")]
fn a_wrong_choice_says_why_and_writes_nothing(#[case] options: &str, #[case] reason: &str) {
    let fixture = Fixture::with(Files::default());
    fixture
        .run(&format!("dist {options} --out @out"))
        .exits(2)
        .says(reason);
    assert!(!fixture.path("out").exists());
}

#[test]
fn grade_marks_the_chosen_steps_out_of_their_points() {
    let mut first = Files::solving(1);
    first.0.retain(|path, _| !path.contains("s03"));
    let fixture = Fixture::with(
        first
            .under("class/ada/")
            .and(Files::solving(3).under("class/alan/")),
    );
    let results = fixture.results("@class --steps 1-2 --similarity");
    results.has("ada", Some(6.0), "");
    results.has("alan", Some(10.0), "");

    fixture
        .results("@class --steps 3 --similarity")
        .has("alan", Some(10.0), "");
    let out = Files::of_folder(&fixture.path("out"));
    assert!(
        out.text("grades.csv").contains("merge_sort")
            && !out.text("grades.csv").contains("heure_ord")
    );
    let compared = out
        .0
        .iter()
        .filter(|(path, _)| path.contains("jplag/submissions/alan"));
    let compared: Vec<_> = compared
        .map(|(_, bytes)| user_text::decode(bytes))
        .collect();
    assert_eq!(
        compared,
        [Files::solving(3).text(&crate::fixture::step_path(2))]
    );
}

#[test]
#[ignore = "needs mdBook"]
fn nothing_of_the_other_steps_and_tracks_is_handed_out() {
    let fixture = Fixture::with_kit();
    fixture.put(Files::one(
        "points.toml",
        "[points]\nwall_ant = 3\nwater = 0",
    ));
    let options = "ants --steps 1-4 --with-solutions 1-2 --rubric @points.toml --out @week.zip";
    fixture
        .dist(options)
        .exits(0)
        .says("ants 1-4, for 6.5 points, with the solutions of 1-2");
    let handout = Files::of_zip(&fixture.path("week.zip"));
    let paths = || handout.0.keys().map(String::as_str);
    let solutions: Vec<_> = paths().filter(|path| path.contains("solutions/")).collect();
    assert_eq!(
        solutions,
        [
            "solutions/ants/src/s01_food_costs.rs",
            "solutions/ants/src/s02_harvester_ant.rs"
        ]
    );
    for path in
        paths().filter(|path| path.starts_with("exercises/") || path.starts_with("tests/ants/"))
    {
        assert_eq!(handout.0[path], handout.0[&format!(".pristine/{path}")]);
    }

    let kit = Kit::open(&kit()).unwrap();
    let (given, others) = Target::resolve(&kit.tracks, "ants")
        .unwrap()
        .steps()
        .split_at(4);
    let texts_of = |step: &xtask::course::Step| {
        let stub = stub_of(&kit_text(&step.solution())).unwrap();
        [
            stub,
            kit_text(&step.chapter()),
            kit_text(&step.tests()),
            Vec::from_iter(step.hints.iter().map(|hint| hint.text())).join("\n"),
            step.remarks.join("\n"),
        ]
        .join("\n")
    };
    // Some sentences are in the provided code or in an earlier step too.
    let provided = Files::of_folder(&kit.root.join("exercises/ants/src/provided"))
        .0
        .into_values();
    let public: String = given
        .iter()
        .map(texts_of)
        .chain(provided.map(|bytes| user_text::decode(&bytes)))
        .collect();
    let mut sentences = 0;
    for step in others {
        assert_eq!(paths().find(|path| path.contains(&step.module())), None);
        assert_eq!(handout.holding(&format!("{}.html", step.module())), [""; 0]);
        for line in texts_of(step).lines().map(str::trim) {
            let words = line
                .split(' ')
                .filter(|word| word.chars().all(char::is_alphabetic));
            if words.count() >= 8 && !public.contains(line) {
                assert_eq!(handout.holding(line), [""; 0], "{line}");
                sentences += 1;
            }
        }
    }
    assert!(sentences > 200);
    let snapshots = paths().filter_map(|path| path.strip_prefix("tests/ants/snapshots/"));
    let mut subjects: Vec<_> = snapshots
        .filter_map(|name| name.split('_').next())
        .collect();
    subjects.dedup();
    assert_eq!(subjects, ["costs", "harvester", "hungry", "wall"]);

    assert!(
        handout
            .text("docs/src/ants/s03_wall_ant.md")
            .contains(", 3 points.*")
    );
    assert!(!handout.text("docs/src/ants/index.md").contains("fire_ant"));
    assert!(
        handout
            .text("book/index.html")
            .contains("\"ants/s01_food_costs.html\">")
    );
    assert!(
        handout
            .text("docs/src/index.md")
            .contains("(ants/s01_food_costs.md)")
    );
    let pages = [
        "README",
        "index",
        "start/steps",
        "reference/commands",
        "reference/options",
        "reference/games",
    ];
    for path in paths().filter(|path| {
        pages
            .iter()
            .any(|page| path.ends_with(&format!("{page}.md")))
    }) {
        for words in [
            "werewolf",
            "minesweeper",
            "play field",
            "<!--",
            "stubs --write",
            "xtask verify",
        ] {
            assert!(!handout.text(path).contains(words), "{words} in {path}");
        }
    }
}

#[test]
#[ignore = "needs mdBook, and builds a hand-out"]
fn a_weeks_handout_goes_from_check_to_the_same_mark_in_grade() {
    let fixture = Fixture::with_kit();
    fixture.dist("ants --steps 1,3-4 --out @home").exits(0);
    fixture.reuse_built_crates("home");
    let cargo = |arguments: &str| fixture.cargo("home", arguments);
    let package = fixture.read("home/exercises/ants/Cargo.toml");
    fixture.put(
        Files::one("ants - Copie/Cargo.toml", package)
            .with(".vscode/a.json", "")
            .under("home/exercises/"),
    );
    let workspace = fixture.read("home/Cargo.toml");
    cargo("new --vcs none exercises/trial")
        .exits(0)
        .never_says("warning");
    fixture
        .cargo("home/exercises/trial", "run")
        .exits(0)
        .says("Hello");
    assert_eq!(fixture.read("home/Cargo.toml"), workspace);
    cargo("test")
        .exits(101)
        .says("s03_wall_ant::")
        .never_says("xtask");

    solve(&fixture, "home");
    cargo("test")
        .exits(0)
        .says("s03_wall_ant::")
        .never_says("warning");
    cargo("clippy --all-targets -- --deny warnings")
        .exits(0)
        .says("Checking ants");
    cargo("doc --no-deps").exits(0).says("doc/ants/index.html");
    for stray in ["trial", "ants - Copie", ".vscode"] {
        fs::remove_dir_all(fixture.path(&format!("home/exercises/{stray}"))).unwrap();
    }
    cargo("xtask --help")
        .exits(0)
        .says("submit")
        .never_says("instructors")
        .never_says("authors");
    cargo("xtask check --help")
        .exits(0)
        .never_says("werewolf")
        .never_says("--solutions");
    cargo("xtask reset ants/3").exits(0);
    cargo("xtask check ants/2")
        .exits(2)
        .says("your hand-out has no step 2");
    let report: serde_json::Value =
        serde_json::from_str(&cargo("xtask check ants --json").stdout).unwrap();
    let ids: Vec<_> = report["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| &step["id"])
        .collect();
    assert_eq!(ids, ["ants/food_costs", "ants/wall_ant", "ants/hungry_ant"]);
    fixture.put(
        Files::one("moves.txt", "0 deploy thrower 0 0\n0 deploy thrower 0 1")
            .by("Ada Lovelace al")
            .under("home/"),
    );
    cargo("xtask play ants --script moves.txt --json --food 9")
        .exits(0)
        .says("\"won\"");
    cargo("xtask play ants --script moves.txt --json --moat 3")
        .exits(2)
        .says("not handed out yet");
    cargo("xtask submit")
        .exits(0)
        .says("Mark: 3 / 3.5")
        .never_says("these points give");
    for (sent, id) in [
        ("home/ants-submission.zip", "ants-submission"),
        ("home", "home"),
    ] {
        fixture
            .run(&format!(
                "grade --track ants --steps 1,3-4 --out @out @{sent}"
            ))
            .exits(0);
        fixture.last_results().has(id, Some(3.0), "");
    }
}

#[test]
#[ignore = "needs mdBook"]
fn every_track_is_checked_and_played_week_by_week() {
    let fixture = Fixture::with_kit();
    let tracks = Kit::open(&kit()).unwrap().tracks;
    for track in tracks.iter().filter(|track| track.has_house_style) {
        let (name, count) = (&track.name, track.steps.len());
        for last in [1, count.div_ceil(2), count - 1] {
            fixture
                .dist(&format!("{name} --steps 1-{last} --out @home"))
                .exits(0);
            solve(&fixture, "home");
            fixture.xtask("home", &format!("check {name}")).exits(0);
            fixture
                .xtask("home", &format!("play {name} --help"))
                .exits(0)
                .says("--seed");
            let pages = Files::of_folder(&fixture.path("home/docs/src"));
            let pages = pages.with("README.md", fixture.read("home/README.md"));
            let start = format!("cargo xtask play {name}");
            let mut commands = std::collections::BTreeSet::new();
            for text in pages
                .holding(&start)
                .into_iter()
                .map(|path| pages.text(path))
            {
                let rests = text.split(&start).skip(1);
                let options = rests.filter_map(|rest| rest.split(['`', '#', '>', '\n']).next());
                commands.extend(options.map(|options| options.replace("--web", "")));
            }
            // With no terminal a game stops at once, but only after it has looked for its steps.
            for options in commands
                .iter()
                .filter(|options| !options.contains("rabbit"))
            {
                (fixture.xtask("home", &format!("play {name} {options}")))
                    .never_says("not handed out")
                    .never_says("not written");
            }
        }
    }
}
