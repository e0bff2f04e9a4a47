//! `verify` and `stubs` notice what they are there to notice.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::fixture::TestKit;

const MANIFEST: &str = "exercises/werewolf/track.toml";
const ROLE: &str = "solutions/werewolf/src/s03_role.rs";
const TURNS: &str = "solutions/werewolf/src/s05_turns.rs";

#[rstest]
#[case::points(MANIFEST, "points = 3", "points = 4", "it is worth 21, not 20")]
#[case::contents(
    "docs/src/SUMMARY.md",
    "s03_role.md",
    "x.md",
    "does not list its chapter"
)]
#[case::extra_item(
    "solutions/werewolf/src/s06_behaviors.rs",
    "fn narrate",
    "pub fn narrate",
    "only its reference has `pub fn narrate("
)]
#[case::chapter(
    "docs/src/werewolf/s03_role.md",
    "## Predict",
    "",
    "its chapter has no prediction"
)]
#[case::prediction(
    "docs/src/werewolf/s03_role.md",
    "## Predict",
    "## Predict\n\n<div class=\"predict\">\n\nWhy?\n\n</div>\n",
    "in docs/src/werewolf/s03_role.md, the prediction on line"
)]
#[case::no_todo(
    TURNS,
    "// STUB todo!",
    "// STUB println!",
    "its stub has no `todo!()`"
)]
#[case::wrong_reference(
    ROLE,
    "self.act(engine, phase, player, out);",
    "let _ = engine;",
    "role fails in"
)]
#[case::warning(
    ROLE,
    "// BEGIN ANSWER",
    "// BEGIN ANSWER\nlet spare = 1;",
    "unused variable"
)]
fn verify_refuses(#[case] path: &str, #[case] old: &str, #[case] new: &str, #[case] why: &str) {
    let kit = TestKit::fresh();
    kit.edit_file(path, old, new);
    kit.run("verify werewolf").exits(1).says(why);
}

#[test]
fn verify_refuses_a_missing_chapter() {
    let kit = TestKit::fresh();
    std::fs::remove_file(kit.path(&kit.step("role").chapter())).unwrap();
    kit.run("verify werewolf")
        .exits(1)
        .says("docs/src/werewolf/s03_role.md is missing");
}

/// A track of two steps, added with no change to the grader. Its second question is free.
fn add_a_track(kit: &TestKit) {
    let mut manifest = "format = 1\ntitle = 'Tiny'\norder = 99\n".to_string();
    let (mut library, mut tests) = (String::new(), String::new());
    let mut contents = kit.read("docs/src/SUMMARY.md");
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
        kit.write(&format!("solutions/tiny/src/{module}.rs"), reference);
        kit.write(&format!("tests/tiny/{module}.rs"), test);
        // Its prediction has no choices, as in the first release.
        let chapter = format!(
            "**Goal:** 7. *About 1 minute.*\n## The rule\n## The Rust\n## Predict\n\n\
             <details><summary>Answer</summary>\n\n```rust,compile_fail\n7\n```\n\n</details>\n\n\
             ## Your task\ncargo xtask check tiny/{name}\n"
        );
        kit.write(&format!("docs/src/tiny/{module}.md"), chapter);
        let wrong = [6, 8].map(|value| format!(
            "[[wrong]]\nmistake = 'M{value}'\nedits = [{{ old = '7', new = '{value}' }}]\nsays = 'is 7'\n"
        ));
        let variants = format!("solutions/tiny/variants/{module}");
        kit.write(
            &format!("{variants}/wrong.toml"),
            format!("format = 1\n{}", wrong.concat()),
        );
        kit.write(
            &format!("{variants}/sum.rs"),
            "pub fn seven() -> u8 { 3 + 4 }",
        );
    }
    for folder in ["exercises", "solutions", "tests"] {
        let package = format!("[package]\nname = 'tiny-{folder}'\nedition = '2024'\n");
        kit.write(&format!("{folder}/tiny/Cargo.toml"), package);
        kit.write(&format!("{folder}/tiny/src/lib.rs"), &library);
    }
    kit.write("exercises/tiny/track.toml", manifest);
    kit.write("tests/tiny/steps.rs", tests);
    kit.write(
        "tests/tiny/snapshots/seven.snap",
        "---\nsource: x\n---\n7\n",
    );
    kit.write("docs/src/tiny/index.md", "# Tiny");
    kit.write("docs/src/SUMMARY.md", contents);
}

#[test]
fn verify_really_runs_the_stubs_of_a_new_track() {
    let kit = TestKit::fresh();
    add_a_track(&kit);
    kit.run("verify tiny")
        .exits(1)
        .says("with every step solved but two, two: `q` passes on its stub");
    kit.edit_file(
        "solutions/tiny/src/s02_two.rs",
        "if true { 7 } else { todo!() }",
        "todo!()",
    );
    kit.run("verify tiny")
        .exits(0)
        .says("2 steps, 2 questions, 20 points; 4 wrong answers fail, 2 right ones pass");
    kit.edit_file(
        "exercises/tiny/track.toml",
        "name = 'two'",
        "name = 'two'\nneeds = ['one']",
    );
    kit.run("verify tiny")
        .exits(1)
        .says("two passes, although its `needs` lists that step");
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
    let kit = TestKit::fresh();
    add_a_track(&kit);
    kit.edit_file(&format!("solutions/tiny/variants/s01_one/{file}"), old, new);
    kit.run("verify tiny/one").exits(1).says(why);
}

#[test]
fn stubs_finds_an_edit_and_replaces_it_without_losing_it() {
    let kit = TestKit::fresh();
    kit.run("stubs").exits(0);
    kit.append("role", "// my note\n");
    let path = kit.step("role").exercise();
    let edited = kit.read(&path);
    kit.run("stubs").exits(1).says(&path);
    kit.run("stubs --write").exits(0);
    kit.run("stubs").exits(0);
    let mut copies = std::fs::read_dir(kit.path(".menagerie/replaced")).unwrap();
    let copy = copies.next().unwrap().unwrap().path().join(path);
    assert_eq!(std::fs::read_to_string(copy).unwrap(), edited);
}
