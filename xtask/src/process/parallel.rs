//! Runs work on several threads, and collects the results in order.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use anyhow::Result;

/// How many programs can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs `work` on each item, each in a thread of its own. The results keep the items' order.
pub fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let work = &work;
    thread::scope(|scope| {
        let start = |item| scope.spawn(move || work(item));
        let running: Vec<_> = items.into_iter().map(start).collect();
        let ended = running.into_iter().map(|thread| thread.join());
        ended
            .map(|result| result.unwrap_or_else(|payload| panic::resume_unwind(payload)))
            .collect()
    })
}

/// Runs `work` on each item, on `jobs` threads or else one for each core. The results keep the
/// items' order. After an error, no further item is started.
pub fn on_every_core<'a, T: Sync, R: Send>(
    items: &'a [T],
    jobs: Option<NonZero<usize>>,
    work: impl Fn(&'a T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let jobs = jobs.map_or_else(cores, NonZero::get);
    let next = AtomicUsize::new(0);
    let shares = in_parallel(0..jobs.min(items.len()), |_| {
        let mut share = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return Ok(share);
            };
            let result = work(item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed));
            share.push((index, result?));
        }
    })?;
    let mut results: Vec<(usize, R)> = shares.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
