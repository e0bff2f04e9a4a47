//! The end of a report: what the student should do now.

use user_text::tr;

use super::{Page, Tone, TrackReport};
use crate::course::Step;
use crate::verdict::{Status, StepVerdict};

/// Sends the student to `step`. `open_steps` counts the wrong and blocked steps.
pub fn next(page: &mut Page, step: &Step, verdict: &StepVerdict, open_steps: usize) {
    let Step { id, title, .. } = step;
    if verdict.status == Status::Blocked {
        page.heading(
            Tone::Strong,
            tr!("Next: finish the steps that it waits for"),
        );
        for blocker in &verdict.held_back_by {
            page.action(&tr!("run"), format!("cargo xtask check {blocker}"));
        }
        return;
    }
    let heading = if verdict.is_wrong() {
        tr!("Next: finish {step} ({title})", step = id, title = title)
    } else {
        tr!("Next: start {step} ({title})", step = id, title = title)
    };
    page.heading(Tone::Strong, heading);
    let in_browser = tr!("(or: {command})", command = "cargo xtask book");
    let in_browser = Tone::Faint.paint(format!("  {in_browser}"));
    let chapter = Tone::Action.paint(step.chapter());
    page.labelled(&tr!("read"), [chapter + &in_browser]);
    page.action(&tr!("edit"), verdict.file_to_edit());
    page.action(&tr!("run"), "cargo xtask check");
    if verdict.is_wrong() && !step.hints.is_empty() {
        page.action(&tr!("stuck?"), format!("cargo xtask hint {id}"));
    }
    if open_steps > 1 {
        page.gap();
        page.prose(
            0,
            &tr!("For the details of another step: `cargo xtask check STEP`."),
        );
    }
}

/// Adds the advice that follows a check of one step that passes.
pub fn after_a_step(page: &mut Page, step: &Step, has_clippy: bool) {
    remarks(page, step);
    page.heading(Tone::Good, tr!("{step} passes.", step = step.id));
    if has_clippy {
        page.action(&tr!("polish"), format!("cargo xtask advice {}", step.id));
    }
    page.action(&tr!("next"), "cargo xtask check");
}

/// Adds the advice for a track whose required steps pass.
pub fn after_a_track(page: &mut Page, report: &TrackReport) {
    let name = &report.track.name;
    let heading = if report.all_pass() {
        tr!("Every step of {track} passes.", track = name)
    } else {
        tr!("Every required step of {track} passes.", track = name)
    };
    page.heading(Tone::Good, heading);
    // The game may need steps that are not handed out yet. The chapters say when it can run.
    if !report.track.is_partial {
        page.action(&tr!("play"), format!("cargo xtask play {name}"));
    }
    page.action(&tr!("hand in"), format!("cargo xtask submit {name}"));
}

/// Adds what the design of `step` teaches, for a student whose answer passes.
pub fn remarks(page: &mut Page, step: &Step) {
    if !step.remarks.is_empty() {
        page.heading(
            Tone::Strong,
            tr!("Remarks on the design of {step}", step = step.id),
        );
    }
    for remark in &step.remarks {
        page.bullet(remark);
    }
}
