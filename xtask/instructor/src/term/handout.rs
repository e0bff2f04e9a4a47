//! Plans an assignment's hand-out from the course's file alone.
//!
//! A week's hand-out is a whole one, with every earlier week in it. So one file serves a new
//! student, and also any student who passes it to `cargo xtask update`.

use std::collections::BTreeMap;

use anyhow::Result;
use chrono::TimeDelta;
use serde_json::json;
use user_text::language::ENGLISH;
use xtask::course::{Kit, Step, Track};

use super::{Course, Planned};
use crate::formats::Time;
use crate::handout::{Choices, Contents, Handout, Part, Service, public_part};
use crate::results::kept_worksheet;
use crate::rubric::{Moment, Rubric, RubricFile, StepList};

/// A hand-out, and the solutions that the plan asks for and that it does not have yet.
#[derive(Debug)]
pub struct WeeklyHandout<'a> {
    pub handout: Handout<'a>,
    pub withheld: Vec<Withheld>,
}

/// Solutions that stay out of a hand-out while some student can still hand in those steps.
#[derive(Debug)]
pub struct Withheld {
    /// The assignment whose solutions these are.
    pub of: String,
    /// The assignment that is still open. It is the same one, or another that marks the same steps.
    pub waits_for: String,
    /// When that one closes for its last student. `None` if it has no deadline.
    pub until: Option<Time>,
}

impl<'a> Course<'a> {
    /// The hand-out of the assignment at `index`, if it were made at the time `now`. For an exam
    /// with editions, it is the first edition's.
    pub fn handout(&self, kit: &'a Kit, index: usize, now: Time) -> Result<WeeklyHandout<'a>> {
        let planned = &self.assignments[index];
        let weeks = match planned.is_exam {
            true => vec![planned],
            false => Vec::from_iter(
                self.assignments[..=index]
                    .iter()
                    .filter(|week| !week.is_exam),
            ),
        };
        let (mut solved, mut withheld) = (Vec::new(), Vec::new());
        let asked = std::collections::BTreeSet::from_iter(
            weeks.iter().flat_map(|week| &week.with_solutions),
        );
        for source in asked.into_iter().map(|&index| &self.assignments[index]) {
            match self.withheld(source, now)? {
                Some(reason) => withheld.push(reason),
                None => solved.extend(source.marked_steps().map(|step| &step.id)),
            }
        }

        let (mut parts, mut rubrics) = (Vec::new(), BTreeMap::new());
        for track in &kit.tracks {
            let ours = Vec::from_iter(
                weeks
                    .iter()
                    .copied()
                    .filter(|week| week.track.name == track.name),
            );
            let (file, steps) = match ours[..] {
                [] => continue,
                [only] => (only.rubric_file.clone(), only.steps.clone()),
                _ => together(track, &ours)?,
            };
            let mut part = Part::new(
                track,
                Rubric::of_file(track, Some(&file), steps.as_ref())?.0,
                None,
            )?;
            part.is_blank = ours[0].is_blank;
            part.solved = part
                .steps()
                .filter(|step| solved.contains(&&step.id))
                .collect();
            parts.push(part);
            rubrics.insert(track.name.to_string(), public_part(&file)?);
        }
        let mut vendored = planned.vendored.clone();
        if !planned.ci.is_empty() {
            vendored = vendored.map(|platforms| platforms.and(Service::platforms()));
        }
        let handout = Handout {
            kit,
            parts,
            choices: Choices {
                has_hints: planned.has_hints,
                rubrics,
                edition: planned.editions.first().cloned(),
                language: Some(self.language.clone()).filter(|name| name != ENGLISH),
            },
            vendored,
            ci: planned.ci.clone(),
        };
        Ok(WeeklyHandout { handout, withheld })
    }

    /// Why the solutions of `source` cannot go out at the time `now`, if they cannot.
    fn withheld(&self, source: &Planned, now: Time) -> Result<Option<Withheld>> {
        let shares_a_step =
            |other: &&Planned| source.marked_steps().any(|step| other.rubric.has(step));
        for other in self.assignments.iter().filter(shares_a_step) {
            let until = other.closes()?;
            if until.is_none_or(|until| now <= until) {
                return Ok(Some(Withheld {
                    of: source.name.clone(),
                    waits_for: other.name.clone(),
                    until,
                }));
            }
        }
        Ok(None)
    }
}

impl Planned<'_> {
    /// The last moment at which any student is on time, by the plan or by the last worksheet.
    pub fn closes(&self) -> Result<Option<Time>> {
        let Some(deadline) = &self.rubric.deadline else {
            return Ok(None);
        };
        let in_moodle = kept_worksheet(&self.results())?.and_then(|sheet| sheet.last_due());
        let moments = deadline.extensions.values().copied().chain([deadline.at]);
        let dues = moments
            .chain(in_moodle.map(Moment::Clock))
            .map(|moment| deadline.due(moment).at);
        let grace = deadline.late.as_ref().map_or(0, |rule| rule.grace_minutes);
        Ok(dues
            .max()
            .map(|last| last + TimeDelta::minutes(grace.into())))
    }
}

impl WeeklyHandout<'_> {
    /// Whether `made`, a hand-out that is on disk, has the steps, solutions and choices of this one.
    pub fn is_made_in(&self, made: &Contents) -> bool {
        let Handout {
            parts,
            choices,
            vendored,
            ci,
            ..
        } = &self.handout;
        let is_there = |part: &Part| {
            let names = Vec::from_iter(part.steps().map(|step| step.id.name.clone()));
            let is_solved = |step: &Step| part.solved.iter().any(|solved| solved.id == step.id);
            made.tracks.get(part.track.name.as_str()) == Some(&names)
                && made.is_blank(part.track) == part.is_blank
                && part
                    .steps()
                    .all(|step| made.has_solution(step) == is_solved(step))
        };
        made.tracks.len() == parts.len()
            && parts.iter().all(is_there)
            && (made.choices.as_ref(), &made.vendored) == (Some(choices), vendored)
            && Service::all_in(made).eq(ci.iter().copied())
    }
}

/// The rubric and the steps for several `weeks` of one track. Each step has the points of the last
/// week that marks it. There is no scale, since each week has its own.
fn together(track: &Track, weeks: &[&Planned]) -> Result<(RubricFile, Option<StepList>)> {
    let last = weeks[weeks.len() - 1];
    let (mut file, mut steps, mut required) = (json!({}), Vec::new(), Vec::new());
    for step in &track.steps {
        if let Some(worth) = weeks.iter().rev().find_map(|week| week.rubric.worth(step)) {
            for question in &worth.questions {
                file["points"][&step.id.name][&question.name] = json!(question.points);
            }
            required.extend((step.bonus && !worth.bonus).then_some(step.ordinal));
            steps.push(step);
        }
    }
    file["required"] = json!(required);
    if let Some(size) = last.rubric.group_size {
        file["group_size"] = json!(size);
    }
    let file = RubricFile {
        path: last.rubric_file.path.clone(),
        text: toml_edit::ser::to_string(&file)?,
    };
    Ok((file, Some(StepList::new(steps))))
}
