//! What `watch` shows after a save. Each view returns the line that the key `e` opens.

use std::slice;

use anyhow::Result;
use user_text::tr;

use super::screen::Screen;
use crate::commands::{advice, judging};
use crate::course::{Kit, KitPath, Step, Target};
use crate::judge::Judge;
use crate::mix::TrackFiles;
use crate::report::{
    Page, ProgressDisplay, Tone, TrackReport, diagnostics, first_error, watch_ending,
    watch_progress, watch_verdict,
};
use crate::toolchain::{self, Diagnostic, Location};
use crate::verdict::{Fault, Outcome, SideWork, StepVerdict};

/// One track's files at one moment, with their judge.
pub struct Views<'r, 'a, 'f> {
    pub kit: &'a Kit,
    pub files: &'r TrackFiles<'a>,
    pub judge: &'r Judge<'a, 'f>,
    pub display: &'r ProgressDisplay,
    pub screen: &'r mut Screen,
}

impl<'a> Views<'_, 'a, '_> {
    /// Shows the verdict on `step` first, so that the track's progress and clippy never delay it.
    pub fn step(self, step: &'a Step) -> Result<Location> {
        let (track, judge) = (self.files.track, self.judge);
        let target = Target::Step(track, step);
        let report = judging::report(self.kit, self.files, target, judge, self.display)?;
        self.display.end();
        let shorter = watch_verdict(&only_failures(&report));
        self.screen.add_or(watch_verdict(&report), shorter)?;

        let steps = judge.verdicts(&track.steps)?;
        let whole = TrackReport::new(track, steps);
        self.screen.add(format!("\n{}", watch_progress(&whole)))?;
        if report.all_pass() && whole.required_steps_pass() {
            self.screen.add(format!("\n{}", watch_ending(&whole)))?;
        }
        if report.all_pass()
            && toolchain::clippy().is_some()
            && let Some(found) =
                advice::advice(judge, slice::from_ref(step))?.filter(|found| !found.is_empty())
        {
            self.screen
                .add(format!("\n{}", advice::page(&step.id, &found)))?;
        }

        let failure = report.steps.iter().find_map(failing_line);
        let failure = failure.or_else(|| failing_line_in_side_work(&report.side).cloned());
        let is_own = |at: &Location| track.student_files().any(|path| path == at.file);
        Ok(failure.filter(is_own).unwrap_or_else(|| {
            let mut lines = self.files.of(step.number).answer().lines();
            let todo = lines.position(|line| line.trim_start().starts_with("todo!("));
            Location::new(&step.exercise(), todo.unwrap_or(0) + 1)
        }))
    }

    /// Shows whether the playground, the ungraded file at `path`, compiles. It has no tests.
    pub fn playground(self, path: &KitPath) -> Result<Location> {
        let judge = self.judge;
        let mut mix = judge.own_game()?;
        mix.own_playground = true;
        let compiled = judge.compile(&mix, &[])?;
        self.display.end();

        let errors: Vec<Diagnostic> = compiled.compilation.errors().cloned().collect();
        let mut page = Page::default();
        if compiled.succeeded() {
            let heading = tr!("{path} compiles", path = path);
            page.heading(Tone::Good, format!("✓ {heading}"));
            let track = self.files.track;
            if !track.is_partial {
                page.action(&tr!("play"), format!("cargo xtask play {}", track.name));
            }
        } else {
            let heading = tr!("{path} does not compile", path = path);
            page.heading(Tone::Bad, format!("✗ {heading}"));
            diagnostics(&mut page, &errors);
            if errors.is_empty() {
                page.prose(2, &first_error(&compiled.compilation));
            }
        }
        page.gap();
        page.prose(2, &tr!("This file is not graded."));
        self.screen.add(page)?;
        let mut places = errors.into_iter().filter_map(|error| error.at);
        let first = places.find(|at| at.file == *path);
        Ok(first.unwrap_or_else(|| Location::new(path, 1)))
    }
}

/// A shorter `report` for a small terminal. Drops what would be printed above a failure: warnings,
/// notes, and the output of passing tests.
fn only_failures<'a>(report: &TrackReport<'a>) -> TrackReport<'a> {
    let mut steps = report.steps.clone();
    for verdict in steps.iter_mut().filter(|verdict| verdict.is_wrong()) {
        verdict.diagnostics.clear();
        verdict.doubts.clear();
        if let Some(Fault::Errors(errors)) = &mut verdict.fault {
            // The compiler's notes give way to our line of help, which comes after them.
            for text in errors.iter_mut().map(|error| &mut error.text) {
                let ends = ["\nnote: ", "\nhelp: "].map(|start| text.find(start));
                text.truncate(ends.into_iter().flatten().min().unwrap_or(text.len()));
            }
        }
        let tests = verdict.questions.iter_mut().flat_map(|q| &mut q.tests);
        for test in tests.filter(|test| test.outcome == Outcome::Passed) {
            test.printed.clear();
        }
    }
    let mut shorter = TrackReport::new(report.track, steps);
    if report.all_pass() {
        shorter.side = report.side.clone();
    }
    shorter
}

/// The place of the first failure that the report shows.
fn failing_line(verdict: &StepVerdict) -> Option<Location> {
    if let Some(fault) = &verdict.fault {
        return fault.places(&verdict.file).into_iter().next();
    }
    let mut failures = verdict.questions.iter().filter_map(|q| q.main_failure());
    failures.find_map(|(_, failure)| failure.at.clone())
}

/// Like [`failing_line`], for the helpers and the student's own tests.
fn failing_line_in_side_work(side: &SideWork) -> Option<&Location> {
    let errors = match side.broken_helpers.as_ref().map(|broken| &broken.fault) {
        Some(Fault::Errors(errors)) => errors,
        _ => &side.tests.errors,
    };
    let mut tests = side.tests.results.iter();
    let of_a_test = || tests.find_map(|test| test.failure()?.at.as_ref());
    errors
        .iter()
        .find_map(|error| error.at.as_ref())
        .or_else(of_a_test)
}
