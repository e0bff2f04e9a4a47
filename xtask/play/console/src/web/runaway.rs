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

use cpu_time::{ProcessTime, ThreadTime};

use super::wire::{Answer, Cause, Crash};
use crate::guard::STACK_BYTES;
use crate::{ALLOCATOR, MEMORY_BYTES};

/// The processor time that one order may take. A busy machine makes no code look endless.
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// Code that uses less processor time than the first in all of the second is asleep.
const ASLEEP: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(5));
/// What is left of the stack for the library's calls, and for the report.
const STACK_MARGIN: usize = 2 << 20;
/// What one order may add to the memory. A vector of this size can double once more.
const MOST_GROWTH: usize = MEMORY_BYTES / 5;
const PAUSE: Duration = Duration::from_millis(10);
/// The first checkpoint may be in a sound loop that the endless one calls. So many are compared.
const SAMPLES: usize = 100_000;
const SAMPLING_TIME: Duration = Duration::from_millis(300);
/// After so long, the code is in a loop that has no checkpoint.
const STOPPING_TIME: Duration = Duration::from_secs(1);

/// The lowest address that the stack may reach. Stacks grow downwards.
static FLOOR: AtomicUsize = AtomicUsize::new(0);
static WORK: Mutex<Option<Work>> = Mutex::new(None);

/// The order under way.
struct Work {
    /// The memory in use at its start.
    memory: usize,
    /// These are from when the watcher first saw it. Most orders end before that.
    clocks: Option<Clocks>,
    /// Why it is being stopped, and at what processor time that began.
    stopping: Option<(Cause, Duration)>,
    /// Whether the next checkpoint must stop it.
    is_due: bool,
}

struct Clocks {
    start: Duration,
    /// The processor time when it was last seen awake, and when that was.
    awake: (Duration, Instant),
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
        stop(Cause::Recursion, Some(at));
    }
    let stopping = work()
        .as_ref()
        .and_then(|work| Some((work.stopping?.0, work.is_due)));
    let Some((cause, is_due)) = stopping else {
        return;
    };
    SEEN.with_borrow_mut(|seen| {
        seen.push(Sample { site, stack, at });
        if is_due || seen.len() >= SAMPLES || ALLOCATOR.allocated() > MEMORY_BYTES / 2 {
            let outermost =
                |sample: &&Sample| (sample.site, sample.stack, Reverse(sample.at.line()));
            stop(
                cause,
                seen.iter().max_by_key(outermost).map(|sample| sample.at),
            );
        }
    });
}

fn stop(cause: Cause, at: Option<&Location>) -> ! {
    let crash = Crash {
        cause,
        message: String::new(),
        at: at.map(|at| (at.file().replace('\\', "/"), at.line())),
    };
    super::reply(Answer::Crashed(crash), "");
    process::exit(1);
}

/// Sets the limits on this thread, which must be a new and roomy one.
pub(super) fn watch_this_thread() {
    OWN_FLOOR.set(stack_top().saturating_sub(STACK_BYTES - STACK_MARGIN));
    FLOOR.store(OWN_FLOOR.get(), Relaxed);
    thread::spawn(|| {
        let (all, own) = (ProcessTime::now(), ThreadTime::now());
        loop {
            thread::sleep(PAUSE);
            if let Some(work) = work().as_mut() {
                work.look(all.elapsed().saturating_sub(own.elapsed()));
            }
        }
    });
}

impl Work {
    /// `used` is the processor time of the whole game so far.
    fn look(&mut self, used: Duration) {
        let now = (used, Instant::now());
        let clocks = self.clocks.get_or_insert(Clocks {
            start: used,
            awake: now,
        });
        if used > clocks.awake.0 + ASLEEP.0 {
            clocks.awake = now;
        } else if clocks.awake.1.elapsed() > ASLEEP.1 {
            stop(Cause::Time, None);
        }
        let cause = match self.stopping {
            Some((cause, since)) if used > since + STOPPING_TIME => stop(cause, None),
            Some((_, since)) => {
                self.is_due = used > since + SAMPLING_TIME;
                return;
            }
            None if used > clocks.start + TIME_LIMIT => Cause::Time,
            None if ALLOCATOR.allocated() > self.memory + MOST_GROWTH => Cause::Memory,
            None => return,
        };
        self.stopping = Some((cause, used));
        FLOOR.store(usize::MAX, Relaxed);
    }
}

/// Runs `order` under the limits. If it ends while it is being stopped, it is let off.
pub(super) fn limited<T>(order: impl FnOnce() -> T) -> T {
    *work() = Some(Work {
        memory: ALLOCATOR.allocated(),
        clocks: None,
        stopping: None,
        is_due: false,
    });
    let result = order();
    *work() = None;
    FLOOR.store(OWN_FLOOR.get(), Relaxed);
    SEEN.take();
    result
}

fn work() -> MutexGuard<'static, Option<Work>> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner)
}
