//! The editions of an exam: versions of one track that differ in some numbers, names and strings.
//!
//! The track's files are its first edition, so they stay ordinary Rust. Another edition is made in
//! memory: each value that `editions.toml` lists is replaced, and the snapshots are recorded again
//! from that edition's solution. The result is a kit with an ordinary track.

mod label;
mod render;
mod values;

use std::path::Path;

use anyhow::{Context, Result};
use xtask::course::{Kit, Track};
use xtask::mix::{AnswerSet, Texts, TrackFiles};

pub use values::Editions;

/// A track as one group of students gets it. A track that has no editions is its own only one.
#[derive(Debug)]
pub struct Edition {
    /// `None` if the track has no editions.
    pub name: Option<String>,
    /// The kit, with this edition's files in place of the track's.
    pub kit: Kit,
    /// The track's index in the kit.
    track: usize,
    /// The instructor's hidden tests, as in [`TrackFiles::hidden`].
    hidden: Texts,
}

impl Edition {
    /// Renders each edition of `track` in turn, with the tests in the folder `hidden`. For a track
    /// with snapshots, this runs each edition's solution once, and the kit's cache keeps the result.
    pub fn each<'a>(
        kit: &'a Kit,
        track: &'a Track,
        hidden: Option<&'a Path>,
    ) -> Result<impl Iterator<Item = Result<Self>> + 'a> {
        let editions = Editions::load(kit, track)?;
        let count = editions.names.len().max(1);
        Ok((0..count).map(move |index| Self::render(kit, track, &editions, index, hidden)))
    }

    /// Renders the edition of `track` that is called `name`.
    pub fn named(kit: &Kit, track: &Track, name: &str) -> Result<Self> {
        let editions = Editions::load(kit, track)?;
        Self::render(kit, track, &editions, editions.index_of(name)?, None)
    }

    /// The edition at `index` without its snapshots, for a reader who runs no test.
    pub fn for_reading(
        kit: &Kit,
        track: &Track,
        editions: &Editions,
        index: usize,
    ) -> Result<Self> {
        let kit = Kit::open_rendered(&kit.root, render::texts(kit, track, editions, index)?)?;
        let at = kit.tracks.iter().position(|other| other.name == track.name);
        Ok(Self {
            name: editions.names.get(index).cloned(),
            track: at.with_context(|| format!("the track {} is gone", track.name))?,
            kit,
            hidden: Texts::new(),
        })
    }

    fn render(
        kit: &Kit,
        track: &Track,
        editions: &Editions,
        index: usize,
        hidden: Option<&Path>,
    ) -> Result<Self> {
        let mut edition = Self::for_reading(kit, track, editions, index)?;
        if let Some(folder) = hidden {
            let mut files = edition.files()?;
            files.add_hidden_tests(folder)?;
            let converted = |(path, text): (_, String)| (path, editions.convert(&text, 0, index));
            edition.hidden = files.hidden.into_iter().map(converted).collect();
        }
        if index > 0 {
            let [open, hidden] = render::snapshots(&edition.kit, &edition.files()?)?;
            edition.kit.rendered.extend(open);
            edition.hidden.extend(hidden);
        }
        Ok(edition)
    }

    pub fn track(&self) -> &Track {
        &self.kit.tracks[self.track]
    }

    /// The edition's references, stubs and tests, hidden ones included.
    pub fn files(&self) -> Result<TrackFiles<'_>> {
        let mut files = TrackFiles::load(&self.kit, self.track(), AnswerSet::Reference)?;
        files.hidden.clone_from(&self.hidden);
        Ok(files)
    }

    /// Whether the step file `text` says that it is from this edition.
    pub fn labels(&self, text: &str) -> bool {
        self.name.is_some() && label::of(text) == self.name.as_deref()
    }
}
