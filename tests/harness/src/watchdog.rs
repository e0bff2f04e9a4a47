//! Ends a test that loops or waits for ever.
//!
//! The watchdog is a thread of the test process, so it works even if the grader was killed. On
//! Linux, neither of its clocks runs while the test waits for a free core, so a busy machine fails
//! nobody.

use std::time::Duration;
use std::{process, thread};

use cpu_time::ProcessTime;

use crate::journal;
use crate::protocol::{Event, Settings};

const TICK: Duration = Duration::from_millis(50);

/// Watches this process from a thread of its own.
pub fn start(settings: &Settings) {
    let cpu_limit = Duration::from_millis(settings.cpu_millis);
    let idle_limit = Duration::from_millis(settings.idle_millis);
    let start = ProcessTime::now();
    thread::spawn(move || {
        let (mut cpu, mut idle) = (Duration::ZERO, Duration::ZERO);
        while cpu < cpu_limit && idle < idle_limit {
            thread::sleep(TICK);
            let before = std::mem::replace(&mut cpu, start.elapsed());
            if cpu - before < TICK / 4 && !wants_a_core() {
                idle += TICK;
            }
        }
        let looping = cpu >= cpu_limit;
        journal::record(if looping {
            Event::OutOfTime
        } else {
            Event::Stalled
        });
        process::exit(1);
    });
}

/// Whether a thread besides this one is ready to run, or is waiting for the disk.
#[cfg(target_os = "linux")]
fn wants_a_core() -> bool {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten();
    let busy = threads
        .filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("status")).ok())
        .filter(|status| status.contains("State:\tR") || status.contains("State:\tD"));
    busy.count() > 1
}

/// Thread states are read only on Linux. Elsewhere, a test that waits for a core counts as idle.
#[cfg(not(target_os = "linux"))]
fn wants_a_core() -> bool {
    false
}
