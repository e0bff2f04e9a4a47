//! Runs programs that cannot be trusted to end: limits, cancellation, sandboxing and threads.

mod interrupt;
mod keyed;
mod limited;
mod parallel;
mod sandbox;
mod terminal;
mod usage;

pub use interrupt::{
    Cancel, Cancelled, Interrupted, catch_interrupts, resume_after_interrupt, stop_if_interrupted,
};
pub use keyed::{Keyed, lock};
pub use limited::{End, Finished, Limits, cannot_start, run};
pub use parallel::{cores, in_parallel, on_every_core};
pub use sandbox::{Access, Role, Sandbox};
pub use terminal::run_in_foreground;
pub use usage::Load;
