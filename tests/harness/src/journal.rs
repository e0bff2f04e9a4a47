//! The file through which the grader hears from a test. There is none under `cargo test`.

use std::fs::{self, File};
use std::io::Write;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{mem, thread};

use hmac_sha256::HMAC;

use crate::protocol::{Event, JOURNAL_VARIABLE, JournalLine, Settings};

/// The file, and the keyed digest of all that we meant to write in it.
static JOURNAL: OnceLock<Mutex<(File, HMAC)>> = OnceLock::new();

/// Takes the grader's settings out of the journal, and keeps it open, with no name, for events.
pub fn open() -> Settings {
    let path = std::env::var_os(JOURNAL_VARIABLE).expect("the grader names a journal");
    let settings = fs::read_to_string(&path).expect("the grader wrote its settings");
    let settings: Settings = serde_json::from_str(&settings).expect("the settings are JSON");
    // Opened and not created, which a sandbox may forbid.
    let file = File::options().write(true).truncate(true).open(&path);
    let file = file.expect("the journal can be written");
    // Some network drives keep the name of an open file. The proof holds even so.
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

/// Adds the proof that the tests came to their end, with exactly these events.
pub fn close() {
    write(|digest| Event::Finished {
        proof: mem::replace(digest, HMAC::new([])).finalize(),
    });
}

/// This runs inside the panic hook, so it must not panic. A line that is lost spoils the proof.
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
