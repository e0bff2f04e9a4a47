//! What the host and a game say to each other, a line at a time. The host includes this same file.

use serde::{Deserialize, Serialize};

/// The variable that tells a game that it runs under the host. It holds the seed.
pub const SEED_VARIABLE: &str = "MENAGERIE_WEB_SEED";

/// What starts a game's line: then come a [`Reply`], a tab, and its value if it has one. The host
/// passes the value on unread, since a view may be large. Any other line is a step's print.
pub const MARK: char = '\u{1e}';

/// How many of the latest printed lines are kept.
pub const PRINTED_LINES: usize = 100;

/// What the host asks. A game also replies once as it starts.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Play this action, which is JSON.
    Act(String),
    /// The value is the view.
    View,
    /// The value is the document of this name, or `null`.
    Document(String),
}

/// What a game says to each order.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reply {
    /// How it went.
    pub answer: Answer,
    /// The last lines that the steps printed meanwhile.
    pub printed: Vec<String>,
}

/// How an order went.
#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    /// Well.
    Done,
    /// Well, and the value is an action that stands for all the actions so far.
    NewGame,
    /// The game cannot start, or has no such action, for this reason.
    Refused(String),
    /// The program is about to end.
    Crashed(Crash),
}

/// Why and where a game stopped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    /// Why.
    pub cause: Cause,
    /// The panic's message, or the program's last words.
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
    /// It took too long.
    Time,
    /// Its memory grew and grew.
    Memory,
    /// It came to the end of its stack.
    Recursion,
    /// The process ended without a word.
    Died,
}
