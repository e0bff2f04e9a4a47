//! The end of a report: what the student should do now.

use super::{Page, Tone, TrackReport};
use crate::course::Step;
use crate::verdict::{Status, StepVerdict};

/// Sends the student to the step of `verdict`. `open_steps` is how many lose points.
pub fn next(page: &mut Page, verdict: &StepVerdict, open_steps: usize) {
    let Step { id, title, .. } = verdict.step;
    if verdict.status == Status::Blocked {
        page.heading(Tone::Strong, "Next: finish the steps that it waits for");
        for step in &verdict.held_back_by {
            page.action("run", format!("cargo xtask check {}", step.id));
        }
        return;
    }
    let verb = if verdict.is_wrong() {
        "finish"
    } else {
        "start"
    };
    page.heading(Tone::Strong, format!("Next: {verb} {id} ({title})"));
    let in_browser = Tone::Faint.paint("  (or: cargo xtask book)");
    let chapter = Tone::Action.paint(verdict.step.chapter());
    page.labelled("read", [chapter + &in_browser]);
    page.action("edit", verdict.file_to_edit());
    page.action("run", "cargo xtask check");
    if verdict.is_wrong() && !verdict.step.hints.is_empty() {
        page.action("stuck?", format!("cargo xtask hint {id}"));
    }
    if open_steps > 1 {
        page.gap();
        page.prose(
            0,
            "For the details of another step: `cargo xtask check STEP`.",
        );
    }
}

/// What follows a check of one step that passes.
pub fn after_a_step(page: &mut Page, step: &Step, has_clippy: bool) {
    remarks(page, step);
    page.heading(Tone::Good, format!("{} passes.", step.id));
    if has_clippy {
        page.action("polish", format!("cargo xtask advice {}", step.id));
    }
    page.action("next", "cargo xtask check");
}

/// What follows a track whose required steps pass.
pub fn after_a_track(page: &mut Page, report: &TrackReport) {
    let name = &report.track.name;
    let which = if report.all_pass() { "" } else { "required " };
    page.heading(Tone::Good, format!("Every {which}step of {name} passes."));
    // The game may need steps that are not handed out yet. The chapters say when it can run.
    if !report.track.is_partial {
        page.action("play", format!("cargo xtask play {name}"));
    }
    page.action("hand in", format!("cargo xtask submit {name}"));
}

/// What the design of `step` teaches, for a student whose answer passes.
pub fn remarks(page: &mut Page, step: &Step) {
    if !step.remarks.is_empty() {
        page.heading(
            Tone::Strong,
            format!("Remarks on the design of {}", step.id),
        );
    }
    for remark in &step.remarks {
        page.bullet(remark);
    }
}
