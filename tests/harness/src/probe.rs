//! The probe: code that the grader adds to a test program, to set a test's limits and to prove that
//! the test ran to its end.
//!
//! The grader runs three tests in a row in each process: one that calls [`open`], the step's
//! test, and one that calls [`close`]. Code that exits early never lets the third one run,
//! whatever it prints and whichever status it exits with.

use std::alloc::System;
use std::panic;

use crate::protocol::Event;
use crate::{journal, scene, watchdog};

/// An allocator with a ceiling, which works alike on every system.
pub type Allocator = cap::Cap<System>;

/// The allocator for a test program to install. [`open`] lowers its ceiling.
pub const fn allocator() -> Allocator {
    Allocator::new(System, usize::MAX)
}

/// Sets the limits, and sends panics to the journal instead of the terminal.
pub fn open(allocator: &Allocator) {
    let settings = journal::open();
    allocator
        .set_limit(settings.memory_bytes)
        .expect("the limit is above what is already in use");
    scene::set_watched(settings.is_watched);
    watchdog::start(&settings);
    panic::set_hook(Box::new(|info| {
        let payload = info.payload();
        let text = payload.downcast_ref::<&str>().map(ToString::to_string);
        let text = text.or_else(|| payload.downcast_ref::<String>().cloned());
        let location = info.location();
        journal::record(Event::Panic {
            message: text.unwrap_or_default(),
            file: location.map_or("", |at| at.file()).to_string(),
            line: location.map_or(0, |at| at.line() as usize),
        });
    }));
}

/// Signs the journal, to prove that the step's test ran to its end.
pub fn close() {
    journal::close();
}
