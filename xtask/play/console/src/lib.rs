//! Code shared by the games' front ends: the terminal, the browser, and reports of crashes.
//!
//! Under cargo, a front end links the reference solutions. `cargo xtask play` compiles the same
//! source against a mix of the student's steps and the kit's.

mod credits;
mod frame;
mod guard;
mod options;
mod output;
mod protocol;
mod screen;
mod terminal;
pub mod web;

pub use credits::Credits;
pub use frame::Frame;
pub use guard::{prepare, run_plain};
pub use options::{Seed, probability};
pub use output::{caught, escape, print, refuse};
pub use user_text::command_line::parse;
pub use user_text::{decimal, decode, tr, tr_const, tr_count, translated};
// An alias that other tracks' front ends may use.
#[doc(hidden)]
pub use output::escape as plain;
pub use protocol::Author;
pub use screen::{Button, Input, Screen, digit, window};
pub use terminal::run;

const MEMORY_BYTES: usize = 1 << 30;

/// A step that allocates without end stops the game, not the machine.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, MEMORY_BYTES);
