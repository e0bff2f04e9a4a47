//! The fingerprint: everything that a verdict depends on, besides the submission.

use std::process::Command;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xtask::course::Kit;
use xtask::disk::Digest;
use xtask::judge::judge_digest;
use xtask::mix::TrackFiles;
use xtask::process::Sandbox;
use xtask::toolchain;

use crate::sandbox::Confinement;

/// The code that turns a submission into verdicts, besides the judge and the sandbox.
const WORKER: &str = include_str!("worker.rs");

/// Two runs with the same fingerprint give the same verdicts. Points and wording are not part of
/// it, so a new rubric or a reworded message needs no new judging.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// A hash of the track's tests (hidden or not), references and provided code, and of the
    /// grader.
    pub kit: Digest,
    /// The compiler's version.
    pub compiler: String,
    /// Whether the code ran in the sandbox.
    pub confined: bool,
}

impl Fingerprint {
    /// The fingerprint of a run on this machine.
    pub fn of(kit: &Kit, files: &TrackFiles, sandbox: Option<&Confinement>) -> Result<Self> {
        let worker = toolchain::code_digest(WORKER);
        let parts = [digest_of_track(files), judge_digest(kit)?, worker];
        let version = Command::new(toolchain::rustc_program())
            .arg("--version")
            .output();
        let version = version.context("cannot start rustc")?.stdout;
        Ok(Self {
            kit: Digest::of(parts.into_iter().chain(sandbox.map(Sandbox::digest))),
            compiler: String::from_utf8_lossy(&version).trim().to_string(),
            confined: sandbox.is_some(),
        })
    }

    /// The key under which the verdicts on these step files and helpers are stored.
    pub fn key(&self, code: &[String], helpers: Option<&String>) -> Digest {
        let own = [
            self.kit.to_string(),
            self.compiler.clone(),
            self.confined.to_string(),
        ];
        Digest::of(own.iter().chain(code).chain(helpers))
    }
}

/// A hash of the track's tests (hidden or not), references and provided code.
pub fn digest_of_track(files: &TrackFiles) -> Digest {
    let mut parts = Vec::new();
    for (path, text) in files.shared().chain(&files.hidden) {
        parts.extend([path.to_string(), text.clone()]);
    }
    parts.extend(files.own_files().map(|file| file.pristine.clone()));
    for step in &files.track.steps {
        parts.extend([step.exercise().to_string(), step.refuses.join(" ")]);
        parts.extend(step.needs.iter().map(|need| need.index().to_string()));
        parts.extend(step.questions.iter().map(|question| question.name.clone()));
        parts.extend(files.of(step.number).reference.clone());
    }
    Digest::of(parts)
}
