//! Every failure can be seen, and looked into.

use pretty_assertions::assert_eq;

use crate::fixture::TestKit;

fn with_a_wrong_harvester() -> TestKit {
    let kit = TestKit::fresh();
    kit.solve(&["food_costs", "harvester_ant"]);
    let wrong = "print!(\"gathering\"); context.colony.store(Food(2));";
    kit.edit("harvester_ant", "context.colony.store(Food(1));", wrong);
    kit
}

#[test]
fn a_failure_prints_the_command_that_shows_its_scene_with_the_prints_in_place() {
    let kit = with_a_wrong_harvester();
    let report = kit.run("check ants").exits(1).stdout;
    let (_, rest) = report.split_once("see it    cargo xtask ").unwrap();
    let scene = kit.run(rest.lines().next().unwrap()).exits(1).stdout;
    insta::assert_snapshot!(scene);
}

#[test]
fn a_test_that_passes_exits_as_its_step_does_and_a_wrong_name_lists_the_right_ones() {
    let kit = with_a_wrong_harvester();
    let run = kit.run("check food_costs --test nothing").exits(2);
    let name = run.stderr.lines().last().unwrap().trim();
    kit.run(&format!("check food_costs --test {name}"))
        .exits(0)
        .says("This test passes");
    kit.run("check ants --test a").exits(2).says("needs a step");
    kit.append("harvester_ant", "fn");
    kit.run("check harvester_ant --test a")
        .exits(1)
        .says("does not compile");
}

#[test]
fn a_step_that_waits_shows_its_rule_its_values_and_the_likely_cause() {
    let kit = TestKit::solved();
    kit.remove_references();
    kit.edit(
        "engine_loop",
        "{number} : {sentence}",
        "{number}: {sentence}",
    );
    let run = kit
        .run("check full_day")
        .exits(1)
        .says("waits for engine_loop");
    run.says("rule ")
        .says("expected")
        .says("actual")
        .says("It may be werewolf/engine_loop");
}

#[test]
fn a_name_that_a_stub_hides_comes_with_that_reason() {
    let kit = TestKit::solved();
    kit.append("startup", "pub fn mine() -> u8 { \"\" }");
    kit.append("engine_loop", "fn f() -> u8 { crate::s01_startup::mine() }");
    let run = kit.run("check engine_loop").exits(1);
    run.says("cannot find `mine` because")
        .says("s01_startup.rs");
}

#[test]
fn the_compilers_help_for_a_provided_type_can_be_followed() {
    let kit = TestKit::fresh();
    kit.solve(&["food_costs", "harvester_ant"]);
    kit.edit("harvester_ant", "store(Food(1))", "store(1)");
    let run = kit.run("check harvester_ant").exits(1);
    run.says("store(crate::Food(1))").never_says("provided::");
    // This is what plain cargo suggests.
    kit.edit(
        "harvester_ant",
        "store(1)",
        "store(provided::units::Food(1))",
    );
    let run = kit.run("check harvester_ant").exits(1);
    run.says("Start the path with `crate::`")
        .never_says("cargo add` cannot");
    kit.edit("harvester_ant", "provided::units::", "crate::");
    kit.run("check harvester_ant").exits(0);
}

#[test]
fn the_students_own_tests_are_shown_apart_and_change_no_mark() {
    let kit = TestKit::solved();
    let before = kit.verdicts("werewolf").mark();
    let tests = "#[cfg(test)]\nmod tests {\n#[test] fn right() {}\n\
                 #[test] fn wrong() { println!(\"here\"); assert_eq!(1 + 1, 3) }\n\
                 #[test] fn endless() { loop {} }\n#[test] #[ignore] fn slow() {}\n\
                 #[test] #[should_panic] fn panics() { panic!() }\n}";
    kit.append("startup", tests);
    kit.append("role", "#[test] fn broken() { no_such_function() }");
    kit.append("vote", "#[test] fn written_first() {}");
    kit.write(
        "exercises/werewolf/src/helpers.rs",
        "#[test] fn of_a_helper() {}",
    );
    kit.run("check startup --test wrong")
        .exits(0)
        .says("│here")
        .says("left: 2")
        .never_says("endless");
    kit.run("check werewolf")
        .exits(0)
        .says("Your own tests")
        .says("✓ s01_startup::tests::right")
        .says("✓ s01_startup::tests::panics")
        .says("✗ s01_startup::tests::wrong")
        .says("│here")
        .says(&kit.place_of("startup", "fn wrong"))
        .says("endless loops without end")
        .says("✓ s11_vote::written_first")
        .says("✓ helpers::of_a_helper")
        .says("no_such_function")
        .never_says("slow");
    assert_eq!(kit.verdicts("werewolf").mark(), before);
}

#[test]
fn next_stays_on_the_track_that_was_saved_last_and_ends_with_play_and_submit() {
    let kit = TestKit::fresh();
    kit.solve(&["startup"]);
    kit.run("check").says("Next: start werewolf/engine_loop");
    kit.solve(&["food_costs"]);
    kit.run("check").says("Next: start ants/harvester_ant");
    kit.solve(&kit.step_names("sorting", false));
    kit.run("check")
        .says("Next: start sorting/catch_bugs")
        .says("cargo xtask submit sorting");
    kit.solve(&kit.step_names("sorting", true));
    let run = kit.run("check").exits(0).never_says("Next:");
    run.says("cargo xtask play sorting")
        .says("cargo xtask submit sorting");
}

#[test]
fn a_pass_comes_with_remarks_on_the_design_and_a_failure_does_not() {
    let kit = with_a_wrong_harvester();
    kit.remove_references();
    let start = |step| {
        let words = kit.step(step).remarks[0].split(' ').take(5);
        words.collect::<Vec<_>>().join(" ")
    };
    kit.run("check food_costs").says(&start("food_costs"));
    kit.run("check harvester_ant").never_says("Remarks");
    kit.edit("harvester_ant", "Food(2)", "Food(1)");
    kit.run("check").says(&start("harvester_ant"));
}
