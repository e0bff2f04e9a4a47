//! Whose code each step of a game runs: for the player, and for the front end.

use std::process::Command;

use anyhow::Result;

use super::play_protocol::{Author, PARTIAL_VARIABLE, STEPS_VARIABLE, StepCredit};
use crate::course::{Step, Track};
use crate::mix::{AnswerSet, Mix, Version};
use crate::policy::Work;
use crate::report::{Page, Tone};
use crate::source::Answer;

/// Why a step that was started is not in the game.
#[derive(Debug, Clone, Copy)]
enum LeftOut {
    HasTodo,
    DoesNotCompile,
}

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
        let title = format!("The steps of {} in this game", self.track.name);
        page.heading(Tone::Strong, title);
        for author in Author::ALL {
            let theirs = self.steps.iter().filter(|(_, by, _)| *by == author);
            let names: Vec<String> = theirs.map(|&(step, _, why)| named(step, why)).collect();
            let label = match author {
                Author::Student => "yours",
                Author::Reference => "solution",
                Author::Unwritten => "unwritten",
            };
            if !names.is_empty() {
                page.field(label, &names.join(", "));
            }
        }
        page.gap();
        page
    }

    /// Tells the front end that `game` starts.
    pub fn pass_to(&self, game: &mut Command) -> Result<()> {
        let name = |number| self.track.step(number).id.name.clone();
        let credit = |&(step, author, _): &(&Step, Author, _)| StepCredit {
            name: step.id.name.clone(),
            id: step.id.to_string(),
            file: step.exercise().to_string(),
            needs: step.needs.iter().copied().map(name).collect(),
            author,
        };
        let credits: Vec<StepCredit> = self.steps.iter().map(credit).collect();
        game.env(STEPS_VARIABLE, serde_json::to_string(&credits)?);
        game.envs(self.track.is_partial.then_some((PARTIAL_VARIABLE, "1")));
        Ok(())
    }
}

fn named(step: &Step, left_out: Option<LeftOut>) -> String {
    let why = match left_out {
        None => "",
        Some(LeftOut::HasTodo) => " (yours has a `todo!()`)",
        Some(LeftOut::DoesNotCompile) => " (yours does not compile)",
    };
    format!("{}{why}", step.id.name)
}
