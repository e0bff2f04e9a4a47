//! Judges each step on its own merits.
//!
//! A question is earned if its tests pass in the student's own game, or else in one of the
//! [`Fallback`]s, which are tried in order and only as far as needed.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::remembered::Remembered;
use super::suites::run_questions;
use super::{QuestionVerdict, Status, StepVerdict, explain};
use crate::course::{Kit, Question, Step, StepNumber};
use crate::source::Answer;
use crate::swap::{Mix, Purpose, TrackFiles, Version, Workshop, largest_that_compiles};

/// Other surroundings for a step. All have stubs for the later steps, so that nothing can be
/// borrowed from them.
#[derive(Debug, Clone, Copy)]
enum Fallback {
    /// The student's earlier files that pass, and the reference for the others.
    Mended,
    /// The reference for every earlier step.
    Alone,
    /// As `Mended`, keeping the helpers that the student wrote in the files that do not pass.
    WithHelpers,
}

/// What happens while verdicts are worked out.
#[derive(Debug)]
pub enum News<'n> {
    /// This step's turn has come.
    Started(&'n Step),
    /// This step fails in the student's own game, and other mixes are about to be built.
    FirstResult(&'n StepVerdict<'n>),
}

/// The verdicts on `steps`. Nothing is built if each is unwritten or already known to pass.
pub fn judge<'a>(
    kit: &Kit,
    files: &TrackFiles<'a>,
    steps: &'a [Step],
    tell: &mut dyn FnMut(News),
) -> Result<Vec<StepVerdict<'a>>> {
    let remembered = Remembered::load(kit, files);
    let recall = |step: &'a Step| {
        let blank =
            StepVerdict::untested(step, &files.of(step.number).answer_path, &Answer::Untouched);
        remembered.recall(files.track, blank)
    };
    let is_unwritten = |step: &&Step| files.of(step.number).answer().text().is_none();
    let known = |step: &'a Step| {
        recall(step).or_else(|| {
            Some(step)
                .filter(is_unwritten)
                .map(|step| untested(files, step))
        })
    };
    if let Some(verdicts) = steps.iter().map(known).collect() {
        return Ok(verdicts);
    }

    let workshop = Workshop::open(kit, files, Purpose::Check)?;
    let passes = files.track.steps.iter().filter_map(recall);
    let mut judge = Judge::new(files, &workshop, steps, tell)?;
    judge.verdicts = passes.map(|pass| (pass.step.number, pass)).collect();
    let verdicts = judge.verdicts_in_scope();
    remembered.store(judge.verdicts.values());
    verdicts
}

/// The verdicts on every step of `files`, worked out anew in `workshop`, which was opened on them.
pub fn judge_afresh<'a>(
    files: &TrackFiles<'a>,
    workshop: &Workshop,
) -> Result<Vec<StepVerdict<'a>>> {
    Judge::new(files, workshop, &files.track.steps, &mut |_| {})?.verdicts_in_scope()
}

fn untested<'a>(files: &TrackFiles, step: &'a Step) -> StepVerdict<'a> {
    let versions = files.of(step.number);
    StepVerdict::untested(step, &versions.answer_path, versions.answer())
}

struct Judge<'a, 'f> {
    files: &'f TrackFiles<'a>,
    workshop: &'f Workshop<'f>,
    /// The steps that we were asked about.
    scope: &'a [Step],
    /// As many of the student's files as compile together, and stubs for the rest.
    own: Mix,
    verdicts: HashMap<StepNumber, StepVerdict<'a>>,
    /// Steps whose code had to be stopped. Left in, they would cost every step a timeout.
    runaways: HashSet<StepNumber>,
    tell: &'f mut dyn FnMut(News),
}

impl<'a, 'f> Judge<'a, 'f> {
    fn new(
        files: &'f TrackFiles<'a>,
        workshop: &'f Workshop<'f>,
        scope: &'a [Step],
        tell: &'f mut dyn FnMut(News),
    ) -> Result<Self> {
        let stubs = Mix::new(files.track, |_| Version::Stub);
        Ok(Self {
            files,
            own: largest_that_compiles(workshop, &stubs, &files.written())?,
            workshop,
            scope,
            verdicts: HashMap::new(),
            runaways: HashSet::new(),
            tell,
        })
    }

    fn verdicts_in_scope(&mut self) -> Result<Vec<StepVerdict<'a>>> {
        let verdicts = self.scope.iter().map(|step| {
            (self.tell)(News::Started(step));
            self.verdict(step)
        });
        verdicts.collect()
    }
    fn verdict(&mut self, step: &'a Step) -> Result<StepVerdict<'a>> {
        if let Some(known) = self.verdicts.get(&step.number) {
            return Ok(known.clone());
        }
        let mut verdict = untested(self.files, step);
        if self.files.of(step.number).answer().text().is_some() {
            self.test(&mut verdict)?;
            verdict.status = self.status(&mut verdict)?;
            explain::complete(&mut verdict, self.workshop, &self.own)?;
        }
        if verdict.questions.iter().any(QuestionVerdict::ran_away) {
            self.runaways.insert(step.number);
        }
        self.verdicts.insert(step.number, verdict.clone());
        Ok(verdict)
    }

    fn passes(&mut self, step: &'a Step) -> Result<bool> {
        Ok(self.verdict(step)?.status == Status::Passed)
    }

    fn test(&mut self, verdict: &mut StepVerdict<'a>) -> Result<()> {
        let step = verdict.step;
        let own = self.own_without_runaways();
        self.attempt(verdict, &own)?;
        let has_failed = verdict.tests().any(|test| test.failure().is_some());
        if has_failed && matches!(self.scope, [only] if only.number == step.number) {
            let mut first = verdict.clone();
            explain::point_at_lines(&mut first, self.files);
            (self.tell)(News::FirstResult(&first));
        }
        let in_own_game = verdict.questions.clone();
        let mut tried = vec![own];
        for fallback in [Fallback::Mended, Fallback::Alone, Fallback::WithHelpers] {
            if verdict.is_complete() {
                break;
            }
            let Some(mix) = self.mix(fallback, step)?.filter(|mix| !tried.contains(mix)) else {
                continue;
            };
            for index in self.attempt(verdict, &mix)? {
                let culprit = self.culprit(step, &in_own_game[index], &tried[0], &mix)?;
                if in_own_game[index].ran_away() {
                    self.runaways.extend(culprit.map(|step| step.number));
                }
                verdict.held_back_by.extend(culprit);
            }
            tried.push(mix);
        }
        if verdict.tests().next().is_none() {
            // It may compile only beside a file that we swapped out.
            self.attempt(verdict, &self.own)?;
        }
        verdict.held_back_by.sort_by_key(|step| step.number);
        verdict.held_back_by.dedup_by_key(|step| step.number);
        Ok(())
    }

    /// Tries the questions that are still open in `mix`, and returns the indices of those now
    /// earned. The others keep their latest failure, which owes the least to other steps.
    fn attempt(&self, verdict: &mut StepVerdict<'a>, mix: &Mix) -> Result<Vec<usize>> {
        let questions = verdict.questions.iter().enumerate();
        let (indices, open): (Vec<usize>, Vec<&Question>) = questions
            .filter(|(_, question)| !question.is_earned())
            .map(|(index, open)| (index, open.question))
            .unzip();
        let mut earned = Vec::new();
        for (index, result) in indices.into_iter().zip(self.run(mix, verdict.step, &open)?) {
            earned.extend(result.is_earned().then_some(index));
            verdict.questions[index] = result;
        }
        Ok(earned)
    }

    /// The results of `questions` in `mix`, or none if the student's step does not compile there.
    fn run(
        &self,
        mix: &Mix,
        step: &Step,
        questions: &[&'a Question],
    ) -> Result<Vec<QuestionVerdict<'a>>> {
        let is_students = |step: &&Step| mix.version(step.number) == Version::Student;
        if !is_students(&step) {
            return Ok(Vec::new());
        }
        let build = self.workshop.library(mix)?;
        if !build.compilation.succeeded() {
            return Ok(Vec::new());
        }
        // In the student's own game, one program serves every step: linking is the slow part.
        let in_scope = self.scope.iter().any(|asked| asked.number == step.number);
        // A step outside the scope is judged because one inside needs all the earlier verdicts.
        let peers = if in_scope {
            self.scope
        } else {
            &self.files.track.steps[..self.scope[0].number.index()]
        };
        let all: Vec<&Step> = peers.iter().filter(is_students).collect();
        let can_share =
            *mix == self.own_without_runaways() && all.iter().any(|s| s.number == step.number);
        let shared = if can_share { all } else { Vec::new() };
        run_questions(self.workshop, &build, step, &shared, questions)
    }

    fn own_without_runaways(&self) -> Mix {
        let stub = |mix: Mix, &step| mix.with(step, Version::Stub);
        self.runaways.iter().fold(self.own.clone(), stub)
    }

    /// The mix for `fallback`, unless it cannot help.
    fn mix(&mut self, fallback: Fallback, step: &'a Step) -> Result<Option<Mix>> {
        let has_references = self.files.has_references();
        let earlier = &self.files.track.steps[..step.number.index()];
        let own = self.own_without_runaways();
        let mut mix = Mix::new(self.files.track, |other| match other.number < step.number {
            true if has_references => Version::Reference,
            true => own.version(other.number),
            false => Version::Stub,
        });
        match fallback {
            Fallback::Alone => {}
            Fallback::Mended => {
                for other in earlier {
                    if self.passes(other)? {
                        mix = mix.with(other.number, Version::Student);
                    }
                }
            }
            Fallback::WithHelpers => {
                if let Some(mended) = self.mix(Fallback::Mended, step)?
                    && self.workshop.compiles(&mended)?
                {
                    return Ok(None);
                }
                for other in earlier {
                    let version = match self.passes(other)? {
                        true => Version::Student,
                        false => Version::Helpers,
                    };
                    let is_written = self.files.of(other.number).answer().text().is_some();
                    let is_in = mix.version(other.number) == Version::Student;
                    let trial = mix.with(other.number, version);
                    if is_written && !is_in && self.workshop.compiles(&trial)? {
                        mix = trial;
                    }
                }
            }
        }
        Ok(Some(mix.with(step.number, Version::Student)))
    }

    /// The step that makes a question fail in `own`, given that it passes in `passing`.
    fn culprit(
        &self,
        step: &Step,
        in_own: &QuestionVerdict<'a>,
        own: &Mix,
        passing: &Mix,
    ) -> Result<Option<&'a Step>> {
        let mut suspects: Vec<&Step> = (self.files.track.steps.iter())
            .filter(|other| own.version(other.number) != passing.version(other.number))
            .filter(|other| other.number != step.number)
            .collect();
        let panicked_at = in_own.main_failure().and_then(|(_, f)| f.at.as_ref());
        let has_panicked = |other: &Step| panicked_at.is_some_and(|at| at.file == other.exercise());
        let is_named_already = |other: &Step| {
            let mut named = self.verdicts.values().flat_map(|v| &v.held_back_by);
            named.any(|culprit| culprit.number == other.number)
        };
        // Each trial is a build, so the likeliest go first.
        suspects.sort_by_key(|other| (!has_panicked(other), !is_named_already(other)));
        for suspect in suspects {
            let version = own.version(suspect.number);
            if version == Version::Stub && has_panicked(suspect) {
                return Ok(Some(suspect));
            }
            let trial = passing.with(suspect.number, version);
            let results = self.run(&trial, step, &[in_own.question])?;
            if !results.iter().any(QuestionVerdict::is_earned) {
                return Ok(Some(suspect));
            }
        }
        Ok(None)
    }

    fn status(&mut self, verdict: &mut StepVerdict<'a>) -> Result<Status> {
        if verdict.is_complete() {
            return Ok(Status::Passed);
        }
        if verdict.tests().next().is_none() {
            return Ok(Status::CompileError);
        }
        // With the references, a step has been tried on its own merits, so it is never blocked.
        let mut blockers = Vec::new();
        for &need in &verdict.step.needs {
            let need = self.files.track.step(need);
            if !self.files.has_references() {
                let theirs = self.verdict(need)?;
                match theirs.status {
                    Status::Passed => {}
                    // It may well be right, so the student is sent to what it waits for.
                    Status::Blocked => blockers.extend(theirs.held_back_by),
                    _ => blockers.push(need),
                }
            }
        }
        blockers.sort_by_key(|step| step.number);
        blockers.dedup_by_key(|step| step.number);
        if blockers.is_empty() {
            return Ok(Status::Failed);
        }
        verdict.held_back_by = blockers;
        Ok(Status::Blocked)
    }
}
