//! Mends the terminal after a game that died without giving it back: on a stack overflow, say.

/// The state of the terminal, put back on drop if it has changed.
#[derive(Debug)]
pub struct SavedTerminal {
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
}

impl SavedTerminal {
    /// Notes the present state. On Windows it does nothing: the shell resets the modes itself.
    pub fn now() -> Self {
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
