//! Writes the journal: the file of events through which a test reports to the grader. There is no
//! journal under `cargo test`.

use std::fs::{self, File};
use std::io::Write;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{mem, thread};

use hmac_sha256::HMAC;

use crate::protocol::{Event, JOURNAL_VARIABLE, JournalLine, Settings};

/// The open journal, and a running HMAC of every line that we tried to write to it.
static JOURNAL: OnceLock<Mutex<(File, HMAC)>> = OnceLock::new();

/// Reads the grader's settings from the journal, then empties and unlinks the file, and keeps it
/// open for events.
pub fn open() -> Settings {
    let path = std::env::var_os(JOURNAL_VARIABLE).expect("the grader names a journal");
    let settings = fs::read_to_string(&path).expect("the grader wrote its settings");
    let settings: Settings = serde_json::from_str(&settings).expect("the settings are JSON");
    // Open without `create`, which a sandbox may forbid.
    let file = File::options().write(true).truncate(true).open(&path);
    let file = file.expect("the journal can be written");
    // Some network drives cannot unlink an open file. The proof holds even so.
    let _ = fs::remove_file(&path);
    JOURNAL.get_or_init(|| Mutex::new((file, HMAC::new(settings.secret.to_le_bytes()))));
    settings
}

/// Whether the grader is listening.
pub fn is_open() -> bool {
    JOURNAL.get().is_some()
}

/// Adds an event, if the grader is listening.
pub fn record(event: Event) {
    write(|_| event);
}

/// Adds the proof, an HMAC, that the tests ran to their end with exactly these events.
pub fn close() {
    write(|digest| Event::Finished {
        proof: mem::replace(digest, HMAC::new([])).finalize(),
    });
}

/// Appends a line. The panic hook calls this, so it must not panic. A lost line spoils the proof.
fn write(event: impl FnOnce(&mut HMAC) -> Event) {
    let Some(journal) = JOURNAL.get() else {
        return;
    };
    let (file, digest) = &mut *journal.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = JournalLine {
        thread: thread::current().name().unwrap_or_default().to_string(),
        event: event(digest),
    };
    let line = serde_json::to_string(&entry).unwrap_or_default() + "\n";
    digest.update(&line);
    let _ = file.write_all(line.as_bytes());
}
