//! The program behind `cargo xtask dist`, `grade`, `review` and `merge`.

fn main() -> std::process::ExitCode {
    instructor::commands::main()
}
