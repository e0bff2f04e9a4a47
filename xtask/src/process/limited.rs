//! Runs one program under limits. Killing the program also kills the processes that it started.
//!
//! Input and output are files, not pipes. So a child that outlives the program cannot keep us
//! waiting, and the input file's position shows at once whether the program tried to read.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Cancel;
use super::usage::{Load, holds_more_than};

const MEASURED_FROM: Duration = Duration::from_millis(250);

/// What a program may use before it is ended.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Time on the clock.
    pub wall: Duration,
    /// Standard output and standard error together.
    pub output_bytes: u64,
    /// The total size of the files in the program's working folder.
    pub folder_bytes: Option<u64>,
    /// Processor time and memory, for a program that cannot limit itself.
    pub load: Option<Load>,
}

impl Limits {
    /// Limits on the clock and on output, and no others.
    pub const fn new(wall: Duration, output_bytes: u64) -> Self {
        Self {
            wall,
            output_bytes,
            folder_bytes: None,
            load: None,
        }
    }
}

/// How a program ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The program exited, or was killed by something other than these limits.
    Exited(ExitStatus),
    /// The program exceeded [`Limits::wall`].
    TimedOut,
    /// The program exceeded [`Limits::output_bytes`].
    TooMuchOutput,
    /// The program exceeded [`Limits::folder_bytes`].
    TooMuchWritten,
    /// The program exceeded [`Limits::load`].
    TooHeavy,
    /// The program read standard input, where nobody will ever type.
    ReadInput,
}

/// A program that has ended.
#[derive(Debug)]
pub struct Finished {
    pub end: End,
    /// Standard output and standard error together, up to the limit.
    pub output: String,
}

impl Finished {
    /// Whether the program exited with status 0.
    pub fn succeeded(&self) -> bool {
        matches!(self.end, End::Exited(status) if status.success())
    }

    /// Whether the program ended for a reason unrelated to the student's code: it was killed from
    /// outside, or it hit the wall clock in a sandbox, which has fairer limits of its own.
    pub fn is_machine_fault(&self, is_confined: bool) -> bool {
        match self.end {
            End::TimedOut => is_confined,
            #[cfg(unix)]
            End::Exited(status) => {
                use signal_hook::consts::{SIGKILL, SIGTERM};
                let signal = std::os::unix::process::ExitStatusExt::signal(&status);
                matches!(signal, Some(SIGKILL | SIGTERM))
            }
            _ => false,
        }
    }
}

/// Runs `command`, keeping its input and output in nameless files under `scratch`.
pub fn run(
    mut command: Command,
    limits: Limits,
    scratch: &Path,
    cancel: &Cancel,
) -> Result<Finished> {
    cancel.check()?;
    let file = || {
        tempfile::tempfile_in(scratch)
            .with_context(|| format!("cannot write in {}", scratch.display()))
    };
    let (mut input, mut output) = (file()?, file()?);
    input.write_all(b"\n")?;
    input.rewind()?;
    command
        .stdin(input.try_clone()?)
        .stdout(output.try_clone()?)
        .stderr(output.try_clone()?);

    let program = command.get_program().to_owned();
    let folder = command.get_current_dir().unwrap_or(scratch).to_path_buf();
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut child = command
        .spawn()
        .map_err(|error| cannot_start(Path::new(&program), error))?;

    let end = watch(child.as_mut(), limits, &folder, &input, &output, cancel);
    // Microsoft's linker leaves helpers running, and other builds share one of them.
    if !(cfg!(windows) && matches!(end, Ok(End::Exited(_)))) {
        // Kill even after a normal exit, to end the program's children. This fails if there are
        // none.
        let _ = child.start_kill();
        child.wait()?;
    }

    let end = end?;
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(limits.output_bytes).read_to_end(&mut bytes)?;
    let output = String::from_utf8_lossy(&bytes).into_owned();
    Ok(Finished { end, output })
}

/// The error for a `program` that the system would not start.
pub fn cannot_start(program: &Path, error: std::io::Error) -> anyhow::Error {
    const BLOCKED_BY_POLICY: i32 = 4551;
    let mut message = format!("cannot start {}", program.display());
    if cfg!(windows) && error.raw_os_error() == Some(BLOCKED_BY_POLICY) {
        message += ", because Windows (Smart App Control) refuses programs that were just \
                    compiled. Work in WSL or in the dev container: see \"Install\" in the book";
    }
    anyhow::Error::new(error).context(message)
}

fn watch(
    child: &mut dyn ChildWrapper,
    limits: Limits,
    folder: &Path,
    mut input: &File,
    output: &File,
    cancel: &Cancel,
) -> Result<End> {
    let start = Instant::now();
    loop {
        cancel.check()?;
        // Poll first, so that the checks below see all that a finished program did.
        #[cfg(not(windows))]
        let status = child.try_wait()?;
        // The job's own `try_wait` would also wait for the helpers that a linker leaves running.
        #[cfg(windows)]
        let status = child.inner_mut().try_wait()?;
        if input.stream_position()? > 0 {
            return Ok(End::ReadInput);
        }
        if output.metadata()?.len() > limits.output_bytes {
            return Ok(End::TooMuchOutput);
        }
        if (limits.folder_bytes).is_some_and(|most| holds_more_than(folder, most)) {
            return Ok(End::TooMuchWritten);
        }
        if let Some(status) = status {
            return Ok(End::Exited(status));
        }
        // Most builds end before `MEASURED_FROM`, and are never measured.
        if let Some(load) = limits.load.filter(|_| start.elapsed() > MEASURED_FROM)
            && load.is_passed_by(child.id(), start.elapsed())
        {
            return Ok(End::TooHeavy);
        }
        if start.elapsed() > limits.wall {
            return Ok(End::TimedOut);
        }
        // A test takes milliseconds and a build seconds: poll often at first, then less.
        let pause = start.elapsed() / 128;
        thread::sleep(pause.clamp(Duration::from_micros(250), Duration::from_millis(20)));
    }
}
