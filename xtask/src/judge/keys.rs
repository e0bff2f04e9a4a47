//! Cache keys for the judge's results. Each key is a hash of everything that can change its result.

use anyhow::Result;

use crate::builder::{Options, Purpose, use_insta};
use crate::course::{Kit, KitPath, Step, layout};
use crate::disk::Digest;
use crate::mix::{Helpers, Mix, Texts, TrackFiles, Version};
use crate::toolchain::{self, Package};

/// A hash of the judge's own code and its dependencies. Rewording a report does not change it.
pub fn judge_digest(kit: &Kit) -> Result<Digest> {
    // Only crates from a registry have a checksum, so a new track of the kit's own changes nothing.
    let lock = kit.read(layout::LOCK_FILE).unwrap_or_default();
    let crates = Digest::of(lock.lines().filter(|line| line.starts_with("checksum")));
    Ok(Digest::of([
        toolchain::sources_digest(kit, &layout::JUDGE)?,
        crates,
    ]))
}

/// Makes the keys for one track's files.
pub struct Keys<'a> {
    files: &'a TrackFiles<'a>,
    /// A hash of the judge, the compiler, the sandbox, and the files that are in every mix.
    common: Digest,
    /// For each step, the hashes of the student's file and of the model answer.
    steps: Vec<[Digest; 2]>,
    /// A hash of the student's `helpers.rs`.
    helpers: Digest,
    /// A hash of the test files that all steps share.
    support: Digest,
    judge: Digest,
}

impl<'a> Keys<'a> {
    pub fn new(kit: &Kit, files: &'a TrackFiles<'a>, options: &Options) -> Result<Self> {
        let steps = &files.track.steps;
        let judge = judge_digest(kit)?;
        let stubs = steps.iter().map(|step| &files.of(step.number).stub);
        let others = files.own_files().map(|file| &file.pristine);
        let mut common = vec![
            judge.clone(),
            toolchain::compiler_digest().clone(),
            digest_of(&files.provided, |_| true),
            Digest::of(stubs.chain(others)),
        ];
        common.extend(options.sandbox.map(|sandbox| sandbox.digest()));
        if options.purpose == Purpose::Play {
            common.push(Package::Console.digest(kit)?);
        }

        let of_steps: Vec<KitPath> = steps.iter().map(Step::tests).collect();
        // The harness reports which snapshots a test reads, but `insta` does not. With `insta`,
        // every snapshot counts as shared.
        let has_insta = use_insta(&files.tests) || use_insta(&files.hidden);
        let is_shared =
            |path: &KitPath| !of_steps.contains(path) && (path.ends_with(".rs") || has_insta);
        let of_step = |step: &Step| {
            let versions = files.of(step.number);
            [&versions.text, &versions.reference].map(Digest::of)
        };
        Ok(Self {
            files,
            common: Digest::of(common),
            steps: steps.iter().map(of_step).collect(),
            helpers: Digest::of(files.edited_helpers()),
            support: Digest::of(
                [&files.tests, &files.hidden].map(|texts| digest_of(texts, is_shared)),
            ),
            judge,
        })
    }

    /// The key for the classification of the student's file for `step`.
    pub fn answer(&self, step: &Step, refuses: &[String]) -> Digest {
        let [answer, _] = &self.steps[step.number.index()];
        let rules = format!("{} {refuses:?}", step.id.track);
        let stub = self.files.of(step.number).stub.as_bytes();
        Digest::of([self.judge.as_ref(), answer.as_ref(), stub, rules.as_bytes()])
    }

    /// The key for the classification of `helpers.rs`.
    pub fn helpers(&self) -> Digest {
        Digest::of([&self.common, &self.helpers, &Digest::of(["helpers"])])
    }

    /// The key for the items that the student's file has and this `version` of `step` lacks.
    pub fn additions(&self, step: &Step, version: Version) -> Digest {
        let [answer, reference] = &self.steps[step.number.index()];
        let what = Digest::of([format!("additions to {} {version:?}", step.id)]);
        Digest::of([&self.common, answer, reference, &what])
    }

    /// The key for the result of compiling `mix`. Files that the mix does not use do not affect it.
    pub fn mix(&self, mix: &Mix) -> Digest {
        let mut text = self.common.to_string();
        for (step, [answer, reference]) in self.files.track.steps.iter().zip(&self.steps) {
            let version = mix.version(step.number);
            let path = self.files.shown_path(step, version);
            text += &match version {
                Version::Student => format!("\n{path} {answer}"),
                Version::Reference => format!("\n{path} {reference}"),
                Version::Stub => format!("\n{path}"),
            };
            if let Some(left_out) = mix.grafts.get(&step.number) {
                text += &format!(" {answer} {left_out:?}");
            }
            if mix.masked == Some(step.number) {
                text += &format!(" {:?}", step.refuses);
            }
        }
        if mix.helpers != Helpers::None {
            text += &format!("\n{} {:?}", self.helpers, mix.helpers);
        }
        let playground = self.files.playground.iter().filter(|_| mix.own_playground);
        Digest::of(playground.flat_map(|file| &file.edited).chain([&text]))
    }

    /// The key for the test results of `step`, in the mix whose key is `mix`.
    pub fn run(&self, mix: &Digest, step: &Step) -> Digest {
        let path = step.tests();
        let questions: Vec<&str> = step.questions.iter().map(|q| q.name.as_str()).collect();
        let names = Digest::of([&*path].into_iter().chain(questions));
        Digest::of([mix, &self.support, &names, &self.in_both_suites(&path)])
    }

    /// A hash of the current contents of the snapshot files at `paths`.
    pub fn snapshots(&self, paths: &[KitPath]) -> Digest {
        Digest::of(paths.iter().map(|path| self.in_both_suites(path)))
    }

    fn in_both_suites(&self, path: &KitPath) -> Digest {
        let suites = [&self.files.tests, &self.files.hidden];
        Digest::of(suites.map(|texts| texts.get(path).map_or("", String::as_str)))
    }
}

fn digest_of(texts: &Texts, is_wanted: impl Fn(&KitPath) -> bool) -> Digest {
    let wanted = texts.iter().filter(|(path, _)| is_wanted(path));
    Digest::of(wanted.flat_map(|(path, text)| [&**path, text.as_str()]))
}
