//! What each marker has said of one thing, and the flag that holds a mark on which two disagree.

use xtask::course::Points;

use super::decisions::{CriterionMark, Decision, Subject};
use super::{Flag, Gradebook, Slot, Topic, listed};

/// One person's mark or comment.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Opinion {
    /// The marker's name. `None` for the lecturer.
    pub marker: Option<String>,
    pub points: Option<Points>,
    pub criteria: Vec<CriterionMark>,
    pub remark: String,
    /// Whether names were hidden when the remark was written.
    pub was_blind: bool,
}

impl Opinion {
    /// The opinion in `decision`, with its points out of `worth`.
    pub(super) fn of(decision: &Decision, worth: Points) -> Self {
        let saved = decision.saved.as_ref();
        Self {
            marker: decision.marker().map(String::from),
            points: decision.points_out_of(worth),
            criteria: saved
                .map(|saved| saved.criteria.clone())
                .unwrap_or_default(),
            remark: decision.remark.clone(),
            was_blind: decision.remark.is_empty() || saved.is_some_and(|saved| saved.was_blind),
        }
    }

    pub fn author(&self) -> &str {
        self.marker.as_deref().unwrap_or("the lecturer")
    }
}

impl Gradebook {
    /// The flag that holds the mark of `slot`, if `opinions` differ in their points. `counted` is the
    /// one that counts meanwhile.
    pub(super) fn disagreement(
        &self,
        slot: Slot,
        counted: &Decision,
        opinions: &[Opinion],
    ) -> Option<Flag> {
        let mut given = Vec::from_iter(
            opinions
                .iter()
                .filter_map(|opinion| Some((opinion.author(), opinion.points?))),
        );
        // A cell of adjustments.csv is the lecturer's opinion too, until they save one in `review`.
        let has_the_lecturers = opinions
            .iter()
            .any(|opinion| opinion.marker.is_none() && opinion.points.is_some());
        if matches!(counted.subject, Subject::Manual(_)) && !has_the_lecturers {
            given.extend(
                self.adjustment(slot)
                    .map(|typed| ("adjustments.csv", typed)),
            );
        }
        let meanwhile = counted.points_out_of(slot.worth(&self.rubric))?;
        given
            .iter()
            .any(|&(_, points)| points != meanwhile)
            .then(|| {
                let reason = format!(
                    "The markers disagree on `{}`: {}. It counts as {meanwhile} meanwhile.",
                    counted.subject,
                    listed(
                        given
                            .iter()
                            .map(|(who, points)| format!("{points} from {who}"))
                    )
                );
                let mut points = Vec::from_iter(given.iter().map(|&(_, points)| points));
                points.sort();
                Flag::look(
                    Topic::Markers,
                    &counted.owner,
                    (counted.subject.to_string(), points),
                    reason,
                )
                .holding("Choose in `cargo xtask review`, without `--as`.")
            })
    }
}
