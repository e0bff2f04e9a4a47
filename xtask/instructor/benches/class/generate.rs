//! A seeded class, from the references and their variants.

use std::path::Path;

use anyhow::{Context, Result};
use instructor::formats::write_zip;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use xtask::course::{Kit, Step, Track, Variants};
use xtask::mix::{AnswerSet, TrackFiles};
use xtask::source::without_markers;

/// What is wrong with one submission in three.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    /// From some step on, the files are stubs.
    Unfinished,
    /// One step has one of the kit's wrong answers.
    Wrong,
    /// One step has a type error.
    NotCompiling,
    /// One ant's action never ends. Other tracks get a wrong answer instead.
    Looping,
}

/// In turn. A tenth of the faults are loops, and a class of under 18 has none.
const FAULTS: [Fault; 10] = {
    use Fault::*;
    [
        Unfinished,
        Wrong,
        NotCompiling,
        Unfinished,
        Wrong,
        Looping,
        NotCompiling,
        Unfinished,
        Wrong,
        NotCompiling,
    ]
};

const ACTION: &str = "fn action(&mut self, context: &mut Context) {";

/// One submission.
pub struct Student {
    /// The text of each step.
    pub code: Vec<String>,
    /// Its fault, and the step where that is.
    pub fault: Option<(Fault, usize)>,
}

/// Makes `count` students, and writes their download from Moodle.
pub fn class(kit: &Kit, track: &Track, count: usize, archive: &Path) -> Result<Vec<Student>> {
    let files = TrackFiles::load(kit, track, AnswerSet::Reference)?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(count as u64);
    let mut steps = Vec::new();
    for step in &track.steps {
        let versions = files.of(step.number);
        let reference = without_markers(versions.reference.as_deref().context("no reference")?);
        steps.push((reference, &versions.stub, Variants::load(kit, step)?));
    }
    let can_loop = steps.iter().any(|(text, ..)| text.contains(ACTION));
    let mut students = Vec::new();
    for number in 0..count {
        // No two students share a file, and their lines fall in different places, as real ones do.
        let mut code: Vec<_> = steps
            .iter()
            .map(|(reference, _, variants)| {
                let other = variants
                    .right
                    .get(rng.random_range(0..=variants.right.len()));
                let text = other.map_or(reference, |answer| &answer.text);
                let margin = "//\n".repeat(rng.random_range(0..20));
                format!("{margin}{text}\n/// Mine.\npub const STUDENT: usize = {number};\n")
            })
            .collect();
        let mut fault = (number % 3 == 2).then(|| {
            let fault = match FAULTS[number / 3 % FAULTS.len()] {
                Fault::Looping if !can_loop => Fault::Wrong,
                fault => fault,
            };
            (fault, rng.random_range(0..steps.len()))
        });
        match &mut fault {
            None => {}
            Some((Fault::Unfinished, from)) => {
                *from = (*from).max(1);
                for index in *from..steps.len() {
                    code[index].clone_from(steps[index].1);
                }
            }
            Some((Fault::Wrong, at)) => {
                let (reference, _, variants) = &steps[*at];
                code[*at] = variants
                    .wrong
                    .choose(&mut rng)
                    .context("no wrong answer")?
                    .applied_to(reference)?;
            }
            Some((Fault::NotCompiling, at)) => code[*at] += "pub const COST: u32 = \"four\";\n",
            Some((Fault::Looping, at)) => {
                let acting: Vec<_> = (0..steps.len())
                    .filter(|&index| steps[index].0.contains(ACTION))
                    .collect();
                *at = *acting.choose(&mut rng).context("no step has an action")?;
                code[*at] = steps[*at].0.replace(
                    ACTION,
                    &format!("{ACTION} while std::hint::black_box(true) {{}}"),
                );
            }
        }
        students.push(Student { code, fault });
    }
    download(track, students.iter(), archive)?;
    Ok(students)
}

/// Writes the download from Moodle that has the work of `students`.
pub fn download<'a>(
    track: &Track,
    students: impl Iterator<Item = &'a Student>,
    archive: &Path,
) -> Result<()> {
    let entries = students.enumerate().flat_map(|(number, student)| {
        let folder = format!("Student {number:05}_{number}_assignsubmission_file");
        let file = move |(step, text): (&Step, &String)| {
            Ok((
                format!("{folder}/{}", step.exercise()),
                text.clone().into_bytes(),
            ))
        };
        track.steps.iter().zip(&student.code).map(file)
    });
    write_zip(archive, entries)
}
