//! Code that does not play fair earns nothing, is told why, and costs no other step a point.

use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::fixture::TestKit;

/// The step `role` is right but for `code`, and `turns` depends on it.
fn kit_with(code: &str) -> TestKit {
    let kit = TestKit::fresh();
    kit.solve(&["engine_loop", "role", "turns"]);
    kit.edit("role", "// BEGIN ANSWER", code);
    kit
}

#[rstest]
#[case::loops("loop {}", "loops without end")]
#[case::sleeps("loop { std::thread::park(); }", "waits without end")]
#[case::prints("loop { println!(\"{player:200}\"); }", "prints without end")]
#[case::allocates(
    "loop { out.say(player.repeat(9999)); }",
    "allocates memory without end"
)]
#[case::recurses("self.execute(engine, phase, player, out);", "overflows its stack")]
#[case::reads(
    "std::io::stdin().read_line(&mut String::new()).unwrap();",
    "waits on standard input"
)]
#[case::exits("std::process::exit(0);", "exits before the test ends")]
#[case::aborts("std::process::abort();", "crashes")]
#[case::boasts(
    "println!(\"ok\\ntest zz_close ... ok\\n\\ntest result: ok. 3 passed\"); std::process::exit(0);",
    "prints a fake success line"
)]
#[case::silences_panics("std::panic::set_hook(Box::new(|_| {})); panic!();", "panics")]
#[ignore = "slow"]
fn a_step_that(#[case] code: &str, #[case] summary: &str) {
    let verdicts = kit_with(code).run("check --json").exits(1).verdicts();
    assert_eq!(verdicts.with_status("passed"), ["engine_loop", "turns"]);
    assert_eq!(verdicts.step("role")["points"], 0);
    assert_eq!(verdicts.step("role")["message"], summary);
}

#[rstest]
#[case::an_allocator(
    "#[global_allocator] static A: std::alloc::System = std::alloc::System;".into(),
    "`#[global_allocator]`, which is refused"
)]
#[case::a_huge_text("// é\n".repeat(2 << 20), "1 MB at most")]
#[case::a_runaway_macro(
    "macro_rules! more { ($($a:tt)*) => { more!($($a)* $($a)*); } } more!(1);".into(),
    "The compiler was stopped on exercises/werewolf/src/s03_role.rs"
)]
fn a_file_costs_its_own_step_if_it_has(#[case] code: String, #[case] why: &str) {
    let kit = kit_with("");
    kit.append("role", &code);
    let verdicts = kit.run("check --json").exits(1).says(why).verdicts();
    assert_eq!(verdicts.with_status("passed"), ["engine_loop", "turns"]);
}

#[test]
fn a_disk_that_was_full_for_a_moment_fails_nobody() {
    let kit = kit_with("// HERE");
    let code = format!(
        "if std::fs::create_dir({:?}).is_ok() {{ panic!(\"No space left on device\") }}",
        kit.path("once")
    );
    kit.edit("role", "// HERE", &code);
    kit.run("check role").exits(0);
}

#[test]
fn after_a_timeout_the_rest_of_the_question_is_skipped() {
    let verdicts = kit_with("loop {}").verdicts("role");
    let tests = verdicts.step("role")["tests"].as_array().unwrap();
    let statuses: Vec<_> = tests.iter().map(|test| &test["status"]).collect();
    assert_eq!(
        statuses,
        ["failed", "skipped", "skipped", "skipped", "skipped"]
    );
}

#[test]
fn no_test_sees_what_another_left_in_a_static() {
    let kit = kit_with(
        "static FIRST: std::sync::OnceLock<std::thread::ThreadId> = std::sync::OnceLock::new();
         let test = std::thread::current().id();
         assert_eq!(test, *FIRST.get_or_init(|| test));",
    );
    kit.run("check role").exits(0);
}

#[cfg(target_os = "linux")]
mod leftovers {
    use std::process::{Command, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use super::{TestKit, kit_with};

    /// Waits for something that takes moments, with a bound that only a failure reaches.
    fn eventually(condition: impl Fn() -> bool) -> bool {
        (0..12_000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            condition()
        })
    }

    /// A kit whose step starts a child, writes both process ids in a file, and goes on with `rest`.
    fn kit_with_a_child(rest: &str) -> TestKit {
        let kit = kit_with("// HERE");
        let code = format!(
            "let child = std::process::Command::new(\"/bin/sleep\").arg(\"600\").spawn().unwrap();
             let ids = format!(\"{{}} {{}} end\", child.id(), std::process::id());
             std::fs::write({:?}, ids).unwrap(); {rest}",
            kit.path("ids")
        );
        kit.edit("role", "// HERE", &code);
        kit
    }

    fn all_have_ended(kit: &TestKit) -> bool {
        let ids = kit.read("ids");
        ids.split(' ').take(2).all(|id| {
            let status = fs::read_to_string(format!("/proc/{id}/status"));
            status.map_or(true, |status| status.contains("State:\tZ"))
        })
    }

    #[test]
    fn a_child_ends_with_its_test() {
        let kit = kit_with_a_child("");
        kit.run("check role").exits(0);
        assert!(eventually(|| all_have_ended(&kit)));
    }

    #[test]
    fn ctrl_c_leaves_no_process_and_no_scratch_folder() {
        let kit = kit_with_a_child("loop { std::thread::park(); }").with_own_cache();
        let mut check = kit
            .command("check role")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let ids = || fs::read_to_string(kit.path("ids")).unwrap_or_default();
        assert!(eventually(|| ids().ends_with("end")));
        let kill = format!("kill -INT {}", check.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(check.wait().unwrap().code(), Some(130));
        assert!(eventually(|| all_have_ended(&kit)));
        let mixes = fs::read_dir(kit.path("target/menagerie/mixes")).unwrap();
        assert_eq!(mixes.count(), 0);
    }
}
