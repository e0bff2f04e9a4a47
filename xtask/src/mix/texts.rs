//! The text that each step has in a mix.

use super::{Mix, TrackFiles, Version};
use crate::course::Step;
use crate::source::{self, Additions, Graft};
use crate::toolchain::Location;

impl TrackFiles<'_> {
    /// The text of each step in `mix`.
    pub fn texts_in(&self, mix: &Mix) -> Vec<String> {
        let text = |step: &Step| match self.graft(mix, step) {
            Some(graft) => graft.text,
            None => self.of(step.number).version(mix.version(step.number)),
        };
        let texts: Vec<String> = self.track.steps.iter().map(text).collect();
        match mix.masked {
            Some(step) => masked(&texts, self.track.step(step)),
            None => texts,
        }
    }

    /// What the student's file has, and this other version of `step` lacks.
    pub fn additions(&self, step: &Step, version: Version) -> Additions {
        let steps = self.track.steps.iter();
        let stubs: Vec<&str> = steps.map(|step| &*self.of(step.number).stub).collect();
        let files = self.of(step.number);
        Additions::new(files.answer(), &files.stub, &files.version(version), &stubs)
    }

    /// The stand-in for `step`, if it keeps the student's additions in `mix`.
    pub fn graft(&self, mix: &Mix, step: &Step) -> Option<Graft> {
        let left_out = mix.grafts.get(&step.number)?;
        let additions = self.additions(step, mix.version(step.number));
        Some(additions.graft(|id| !left_out.contains(&id)))
    }

    /// The step whose text in `mix` has the line `at`.
    fn step_at(&self, mix: &Mix, at: &Location) -> Option<&Step> {
        let mut steps = self.track.steps.iter();
        steps.find(|step| self.shown_path(step, mix.version(step.number)) == at.file)
    }

    /// Where the line `at` of `mix` is in the student's own file, if it is one of their additions.
    pub fn place_of_addition(&self, mix: &Mix, at: &Location) -> Option<Location> {
        let step = self.step_at(mix, at)?;
        let line = self.graft(mix, step)?.student_line(at.line)?;
        Some(Location::new(&self.of(step.number).answer_path, line))
    }
}

/// `texts` with the names that `step` refuses misspelt, in it and in all that it may call.
fn masked(texts: &[String], step: &Step) -> Vec<String> {
    let (own, files) = (step.number.index(), texts.iter().map(String::as_str));
    let reached = source::reached(&texts[own], &files.collect::<Vec<_>>());
    let mask = |(index, text): (usize, &String)| {
        let is_reached = |byte| index == own || reached[index].iter().any(|at| at.contains(&byte));
        source::renamed(text, &step.refuses, is_reached)
    };
    texts.iter().enumerate().map(mask).collect()
}
