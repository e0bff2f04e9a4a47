//! Advice on a student's code, for the marker who reads it: clippy's warnings, and the items that
//! have no doc comment. It never changes a mark.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use xtask::course::KitPath;
use xtask::disk::Digest;
use xtask::judge::Judge;
use xtask::mix::{TrackFiles, Version};
use xtask::source::undocumented;
use xtask::toolchain::{self, Location};

/// The most findings of each kind, and the most characters in one: a student's code decides both.
const MOST_FINDINGS: usize = 200;
const MOST_CHARACTERS: usize = 2000;

/// The advice on one submission.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Advice {
    /// The files that clippy has read. It cannot read one that does not compile.
    pub linted: Vec<KitPath>,
    pub findings: Vec<(Location, Finding)>,
}

/// What was found on one line.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Finding {
    /// A warning, as clippy prints it.
    Lint(String),
    /// An item with no doc comment, as in `fn Shelter::is_empty`.
    Undocumented(String),
}

impl Advice {
    /// The key under which the advice is stored. `verdicts` is that of the submission's verdicts.
    pub(super) fn key(verdicts: &Digest, playground: Option<&str>) -> Digest {
        let how = format!(
            "{} {}",
            toolchain::code_digest(include_str!("advice.rs")),
            toolchain::clippy().is_some()
        );
        Digest::of(
            [verdicts.to_string().as_str(), &how]
                .into_iter()
                .chain(playground),
        )
    }

    /// Works out the advice on `files`. Clippy runs as the compiler does, in the judge's sandbox.
    pub(super) fn of(judge: &Judge, files: &TrackFiles) -> Result<Self> {
        let mut advice = Self::default();
        if toolchain::clippy().is_some() {
            advice.add_lints(judge, files)?;
        }
        let steps = files
            .track
            .steps
            .iter()
            .filter(|step| judge.work.is_written(step))
            .map(|step| {
                let versions = files.of(step.number);
                (step.exercise(), versions.answer(), &versions.stub)
            });
        let own = files
            .own_files()
            .filter_map(|file| Some((file.path.clone(), file.edited.as_deref()?, &file.pristine)));
        let items = steps.chain(own).flat_map(|(path, text, stub)| {
            let items = undocumented(text, stub).into_iter().flatten();
            items.map(move |found| {
                (
                    Location::new(&path, found.line),
                    Finding::Undocumented(shortened(&found.item)),
                )
            })
        });
        advice.findings.extend(items.take(MOST_FINDINGS));
        Ok(advice)
    }

    fn add_lints(&mut self, judge: &Judge, files: &TrackFiles) -> Result<()> {
        let mut mix = judge.own_game()?;
        let playground = files
            .playground
            .as_ref()
            .filter(|file| file.edited.is_some());
        mix.own_playground = playground.is_some();
        let mut warnings = judge.lint(&mix)?;
        // The student's own inventions may not compile, and must not hide the advice on the steps.
        if mix.own_playground && warnings.iter().any(|found| found.is_error) {
            mix.own_playground = false;
            warnings = judge.lint(&mix)?;
        }
        if warnings.iter().any(|found| found.is_error) {
            return Ok(());
        }
        let steps = files
            .track
            .steps
            .iter()
            .filter(|step| mix.version(step.number) == Version::Student);
        let others = files
            .helpers
            .iter()
            .chain(playground.filter(|_| mix.own_playground));
        self.linted = steps
            .map(|step| step.exercise())
            .chain(others.map(|file| file.path.clone()))
            .collect();
        let lints = warnings.into_iter().filter_map(|found| {
            let at = found.at.filter(|at| self.linted.contains(&at.file))?;
            Some((at, Finding::Lint(shortened(found.text.trim_end()))))
        });
        self.findings = lints.take(MOST_FINDINGS).collect();
        Ok(())
    }
}

fn shortened(text: &str) -> String {
    user_text::cut(text, MOST_CHARACTERS, "…")
}
