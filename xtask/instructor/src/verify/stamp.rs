//! The stamp: a file that records that a track was found sound, so `dist` need not verify it again.
//!
//! The stamp is committed with the track, so a fresh clone can hand out the kit's tracks at once.

use std::fs;

use anyhow::Result;

use xtask::course::{Kit, Track};
use xtask::disk::{Digest, files_under, write_if_changed};
use xtask::mix::{AnswerSet, TrackFiles};

/// A hash of the track's manifest, editions, solutions, variants, provided code and tests.
pub fn digest(kit: &Kit, track: &Track) -> Result<Digest> {
    let files = TrackFiles::load(kit, track, AnswerSet::Reference)?;
    let mut parts = vec![kit.read(&track.paths().manifest())?];
    parts.extend((track.steps.iter()).map(|step| files.of(step.number).answer().to_string()));
    parts.extend(files.own_files().map(|file| file.pristine.clone()));
    parts.extend((files.shared()).flat_map(|(path, text)| [path.to_string(), text.clone()]));
    parts.extend(kit.read_optional(&track.paths().editions())?);
    let variants = track.paths().variants();
    if kit.root.join(&variants).is_dir() {
        for path in files_under(&kit.root, &variants)? {
            if path.ends_with(".rs") || path.ends_with(".toml") {
                parts.extend([kit.read(&path)?, path]);
            }
        }
    }
    Ok(Digest::of(parts))
}

/// Whether `track` is unchanged since it was last found sound.
pub fn is_verified(kit: &Kit, track: &Track) -> bool {
    let note = kit.read(&track.paths().verified()).unwrap_or_default();
    digest(kit, track).is_ok_and(|digest| note.contains(&digest.to_string()))
}

/// Writes the stamp, which holds for as long as `track` has this `digest`.
pub fn note_verified(kit: &Kit, track: &Track, digest: &Digest) -> Result<()> {
    let text =
        format!("`cargo xtask verify` found this track sound when its digest was:\n{digest}\n");
    write_if_changed(&kit.root.join(track.paths().verified()), text)
}

/// Removes the stamp of `track`, if the stamp matches its current files.
pub fn forget(kit: &Kit, track: &Track) {
    if is_verified(kit, track) {
        let _ = fs::remove_file(kit.root.join(track.paths().verified()));
    }
}
