//! When work is due, who has longer, and what lateness costs.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use chrono::{Local, NaiveDate, NaiveDateTime, TimeDelta};
use serde::{Deserialize, Serialize};
use toml::Value;

use super::Penalty;
use crate::formats::{Time, names};

/// A rubric's `deadline`, with its `[extensions]` and its `[late]`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deadline {
    /// The last instant that is on time.
    pub at: Time,
    /// The same for those who have longer, by login or by name.
    pub extensions: BTreeMap<String, Time>,
    /// What lateness costs, unless the instructor decides each case.
    pub late: Option<LateRule>,
}

/// What lateness costs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LateRule {
    /// For each day that is begun.
    pub per_day: Penalty,
    /// Work that is late by no more than this costs nothing.
    #[serde(default)]
    pub grace_minutes: u32,
    /// The most that it costs.
    pub cap: Option<Penalty>,
}

impl Deadline {
    /// From the three parts of a rubric file, if it has a deadline.
    pub(super) fn read(
        at: Option<Value>,
        extensions: toml::Table,
        late: Option<LateRule>,
    ) -> Result<Option<Self>> {
        let Some(at) = at else {
            ensure!(
                extensions.is_empty() && late.is_none(),
                "[late] and [extensions] need a deadline. Add a line such as `deadline = 2027-01-15 23:59` above the first [table]."
            );
            return Ok(None);
        };
        if let Some(LateRule {
            per_day,
            cap: Some(cap),
            ..
        }) = &late
        {
            ensure!(
                std::mem::discriminant(per_day) == std::mem::discriminant(cap),
                "in [late], write `per_day` and `cap` both in points, or both as shares"
            );
        }
        let mut deadline = Self {
            at: time(&at).context("in `deadline`")?,
            extensions: BTreeMap::new(),
            late,
        };
        deadline.extend("", extensions)?;
        Ok(Some(deadline))
    }

    /// TOML reads the login `jean.roy` as the key `roy` of a table `jean`.
    fn extend(&mut self, start: &str, table: toml::Table) -> Result<()> {
        for (key, value) in table {
            let who = format!("{start}{key}");
            if let Value::Table(inner) = value {
                self.extend(&format!("{who}."), inner)?;
                continue;
            }
            let until = time(&value).with_context(|| format!("in [extensions], `{who}`"))?;
            ensure!(
                until >= self.at,
                "in [extensions], `{who}` ends before the deadline"
            );
            self.extensions.insert(who, until);
        }
        Ok(())
    }

    /// The deadline of a student who goes by any of these logins and names.
    pub fn of(&self, known_as: &[&str]) -> Time {
        let is_theirs = |who: &str| known_as.iter().any(|name| names::same(name, who));
        let theirs = self.extensions.iter().filter(|(who, _)| is_theirs(who));
        theirs.map(|(_, &until)| until).max().unwrap_or(self.at)
    }
}

impl LateRule {
    /// What so many days cost.
    pub fn penalty(&self, days: u32) -> Penalty {
        let penalty = self.per_day.times(days);
        self.cap.map_or(penalty, |cap| penalty.min(cap))
    }

    /// How many days are begun in `delay`. None are during the grace.
    pub fn days(&self, delay: TimeDelta) -> u32 {
        let minutes = u32::try_from(delay.num_minutes()).unwrap_or(0);
        if minutes > self.grace_minutes {
            minutes.div_ceil(24 * 60)
        } else {
            0
        }
    }
}

/// A day alone lasts until its end, and so does a minute. With no zone, it is this machine's.
fn time(value: &Value) -> Result<Time> {
    let text = match value {
        Value::Datetime(time) => time.to_string(),
        Value::String(text) => text.trim().replacen(' ', "T", 1),
        _ => String::new(),
    };
    let text = text.replace(' ', "").replace('Z', "+00:00");
    let to_the_end = TimeDelta::seconds(59);
    let zoned = Time::parse_from_rfc3339(&text)
        .or_else(|_| Time::parse_from_str(&text, "%FT%R%:z").map(|time| time + to_the_end));
    if let Ok(time) = zoned {
        return Ok(time);
    }
    let clock = (text.parse().ok())
        .or_else(|| Some(NaiveDateTime::parse_from_str(&text, "%FT%R").ok()? + to_the_end))
        .or_else(|| text.parse::<NaiveDate>().ok()?.and_hms_opt(23, 59, 59));
    match clock.and_then(|clock| clock.and_local_timezone(Local).latest()) {
        Some(time) => Ok(time.fixed_offset()),
        None => bail!(
            "this is not a date. Write the year first, as in 2027-01-15 23:59, or with a time zone, as in 2027-01-15 23:59+01:00."
        ),
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn read(typed: &str) -> Result<Time> {
        time(&toml::from_str::<toml::Table>(&format!("at = {typed}"))?["at"])
    }

    #[rstest]
    #[case("2027-01-15", "2027-01-15 23:59:59")]
    #[case("2027-01-15 18:00", "2027-01-15 18:00:59")]
    #[case("'2027-01-15 18:00'", "2027-01-15 18:00:59")]
    #[case("2027-01-15T18:00:00", "2027-01-15 18:00:00")]
    #[case("2027-01-15 18:00+01:00", "2027-01-15 18:00:59")]
    #[case("2027-01-15T18:00:00Z", "2027-01-15 18:00:00")]
    fn a_deadline_is_read_on_its_own_clock(#[case] typed: &str, #[case] clock: &str) {
        assert_eq!(read(typed).unwrap().naive_local().to_string(), clock);
    }

    #[rstest]
    fn what_may_be_two_dates_is_refused(#[values("'01/02/2027'", "3", "18:00")] typed: &str) {
        let error = read(typed).unwrap_err().to_string();
        assert!(error.contains("Write the year first"), "{error}");
    }

    #[rstest]
    #[case(-5, 0)]
    #[case(15, 0)]
    #[case(16, 1)]
    #[case(24 * 60, 1)]
    #[case(24 * 60 + 1, 2)]
    fn a_day_counts_once_it_is_begun(#[case] minutes: i64, #[case] days: u32) {
        let rule: LateRule = toml::from_str("per_day = 1\ngrace_minutes = 15").unwrap();
        assert_eq!(rule.days(TimeDelta::minutes(minutes)), days);
    }
}
