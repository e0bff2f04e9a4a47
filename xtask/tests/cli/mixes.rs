//! Each step is judged on its own merits.

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::json;

use crate::fixture::TestKit;

const ATTACH: &str = "self.slots[phase.0] = Some(behavior);";

#[rstest]
#[case::a_typo(ATTACH, "self.slot[phase.0] = Some(behavior);", "no field `slot`")]
#[case::an_open_bracket(ATTACH, "if true {", "unclosed delimiter")]
#[case::a_private_method("pub fn attach", "fn attach", "pub fn attach(&mut self, phase: Phase")]
#[case::a_new_parameter(
    "pub fn attach(&mut self,",
    "pub fn attach(&mut self, _: u8,",
    "Yours is different"
)]
#[case::a_lost_derive("#[derive(Default)]", "", "#[derive(Default)] on Behaviors")]
#[case::unsafe_code(ATTACH, "unsafe {}", "uses `unsafe`, which is refused")]
#[ignore = "slow"]
fn a_file_that_does_not_compile_leaves_17(#[case] old: &str, #[case] new: &str, #[case] why: &str) {
    let kit = TestKit::solved();
    kit.edit("role_attach", old, new);
    let before = kit.read(&kit.step("role_attach").exercise());
    let verdicts = kit.run("check --json").exits(1).says(why).verdicts();
    assert_eq!(verdicts.mark(), 17.0);
    assert_eq!(verdicts.with_status("compile_error"), ["role_attach"]);
    assert_eq!(
        verdicts.step("full_day")["held_back_by"],
        json!(["werewolf/role_attach"])
    );
    assert_eq!(kit.read(&kit.step("role_attach").exercise()), before);
}

#[test]
fn emptied_and_deleted_files_cost_only_their_points() {
    let kit = TestKit::solved();
    kit.write(&kit.step("role").exercise(), "// nothing\n");
    std::fs::remove_file(kit.path(&kit.step("startup").exercise())).unwrap();
    kit.run("check")
        .exits(1)
        .says("role 0 / 2 the file is empty")
        .says("startup 0 / 2.5 the file is missing")
        .says("Mark: 15.5 / 20");
}

#[test]
fn a_wrong_step_is_named_by_those_that_it_breaks() {
    let kit = TestKit::solved();
    kit.edit(
        "behaviors",
        "narrate(player, \"désigne une victime",
        "narrate(player, \"mord",
    );
    kit.run("check")
        .says("Mark: 19 / 20")
        .says("werewolf/behaviors still breaks role_behaviors, full_day.");
    kit.run("check full_day").exits(0);
}

#[test]
fn a_later_step_that_loops_costs_the_earlier_ones_nothing() {
    let kit = TestKit::solved();
    kit.edit("role_attach", "#[derive(Default)]", "");
    kit.append(
        "role_attach",
        "impl Default for Behaviors { fn default() -> Self { loop {} } }",
    );
    let verdicts = kit.verdicts("");
    assert_eq!(verdicts.mark(), 17.0);
    assert_eq!(verdicts.with_status("failed"), ["role_attach"]);
}

#[test]
fn the_last_step_can_be_done_first() {
    let kit = TestKit::fresh();
    kit.solve(&["full_day"]);
    assert_eq!(kit.run("check --json").exits(0).verdicts().mark(), 2.5);
}

#[test]
fn nothing_can_be_borrowed_from_a_later_reference() {
    let kit = TestKit::fresh();
    let borrowed = "let mut day = Transcript::new(); crate::s09_full_day::exam(&mut day); \
                    out.say(&day.lines()[0])";
    kit.edit(
        "engine_loop",
        "todo!(\"return the four sentences\")",
        "[\"\"; 4]",
    );
    kit.edit("startup", "todo!(\"say the banner\")", borrowed);
    assert_eq!(kit.verdicts("").mark(), 0.0);
}

#[test]
fn a_step_is_tried_alone_when_a_passing_step_breaks_it() {
    let kit = TestKit::solved();
    // Only the whole day seats seven players, so step 1's own tests cannot see this.
    kit.edit(
        "startup",
        "Engine::new(phases, players);",
        "Engine::new(if players.len() == 7 { Vec::new() } else { phases }, players);",
    );
    let verdicts = kit.verdicts("full_day");
    assert_eq!(verdicts.with_status("passed"), ["full_day"]);
    assert_eq!(
        verdicts.step("full_day")["held_back_by"],
        json!(["werewolf/startup"])
    );
}

#[rstest]
#[case::another_file("role_attach", ATTACH, "oops", 17.0)]
#[case::a_syntax_error_beside_it("startup", "banner(out);", "banner(out)", 17.5)]
#[case::a_loop_beside_it("startup", "self.run_day(out);", "loop {}", 18.5)]
#[ignore = "slow"]
fn a_helper_outlives(#[case] step: &str, #[case] old: &str, #[case] new: &str, #[case] mark: f64) {
    let kit = TestKit::solved();
    kit.append(
        "startup",
        "impl Engine { pub fn morning() -> crate::Phase { crate::Phase(3) } }",
    );
    kit.edit(
        "role_behaviors",
        "Phase::MORNING",
        "crate::Engine::morning()",
    );
    kit.edit(step, old, new);
    assert_eq!(kit.verdicts("").mark(), mark);
}

#[test]
fn two_helpers_that_clash_cost_nothing_and_are_reported() {
    let kit = TestKit::fresh();
    kit.solve(&["startup", "engine_loop", "role", "turns"]);
    for step in ["startup", "turns"] {
        kit.append(step, "impl Engine { pub fn helper(&self) {} }");
    }
    kit.run("check")
        .exits(0)
        .says("Mark: 9 / 20")
        .says("duplicate definitions");
}

#[rstest]
#[case::a_file("use std::include_str as read; pub const A: &str = read!(\"../track.toml\");")]
#[case::a_source_file("use std::include as read; read!(\"../track.toml\");")]
#[case::a_variable("use std::env as read; pub const A: &str = read!(\"PATH\");")]
fn a_renamed_macro_reads_nothing_either(#[case] code: &str) {
    let kit = TestKit::fresh();
    kit.solve(&["startup", "role"]);
    let manifest = kit.path("exercises/werewolf/track.toml");
    kit.append(
        "role",
        &code.replace("\"../track.toml\"", &format!("{manifest:?}")),
    );
    kit.run("check")
        .exits(1)
        .says("which is refused")
        .says("Mark: 2.5 / 20");
}

#[test]
fn without_references_a_step_is_blocked_only_by_what_it_needs() {
    let kit = TestKit::solved();
    kit.remove_references();
    kit.edit("role_attach", ATTACH, "oops");
    kit.edit("turns", "role.execute(self, phase, name, out);", "");
    let verdicts = kit.verdicts("");
    assert_eq!(verdicts.with_status("compile_error"), ["role_attach"]);
    assert_eq!(verdicts.with_status("failed"), ["turns"]);
    assert_eq!(
        verdicts.with_status("blocked"),
        ["role_behaviors", "full_day"]
    );
    kit.run("check --solutions")
        .exits(2)
        .says("basics/fare was handed out without its solution");
}

#[test]
fn the_librarys_sort_earns_nothing_where_the_step_asks_for_ones_own() {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord", "sort_heures", "merge_sort"]);
    kit.edit(
        "merge_sort",
        "let second_half",
        "items.sort(); let second_half",
    );
    kit.run("check sorting")
        .exits(1)
        .says("uses `sort`, which is refused")
        .says("Mark: 10 / 20");
}

#[test]
fn a_recursive_clearing_earns_full_marks_and_bonus_steps_are_optional() {
    let kit = TestKit::fresh();
    let steps = kit.step_names("minesweeper", false);
    kit.solve(&steps);
    let recursive =
        "fn spread(t: &mut TerrainMine, p: Position) { for n in t.size().neighbours(p) {
        if t.case_mut(n).propagate() == Spread::ToNeighbours { spread(t, n); } } }";
    kit.append("case_vide_propagation", recursive);
    kit.edit(
        "case_vide_propagation",
        "spreading.push_back(position);",
        "spread(terrain, position);",
    );
    kit.run("check minesweeper")
        .exits(0)
        .says("Mark: 20 / 20")
        .says("not started (bonus)");
    kit.solve(&["chord"]);
    kit.run("check minesweeper")
        .exits(0)
        .says("Mark: 20 / 20, and 1 in bonus");
}

/// A check may build the steps and their tests as one crate. No step can tell.
#[rstest]
#[case::a_private_item("pub fn sort_heures", "pub(crate) fn sort_heures", 6.0)]
#[case::code_for_tests("heures.sort();", "if cfg!(test) { heures.sort() }", 8.0)]
#[case::a_lint_for_tests("heures.sort();", "#[deny(unused)] let a = heures.sort();", 10.0)]
#[case::the_crates_own_name("use crate::", "use sorting::", 6.0)]
#[case::the_tests_support("heures.sort();", "crate::step_tests::support::heure(\"\");", 6.0)]
#[case::the_tests_libraries("heures.sort();", "harness::probe::close();", 6.0)]
#[ignore = "slow"]
fn a_step_is_a_library_to_its_tests(#[case] old: &str, #[case] new: &str, #[case] mark: f64) {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord", "sort_heures"]);
    kit.edit("sort_heures", old, new);
    assert_eq!(kit.verdicts("sorting").mark(), mark);
}
