//! Chooses how a track's tests are compiled: rewritten as plain tests, on the small harness, or else
//! as they are, on the harness that has `rstest`, `insta` and `pretty_assertions`.

use std::convert::Infallible;

use anyhow::Result;

use super::sources;
use crate::cache::Store;
use crate::course::{Kit, layout};
use crate::disk::Digest;
use crate::mix::{Texts, TrackFiles};
use crate::source;
use crate::toolchain::{Package, sources_digest};

/// The package whose libraries the tests of `files` need.
pub fn package_for_tests(kit: &Kit, files: &TrackFiles) -> Result<Package> {
    Ok(TestFiles::of(kit, files)?.package)
}

/// Prepares one track's test files for the compiler. Parsing them takes longer than a check, so all
/// that it gives is cached.
pub struct TestFiles {
    pub package: Package,
    /// A hash of the code that reads source files.
    pub parser: Digest,
    store: Store,
}

impl TestFiles {
    pub fn of(kit: &Kit, files: &TrackFiles) -> Result<Self> {
        let mut prepared = Self {
            package: Package::Harness,
            parser: sources_digest(kit, &[layout::SOURCE_LAYER])?,
            store: Store::of(kit),
        };
        let all = files.tests.iter().chain(&files.hidden);
        let code = all.filter(|(path, _)| path.ends_with(".rs"));
        let code = Vec::from_iter(code.map(|(_, text)| text.as_str()));
        let is_plain = |text: &&str| {
            !sources::names_insta(text)
                && !text.contains("pretty_assertions")
                && prepared.plain(text).is_some()
        };
        if !prepared.cached("are all plain", &code, || code.iter().all(is_plain)) {
            prepared.package = Package::FullHarness;
        }
        Ok(prepared)
    }

    /// `texts` as the compiler gets them.
    pub fn prepare(&self, mut texts: Texts) -> Texts {
        if self.package == Package::Harness {
            for text in texts.values_mut().filter(|text| text.contains("rstest")) {
                *text = self.plain(text).unwrap_or_else(|| text.clone());
            }
        }
        texts
    }

    fn plain(&self, text: &str) -> Option<String> {
        self.cached("as plain tests", &[text], || source::without_rstest(text))
    }

    fn cached<T>(&self, what: &str, texts: &[&str], compute: impl FnOnce() -> T) -> T
    where
        T: serde::Serialize + serde::de::DeserializeOwned,
    {
        let key = Digest::of([&Digest::of([what]), &self.parser, &Digest::of(texts)]);
        let Ok(value) = (self.store).load_or_save(&key, || Ok::<_, Infallible>(compute()));
        value
    }
}
