//! What a test tells of itself, when a student has asked to watch it.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::protocol::{BEAT_MARK, Beat};

static IS_WATCHED: AtomicBool = AtomicBool::new(false);

/// Shows a moment of the test, such as the board after a turn, to `check STEP --test NAME`.
/// `picture` is called only then, so it costs nothing in other runs. It must call no code of the
/// student's that the test does not, or the test could end otherwise when it is watched.
pub fn show<T: Display>(label: impl Display, picture: impl FnOnce() -> T) {
    tell(|| Beat::Frame {
        label: label.to_string(),
        text: picture().to_string(),
    });
}

pub(crate) fn set_watched(is_watched: bool) {
    IS_WATCHED.store(is_watched, Ordering::Relaxed);
}

/// It goes where the student's prints go, so that each keeps its place among the others.
pub(crate) fn tell(beat: impl FnOnce() -> Beat) {
    if IS_WATCHED.load(Ordering::Relaxed) {
        let line = serde_json::to_string(&beat()).unwrap_or_default();
        println!("{BEAT_MARK}{line}");
    }
}
