//! The file of helpers is judged with the steps, and a mistake in it costs only those that use it.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::fixture::TestKit;

const HELPERS: &str = "exercises/werewolf/src/helpers.rs";
const TITLE: &str = "pub fn title() -> &'static str {\n    \"---- démarrage du jeu ----\"\n}\n";
const COUNT: &str = "pub fn first() -> usize {\n    0\n}\n";

/// A solved kit in which `startup` uses the helper `title`, and `engine_loop` uses `first`.
fn with_helpers(helpers: &str) -> TestKit {
    let kit = TestKit::solved();
    kit.write(HELPERS, helpers);
    let banner = "out.say(\"---- démarrage du jeu ----\")";
    kit.edit("startup", banner, "out.say(crate::helpers::title())");
    kit.edit(
        "engine_loop",
        "Phase(number)",
        "Phase(number + crate::helpers::first())",
    );
    kit
}

#[test]
fn a_helper_serves_the_steps_and_an_edit_of_it_is_seen() {
    let kit = with_helpers(&format!("{TITLE}{COUNT}"));
    assert_eq!(kit.verdicts("werewolf").mark(), 20.0);
    kit.edit_file(HELPERS, "démarrage", "début");
    assert_eq!(kit.verdicts("werewolf").with_status("failed"), ["startup"]);
}

#[rstest]
#[case::a_type_error("pub fn title() -> &'static str {\n    3\n}\n", "mismatched types")]
#[case::an_open_bracket("pub fn title() -> &'static str {\n    (\"\"\n}\n", "delimiter")]
#[case::a_refusal(
    "pub fn title() -> &'static str {\n    unsafe { \"\" }\n}\n",
    "`unsafe`"
)]
fn a_broken_helper_costs_only_the_step_that_uses_it(#[case] title: &str, #[case] error: &str) {
    let kit = with_helpers(&format!("use crate::{{NoSuch, Phase}};\n{title}{COUNT}"));
    let verdicts = kit.verdicts("werewolf");
    assert_eq!(verdicts.with_status("compile_error"), ["startup"]);
    assert_eq!(verdicts.mark(), 17.5);
    assert_eq!(
        verdicts.step("startup")["doubts"][0]["kind"],
        "broken_helper"
    );
    let run = kit.run("check werewolf").exits(1);
    run.says("cannot find `title` because that helper is left out")
        .says(&format!("edit {HELPERS}"))
        .says(error);
}

#[test]
fn a_broken_helper_that_no_step_uses_is_shown_and_costs_nothing() {
    let kit = with_helpers(&format!("{TITLE}{COUNT}fn spare() -> u8 {{ \"\" }}\n"));
    let run = kit.run("check werewolf").exits(0).says("Mark: 20 / 20");
    run.says("Some of your helpers cannot be used")
        .says(&format!("{HELPERS}:7"));
}

#[test]
fn a_helper_that_reads_a_file_by_a_trick_is_left_out() {
    let kit = TestKit::solved();
    let trick = "macro_rules! call { ($name:ident) => { $name!(\"HOME\") } }\n\
                 pub const HOME: Option<&str> = call!(option_env);";
    kit.write(HELPERS, trick);
    let run = kit.run("check werewolf").exits(0).says("Mark: 20 / 20");
    run.says("read the variable HOME");
}

#[test]
fn a_panic_in_a_helper_points_at_its_line_even_beside_a_broken_one() {
    let first = "pub fn first() -> usize {\n    panic!(\"no\")\n}\n";
    let kit = with_helpers(&format!("fn spare() -> u8 {{ \"\" }}\n\n\n{TITLE}{first}"));
    let run = kit.run("check engine_loop").exits(1);
    run.says(&format!("where {HELPERS}:8"));
}

#[test]
fn a_helper_may_use_what_was_added_to_a_step_that_does_not_compile() {
    let first = "pub fn first() -> usize {\n    crate::s01_startup::zero()\n}\n";
    let kit = with_helpers(&format!("{TITLE}{first}"));
    kit.append(
        "startup",
        "pub fn zero() -> usize { 0 }\nfn wrong() -> u8 { \"\" }",
    );
    assert_eq!(kit.verdicts("werewolf").mark(), 17.5);
}

#[test]
fn the_librarys_sort_is_noticed_behind_a_helper() {
    let kit = TestKit::fresh();
    kit.solve(&["merge_sort"]);
    let helper = "pub fn tidy<T: Ord>(mut all: Vec<T>) -> Vec<T> {\n    all.sort();\n    all\n}";
    kit.write("exercises/sorting/src/helpers.rs", helper);
    kit.edit(
        "merge_sort",
        "    merged\n",
        "    crate::helpers::tidy(merged)\n",
    );
    let run = kit.run("check merge_sort --json");
    run.says("library's `sort`, at exercises/sorting/src/helpers.rs:2");
}
