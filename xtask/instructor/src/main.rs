//! The program behind `cargo xtask dist`, `grade` and `merge`.

fn main() -> std::process::ExitCode {
    instructor::commands::main()
}
