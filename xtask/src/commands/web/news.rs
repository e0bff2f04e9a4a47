//! What `cargo xtask` tells the host on its standard input, as a line of JSON each. The host
//! includes this same file. It is here because a hand-out with no game for the browser has no host.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One line.
#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// A file was saved.
    Building,
    /// What came of it, and what is wrong with the student's files.
    Built(Product, Vec<Notice>),
}

/// What a build gives.
#[derive(Debug, Serialize, Deserialize)]
pub enum Product {
    /// Nothing: the page keeps what it has.
    Nothing,
    /// A game to run.
    Game {
        /// Its executable.
        program: PathBuf,
        /// Its environment.
        variables: Vec<(String, String)>,
        /// Whose code each step runs, for the page.
        steps: Value,
    },
    /// A test to step through, for the page.
    Film(Value),
}

/// A fault that the page shows until a save mends it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Notice {
    /// What is wrong, and with which step.
    pub title: String,
    /// The file and the line.
    pub place: Option<String>,
    /// All that there is to say, such as the compiler's message.
    pub text: String,
}
