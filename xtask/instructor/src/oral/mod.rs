//! An oral: the questions of `solutions/TRACK/oral.toml`, and each student's share of them.
//!
//! A student's sheet has a few of their own steps with questions on each, and a mistake to find,
//! which is one of the track's wrong variants. It is drawn by a hash, so a regrade keeps it.

mod deck;

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xtask::course::{Kit, Points, Step, Track, Variants};
use xtask::source::without_markers;

use crate::editions::{Edition, Editions};
use crate::rubric::{Rubric, parse_with_remedy};
use deck::Deck;

const FORMAT: u32 = 1;
/// The most steps on one sheet, and the most questions on each.
const MOST_STEPS: usize = 3;
const MOST_QUESTIONS: usize = 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    question: Vec<Question>,
}

/// Something to ask about a student's answer to one step.
#[derive(Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The step's name.
    pub step: String,
    pub ask: String,
    /// What the examiner should hear.
    pub good_answer: String,
}

/// A solution with one mistake in it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Mistake {
    /// The step's name.
    pub step: String,
    pub wrong_code: String,
    pub right_code: String,
    /// What its author has misunderstood.
    pub description: String,
}

/// All that the sheets of one edition are drawn from.
#[derive(Debug)]
pub struct Bank {
    /// `None` if the track has no editions.
    pub edition: Option<String>,
    questions: Vec<Question>,
    mistakes: Vec<Mistake>,
}

/// What one student is asked.
#[derive(Debug)]
pub struct Sheet<'a> {
    /// The names of some of their steps, each with its questions.
    pub steps: Vec<(&'a str, Vec<&'a Question>)>,
    pub mistake: Option<&'a Mistake>,
}

/// The questions of `track`. A track without the file has none.
pub fn questions(kit: &Kit, track: &Track) -> Result<Vec<Question>> {
    let path = track.paths().oral();
    let read = |text: String| {
        let File { question: all, .. } = parse_with_remedy(&text, FORMAT)?;
        for (question, number) in all.iter().zip(1..) {
            ensure!(
                track.steps.iter().any(|step| step.id.name == question.step),
                "question {number} is on `{}`, which is no step of {}. Write a step's `name` from track.toml.",
                question.step,
                track.name
            );
        }
        Ok(all)
    };
    let found = kit.read_optional(&path)?.map_or(Ok(Vec::new()), read);
    found.with_context(|| format!("cannot use {path}"))
}

impl Bank {
    /// The bank of each edition of `track`, on the steps that `rubric` gives points to. Empty if there
    /// is no question on those.
    pub fn of_each_edition(kit: &Kit, track: &Track, rubric: &Rubric) -> Result<Vec<Self>> {
        if !kit.root.join(track.paths().oral()).exists() {
            return Ok(Vec::new());
        }
        let editions = Editions::load(kit, track)?;
        let mut banks = Vec::new();
        for index in 0..editions.names.len().max(1) {
            banks.push(Self::of(
                &Edition::for_reading(kit, track, &editions, index)?,
                rubric,
            )?);
        }
        banks.retain(|bank| !bank.questions.is_empty());
        Ok(banks)
    }

    fn of(edition: &Edition, rubric: &Rubric) -> Result<Self> {
        let (kit, track) = (&edition.kit, edition.track());
        let counts = |step: &&Step| {
            rubric
                .worth(step)
                .is_some_and(|worth| worth.points() > Points::ZERO)
        };
        let mut questions = questions(kit, track)?;
        questions.retain(|question| {
            track
                .steps
                .iter()
                .filter(counts)
                .any(|step| step.id.name == question.step)
        });
        let mut mistakes = Vec::new();
        for step in track.steps.iter().filter(|step| {
            questions
                .iter()
                .any(|question| question.step == step.id.name)
        }) {
            let right_code = without_markers(&kit.read(&step.solution())?);
            // `verify` reports a variant that no longer applies.
            mistakes.extend(
                Variants::load(kit, step)?
                    .wrong
                    .into_iter()
                    .filter_map(|answer| {
                        Some(Mistake {
                            step: step.id.name.clone(),
                            wrong_code: answer.applied_to(&right_code).ok()?,
                            right_code: right_code.clone(),
                            description: answer.mistake,
                        })
                    }),
            );
        }
        Ok(Self {
            edition: edition.name.clone(),
            questions,
            mistakes,
        })
    }

    /// A sheet for each of some partners, from the names of the steps that each has `started`. No two
    /// get the same step, question or mistake while there is another. `seed` identifies their team.
    pub fn deal(&self, started: &[Vec<&str>], seed: &str) -> Vec<Sheet<'_>> {
        let mut names =
            Vec::from_iter(self.questions.iter().map(|question| question.step.as_str()));
        let (mut steps, mut questions, mut mistakes) =
            (Deck::new(seed), Deck::new(seed), Deck::new(seed));
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(*name));
        let sheet = |own: &Vec<&str>| {
            let own = Vec::from_iter(names.iter().copied().filter(|name| own.contains(name)));
            let chosen = steps.draw(&own, MOST_STEPS, |name| name, |_| false);
            let with_questions = chosen.iter().map(|&name| {
                let all = Vec::from_iter(
                    self.questions
                        .iter()
                        .filter(|question| question.step == name),
                );
                let count = (all.len() / started.len()).clamp(1, MOST_QUESTIONS);
                (
                    name,
                    questions.draw(&all, count, |question| &question.ask, |_| false),
                )
            });
            // On a step of the sheet, the student's own code would give the mistake away.
            let is_on_the_sheet = |mistake: &Mistake| chosen.contains(&mistake.step.as_str());
            Sheet {
                steps: with_questions.collect(),
                mistake: mistakes
                    .draw(
                        &Vec::from_iter(&self.mistakes),
                        1,
                        |mistake| &mistake.description,
                        is_on_the_sheet,
                    )
                    .pop(),
            }
        };
        started.iter().map(sheet).collect()
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use xtask::course::Target;

    use super::*;

    #[rstest]
    fn on_ants_partners_share_no_question_and_no_mistake(
        #[values(1, 4, 12)] started: usize,
        #[values(2, 3)] size: usize,
    ) {
        let kit = Kit::find().unwrap();
        let track = Target::resolve(&kit.tracks, "ants").unwrap().track();
        let bank =
            &Bank::of_each_edition(&kit, track, &Rubric::load(track, None).unwrap().0).unwrap()[0];
        let required = track.steps.iter().filter(|step| !step.bonus);
        let names = Vec::from_iter(required.map(|step| step.id.name.as_str()));
        assert!(
            names
                .iter()
                .all(|name| bank.questions.iter().any(|question| question.step == *name))
        );
        let mut first_questions = HashSet::new();
        for seed in 0..20 {
            let sheets = bank.deal(&vec![names[..started].to_vec(); size], &seed.to_string());
            let steps = Vec::from_iter(sheets.iter().flat_map(|sheet| &sheet.steps));
            let asked = Vec::from_iter(steps.iter().flat_map(|(_, questions)| questions));
            assert_eq!(steps.len(), size * started.min(MOST_STEPS));
            assert_eq!(
                HashSet::<_>::from_iter(steps.iter().map(|(name, _)| name)).len(),
                steps.len().min(started)
            );
            assert_eq!(HashSet::<_>::from_iter(&asked).len(), asked.len());
            assert!(
                asked
                    .iter()
                    .all(|question| names[..started].contains(&question.step.as_str()))
            );
            assert_eq!(
                HashSet::<_>::from_iter(sheets.iter().filter_map(|sheet| sheet.mistake)).len(),
                size
            );
            first_questions.insert(&asked[0].ask);
        }
        assert!(first_questions.len() > 1);
    }
}
