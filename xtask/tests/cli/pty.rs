//! A program in a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use rustix::pty::{OpenptFlags, grantpt, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

pub struct Session {
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    seen: Vec<u8>,
    child: Child,
}

/// The user's side of a new terminal, which closes when it is dropped, and the program on it.
pub fn spawn_in_terminal(mut command: Command, columns: u16, rows: u16) -> (File, Child) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let keyboard = File::from(openpt(flags).unwrap());
    grantpt(&keyboard)
        .and_then(|()| unlockpt(&keyboard))
        .unwrap();
    let size = Winsize {
        ws_row: rows,
        ws_col: columns,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    tcsetwinsize(&keyboard, size).unwrap();
    let terminal = || File::from(ioctl_tiocgptpeer(&keyboard, flags).unwrap());
    command
        .stdin(terminal())
        .stdout(terminal())
        .stderr(terminal());
    let child = command.spawn().unwrap();
    (keyboard, child)
}

impl Session {
    pub fn start(command: Command) -> Self {
        Self::of_size(command, 100, 30)
    }

    pub fn of_size(command: Command, columns: u16, rows: u16) -> Self {
        let (keyboard, child) = spawn_in_terminal(command, columns, rows);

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
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text);
        self
    }

    /// The same, and gives what was read.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        loop {
            if let Some(start) = self
                .seen
                .windows(text.len())
                .position(|part| part == text.as_bytes())
            {
                let read: Vec<u8> = self.seen.drain(..start + text.len()).collect();
                return String::from_utf8_lossy(&read).into_owned();
            }
            let chunk = self.screen.recv_timeout(Duration::from_secs(240));
            let missed = |_| panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.seen));
            self.seen.extend(chunk.unwrap_or_else(missed));
        }
    }

    pub fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn ends_tidily_with(&mut self, code: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(code));
        let modes = tcgetattr(&self.keyboard).unwrap().local_modes;
        assert!(
            modes.contains(LocalModes::ICANON | LocalModes::ECHO),
            "{modes:?}"
        );
    }
}

/// A test that fails must not leave its program waiting for a key. Ctrl-C reaches a game that it started.
impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.keyboard.write_all(b"\x03");
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
