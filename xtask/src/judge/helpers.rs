//! Finds, by trial builds, how much of the student's `helpers.rs` compiles in a mix (a choice of
//! the student's file, the stub or the model answer for each step).
//!
//! The policy never sees that file. A helper that does not compile is left out, so that only the
//! steps which use it lose points.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::Judge;
use super::pruning::prune;
use crate::course::Step;
use crate::mix::{Helpers, Mix, Version};
use crate::process::Cancel;
use crate::source::{AdditionId, Answer, Reach};
use crate::toolchain::{Compilation, Diagnostic};
use crate::verdict::Fault;

/// The errors for two methods with the same name. The compiler may point at either method.
const CLASHES: [&str; 2] = ["E0592", "E0034"];

/// What is known about `helpers.rs`, whatever the mix.
pub struct HelpersState {
    pub answer: Answer,
    /// Whether the file alone aborts the compiler. That is too slow to find out again for each mix.
    stops_the_compiler: AtomicBool,
}

impl HelpersState {
    pub fn new(answer: Answer) -> Self {
        Self {
            answer,
            stops_the_compiler: AtomicBool::new(false),
        }
    }

    /// The most of the file that any mix can hold.
    pub fn most(&self) -> Helpers {
        match &self.answer {
            _ if self.stops_the_compiler.load(Ordering::Relaxed) => Helpers::None,
            Answer::Written => Helpers::All,
            answer if answer.has_code() => Helpers::Without(BTreeSet::new()),
            _ => Helpers::None,
        }
    }
}

impl<'a: 'f, 'f> Judge<'a, 'f> {
    /// `mix` with the helpers that compile in it. The tests of `peers` may be built at the same
    /// time.
    pub(super) fn with_helpers(&self, mix: &Mix, peers: &[&Step], cancel: &Cancel) -> Result<Mix> {
        let most = self.helpers.most();
        if most == Helpers::None || !mix.has_students_code() {
            return Ok(mix.clone());
        }
        let helped = prune(mix.with_helpers(most), |helped| {
            if helped.helpers == Helpers::None {
                return Ok(None);
            }
            let compilation = &self.results.compile(helped, peers, cancel)?.compilation;
            let fewer = if compilation.abort.is_some() && self.helpers_abort(cancel)?.is_some() {
                Some(Helpers::None)
            } else {
                self.fewer_helpers(helped, compilation)
            };
            Ok(fewer.map(|fewer| helped.with_helpers(fewer)))
        })?;
        Ok(helped.unwrap_or_else(|| mix.clone()))
    }

    /// A smaller set of helpers to try next, or `None` if no error of `mix` comes from the helpers.
    fn fewer_helpers(&self, mix: &Mix, compilation: &Compilation) -> Option<Helpers> {
        let path = &self.files().helpers.as_ref()?.path;
        let clashes = compilation
            .errors()
            .filter(|error| error.has_code(&CLASHES));
        // A helper may clash with a private method of a model answer, which the student cannot
        // know.
        let with_references: Vec<_> = clashes
            .filter(|error| self.is_in_a_reference(error) && error.text.contains(&**path))
            .collect();
        let own: Vec<_> = compilation.errors().filter(|e| e.is_in(path)).collect();
        if own.is_empty() && with_references.is_empty() {
            return None;
        }
        let Helpers::Without(left_out) = &mix.helpers else {
            // A syntax error belongs to no item, so first try only the items that parse.
            return Some(Helpers::Without(BTreeSet::new()));
        };
        let items = self.files().helper_items()?;
        let graft = items.graft(|id| !left_out.contains(&id));
        let places = own.iter().flat_map(|error| &error.at);
        let mut more: BTreeSet<AdditionId> = left_out.clone();
        more.extend(places.filter_map(|at| graft.addition_at(at.line)));
        more.extend(items.matching(|reach| {
            let is_named = |name| with_references.iter().any(|e| e.names(name));
            matches!(reach, Reach::Named(name) if is_named(name))
        }));
        Some(if more == *left_out {
            Helpers::None
        } else {
            Helpers::Without(more)
        })
    }

    fn is_in_a_reference(&self, error: &Diagnostic) -> bool {
        let mut steps = self.work.track.steps.iter();
        steps.any(|step| error.is_in(&step.solution()))
    }

    /// Compiles the helpers with stubs alone, and returns the fault if that aborts the compiler.
    fn helpers_abort(&self, cancel: &Cancel) -> Result<Option<Fault>> {
        let stubs = Mix::new(self.work.track, |_| Version::Stub);
        let alone = stubs.with_helpers(match self.helpers.answer {
            Answer::Written => Helpers::All,
            _ => Helpers::Without(BTreeSet::new()),
        });
        let compiled = self.results.compile(&alone, &[], cancel)?;
        let abort = compiled.compilation.abort.clone();
        let stops = &self.helpers.stops_the_compiler;
        stops.store(abort.is_some(), Ordering::Relaxed);
        Ok(abort.map(Fault::Aborted))
    }

    /// The compiler's warnings on the helpers, or the fault that keeps some of them out of `mix`.
    pub(super) fn helpers_in(&self, mix: &Mix) -> Result<Result<Vec<Diagnostic>, Fault>> {
        let cancel = &self.options().cancel;
        let file = match (&self.helpers.answer, &self.files().helpers) {
            (Answer::Refused(refusal), _) => return Ok(Err(Fault::Refused(refusal.clone()))),
            (Answer::Written, Some(file)) => file,
            _ => return Ok(Ok(Vec::new())),
        };
        let whole = mix.with_helpers(self.helpers.most());
        let compiled = self.results.compile(&whole, &[], cancel)?;
        if (whole.helpers == Helpers::None || compiled.compilation.abort.is_some())
            && let Some(fault) = self.helpers_abort(cancel)?
        {
            return Ok(Err(fault));
        }
        let all = compiled.compilation.diagnostics.iter().cloned();
        let (errors, warnings): (Vec<_>, _) = all
            .filter(|found| found.is_in(&file.path))
            .partition(|found| found.is_error);
        Ok(if errors.is_empty() {
            Ok(warnings)
        } else {
            Err(Fault::Errors(errors))
        })
    }
}
