//! The messages that `cargo xtask` sends to the host (the server behind `--web`), each as a line of
//! JSON on the host's standard input.
//!
//! The host includes this same file. The file is in this crate because a hand-out with no game for
//! the browser has no host.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One message to the host.
#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// A file was saved, and a build has started.
    Building,
    /// The build's product, and what is wrong with the student's files.
    Built(Product, Vec<Notice>),
}

/// What a build gives.
#[derive(Debug, Serialize, Deserialize)]
pub enum Product {
    /// Nothing: the page keeps what it has.
    Nothing,
    /// A game to run.
    Game {
        /// The game's executable.
        program: PathBuf,
        /// The environment variables to run the game with.
        variables: Vec<(String, String)>,
        /// Whose code each step runs, for the page.
        steps: Value,
    },
    /// A test to step through, for the page.
    Film(Value),
}

/// A fault that the page shows until a save fixes it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Notice {
    /// What is wrong, and with which step.
    pub title: String,
    /// The file and the line.
    pub place: Option<String>,
    /// The details, such as the compiler's message.
    pub text: String,
}
