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
        let mut waits = BTreeMap::<_, Vec<_>>::new();
        for index in self.terms().into_iter().flat_map(|(_, of)| of) {
            if let Share::Unknown(why, index) = self.share(index, parts) {
                waits
                    .entry(why)
                    .or_default()
                    .push(self.assignments[index].name.as_str());
            }
        }
        if !waits.is_empty() {
            return Err(Vec::from_iter(
                waits
                    .iter()
                    .map(|(why, names)| format!("{why}: {}", names.join(", "))),
            ));
        }
        self.mean_so_far(parts)
            .ok_or_else(|| vec!["excused from everything".into()])
    }

    /// The final mark's formula, on the parts that are known. `None` if there is none. Bonuses
    /// cannot take it above the scale.
    pub fn mean_so_far(&self, parts: &[Part]) -> Option<Points> {
        let (mut sum, mut total_weight) = (0.0, 0.0);
        for (count, of) in self.terms() {
            let (mut shares, mut unknown) = (Vec::new(), 0);
            for &index in &of {
                match self.share(index, parts) {
                    Share::Of(share) => shares.push(share),
                    Share::LeftOut => {}
                    Share::Unknown(..) => unknown += 1,
                }
            }
            shares.sort_by(|a, b| b.total_cmp(a));
            shares.truncate(count);
            // If excuses leave fewer than `count`, those that are left keep the whole weight.
            let left = count.min(shares.len() + unknown);
            let weight = self.assignments[of[0]].weight.value() * count as f64 / left as f64;
            for share in shares {
                sum += weight * share;
                total_weight += weight;
            }
        }
        // The small term keeps a mean that ends exactly on a half from being rounded down.
        let mean = (total_weight > 0.0).then(|| sum / total_weight * self.scale.value() + 1e-9)?;
        Some(Points::try_from(mean).ok()?.min(self.scale))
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
