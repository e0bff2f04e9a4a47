//! Decides what `dist` hands out: what the options say, and otherwise what the last hand-out had.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use user_text::Language;
use user_text::language::ENGLISH;
use xtask::course::{Kit, Step, Track, layout};

use super::{Args, remembered};
use crate::editions::Editions;
use crate::handout::manifests::public_tracks;
use crate::handout::{Choices, Handout, Part, PastHandout, Platforms, Service, public_part};
use crate::rubric::{Rubric, RubricFile};

/// A hand-out to make, and how it relates to earlier ones.
#[derive(Debug)]
pub struct Plan<'a> {
    pub handout: Handout<'a>,
    /// The earlier hand-outs whose tracks and choices are inherited.
    pub followed: Vec<PastHandout>,
    /// The earlier hand-outs that this one can update, including `followed`.
    pub earlier: Vec<PastHandout>,
    /// Earlier hand-outs of the same tracks that cannot be updated, as they would lose a step.
    pub unfit: Vec<PastHandout>,
    /// The private tracks that are left out because no track was named.
    pub private: Vec<&'a str>,
}

impl<'a> Plan<'a> {
    /// Plans a hand-out of the `named` tracks. It inherits from `given`, the hand-outs that
    /// `--since` or `--out` point to. If there are none, an update inherits from the kit's records.
    pub fn new(
        kit: &'a Kit,
        args: &Args,
        named: &[&Track],
        given: Vec<PastHandout>,
    ) -> Result<Self> {
        let public = public_tracks(&kit.read(layout::WORKSPACE)?)?;
        let is_remembered = args.is_update() && given.is_empty();
        let edition = edition_of(args, &given)?;
        let (followed, mut known) = if is_remembered {
            let mut all = PastHandout::all(kit)?;
            all.retain(|old| {
                old.edition()
                    .zip(edition.as_deref())
                    .is_none_or(|(its, ours)| its == ours)
            });
            (remembered::followed(&all, named, &public)?, all)
        } else {
            (given.clone(), given)
        };
        let last_with = |track: &Track| followed.iter().rfind(|old| old.contents.has(track));
        // The options apply to the chosen tracks. A followed hand-out's others stay as they were.
        let is_chosen = |track: &Track| match named {
            [] if args.is_update() && !followed.is_empty() => last_with(track).is_some(),
            [] => public.iter().any(|name| name == track.name.as_str()),
            _ => named.iter().any(|other| other.name == track.name),
        };
        let chosen: Vec<_> = kit.tracks.iter().filter(|track| is_chosen(track)).collect();
        let is_for_one =
            args.rubric.is_some() || args.steps.is_some() || args.with_solutions.is_some();
        ensure!(
            !chosen.is_empty(),
            "name the tracks to hand out, as in `dist {}`.",
            kit.tracks[0].name
        );
        ensure!(
            chosen.len() == 1 || !is_for_one,
            "steps or a rubric are for one track. Name it, as in `dist {}`.",
            chosen[0].name
        );

        let given_rubric = args.rubric.as_deref().map(RubricFile::read).transpose()?;
        let told = (args.hints || args.no_hints).then_some(args.hints);
        let as_before = followed.last().map(|old| old.language().to_string());
        let language = args
            .lang
            .clone()
            .or(as_before)
            .or_else(Language::name_in_environment);
        let language = Language::load(&kit.root, language.as_deref().unwrap_or(ENGLISH))?;
        let mut choices = Choices {
            has_hints: !args.no_hints,
            rubrics: BTreeMap::new(),
            edition,
            language: Some(language.name().to_string()).filter(|name| name != ENGLISH),
        };
        let (mut parts, mut private) = (Vec::new(), Vec::new());
        for track in &kit.tracks {
            let (is_chosen, last) = (is_chosen(track), last_with(track));
            if !is_chosen && last.is_none() {
                let is_private = !public.iter().any(|name| name == track.name.as_str());
                private.extend((is_private && named.is_empty()).then_some(track.name.as_str()));
                continue;
            }
            // An update that fixes one line must not give out next week's steps.
            let had = last.filter(|_| args.is_update() || !is_chosen);
            let steps = (args.steps.clone().filter(|_| is_chosen))
                .or_else(|| had?.contents.steps_of(track));
            let file = (given_rubric.clone().filter(|_| is_chosen)).or_else(|| last?.rubric(track));
            let (rubric, _) = Rubric::of_file(track, file.as_ref(), steps.as_ref())?;
            let asked = args.with_solutions.as_ref().filter(|_| is_chosen);
            let mut part = Part::new(track, rubric, asked)?;
            part.is_blank = args.blank && is_chosen;
            if let Some(file) = &file {
                (choices.rubrics).insert(track.name.to_string(), public_part(file)?);
            }
            if let Some(old) = last {
                choices.has_hints &= old.has_hints(kit, track, file.as_ref(), told)?;
                part.is_blank |= old.contents.is_blank(track);
                let is_solved = |step: &&Step| {
                    part.solved.iter().any(|asked| asked.id == step.id)
                        || (old.contents.has_solution(step)
                            && (!is_remembered || students_have_solution(&known, track, step)))
                };
                part.solved = part.steps().filter(is_solved).collect();
            }
            parts.push(part);
        }

        for old in &followed {
            if let Some(step) = dropped_step(old, &parts) {
                bail!(
                    "{} has {step}, and students cannot lose a step. Keep it in `--steps`. If they \
                     have another hand-out, make an update with `--since` and its path.",
                    old.name
                );
            }
        }
        known.retain(|old| parts.iter().any(|part| old.contents.has(part.track)));
        let (earlier, unfit): (Vec<_>, Vec<_>) =
            (known.into_iter()).partition(|old| dropped_step(old, &parts).is_none());
        let had_ci = (earlier.iter()).flat_map(|old| Service::all_in(&old.contents));
        let ci: BTreeSet<_> = had_ci.chain(args.ci.iter().copied()).collect();
        let had_crates = (earlier.iter()).filter_map(|old| old.contents.vendored.clone());
        let mut vendored = had_crates
            .chain(platforms(args, &earlier)?)
            .reduce(Platforms::and);
        if !ci.is_empty() {
            vendored = vendored.map(|platforms| platforms.and(Service::platforms()));
        }
        let handout = Handout {
            kit,
            parts,
            choices,
            vendored,
            ci,
        };
        Ok(Self {
            handout,
            followed,
            earlier,
            unfit,
            private,
        })
    }

    /// The track of this hand-out that has editions, and the name of the one that is handed out.
    pub fn edition(&self) -> Result<Option<(&'a Track, &str)>> {
        let mut found = Vec::new();
        for part in &self.handout.parts {
            let editions = Editions::load(self.handout.kit, part.track)?;
            found.extend((!editions.names.is_empty()).then_some((part.track, editions)));
        }
        match (&found[..], self.handout.choices.edition.as_deref()) {
            ([], None) => Ok(None),
            ([], Some(_)) => bail!("none of these tracks has editions. Leave `--edition` out."),
            ([(track, editions)], Some(name)) => {
                editions.index_of(name).map(|_| Some((*track, name)))
            }
            ([(track, editions)], None) => bail!(
                "{} has the editions {}. Make a hand-out of each, with `--edition {}` and so on.",
                track.name,
                editions.names.join(", "),
                editions.names[0]
            ),
            ([(first, _), (second, _), ..], _) => {
                bail!(
                    "{} and {} both have editions. Hand them out apart.",
                    first.name,
                    second.name
                )
            }
        }
    }
}

/// The edition that the options name, or else that of the `given` hand-outs. The kit's records never
/// choose it, since the last edition that was made is no likelier than another.
fn edition_of(args: &Args, given: &[PastHandout]) -> Result<Option<String>> {
    let mut edition = args.edition.as_deref().map(str::to_lowercase);
    for (old, its) in given.iter().filter_map(|old| Some((old, old.edition()?))) {
        let ours = edition.get_or_insert(its.into());
        ensure!(
            ours == its,
            "{} is of edition {its}, and cannot become edition {ours}. Give each edition its own path.",
            old.name
        );
    }
    Ok(edition)
}

/// Whether the `remembered` hand-outs show that students were given the solution of `step`. A whole
/// hand-out with more solutions than the others may have been for assistants.
fn students_have_solution(remembered: &[PastHandout], track: &Track, step: &Step) -> bool {
    let mut of_track = remembered.iter().filter(|old| old.contents.has(track));
    (of_track.clone()).any(|old| old.is_update && old.contents.has_solution(step))
        || of_track.all(|old| old.contents.has_solution(step))
}

/// The platforms that the options add. `--vendor` alone adds none if students already have crates.
fn platforms(args: &Args, earlier: &[PastHandout]) -> Result<Option<Platforms>> {
    let has_some = earlier.iter().any(|old| old.contents.vendored.is_some());
    let asks = !args.platform.is_empty() || (args.vendor && !has_some);
    asks.then(|| Platforms::named(&args.platform)).transpose()
}

/// The id of a step that `old` has, and `parts` do not.
fn dropped_step(old: &PastHandout, parts: &[Part]) -> Option<String> {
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
