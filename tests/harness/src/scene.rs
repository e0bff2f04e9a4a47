//! What a test tells of itself, when a student has asked to watch it.

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::protocol::{TRACE_MARK, Trace};

/// A test of many games would tell more than anyone reads, and pass its limits in doing so.
const MOST_BYTES: usize = 64 << 10;

/// How many more bytes the test may tell. None, unless it is watched.
static ROOM: AtomicUsize = AtomicUsize::new(0);

/// Shows a moment of the test, such as the board after a turn, to `check STEP --test NAME`.
/// `picture` is called only then, so it costs nothing in other runs. It must change nothing in
/// the game.
pub fn show<T: Display>(label: impl Display, picture: impl FnOnce() -> T) {
    tell(|| Trace::Frame {
        label: label.to_string(),
        text: picture().to_string(),
    });
}

pub(crate) fn set_watched(is_watched: bool) {
    ROOM.store(if is_watched { MOST_BYTES } else { 0 }, Ordering::Relaxed);
}

/// It goes where the student's prints go, so that each keeps its place among the others.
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

/// Returns how many bytes that took.
fn print(trace: &Trace) -> usize {
    let line = serde_json::to_string(trace).unwrap_or_default();
    println!("{TRACE_MARK}{line}");
    line.len()
}
