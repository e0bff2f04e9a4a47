//! Finds, by trial builds, which of the student's additions a mix can keep.
//!
//! A mix may replace a student's file with a stand-in: the step's stub or its model answer. An
//! addition is an extra item in the replaced file, which other steps may use.

use std::convert::Infallible;

use anyhow::Result;

use super::Judge;
use super::pruning::prune;
use crate::cache::Store;
use crate::course::Step;
use crate::mix::{Mix, Version};
use crate::source::{self, Reach};
use crate::toolchain::{Compilation, Diagnostic};

impl<'a: 'f, 'f> Judge<'a, 'f> {
    /// `mix`, with each stand-in keeping the additions that other files need and that compile
    /// there. The tests of `step` may be built at the same time.
    pub(super) fn with_additions(&self, mix: &Mix, step: &Step) -> Result<Mix> {
        let replaced = self.replaced(mix);
        if replaced.is_empty() {
            return Ok(mix.clone());
        }
        let plain = self.compile(mix, &[step])?;
        let mut grafted = mix.clone();
        for other in replaced {
            let is_missed = |reach: &Reach| match reach {
                Reach::Private => false,
                Reach::Override(name) => self.is_used_outside(other, name),
                _ if plain.compilation.errors().next().is_none() => false,
                Reach::Named(name) => self.is_used_outside(other, name),
                Reach::Unnamed => true,
            };
            let reaches = self.reaches(other, mix.version(other.number));
            if reaches.iter().any(is_missed) {
                grafted.grafts.entry(other.number).or_default();
            }
        }
        let grafted = prune(grafted, |mix| {
            let compilation = &self.compile(mix, &[step])?.compilation;
            Ok(self.fewer_additions(mix, compilation))
        })?;
        Ok(grafted.unwrap_or_else(|| mix.clone()))
    }

    /// `mix` without the additions that have an error in `compilation`, or `None` if none has.
    fn fewer_additions(&self, mix: &Mix, compilation: &Compilation) -> Option<Mix> {
        let mut fewer = mix.clone();
        for (&number, left_out) in &mut fewer.grafts {
            let step = self.work.track.step(number);
            let path = self.files().shown_path(step, mix.version(number));
            let places = compilation.errors().flat_map(|error| &error.at);
            let mut places = places.filter(|at| at.file == path).peekable();
            if places.peek().is_some()
                && let Some(graft) = self.files().graft(mix, step)
            {
                left_out.extend(places.filter_map(|at| graft.addition_at(at.line)));
            }
        }
        (fewer != *mix).then_some(fewer)
    }

    /// The step that `mix` replaces and to which the student added the name that `error` cannot
    /// find.
    pub(super) fn step_that_defines_missing(
        &self,
        error: &Diagnostic,
        mix: &Mix,
    ) -> Option<&'a Step> {
        self.step_that_defines(error.missing_name()?, mix)
    }

    /// Like [`Self::step_that_defines_missing`], given the name.
    pub(super) fn step_that_defines(&self, name: &str, mix: &Mix) -> Option<&'a Step> {
        self.replaced(mix).into_iter().find(|step| {
            let files = self.files().of(step.number);
            source::added_names(files.answer(), &files.stub).contains(name)
        })
    }

    /// The steps that have a stand-in in `mix`, and whose file has readable student code.
    fn replaced(&self, mix: &Mix) -> Vec<&'a Step> {
        let steps = self.work.track.steps.iter();
        steps
            .filter(|step| mix.version(step.number) != Version::Student && self.work.has_code(step))
            .collect()
    }

    /// How other files can use each addition to `step`. Cached, because parsing every file would
    /// slow each failing check.
    fn reaches(&self, step: &Step, version: Version) -> Vec<Reach> {
        let key = self.results.keys.additions(step, version);
        let Ok(reaches) = Store::of(self.kit).load_or_save(&key, || {
            let additions = self.files().additions(step, version);
            Ok::<_, Infallible>(additions.reaches().cloned().collect())
        });
        reaches
    }

    fn is_used_outside(&self, step: &Step, name: &str) -> bool {
        let others = self.work.track.steps.iter().filter(|s| s.id != step.id);
        let texts = others.map(|other| self.files().of(other.number).answer());
        let mut texts = texts.chain(self.files().edited_helpers());
        texts.any(|text| text.contains(name) && source::words(text).any(|word| word == name))
    }
}
