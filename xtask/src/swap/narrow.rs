//! Finds, by trial builds, which of the student's files keep the track from compiling.

use anyhow::{Result, bail};

use super::{Build, Mix, Version, Workshop};
use crate::course::StepNumber;

/// `base` with the student's version of as many of `wanted` as compile together.
///
/// An error's location only suggests where to start: it may be in an innocent caller. A file is
/// left out for good only if adding it to a mix that compiles makes that mix fail.
pub fn largest_that_compiles(
    workshop: &Workshop,
    base: &Mix,
    wanted: &[StepNumber],
) -> Result<Mix> {
    let mix_of = |steps: &[StepNumber]| {
        let add = |mix: Mix, &step| mix.with(step, Version::Student);
        steps.iter().fold(base.clone(), add)
    };

    // Taking files out, rather than starting from none, keeps those that need each other.
    let mut kept = wanted.to_vec();
    loop {
        let build = workshop.library(&mix_of(&kept))?;
        if build.compilation.succeeded() {
            break;
        }
        if kept.is_empty() {
            return broken_kit(workshop, &build);
        }
        let suspects = suspects(workshop, &build, &kept);
        kept.retain(|step| !suspects.contains(step));
    }

    let mut mix = mix_of(&kept);
    loop {
        let before = mix.clone();
        for &step in wanted {
            let trial = mix.with(step, Version::Student);
            if workshop.compiles(&trial)? {
                mix = trial;
            }
        }
        if mix == before {
            return Ok(mix);
        }
    }
}

/// Those of `kept` that broke a promise, or else that hold an error, or else all of them.
fn suspects(workshop: &Workshop, build: &Build, kept: &[StepNumber]) -> Vec<StepNumber> {
    let files = workshop.files;
    let breaks_a_promise = |step| {
        let broken = workshop.broken_promises(build, files.track.step(step));
        !broken.is_empty()
    };
    let holds_an_error = |step| {
        let path = &files.of(step).answer_path;
        build.compilation.errors().any(|error| error.is_in(path))
    };
    let clues: [&dyn Fn(StepNumber) -> bool; 2] = [&breaks_a_promise, &holds_an_error];
    clues
        .iter()
        .map(|clue| Vec::from_iter(kept.iter().copied().filter(|&step| clue(step))))
        .find(|found| !found.is_empty())
        .unwrap_or_else(|| kept.to_vec())
}

fn broken_kit(workshop: &Workshop, build: &Build) -> Result<Mix> {
    let name = &workshop.files.track.name;
    let first = build.compilation.errors().next();
    bail!(
        "the provided code of {name} does not compile, even without your steps. Was it edited \
         by accident? To put it back and keep your steps, {}, and {}.\n\n{}",
        workshop
            .files
            .remedy(&format!("exercises/{name}/src/lib.rs")),
        workshop
            .files
            .remedy(&format!("exercises/{name}/src/provided")),
        first.map_or("", |error| &error.text)
    )
}
