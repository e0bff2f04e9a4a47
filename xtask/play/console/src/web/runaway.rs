//! Stops code that never returns, and finds its line.
//!
//! `cargo xtask play` puts a [`checkpoint`] in each loop and function of its copy of the student's
//! files. A checkpoint only compares the stack's top with a limit. So to stop the game, another
//! thread sets a limit that no stack is within.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::panic::Location;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{process, thread};

use super::wire::{Answer, Cause, Crash, TIME_LIMIT};
use crate::guard::STACK_BYTES;
use crate::{ALLOCATOR, MEMORY_BYTES};

/// What is left of the stack for the library's calls, and for the report.
const STACK_MARGIN: usize = 2 << 20;
/// What one order may add to the memory. A vector of this size can double once more.
const MOST_GROWTH: usize = MEMORY_BYTES / 5;
const PAUSE: Duration = Duration::from_millis(10);
/// The first checkpoint may be in a sound loop that the endless one calls. So many are compared.
const SAMPLES: usize = 100_000;
const SAMPLING_TIME: Duration = Duration::from_millis(300);

/// The lowest address that the stack may reach. Stacks grow downwards.
static FLOOR: AtomicUsize = AtomicUsize::new(0);
static STATE: Mutex<State> = Mutex::new(State::Idle);

enum State {
    Idle,
    Working { since: Instant, memory: usize },
    Stopping { since: Instant, cause: Cause },
}

thread_local! {
    /// Zero on any thread but the game's.
    static OWN_FLOOR: Cell<usize> = const { Cell::new(0) };
    static SEEN: RefCell<Vec<Sample>> = const { RefCell::new(Vec::new()) };
}

/// Where a checkpoint is. The later in this list, the more likely it is to run without end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    /// In a function or a closure.
    Call,
    /// In a `for`.
    For,
    /// In a `loop` or a `while`.
    Loop,
}

#[derive(Clone, Copy)]
struct Sample {
    site: Site,
    stack: usize,
    at: &'static Location<'static>,
}

/// Ends the program here if it has run away. In a terminal game it does nothing.
#[inline(always)]
#[track_caller]
pub fn checkpoint(site: Site) {
    if stack_top() < FLOOR.load(Relaxed) {
        look_closer(site);
    }
}

#[inline(always)]
fn stack_top() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}

#[cold]
#[inline(never)]
#[track_caller]
fn look_closer(site: Site) {
    let (stack, at, floor) = (stack_top(), Location::caller(), OWN_FLOOR.get());
    if stack < floor {
        stop(Cause::Recursion, at);
    }
    let State::Stopping { since, cause } = *state() else {
        return;
    };
    SEEN.with_borrow_mut(|seen| {
        seen.push(Sample { site, stack, at });
        let is_enough = seen.len() >= SAMPLES
            || since.elapsed() > SAMPLING_TIME
            || ALLOCATOR.allocated() > MEMORY_BYTES / 2;
        if is_enough {
            let outermost =
                |sample: &&Sample| (sample.site, sample.stack, Reverse(sample.at.line()));
            stop(
                cause,
                seen.iter().max_by_key(outermost).map_or(at, |s| s.at),
            );
        }
    });
}

fn stop(cause: Cause, at: &Location) -> ! {
    let crash = Crash {
        cause,
        message: String::new(),
        at: Some((at.file().replace('\\', "/"), at.line())),
    };
    super::reply(Answer::Crashed(crash), "");
    process::exit(1);
}

/// Sets the limits on this thread, which must be a new and roomy one.
pub(super) fn watch_this_thread() {
    OWN_FLOOR.set(stack_top().saturating_sub(STACK_BYTES - STACK_MARGIN));
    FLOOR.store(OWN_FLOOR.get(), Relaxed);
    thread::spawn(|| {
        loop {
            thread::sleep(PAUSE);
            let mut state = state();
            let cause = match *state {
                State::Working { since, .. } if since.elapsed() > TIME_LIMIT => Cause::Time,
                State::Working { memory, .. } if ALLOCATOR.allocated() > memory + MOST_GROWTH => {
                    Cause::Memory
                }
                _ => continue,
            };
            let since = Instant::now();
            *state = State::Stopping { since, cause };
            FLOOR.store(usize::MAX, Relaxed);
        }
    });
}

/// Runs `work` under the limits. If it ends while it is being stopped, it is let off.
pub(super) fn limited<T>(work: impl FnOnce() -> T) -> T {
    *state() = State::Working {
        since: Instant::now(),
        memory: ALLOCATOR.allocated(),
    };
    let result = work();
    *state() = State::Idle;
    FLOOR.store(OWN_FLOOR.get(), Relaxed);
    SEEN.take();
    result
}

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}
