//! Tests the policy against a model of the compiler and the step tests, so that nothing is built.

use std::cell::RefCell;
use std::sync::LazyLock;

use pretty_assertions::assert_eq;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::course::track_of;
use crate::toolchain::{Compilation, Diagnostic, Location};
use crate::verdict::{Cause, Failure, Outcome, TestResult};

const STEPS: usize = 6;
const SEEDS: u64 = 300;
static TRACK: LazyLock<Track> = LazyLock::new(|| track_of(STEPS));

/// What the student has made of a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Code {
    Right,
    Untouched,
    /// The step fails the first of its two questions, and breaks the steps that call it.
    Wrong,
    /// Like `Wrong`, but the step loops for ever.
    Looping,
    NotCompiling,
}
use Code::*;

#[derive(Debug, Clone, Default)]
struct World {
    code: Vec<Code>,
    /// How many steps, from the first, have a reference.
    references: usize,
    /// `(a, b)`: the tests of step `a` run the code of the earlier step `b`.
    runs: Vec<(usize, usize)>,
    /// `(a, b)`: step `a` calls a helper that the student added to step `b`.
    helpers: Vec<(usize, usize)>,
    /// The steps whose helpers compile in no stub or model answer.
    stuck: Vec<usize>,
    /// `(a, b)`: step `a` fails when the student's step `b`, which passes, is in the mix.
    spoilt_by: Vec<(usize, usize)>,
    /// Whether every result is in the cache.
    is_all_stored: bool,
    /// Every mix that was asked about.
    built: RefCell<Vec<Mix>>,
}

impl World {
    /// A world in which each step's tests run all the earlier steps.
    fn of(code: [Code; STEPS]) -> Self {
        Self {
            code: code.to_vec(),
            references: STEPS,
            runs: (0..STEPS)
                .flat_map(|a| (0..a).map(move |b| (a, b)))
                .collect(),
            ..Self::default()
        }
    }

    fn random(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let kinds = [
            Right,
            Right,
            Right,
            Right,
            Untouched,
            Wrong,
            Looping,
            NotCompiling,
        ];
        let mut world = Self::of([(); STEPS].map(|()| *kinds.choose(&mut rng).unwrap()));
        let backwards = world.runs.iter().map(|&(a, b)| (b, a));
        let pairs: Vec<_> = backwards.chain(world.runs.clone()).collect();
        world.runs.retain(|_| rng.random_bool(0.5));
        let can_help = |&(_, b): &(usize, usize)| matches!(world.code[b], Right | Wrong);
        let helpers = pairs.into_iter().filter(can_help);
        world.helpers = helpers.filter(|_| rng.random_bool(0.1)).collect();
        // The model omits chains of helpers, so a step that calls a helper provides none.
        let users: Vec<usize> = world.helpers.iter().map(|&(a, _)| a).collect();
        world.helpers.retain(|(_, b)| !users.contains(b));
        world
    }

    fn verdicts(&self, scope: &'static [Step]) -> Vec<StepVerdict> {
        let answer = |(step, code): (&Step, &Code)| match code {
            Untouched => (step.exercise(), Answer::Untouched),
            _ => (step.exercise(), Answer::Written),
        };
        let work = Work {
            track: &TRACK,
            answers: TRACK.steps.iter().zip(&self.code).map(answer).collect(),
            references: TRACK.steps[..self.references]
                .iter()
                .map(|step| step.number)
                .collect(),
        };
        let mut policy = Policy::new(&work, scope, self).unwrap();
        scope
            .iter()
            .map(|step| policy.verdict(step).unwrap())
            .collect()
    }

    fn whole(&self) -> Vec<StepVerdict> {
        self.verdicts(&TRACK.steps)
    }

    fn one(&self, index: usize) -> StepVerdict {
        self.verdicts(&TRACK.steps[index..=index]).remove(0)
    }

    /// Why a test that runs step `index` in `mix` fails, if it does.
    fn failure(&self, mix: &Mix, index: usize) -> Option<Failure> {
        let cause = match (version(mix, index), self.code[index]) {
            (Version::Stub, _) => Cause::NotWritten(String::new()),
            (Version::Student, Wrong) => return Some(mismatch()),
            (Version::Student, Looping) => return Some(Cause::Looped.into()),
            _ => return None,
        };
        let at = Some(Location::new(&TRACK.steps[index].exercise(), 1));
        Some(Failure { cause, at })
    }
}

impl<'a> Trials<'a> for World {
    fn compile(&self, mix: &Mix, _peers: &[&'a Step]) -> Result<Arc<Compiled>> {
        if !self.built.borrow().contains(mix) {
            self.built.borrow_mut().push(mix.clone());
        }
        let has_error = |&index: &usize| {
            let is_lost = |other: usize| {
                !mix.has_code_from(TRACK.steps[other].number)
                    || (version(mix, other) != Version::Student && self.stuck.contains(&other))
            };
            version(mix, index) == Version::Student
                && (self.code[index] == NotCompiling || linked(&self.helpers, index).any(is_lost))
        };
        let error = |index: usize| Diagnostic {
            is_error: true,
            at: Some(Location::new(&TRACK.steps[index].exercise(), 1)),
            ..Diagnostic::default()
        };
        Ok(Arc::new(Compiled {
            compilation: Compilation {
                diagnostics: (0..STEPS).filter(has_error).map(error).collect(),
                abort: None,
            },
            broken_signatures: Vec::new(),
        }))
    }

    fn stored(&self, mix: &Mix, step: &'a Step) -> Option<StepRun> {
        let run = || Arc::into_inner(self.test(mix, step, &[]).unwrap());
        self.is_all_stored.then(run).flatten()
    }

    fn with_additions(&self, mix: &Mix, _step: &'a Step) -> Result<Mix> {
        let mut grafted = mix.clone();
        for &(_, lender) in &self.helpers {
            if version(mix, lender) != Version::Student && !self.compile(mix, &[])?.succeeded() {
                grafted
                    .grafts
                    .entry(TRACK.steps[lender].number)
                    .or_default();
            }
        }
        Ok(grafted)
    }

    fn step_that_defines_missing(&self, error: &Diagnostic, mix: &Mix) -> Option<&'a Step> {
        let user = (0..STEPS).find(|&index| error.is_in(&TRACK.steps[index].exercise()))?;
        let mut lenders = linked(&self.helpers, user).filter(|_| self.code[user] != NotCompiling);
        let lender = lenders.find(|&other| version(mix, other) != Version::Student)?;
        Some(&TRACK.steps[lender])
    }

    fn test(&self, mix: &Mix, step: &'a Step, _peers: &[&'a Step]) -> Result<Arc<StepRun>> {
        let index = step.number.index();
        let borrows = (index..STEPS).any(|later| version(mix, later) == Version::Reference);
        assert!(
            !borrows,
            "{mix:?} lets step {index} borrow from a reference"
        );
        assert!((self.references..STEPS).all(|other| version(mix, other) != Version::Reference));
        if !self.compile(mix, &[])?.succeeded() {
            return Ok(Arc::new(StepRun::NoLibrary));
        }
        let spoils = |other| (version(mix, other) == Version::Student).then(mismatch);
        let of_others = linked(&self.runs, index)
            .find_map(|other| self.failure(mix, other))
            .or_else(|| linked(&self.spoilt_by, index).find_map(spoils));
        let failures = [of_others.clone().or(self.failure(mix, index)), of_others];
        let test = |failure: Option<Failure>| TestResult {
            outcome: failure.map_or(Outcome::Passed, Outcome::Failed),
            ..TestResult::skipped("test")
        };
        Ok(Arc::new(StepRun::Ran {
            questions: failures.map(|failure| vec![test(failure)]).into(),
            strays: Vec::new(),
        }))
    }
}

fn version(mix: &Mix, index: usize) -> Version {
    mix.version(TRACK.steps[index].number)
}

fn linked(pairs: &[(usize, usize)], index: usize) -> impl Iterator<Item = usize> {
    pairs
        .iter()
        .filter(move |(a, _)| *a == index)
        .map(|&(_, b)| b)
}

fn mismatch() -> Failure {
    let (expected, actual) = (String::new(), String::new());
    Cause::Mismatch { expected, actual }.into()
}

fn blamed(verdict: &StepVerdict) -> Vec<usize> {
    verdict
        .held_back_by
        .iter()
        .map(|id| TRACK.step_of(id).number.index())
        .collect()
}

fn outcome(verdict: &StepVerdict) -> (Status, f64) {
    (verdict.status, points(verdict))
}

fn points(verdict: &StepVerdict) -> f64 {
    let questions = TRACK
        .step_of(&verdict.step)
        .questions
        .iter()
        .zip(&verdict.questions);
    let earned = questions.filter(|(_, asked)| asked.is_earned());
    earned.fold(0.0, |sum, (question, _)| sum + question.points.value())
}

#[test]
fn right_answers_take_one_mix() {
    let world = World::of([Right; STEPS]);
    assert!(world.whole().iter().all(|v| v.status == Status::Passed));
    assert_eq!(world.built.borrow().len(), 1);
}

#[test]
fn all_the_steps_that_one_mistake_breaks_share_one_mix() {
    let world = World::of([Right, Wrong, Right, Right, Right, Right]);
    let blame: Vec<_> = world.whole().iter().map(blamed).collect();
    assert_eq!(blame, [&[][..], &[], &[1], &[1], &[1], &[1]]);
    // The mixes are the own game, the wrong step's Cut and Alone, and Repaired.
    assert_eq!(world.built.borrow().len(), 4);
}

#[test]
fn an_edit_of_the_last_step_is_in_two_mixes_or_in_one_without_references() {
    for code in [Wrong, NotCompiling] {
        for (references, expected) in [(STEPS, 2), (0, 1)] {
            let mut world = World::of([Right, Right, Right, code, Untouched, Untouched]);
            world.references = references;
            assert!(world.one(3).is_wrong());
            let built = world.built.borrow();
            let with_it = built
                .iter()
                .filter(|mix| version(mix, 3) == Version::Student);
            assert_eq!(with_it.count(), expected, "{code:?}");
        }
    }
}

#[test]
fn a_step_that_passes_is_named_when_it_breaks_another() {
    for (step, culprit) in [(4, 1), (1, 4)] {
        let mut world = World::of([Right; STEPS]);
        world.spoilt_by = vec![(step, culprit)];
        let verdict = world.one(step);
        assert_eq!(
            (verdict.status, blamed(&verdict)),
            (Status::Passed, vec![culprit])
        );
    }
}

#[test]
fn a_step_that_needs_the_students_own_version_of_a_broken_one_says_so() {
    for code in [Wrong, NotCompiling] {
        let mut world = World::of([Right, code, Right, Right, Right, Right]);
        (world.helpers, world.stuck) = (vec![(3, 1)], vec![1]);
        let verdicts = world.whole();
        let step = TRACK.steps[1].id.clone();
        assert_eq!(verdicts[3].doubts, [Doubt::DependsOn { step }]);
        assert_eq!(
            (verdicts[3].status, blamed(&verdicts[3])),
            (Status::Blocked, vec![1])
        );
        assert!(verdicts[4..].iter().all(|v| v.status == Status::Passed));
    }
}

#[test]
fn a_reference_stands_in_for_its_own_step_only() {
    let mut world = World::of([Wrong, Untouched, Right, Wrong, Right, Untouched]);
    world.references = 2;
    let verdicts = world.whole();
    assert_eq!(
        (verdicts[2].status, blamed(&verdicts[2]).is_empty()),
        (Status::Passed, false)
    );
    assert_eq!(verdicts[3].status, Status::Failed);
    assert_eq!(
        (verdicts[4].status, blamed(&verdicts[4])),
        (Status::Blocked, vec![3])
    );
}

#[test]
fn code_that_had_to_be_stopped_is_not_run_for_later_steps() {
    let mut world = World::of([Looping, Right, Right, Right, Right, Right]);
    world.references = 0;
    for verdict in &world.whole()[1..] {
        assert_eq!(
            (verdict.status, blamed(verdict)),
            (Status::Blocked, vec![0])
        );
        assert!(!verdict.questions.iter().any(QuestionVerdict::ran_away));
    }
}

#[test]
fn each_step_loses_the_points_of_its_own_mistake_and_no_others() {
    for seed in 0..SEEDS {
        let world = World::random(seed);
        for (verdict, code) in world.whole().iter().zip(&world.code) {
            let expected = match code {
                Right => (Status::Passed, 2.0),
                Untouched => (Status::NotStarted, 0.0),
                Wrong | Looping => (Status::Failed, 1.0),
                NotCompiling => (Status::CompileError, 0.0),
            };
            assert_eq!(outcome(verdict), expected, "seed {seed}, {}", verdict.step);
        }
    }
}

#[test]
fn a_step_has_the_same_verdict_alone_as_with_its_track() {
    for seed in 0..SEEDS {
        let world = World::random(seed);
        for (index, verdict) in world.whole().iter().enumerate() {
            assert_eq!(outcome(&world.one(index)), outcome(verdict), "seed {seed}");
        }
    }
}

#[test]
fn a_right_step_is_never_blamed_and_a_step_that_breaks_another_is() {
    for seed in 0..SEEDS {
        let world = World::random(seed);
        for (index, verdict) in world.whole().iter().enumerate() {
            let is_at_fault = |other: usize| world.code[other] != Right;
            assert!(
                blamed(verdict).into_iter().all(is_at_fault),
                "seed {seed}, step {index}"
            );
            if world.code[index] == Right {
                let is_broken = linked(&world.runs, index).any(is_at_fault);
                assert_eq!(
                    !blamed(verdict).is_empty(),
                    is_broken,
                    "seed {seed}, step {index}"
                );
            }
        }
    }
}

#[test]
fn without_references_a_right_step_passes_or_waits_and_earns_no_more_than_with_them() {
    for seed in 0..SEEDS {
        let mut world = World::random(seed);
        let with_references = world.whole();
        world.references = 0;
        for (verdict, best) in world.whole().iter().zip(with_references) {
            assert!(points(verdict) <= points(&best), "seed {seed}");
            if best.status == Status::Passed {
                assert!(!verdict.is_wrong(), "seed {seed}, {}", verdict.step);
            }
        }
    }
}

#[test]
fn stored_results_change_no_verdict() {
    for seed in 0..SEEDS {
        let mut world = World::random(seed);
        world.references = seed as usize % (STEPS + 1);
        let [fresh, recalled] = [false, true].map(|is_all_stored| {
            world.is_all_stored = is_all_stored;
            let verdicts = (0..STEPS).map(|index| world.one(index));
            format!("{:#?}", Vec::from_iter(verdicts))
        });
        assert_eq!(fresh, recalled, "seed {seed}");
    }
}
