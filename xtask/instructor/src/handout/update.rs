//! Cuts an assembled hand-out down to an update.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use xtask::course::KitPath;
use xtask::course::layout::{CARGO_CONFIG, PRISTINE, REPORT, TOOLS};
use xtask::disk::{Digest, files_under};
use xtask::student::Update;

use super::contents::{CONTENTS, unit};
use super::{Contents, Earlier};

/// The digests of the stubs that the first release handed out. It kept no record of them.
const FIRST_STUBS: &str = include_str!("release-1-stubs.json");

/// The difference between a hand-out and those that students may have.
#[derive(Debug)]
pub struct Difference<'a> {
    /// What students will have.
    pub new: &'a Contents,
    /// What they may have now. If it is empty, nothing is known about that.
    pub earlier: &'a [Earlier],
    /// Whether students who had no crates get them.
    pub adds_crates: bool,
}

impl Difference<'_> {
    /// Removes from `stage` the files that are `own` to students, and those that they all have.
    pub fn cut(&self, stage: &Path, own: &[KitPath]) -> Result<()> {
        let mut update = self.update()?;
        for path in files_under(stage, "")?
            .into_iter()
            .filter(|path| path != CONTENTS)
        {
            let path = KitPath::new(&path);
            let is_unchanged = self.is_unchanged(unit(&path));
            if is_unchanged
                || own.contains(&path)
                || (*path == *CARGO_CONFIG && !self.knows_config())
            {
                fs::remove_file(stage.join(&path))?;
            }
            if is_unchanged
                && [PRISTINE, TOOLS]
                    .iter()
                    .any(|top| path.inside(top).is_some())
            {
                update
                    .expected
                    .push((path.clone(), self.new.digests[&*path].clone()));
            }
        }
        update.save(stage)
    }

    /// What the student's next command must know of the earlier hand-outs.
    pub fn update(&self) -> Result<Update> {
        let now = |path: &KitPath| self.new.digests.get(&*path.pristine());
        let mut outdated: BTreeSet<(KitPath, Digest)> = serde_json::from_str(FIRST_STUBS)?;
        outdated.retain(|(path, _)| now(path).is_some());
        for (path, digest) in self.earlier.iter().flat_map(|old| &old.contents.digests) {
            if let Some(path) = KitPath::new(path).inside(PRISTINE) {
                outdated.insert((KitPath::new(path), digest.clone()));
            }
        }
        // The other files at the top of the pristine folder are about the hand-out itself.
        let is_a_copy = |path: &str| path.contains('/') || path == REPORT;
        outdated.retain(|(path, digest)| now(path) != Some(digest) && is_a_copy(path));
        Ok(Update {
            outdated: outdated.into_iter().collect(),
            expected: Vec::new(),
        })
    }

    fn is_unchanged(&self, unit: &str) -> bool {
        let is_a_crate = unit.starts_with(&format!("{}/", super::vendor::VENDOR));
        let mut concerned = (self.earlier.iter().map(|old| &old.contents))
            .filter(|old| !is_a_crate || self.adds_crates || old.vendored.is_some())
            .peekable();
        concerned.peek().is_some()
            && concerned.all(|old| old.digests.get(unit) == self.new.digests.get(unit))
    }

    /// Whether cargo's configuration suits every student. It says where the crates come from.
    fn knows_config(&self) -> bool {
        let agrees = |old: &Earlier| old.contents.vendored.is_some() == self.new.vendored.is_some();
        self.adds_crates || (!self.earlier.is_empty() && self.earlier.iter().all(agrees))
    }
}
