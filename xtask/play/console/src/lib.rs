//! What the games' front ends share.
//!
//! Under cargo, a front end links the reference. `cargo xtask play` compiles the same source
//! against a mix of the student's steps.

mod guard;

pub use guard::{Crash, guarded};

use std::alloc::System;
use std::fmt::Display;
use std::io::{self, Write};

/// A step that allocates without end stops the game, not the machine.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 1 << 30);

/// Prints what a game said, with the characters that a terminal would obey spelled out. A
/// reader that has left, such as `head`, is no error.
pub fn print(text: impl Display) {
    let _ = io::stdout().write_all(plain(&text.to_string()).as_bytes());
}

fn plain(text: &str) -> String {
    let spelled = |c: char| match c.is_control() && c != '\n' {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.chars().map(spelled).collect()
}
