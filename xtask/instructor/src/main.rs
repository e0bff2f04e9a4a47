//! The program behind the instructors' and authors' commands.

fn main() -> std::process::ExitCode {
    instructor::commands::main()
}
