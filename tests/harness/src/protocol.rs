//! The messages between a test process and the grader. The grader includes this same file.

use serde::{Deserialize, Serialize};

/// The environment variable with the path of the journal. That file holds the [`Settings`] when the
/// process starts, and one JSON [`JournalLine`] per line when it ends.
pub const JOURNAL_VARIABLE: &str = "MENAGERIE_JOURNAL";

/// In a snapshot of many cases, the marker before each situation.
pub const CASE_MARK: &str = "== given\n";
/// In a snapshot of many cases, the marker between a situation and its result.
pub const RESULT_MARK: &str = "\n-- result\n";

/// In a test's output, the marker before a [`Trace`] in JSON.
pub const TRACE_MARK: char = '\u{1e}';

/// What the grader asks of one test process.
#[derive(Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The HMAC key for [`Event::Finished`]. It is erased from the journal before the test starts.
    pub secret: u64,
    /// The most processor time that the test may use.
    pub cpu_millis: u64,
    /// The most time that the test may spend asleep or blocked.
    pub idle_millis: u64,
    /// The most heap memory that the test may hold.
    pub memory_bytes: usize,
    /// Whether the test prints its traces, for `check --test`.
    pub is_watched: bool,
}

/// One step of a test, as `check --test` shows it. No result depends on a trace.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trace {
    /// The test starts checking this rule.
    Rule(Statement),
    /// The game is in this state.
    Frame {
        /// A word or two, such as `turn 3`.
        label: String,
        /// The board, or what has just happened.
        text: String,
    },
    /// The test gives this text to be compared with a snapshot.
    Result(String),
    /// A comparison passed, with this value.
    Held(String),
    /// The test continues, but its traces have reached their size limit.
    Cut,
}

/// A rule of the game, as a test states it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The student's function that the rule is about: `name` or `Type::name`.
    pub function: String,
    /// The rule, as a sentence.
    pub text: String,
    /// The situation that the test set up.
    pub given: Option<String>,
}

/// A line of the journal.
#[derive(Debug, Serialize, Deserialize)]
pub struct JournalLine {
    /// The name of the thread. Each test runs on a thread named after it.
    pub thread: String,
    /// What happened on that thread.
    pub event: Event,
}

/// Something that happened in a test process.
#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    /// The test is now checking this rule.
    Rule(Statement),
    /// The rule does not hold.
    Mismatch { expected: String, actual: String },
    /// The rule holds if `actual` is the snapshot in `file`. The grader compares them.
    Snapshot {
        rule: Statement,
        file: String,
        actual: String,
    },
    /// A panic has ended the test, or a part of it. A step can replace the panic hook, but cannot
    /// suppress this event.
    Unwound,
    /// Some code panicked.
    Panic {
        message: String,
        file: String,
        line: usize,
    },
    /// The test used up its processor time.
    OutOfTime,
    /// The test slept or was blocked for too long.
    Stalled,
    /// The test function has ended, and the process is still alive. The proof is the HMAC of the
    /// earlier lines.
    Finished { proof: [u8; 32] },
}
