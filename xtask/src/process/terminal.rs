//! Runs a program on the user's terminal, and restores the terminal if the program dies without
//! doing so, as on a stack overflow.

use std::process::{Command, ExitStatus};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::{cannot_start, stop_if_interrupted};

/// Runs a program on this terminal, with no limit, until it ends or we are interrupted.
pub fn run_in_foreground(command: &mut Command) -> Result<ExitStatus> {
    let _terminal = SavedTerminal::now();
    let mut child = command
        .spawn()
        .map_err(|error| cannot_start(command.get_program().as_ref(), error))?;
    loop {
        let status = child.try_wait()?;
        if let Err(interrupted) = stop_if_interrupted() {
            // The child may have ended on the same Ctrl-C, leaving nothing to kill.
            let _ = child.kill();
            child.wait()?;
            return Err(interrupted.into());
        }
        match status {
            Some(status) => return Ok(status),
            None => thread::sleep(Duration::from_millis(20)),
        }
    }
}

/// The state of the terminal, put back on drop if it has changed.
#[derive(Debug)]
struct SavedTerminal {
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
}

impl SavedTerminal {
    /// Saves the terminal's modes. Does nothing on Windows, where the shell resets them itself.
    fn now() -> Self {
        Self {
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(std::io::stdin()).ok(),
        }
    }
}

#[cfg(unix)]
impl Drop for SavedTerminal {
    fn drop(&mut self) {
        use std::io::{Write, stdin, stdout};

        use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

        /// Mouse reports off, back to the main screen, cursor on.
        const UNDO: &[u8] =
            b"\x1b[?1006l\x1b[?1015l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1049l\x1b[?25h";

        if let (Some(saved), Ok(found)) = (&self.modes, tcgetattr(stdin()))
            && found.local_modes != saved.local_modes
        {
            // If the terminal itself is gone, there is nothing left to mend.
            let _ = stdout().write_all(UNDO).and_then(|()| stdout().flush());
            let _ = tcsetattr(stdin(), OptionalActions::Flush, saved);
        }
    }
}
