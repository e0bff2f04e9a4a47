//! The store: the subfolder of a folder of results that keeps verdicts and records between runs.
//! This module also locks the folder of results.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use xtask::disk::{Digest, files_under, write_atomically, write_if_changed};
use xtask::process::stop_if_interrupted;
use xtask::verdict::StepVerdict;

use super::Advice;
use crate::formats::{read_if_there, remove_if_there};
use crate::intake::{Report, SubmissionId};

/// The `v1` is the format version of everything in the store.
const FOLDER: &str = "store-v1";
/// A file that lies beside the exports from the time of a change until they are all rewritten.
const WARNING_FILE: &str = "OUT-OF-DATE.txt";
const WARNING: &str = "\
The files of this folder do not have the latest marks yet. Do not upload them.
`cargo xtask grade` and `cargo xtask review` remove this file once they have brought them up to date.
If neither is running, run one of them again.
";

/// Everything that a run may write or delete in a folder of results, apart from the adjustments.
pub const OUTPUTS: &[&str] = &[
    "results.json",
    "grades.csv",
    "changes.csv",
    "totals-by-run.csv",
    "index.html",
    "junit.xml",
    "orals.html",
    "worksheet.csv",
    "feedback.zip",
    "feedback",
    "submissions",
    "reports",
    "similarity",
];

/// A locked folder of results. No other run can use it until this value is dropped.
#[derive(Debug)]
pub struct Store {
    pub out: PathBuf,
    _lock: File,
}

#[derive(Serialize, Deserialize)]
struct Verdicts {
    key: Digest,
    steps: Vec<StepVerdict>,
}

impl Store {
    /// Creates or reopens `out`, and locks it, waiting if another process has the lock. Refuses a
    /// folder where a run could overwrite one of `inputs`, or a file that the grader did not write.
    pub fn open(out: &Path, inputs: &[&Path]) -> Result<Self> {
        let real = out.canonicalize().ok();
        for name in OUTPUTS {
            ensure!(
                Self::exists(out) || !out.join(name).exists(),
                "{} already has {name}, which is not from an earlier run. Choose another folder \
                 for `--out`.",
                out.display()
            );
            let is_inside = |input: &&&Path| {
                let pair = input.canonicalize().ok().zip(real.as_ref());
                pair.is_some_and(|(input, out)| input.starts_with(out.join(name)) || input == *out)
            };
            if let Some(input) = inputs.iter().find(is_inside) {
                bail!(
                    "the results would be written over {}. Move it, or choose another folder for \
                     `--out`.",
                    input.display()
                );
            }
        }
        let mut store = Self::try_open(out)?;
        if store.is_none() {
            eprintln!(
                "Another command is writing in {}. Waiting for it to end.",
                out.display()
            );
        }
        loop {
            match store {
                Some(store) => return Ok(store),
                None => thread::sleep(Duration::from_millis(100)),
            }
            stop_if_interrupted()?;
            store = Self::try_open(out)?;
        }
    }

    /// Whether a run has ever written in `out`.
    pub fn exists(out: &Path) -> bool {
        out.join(FOLDER).is_dir()
    }

    /// Locks `out`, or gives `None` if another process has the lock.
    pub fn try_open(out: &Path) -> Result<Option<Self>> {
        let lock = lock_file(out, "lock")?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => allow_no_locks(error, out)?,
            Ok(()) => {}
        }
        Ok(Some(Self {
            out: out.to_path_buf(),
            _lock: lock,
        }))
    }

    /// Locks `marking.toml` until the result is dropped. It has a lock of its own, so that `review`
    /// can save while a run has the folder.
    pub fn lock_marking(out: &Path) -> Result<File> {
        let file = lock_file(out, "marking-lock")?;
        file.lock().or_else(|error| allow_no_locks(error, out))?;
        Ok(file)
    }

    /// Writes the file that warns against uploading the exports of `out`.
    pub fn mark_out_of_date(out: &Path) -> Result<()> {
        write_if_changed(&out.join(WARNING_FILE), WARNING)
    }

    /// Removes the file that [`Self::mark_out_of_date`] writes.
    pub fn mark_up_to_date(out: &Path) -> Result<()> {
        remove_if_there(&out.join(WARNING_FILE))
    }

    /// The path of the file `name` in the store of `out`.
    pub fn kept(out: &Path, name: &str) -> PathBuf {
        out.join(FOLDER).join(name)
    }

    /// Parses the JSON file `name` in the store of `out`. A missing or empty file gives `None`.
    pub fn read<T: DeserializeOwned>(out: &Path, name: &str) -> Result<Option<T>> {
        let path = Self::kept(out, name);
        let bytes = Some(read_if_there(&path)?).filter(|bytes| !bytes.is_empty());
        let value = bytes
            .map(|bytes| serde_json::from_slice(&bytes))
            .transpose();
        value.with_context(|| {
            format!(
                "{} is damaged, or from a later kit. Put back a copy, or delete it and name \
                 every input again",
                path.display()
            )
        })
    }

    /// Writes `value` as the JSON file `name` in the store of `out`.
    pub fn write(out: &Path, name: &str, value: &impl Serialize) -> Result<()> {
        write_if_changed(&Self::kept(out, name), serde_json::to_vec(value)?)
    }

    fn path_of(&self, key: &Digest) -> PathBuf {
        Self::kept(&self.out, &format!("verdicts/{key}.json"))
    }

    /// The verdicts stored under `key`. A damaged file, or one from another release, gives `None`,
    /// which only means judging again.
    pub fn load(&self, key: &Digest) -> Option<Vec<StepVerdict>> {
        let stored: Verdicts = serde_json::from_slice(&fs::read(self.path_of(key)).ok()?).ok()?;
        (stored.key == *key).then_some(stored.steps)
    }

    /// Stores verdicts, and gives them back.
    pub fn save(&self, key: &Digest, steps: Vec<StepVerdict>) -> Result<Vec<StepVerdict>> {
        let verdicts = Verdicts {
            key: key.clone(),
            steps,
        };
        write_atomically(&self.path_of(key), &serde_json::to_vec(&verdicts)?)?;
        Ok(verdicts.steps)
    }

    /// The advice stored under `key`. As with verdicts, a damaged file gives `None`.
    pub fn load_advice(&self, key: &Digest) -> Option<Advice> {
        serde_json::from_slice(&fs::read(self.path_of(key)).ok()?).ok()
    }

    /// Stores advice, and gives it back.
    pub fn save_advice(&self, key: &Digest, advice: Advice) -> Result<Advice> {
        write_atomically(&self.path_of(key), &serde_json::to_vec(&advice)?).map(|()| advice)
    }

    /// Copies a student's report, and returns its path relative to `out`. A new version gets a new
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

/// Some network file systems have no locks at all. Any other failure to lock is an error.
fn allow_no_locks(error: std::io::Error, out: &Path) -> Result<()> {
    ensure!(
        error.kind() == ErrorKind::Unsupported,
        "cannot lock {}: {error}",
        out.display()
    );
    Ok(())
}
