//! Gradescope's autograder: two scripts, and the instructor's kit with its rubric.

use std::path::Path;

use anyhow::Result;
use toml_edit::{DocumentMut, value};
use xtask::course::{Kit, Track, layout};
use xtask::disk::{files_under, write_atomically};

use super::copy;
use crate::rubric::StepList;

/// What goes into an autograder.
#[derive(Debug)]
pub struct Autograder<'a> {
    /// The instructor's kit.
    pub kit: &'a Kit,
    /// The track that it grades.
    pub track: &'a Track,
    /// The steps that it marks, if not all.
    pub steps: Option<&'a StepList>,
    /// The rubric's file, if there is one.
    pub rubric: Option<&'a Path>,
    /// The folder of hidden tests that the rubric names.
    pub hidden_tests: Option<&'a Path>,
    /// Whether it may run without confinement.
    pub is_unconfined: bool,
}

impl Autograder<'_> {
    /// Writes the autograder into the empty folder `stage`.
    pub fn assemble(&self, stage: &Path) -> Result<()> {
        copy_workspace(self.kit, &stage.join("kit"))?;
        let text = self
            .rubric
            .map(std::fs::read)
            .transpose()?
            .unwrap_or_default();
        let mut rubric: DocumentMut = user_text::decode(&text).parse()?;
        if let Some(folder) = self.hidden_tests {
            for path in files_under(folder, "")? {
                copy(folder, &stage.join("hidden"), &path)?;
            }
            rubric["hidden_tests"] = value("hidden");
        }
        write_atomically(&stage.join("rubric.toml"), rubric.to_string().as_bytes())?;

        // A track's name is in snake_case, so it needs no quoting.
        let mut options = format!("--track {}", self.track.name);
        if let Some(steps) = self.steps {
            options += &format!(" --steps {steps}");
        }
        if self.is_unconfined {
            options += " --unconfined";
        }
        for (name, script) in [
            ("setup.sh", include_str!("setup.sh")),
            ("run_autograder", include_str!("run_autograder.sh")),
        ] {
            write_atomically(
                &stage.join(name),
                script.replace("@OPTIONS@", &options).as_bytes(),
            )?;
        }
        Ok(())
    }
}

/// Copies into `folder` all that cargo and the grader need of the kit, solutions included.
pub fn copy_workspace(kit: &Kit, folder: &Path) -> Result<()> {
    for part in [
        layout::WORKSPACE,
        layout::LOCK_FILE,
        layout::CARGO_CONFIG,
        layout::EXERCISES,
        layout::SOLUTIONS,
        layout::TESTS,
        layout::TOOLS,
    ] {
        for path in files_under(&kit.root, part)? {
            copy(&kit.root, folder, &path)?;
        }
    }
    Ok(())
}
