//! Ctrl-C and newer saves, turned into errors, so that children are ended and scratch folders removed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use std::{fmt, io};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

static ASKED_TO_STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

static IS_SUPERSEDED: AtomicBool = AtomicBool::new(false);

/// The error with which a check stops when a newer save has made it pointless.
#[derive(Debug)]
pub struct Superseded;

impl fmt::Display for Superseded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("superseded by a newer save")
    }
}

impl std::error::Error for Superseded {}

/// Makes the programs that run under limits fail with [`Superseded`], until [`start_afresh`].
pub fn supersede() {
    IS_SUPERSEDED.store(true, Ordering::SeqCst);
}

/// Undoes [`supersede`].
pub fn start_afresh() {
    IS_SUPERSEDED.store(false, Ordering::SeqCst);
}

/// The error with which work stops after Ctrl-C.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on, Ctrl-C or a request to end makes running programs fail with [`Interrupted`].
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

pub(super) fn check() -> Result<()> {
    stop_if_interrupted()?;
    match IS_SUPERSEDED.load(Ordering::SeqCst) {
        true => Err(Superseded.into()),
        false => Ok(()),
    }
}

/// Fails once Ctrl-C has been pressed.
pub fn stop_if_interrupted() -> Result<(), Interrupted> {
    match ASKED_TO_STOP.load(Ordering::Relaxed) {
        true => Err(Interrupted),
        false => Ok(()),
    }
}
