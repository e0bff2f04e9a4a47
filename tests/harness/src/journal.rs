//! The file through which the grader hears from a test. There is none under `cargo test`.

use std::fs::{self, File};
use std::io::Write;
use std::sync::OnceLock;
use std::thread;

use crate::protocol::{Entry, Event, JOURNAL_VARIABLE, Settings};

static JOURNAL: OnceLock<File> = OnceLock::new();

/// Takes the grader's settings out of the journal, and keeps it open for events.
pub fn open() -> Settings {
    let path = std::env::var_os(JOURNAL_VARIABLE).expect("the grader names a journal");
    let settings = fs::read_to_string(&path).expect("the grader wrote its settings");
    JOURNAL.get_or_init(|| File::create(&path).expect("the journal can be written"));
    serde_json::from_str(&settings).expect("the settings are JSON")
}

/// Whether the grader is listening.
pub fn is_open() -> bool {
    JOURNAL.get().is_some()
}

/// Adds an event, if the grader is listening.
pub fn record(event: Event) {
    let Some(mut file) = JOURNAL.get() else {
        return;
    };
    let thread = thread::current().name().unwrap_or_default().to_string();
    if let Ok(line) = serde_json::to_string(&Entry { thread, event }) {
        // This runs inside the panic hook, so it must not panic. A lost event cannot turn a
        // failure into a pass: that also takes the exit status.
        let _ = file.write_all(format!("{line}\n").as_bytes());
    }
}
