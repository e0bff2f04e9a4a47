//! The seccomp filter: the system calls that a confined program may make. Landlock guards files'
//! contents, and this filter guards the network, other processes, and files' modes and times.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use xtask::process::Role;

/// The calls that a test may always make: memory, time, threads and files. [`test_rules`] adds
/// more.
///
/// The launcher starts a test with `execveat`, which the standard library never calls. With
/// `execve`, a test could restart itself, and so shed its watchdog and its tie to the grader.
#[rustfmt::skip]
const FOR_TESTS: &[c_long] = &[
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    SYS_clock_gettime, SYS_clock_nanosleep, SYS_nanosleep, SYS_restart_syscall, SYS_getrandom,
    SYS_futex, SYS_sched_yield, SYS_sched_getaffinity, SYS_set_robust_list, SYS_set_tid_address,
    SYS_rseq, SYS_getpid, SYS_gettid, SYS_uname, SYS_execveat, SYS_exit, SYS_exit_group,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_ppoll,
    SYS_read, SYS_readv, SYS_write, SYS_writev, SYS_close, SYS_fcntl,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getdents64,
    SYS_getcwd, SYS_chdir, SYS_unlinkat, SYS_ftruncate, SYS_fsync,
];
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_arch_prctl, SYS_poll, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_rmdir,
    SYS_unlink,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

/// The calls that make a new name in a folder, besides `openat`.
#[cfg(target_arch = "x86_64")]
const CREATING: &[c_long] = &[SYS_mkdirat, SYS_renameat2, SYS_mkdir, SYS_rename];
#[cfg(not(target_arch = "x86_64"))]
const CREATING: &[c_long] = &[SYS_mkdirat, SYS_renameat2];

/// The largest file offset that a test may seek to.
const MOST_OFFSET: u64 = 1 << 30;

/// The calls that the compiler may not make. It runs no student code, and needs too many calls for
/// an allow-list. Denying the last two keeps the linker in the process group that is killed with
/// it.
const NOT_FOR_COMPILERS: &[c_long] = &[SYS_socket, SYS_io_uring_setup, SYS_setsid, SYS_setpgid];

/// Installs the filter for `role`. `may_create` says whether a test may make files and folders.
pub fn limit(role: Role, may_create: bool) -> Result<()> {
    // Refuse with ENOSYS, so that libc falls back to an older call, such as `clone` for `clone3`.
    let (allow, refuse) = (SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32));
    let (rules, otherwise, if_listed) = match role {
        Role::Compiler => (always(NOT_FOR_COMPILERS), allow, refuse),
        Role::Test => (test_rules(may_create)?, refuse, allow),
    };
    let filter = SeccompFilter::new(
        rules,
        otherwise,
        if_listed,
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

fn always(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn test_rules(may_create: bool) -> Result<Rules> {
    let when = |argument, mask: c_int, value: c_int| {
        let masked = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
        let condition =
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, masked, value as u64);
        SeccompRule::new(vec![condition?])
    };
    let mut rules = always(&[FOR_TESTS, OLDER_FORMS].concat());
    // Allow threads but not processes, so that nothing outlives the test.
    rules.insert(SYS_clone, vec![when(0, CLONE_THREAD, CLONE_THREAD)?]);
    // Allow signals and limits on itself only. `abort` needs the first, and start-up the second.
    rules.insert(SYS_tgkill, vec![when(0, !0, std::process::id() as c_int)?]);
    rules.insert(SYS_prlimit64, vec![when(0, !0, 0)?]);
    // Forbid seeking to an address in /proc/self/task/*/mem, which holds the secret that signs a
    // pass. A position-independent program has nothing mapped below `MOST_OFFSET`.
    let below = |argument, most| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Qword, SeccompCmpOp::Le, most)
    };
    rules.insert(
        SYS_pread64,
        vec![SeccompRule::new(vec![below(3, MOST_OFFSET)?])?],
    );
    let from_the_start = vec![below(1, MOST_OFFSET)?, below(2, SEEK_SET as u64)?];
    let seeks = [from_the_start, vec![below(1, 0)?]].map(SeccompRule::new);
    rules.insert(SYS_lseek, seeks.into_iter().collect::<Result<_, _>>()?);
    // Before Linux 6.2, Landlock lets a file that is opened read-only be truncated.
    let opens = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
    let refused = if may_create { 0 } else { O_CREAT };
    let opens = opens.map(|(mask, value)| when(2, mask | refused, value));
    rules.insert(SYS_openat, opens.into_iter().collect::<Result<_, _>>()?);
    if may_create {
        rules.extend(always(CREATING));
    }
    Ok(rules)
}
