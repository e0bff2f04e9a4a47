//! Turns Ctrl-C and cancellation into errors, so that child processes are killed and scratch
//! folders removed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::{fmt, io};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

static ASKED_TO_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A cancellation token, to stop work that is no longer needed. Clones share one flag.
#[derive(Debug, Clone, Default)]
pub struct Cancel {
    is_set: Arc<AtomicBool>,
    parent: Option<Box<Cancel>>,
}

impl Cancel {
    /// A token that is cancelled with this one, and can also be cancelled alone.
    pub fn child(&self) -> Self {
        Self {
            is_set: Arc::default(),
            parent: Some(Box::new(self.clone())),
        }
    }

    /// Makes the programs run with this token fail with [`Cancelled`], until [`Cancel::reset`].
    pub fn cancel(&self) {
        self.is_set.store(true, Ordering::SeqCst);
    }

    /// Lets new work run.
    pub fn reset(&self) {
        self.is_set.store(false, Ordering::SeqCst);
    }

    /// Fails if this token or a parent is cancelled, or after Ctrl-C.
    pub fn check(&self) -> Result<()> {
        match &self.parent {
            Some(parent) => parent.check()?,
            None => stop_if_interrupted()?,
        }
        if self.is_set.load(Ordering::SeqCst) {
            return Err(Cancelled.into());
        }
        Ok(())
    }
}

/// The error with which work stops after [`Cancel::cancel`].
#[derive(Debug)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}

/// The error with which work stops after Ctrl-C.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Installs signal handlers, so that Ctrl-C or a request to terminate makes running programs fail
/// with [`Interrupted`].
pub fn catch_interrupts() -> io::Result<()> {
    let signals = [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ];
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&ASKED_TO_STOP))?;
    }
    Ok(())
}

/// Lets work run again after Ctrl-C, for a command that has something to finish. A second Ctrl-C
/// stops that work too.
pub fn resume_after_interrupt() {
    ASKED_TO_STOP.store(false, Ordering::Relaxed);
}

/// Fails once Ctrl-C has been pressed.
pub fn stop_if_interrupted() -> Result<(), Interrupted> {
    if ASKED_TO_STOP.load(Ordering::Relaxed) {
        Err(Interrupted)
    } else {
        Ok(())
    }
}
