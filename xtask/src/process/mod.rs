//! Running programs that cannot be trusted to end.

mod interrupt;
mod limited;
mod parallel;
mod terminal;

pub use interrupt::{Interrupted, catch_interrupts, run_in_foreground};
pub use limited::{End, Finished, Limits, run};
pub use parallel::in_parallel;
