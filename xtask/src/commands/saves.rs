//! Detects saves by polling the contents of the student's files.
//!
//! File events never arrive on WSL mounts and in some containers, and each editor causes different
//! ones. Comparing contents works everywhere, and a few dozen small files are cheap to read.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::process::Cancel;

const PAUSE: Duration = Duration::from_millis(10);
/// The wait before a changed file is read again. An editor may empty a file, or rename it away,
/// just before it writes.
const SETTLE: Duration = Duration::from_millis(2);

/// Starts a thread that sends the index of each path whose contents change, and then sets `cancel`.
pub fn watch(paths: Vec<PathBuf>, cancel: Cancel) -> Receiver<usize> {
    let read = |path: &PathBuf| fs::read(path).ok();
    let mut known: Vec<_> = paths.iter().map(read).collect();
    let (sender, saves) = mpsc::channel();
    thread::spawn(move || {
        loop {
            let start = Instant::now();
            for (index, path) in paths.iter().enumerate() {
                if read(path) != known[index] {
                    thread::sleep(SETTLE);
                    known[index] = read(path);
                    if sender.send(index).is_err() {
                        return;
                    }
                    cancel.cancel();
                }
            }
            // On a slow disk, poll less often.
            thread::sleep(PAUSE.max(start.elapsed() * 10).min(PAUSE * 50));
        }
    });
    saves
}
