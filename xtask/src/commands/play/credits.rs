//! The credits of a game: whose code each step runs. They are printed for the player, and passed to
//! the game's front end.

use anyhow::Result;
use user_text::tr;

use super::protocol::{Author, LeftOut, PARTIAL_VARIABLE, STEPS_VARIABLE, StepCredit};
use crate::course::{Step, Track};
use crate::mix::{AnswerSet, Mix, Version};
use crate::policy::Work;
use crate::report::{Page, Tone};
use crate::source::Answer;

pub struct Credits<'a> {
    track: &'a Track,
    steps: Vec<(&'a Step, Author, Option<LeftOut>)>,
}

impl<'a> Credits<'a> {
    /// The credits of a game on `mix`, in which the student has `finished` some steps.
    pub fn new(work: &Work<'a>, mix: &Mix, finished: &[&Step], answers: AnswerSet) -> Self {
        let credit = |(step, (_, answer)): (&'a Step, &(_, Answer))| {
            let is_finished = finished.iter().any(|other| other.number == step.number);
            let author = match mix.version(step.number) {
                _ if answers == AnswerSet::Reference => Author::Reference,
                Version::Student if is_finished => Author::Student,
                Version::Reference => Author::Reference,
                _ => Author::Unwritten,
            };
            let left_out = match answer {
                Answer::Untouched => None,
                Answer::Written if !is_finished => Some(LeftOut::HasTodo),
                _ => (author != Author::Student).then_some(LeftOut::DoesNotCompile),
            };
            (step, author, left_out)
        };
        Self {
            track: work.track,
            steps: work
                .track
                .steps
                .iter()
                .zip(&work.answers)
                .map(credit)
                .collect(),
        }
    }

    /// The list that the player reads before the game.
    pub fn page(&self) -> Page {
        let mut page = Page::default();
        let title = tr!("The steps of {track} in this game", track = self.track.name);
        page.heading(Tone::Strong, title);
        for author in Author::ALL {
            let theirs = self.steps.iter().filter(|(_, by, _)| *by == author);
            let names: Vec<String> = theirs.map(|&(step, _, why)| named(step, why)).collect();
            let label = match author {
                Author::Student => tr!("yours"),
                Author::Reference => tr!("solution"),
                Author::Unwritten => tr!("unwritten"),
            };
            if !names.is_empty() {
                page.field(&label, &names.join(", "));
            }
        }
        page.gap();
        page
    }

    /// The steps that were started, and are not in the game.
    pub fn left_out(&self) -> impl Iterator<Item = &'a Step> {
        let steps = self.steps.iter();
        steps.filter_map(|&(step, _, left_out)| left_out.map(|_| step))
    }

    /// The list that a front end or a page reads.
    pub fn list(&self) -> Vec<StepCredit> {
        let name = |number| self.track.step(number).id.name.clone();
        let credit = |&(step, author, left_out): &(&Step, Author, _)| StepCredit {
            name: step.id.name.clone(),
            id: step.id.to_string(),
            file: step.exercise().to_string(),
            needs: step.needs.iter().copied().map(name).collect(),
            author,
            left_out,
        };
        self.steps.iter().map(credit).collect()
    }

    /// The environment variables that pass the credits to a front end.
    pub fn variables(&self) -> Result<Vec<(String, String)>> {
        let mut all = vec![(STEPS_VARIABLE.into(), serde_json::to_string(&self.list())?)];
        all.extend((self.track.is_partial).then(|| (PARTIAL_VARIABLE.into(), "1".into())));
        Ok(all)
    }
}

fn named(step: &Step, left_out: Option<LeftOut>) -> String {
    let name = &step.id.name;
    match left_out {
        None => name.clone(),
        Some(LeftOut::HasTodo) => tr!("{step} (yours has a `todo!()`)", step = name),
        Some(LeftOut::DoesNotCompile) => tr!("{step} (yours does not compile)", step = name),
    }
}
