//! What one row of `adjustments.csv` says.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, ensure};

use crate::formats::{Mark, names};
use crate::rubric::{Penalty, Rubric};

/// The columns that only the instructor adds.
pub const MARK_FROM: &str = "mark_from";
pub const COPY_SEEN: &str = "copy_seen";

/// What the instructor has decided for a submission or a student. An empty cell decides nothing.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Adjustment {
    pub manual: BTreeMap<String, Mark>,
    /// The remarks on manual marks. They come from `marking.toml`.
    pub remarks: BTreeMap<String, String>,
    pub penalty: Option<Penalty>,
    pub correction: Option<Mark>,
    pub r#override: Option<Override>,
    pub comment: Option<String>,
    /// The submission that a student takes their mark from, as it was typed.
    pub mark_from: Option<String>,
    /// Whether the instructor has looked into its being a copy.
    pub is_copy_seen: bool,
}

/// What stands in place of the sum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Override {
    Mark(Mark),
    Absent,
}

impl Adjustment {
    /// From the text under each title.
    pub fn parse<'r>(cell: impl Fn(&str) -> &'r str, rubric: &Rubric) -> Result<Self> {
        let number = |title: &str, text: &str, least: Mark, most: Mark| {
            if text.is_empty() {
                return Ok(None);
            }
            let mark: Mark = text
                .parse()
                .map_err(|error| anyhow!("under `{title}`, {error}"))?;
            ensure!(
                (least..=most).contains(&mark),
                "`{title}` goes from {least} to {most}, and cannot be {mark}"
            );
            Ok(Some(mark))
        };
        let plain = |title: &str, least, most| number(title, cell(title), least, most);
        let text = |title: &str| Some(cell(title).to_string()).filter(|text| !text.is_empty());
        let optional = |title| text(title).filter(|_| !rubric.manual.contains_key(title));
        let mut manual = BTreeMap::new();
        for (name, &worth) in &rubric.manual {
            manual.extend(plain(name, Mark::ZERO, worth)?.map(|mark| (name.clone(), mark)));
        }
        let penalty = match cell("penalty").strip_suffix('%') {
            Some(percent) => {
                number("penalty", percent, Mark::ZERO, Mark::whole(100))?.map(Penalty::Percent)
            }
            None => plain("penalty", Mark::ZERO, rubric.scale)?.map(Penalty::Points),
        };
        // A stored file may have an override that was typed when the cap was counted in points.
        let most_bonus = rubric.bonus_cap.max(
            rubric
                .bonus_cap
                .rescaled(rubric.required_points().into(), rubric.tested_part()),
        );
        let r#override = match names::squashed(cell("override")).as_str() {
            "absent" | "absente" | "abs" => Some(Override::Absent),
            _ => plain("override", Mark::ZERO, rubric.scale + most_bonus)?.map(Override::Mark),
        };
        Ok(Self {
            manual,
            remarks: BTreeMap::new(),
            penalty,
            correction: plain("correction", Mark::ZERO - rubric.scale, rubric.scale)?,
            r#override,
            comment: text("comment"),
            mark_from: optional(MARK_FROM),
            is_copy_seen: optional(COPY_SEEN).is_some(),
        })
    }

    /// These cells, and those of `other` where they are empty.
    pub fn over(&self, other: &Self) -> Self {
        let manual = other.manual.iter().chain(&self.manual);
        Self {
            manual: manual.map(|(name, &mark)| (name.clone(), mark)).collect(),
            remarks: other
                .remarks
                .clone()
                .into_iter()
                .chain(self.remarks.clone())
                .collect(),
            penalty: self.penalty.or(other.penalty),
            correction: self.correction.or(other.correction),
            r#override: self.r#override.or(other.r#override),
            comment: self.comment.clone().or(other.comment.clone()),
            mark_from: self.mark_from.clone().or(other.mark_from.clone()),
            is_copy_seen: self.is_copy_seen || other.is_copy_seen,
        }
    }

    /// Whether the two have different values in the same cell.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.over(other) != other.over(self)
    }

    /// Whether it gives a mark even to a student who has sent nothing.
    pub fn gives_points(&self) -> bool {
        !self.manual.is_empty() || self.correction > Some(Mark::ZERO) || self.sets_the_mark()
    }

    /// Whether it gives a mark even to work that could not be judged.
    pub fn sets_the_mark(&self) -> bool {
        matches!(self.r#override, Some(Override::Mark(_)))
    }
}
