//! The sentences that give a track's mark, with or without a bonus.

use user_text::{tr, tr_count};

use super::TrackReport;
use crate::course::{Points, Scale, Step, Track};

/// The mark that is shown beside the progress bar.
pub fn in_points(mark: Points, total: Points, bonus: Points) -> String {
    match bonus {
        Points::ZERO => tr!("Mark: {mark} / {total}", mark = mark, total = total),
        Points::BONUS => tr!(
            "Mark: {mark} / {total}, and {bonus} in bonus (the most that counts)",
            mark = mark,
            total = total,
            bonus = bonus
        ),
        _ => tr!(
            "Mark: {mark} / {total}, and {bonus} in bonus",
            mark = mark,
            total = total,
            bonus = bonus
        ),
    }
}

/// Says which mark `grade` gives for the points of `report`, under the hand-out's rubric.
pub fn on_the_scale(report: &TrackReport, scale: Scale) -> String {
    let required = report.track.required_points();
    let (mark, total) = (scale.mark_for(report.mark(), required), scale.tests);
    let bonus = scale.bonus_for(report.earned(true), required);
    let is_capped = bonus == scale.bonus_cap;
    let text = match (report.track.is_partial, bonus) {
        (true, Points::ZERO) => tr!(
            "If only these steps are marked, these points give {mark} / {total}.",
            mark = mark,
            total = total
        ),
        (true, _) if is_capped => tr!(
            "If only these steps are marked, these points give {mark} / {total}, and {bonus} in \
             bonus (the most that counts).",
            mark = mark,
            total = total,
            bonus = bonus
        ),
        (true, _) => tr!(
            "If only these steps are marked, these points give {mark} / {total}, and {bonus} in \
             bonus.",
            mark = mark,
            total = total,
            bonus = bonus
        ),
        (false, Points::ZERO) => tr!(
            "In your final mark, these points give {mark} / {total}.",
            mark = mark,
            total = total
        ),
        (false, _) if is_capped => tr!(
            "In your final mark, these points give {mark} / {total}, and {bonus} in bonus (the \
             most that counts).",
            mark = mark,
            total = total,
            bonus = bonus
        ),
        (false, _) => tr!(
            "In your final mark, these points give {mark} / {total}, and {bonus} in bonus.",
            mark = mark,
            total = total,
            bonus = bonus
        ),
    };
    if scale.manual == Points::ZERO {
        return text;
    }
    let by_hand = tr_count!(
        scale.manual.value(),
        "The other {points} point is for work that your instructor marks, such as a report or an \
         oral.",
        "The other {points} points are for work that your instructor marks, such as a report or an \
         oral.",
        points = scale.manual
    );
    format!("{text} {by_hand}")
}

/// Says that `step`, a bonus step, is beyond the points that count.
pub fn past_the_cap(track: &Track, step: &Step) -> String {
    tr!(
        "The bonus is at most {cap}, and the steps before {step} already give that. If they pass, \
         it adds no points.",
        cap = track.bonus_cap(),
        step = step.id.name
    )
}
