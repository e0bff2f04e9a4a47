//! Chooses which of the kit's recorded hand-outs an update is based on.

use anyhow::{Result, bail};
use xtask::course::Track;

use crate::handout::PastHandout;

/// The latest hand-out of each `named` track, oldest first. If there are none, the latest public
/// hand-out, to which the tracks are then added.
///
/// A recorded hand-out may be an exam or a trial, so one that has a private track is followed only
/// if that track is named.
pub fn followed(
    all: &[PastHandout],
    named: &[&Track],
    public: &[String],
) -> Result<Vec<PastHandout>> {
    let private_track = |old: &PastHandout| {
        let is_named = |name: &String| named.iter().any(|track| track.name.as_str() == name);
        let mut names = old.contents.tracks.keys();
        names
            .find(|name| !public.contains(name) && !is_named(name))
            .cloned()
    };
    let last_with = |track: &&Track| all.iter().rposition(|old| old.contents.has(track));
    let mut chosen: Vec<usize> = named.iter().filter_map(last_with).collect();
    chosen.sort_unstable();
    chosen.dedup();
    if chosen.is_empty() && !all.is_empty() {
        let is_public = |old: &PastHandout| private_track(old).is_none();
        let last = all.iter().rposition(is_public).unwrap_or(all.len() - 1);
        let has_another_track = |old: &&PastHandout| {
            let mut names = old.contents.tracks.keys();
            is_public(old) && names.any(|name| !all[last].contents.tracks.contains_key(name))
        };
        if let Some(other) = all.iter().rfind(has_another_track) {
            bail!(
                "{} and {} have different tracks, and this could be an update of either. Name the \
                 tracks of the one that you mean, or give its path to `--since`.",
                other.name,
                all[last].name
            );
        }
        chosen.push(last);
    }
    let chosen: Vec<PastHandout> = chosen.iter().map(|&index| all[index].clone()).collect();
    for old in &chosen {
        if let Some(track) = private_track(old) {
            bail!(
                "this would be an update of {}, which has the private track {track}. To send \
                 {track}, name it. To update another hand-out, give its path to `--since`.",
                old.name
            );
        }
    }
    Ok(chosen)
}
