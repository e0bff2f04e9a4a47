//! Resolves a command-line argument, such as `ants/3`, to a track or a step.

use anyhow::{Error, Result, anyhow, bail};
use user_text::tr;

use super::{Step, Track};

/// The track or the step that a command acts on.
#[derive(Debug, Clone, Copy)]
pub enum Target<'a> {
    Track(&'a Track),
    Step(&'a Track, &'a Step),
}

impl<'a> Target<'a> {
    /// Understands `track`, `track/name`, `track/3`, a unique step name, or a file's path, in
    /// any letter case and with or without `_` and `-`.
    pub fn resolve(tracks: &'a [Track], typed: &str) -> Result<Self> {
        let mut parts: Vec<&str> = typed.trim().split(['/', '\\']).collect();
        parts.retain(|part| !["", ".", "src"].contains(part));
        let Some((&last, folders)) = parts.split_last() else {
            return Err(unknown(tracks, typed));
        };
        let named = |part: &str| {
            let wanted = squash(part);
            tracks.iter().find(|t| squash(t.name.as_str()) == wanted)
        };
        // A step may have the name of a track, as in `exam/sorting`.
        let has_that_step = |track: &Track| {
            let mut names = track.steps.iter().map(|step| squash(&step.id.name));
            names.any(|name| name == squash(last))
        };
        let is_step = folders
            .last()
            .and_then(|part| named(part))
            .is_some_and(has_that_step);
        if !is_step && let Some(track) = named(last) {
            return Ok(Self::Track(track));
        }
        let track = folders.iter().rev().find_map(|part| named(part));
        if let Ok(number) = last.parse() {
            let only = tracks
                .first()
                .filter(|_| tracks.len() == 1 && folders.is_empty());
            return by_number(tracks, track.or(only), number);
        }
        let is_file = last.contains('.');
        if track.is_none() && !folders.is_empty() && !is_file {
            return Err(unknown(tracks, typed));
        }

        let stem = squash(last.rsplit_once('.').map_or(last, |(stem, _)| stem));
        let found: Vec<Self> = steps(track.map_or(tracks, std::slice::from_ref))
            .filter(|(_, step)| stem == squash(&step.id.name) || stem == squash(&step.module()))
            .map(|(track, step)| Self::Step(track, step))
            .collect();
        match found[..] {
            [] => Err(unknown(tracks, typed)),
            [only] => Ok(only),
            _ => {
                let ids = found.iter().map(|target| target.id());
                let ids = ids.reduce(|a, b| tr!("{first} or {second}", first = a, second = b));
                bail!(tr!(
                    "`{typed}` could be {steps}. Say which.",
                    typed = typed,
                    steps = ids.unwrap_or_default()
                ))
            }
        }
    }

    /// Like [`Target::resolve`], for a command that needs one step.
    pub fn resolve_step(tracks: &'a [Track], typed: &str) -> Result<(&'a Track, &'a Step)> {
        match Self::resolve(tracks, typed)? {
            Self::Step(track, step) => Ok((track, step)),
            Self::Track(track) => bail!(tr!(
                "`{track}` is a whole track. Name one of its steps, as in `{track}/{number}`.",
                track = track.name,
                number = track.steps.first().map_or(1, |step| step.ordinal)
            )),
        }
    }

    /// The track, or the step's track.
    pub fn track(self) -> &'a Track {
        match self {
            Self::Track(track) | Self::Step(track, _) => track,
        }
    }

    /// Every step of the track, or the single step.
    pub fn steps(self) -> &'a [Step] {
        match self {
            Self::Track(track) => &track.steps,
            Self::Step(_, step) => std::slice::from_ref(step),
        }
    }

    /// The canonical name: `track` or `track/step`.
    pub fn id(self) -> String {
        match self {
            Self::Track(track) => track.name.to_string(),
            Self::Step(_, step) => step.id.to_string(),
        }
    }
}

fn steps(tracks: &[Track]) -> impl Iterator<Item = (&Track, &Step)> {
    tracks
        .iter()
        .flat_map(|track| track.steps.iter().map(move |step| (track, step)))
}

fn by_number<'a>(tracks: &[Track], track: Option<&'a Track>, number: usize) -> Result<Target<'a>> {
    let Some(track) = track else {
        let example = &tracks[0].name;
        bail!(tr!(
            "a step's number goes after its track, as in `{example}/{number}`.",
            example = example,
            number = number
        ));
    };
    match track.steps.iter().find(|step| step.ordinal == number) {
        Some(step) => Ok(Target::Step(track, step)),
        None if track.is_partial => bail!(tr!(
            "your hand-out has no step {number} of {track}. `cargo xtask list {track}` shows its \
             steps.",
            number = number,
            track = track.name
        )),
        None => bail!(tr!(
            "{track} has no step {number}: its steps go from 1 to {last}.",
            track = track.name,
            number = number,
            last = track.steps.len()
        )),
    }
}

/// Normalises a name for comparison: `Wall-Ant`, `WallAnt` and `wall_ant` all become `wallant`.
pub fn squash(text: &str) -> String {
    text.to_lowercase().replace(['_', '-', ' '], "")
}

/// The error for a name that matches nothing. Suggests the closest name, if one is close enough.
fn unknown(tracks: &[Track], typed: &str) -> Error {
    let wanted = squash(typed);
    let spellings = steps(tracks).flat_map(|(track, step)| {
        let (id, track) = (step.id.to_string(), track.name.to_string());
        [
            (track.clone(), track),
            (step.id.name.clone(), id.clone()),
            (step.module() + ".rs", id.clone()),
            (step.exercise().to_string(), id.clone()),
            (id.clone(), id),
        ]
    });
    let likeness = |spelling: &str| {
        let spelling = squash(spelling);
        let edit = strsim::normalized_damerau_levenshtein(&spelling, &wanted);
        let is_part = wanted.len() >= 4 && spelling.contains(&wanted);
        if is_part { 0.6 + edit * 0.4 } else { edit }
    };
    let closest = spellings
        .map(|(spelling, id)| (likeness(&spelling), id))
        .filter(|(score, _)| *score >= 0.6)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let advice = match closest {
        Some((_, id)) => tr!("Did you mean `{id}`?", id = id),
        None => {
            let names: Vec<&str> = tracks.iter().map(|track| track.name.as_str()).collect();
            tr!(
                "The tracks are: {tracks}. `cargo xtask check TRACK` lists a track's steps.",
                tracks = names.join(", ")
            )
        }
    };
    anyhow!(tr!(
        "there is no track or step named `{typed}`. {advice}",
        typed = typed,
        advice = advice
    ))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::super::manifest::{parse, tests::manifest};
    use super::*;

    fn resolve(typed: &str) -> Result<String> {
        let tracks = [
            parse("ants", &manifest(&["food", "water", "wall_ant"]))?,
            parse("field", &manifest(&["grass", "water"]))?,
        ];
        Ok(Target::resolve(&tracks, typed)?.id())
    }

    #[rstest]
    fn a_step_has_many_spellings(
        #[values(
            "ants/wall_ant",
            "ants/3",
            "ants/03",
            "wall_ant",
            "Wall-Ant",
            "WallAnt",
            "ANTS/WALL_ANT",
            "s03_wall_ant",
            "./src/s03_wall_ant.rs",
            "exercises\\ants\\src\\s03_wall_ant.rs",
            "/home/field/my kit/docs/src/ants/s03_wall_ant.md"
        )]
        typed: &str,
    ) {
        assert_eq!(resolve(typed).unwrap(), "ants/wall_ant");
    }

    #[test]
    fn a_number_is_that_of_the_file_in_a_partial_hand_out() {
        let text = format!(
            "partial = true\n{}number = 3",
            manifest(&["food", "wall_ant"])
        );
        let tracks = [parse("ants", &text).unwrap()];
        let resolve = |typed| Target::resolve(&tracks, typed);
        assert_eq!(resolve("ants/3").unwrap().id(), "ants/wall_ant");
        assert_eq!(resolve("3").unwrap().id(), "ants/wall_ant");
        let error = resolve("ants/2").unwrap_err().to_string();
        assert!(error.contains("your hand-out has no step 2"), "{error}");
    }

    #[test]
    fn a_step_may_have_the_name_of_a_track() {
        let tracks = [("ants", "food"), ("exam", "ants")];
        let tracks = tracks.map(|(name, step)| parse(name, &manifest(&[step])).unwrap());
        for id in ["exam/ants", "ants"] {
            assert_eq!(Target::resolve(&tracks, id).unwrap().id(), id);
        }
    }

    #[rstest]
    fn so_has_a_track(#[values("field", "Field/", "exercises/field/src/")] typed: &str) {
        assert_eq!(resolve(typed).unwrap(), "field");
    }

    #[rstest]
    #[case("wal_ant", "Did you mean `ants/wall_ant`?")]
    #[case("wall", "Did you mean `ants/wall_ant`?")]
    #[case("feild", "Did you mean `field`?")]
    #[case("feild/grass", "Did you mean `field/grass`?")]
    #[case("water", "could be ants/water or field/water")]
    #[case("ants/0", "from 1 to 3")]
    #[case("ants/4", "from 1 to 3")]
    #[case("2", "as in `ants/2`")]
    #[case("", "The tracks are: ants, field")]
    #[case("zebra", "The tracks are: ants, field")]
    fn a_miss_gets_advice(#[case] typed: &str, #[case] advice: &str) {
        let error = resolve(typed).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
}
