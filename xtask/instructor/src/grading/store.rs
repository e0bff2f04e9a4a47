//! The folder of results, and what it keeps from one run to the next.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use xtask::course::TrackName;
use xtask::disk::{Digest, files_under, write_atomically, write_if_changed};
use xtask::verdict::StoredVerdict;

use crate::intake::{Report, SubmissionId};

/// The `v1` is the format of all that is in it.
const FOLDER: &str = "store-v1";
/// All that a run may write or tidy, apart from the adjustments.
pub const OUTPUTS: [&str; 12] = [
    "results.json",
    "grades.csv",
    "changes.csv",
    "totals-by-run.csv",
    "index.html",
    "junit.xml",
    "worksheet.csv",
    "feedback.zip",
    "feedback",
    "submissions",
    "reports",
    "similarity",
];

/// A folder of results, which no other run uses while this value lives.
#[derive(Debug)]
pub struct Store {
    /// The folder.
    pub out: PathBuf,
    _lock: File,
    /// It is released after the lock, so that whoever waits for it finds the lock free.
    turn: Option<File>,
}

#[derive(Serialize, Deserialize)]
struct Verdicts {
    key: Digest,
    steps: Vec<StoredVerdict>,
}

impl Store {
    /// Makes or reopens `out`. It refuses a folder where it could overwrite one of `inputs`, or
    /// any other file that it did not write, and one whose adjustments are for another track.
    pub fn open(out: &Path, track: &TrackName, inputs: &[&Path]) -> Result<Self> {
        let real = out.canonicalize().ok();
        for name in OUTPUTS {
            ensure!(
                out.join(FOLDER).is_dir() || !out.join(name).exists(),
                "{} already has {name}, which is not from an earlier run. Choose another folder for `--out`.",
                out.display()
            );
            let is_inside = |input: &&&Path| {
                let pair = input.canonicalize().ok().zip(real.as_ref());
                pair.is_some_and(|(input, out)| input.starts_with(out.join(name)) || input == *out)
            };
            if let Some(input) = inputs.iter().find(is_inside) {
                bail!(
                    "the results would be written over {}. Move it, or choose another folder for `--out`.",
                    input.display()
                );
            }
        }
        let mut store = Self::borrow(out)?.with_context(|| {
            format!(
                "another run is writing in {}. Wait for it, or choose another folder.",
                out.display()
            )
        })?;
        // A run may take an hour, so the next one is refused, and does not wait.
        store.turn = None;
        let earlier = fs::read_to_string(Self::kept(out, "track")).unwrap_or(track.to_string());
        ensure!(
            earlier == track.as_str(),
            "{} has the results of {earlier}. Choose another folder for {track}.",
            out.display()
        );
        write_if_changed(&Self::kept(out, "track"), earlier)?;
        Ok(store)
    }

    /// Takes `out` for a moment, unless a run has it. A run that starts meanwhile waits.
    pub fn borrow(out: &Path) -> Result<Option<Self>> {
        let turn = Some(Self::wait_for_lock(out, "turn")?);
        let lock = lock_file(out, "lock")?;
        // Some network file systems have no locks at all.
        let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self {
            out: out.to_path_buf(),
            _lock: lock,
            turn,
        }))
    }

    /// Waits until no other process holds the lock `name`, and holds it while the result lives.
    pub fn wait_for_lock(out: &Path, name: &str) -> Result<File> {
        let file = lock_file(out, name)?;
        let _ = file.lock();
        Ok(file)
    }

    /// The place of a file that the folder `out` keeps for later runs.
    pub fn kept(out: &Path, name: &str) -> PathBuf {
        out.join(FOLDER).join(name)
    }

    fn path_of(&self, key: &Digest) -> PathBuf {
        Self::kept(&self.out, &format!("verdicts/{key}.json"))
    }

    /// The verdicts stored under `key`. A damaged file, or one of another release, only means judging again.
    pub fn load(&self, key: &Digest) -> Option<Vec<StoredVerdict>> {
        let stored: Verdicts = serde_json::from_slice(&fs::read(self.path_of(key)).ok()?).ok()?;
        (stored.key == *key).then_some(stored.steps)
    }

    /// Stores verdicts, and gives them back.
    pub fn save(&self, key: &Digest, steps: Vec<StoredVerdict>) -> Result<Vec<StoredVerdict>> {
        let verdicts = Verdicts {
            key: key.clone(),
            steps,
        };
        write_atomically(&self.path_of(key), &serde_json::to_vec(&verdicts)?)?;
        Ok(verdicts.steps)
    }

    /// Copies a student's report, and returns its path from the folder. A new version gets a new
    /// name, so a copy that the instructor has annotated is never replaced.
    pub fn keep_report(&self, id: &SubmissionId, report: &Report) -> Result<String> {
        let version = Digest::of([&report.bytes]);
        let path = format!(
            "reports/{}-{}.{}",
            id.slug(),
            version.short(),
            report.ending
        );
        if !self.out.join(&path).exists() {
            write_atomically(&self.out.join(&path), &report.bytes)?;
        }
        Ok(path)
    }

    /// Copies in the stored verdicts and the students' reports of another folder of results.
    pub fn absorb(&self, other: &Path) -> Result<()> {
        for folder in [&format!("{FOLDER}/verdicts"), "reports"] {
            if other.join(folder).is_dir() {
                for path in files_under(other, folder)? {
                    if !self.out.join(&path).exists() {
                        write_atomically(&self.out.join(&path), &fs::read(other.join(&path))?)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn lock_file(out: &Path, name: &str) -> Result<File> {
    fs::create_dir_all(out.join(FOLDER))
        .and_then(|()| File::create(Store::kept(out, name)))
        .with_context(|| format!("cannot write in {}", out.display()))
}
