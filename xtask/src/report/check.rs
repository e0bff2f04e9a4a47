//! What `cargo xtask check` prints: the marks, one step in detail, and what to do next.

use super::side_work::side_work;
use super::{Page, Tone, TrackReport, advice, current_track, details, next_step, wording};
use crate::course::{Points, Scale, Target};
use crate::verdict::{Cause, Doubt, Fault, Outcome, Status, StepVerdict};

const BAR_WIDTH: usize = 20;
/// One mistake can block a dozen steps. Each has its details in `check STEP`.
const MOST_WAITING: usize = 2;

/// The report on `tracks`, which hold the verdicts on `target`, or on the whole kit.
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
    // A finished track is not left for another, unless that one loses points.
    let is_elsewhere =
        |next: &StepVerdict| finished.is_some_and(|done| done.track.name != next.step.id.track);
    let next = next_step(tracks).filter(|next| next.is_wrong() || !is_elsewhere(next));
    if !matches!(target, Some(Target::Step(..)))
        && let Some(step) = current.and_then(TrackReport::just_passed)
    {
        advice::remarks(&mut page, step);
    }
    findings(&mut page, tracks, next);
    match (next, target) {
        (Some(verdict), _) => {
            let verdicts = tracks.iter().flat_map(|track| &track.steps);
            let open = verdicts.filter(|v| v.is_wrong() || v.status == Status::Blocked);
            advice::next(&mut page, verdict, open.count());
        }
        (None, Some(Target::Step(_, step))) => advice::after_a_step(&mut page, step, has_clippy),
        (None, None) if tracks.iter().all(TrackReport::all_pass) => {
            page.heading(Tone::Good, "Every step passes. Well done!");
        }
        (None, _) => {}
    }
    if let Some(track) = finished.filter(|_| !next.is_some_and(StepVerdict::is_wrong)) {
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

/// The step that `watch` has just checked.
pub fn watch_verdict(report: &TrackReport) -> Page {
    let mut page = Page::default();
    let reports = std::slice::from_ref(report);
    marks(&mut page, report, true);
    let next = next_step(reports);
    findings(&mut page, reports, next);
    match (next, report.steps.as_slice()) {
        (Some(verdict), _) => {
            page.gap();
            page.action("read", verdict.step.chapter());
            page.action("edit", verdict.file_to_edit());
        }
        (None, [passed]) => advice::remarks(&mut page, passed.step),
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
    if let Some(next) = next_step(std::slice::from_ref(report)) {
        page.field(
            "next",
            &format!("{}: {}", next.step.id, wording::summary(next)),
        );
    }
    page
}

/// Notes, warnings and prints on every step, then the failures of `focus`.
fn findings(page: &mut Page, tracks: &[TrackReport], focus: Option<&StepVerdict>) {
    let verdicts = || tracks.iter().flat_map(|track| &track.steps);
    for track in tracks {
        held_back(page, track);
    }
    for verdict in verdicts() {
        warnings(page, verdict);
        doubts(page, verdict);
    }
    printed_on_the_way(page, verdicts());
    let shown = focus.map_or(Vec::new(), |focus| in_detail(tracks, focus));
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
        let has_web_game = all.any(|it| it.name == verdict.step.id.track && it.has_web_game);
        details::failures(page, verdict, has_web_game);
    }
}

/// The steps whose failures are shown: those that only wait for others, then `focus`, which is
/// last so that it stays on the screen.
fn in_detail<'r>(tracks: &'r [TrackReport], focus: &'r StepVerdict) -> Vec<&'r StepVerdict<'r>> {
    let verdicts = tracks.iter().flat_map(|track| &track.steps);
    let waiting = verdicts.filter(|v| v.status == Status::Blocked && v.step.id != focus.step.id);
    waiting.take(MOST_WAITING).chain([focus]).collect()
}

fn welcome(page: &mut Page, tracks: &[TrackReport]) {
    page.heading(Tone::Strong, "Welcome to Menagerie!");
    page.gap();
    page.prose(
        0,
        "You will learn Rust by building games, one step at a time. A step is one file \
         where your code goes, and one chapter of the book. Each step is marked on its \
         own, so a mistake in one never costs you another in your final mark.",
    );
    page.gap();
    let width = tracks.iter().map(|t| t.track.name.as_str().len()).max();
    for TrackReport { track, .. } in tracks {
        let (name, width) = (&track.name, width.unwrap_or(0));
        let name = Tone::Strong.paint(format!("{name:width$}"));
        let about = format!("{}, in {} steps", track.title, track.steps.len());
        page.line(format!("  {name}  {}", Tone::Plain.paint(about)));
    }
}

fn marks(page: &mut Page, report: &TrackReport, lists_all: bool) {
    let track = report.track;
    page.heading(Tone::Strong, format!("{} ({})", track.title, track.name));
    let width = track.steps.iter().map(|step| step.id.name.len()).max();
    let (shown, hidden): (Vec<_>, Vec<_>) =
        (report.steps.iter()).partition(|v| lists_all || v.status != Status::NotStarted);
    for verdict in shown {
        page.line(row(verdict, width.unwrap_or(0)));
    }
    if !hidden.is_empty() {
        page.line(Tone::Faint.paint(format!("  ·    {} not started", hidden.len())));
    }
    if report.is_whole() {
        bar(page, report);
        if let Some(scale) = track.scale {
            page.prose(2, &on_the_scale(report, scale));
        }
    }
    let blocked = report.blocked();
    if blocked > Points::ZERO {
        let note = format!(
            "Apart from that, {blocked} points are blocked by other steps. The instructor's grader may still award them."
        );
        page.prose(2, &note);
    }
}

fn bar(page: &mut Page, report: &TrackReport) {
    let (earned, worth) = (report.mark(), report.track.required_points());
    let full = earned.scaled(worth, BAR_WIDTH);
    let mut mark = format!("Mark: {earned} / {worth}");
    if report.track.scale.is_none() {
        mark += &with_bonus(report.bonus(), Points::BONUS);
    }
    page.line(format!(
        "  {}{}  {}",
        Tone::Good.paint("█".repeat(full)),
        Tone::Faint.paint("░".repeat(BAR_WIDTH - full)),
        Tone::Strong.paint(mark)
    ));
}

/// The mark that `grade` gives with the hand-out's rubric.
fn on_the_scale(report: &TrackReport, scale: Scale) -> String {
    let required = report.track.required_points();
    let mark = scale.mark_for(report.mark(), required);
    let bonus = scale.bonus_for(report.earned(true), required);
    let start = if report.track.is_partial {
        "If only these steps are marked, these points give"
    } else {
        "In your final mark, these points give"
    };
    let (tests, bonus) = (scale.tests, with_bonus(bonus, scale.bonus_cap));
    let mut text = format!("{start} {mark} / {tests}{bonus}.");
    if scale.manual > Points::ZERO {
        text += &format!(
            " The other {} points are for work that your instructor marks, such as a report or an oral.",
            scale.manual
        );
    }
    text
}

/// What follows a mark, if there is a bonus.
fn with_bonus(bonus: Points, cap: Points) -> String {
    match bonus {
        Points::ZERO => String::new(),
        _ if bonus == cap => format!(", and {bonus} in bonus (the most that counts)"),
        _ => format!(", and {bonus} in bonus"),
    }
}

fn row(verdict: &StepVerdict, width: usize) -> String {
    let cause = verdict.main_failure().map(|failure| &failure.cause);
    let (tone, sign) = match (verdict.status, cause) {
        (Status::Passed, _) => (Tone::Good, '✓'),
        (Status::NotStarted, _) => (Tone::Faint, '·'),
        (Status::Blocked, _) | (_, Some(Cause::NotWritten(_))) => (Tone::Careful, '…'),
        (Status::Failed | Status::CompileError, _) => (Tone::Bad, '✗'),
    };
    let step = verdict.step;
    format!(
        "  {} {:>2} {:width$}  {:>3} / {:<3}  {}{}",
        tone.paint(sign),
        step.ordinal,
        step.id.name,
        verdict.points(),
        step.worth(),
        tone.paint(wording::summary(verdict)),
        Tone::Faint.paint(if step.bonus { " (bonus)" } else { "" }),
    )
}

/// Names each step that breaks others in the student's own game. A blocked step's row says so
/// by itself.
fn held_back(page: &mut Page, report: &TrackReport) {
    for culprit in &report.track.steps {
        let victims: Vec<&str> = (report.steps.iter())
            .filter(|verdict| verdict.status != Status::Blocked)
            .filter(|verdict| verdict.held_back_by.iter().any(|s| s.id == culprit.id))
            .map(|verdict| verdict.step.id.name.as_str())
            .collect();
        if !victims.is_empty() {
            let (id, victims) = (&culprit.id, victims.join(", "));
            let note =
                format!("In your own game, {id} still breaks {victims}. It costs no points there.");
            page.gap();
            page.prose(0, &note);
        }
    }
}

fn warnings(page: &mut Page, verdict: &StepVerdict) {
    let id = &verdict.step.id;
    if verdict.diagnostics.iter().any(|found| found.is_error) {
        let heading = format!("{id} was judged apart: it does not compile in your own game");
        page.heading(Tone::Careful, heading);
    } else if !verdict.diagnostics.is_empty() {
        let heading = format!("The compiler has warnings on {id}. They cost no points.");
        page.heading(Tone::Careful, heading);
    }
    if verdict.status != Status::Blocked
        && verdict.fault.is_none()
        && !verdict.diagnostics.is_empty()
    {
        details::reasons(page, &verdict.not_found);
    }
    details::diagnostics(page, &verdict.diagnostics);
}

fn doubts(page: &mut Page, verdict: &StepVerdict) {
    if !verdict.doubts.is_empty() {
        let heading = format!(
            "If you hand this in, your instructor will check the mark of {}",
            verdict.step.id
        );
        page.heading(Tone::Careful, heading);
    }
    for doubt in &verdict.doubts {
        page.prose(2, &wording::doubt(doubt));
    }
}

/// Shows what passing tests printed. Later steps run earlier ones, so only news is shown.
fn printed_on_the_way<'r>(page: &mut Page, verdicts: impl Iterator<Item = &'r StepVerdict<'r>>) {
    let mut seen = std::collections::HashSet::new();
    for verdict in verdicts {
        let passed = || verdict.tests().filter(|t| t.outcome == Outcome::Passed);
        let news = passed().find(|test| test.printed.lines().any(|line| !seen.contains(line)));
        if let Some(test) = news {
            page.heading(Tone::Strong, format!("Your output, in {}", verdict.step.id));
            details::printed(page, &test.printed);
            page.labelled("test", [Tone::Faint.paint(&test.name)]);
        }
        seen.extend(passed().flat_map(|test| test.printed.lines()));
    }
}
