use ants::PlaceId;
use insta::assert_snapshot;
use play_console::{Credits, Frame};

use super::*;

fn started(arguments: &[&str], credits: &str) -> Frame<AntsScreen> {
    let credits = Credits::parse(credits);
    Frame::new(
        AntsScreen::new(Plan::of(arguments, &credits).unwrap()),
        credits,
    )
}

fn game(options: &str, credits: &str) -> Frame<AntsScreen> {
    started(
        &format!("--seed 1 {options}")
            .split_whitespace()
            .collect::<Vec<_>>(),
        credits,
    )
}

#[test]
fn a_refused_move_says_why() {
    let mut frame = game("", "");
    frame.type_keys("\n2\n");
    assert_snapshot!(frame.text(80, 24));
}

#[test]
fn a_battle_shows_water_guards_boosts_effects_and_leaves() {
    let mut frame = game("--hive insane --tunnels 3 --moat 3 --food 200", "");
    for tunnel in 0..3 {
        for (name, place) in [
            ("queen", 1),
            ("thrower", 2),
            ("bodyguard", 2),
            ("slow", 3),
            ("stun", 5),
            ("stun", 6),
        ] {
            let is_wanted = tunnel == 0 || name != "queen";
            if is_wanted && (tunnel, name) != (2, "stun") {
                frame
                    .screen
                    .play(Move::Deploy(name, PlaceId { tunnel, place }));
            }
        }
    }
    frame.type_keys("nnnnnnn");
    frame.tick(FLIGHT_TIME / 2);
    assert_snapshot!(frame.text(80, 24));
}

#[test]
fn the_mouse_and_the_keys_play_the_same_game() {
    let mut by_keys = game("--food 9", "");
    by_keys.type_keys("3\n");
    by_keys.input(Input::Key(KeyCode::Right));
    by_keys.type_keys("\nx");
    let mut by_mouse = game("--food 9", "");
    by_mouse.text(80, 24);
    for (button, point) in [
        (Button::Left, (35, 3)),
        (Button::Left, (8, 8)),
        (Button::Left, (17, 7)),
        (Button::Right, (17, 9)),
    ] {
        by_mouse.input(Input::Mouse(button, point.into()));
    }
    assert_eq!(by_mouse.text(80, 24), by_keys.text(80, 24));
    assert!(
        by_keys
            .text(80, 24)
            .contains("wall removed from tunnel 0, place 1")
    );
}

#[test]
fn the_top_row_of_an_azerty_keyboard_chooses_ants_without_shift() {
    for (sign, number) in "&é\"'(-è_ç".chars().zip(1..) {
        let (mut azerty, mut qwerty) = (game("--food 9", ""), game("--food 9", ""));
        azerty.type_keys(&format!("5{sign}\n"));
        qwerty.type_keys(&format!("{number}\n"));
        assert_eq!(azerty.text(80, 24), qwerty.text(80, 24), "{sign}");
    }
}

#[test]
fn time_passes_only_after_space_and_an_undefended_game_is_lost() {
    let mut frame = game("", "");
    assert!(!frame.tick(TURN_TIME * 5));
    frame.type_keys(" ");
    let turns = (0..20).filter(|_| frame.tick(TURN_TIME)).count();
    assert_eq!(turns, 10);
    assert_snapshot!(frame.text(80, 24));
}

#[test]
fn a_saved_game_replays_to_the_same_screen() {
    let folder = tempfile::tempdir().unwrap();
    let mut frame = game("--hive insane --tunnels 3 --auto", "");
    frame.screen.save_in = folder.path().to_path_buf();
    frame.type_keys(&("w".to_string() + &"n".repeat(40) + "wn"));
    let saved = folder.path().join("ants-2.txt");
    let mut replay = started(&["--script", saved.to_str().unwrap()], "");
    replay.type_keys(&"n".repeat(40));
    assert!(frame.text(80, 24).contains("You won!"));
    assert_eq!(replay.text(80, 24), frame.text(80, 24));
}

#[test]
fn unwritten_ants_are_left_out_and_a_large_colony_scrolls() {
    let unwritten = [
        "wall_ant",
        "water",
        "containing",
        "bodyguard_ant",
        "queen_ant",
        "queen_rules",
        "slow_thrower_ant",
        "stun_thrower_ant",
    ]
    .map(|step| format!("{step}=unwritten"));
    let mut frame = game("--tunnels 20 --length 50", &unwritten.join(" "));
    frame.screen.walk(30, 12);
    frame.type_keys("\n");
    assert_snapshot!(frame.text(80, 24));
}

#[test]
fn the_help_fits() {
    let mut frame = game("", "");
    frame.type_keys("?");
    assert_snapshot!(frame.text(80, 24));
}

#[test]
fn an_insects_own_lines_and_shots_are_shown_and_never_obeyed() {
    let mut frame = game("--tunnels 3", "");
    let at = |tunnel, place| PlaceId { tunnel, place };
    let log = &mut frame.screen.session.game.colony.log;
    log.write("zap");
    log.write("\x1b[2Jtwo\nlines\t\u{202E}");
    log.draw_shot(at(0, 6), at(0, 0), '<');
    log.draw_shot(at(0, 1), at(2, 1), 'v');
    log.draw_shot(at(2, 4), at(2, 4), '\x1b');
    log.draw_shot(at(2, 5), at(2, 5), '\n');
    log.draw_shot(at(2, 6), at(2, 6), '🔥');
    log.draw_shot(at(1, 0), at(usize::MAX, usize::MAX), '!');
    frame.type_keys("n");
    frame.tick(FLIGHT_TIME / 2);
    assert_snapshot!(frame.text(80, 24));
    frame.tick(FLIGHT_TIME / 2);
    assert!(!frame.text(80, 24).contains(['<', '*']));
}

#[test]
fn the_mutants_join_the_full_hive_once_their_step_is_written() {
    let shown = game("--hive mutants", "").text(80, 24);
    assert!(
        shown.contains("Bees 21") && shown.contains("turn 4: 1M"),
        "{shown}"
    );
    let refusal = Plan::of(
        &["--hive", "mutants"],
        &Credits::parse("mutant_bees=unwritten"),
    )
    .unwrap_err();
    assert!(
        refusal.contains("not written yet: mutant_bees"),
        "{refusal}"
    );
}
