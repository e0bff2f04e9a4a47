//! Words of a submission that may be its authors' names, for blind marking to hide.

use std::collections::{BTreeSet, HashSet};

use xtask::course::{Step, layout};
use xtask::mix::TrackFiles;

use crate::formats::names;

/// A whole kit has a few hundred words in its paths. Those of the shortest paths are kept.
const MOST_WORDS: usize = 1000;
/// The words in the names of the other files that a note may quote.
const USUAL: &str = "AUTHORS Cargo.toml Cargo.lock build.rs submission report rapport track config \
                     pristine solutions target zip tar rar pdf txt";

/// The words of the kit itself, which name nobody.
#[derive(Debug)]
pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn of(files: &TrackFiles) -> Self {
        let stub = |step: &Step| (step.exercise(), &files.of(step.number).stub);
        let own = (files.own_files()).map(|file| (file.path.clone(), &file.pristine));
        let shared = files.shared().map(|(path, text)| (path.clone(), text));
        let mut words = HashSet::from_iter(names::words(USUAL));
        for (path, text) in files.track.steps.iter().map(stub).chain(own).chain(shared) {
            words.extend(names::words(&path));
            // The tests are left out: they have made-up people.
            if !path.starts_with(layout::TESTS) {
                words.extend(names::words(text));
            }
        }
        Self(words)
    }

    /// The other words of a submission's `AUTHORS`, and of its paths.
    pub fn clues<'a>(
        &self,
        authors: &str,
        paths: impl Iterator<Item = &'a str>,
    ) -> BTreeSet<String> {
        let mut paths = Vec::from_iter(paths);
        paths.sort_by_key(|path| path.len());
        let is_a_clue = |word: &String| {
            word.len() > 2 && word.contains(char::is_alphabetic) && !self.0.contains(word)
        };
        let words = names::words(authors).into_iter();
        let mut clues = BTreeSet::new();
        for word in words.chain(paths.into_iter().flat_map(names::words)) {
            if clues.len() == MOST_WORDS {
                break;
            }
            clues.extend(Some(word).filter(is_a_clue));
        }
        clues
    }
}
