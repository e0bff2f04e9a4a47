//! What the games' front ends share.
//!
//! Under cargo, a front end links the reference. `cargo xtask play` compiles the same source
//! against a mix of the student's steps.

mod credits;
mod frame;
mod guard;
mod options;
mod output;
mod screen;
mod terminal;

pub use any_encoding::decode;
pub use credits::{Author, Credits};
pub use frame::Frame;
pub use guard::{prepare, run_plain};
pub use options::{Seed, probability};
pub use output::{caught, plain, print, refuse};
pub use screen::{Button, Input, Screen, window};
pub use terminal::run;

/// A step that allocates without end stops the game, not the machine.
#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, 1 << 30);
