//! Stops code that never returns, and finds its line.
//!
//! `cargo xtask play` puts a [`checkpoint`] in each loop and function of its copy of the student's
//! files. A checkpoint only compares the stack's top with a limit. To stop the game, a watcher
//! thread sets a limit that no stack can meet.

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

/// The processor time that one order from the host may take. Wall time would make sound code look
/// endless on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// Code is taken to be asleep if it uses less than `.0` of processor time in `.1` of wall time.
const ASLEEP: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(5));
/// The stack kept in reserve for library calls, and for reporting the crash.
const STACK_MARGIN: usize = 2 << 20;
/// How much memory one order may add. A vector of this size can still double once more.
const MOST_GROWTH: usize = MEMORY_BYTES / 5;
const PAUSE: Duration = Duration::from_millis(10);
/// How many checkpoints to sample before blaming one. The first may be in a sound loop that the
/// endless one calls.
const SAMPLES: usize = 100_000;
const SAMPLING_TIME: Duration = Duration::from_millis(300);
/// If no checkpoint has stopped the code after this long, it is in a loop that has none.
const STOPPING_TIME: Duration = Duration::from_secs(1);

/// The lowest address that the stack may reach. Stacks grow downwards.
static FLOOR: AtomicUsize = AtomicUsize::new(0);
static WORK: Mutex<Option<Work>> = Mutex::new(None);

/// The state of the order that is running.
struct Work {
    /// The bytes allocated when the order began.
    memory: usize,
    /// Started when the watcher first sees the order. Most orders end before that.
    clocks: Option<Clocks>,
    /// Why the order is being stopped, and the processor time at which that began.
    stopping: Option<(Cause, Duration)>,
    /// Whether sampling is over, so that the next checkpoint must stop the program.
    is_due: bool,
}

struct Clocks {
    start: Duration,
    /// The processor time and the instant at which the game was last seen to be running.
    awake: (Duration, Instant),
}

thread_local! {
    /// This thread's real stack limit. Zero on any thread but the game's.
    static OWN_FLOOR: Cell<usize> = const { Cell::new(0) };
    static SEEN: RefCell<Vec<Sample>> = const { RefCell::new(Vec::new()) };
}

/// The kind of code that a checkpoint is in. Later variants are more likely to run without end.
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

/// Ends the program if the game has passed a limit of time, memory or stack. Does nothing in a
/// terminal game.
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

/// Sets the stack limit and starts the watcher. Call this at the start of a `roomy_thread`.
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
    /// Checks the order against the limits. `used` is the game's total processor time so far.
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

/// Runs `order` under the limits. An order that finishes while being stopped counts as a success.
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
