//! The autograder's scripts when things go wrong, and on a machine with no Landlock.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use instructor::sandbox::Confinement;
use pretty_assertions::assert_eq;
use rstest::rstest;
use serde_json::{Value, json};
use xtask::process::{Access, Role, Sandbox};

use crate::confinement::without_landlock;
use crate::fixture::{Files, Fixture, Run, SORT, sandbox};

const HIDDEN: &str = "mod times { #[test] fn a_canary() {} }";
const GRADER: &str = "autograder/source/kit/target/debug/instructor";

/// An autograder for `sorting`, unpacked as Gradescope does it.
fn unpacked() -> Fixture {
    let files = Files::one("r.toml", "hidden_tests = 'h'").with("h/s02_sort_heures.rs", HIDDEN);
    let fixture = Fixture::with(files.and(Files::solving(3).under("autograder/submission/")));
    fixture
        .run("dist sorting --gradescope --rubric @r.toml --out @a.zip")
        .exits(0);
    fixture.put(Files::of_zip(&fixture.path("a.zip")).under("autograder/source/"));
    let script = fixture.read("autograder/source/run_autograder");
    fixture.put(Files::one("autograder/run_autograder", script));
    fixture
}

fn bash(fixture: &Fixture, script: &str) -> Command {
    let mut bash = Command::new("bash");
    bash.arg(fixture.path(script));
    bash
}

/// Written by another process: a file that one of our threads holds open cannot be run.
fn install(fixture: &Fixture, path: &str, script: &str) {
    fixture.put(Files::one("script", format!("#!/bin/sh\n{script}\n")));
    let paths = [fixture.path("script"), fixture.path(path)];
    Run::of(Command::new("install").arg("-D").args(paths)).exits(0);
}

fn result(fixture: &Fixture) -> Value {
    serde_json::from_str(&fixture.read("autograder/results/results.json")).unwrap()
}

#[track_caller]
fn is_not_graded(fixture: &Fixture, reason: &str) {
    let result = result(fixture);
    let output = result["output"].as_str().unwrap();
    assert!(
        output.contains("NOT graded") && output.contains(reason),
        "{output}"
    );
    assert_eq!(result["score"], 0);
}

#[rstest]
#[case::error("echo a_canary >&2; exit 2", "met an error")]
#[case::panic("exit 101", "met an error")]
#[case::killed("kill -KILL $$", "was killed")]
#[case::too_slow("exec sleep 60", "more than 2 seconds")]
#[case::all_killed("kill -KILL 0", "stopped before it finished")]
fn whatever_the_grader_does_there_is_a_result(#[case] grader: &str, #[case] reason: &str) {
    let fixture = unpacked();
    let script = fixture.read("autograder/run_autograder");
    fixture.put(
        Files::one("run_autograder", script.replace("seconds=570", "seconds=2"))
            .with("source/sysroot", "/nowhere")
            .with("results/results.json", r#"{"score": 20}"#)
            .under("autograder/"),
    );
    install(&fixture, GRADER, grader);
    // In a group of its own, which is all that the last case kills.
    let mut script = bash(&fixture, "autograder/run_autograder");
    std::os::unix::process::CommandExt::process_group(&mut script, 0);
    let status = script.output().unwrap().status;
    assert_eq!(status.success(), grader != "kill -KILL 0");
    is_not_graded(&fixture, reason);
    assert!(!result(&fixture).to_string().contains("a_canary"));
}

#[test]
fn a_broken_setup_leaves_a_result() {
    let fixture = unpacked();
    let run = || {
        let _ = fs::remove_dir_all(fixture.path("autograder/results"));
        Run::of(&mut bash(&fixture, "autograder/run_autograder")).exits(0);
        is_not_graded(&fixture, "is not set up");
    };
    run();
    fixture.put(Files::one("autograder/source/sysroot", "/nowhere"));
    run();
    fs::remove_dir_all(fixture.path("autograder/source")).unwrap();
    run();
}

#[test]
fn the_setup_installs_the_instructors_rust_in_place_of_another() {
    let fixture = unpacked();
    // A stand-in for rustup's installer. Its cargo tells how it was installed, and stops the setup.
    let installer = r#"bin="$RUSTUP_HOME/toolchains/new/bin"; mkdir -p "$bin"
        printf '#!/bin/sh\necho installed with %s.; exit 7' "$*" >"$bin/cargo"; chmod +x "$bin/cargo""#;
    install(
        &fixture,
        "bin/curl",
        &format!("cat <<'END'\n{installer}\nEND"),
    );
    install(
        &fixture,
        "bin/rustc",
        "echo 'rustc 1.75.0 (82e1608df 2023-12-21)'",
    );
    let ours = Run::of(Command::new(xtask::toolchain::rustc_program()).arg("--version")).stdout;
    let number = ours.split(' ').nth(1).unwrap();
    let ours = number
        .split_once('-')
        .map_or(number, |(_, channel)| channel);
    let path = format!(
        "{}:{}",
        fixture.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    Run::of(bash(&fixture, "autograder/source/setup.sh").env("PATH", path))
        .exits(7)
        .says(&format!("--default-toolchain {ours}."));
}

/// The autograder's compiler, confined by permissions to `stage`.
fn compiler(fixture: &Fixture, stage: &Path) -> Command {
    let sysroot = PathBuf::from(fixture.read("autograder/source/sysroot").trim());
    let mut fields = serde_json::to_value(sandbox()).unwrap();
    fields["rustc"] = json!(sysroot.join("bin/rustc"));
    fields["toolchain"] = json!([sysroot.join("bin"), sysroot.join("lib")]);
    fields["private"] = json!(fixture.path("autograder/source"));
    let access = Access {
        role: Role::Compiler,
        read: Vec::new(),
        write: vec![stage.into()],
    };
    let sandbox: Confinement = serde_json::from_value(fields).unwrap();
    let mut command = sandbox.command("rustc".as_ref(), &access);
    command.current_dir(stage);
    command
}

#[test]
#[ignore = "needs root, and builds the grader from scratch"]
fn as_root_the_autograder_confines_code_without_landlock() {
    assert!(
        nix::unistd::geteuid().is_root(),
        "only root can run this test"
    );
    let fixture = unpacked();
    // A folder that anyone may write in, as /tmp is.
    fs::create_dir(fixture.path("public")).unwrap();
    for (folder, mode) in [("", 0o755), ("public", 0o1777)] {
        fs::set_permissions(fixture.path(folder), fs::Permissions::from_mode(mode)).unwrap();
    }
    let grade = |files: Files, guard: &str| {
        fixture.put(files.under("autograder/submission/"));
        let mut script = bash(&fixture, "autograder/run_autograder");
        Run::of(script.env_clear().env("PATH", "/usr/bin:/bin"))
            .exits(0)
            .says(guard)
            .never_says("Building");
        result(&fixture)
    };
    let warm = "source/kit/target/menagerie/warm/sorting-class";
    let secrets = [
        "source/kit/solutions/sorting/src/s03_merge_sort.rs".to_string(),
        "source/hidden/s02_sort_heures.rs".into(),
        "results/results.json".into(),
        format!("{warm}-hidden-0/stage/tests/sorting/steps.rs"),
    ]
    .map(|path| fixture.path("autograder").join(path));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();

    // The image is made where there is Landlock, and run where there is none.
    Run::of(&mut bash(&fixture, "autograder/source/setup.sh")).exits(0);
    without_landlock(|| {
        let grade = |files| grade(files, "users and file permissions");
        assert_eq!(grade(Files::sorting_by(SORT))["score"], 20);
        assert_eq!(grade(Files::solving(2))["score"], 10);
        assert_eq!(
            grade(Files::sorting_by("let _ = heures; loop {}"))["score"],
            18
        );
        assert!(secrets.iter().all(|path| path.is_file()));

        let mut tries = Vec::from_iter(secrets.iter().flat_map(|path| {
            [
                format!("fs::read({path:?})"),
                format!("fs::File::options().append(true).open({path:?})"),
                format!("fs::remove_file({path:?})"),
            ]
        }));
        let (planted, address) = (fixture.path("public/a"), listener.local_addr().unwrap());
        tries.extend([
            format!("fs::write({planted:?}, \"\")"),
            format!("fs::create_dir({planted:?})"),
            format!("net::TcpStream::connect(\"{address}\")"),
            "process::Command::new(\"/bin/true\").status()".into(),
            // This one succeeds, and so shows that the others are tried.
            format!("fs::read_dir({:?})", fixture.path("public")),
        ]);
        let outcomes = tries.iter().map(|code| format!("{code}.is_ok(), "));
        let code = format!(
            "use std::*; heures.sort(); let done = [{}]; \
             panic!(\"done: {{:?}}\", Vec::from_iter((0..done.len()).filter(|&i| done[i])))",
            outcomes.collect::<String>()
        );
        let told = grade(Files::sorting_by(&code)).to_string();
        assert!(
            told.contains(&format!("done: [{}]", tries.len() - 1)),
            "{told}"
        );
        assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

        // The judge refuses `include_str!` by itself, so the compiler is tried alone.
        let stage = fixture.path("autograder/source/kit/target/stage");
        let compile = |source: &str, output: &Path| {
            fixture.put(Files::one(
                "autograder/source/kit/target/stage/a.rs",
                source,
            ));
            Run::of(compiler(&fixture, &stage).args(["a.rs", "-o"]).arg(output))
        };
        compile("fn main() {}", &stage.join("a")).exits(0);
        for path in &secrets {
            let source = format!("compile_error!(include_str!({path:?}));");
            for refused in [
                compile(&source, &stage.join("a")),
                compile("fn main() {}", path),
            ] {
                refused.exits(1).says("Permission denied");
            }
        }
    });
    assert_eq!(
        grade(Files::sorting_by("heures.sort_unstable();"), "Landlock")["score"],
        20
    );
}
