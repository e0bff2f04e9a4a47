//! Ends `watch` when its terminal is gone.
//!
//! Not every terminal sends SIGHUP as it closes. Even when one does, crossterm may never return
//! from reading a key, because it retries the dead terminal for ever.

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::SIGTERM;

const PAUSE: Duration = Duration::from_millis(100);
/// How long a running check gets to stop its programs and remove its files.
const TIME_TO_STOP: Duration = Duration::from_secs(2);
/// The same exit status as after Ctrl-C.
const STATUS: i32 = 130;

/// Starts a thread that ends the process once standard input or output stops being a terminal,
/// which is how a closed terminal shows. Does nothing if neither is a terminal.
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
