//! Adds a student's assignments up to a final mark. Nothing counts as 0 unless the instructor has
//! said so, by recording an absence or with `missing_counts_as_zero`.

use std::collections::BTreeMap;

use xtask::course::Points;

use super::Course;

/// Where one student stands in one assignment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    /// The assignment has no results yet.
    NotGraded,
    /// The mark with its bonus, on the assignment's own scale.
    Mark(Points),
    /// The mark is in doubt, for this reason.
    Held(String),
    /// The student handed nothing in, and the instructor has decided nothing.
    Missing,
    /// The student handed nothing in, and the plan says that this counts as 0.
    MissingAsZero,
    /// The instructor has recorded an absence, which counts as 0.
    Absent,
    /// The plan excuses the student, so the assignment is left out of their mean.
    Excused,
}

/// What one assignment brings to the final mark, once any resit has replaced it.
enum Share {
    /// The mark divided by its scale.
    Of(f64),
    LeftOut,
    /// The final mark has to wait: why, and for which assignment.
    Unknown(&'static str, usize),
}

impl Part {
    pub fn has_no_work(&self) -> bool {
        matches!(self, Self::Missing | Self::MissingAsZero | Self::Absent)
    }
}

impl Course<'_> {
    /// The final mark for `parts`, one for each assignment, or else each thing that it waits for.
    pub fn final_mark(&self, parts: &[Part]) -> Result<Points, Vec<String>> {
        let (mut terms, mut waits) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (count, of) in self.terms() {
            let mut shares = Vec::new();
            for &index in &of {
                match self.share(index, parts) {
                    Share::Of(share) => shares.push(share),
                    Share::LeftOut => {}
                    Share::Unknown(why, index) => waits
                        .entry(why)
                        .or_default()
                        .push(self.assignments[index].name.as_str()),
                }
            }
            shares.sort_by(|a, b| b.total_cmp(a));
            shares.truncate(count);
            // If excuses leave fewer than `count`, those that are left keep the whole weight.
            let weight =
                self.assignments[of[0]].weight.value() * count as f64 / shares.len() as f64;
            terms.extend(shares.into_iter().map(|share| (weight, share)));
        }
        match self.weighted_mean(&terms) {
            _ if !waits.is_empty() => Err(Vec::from_iter(
                waits
                    .iter()
                    .map(|(why, names)| format!("{why}: {}", names.join(", "))),
            )),
            Some(mark) => Ok(mark),
            None => Err(vec!["excused from everything".into()]),
        }
    }

    /// The weighted mean of the marks that are known, with none dropped. `None` if there is none.
    pub fn mean_so_far(&self, parts: &[Part]) -> Option<Points> {
        let term = |index: usize| match self.share(index, parts) {
            Share::Of(share) => Some((self.assignments[index].weight.value(), share)),
            _ => None,
        };
        let counted = self.terms().into_iter().flat_map(|(_, of)| of);
        self.weighted_mean(&Vec::from_iter(counted.filter_map(term)))
    }

    /// The names of the assignments that have a 0 in the final mark for lack of any work.
    pub(super) fn zeros(&self, parts: &[Part]) -> Vec<&str> {
        let counted = self.terms().into_iter().flat_map(|(_, of)| of);
        let zeros = counted.filter(|&index| {
            !matches!(parts[index], Part::Mark(_))
                && matches!(self.share(index, parts), Share::Of(0.0))
        });
        zeros
            .map(|index| self.assignments[index].name.as_str())
            .collect()
    }

    /// Each term of the final mark: how many of some assignments count, and their indices.
    pub(super) fn terms(&self) -> Vec<(usize, Vec<usize>)> {
        let is_alone = |index: &usize| self.best.iter().all(|best| !best.of.contains(index));
        let alone = (0..self.assignments.len())
            .filter(is_alone)
            .map(|index| (1, vec![index]));
        let groups = self.best.iter().map(|best| (best.count, best.of.clone()));
        let terms = groups.chain(alone);
        terms
            .filter(|(_, of)| self.assignments[of[0]].weight > Points::ZERO)
            .collect()
    }

    /// The mean of some `(weight, share)`, on the course's scale. Bonuses cannot take it above.
    fn weighted_mean(&self, terms: &[(f64, f64)]) -> Option<Points> {
        let weight: f64 = terms.iter().map(|(weight, _)| weight).sum();
        let sum: f64 = terms.iter().map(|(weight, share)| weight * share).sum();
        // The small term keeps a mean that ends exactly on a half from being rounded down.
        let mean = Points::try_from(sum / weight * self.scale.value() + 1e-9).ok()?;
        Some(mean.min(self.scale))
    }

    fn share(&self, index: usize, parts: &[Part]) -> Share {
        let first = self.own_share(index, parts);
        let Some(resit) = self
            .assignments
            .iter()
            .position(|other| other.replaces == Some(index))
        else {
            return first;
        };
        let planned = &self.assignments[resit];
        match (&parts[resit], first) {
            (Part::Mark(_) | Part::Held(_), first) => match (self.own_share(resit, parts), first) {
                (Share::Of(second), Share::Of(first)) if planned.keeps_best => {
                    Share::Of(second.max(first))
                }
                // The first mark may be the better one, so it has to be known.
                (Share::Of(_), unknown @ Share::Unknown(..))
                    if planned.keeps_best && !parts[index].has_no_work() =>
                {
                    unknown
                }
                (second, _) => second,
            },
            (Part::Absent, Share::LeftOut) => Share::Of(0.0),
            (Part::NotGraded | Part::Missing | Part::MissingAsZero, Share::LeftOut) => {
                Share::Unknown("excused, and has no mark for the resit", index)
            }
            (_, first) => first,
        }
    }

    fn own_share(&self, index: usize, parts: &[Part]) -> Share {
        let planned = &self.assignments[index];
        match &parts[index] {
            Part::Mark(mark) => Share::Of(mark.value() / planned.rubric.scale.value()),
            Part::Absent | Part::MissingAsZero => Share::Of(0.0),
            Part::Excused => Share::LeftOut,
            Part::NotGraded => Share::Unknown("not graded", index),
            Part::Held(_) => Share::Unknown("held", index),
            Part::Missing => Share::Unknown("missing", index),
        }
    }
}
