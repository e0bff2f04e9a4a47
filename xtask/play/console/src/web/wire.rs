//! The line-based protocol between the host and a game. The host includes this same file.

use serde::{Deserialize, Serialize};

/// The environment variable that holds the seed, and tells a game that it runs under the host.
pub const SEED_VARIABLE: &str = "MENAGERIE_WEB_SEED";

/// Starts each reply line, and is followed by a [`Reply`], a tab, and any value. The host passes
/// the value on unparsed, since a view may be large. Any other line is a step's print.
pub const MARK: char = '\u{1e}';

/// How many of the latest printed lines are kept.
pub const PRINTED_LINES: usize = 100;

/// What the host asks. A game also replies once as it starts.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Play this action, which is JSON.
    Act(String),
    /// Reply with the view as the value.
    View,
    /// Reply with the document of this name as the value, or `null`.
    Document(String),
}

/// What a game says to each order.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    /// The outcome of the order.
    pub answer: Answer,
    /// The last lines that the steps printed meanwhile.
    pub printed: Vec<String>,
}

/// The outcome of an order.
#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    /// The order succeeded.
    Done,
    /// The action started a new game. The value is one action that replaces all those so far.
    NewGame,
    /// The game cannot start, or has no such action, for this reason.
    Refused(String),
    /// The program is about to end.
    Crashed(Crash),
}

/// Why and where a game stopped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    /// The kind of failure.
    pub cause: Cause,
    /// The panic's message, or the program's last lines on standard error.
    pub message: String,
    /// The file and the line, if they are known.
    pub at: Option<(String, u32)>,
}

/// Why a game stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Some code panicked.
    Panic,
    /// The game took too long.
    Time,
    /// The game used too much memory.
    Memory,
    /// The game ran out of stack.
    Recursion,
    /// The process ended without a reply, for some other reason.
    Died,
}
