//! The real `xtask` program, run on temporary copies of the kit.

mod authors;
mod check;
mod misbehaviour;
mod play;
mod sandbox;
mod swap;
#[cfg(target_os = "linux")]
mod terminal;
