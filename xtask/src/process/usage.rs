//! Measures, from outside, the processor time, memory and disk space that a program has used.

use std::path::Path;
use std::time::Duration;

use walkdir::WalkDir;

/// The least disk space that a file or a folder takes.
const BLOCK: u64 = 4096;

/// A limit on processor time and memory.
#[derive(Debug, Clone, Copy)]
pub struct Load {
    pub cpu: Duration,
    /// Resident memory.
    pub memory_bytes: u64,
}

impl Load {
    /// Whether the process `id` has exceeded this limit.
    #[cfg(target_os = "linux")]
    pub fn is_passed_by(self, id: u32, _elapsed: Duration) -> bool {
        let read = |name| std::fs::read_to_string(format!("/proc/{id}/{name}")).unwrap_or_default();
        let sum = |text: Option<&str>, skipped, count| -> u64 {
            let fields = text.unwrap_or_default().split_whitespace().skip(skipped);
            fields.take(count).flat_map(str::parse::<u64>).sum()
        };
        // `utime` and `stime`, in hundredths of a second. See proc_pid_stat(5).
        let ticks = sum(read("stat").rsplit(')').next(), 11, 2);
        let kilobytes = sum(read("status").split("VmRSS:").nth(1), 0, 1);
        Duration::from_millis(10 * ticks) > self.cpu || kilobytes << 10 > self.memory_bytes
    }

    /// Usage is measured only on Linux. Elsewhere, use the wall clock, with room for a busy
    /// machine.
    #[cfg(not(target_os = "linux"))]
    pub fn is_passed_by(self, _id: u32, elapsed: Duration) -> bool {
        elapsed > 3 * self.cpu
    }
}

/// Whether the contents of `folder` take more than `most_bytes`.
pub fn holds_more_than(folder: &Path, most_bytes: u64) -> bool {
    let mut total = 0;
    WalkDir::new(folder).min_depth(1).into_iter().any(|entry| {
        let size = entry.and_then(|entry| entry.metadata()).map(|m| m.len());
        total += size.unwrap_or(0).max(BLOCK);
        total > most_bytes
    })
}
