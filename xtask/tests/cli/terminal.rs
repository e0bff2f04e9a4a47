//! Games and `watch` in a terminal: whatever happens, it is given back.

use rstest::rstest;

use crate::fixture::TestKit;
use crate::pty::Session;

const LEAVE_SCREEN: &str = "\x1b[?1049l";

fn start(kit: &TestKit, arguments: &str) -> Session {
    // In a session of its own, the program cannot find the terminal that runs these tests.
    let mut command = kit.command_through(&["setsid", "--wait"], arguments);
    command.env("TERM", "xterm");
    Session::start(command)
}

/// Minesweeper, in which a left click first runs `code`.
fn game_with(code: &str) -> (TestKit, Session) {
    let kit = TestKit::fresh();
    kit.solve(&["game_end"]);
    kit.edit(
        "game_end",
        "open(terrain, position);",
        &format!("{code} open(terrain, position);"),
    );
    let mut session = start(&kit, "play minesweeper --mines 0");
    session.sees("q quit").types(" ");
    (kit, session)
}

#[test]
fn a_game_shows_the_students_prints_and_quits() {
    let (_kit, mut session) = game_with("println!(\"clicked{}\", dbg!(position.row));");
    session
        .sees("won!")
        .sees("clicked4")
        .types("q")
        .sees(LEAVE_SCREEN)
        .ends_tidily_with(0);
}

#[test]
fn a_panic_is_told_after_the_screen_is_given_back() {
    let (kit, mut session) = game_with("assert!(position.row > 99, \"boom\");");
    let message = format!(
        "minesweeper/game_end panicked at {}",
        kit.place_of("game_end", "boom")
    );
    session
        .sees(LEAVE_SCREEN)
        .sees(&message)
        .ends_tidily_with(1);
}

#[test]
fn ctrl_c_gets_out_of_an_endless_loop() {
    let (_kit, mut session) = game_with("while position.row < 99 {}");
    session
        .types("\x03")
        .sees(LEAVE_SCREEN)
        .ends_tidily_with(130);
}

#[rstest]
#[case::the_stack("fn dive(n: u64) -> u64 { std::hint::black_box(dive(n + 1)) } dive(0);")]
#[case::the_heap("std::hint::black_box(vec![0_u8; 2 << 30]);")]
fn a_game_that_exhausts(#[case] code: &str) {
    let (_kit, mut session) = game_with(code);
    session
        .sees(LEAVE_SCREEN)
        .sees("The game died")
        .ends_tidily_with(1);
}

#[test]
fn watch_has_keys_for_hint_next_list_play_and_quit() {
    let kit = TestKit::fresh();
    let mut session = start(&kit, "watch werewolf");
    session.sees("s01_startup.md").sees("q quit");
    session.types("h").sees("1 of 3").sees("q quit");
    kit.solve(&["startup"]);
    session.sees("passed").sees("Mark: 2.5 / 20").sees("q quit");
    session.types("n").sees("s02_engine_loop.md").sees("q quit");
    session.types("l").sees("victory").sees("q quit");
    session
        .types("p")
        .sees("? help")
        .types("q")
        .sees(LEAVE_SCREEN)
        .sees("h hint");
    session.types("q").ends_tidily_with(0);
}

#[test]
fn colour_is_for_a_terminal_that_wants_it() {
    let kit = TestKit::fresh();
    for (variable, value, first_bytes) in [
        ("CLICOLOR", "1", "\x1b[1mWelcome"),
        ("NO_COLOR", "1", "Menagerie!\r\n"),
        ("TERM", "dumb", "Menagerie!\r\n"),
    ] {
        let mut command = kit.command("check");
        command
            .env_remove("NO_COLOR")
            .envs([("TERM", "xterm"), ("CI", "true"), (variable, value)]);
        Session::start(command)
            .sees(first_bytes)
            .ends_tidily_with(0);
    }
}

#[test]
fn a_game_ends_when_its_terminal_goes_without_a_signal() {
    let kit = TestKit::fresh();
    // With no controlling terminal, the game gets no SIGHUP.
    let mut command = kit.command_through(&["setsid", "--wait"], "play ants --solutions");
    command.env("TERM", "xterm");
    let (mut terminal, mut child) = crate::pty::spawn_in_terminal(command, 100, 30);
    let (mut seen, mut byte) = (Vec::new(), [0]);
    while !seen.ends_with(b"quit") {
        std::io::Read::read_exact(&mut terminal, &mut byte).unwrap();
        seen.push(byte[0]);
    }
    drop(terminal);
    assert!(!child.wait().unwrap().success());
}
