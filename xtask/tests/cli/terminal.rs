//! Games in a real pseudo-terminal: whatever happens, it is given back.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rstest::rstest;
use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::sandbox::Sandbox;

const LEAVE_SCREEN: &str = "\x1b[?1049l";

struct Session {
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    seen: Vec<u8>,
    child: Child,
}

impl Session {
    fn start(kit: &Sandbox, arguments: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(openpt(flags).unwrap());
        grantpt(&keyboard)
            .and_then(|()| unlockpt(&keyboard))
            .unwrap();
        let size = Winsize {
            ws_row: 30,
            ws_col: 100,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(&keyboard, size).unwrap();
        let terminal = || File::from(ioctl_tiocgptpeer(&keyboard, flags).unwrap());
        // In a session of its own, the game cannot find the terminal that runs these tests.
        let mut command = kit.command_through(&["setsid", "--wait"], arguments);
        command
            .env("TERM", "xterm")
            .stdin(terminal())
            .stdout(terminal())
            .stderr(terminal());
        let child = command.spawn().unwrap();

        let (sender, screen) = mpsc::channel();
        let mut output = keyboard.try_clone().unwrap();
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        Self {
            keyboard,
            screen,
            seen: Vec::new(),
            child,
        }
    }

    /// Reads until `text` comes, and forgets all up to it. Only a failure reaches the bound.
    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        loop {
            if let Some(start) = self
                .seen
                .windows(text.len())
                .position(|part| part == text.as_bytes())
            {
                self.seen.drain(..start + text.len());
                return self;
            }
            let chunk = self.screen.recv_timeout(Duration::from_secs(600));
            let missed = |_| panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.seen));
            self.seen.extend(chunk.unwrap_or_else(missed));
        }
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn ends_tidily_with(&mut self, code: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(code));
        let modes = tcgetattr(&self.keyboard).unwrap().local_modes;
        assert!(
            modes.contains(LocalModes::ICANON | LocalModes::ECHO),
            "{modes:?}"
        );
    }
}

/// Minesweeper, in which a left click first runs `code`.
fn game_with(code: &str) -> (Sandbox, Session) {
    let kit = Sandbox::fresh();
    kit.solve(&["game_end"]);
    kit.edit(
        "game_end",
        "open(terrain, position);",
        &format!("{code} open(terrain, position);"),
    );
    let mut session = Session::start(&kit, "play minesweeper --mines 0");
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
