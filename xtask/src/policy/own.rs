//! Finds, by trial builds, the student's own game: the largest set of their files that compiles.

use anyhow::Result;

use super::{Trials, Work};
use crate::course::Step;
use crate::mix::{Mix, Version};
use crate::verdict::Compiled;

/// `base` with the student's version of as many of `wanted` as compile together. The tests of
/// `scope` will be run in it.
///
/// An error's location only suggests where to start: it may be in an innocent caller. A file is
/// left out for good only if adding it to a mix that compiles makes that mix fail.
pub fn largest_that_compiles<'a>(
    work: &Work<'a>,
    trials: &dyn Trials<'a>,
    base: &Mix,
    wanted: &[&'a Step],
    scope: &[&'a Step],
) -> Result<Mix> {
    let compile = |mix: &Mix| {
        let mut peers = scope.to_vec();
        peers.retain(|step| mix.version(step.number) == Version::Student);
        trials.compile(mix, &peers)
    };

    // Remove files rather than add them one by one, to keep files that need each other.
    let mut kept = wanted.to_vec();
    let mut mix = loop {
        let add = |mix: Mix, step: &&Step| mix.with(step.number, Version::Student);
        let mix = kept.iter().fold(base.clone(), add);
        let compiled = compile(&mix)?;
        if compiled.succeeded() || kept.is_empty() {
            break mix;
        }
        kept = without_suspects(work, trials, &compiled, &kept);
    };

    loop {
        let before = mix.clone();
        for step in wanted {
            let trial = mix.with(step.number, Version::Student);
            if trial != mix && compile(&trial)?.succeeded() {
                mix = trial;
            }
        }
        if mix == before {
            return Ok(mix);
        }
    }
}

/// `kept` without the likely causes of a failed build. The first clue that matches any step is
/// used: a changed signature, an error in the file, or a file that is heavy to compile. With no
/// clue, every step is removed.
fn without_suspects<'a>(
    work: &Work,
    trials: &dyn Trials<'a>,
    compiled: &Compiled,
    kept: &[&'a Step],
) -> Vec<&'a Step> {
    let changed_a_signature = |step: &Step| {
        let mut broken = compiled.broken_signatures.iter();
        broken.any(|(number, _)| *number == step.number)
    };
    let holds_an_error = |step: &Step| {
        let mut errors = compiled.compilation.errors();
        errors.any(|error| error.is_in(work.path(step)))
    };
    let may_be_heavy =
        |step: &Step| compiled.compilation.abort.is_some() && trials.may_be_heavy(step);
    let clues: [&dyn Fn(&Step) -> bool; 3] = [&changed_a_signature, &holds_an_error, &may_be_heavy];
    let clue = clues.iter().find(|clue| kept.iter().any(|step| clue(step)));
    let is_innocent = |step: &&Step| clue.is_some_and(|clue| !clue(step));
    kept.iter().copied().filter(is_innocent).collect()
}
