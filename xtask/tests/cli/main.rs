//! The real `xtask` program, run on temporary copies of the kit.

mod authors;
mod check;
mod fixture;
mod misbehaviour;
mod play;
#[cfg(target_os = "linux")]
mod pty;
mod robustness;
mod run;
mod student_loop;
mod swap;
#[cfg(target_os = "linux")]
mod terminal;
