//! A run: a judged class, or one shard of it. Shards let several machines each judge a part of the
//! class, and are merged afterwards.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use xtask::course::{KitPath, Track, TrackName};
use xtask::disk::Digest;
use xtask::verdict::StepVerdict;

use super::{Advice, Fingerprint, Store};
use crate::intake::Submission;
use crate::rubric::Rubric;

/// The store's file for the run of a shard.
pub const SHARD_FILE: &str = "shard.json";
/// The store's file for the run of a whole class.
pub const CLASS_FILE: &str = "class.json";

/// A submission with its verdicts, before any rubric or adjustment.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Judged {
    pub submission: Submission,

    /// The verdict on each step, or why the submission is ungraded.
    pub steps: Result<Vec<StepVerdict>, String>,
    /// The text of each step that the rubric leaves out. A marked step may use them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmarked_code: Vec<Option<String>>,
    /// The path of each of those steps, if the student has worked on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmarked_paths: Vec<Option<KitPath>>,
    /// The edition whose tests judged it, if the track has editions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edition: Option<String>,
    /// `None` unless the rubric asks for advice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<Advice>,
}

/// A class, or one shard of it, judged.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub track: TrackName,
    pub rubric: Rubric,

    #[serde(rename = "basis")]
    pub fingerprint: Fingerprint,
    /// In a shard, a hash of the whole class, to check that all shards had the same submissions.
    pub class: Option<Digest>,
    /// `None` for a whole class.
    pub shard: Option<Shard>,
    /// The names of the files and folders in the class that are not submissions.
    pub left_out: Vec<String>,
    /// Sorted by id.
    pub submissions: Vec<Judged>,
}

/// The `number`th of `count` parts, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Judged {
    /// `submission` with the verdicts on its marked `steps`, and nothing else.
    pub fn new(
        submission: Submission,
        steps: Result<Vec<StepVerdict>, String>,
        unmarked_code: Vec<Option<String>>,
    ) -> Self {
        Self {
            submission,
            steps,
            unmarked_code,
            unmarked_paths: Vec::new(),
            edition: None,
            advice: None,
        }
    }

    /// The submission as it was read, with the unmarked steps' code put back. `rubric` must be the
    /// one that it was judged with.
    pub fn into_whole(self, track: &Track, rubric: &Rubric) -> Submission {
        let mut submission = self.submission;
        let mut unmarked = self.unmarked_code.into_iter();
        submission.code = submission.code.map(|marked| {
            let mut marked = marked.into_iter();
            let next = |step| {
                if rubric.has(step) {
                    marked.next()
                } else {
                    unmarked.next()
                }
            };
            track.steps.iter().map(next).map(Option::flatten).collect()
        });
        submission
    }
}

impl Shard {
    /// Whether the submission at `index` in the class belongs to this shard.
    pub fn has(self, index: usize) -> bool {
        index % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, count): (&str, &str)| Some((number.parse().ok()?, count.parse().ok()?));
        match text.split_once('/').and_then(parse) {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("write K/N, with K from 1 to N, as in 2/4"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl Run {
    /// Marks the folder as unfinished, so that a run that is killed cannot be merged.
    pub fn forget_shard(store: &Store) {
        let _ = fs::remove_file(Store::kept(&store.out, SHARD_FILE));
    }

    /// Saves a shard for [`Run::merge`], or a whole class for [`Run::load`].
    pub fn save(&self, store: &Store) -> Result<()> {
        let name = match self.shard {
            Some(_) => SHARD_FILE,
            None => CLASS_FILE,
        };
        Store::write(&store.out, name, self)
    }

    /// Where the folder `out` keeps its class.
    pub fn path(out: &Path) -> PathBuf {
        Store::kept(out, CLASS_FILE)
    }

    /// The whole class that was last graded or merged into `out`.
    pub fn load(out: &Path) -> Result<Self> {
        Store::read(out, CLASS_FILE)?.with_context(|| {
            let remedy = if Store::kept(out, SHARD_FILE).exists() {
                "It is one shard: join the shards with `cargo xtask merge`, and name that folder"
            } else if out.join("results.json").exists() {
                "Run `cargo xtask grade` into it once more: no mark is lost"
            } else {
                "Name the folder that you gave `cargo xtask grade` as `--out`"
            };
            format!("{} holds no class to mark. {remedy}.", out.display())
        })
    }

    /// Merges all the shards of a class. Each is given with its folder, for error messages.
    pub fn merge(shards: Vec<(&Path, Self)>) -> Result<Self> {
        let mut shards = shards.into_iter();
        let (first, mut whole) = shards.next().context("there is no shard")?;
        let Shard { number, count } = whole.shard.context("a whole class is no shard")?;
        let mut seen = BTreeSet::from([number]);
        for (folder, run) in shards {
            let shard = run.shard.context("a whole class is no shard")?;
            let differences = [
                (run.track != whole.track, "are for different tracks"),
                (
                    shard.count != count,
                    "cut the class into different numbers of shards",
                ),
                (run.class != whole.class, "were given different submissions"),
                (run.rubric != whole.rubric, "have different rubrics"),
                (
                    run.fingerprint.kit != whole.fingerprint.kit,
                    "have different kits, or rubrics with different hidden tests",
                ),
                (
                    run.fingerprint.compiler != whole.fingerprint.compiler,
                    "used different versions of Rust",
                ),
                (
                    run.fingerprint.confined != whole.fingerprint.confined,
                    "differ by `--unconfined`",
                ),
            ];
            if let Some((_, how)) = differences.iter().find(|(differs, _)| *differs) {
                bail!(
                    "{} and {} {how}. Grade one of them again.",
                    first.display(),
                    folder.display()
                );
            }
            ensure!(
                seen.insert(shard.number),
                "shard {shard} is there twice: {} is a duplicate. Name each shard once.",
                folder.display()
            );
            whole.submissions.extend(run.submissions);
        }
        let missing = (1..=count).filter(|number| !seen.contains(number)).take(10);
        let missing: Vec<_> = missing
            .map(|number| Shard { number, count }.to_string())
            .collect();
        ensure!(
            missing.is_empty(),
            "missing shards: {}. Grade them, and name their folders too.",
            missing.join(", ")
        );
        whole
            .submissions
            .sort_by(|a, b| a.submission.id.cmp(&b.submission.id));
        whole.shard = None;
        whole.class = None;
        Ok(whole)
    }
}
