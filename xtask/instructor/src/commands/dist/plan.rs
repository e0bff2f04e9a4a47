//! What to hand out: what the options say, and what students must not lose.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use xtask::course::{Kit, Step, Track};

use super::Args;
use crate::handout::{Earlier, Handout, Part, Platforms, Service};
use crate::rubric::{Rubric, StepList};

/// A hand-out, and those that it goes over.
#[derive(Debug)]
pub struct Plan<'a> {
    pub handout: Handout<'a>,
    /// Those that students may have.
    pub earlier: Vec<Earlier>,
    /// Those that the kit remembers, and that have steps that this one lacks.
    pub unfit: Vec<Earlier>,
}

impl<'a> Plan<'a> {
    /// For the tracks that are `named`, over the hand-outs that the options point to. If they
    /// point to none, an update goes over those that the kit remembers.
    pub fn new(kit: &'a Kit, args: &Args, named: &[&Track], given: Vec<Earlier>) -> Result<Self> {
        let is_named = |track: &Track| named.iter().any(|other| other.name == track.name);
        let has =
            |old: &Earlier, track: &Track| old.contents.tracks.contains_key(track.name.as_str());
        let is_remembered = args.is_update() && given.is_empty();
        let mut known = given;
        if is_remembered {
            known = Earlier::all(kit)?;
            known.retain(|old| named.iter().any(|track| has(old, track)));
            ensure!(
                !known.is_empty() || args.steps.is_none(),
                "this kit has no record of a hand-out of {}, so it cannot tell that students would \
                 keep all their steps. Name the hand-out that they have with `--since`.",
                named[0].name
            );
        }

        let mut parts = Vec::new();
        for track in &kit.tracks {
            let last = known.iter().rfind(|old| has(old, track));
            let had = last.and_then(|old| steps_in(old, track));
            let mut part = if is_named(track) {
                // An update that fixes one line must not give out next week's steps.
                let steps = args.steps.clone().or(had.filter(|_| args.is_update()));
                let (rubric, _) = Rubric::of_steps(track, args.rubric.as_deref(), steps.as_ref())?;
                Part::new(track, rubric, args.with_solutions.as_ref())?
            } else if last.is_some() && !is_remembered {
                Part::new(track, Rubric::of_steps(track, None, had.as_ref())?.0, None)?
            } else {
                continue;
            };
            let was_blank = last.is_some_and(|old| old.contents.is_blank(track));
            part.is_blank = was_blank || (args.blank && is_named(track));
            // A hand-out that is only remembered may have been a trial, so it gives no solution away.
            if let (Some(old), false) = (last, is_remembered) {
                let is_asked = |step: &Step| part.solved.iter().any(|other| other.id == step.id);
                let solved = part
                    .steps()
                    .filter(|step| is_asked(step) || old.contents.has_solution(step));
                part.solved = solved.collect();
            }
            parts.push(part);
        }

        let checked = if is_remembered {
            known.len().saturating_sub(1)
        } else {
            0
        };
        for old in &known[checked..] {
            if let Some(step) = dropped_step(old, &parts) {
                bail!(
                    "{} has {step}, and students cannot lose a step. Name its track, and keep it in `--steps`. If \
                     they have another hand-out, make an update with `--since` and its path.",
                    old.name
                );
            }
        }
        let (earlier, unfit): (Vec<_>, Vec<_>) = known
            .into_iter()
            .partition(|old| dropped_step(old, &parts).is_none());
        let had_crates = earlier
            .iter()
            .filter_map(|old| old.contents.vendored.clone());
        let had_ci = earlier
            .iter()
            .flat_map(|old| Service::all_in(&old.contents));
        let ci: BTreeSet<_> = had_ci.chain(args.ci.iter().copied()).collect();
        let mut vendored = had_crates
            .chain(platforms(args, &earlier)?)
            .reduce(Platforms::and);
        if !ci.is_empty() {
            vendored = vendored.map(|platforms| platforms.and(Service::platforms()));
        }
        let handout = Handout {
            kit,
            parts,
            has_hints: !args.no_hints,
            vendored,
            ci,
        };
        Ok(Self {
            handout,
            earlier,
            unfit,
        })
    }
}

/// The platforms that the options ask for. `--vendor` alone asks for no more than students have.
fn platforms(args: &Args, earlier: &[Earlier]) -> Result<Option<Platforms>> {
    let has_some = earlier.iter().any(|old| old.contents.vendored.is_some());
    let asks = !args.platform.is_empty() || (args.vendor && !has_some);
    asks.then(|| Platforms::named(&args.platform)).transpose()
}

/// The steps of `track` that `old` has, if it had only some.
fn steps_in(old: &Earlier, track: &Track) -> Option<StepList> {
    let names = old.contents.tracks.get(track.name.as_str())?;
    let steps = track
        .steps
        .iter()
        .filter(|step| names.contains(&step.id.name));
    old.contents.is_partial(track).then(|| StepList::new(steps))
}

/// The id of a step that `old` has, and `parts` do not.
fn dropped_step(old: &Earlier, parts: &[Part]) -> Option<String> {
    let kept: Vec<String> = parts
        .iter()
        .flat_map(Part::steps)
        .map(|step| step.id.to_string())
        .collect();
    let tracks = old.contents.tracks.iter();
    let mut ids =
        tracks.flat_map(|(track, steps)| steps.iter().map(move |step| format!("{track}/{step}")));
    ids.find(|id| !kept.contains(id))
}
