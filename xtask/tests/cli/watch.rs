//! `watch` in a terminal: where it starts, what it sees, and what fits.

use std::io::Read;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::fixture::TestKit;
use crate::pty::{Session, spawn_in_terminal};

const PROMPT: &str = "q quit";
const CLEAR: &str = "\x1b[2J";

fn command(kit: &TestKit, arguments: &str) -> Command {
    // In a session of its own, the program cannot find the terminal that runs these tests.
    let mut command = kit.command_through(&["setsid", "--wait"], arguments);
    command.env("TERM", "xterm");
    command.env_remove("VISUAL").env_remove("EDITOR");
    command
}

/// What is printed from the next clearing of the screen to the prompt.
fn view(session: &mut Session) -> String {
    let text = session.sees(CLEAR).until(PROMPT);
    text.rsplit(CLEAR).next().unwrap().to_string()
}

#[track_caller]
fn shows(session: &mut Session, texts: &[&str]) -> String {
    let view = view(session);
    assert!(texts.iter().all(|text| view.contains(text)), "{view}");
    view
}

/// Saves as an editor does, so that no half-written file is checked.
fn save(kit: &TestKit, path: &str, text: &str) {
    kit.write("saved.tmp", text);
    std::fs::rename(kit.path("saved.tmp"), kit.path(path)).unwrap();
}

#[test]
fn it_starts_on_its_target() {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord"]);
    for (target, chapter) in [
        ("sorting", "s02_sort_heures.md"),
        ("sorting/3", "s03_merge_sort.md"),
    ] {
        let mut session = Session::start(command(&kit, &format!("watch {target}")));
        shows(&mut session, &[chapter]);
    }
    kit.run("watch sortnig")
        .exits(2)
        .says("Did you mean `sorting`?");
}

#[test]
fn it_stays_on_the_track_that_was_edited_last() {
    let kit = TestKit::fresh();
    kit.append("startup", "an older mistake");
    let older = std::fs::File::options()
        .write(true)
        .open(kit.path(&kit.step("startup").exercise()));
    older.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    kit.solve(&["heure_ord", "sort_heures", "merge_sort", "catch_bugs"]);

    let mut session = Session::start(command(&kit, "watch"));
    let ending = [
        "Mark: 20 / 20",
        "xtask play sorting",
        "xtask submit sorting",
    ];
    shows(&mut session, &ending);
    shows(session.types("n"), &ending);
}

#[test]
fn a_step_that_is_broken_can_be_left_for_later() {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord", "catch_bugs"]);
    kit.append("sort_heures", "oops");
    let mut session = Session::start(command(&kit, "watch sorting"));
    shows(&mut session, &["s02_sort_heures.md"]);
    shows(session.types("n"), &["s03_merge_sort.md"]);
    shows(session.types("n"), &["s02_sort_heures.md"]);
}

#[test]
fn it_sees_the_helpers_and_the_playground() {
    let kit = TestKit::fresh();
    let mut session = Session::start(command(&kit, "watch sorting/2"));
    view(&mut session);
    save(
        &kit,
        "exercises/sorting/src/helpers.rs",
        "// Nothing yet.\n",
    );
    shows(&mut session, &["s02_sort_heures.md"]);

    let path = "exercises/field/src/my_species.rs";
    let right = kit.read(path);
    save(&kit, path, &format!("{right}const WRONG: u8 = \"\";\n"));
    shows(&mut session, &["my_species.rs does not compile", "E0308"]);
    save(&kit, path, &format!("{right}// Fixed.\n"));
    shows(&mut session, &["my_species.rs compiles", "play field"]);
}

#[test]
fn a_short_terminal_keeps_the_verdict_and_the_first_failure() {
    let kit = TestKit::fresh();
    kit.solve(&["startup"]);
    kit.edit(
        "startup",
        "out.say(\"---- dé",
        "let unused = 1; out.say(\"---- de",
    );
    let mut session = Session::of_size(command(&kit, "watch werewolf"), 80, 15);

    let short = shows(
        &mut session,
        &["1 startup", "expected", "actual", "Press m"],
    );
    assert!(
        short.lines().count() <= 15 && !short.contains("unused"),
        "{short}"
    );
    shows(
        session.types("m"),
        &["unused variable", "expected", "Mark:"],
    );
}

#[test]
fn e_opens_the_failing_line_without_a_shell() {
    let kit = TestKit::fresh();
    kit.solve(&["heure_ord"]);
    kit.append("heure_ord", "const WRONG: u8 = \"\";\n");
    kit.install("my tools/code", "printf '[%s]' \"$@\"");
    let mut command = command(&kit, "watch sorting");
    command.envs([
        ("VISUAL", "'my tools/code' $HOME; --wait"),
        ("EDITOR", "false"),
    ]);
    let mut session = Session::start(command);
    view(&mut session);

    let place = kit.place_of("heure_ord", "WRONG");
    session.types("e").sees(&format!("[$HOME;][-g][{place}]"));
    shows(&mut session, &["E0308"]);
    session.types("q").ends_tidily_with(0);
}

#[test]
fn e_says_what_to_open_when_the_editor_does_not_start() {
    let kit = TestKit::fresh();
    let mut command = command(&kit, "watch sorting");
    command.env("EDITOR", "./no-such-editor");
    let mut session = Session::start(command);
    view(&mut session);

    let place = kit.place_of("heure_ord", "todo!(\"");
    let advice = format!("variable EDITOR, or open {place} yourself");
    session.types("e").sees(&advice).sees(PROMPT);
    session.types("q").ends_tidily_with(0);
}

#[test]
fn it_exits_when_its_terminal_is_gone() {
    let kit = TestKit::fresh();
    let (mut terminal, mut child) = spawn_in_terminal(command(&kit, "watch sorting"), 80, 24);
    let (mut seen, mut byte) = (Vec::new(), [0]);
    while !seen.ends_with(PROMPT.as_bytes()) {
        terminal.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    drop(terminal);

    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < Duration::from_secs(60) {
        thread::sleep(Duration::from_millis(20));
    }
    let has_ended = child.try_wait().unwrap().is_some();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(has_ended);
}
