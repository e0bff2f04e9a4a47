//! The launcher: a process that confines itself, then becomes the compiler or a test. It applies
//! Landlock (or changes user), then resource limits, then seccomp.

use std::convert::Infallible;
use std::env;
use std::ffi::{CString, OsString};
use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::process::parent_id;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, make_bitflags,
};
use rustix::fs::{self, FileType, Mode, OFlags};
use rustix::process::{self, Resource, Rlimit, Signal};
use xtask::process::Role;

use super::{PROBE_VARIABLE, permissions, syscalls};

const MB: u64 = 1 << 20;

/// The launcher's `main`, which takes the arguments that [`Confinement`](super::Confinement)
/// builds. On success the process is replaced, so this returns only from a probe.
pub fn launch() -> ExitCode {
    let Err(error) = confine_and_run(env::args_os().skip(2).collect()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{error:#}");
    // Report the failure by SIGKILL. A student's code can fake any exit status, but not this
    // signal.
    let _ = process::kill_process(process::getpid(), Signal::KILL);
    ExitCode::FAILURE
}

/// Has the kernel kill this process when its parent dies, however that happens.
pub fn end_with_parent() -> Result<()> {
    Ok(process::set_parent_process_death_signal(Some(
        Signal::KILL,
    ))?)
}

fn confine_and_run(arguments: Vec<OsString>) -> Result<()> {
    let end = arguments
        .iter()
        .position(|argument| argument == "--")
        .unwrap_or(0);
    let ([parent, private, role, rules @ ..], [_, program, ..]) = arguments.split_at(end) else {
        bail!("the launcher's arguments are wrong");
    };
    let role = if role == "compiler" {
        Role::Compiler
    } else {
        Role::Test
    };
    let rules = rules.as_chunks().0;
    let has_landlock = private.is_empty();
    // A test's watchdog reads this folder to tell waiting for a core from sleeping. A Landlock rule
    // on /proc lasts only while the folder is in use, so the test inherits this handle.
    let threads =
        fs::open("/proc/self/task", OFlags::PATH, Mode::empty()).context("cannot open /proc")?;
    if has_landlock {
        limit_files(rules, &threads)
            .context("this kernel does not enforce Landlock 2, from Linux 5.19")?;
    } else {
        permissions::become_a_new_user(private.as_ref(), rules)
            .context("cannot become another user")?;
    }
    // This must follow the change of user, which clears the parent-death signal.
    end_with_parent()?;
    ensure!(*parent == *parent_id().to_string(), "the grader has ended");
    limit_resources(role).context("cannot set resource limits")?;
    // Without Landlock /tmp stays open, so forbid creating files: a hidden test's run could leave a
    // message there for another run.
    syscalls::limit(role, has_landlock).context("this kernel does not enforce seccomp")?;
    if env::var_os(PROBE_VARIABLE).is_some() {
        return Ok(());
    }
    let Err(error) = run(&arguments[end + 1..]);
    Err(error).with_context(|| format!("cannot start {}", program.display()))
}

/// Replaces this process with the program `words[0]`, passing `words` as its arguments.
fn run(words: &[OsString]) -> Result<Infallible> {
    let program = File::open(&words[0])?;
    let for_c = |text: &OsString| CString::new(text.as_encoded_bytes());
    let variables = env::vars_os().map(|(name, value)| for_c(&[name, value].join("=".as_ref())));
    let variables: Vec<CString> = variables.collect::<Result<_, _>>()?;
    let words: Vec<CString> = words.iter().map(for_c).collect::<Result<_, _>>()?;
    Ok(nix::unistd::fexecve(program, &words, &variables)?)
}

/// Sets the rlimits. A test's own limits are lower and give better messages, so these are a
/// backstop.
fn limit_resources(role: Role) -> Result<()> {
    let (seconds, memory, file_size, open_files) = match role {
        Role::Compiler => (60, (Resource::Data, 2048 * MB), 512 * MB, 1024),
        // The runner limits the test's folder, but cannot see a file that is deleted and still
        // open.
        Role::Test => (5, (Resource::As, 1024 * MB), 8 * MB, 16),
    };
    set_limits(&[
        (Resource::Cpu, seconds),
        memory,
        (Resource::Fsize, file_size),
        (Resource::Nofile, open_files),
    ])
}

/// Bounds the memory and the processor time of this process.
pub fn limit_self(megabytes: u64, seconds: u64) -> Result<()> {
    set_limits(&[(Resource::Data, megabytes * MB), (Resource::Cpu, seconds)])
}

/// Applies `limits`, and turns off core dumps for a process that exceeds one.
fn set_limits(limits: &[(Resource, u64)]) -> Result<()> {
    for &(resource, limit) in limits.iter().chain(&[(Resource::Core, 0)]) {
        let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        // At the hard CPU limit the kernel sends SIGKILL, which would look like the machine's
        // fault.
        let margin = if resource == Resource::Cpu { 5 } else { 0 };
        let limits = Rlimit {
            current: Some(limit.min(ceiling)),
            maximum: Some((limit + margin).min(ceiling)),
        };
        process::setrlimit(resource, limits)?;
    }
    Ok(())
}

fn limit_files(rules: &[[OsString; 2]], threads: &OwnedFd) -> Result<()> {
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V2))?
        // The later rights are optional: seccomp covers what an older kernel lacks.
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(ABI::V5))?
        .create()?
        .add_rule(PathBeneath::new(threads, rights("read")))?;
    for [right, path] in rules {
        // Not every system has every folder. What is missing is simply not granted.
        let Ok(file) = fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else {
            continue;
        };
        let mut rights = rights(&right.to_string_lossy());
        if FileType::from_raw_mode(fs::fstat(&file)?.st_mode) != FileType::Directory {
            rights &= AccessFs::from_file(ABI::V5);
        }
        ruleset = ruleset.add_rule(PathBeneath::new(file, rights))?;
    }
    let status = ruleset.restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced && status.no_new_privs,
        "it is turned off"
    );
    Ok(())
}

/// The Landlock rights for a rule. "write" excludes making links, pipes and sockets, with which a
/// test could trap the grader.
fn rights(name: &str) -> BitFlags<AccessFs> {
    match name {
        "run" => make_bitflags!(AccessFs::{ReadFile | ReadDir | Execute}),
        "read" => make_bitflags!(AccessFs::{ReadFile | ReadDir}),
        "write" => make_bitflags!(AccessFs::{
            ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
        }),
        _ => AccessFs::ReadDir.into(),
    }
}
