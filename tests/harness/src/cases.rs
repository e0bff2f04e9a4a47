//! Generated test cases. They are the same in every run and come smallest first, so the first
//! failure is the smallest.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::protocol::{CASE_MARK, RESULT_MARK, Trace};
use crate::{Rule, scene};

/// The size and the random numbers from which a test builds one situation.
#[derive(Debug)]
pub struct Case {
    /// How large the situation should be.
    pub size: usize,
    /// A random number generator, seeded with the case's index.
    pub dice: Xoshiro256PlusPlus,
}

/// `count` cases, whose sizes rise evenly through `sizes`.
///
/// ```
/// let sizes: Vec<usize> = harness::cases(6, 1..=3).map(|case| case.size).collect();
/// assert_eq!(sizes, [1, 1, 2, 2, 3, 3]);
/// ```
pub fn cases(count: usize, sizes: RangeInclusive<usize>) -> impl Iterator<Item = Case> {
    let (smallest, steps) = (*sizes.start(), sizes.count());
    (0..count).map(move |index| Case {
        size: smallest + index * steps / count,
        dice: Xoshiro256PlusPlus::seed_from_u64(index as u64),
    })
}

/// The results of many cases, for [`snapshot!`](crate::snapshot). A test then needs no code that
/// computes the answer, and the grader shows only the first case whose result differs. The
/// grader does not compare the situations, so rewording them fails no student.
#[derive(Debug)]
pub struct Record {
    rule: Rule,
    text: String,
}

impl Record {
    /// An empty record of cases of `rule`.
    pub fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.clone(),
            text: String::new(),
        }
    }

    /// Records the situation `given` and the result of `run`. A panic in `run` is shown with
    /// `given`.
    pub fn case<T: Display>(&mut self, given: impl Display, run: impl FnOnce() -> T) {
        self.rule.given(&given);
        let result = run().to_string();
        scene::tell(|| Trace::Result(result.clone()));
        self.text += &format!("{CASE_MARK}{given}{RESULT_MARK}{}\n", result.trim_end());
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
