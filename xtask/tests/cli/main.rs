//! The real `xtask` program, run on temporary copies of the kit.

mod additions;
mod blank;
mod check;
mod compile_help;
mod debugging;
mod fixture;
mod helpers;
mod kit_copy;
mod misbehaviour;
mod mixes;
mod plain_tests;
mod play;
#[cfg(target_os = "linux")]
mod pty;
mod release;
#[cfg(unix)]
mod reuse;
mod robustness;
mod run;
mod student_loop;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod toolchain;
mod trusted_mark;
mod updates;
#[cfg(target_os = "linux")]
mod watch;
mod written_half;
