//! All that a verdict depends on, besides the submission.

use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xtask::course::Kit;
use xtask::swap::TrackFiles;
use xtask::toolchain;

use crate::formats::{Digest, files_under};

/// The code that turns a submission into verdicts.
const JUDGE: [&str; 5] = [
    "Cargo.lock",
    "tests/harness/src",
    "xtask/src",
    "xtask/instructor/src/cage",
    "xtask/instructor/src/grading",
];

/// Two runs with the same basis give the same verdicts. Points are not part of it, so a new
/// rubric needs no new judging.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basis {
    /// The track's tests, hidden or not, its references and its provided code, and the grader.
    pub kit: Digest,
    /// The compiler's version.
    pub compiler: String,
    /// Whether the code ran in the cage.
    pub confined: bool,
}

impl Basis {
    /// The basis of a run on this machine.
    pub fn of(kit: &Kit, files: &TrackFiles, confined: bool) -> Result<Self> {
        let mut parts = vec![digest_of_track(files).to_string()];
        for folder in JUDGE {
            for path in files_under(&kit.root, folder)? {
                parts.push(kit.read(&path)?);
            }
        }
        let version = Command::new(toolchain::rustc_program())
            .arg("--version")
            .output();
        let version = version.context("cannot start rustc")?.stdout;
        Ok(Self {
            kit: Digest::of(parts),
            compiler: String::from_utf8_lossy(&version).trim().to_string(),
            confined,
        })
    }

    /// What the verdicts on these step files are stored under.
    pub fn key(&self, code: &[String]) -> Digest {
        let own = [
            self.kit.to_string(),
            self.compiler.clone(),
            self.confined.to_string(),
        ];
        Digest::of(own.iter().chain(code))
    }
}

/// Stands for the track's tests, hidden or not, its references and its provided code.
pub fn digest_of_track(files: &TrackFiles) -> Digest {
    let mut parts = Vec::new();
    for (path, text) in files.shared.iter().chain(files.hidden_tests()) {
        parts.extend([path.clone(), text.clone()]);
    }
    parts.extend(files.playground.iter().map(|file| file.pristine.clone()));
    for step in &files.track.steps {
        parts.extend([step.exercise(), step.refuses.join(" ")]);
        parts.extend(step.questions.iter().map(|question| question.name.clone()));
        parts.extend(files.of(step.number).reference.clone());
    }
    Digest::of(parts)
}
