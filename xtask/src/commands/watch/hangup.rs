//! Ends `watch` when its terminal is gone.
//!
//! Not every terminal sends SIGHUP as it closes. And when one does, crossterm may never return from
//! reading a key: it tries the dead terminal again and again.

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::SIGTERM;

const PAUSE: Duration = Duration::from_millis(100);
/// For a check to stop its programs and remove its files.
const TIME_TO_STOP: Duration = Duration::from_secs(2);
/// As after Ctrl-C.
const STATUS: i32 = 130;

/// Watches standard input and output, if either is a terminal. One that is gone no longer says so.
pub fn exit_with_the_terminal() {
    let terminals = || (io::stdin().is_terminal(), io::stdout().is_terminal());
    let at_first = terminals();
    if at_first == (false, false) {
        return;
    }
    thread::spawn(move || {
        while terminals() == at_first {
            thread::sleep(PAUSE);
        }
        // If this fails, the process still ends below.
        let _ = signal_hook::low_level::raise(SIGTERM);
        thread::sleep(TIME_TO_STOP);
        process::exit(STATUS);
    });
}
