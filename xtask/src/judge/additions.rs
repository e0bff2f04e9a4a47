//! Finds, by trial builds, which of the student's additions the stand-ins of a mix can keep.

use std::convert::Infallible;

use anyhow::Result;

use super::Judge;
use crate::cache::Store;
use crate::course::Step;
use crate::mix::{Mix, Version};
use crate::source::{self, Reach};
use crate::toolchain::Diagnostic;

/// Leaving out one addition can break another, and so on, at one build each.
pub(super) const MOST_ROUNDS: usize = 8;

impl<'a: 'f, 'f> Judge<'a, 'f> {
    /// `mix`, where each stand-in keeps what the student added to its file and uses in others. The
    /// tests of `step` will be wanted there.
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
        for _ in 0..MOST_ROUNDS {
            let before = grafted.clone();
            let compiled = self.compile(&before, &[step])?;
            for (&number, left_out) in &mut grafted.grafts {
                let other = self.work.track.step(number);
                let path = self.files().shown_path(other, mix.version(number));
                let places = compiled.compilation.errors().flat_map(|error| &error.at);
                let mut places = places.filter(|at| at.file == path).peekable();
                if places.peek().is_some()
                    && let Some(graft) = self.files().graft(&before, other)
                {
                    left_out.extend(places.filter_map(|at| graft.addition_at(at.line)));
                }
            }
            if grafted == before {
                break;
            }
        }
        Ok(grafted)
    }

    /// The step, among those that `mix` replaces, to whose file the student added what `error`
    /// cannot find.
    pub(super) fn step_that_defines_missing(
        &self,
        error: &Diagnostic,
        mix: &Mix,
    ) -> Option<&'a Step> {
        self.step_that_defines(error.missing_name()?, mix)
    }

    /// The same, for the name itself.
    pub(super) fn step_that_defines(&self, name: &str, mix: &Mix) -> Option<&'a Step> {
        self.replaced(mix).into_iter().find(|step| {
            let files = self.files().of(step.number);
            source::added_names(files.answer(), &files.stub).contains(name)
        })
    }

    /// The steps that have a stand-in in `mix`, and code of the student's that can be read.
    fn replaced(&self, mix: &Mix) -> Vec<&'a Step> {
        let steps = self.work.track.steps.iter();
        steps
            .filter(|step| mix.version(step.number) != Version::Student && self.work.has_code(step))
            .collect()
    }

    /// Parsing every file would slow each check that fails, so the result is stored.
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
