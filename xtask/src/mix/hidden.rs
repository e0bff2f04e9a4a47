//! Loads the instructor's hidden tests, which `grade` runs after the kit's own.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::TrackFiles;
use super::shared::read_tree;
use crate::course::{KitPath, Step};

impl TrackFiles<'_> {
    /// Adds the tests in `folder`, which is laid out like `tests/TRACK`.
    pub fn add_hidden_tests(&mut self, folder: &Path) -> Result<()> {
        let (steps, tests) = (&self.track.steps, self.track.paths().tests());
        self.hidden = read_tree(folder, &tests, |_| true)
            .with_context(|| format!("cannot read the hidden tests in {}", folder.display()))?;
        let is_known = |path: &KitPath| {
            path.ends_with(".snap") || steps.iter().any(|step| step.tests() == *path)
        };
        let example = steps[0].module();
        if let Some(stray) = self.hidden.keys().find(|path| !is_known(path)) {
            bail!(
                "{}/{} is named after no step. Name it like the step's file, as in {example}.rs.",
                folder.display(),
                stray.inside(&tests).unwrap_or(stray)
            );
        }
        ensure!(
            steps.iter().any(|step| self.has_hidden_tests(step)),
            "{} holds no hidden test. Add a file named like a step's, as in {example}.rs.",
            folder.display()
        );
        Ok(())
    }

    /// Whether the instructor has added tests to `step`.
    pub fn has_hidden_tests(&self, step: &Step) -> bool {
        self.hidden.contains_key(&step.tests())
    }
}
