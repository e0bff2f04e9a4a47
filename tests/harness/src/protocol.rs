//! What a test process and the grader say to each other. The grader includes this same file.

use serde::{Deserialize, Serialize};

/// The variable that names the journal. It holds the [`Settings`] when the process starts, and
/// one [`JournalLine`] a line, as JSON, when it ends.
pub const JOURNAL_VARIABLE: &str = "MENAGERIE_JOURNAL";

/// In a snapshot of many cases, what comes before each situation.
pub const CASE_MARK: &str = "== given\n";
/// What comes between a situation and its result.
pub const RESULT_MARK: &str = "\n-- result\n";

/// In the output of a test that is watched, what comes before a [`Trace`] as JSON.
pub const TRACE_MARK: char = '\u{1e}';

/// What the grader asks of one test process.
#[derive(Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The key of the proof in [`Event::Finished`]. It is erased before the test starts.
    pub secret: u64,
    /// The most processor time that the test may use.
    pub cpu_millis: u64,
    /// The most time that the test may spend asleep or blocked.
    pub idle_millis: u64,
    /// The most heap memory that the test may hold.
    pub memory_bytes: usize,
    /// Whether the test prints its traces.
    pub is_watched: bool,
}

/// What a test that is watched says of itself. No verdict depends on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trace {
    /// It is now checking this rule.
    Rule(Statement),
    /// The game is in this state.
    Frame {
        /// A word or two, such as `turn 3`.
        label: String,
        /// The board, or what has just happened.
        text: String,
    },
    /// This value is as the rule wants it.
    Held(String),
    /// It goes on, but has told enough.
    Cut,
}

/// A rule of the game, as a test states it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The student's function that it is about: `name` or `Type::name`.
    pub function: String,
    /// The rule, as a sentence.
    pub text: String,
    /// The situation that the test set up.
    pub given: Option<String>,
}

/// A line of the journal.
#[derive(Debug, Serialize, Deserialize)]
pub struct JournalLine {
    /// The name of its thread. Each test runs on a thread that has its name.
    pub thread: String,
    /// What happened there.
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
    /// A panic has ended the test, or a part of it. Unlike the panic hook, no step can turn this off.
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
    /// The test function has ended, and the process is still alive. The proof is the keyed digest
    /// of the lines before this one.
    Finished { proof: [u8; 32] },
}
