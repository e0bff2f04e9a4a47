//! Prints a test's traces (its rules, boards and values) when a student runs `check --test`.

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::protocol::{TRACE_MARK, Trace};

/// The limit on traces. A test of many games would otherwise print more than anyone reads, and
/// exceed its limits.
const MOST_BYTES: usize = 64 << 10;

/// How many more bytes of traces the test may print. Zero unless tracing is on.
static ROOM: AtomicUsize = AtomicUsize::new(0);

/// Shows a moment of the test, such as the board after a turn, in `check STEP --test NAME`. Other
/// runs never call `picture`, so it costs them nothing, and it must not change the game.
pub fn show<T: Display>(label: impl Display, picture: impl FnOnce() -> T) {
    tell(|| Trace::Frame {
        label: label.to_string(),
        text: picture().to_string(),
    });
}

pub(crate) fn set_watched(is_watched: bool) {
    ROOM.store(if is_watched { MOST_BYTES } else { 0 }, Ordering::Relaxed);
}

pub(crate) fn is_watched() -> bool {
    ROOM.load(Ordering::Relaxed) > 0
}

/// Prints a trace to standard output, so that it stays in order with the student's prints.
pub(crate) fn tell(trace: impl FnOnce() -> Trace) {
    let room = ROOM.load(Ordering::Relaxed);
    if room > 0 {
        let left = room.saturating_sub(print(&trace()));
        ROOM.store(left, Ordering::Relaxed);
        if left == 0 {
            print(&Trace::Cut);
        }
    }
}

/// Prints `trace`, and returns its length in bytes.
fn print(trace: &Trace) -> usize {
    let line = serde_json::to_string(trace).unwrap_or_default();
    println!("{TRACE_MARK}{line}");
    line.len()
}
