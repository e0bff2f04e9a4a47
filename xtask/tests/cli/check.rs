//! What a student sees, and the contract that scripts rely on.

use std::process::Stdio;

use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::json;

use crate::fixture::{Run, TestKit};

#[test]
fn a_new_student_is_welcomed_and_nothing_is_built() {
    let kit = TestKit::fresh().with_own_cache();
    insta::assert_snapshot!(kit.run("check").exits(0).stdout);
    assert!(!kit.path("target").exists());
    kit.run("check werewolf").exits(1).says("Mark: 0 / 20");
    kit.run("check werewolf/1").exits(1).says("not started");
}

#[test]
fn the_mark_rises_step_by_step_from_0_to_20() {
    let kit = TestKit::fresh();
    let steps = kit.step_names("werewolf", false);
    let mut marks = vec![kit.verdicts("").mark()];
    for count in 1..=steps.len() {
        kit.solve(&steps[..count]);
        let verdicts = kit.run("check --json").exits(0).verdicts();
        assert_eq!(verdicts.with_status("passed"), steps[..count]);
        marks.push(verdicts.mark());
    }
    assert_eq!(
        marks,
        [0.0, 2.5, 4.0, 6.0, 9.0, 12.0, 13.5, 16.5, 17.5, 20.0]
    );
    kit.run("check werewolf").exits(0).says("Mark: 20 / 20");
}

#[test]
fn a_failure_shows_the_rule_the_values_the_line_and_the_students_output() {
    let kit = TestKit::fresh();
    kit.solve(&["startup", "engine_loop", "role"]);
    let noisy = "let unused = 1;\n        println!(\"hello\");\n        dbg!(phase.0);\n        \
                 out.say(format!(\" {player}";
    kit.edit("role", "out.say(format!(\"  {player}", noisy);
    let mut check = kit.command("check");
    let run = Run::of(check.env("RUST_BACKTRACE", "full")).exits(1);
    // The wording of the warning itself belongs to the compiler's version.
    let (marks, rest) = run.stdout.split_once("  warning: unused variable").unwrap();
    let failure = &rest[rest.find('✗').unwrap()..];
    insta::assert_snapshot!(format!("{marks}  (the warning)\n\n{failure}").replace('\\', "/"));
}

#[test]
fn only_finished_code_gets_a_warning_for_what_it_leaves_unused() {
    let kit = TestKit::fresh();
    kit.edit("startup", "todo!(\"say the banner\")", "");
    let warnings = || kit.verdicts("startup").step("startup")["warnings"].clone();
    let on_banner = warnings();
    assert_eq!(on_banner.as_array().unwrap().len(), 1, "{on_banner}");
    assert!(on_banner[0].as_str().unwrap().contains("pub fn banner"));

    kit.append("startup", "fn spare() {}");
    assert_eq!(warnings(), on_banner);
    kit.solve(&["startup"]);
    kit.append("startup", "fn spare() {}");
    assert!(warnings()[0].as_str().unwrap().contains("fn spare"));
}

#[test]
fn a_half_written_step_keeps_its_points_and_is_no_crash() {
    let kit = TestKit::fresh();
    let banner = "out.say(\"---- démarrage du jeu ----\"); println!(\"\\x1b[2Jhi\")";
    kit.edit("startup", "todo!(\"say the banner\")", banner);
    kit.run("check")
        .exits(1)
        .says("startup 1 / 2.5 not written yet")
        .says(&kit.place_of("startup", "todo!(\"build an Engine"))
        .says("Your output, in werewolf/startup printed │\\u{1b}[2Jhi")
        .never_says("panic");
}

#[test]
fn a_panic_points_at_its_line() {
    let kit = TestKit::fresh();
    kit.solve(&["role_attach"]);
    kit.edit("role_attach", "<= phase.0", "< phase.0");
    kit.run("check RoleAttach")
        .exits(1)
        .says("index out of bounds")
        .says(&kit.place_of("role_attach", "self.slots[phase.0]"));
}

#[test]
fn a_call_into_a_later_step_is_not_that_steps_todo() {
    let kit = TestKit::solved();
    kit.edit("turns", "role.execute(", "role.act(");
    kit.run("check turns")
        .exits(1)
        .says("calls a later step")
        .says(&kit.place_of("turns", "fn play_turns"))
        .never_says("todo!");
}

#[rstest]
#[case::the_day_first("self.run_day(out); banner(out);", "nothing said before")]
#[case::no_day("banner(out); self.days_played += 1;", "no call of `run_day`")]
fn a_slip_in_play_is_caught_in_its_own_step(#[case] body: &str, #[case] why: &str) {
    let kit = TestKit::fresh();
    kit.solve(&["startup"]);
    kit.edit("startup", "banner(out);\n        self.run_day(out);", body);
    kit.run("check startup").exits(1).says(why);
}

#[test]
fn the_json_keeps_its_contract() {
    let kit = TestKit::fresh();
    let verdicts = kit.run("check role --solutions --json").exits(0).verdicts();
    assert_eq!(verdicts.0["schema"], 1);
    assert_eq!(verdicts.with_status("passed"), ["role"]);
    let step = verdicts.step("role");
    let fields = json!([step["bonus"], step["points"], step["max_points"]]);
    assert_eq!(fields, json!([false, 2, 2]));
    let test = &step["tests"][0];
    assert!(
        test["name"]
            .as_str()
            .unwrap()
            .starts_with("s03_role::execute::")
    );
    assert_eq!(
        json!([test["status"], test["message"]]),
        json!(["passed", null])
    );
}

#[test]
fn the_environment_changes_no_verdict_and_no_snapshot() {
    let kit = TestKit::fresh();
    kit.solve(&["players"]);
    kit.edit("players", "insert(\"Grogu\"", "insert(\"Yoda\"");
    let snapshot = "tests/werewolf/snapshots/players_table.snap";
    let before = kit.read(snapshot);
    let mut check = kit.command("check --json");
    check.current_dir(kit.path("exercises/werewolf/src")).envs([
        ("INSTA_UPDATE", "always"),
        ("INSTA_FORCE_PASS", "1"),
        ("RUSTFLAGS", "-Cpanic=abort"),
    ]);
    assert_eq!(Run::of(&mut check).exits(1).verdicts().mark(), 1.0);
    assert_eq!(kit.read(snapshot), before);
}

#[test]
fn a_file_saved_by_notepad_gets_its_mark() {
    let kit = TestKit::fresh();
    kit.solve(&["startup"]);
    for step in ["startup", "engine_loop"] {
        let path = kit.step(step).exercise();
        let text = format!("\u{FEFF}{}", kit.read(&path).replace('\n', "\r\n"));
        kit.write(
            &path,
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        );
    }
    assert_eq!(kit.run("check --json").exits(0).verdicts().mark(), 2.5);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let kit = TestKit::fresh();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(kit.command("check").stdout(Stdio::from(writer))).exits(0);
    assert_eq!(run.stderr, "");
}

#[test]
fn usage_errors_exit_with_2_and_advice() {
    let kit = TestKit::fresh();
    kit.run("check role_atach")
        .exits(2)
        .says("Did you mean `werewolf/role_attach`?");
    kit.run("check --jsno").exits(2).says("--json");
    let outside = tempfile::tempdir().unwrap();
    Run::of(kit.command("check").current_dir(&outside))
        .exits(2)
        .says("not inside a Menagerie kit");
}

#[test]
fn a_damaged_kit_is_not_blamed_on_a_step() {
    let kit = TestKit::fresh();
    kit.solve(&["startup"]);
    kit.edit_file("tests/werewolf/support.rs", "pub fn table", "pub fn tble");
    kit.run("check").exits(2).says("git restore tests/werewolf");
    kit.edit_file(
        "exercises/werewolf/src/provided/phase.rs",
        "pub struct",
        "pub strct",
    );
    kit.run("check")
        .exits(2)
        .says("the provided code of werewolf does not compile");
}

#[test]
fn hints_come_one_at_a_time() {
    let kit = TestKit::fresh();
    kit.run("hint")
        .exits(0)
        .says("Hints for basics/fare")
        .never_says("2 of 3");
    kit.run("hint fare")
        .says("1 of 3")
        .says("2 of 3")
        .never_says("3 of 3");
    kit.run("hint role").never_says("2 of 3");
    kit.write(".menagerie/hints.json", "{ damaged");
    kit.run("hint fare").exits(0).never_says("2 of 3");
}

#[test]
fn an_ants_failure_shows_the_tunnel_before_and_after() {
    let kit = TestKit::fresh();
    kit.solve(&["food_costs", "fire_ant"]);
    kit.edit("fire_ant", "context.me.damage", "3");
    insta::assert_snapshot!(kit.run("check fire_ant").exits(1).stdout);
}

#[test]
fn the_bonus_is_capped_at_two() {
    let verdicts = TestKit::fresh()
        .run("check ants --solutions --json")
        .exits(0)
        .verdicts();
    assert_eq!(
        verdicts.0["tracks"],
        json!([{"id": "ants", "mark": 20, "max_mark": 20, "bonus": 2}])
    );
}
