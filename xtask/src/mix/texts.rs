//! Produces the text to compile for each step, and for `helpers.rs`, in a mix.
//!
//! A graft is a stub or a model answer into which the student's added items have been copied.

use super::{Helpers, Mix, TrackFiles, Version};
use crate::course::Step;
use crate::source::{self, Additions, Graft};
use crate::toolchain::Location;

impl TrackFiles<'_> {
    /// The text of each step in `mix`, then that of the helpers if the track has them.
    pub fn texts_in(&self, mix: &Mix) -> Vec<String> {
        let text = |step: &Step| match self.graft(mix, step) {
            Some(graft) => graft.text,
            None => self.of(step.number).version(mix.version(step.number)),
        };
        let steps = self.track.steps.iter().map(text);
        let texts: Vec<String> = steps.chain(self.helpers_text(mix)).collect();
        match mix.masked {
            Some(step) => masked(&texts, self.track.step(step)),
            None => texts,
        }
    }

    /// The text of the file of helpers in `mix`.
    pub fn helpers_text(&self, mix: &Mix) -> Option<String> {
        let file = self.helpers.as_ref()?;
        Some(match (&mix.helpers, &file.edited) {
            (Helpers::All, Some(text)) => source::judged_text(text).into_owned(),
            _ => (self.graft_of_helpers(mix)).map_or_else(|| file.pristine.clone(), |g| g.text),
        })
    }

    /// The student's helpers, as items that can be left out one by one.
    pub fn helper_items(&self) -> Option<Additions> {
        Some(Additions::new(self.edited_helpers()?, "", "", &[]))
    }

    fn graft_of_helpers(&self, mix: &Mix) -> Option<Graft> {
        let Helpers::Without(left_out) = &mix.helpers else {
            return None;
        };
        Some(self.helper_items()?.graft(|id| !left_out.contains(&id)))
    }

    /// The items that the student's file has and this `version` of `step` lacks.
    pub fn additions(&self, step: &Step, version: Version) -> Additions {
        let steps = self.track.steps.iter();
        let stubs: Vec<&str> = steps.map(|step| &*self.of(step.number).stub).collect();
        let files = self.of(step.number);
        Additions::new(files.answer(), &files.stub, &files.version(version), &stubs)
    }

    /// The graft for `step`, if `mix` has one.
    pub fn graft(&self, mix: &Mix, step: &Step) -> Option<Graft> {
        let left_out = mix.grafts.get(&step.number)?;
        let additions = self.additions(step, mix.version(step.number));
        Some(additions.graft(|id| !left_out.contains(&id)))
    }

    /// The step whose file in `mix` contains `at`.
    fn step_at(&self, mix: &Mix, at: &Location) -> Option<&Step> {
        let mut steps = self.track.steps.iter();
        steps.find(|step| self.shown_path(step, mix.version(step.number)) == at.file)
    }

    /// Maps `at`, a line of a graft in `mix`, to the student's file. `None` unless the line is one
    /// of the student's additions.
    pub fn place_of_addition(&self, mix: &Mix, at: &Location) -> Option<Location> {
        if self.helpers.iter().any(|file| file.path == at.file) {
            let line = self.graft_of_helpers(mix)?.student_line(at.line)?;
            return Some(Location::new(&at.file, line));
        }
        let step = self.step_at(mix, at)?;
        let line = self.graft(mix, step)?.student_line(at.line)?;
        Some(Location::new(&self.of(step.number).answer_path, line))
    }
}

/// Misspells the library names that `step` refuses, in its own text and in every item that it may
/// call. Uses of the library's versions then fail to compile.
fn masked(texts: &[String], step: &Step) -> Vec<String> {
    let (own, files) = (step.number.index(), texts.iter().map(String::as_str));
    let reached = source::reached(&texts[own], &files.collect::<Vec<_>>());
    let mask = |(index, text): (usize, &String)| {
        let is_reached = |byte| index == own || reached[index].iter().any(|at| at.contains(&byte));
        source::renamed(text, &step.refuses, is_reached)
    };
    texts.iter().enumerate().map(mask).collect()
}
