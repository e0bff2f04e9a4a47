//! Whose mark differs between two runs, and why.

use super::record::{Record, Sum};
use crate::formats::Mark;

/// One student whose mark has changed.
#[derive(Debug)]
pub struct Change {
    /// Their name.
    pub name: String,
    /// Their login, if it is known.
    pub login: String,
    /// Their earlier total, or why they had none.
    pub from: Outcome,
    /// The same now.
    pub to: Outcome,
    /// Each thing that made a difference.
    pub why: Vec<String>,
}

/// A total, or the word that stands in its place.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The mark with its bonus.
    Total(Mark),
    /// Such as `ungraded`.
    None(String),
}

impl Outcome {
    pub(super) fn of(sum: Option<&Sum>) -> Self {
        match sum {
            Some(sum) => sum
                .total
                .map_or_else(|| Self::None(sum.standing.to_string()), Self::Total),
            None => Self::None("not listed".into()),
        }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Total(total) => total.fmt(f),
            Self::None(word) => word.fmt(f),
        }
    }
}

/// The changes from `old` to `new`, in the order of `new` and then of those who have left.
pub fn between(old: &Record, new: &Record) -> Vec<Change> {
    let places = old.places_of(&new.students);
    let mut left: Vec<_> = old.students.iter().map(Some).collect();
    let pairs = new.students.iter().zip(places);
    let mut pairs: Vec<_> = pairs
        .map(|(sum, place)| (sum, place.and_then(|place| left[place].take()), Some(sum)))
        .collect();
    pairs.extend(left.into_iter().flatten().map(|sum| (sum, Some(sum), None)));
    let change = |(who, before, now): (&Sum, Option<&Sum>, Option<&Sum>)| {
        let (from, to) = (Outcome::of(before), Outcome::of(now));
        let why = match (before, now) {
            (Some(before), Some(now))
                if from != to || (now.total.is_some() && old.scale != new.scale) =>
            {
                reasons(before, now, old, new)
            }
            (None, Some(now)) if now.total.is_some() => vec!["new in the class".into()],
            (Some(before), None) if before.total.is_some() => vec!["no longer in the class".into()],
            _ => return None,
        };
        Some(Change {
            name: who.name.clone(),
            login: who.login.clone(),
            from,
            to,
            why,
        })
    };
    pairs.into_iter().filter_map(change).collect()
}

fn reasons(before: &Sum, now: &Sum, old: &Record, new: &Record) -> Vec<String> {
    let mut reasons = Vec::new();
    match (&before.submission, &now.submission) {
        (None, Some(id)) => reasons.push(format!("has a submission now, {id}")),
        (Some(id), None) => reasons.push(format!("no longer counts for {id}")),
        (Some(earlier), Some(id)) if earlier != id => {
            reasons.push(format!("takes the mark of {id}"))
        }
        (Some(_), Some(_)) => reasons.extend(in_the_tests(before, now, old, new)),
        (None, None) => {}
    }
    let mut compare = |name: &str, before: Option<Mark>, now: Option<Mark>| {
        let shown = |mark: Option<Mark>| mark.map_or("none".into(), |mark| mark.to_string());
        if before != now {
            reasons.push(format!("{name} {} to {}", shown(before), shown(now)));
        }
    };
    compare("scale", Some(old.scale), Some(new.scale));
    for name in now.manual.keys().chain(
        before
            .manual
            .keys()
            .filter(|name| !now.manual.contains_key(*name)),
    ) {
        let given = |sum: &Sum| sum.manual.get(name).copied().flatten();
        compare(name, given(before), given(now));
    }
    let penalty = now
        .lateness
        .as_ref()
        .map_or("penalty".into(), |words| format!("penalty ({words})"));
    compare(&penalty, Some(before.penalty), Some(now.penalty));
    compare(
        "correction",
        Some(before.decision.correction),
        Some(now.decision.correction),
    );
    compare(
        "override",
        before.decision.r#override,
        now.decision.r#override,
    );
    if before.total.and(now.total).is_some()
        && before
            .decision
            .r#override
            .or(now.decision.r#override)
            .is_none()
    {
        compare("bonus", Some(before.bonus), Some(now.bonus));
    }
    if reasons.is_empty() {
        reasons.push("decided in adjustments.csv".into());
    }
    reasons
}

/// What moved the tests' mark of one submission.
fn in_the_tests(before: &Sum, now: &Sum, old: &Record, new: &Record) -> Option<String> {
    let moved = now.steps.iter().filter_map(|(id, (points, _))| {
        let (earlier, _) = before
            .steps
            .get(id)
            .filter(|(earlier, _)| earlier != points)?;
        Some(format!("{} {earlier} to {points}", id.rsplit('/').next()?))
    });
    let moved: Vec<_> = moved.collect();
    let mark = |sum: &Sum| sum.tested.map(|tested| tested.mark);
    // A step that only one run has, as after an upgrade of the kit, moves no other step's points.
    let has_other_worths = now.steps.iter().any(|(id, (_, worth))| {
        let earlier = before.steps.get(id);
        earlier.is_some_and(|(_, earlier)| earlier != worth)
    });
    let has_other_steps = !before.steps.keys().eq(now.steps.keys());
    let differ =
        |ours: &Option<_>, theirs: &Option<_>| ours.is_some() && theirs.is_some() && ours != theirs;
    let cause = match (before.steps.is_empty(), now.steps.is_empty()) {
        (true, true) => return None,
        (true, false) => "it can be judged now",
        (false, true) => "it can no longer be judged",
        _ if moved.is_empty()
            && mark(before)
                .zip(mark(now))
                .is_none_or(|(before, now)| before == now) =>
        {
            return None;
        }
        // The code is that of the marked steps only.
        _ if differ(&before.code, &now.code) && has_other_steps && moved.is_empty() => {
            "other steps are marked"
        }
        _ if differ(&before.code, &now.code) => "other code was handed in",
        _ if has_other_worths || moved.is_empty() => "the rubric changed",
        _ if before.by_hand != now.by_hand && !differ(&old.tests, &new.tests) => "marked by hand",
        _ if old.tests != new.tests => "the tests or the grader changed",
        _ => "it was judged again",
    };
    Some(match (mark(before), mark(now)) {
        _ if !moved.is_empty() => format!("{cause} ({})", moved.join(", ")),
        (Some(before), Some(now)) => format!("{cause} (tests {before} to {now})"),
        _ => cause.to_string(),
    })
}
