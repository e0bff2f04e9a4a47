//! Running programs that cannot be trusted to end.

mod cage;
mod interrupt;
mod limited;
mod parallel;
mod terminal;

pub use cage::{Access, Cage, Role};
pub use interrupt::{
    Interrupted, Superseded, catch_interrupts, start_afresh, stop_if_interrupted, supersede,
};
pub use limited::{End, Finished, Limits, run};
pub use parallel::{in_parallel, on_every_core};
pub use terminal::run_in_foreground;
