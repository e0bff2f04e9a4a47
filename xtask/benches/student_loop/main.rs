//! The student's loop beside that of Rustlings, in the kit and in a hand-out:
//! `cargo bench -p xtask --bench student_loop --profile dev`.
//!
//! It clones the last commit and installs Rustlings, both in a temporary folder. It needs Linux,
//! git and the network, and takes about ten minutes.

#[cfg(target_os = "linux")]
mod courses;
#[cfg(target_os = "linux")]
mod measures;
#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../../tests/cli/pty.rs"]
mod pty;

fn main() {
    #[cfg(target_os = "linux")]
    measures::take_all();
    #[cfg(not(target_os = "linux"))]
    println!("This benchmark runs on Linux only.");
}
