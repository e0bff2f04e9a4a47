//! The student's loop beside that of Rustlings: `cargo bench -p xtask --bench student_loop`.
//!
//! It clones the last commit and installs Rustlings, both in a temporary folder. It needs Linux,
//! git and the network, and takes a few minutes.

#[cfg(target_os = "linux")]
#[allow(dead_code)]
#[path = "../tests/cli/pty.rs"]
mod pty;

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark runs on Linux only.");
}

#[cfg(target_os = "linux")]
fn main() {
    linux::main();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::path::Path;
    use std::process::Command;
    use std::time::{Duration, Instant};

    use crate::pty::Session;

    const RUSTLINGS: &str = "6.5.0";
    const ROUNDS: usize = 11;
    const OUR_STEP: &str = "ants/src/s10_bodyguard_ant.rs";
    const THEIR_STEP: &str = "exercises/03_if/if1.rs";

    /// A command as it would be typed in `folder`, with nothing left of `cargo bench`'s own variables.
    fn typed(folder: &Path, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .env("TERM", "xterm");
        for (name, _) in std::env::vars_os() {
            if name
                .to_str()
                .is_some_and(|name| name.starts_with("CARGO") && name != "CARGO_HOME")
            {
                command.env_remove(name);
            }
        }
        command
    }

    fn run(mut command: Command, code: i32) {
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{command:?}: {output:?}");
    }

    fn timed(action: impl FnOnce()) -> Duration {
        let start = Instant::now();
        action();
        start.elapsed()
    }

    /// The two sides take turns, after a round that is not counted.
    fn compare(name: &str, mut round: impl FnMut(usize) -> [Duration; 2]) -> Duration {
        let rounds: Vec<_> = (0..=ROUNDS).map(&mut round).skip(1).collect();
        let [ours, theirs] = [0, 1].map(|side| {
            let mut times: Vec<Duration> = rounds.iter().map(|round| round[side]).collect();
            times.sort();
            times[ROUNDS / 2]
        });
        show(name, ours, theirs);
        ours
    }

    fn show(name: &str, ours: Duration, theirs: Duration) {
        println!(
            "{name}: {ours:.2?} against {theirs:.2?}, ratio {:.2}",
            ours.div_duration_f64(theirs)
        );
    }

    fn solve(kit: &Path, track: &str, up_to: &str) {
        for entry in fs::read_dir(kit.join(format!("solutions/{track}/src"))).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if name.starts_with('s') && name[..3] <= *up_to {
                let [from, to] = ["solutions", "exercises"]
                    .map(|top| kit.join(format!("{top}/{track}/src/{name}")));
                fs::copy(from, to).unwrap();
            }
        }
    }

    pub fn main() {
        let folder = tempfile::tempdir().unwrap();
        let (here, real) = (
            folder.path(),
            Path::new(env!("CARGO_MANIFEST_DIR")).join(".."),
        );
        let (kit, course, rustlings) = (
            here.join("kit"),
            here.join("rustlings"),
            here.join("bin/rustlings"),
        );
        let xtask = |arguments: &str| typed(&kit, "cargo", &format!("xtask {arguments}"));

        let first_verdict = timed(|| {
            let mut clone = typed(here, "git", "clone --quiet");
            clone.arg(&real).arg(&kit);
            run(clone, 0);
            solve(&kit, "werewolf", "s01");
            run(xtask("check"), 0);
        });
        let install = format!("install rustlings --locked --version {RUSTLINGS} --root .");
        show(
            "fresh clone to first verdict",
            first_verdict,
            timed(|| run(typed(here, "cargo", &install), 0)),
        );
        Session::start(typed(here, &rustlings, "init"))
            .types("\n")
            .sees("Initialization done");

        // Each edit changes the body of a function that the tests run.
        solve(&kit, "ants", "s10");
        let [ours, theirs] = [
            kit.join("solutions").join(OUR_STEP),
            course.join(THEIR_STEP),
        ]
        .map(|path| fs::read_to_string(path).unwrap());
        let edit_ours = |round: usize, passes: bool| {
            let edit = format!(
                "if std::hint::black_box({round}) > {} {{ return; }} if let Some(inner)",
                if passes { 999 } else { -1 }
            );
            fs::write(
                kit.join("exercises").join(OUR_STEP),
                ours.replace("if let Some(inner)", &edit),
            )
            .unwrap();
        };
        let edit_theirs = |round: usize, passes: bool| {
            let edit = format!(
                "-> i32 {{ std::hint::black_box({round}); a.{}(b)",
                if passes { "max" } else { "min" }
            );
            fs::write(
                course.join(THEIR_STEP),
                theirs.replacen("-> i32 {", &edit, 1),
            )
            .unwrap();
        };
        let check = "check ants/bodyguard_ant";
        let mut edits = [true, false].into_iter().map(|passes| {
            compare(
                if passes {
                    "edit to verdict, passing"
                } else {
                    "edit to verdict, failing"
                },
                |round| {
                    let code = i32::from(!passes);
                    edit_ours(round, passes);
                    edit_theirs(round, passes);
                    [xtask(check), typed(&course, &rustlings, "run if1")]
                        .map(|command| timed(|| run(command, code)))
                },
            )
        });
        let (passing_edit, _) = (edits.next().unwrap(), edits.next());
        compare("edit to first result, failing", |round| {
            edit_ours(round + 100, false);
            edit_theirs(round + 100, false);
            let start = Instant::now();
            let mut session = Session::start(xtask(check));
            let first = session.sees("First result").sees("where");
            let ours = start.elapsed();
            first.sees("stuck?").ends_tidily_with(1);
            [
                ours,
                timed(|| run(typed(&course, &rustlings, "run if1"), 1)),
            ]
        });

        fs::write(
            course.join(".rustlings-state.txt"),
            "DON'T EDIT THIS FILE!\n\nif1\n",
        )
        .unwrap();
        let (mut our_watch, mut their_watch) = (
            Session::start(xtask("watch")),
            Session::start(typed(&course, &rustlings, "")),
        );
        our_watch.sees("q quit");
        their_watch.sees("uit");
        compare("save to verdict in watch, passing", |round| {
            let ours = timed(|| {
                edit_ours(round + 200, true);
                our_watch.sees("passed");
            });
            our_watch.sees("q quit");
            let theirs = timed(|| {
                edit_theirs(round + 200, true);
                their_watch.sees("Exercise done");
            });
            their_watch.sees("uit");
            [ours, theirs]
        });
        our_watch.types("q").ends_tidily_with(0);
        their_watch.types("q");

        for track in ["werewolf", "minesweeper", "sorting", "field", "ants"] {
            solve(&kit, track, "s99");
        }
        for command in ["check", "list"] {
            compare(
                &format!("`{command}` with nothing changed, against our edit"),
                |_| [timed(|| run(xtask(command), 0)), passing_edit],
            );
        }
    }
}
