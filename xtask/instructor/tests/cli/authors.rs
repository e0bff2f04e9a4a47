//! `verify` and `stubs` notice what they are there to notice.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::fixture::{Fixture, Run};

const MANIFEST: &str = "exercises/tiny/track.toml";
const ONE: &str = "solutions/tiny/src/s01_one.rs";
const TWO: &str = "solutions/tiny/src/s02_two.rs";

/// A track of two steps, as the first release had them written. Its second question is free.
fn add_a_track(kit: &Fixture) {
    let mut manifest = "format = 1\ntitle = 'Tiny'\norder = 99\n".to_string();
    let (mut library, mut tests) = (String::new(), String::new());
    let mut contents = kit.read_in_kit("docs/src/SUMMARY.md");
    for (module, name, stub) in [
        ("s01_one", "one", "todo!()"),
        ("s02_two", "two", "if true { 7 } else { todo!() }"),
    ] {
        manifest += &format!(
            "[[steps]]\nname = '{name}'\ntitle = 'T'\nhints = ['a', 'b']\n\
             questions = [{{ name = 'q', title = 'Q', points = 10 }}]\n"
        );
        library += &format!("pub mod {module};\n");
        tests += &format!("mod {module};\n");
        contents += &format!("- [T](tiny/{module}.md)\n");
        let reference = format!(
            "pub fn seven() -> u8 {{\n// BEGIN ANSWER\n7\n// STUB {stub}\n// END ANSWER\n}}"
        );
        let test = format!(
            "mod q {{ #[test] fn t() {{ let rule = harness::Rule::of(\"seven\", \"It is 7.\");
             harness::snapshot!(rule, \"seven\", tiny::{module}::seven()); }} }}"
        );
        kit.write_in_kit(&format!("solutions/tiny/src/{module}.rs"), reference);
        kit.write_in_kit(&format!("tests/tiny/{module}.rs"), test);
        // Its prediction has no choices, as in the first release.
        let chapter = format!(
            "**Goal:** 7. *About 1 minute.*\n## The rule\n## The Rust\n## Predict\n\n\
             <details><summary>Answer</summary>\n\n```rust,compile_fail\n7\n```\n\n</details>\n\n\
             ## Your task\ncargo xtask check tiny/{name}\n"
        );
        kit.write_in_kit(&format!("docs/src/tiny/{module}.md"), chapter);
        let wrong = [6, 8].map(|value| format!(
            "[[wrong]]\nmistake = 'M{value}'\nedits = [{{ old = '7', new = '{value}' }}]\nsays = 'is 7'\n"
        ));
        let variants = format!("solutions/tiny/variants/{module}");
        kit.write_in_kit(
            &format!("{variants}/wrong.toml"),
            format!("format = 1\n{}", wrong.concat()),
        );
        kit.write_in_kit(
            &format!("{variants}/sum.rs"),
            "pub fn seven() -> u8 { 3 + 4 }",
        );
    }
    for folder in ["exercises", "solutions", "tests"] {
        let package = format!("[package]\nname = 'tiny-{folder}'\nedition = '2024'\n");
        kit.write_in_kit(&format!("{folder}/tiny/Cargo.toml"), package);
        kit.write_in_kit(&format!("{folder}/tiny/src/lib.rs"), &library);
    }
    kit.write_in_kit("exercises/tiny/track.toml", manifest);
    kit.write_in_kit("tests/tiny/steps.rs", tests);
    kit.write_in_kit(
        "tests/tiny/snapshots/seven.snap",
        "---\nsource: x\n---\n7\n",
    );
    kit.write_in_kit("docs/src/tiny/index.md", "# Tiny");
    kit.write_in_kit("docs/src/SUMMARY.md", contents);
}

#[test]
fn verify_really_runs_the_stubs_of_a_new_track() {
    let kit = Fixture::with_kit();
    add_a_track(&kit);
    kit.in_kit("verify tiny")
        .exits(1)
        .says("with every step solved but two, two: `q` passes on its stub");
    kit.edit_in_kit(
        "solutions/tiny/src/s02_two.rs",
        "if true { 7 } else { todo!() }",
        "todo!()",
    );
    kit.in_kit("verify tiny")
        .exits(0)
        .says("2 steps, 2 questions, 20 points; 4 wrong answers fail, 2 right ones pass");
    kit.edit_in_kit(
        "exercises/tiny/track.toml",
        "name = 'two'",
        "name = 'two'\nneeds = ['one']",
    );
    kit.in_kit("verify tiny")
        .exits(1)
        .says("two passes, although its `needs` lists that step");
}

/// A kit with the tiny track, in which both steps are sound.
fn kit_with_a_track() -> Fixture {
    let kit = Fixture::with_kit();
    add_a_track(&kit);
    kit.edit_in_kit(TWO, "if true { 7 } else { todo!() }", "todo!()");
    kit
}

#[test]
fn verify_lists_every_fault_at_once() {
    let kit = kit_with_a_track();
    kit.edit_in_kit("docs/src/SUMMARY.md", "s02_two.md", "x.md");
    std::fs::remove_file(kit.path("kit/docs/src/tiny/s02_two.md")).unwrap();
    let prediction = "## Predict\n\n<div class=\"predict\">\n\nWhy?\n\n</div>\n";
    kit.edit_in_kit("docs/src/tiny/s01_one.md", "## Predict", prediction);
    kit.edit_in_kit(TWO, "\n7\n", "\nlet spare = 1; 8\n");
    let extra = "\n// BEGIN ANSWER\npub fn extra() {}\n// END ANSWER\n";
    kit.write_in_kit(TWO, kit.read_in_kit(TWO) + extra);
    kit.write_in_kit("solutions/tiny/variants/s02_two/wrong.toml", "wrung = 1");
    kit.edit_in_kit("solutions/tiny/variants/s01_one/sum.rs", "4", "5");
    let run = kit.in_kit("verify tiny").exits(1);
    assert_eq!(run.stdout.matches("unused variable").count(), 1);
    run.says("tiny is not sound")
        .says("docs/src/tiny/s02_two.md is missing")
        .says("tiny/two: docs/src/SUMMARY.md does not list its chapter")
        .says("in docs/src/tiny/s01_one.md, the prediction on line")
        .says("only its reference has `pub fn extra(")
        .says("cannot use solutions/tiny/variants/s02_two/wrong.toml")
        .says("with every step solved, two fails in")
        .says("s01_one/sum.rs fails in");
}

#[test]
fn verify_names_each_file_that_keeps_a_track_from_being_built() {
    let kit = kit_with_a_track();
    kit.edit_in_kit(ONE, "// END ANSWER", "");
    kit.edit_in_kit(TWO, "-> u8", "->");
    kit.edit_in_kit("solutions/tiny/src/lib.rs", "pub mod s02_two;", "");
    kit.in_kit("verify tiny")
        .exits(1)
        .says("s01_one.rs, line 2: `// BEGIN ANSWER` is never ended")
        .says("s02_two.rs:1 is not valid Rust")
        .says("solutions/tiny/src/lib.rs needs the line `pub mod s02_two;`")
        .says("no test was run");
    kit.in_kit("stubs --write").exits(2).says("Correct it, or");
}

#[test]
fn the_house_style_is_advice_unless_the_track_asks_for_it() {
    let kit = kit_with_a_track();
    kit.edit_in_kit(MANIFEST, "points = 10", "points = 11");
    kit.edit_in_kit(MANIFEST, "hints = ['a', 'b']", "");
    kit.edit_in_kit(ONE, "todo!()", "0");
    // A stub leaves this import unused, and that is no warning.
    kit.edit_in_kit(TWO, "\n7\n", "\nmax(7, 0)\n");
    kit.edit_in_kit(TWO, "pub fn", "use std::cmp::max;\npub fn");
    kit.edit_in_kit("docs/src/tiny/s01_one.md", "## Predict", "## Devinez");
    kit.edit_in_kit("docs/src/tiny/s02_two.md", "minute.*", "minute, 3 points.*");
    std::fs::remove_dir_all(kit.path("kit/solutions/tiny/variants")).unwrap();
    let lists_all = |run: Run| {
        run.says("it is worth 21, not 20")
            .says("add \"exercises/tiny\" to `members`")
            .says("one: it has fewer than two hints")
            .says("one: its stub has no `todo!()`")
            .says("one: its chapter has no prediction")
            .says("two: its chapter states points")
            .says("one, two: its variants need two mistakes")
    };
    lists_all(kit.in_kit("verify tiny").exits(0)).says("which you may ignore");
    kit.edit_in_kit(MANIFEST, "order", "house_style = true\norder");
    lists_all(kit.in_kit("verify tiny").exits(1)).says("tiny is not in the house style");
}

#[rstest]
#[case(
    "wrong.toml",
    "new = '6'",
    "new = '7 + 0'",
    "the mistake \"M6\" passes the step's tests"
)]
#[case(
    "wrong.toml",
    "new = '6'",
    "new = 'six'",
    "the mistake \"M6\" does not compile"
)]
#[case(
    "wrong.toml",
    "'is 7'",
    "'is odd'",
    "should be explained by \"is odd\""
)]
#[case("sum.rs", "3 + 4", "3 + 5", "sum.rs fails in")]
#[case("sum.rs", "3 + 4", "7", "sum.rs is the reference's code")]
fn verify_refuses_a_variant(
    #[case] file: &str,
    #[case] old: &str,
    #[case] new: &str,
    #[case] why: &str,
) {
    let kit = Fixture::with_kit();
    add_a_track(&kit);
    kit.edit_in_kit(&format!("solutions/tiny/variants/s01_one/{file}"), old, new);
    kit.in_kit("verify tiny/one").exits(1).says(why);
}

#[test]
fn stubs_finds_an_edit_and_replaces_it_without_losing_it() {
    let kit = Fixture::with_kit();
    kit.in_kit("stubs").exits(0);
    let path = "exercises/werewolf/src/s03_role.rs";
    let edited = kit.read_in_kit(path) + "// my note\n";
    kit.write_in_kit(path, &edited);
    kit.in_kit("stubs").exits(1).says(path);
    kit.in_kit("stubs --write").exits(0);
    kit.in_kit("stubs").exits(0);
    let mut copies = std::fs::read_dir(kit.path("kit/.menagerie/replaced")).unwrap();
    let copy = copies.next().unwrap().unwrap().path().join(path);
    assert_eq!(std::fs::read_to_string(copy).unwrap(), edited);
}
