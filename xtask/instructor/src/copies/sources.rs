//! What a class is compared with: each step's stub, and the solutions that anyone can read.

use std::io::{Cursor, Read};

use anyhow::Result;
use xtask::course::{Kit, StepId};
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::source::without_markers;
use zip::ZipArchive;

use super::form::Form;

use crate::rubric::Rubric;

/// The first release's solutions. Many have since been rewritten, but these are still public.
const FIRST_RELEASE: &[u8] = include_bytes!("release-1-solutions.zip");

/// The sources of each step that the rubric marks, in order.
#[derive(Debug)]
pub struct Sources(pub Vec<StepSources>);

/// What the kit has for one step.
#[derive(Debug)]
pub struct StepSources {
    pub id: StepId,
    /// The step's file as students first get it.
    pub stub: String,
    /// The current solution, then the first release's.
    pub solutions: Vec<Solution>,
    /// Whether the students were given the solution, in which case the step is not compared.
    pub is_given: bool,
    /// The size of the code that is already in the stub.
    pub(super) stub_size: usize,
}

/// A solution that is public.
#[derive(Debug)]
pub struct Solution {
    /// The code without its answer markers, as a student would read it.
    pub text: String,
    /// Whether this is the first release's solution.
    pub is_earlier: bool,
    pub(super) form: Form,
}

impl Sources {
    /// Loads the sources of the steps of `rubric`. `None` if the kit lacks one of the steps, as a
    /// kit that only merges shards may.
    pub fn load(kit: &Kit, rubric: &Rubric) -> Result<Option<Self>> {
        let name = rubric.steps.first().map(|worth| &worth.id.track);
        let Some(track) = kit.tracks.iter().find(|track| Some(&track.name) == name) else {
            return Ok(None);
        };
        let files = TrackFiles::load(kit, track, AnswerSet::Reference)?;
        let mut earlier = ZipArchive::new(Cursor::new(FIRST_RELEASE))?;
        let mut steps = Vec::new();
        for worth in &rubric.steps {
            let Some(step) = track.steps.iter().find(|step| step.id == worth.id) else {
                return Ok(None);
            };
            let versions = files.of(step.number);
            let solution = |text: &str, is_earlier| Solution {
                text: without_markers(text),
                is_earlier,
                form: Form::of(text, &versions.stub),
            };
            let current = versions.reference.iter();
            let mut solutions = Vec::from_iter(current.map(|text| solution(text, false)));
            if let Ok(mut file) = earlier.by_name(&step.solution()) {
                let mut text = String::new();
                file.read_to_string(&mut text)?;
                solutions.push(solution(&text, true));
            }
            steps.push(StepSources {
                id: step.id.clone(),
                stub: versions.stub.clone(),
                solutions,
                is_given: rubric
                    .solutions_given
                    .iter()
                    .flatten()
                    .any(|given| *given == step.id),
                stub_size: Form::of(&versions.stub, &versions.stub).size,
            });
        }
        Ok(Some(Self(steps)))
    }
}
