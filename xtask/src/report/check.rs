//! The reports of `check`, `list` and `watch`: the marks, one step in detail, and what to do next.

use user_text::{tr, tr_count};

use super::side_work::side_work;
use super::{
    Page, Score, Tone, TrackReport, advice, current_track, details, layout, mark, next_step,
    terminal, wording,
};
use crate::course::{Points, Step, Target};
use crate::verdict::{Cause, Doubt, Fault, Outcome, Status, StepVerdict};

const BAR_WIDTH: usize = 20;
/// How many blocked steps are shown in detail, since one mistake can block a dozen. `check STEP`
/// shows any of the others.
const MOST_WAITING: usize = 2;

/// The report of `check`. `tracks` hold the verdicts on `target`, or else on the whole kit.
pub fn check_report(tracks: &[TrackReport], target: Option<Target>, has_clippy: bool) -> Page {
    let mut page = Page::default();
    if target.is_none() && !tracks.iter().any(TrackReport::is_started) {
        welcome(&mut page, tracks);
    }
    for track in tracks {
        if target.is_some() || track.is_started() {
            marks(&mut page, track, target.is_some());
        }
    }
    let current = current_track(tracks);
    let finished = current.filter(|track| track.is_whole() && track.required_steps_pass());
    // After a finished track, only send the student to another track if a step there is wrong.
    let is_elsewhere =
        |next: &StepVerdict| finished.is_some_and(|done| done.track.name != next.step.track);
    let next = next_step(tracks).filter(|(_, next)| next.is_wrong() || !is_elsewhere(next));
    if !matches!(target, Some(Target::Step(..)))
        && let Some(step) = current.and_then(TrackReport::just_passed)
    {
        advice::remarks(&mut page, step);
    }
    findings(&mut page, tracks, next);
    match (next, target) {
        (Some((step, verdict)), _) => {
            let verdicts = tracks.iter().flat_map(|track| &track.steps);
            let open = verdicts.filter(|v| v.is_wrong() || v.status == Status::Blocked);
            advice::next(&mut page, step, verdict, open.count());
        }
        (None, Some(Target::Step(_, step))) => advice::after_a_step(&mut page, step, has_clippy),
        (None, None) if tracks.iter().all(TrackReport::all_pass) => {
            page.heading(Tone::Good, tr!("Every step passes. Well done!"));
        }
        (None, _) => {}
    }
    if let Some(track) = finished.filter(|_| !next.is_some_and(|(_, next)| next.is_wrong())) {
        advice::after_a_track(&mut page, track);
    }
    page
}

/// Every step of `tracks` with its status and points, and each track's mark.
pub fn list_report(tracks: &[TrackReport]) -> Page {
    let mut page = Page::default();
    for track in tracks {
        marks(&mut page, track, true);
    }
    page
}

/// The report on the step that `watch` has just checked.
pub fn watch_verdict(report: &TrackReport) -> Page {
    let mut page = Page::default();
    let reports = std::slice::from_ref(report);
    marks(&mut page, report, true);
    let next = next_step(reports);
    findings(&mut page, reports, next);
    match (next, report.steps.as_slice()) {
        (Some((step, verdict)), _) => {
            page.gap();
            page.action(&tr!("read"), step.chapter());
            page.action(&tr!("edit"), verdict.file_to_edit());
        }
        (None, [passed]) => advice::remarks(&mut page, report.track.step_of(&passed.step)),
        (None, _) => {}
    }
    page
}

/// What `watch` adds once the required steps of a track pass.
pub fn watch_ending(report: &TrackReport) -> Page {
    let mut page = Page::default();
    advice::after_a_track(&mut page, report);
    page
}

/// A whole track in two lines: its mark, and the step that needs work.
pub fn watch_progress(report: &TrackReport) -> Page {
    let mut page = Page::default();
    bar(&mut page, report);
    if let Some((_, next)) = next_step(std::slice::from_ref(report)) {
        page.field(
            &tr!("next"),
            &wording::labelled(&next.step, &wording::summary(next)),
        );
    }
    page
}

/// Adds the notes, warnings and printed output of every step, then the failures of `focus`.
fn findings(page: &mut Page, tracks: &[TrackReport], focus: Option<(&Step, &StepVerdict)>) {
    let verdicts = || tracks.iter().flat_map(|track| &track.steps);
    for track in tracks {
        held_back(page, track);
    }
    for verdict in verdicts() {
        warnings(page, verdict);
        doubts(page, verdict);
    }
    output_of_passing_tests(page, verdicts());
    let shown = focus.map_or(Vec::new(), |(_, focus)| in_detail(tracks, focus));
    let is_about_helpers = |doubt: &Doubt| matches!(doubt, Doubt::BrokenHelper { .. });
    let quotes_helpers = |verdict: &&StepVerdict| verdict.doubts.iter().any(is_about_helpers);
    for track in tracks {
        let is_refused = track
            .side
            .broken_helpers
            .iter()
            .any(|b| !matches!(b.fault, Fault::Errors(_)));
        side_work(
            page,
            &track.side,
            shown.iter().any(quotes_helpers) && !is_refused,
        );
    }
    for verdict in shown {
        let mut all = tracks.iter().map(|report| report.track);
        if let Some(track) = all.find(|track| track.name == verdict.step.track) {
            let step = track.step_of(&verdict.step);
            details::failures(page, step, verdict, track.has_web_game);
        }
    }
}

/// The steps whose failures are shown: a few blocked steps, then `focus`, which is last so that it
/// stays on the screen.
fn in_detail<'r>(tracks: &'r [TrackReport], focus: &'r StepVerdict) -> Vec<&'r StepVerdict> {
    let verdicts = tracks.iter().flat_map(|track| &track.steps);
    let waiting = verdicts.filter(|v| v.status == Status::Blocked && v.step != focus.step);
    waiting.take(MOST_WAITING).chain([focus]).collect()
}

fn welcome(page: &mut Page, tracks: &[TrackReport]) {
    page.heading(Tone::Strong, tr!("Welcome to Menagerie!"));
    page.gap();
    page.prose(
        0,
        &tr!(
            "You will learn Rust by building games, one step at a time. A step is one file where \
             your code goes, and one chapter of the book. Each step is marked on its own, so a \
             mistake in one rarely costs you another in your final mark."
        ),
    );
    page.gap();
    let width = tracks.iter().map(|t| t.track.name.as_str().len()).max();
    for TrackReport { track, .. } in tracks {
        let (name, width) = (&track.name, width.unwrap_or(0));
        let name = Tone::Strong.paint(format!("{name:width$}"));
        let about = tr_count!(
            track.steps.len(),
            "{title}, in {count} step",
            "{title}, in {count} steps",
            title = track.title,
            count = track.steps.len()
        );
        page.line(format!("  {name}  {}", Tone::Plain.paint(about)));
    }
    if tracks.len() > 1 {
        page.gap();
        page.prose(
            0,
            &tr!("To start with another track: `cargo xtask check TRACK`."),
        );
    }
}

fn marks(page: &mut Page, report: &TrackReport, lists_all: bool) {
    let track = report.track;
    page.heading(Tone::Strong, format!("{} ({})", track.title, track.name));
    let width = track.steps.iter().map(|step| step.id.name.len()).max();
    let (shown, hidden): (Vec<_>, Vec<_>) = report
        .verdicts()
        .partition(|(_, v)| lists_all || v.status != Status::NotStarted);
    for (step, verdict) in shown {
        page.line(row(step, verdict, width.unwrap_or(0)));
    }
    if !hidden.is_empty() {
        let note = tr!("{count} not started", count = hidden.len());
        page.line(Tone::Faint.paint(format!("  ·    {note}")));
    }
    if report.is_whole() {
        bar(page, report);
        if let Some(scale) = track.scale {
            page.prose(2, &mark::on_the_scale(report, scale));
        }
    }
    let mut steps = report
        .verdicts()
        .filter(|(_, v)| lists_all || v.status != Status::NotStarted);
    if let Some((step, _)) = steps.find(|(step, _)| track.is_past_the_cap(step)) {
        page.prose(2, &mark::past_the_cap(track, step));
    }
    let blocked = report.blocked();
    if blocked > Points::ZERO {
        let note = tr_count!(
            blocked.value(),
            "Apart from that, {points} point is blocked by other steps. The instructor's grader \
             may still award it.",
            "Apart from that, {points} points are blocked by other steps. The instructor's grader \
             may still award them.",
            points = blocked
        );
        page.prose(2, &note);
    }
}

fn bar(page: &mut Page, report: &TrackReport) {
    let (earned, worth) = (report.mark(), report.track.required_points());
    let full = earned.scaled(worth, BAR_WIDTH);
    // With a scale, the bonus is given on the next line instead.
    let bonus = if report.track.scale.is_none() {
        report.bonus()
    } else {
        Points::ZERO
    };
    let mark = mark::in_points(earned, worth, bonus);
    page.line(format!(
        "  {}{}  {}",
        Tone::Good.paint("█".repeat(full)),
        Tone::Faint.paint("░".repeat(BAR_WIDTH - full)),
        Tone::Strong.paint(mark)
    ));
}

fn row(step: &Step, verdict: &StepVerdict, width: usize) -> String {
    let cause = verdict.main_failure().map(|failure| &failure.cause);
    let (tone, sign) = match (verdict.status, cause) {
        (Status::Passed, _) => (Tone::Good, '✓'),
        (Status::NotStarted, _) => (Tone::Faint, '·'),
        (Status::Blocked, _) | (_, Some(Cause::NotWritten(_))) => (Tone::Careful, '…'),
        (Status::Failed | Status::CompileError, _) => (Tone::Bad, '✗'),
    };
    let bonus = step.bonus.then(|| format!(" {}", tr!("(bonus)")));
    format!(
        "  {} {:>2} {:width$}  {:>3} / {:<3}  {}{}",
        tone.paint(sign),
        step.ordinal,
        step.id.name,
        Score::of(step, verdict).points(),
        step.worth(),
        tone.paint(wording::summary(verdict)),
        Tone::Faint.paint(bonus.unwrap_or_default()),
    )
}

/// Names each step that breaks others in the student's own game. Blocked steps are left out, since
/// their rows already say what they wait for.
fn held_back(page: &mut Page, report: &TrackReport) {
    for culprit in &report.track.steps {
        let victims: Vec<&str> = (report.steps.iter())
            .filter(|verdict| verdict.status != Status::Blocked)
            .filter(|verdict| verdict.held_back_by.contains(&culprit.id))
            .map(|verdict| verdict.step.name.as_str())
            .collect();
        if !victims.is_empty() {
            let (id, victims) = (&culprit.id, victims.join(", "));
            let note = tr!(
                "In your own game, {id} still breaks {victims}. It costs no points there.",
                id = id,
                victims = victims
            );
            page.gap();
            page.prose(0, &note);
        }
    }
}

fn warnings(page: &mut Page, verdict: &StepVerdict) {
    let id = &verdict.step;
    if verdict.diagnostics.iter().any(|found| found.is_error) {
        let heading = tr!(
            "{id} was judged apart: it does not compile in your own game",
            id = id
        );
        page.heading(Tone::Careful, heading);
    } else if !verdict.diagnostics.is_empty() {
        let heading = tr!(
            "The compiler has warnings on {id}. They cost no points.",
            id = id
        );
        page.heading(Tone::Careful, heading);
    }
    if verdict.status != Status::Blocked
        && verdict.fault.is_none()
        && !verdict.diagnostics.is_empty()
    {
        terminal::write(page, layout::of_missing_names(&verdict.not_found));
    }
    terminal::diagnostics(page, &verdict.diagnostics);
}

fn doubts(page: &mut Page, verdict: &StepVerdict) {
    if !verdict.doubts.is_empty() {
        let heading = tr!(
            "If you hand this in, your instructor will check the mark of {step}",
            step = verdict.step
        );
        page.heading(Tone::Careful, heading);
    }
    for doubt in &verdict.doubts {
        page.prose(2, &wording::doubt(doubt));
    }
}

/// Adds what passing tests printed. Later steps run earlier ones, so a test is only shown if it
/// printed a line that no earlier step's tests did.
fn output_of_passing_tests<'r>(page: &mut Page, verdicts: impl Iterator<Item = &'r StepVerdict>) {
    let mut seen = std::collections::HashSet::new();
    for verdict in verdicts {
        let passed = || verdict.tests().filter(|t| t.outcome == Outcome::Passed);
        let with_new_output =
            passed().find(|test| test.printed.lines().any(|line| !seen.contains(line)));
        if let Some(test) = with_new_output {
            page.heading(
                Tone::Strong,
                tr!("Your output, in {step}", step = verdict.step),
            );
            terminal::printed(page, &test.printed, terminal::MOST_LINES);
            page.labelled(&tr!("test"), [Tone::Faint.paint(&test.name)]);
        }
        seen.extend(passed().flat_map(|test| test.printed.lines()));
    }
}
