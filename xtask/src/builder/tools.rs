//! The libraries, signature checks and scratch folder that all the builds of one builder share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::test_files::TestFiles;
use super::{Options, Purpose, joined, sources, stage};
use crate::cache::{Store, scratch_folder};
use crate::course::{Kit, Step};
use crate::disk::Digest;
use crate::mix::TrackFiles;
use crate::source::{self, Signatures};
use crate::toolchain::{Libraries, Package};
use crate::verdict::{Progress, Suite};

pub struct Tools {
    pub libraries: Libraries,
    pub test_files: TestFiles,
    /// For each step, the public items that the student's file must keep.
    pub signatures: Vec<Signatures>,
    /// Holds the libraries and programs that have been built.
    pub scratch: TempDir,
    /// Whether a mix may be built as one crate with its tests.
    pub can_join: bool,
}

impl Tools {
    pub fn get(kit: &Kit, files: &TrackFiles, options: &Options) -> Result<Self> {
        let on_progress = |done, total| (options.on_progress)(Progress::Libraries { done, total });
        let test_files = TestFiles::of(kit, files)?;
        let package = match options.purpose {
            Purpose::Play => Package::Console,
            Purpose::Check | Purpose::Grade => test_files.package,
        };
        let tools = Self {
            libraries: Libraries::get(kit, package, &on_progress)?,
            signatures: signatures(kit, files, &test_files.parser)?,
            test_files,
            scratch: scratch_folder(kit)?,
            // Never when grading a class, so that no student's code can name a test.
            can_join: options.purpose == Purpose::Check && joined::kit_is_isolated(files),
        };
        for suite in [Suite::Open, Suite::Hidden] {
            let readable = sources::readable_snapshots(files, suite);
            stage::write(&tools.insta_root(suite), &readable)?;
        }
        Ok(tools)
    }

    /// A folder laid out like the kit, with the snapshots that `insta` reads in `suite`.
    pub fn insta_root(&self, suite: Suite) -> PathBuf {
        self.scratch.path().join(format!("snapshots-{suite:?}"))
    }
}

/// The signatures of every stub. Cached, because parsing the stubs would take a tenth of a check.
fn signatures(kit: &Kit, files: &TrackFiles, parser: &Digest) -> Result<Vec<Signatures>> {
    let steps = &files.track.steps;
    let stub = |step: &Step| files.of(step.number).stub.as_str();
    let parser = parser.to_string();
    let key = Digest::of(
        ["signatures", &parser]
            .into_iter()
            .chain(steps.iter().map(stub)),
    );
    let parse = |step: &Step| {
        source::signatures(stub(step))
            .with_context(|| format!("the stub of {} is damaged", step.id))
    };
    Store::of(kit).load_or_save(&key, || steps.iter().map(parse).collect())
}
