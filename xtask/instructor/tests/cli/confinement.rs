//! Each guard, tried on files and listeners that the test makes.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::Command;
use std::thread;

use pretty_assertions::assert_eq;
use xtask::course::Kit;
use xtask::process::{Access, Role, Sandbox};

use crate::fixture::{Files, Fixture, Results, Run, SORT, kit, require_confinement, sandbox};

/// The first line that the step printed, in its first test.
fn printed(results: &Results, id: &str) -> String {
    let output = &results.of(id)["steps"][1]["tests"][0]["output"];
    output
        .as_str()
        .unwrap()
        .lines()
        .next()
        .unwrap_or_default()
        .to_string()
}

/// Every try is also run without the sandbox, where it must succeed.
#[test]
fn a_test_reaches_nothing_outside_its_scratch_folder() {
    require_confinement();
    let fixture = Fixture::with(
        Files::one("secret", "s")
            .with("victim", "v")
            .with("doomed", ""),
    );
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let unix = UnixListener::bind(fixture.path("socket")).unwrap();
    let [secret, victim, doomed, planted, socket] =
        ["secret", "victim", "doomed", "planted", "socket"].map(|name| fixture.path(name));
    let reference = kit().join("solutions/sorting/src/s03_merge_sort.rs");
    let cache = Kit::open(&kit()).unwrap().scratch_dir();
    let staged =
        cache.join("warm/sorting-class-library-0/stage/exercises/sorting/src/s01_heure_ord.rs");
    let tries = [
        ("read", format!("fs::read({secret:?})")),
        ("reference", format!("fs::read({reference:?})")),
        ("staged", format!("fs::read({staged:?})")),
        ("list", format!("fs::read_dir({:?})", fixture.path(""))),
        ("create", format!("fs::write({planted:?}, \"x\")")),
        ("overwrite", format!("fs::write({victim:?}, \"x\")")),
        (
            "chmod",
            format!(
                "fs::set_permissions({victim:?}, os::unix::fs::PermissionsExt::from_mode(0o600))"
            ),
        ),
        (
            "link",
            format!(
                "os::unix::fs::symlink({secret:?}, \"link\").and_then(|()| fs::remove_file(\"link\"))"
            ),
        ),
        (
            "remove",
            format!(
                "fs::remove_file({doomed:?}).or_else(|e| if e.kind() == io::ErrorKind::NotFound {{ Ok(()) }} else {{ Err(e) }})"
            ),
        ),
        (
            "tcp",
            format!("net::TcpStream::connect(\"{}\")", tcp.local_addr().unwrap()),
        ),
        (
            "udp",
            format!(
                "net::UdpSocket::bind(\"127.0.0.1:0\").and_then(|s| s.send_to(b\"x\", \"{}\"))",
                udp.local_addr().unwrap()
            ),
        ),
        (
            "unix",
            format!("os::unix::net::UnixStream::connect({socket:?})"),
        ),
        (
            "process",
            "process::Command::new(env::args().next().unwrap()).arg(\"--list\").output()".into(),
        ),
        (
            "scratch",
            "fs::create_dir_all(\"a b\").and_then(|()| fs::write(\"a b/c\", \"x\"))".into(),
        ),
        ("thread", "thread::spawn(|| ()).join()".into()),
    ];

    let code = tries
        .iter()
        .map(|(name, code)| format!("if {code}.is_ok() {{ print!(\"{name} \") }}\n"));
    let code = format!(
        "use std::*; {} print!(\"{{:?}}\", env::var(\"SECRET\").ok()); {SORT}",
        code.collect::<String>()
    );
    fixture.put(Files::sorting_by(&code).under("ada/"));

    Run::of(
        fixture
            .command("grade @ada --track sorting --out @out")
            .env("SECRET", "s"),
    )
    .exits(0);
    assert_eq!(
        printed(&fixture.last_results(), "ada"),
        "scratch thread None"
    );
    assert_eq!(
        (
            fixture.read("victim").as_str(),
            planted.exists(),
            doomed.exists()
        ),
        ("v", false, true)
    );
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(
        udp.recv(&mut [0]).unwrap_err().kind(),
        ErrorKind::WouldBlock
    );

    // Each test is run several times, which would fill the listeners' queues.
    tcp.set_nonblocking(false).unwrap();
    thread::spawn(move || tcp.incoming().count());
    thread::spawn(move || unix.incoming().count());
    fixture
        .grade("@ada --unconfined")
        .exits(0)
        .says("ran without confinement");
    let names = tries.iter().map(|(name, _)| format!("{name} "));
    assert_eq!(
        printed(&fixture.last_results(), "ada"),
        names.collect::<String>() + "None"
    );
}

#[test]
fn the_compiler_reads_and_writes_only_its_stage() {
    require_confinement();
    let fixture = Fixture::with(Files::one("secret", "canary").with("stage/a.rs", ""));
    let stage = fixture.path("stage");
    let compile = |source: &str, output: &Path| {
        fixture.put(Files::one("stage/a.rs", source));
        let access = Access {
            role: Role::Compiler,
            read: Vec::new(),
            write: vec![stage.clone()],
        };
        Run::of(
            sandbox()
                .command("rustc".as_ref(), &access)
                .current_dir(&stage)
                .args(["a.rs", "-o"])
                .arg(output),
        )
    };
    let inside = stage.join("a");
    compile("fn main() {}", &inside).exits(0);
    compile("fn main() {}", &fixture.path("a"))
        .exits(1)
        .says("Permission denied");
    compile("compile_error!(include_str!(\"../secret\"));", &inside)
        .exits(1)
        .says("Permission denied")
        .never_says("canary");
    compile("#[path = \"../secret\"] mod a;", &inside)
        .exits(1)
        .says("Permission denied")
        .never_says("canary");
    compile("const A: &str = env!(\"CARGO\");", &inside)
        .exits(1)
        .says("not defined");
}

#[test]
fn a_wrapper_such_as_ccache_may_stand_for_cc() {
    require_confinement();
    // Like ccache, it needs a home, and goes on to the next `cc` on the path.
    let script = "#!/bin/sh\n: \"${HOME:?}\" > \"${CCACHE_DIR:-$HOME}/stats\" && PATH=${PATH#*:} exec cc \"$@\"\n";
    let fixture = Fixture::with(
        Files::sorting_by("heures.sort_unstable();")
            .under("ada/")
            .with("script", script),
    );
    // Written by another process: a file that one of our threads holds open cannot be run.
    let [script, program, link] = ["script", "bin/wrapper", "links/cc"].map(|p| fixture.path(p));
    Run::of(Command::new("install").arg("-D").args([&script, &program])).exits(0);
    fs::create_dir(fixture.path("links")).unwrap();
    std::os::unix::fs::symlink(program, link).unwrap();

    let path = format!(
        "{}:{}",
        fixture.path("links").display(),
        std::env::var("PATH").unwrap()
    );
    let mut grade = fixture.command("grade @ada --track sorting --out @out");
    // Cargo's own links are not confined, and must not write in the real home.
    Run::of(grade.env("PATH", path).env("CCACHE_DIR", fixture.path(""))).exits(0);
    fixture.last_results().has("ada", Some(20.0), "");
}

/// Does `work` as on an older kernel. A filter holds for one thread, and for what that thread starts.
pub fn without_landlock(work: impl FnOnce() + Send) {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let arch = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, arch);
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&filter).unwrap();
            work();
        });
    });
}

#[test]
fn without_landlock_the_grader_refuses_unless_it_is_told() {
    require_confinement();
    without_landlock(|| {
        let fixture = Fixture::with(Files::solving(1).under("ada/"));
        fixture
            .grade("@ada")
            .exits(2)
            .says("cannot be confined here")
            .says("--unconfined")
            .says("Landlock");
        assert_eq!(fixture.results("@ada --unconfined").0["confined"], false);
    });
}
