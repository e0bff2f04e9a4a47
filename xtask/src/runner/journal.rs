//! Reads a journal: the file of events that a test process writes. Its last line is a proof, an
//! HMAC of the earlier lines, which shows that the tests ran to their end.

use hmac_sha256::HMAC;

use super::snapshots::complaints;
use crate::course::KitPath;
use crate::mix::Texts;
use crate::verdict::protocol::{Event, JournalLine};

/// The journal of a process that has ended.
#[derive(Debug, Default)]
pub struct Journal {
    /// The events, with each snapshot event replaced by its mismatch, if it has one.
    pub entries: Vec<JournalLine>,
    /// Whether the tests ran to their end, and no line was added, changed or lost.
    pub is_proven: bool,
    /// The snapshot files that the tests were compared with.
    pub snapshots: Vec<KitPath>,
    /// The text that was compared with each of them.
    pub compared: Texts,
}

impl Journal {
    /// Parses `bytes`, verifies the proof with the key `secret`, and compares with `snapshots`.
    pub fn read(bytes: &[u8], secret: u64, snapshots: &Texts) -> Self {
        let (mut journal, mut length) = (Self::default(), 0);
        for line in bytes.split_inclusive(|byte| *byte == b'\n') {
            let before = &bytes[..length];
            length += line.len();
            let Ok(JournalLine { thread, event }) = serde_json::from_slice(line) else {
                continue;
            };
            let events = match event {
                Event::Finished { proof } => {
                    journal.is_proven = proof == HMAC::mac(before, secret.to_le_bytes());
                    break;
                }
                Event::Snapshot { rule, file, actual } => {
                    journal.snapshots.push(KitPath::new(&file));
                    let events = complaints(snapshots, &file, &rule, &actual);
                    journal.compared.insert(KitPath::new(&file), actual);
                    events
                }
                event => vec![event],
            };
            journal
                .entries
                .extend(events.into_iter().map(|event| JournalLine {
                    thread: thread.clone(),
                    event,
                }));
        }
        journal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(event: Event) -> String {
        let thread = String::new();
        serde_json::to_string(&JournalLine { thread, event }).unwrap() + "\n"
    }

    #[test]
    fn a_proof_holds_only_for_its_own_lines_and_secret() {
        let complaint = line(Event::Unwound);
        let proof = HMAC::mac(&complaint, 7_u64.to_le_bytes());
        let end = line(Event::Finished { proof });
        let is_proven =
            |text: &str, secret| Journal::read(text.as_bytes(), secret, &Texts::new()).is_proven;
        assert!(is_proven(&format!("{complaint}{end}"), 7));
        assert!(!is_proven(&format!("{complaint}{end}"), 8));
        assert!(!is_proven(&end, 7));
    }
}
