//! When work is due, who has longer, and what lateness costs.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use chrono::{Local, NaiveDate, NaiveDateTime, TimeDelta};
use chrono_tz::Tz;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::Penalty;
use crate::formats::Time;

/// A rubric's `deadline`, with its `timezone`, its `[extensions]` and its `[late]`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deadline {
    /// The last moment that is on time.
    pub at: Moment,
    /// The time zone of dates that give none, including the platform's.
    pub timezone: Option<Tz>,
    /// Later deadlines, keyed by the student's or submission's name as typed in the rubric.
    pub extensions: BTreeMap<String, Moment>,
    /// What lateness costs, unless the instructor decides each case.
    pub late: Option<LateRule>,
}

/// A date and a time, as a rubric gives them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Moment {
    /// With an offset from UTC.
    Zoned(Time),
    /// A local time, with no zone.
    Clock(NaiveDateTime),
}

/// A deadline as an instant, to compare with the date of a commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Due {
    /// If the rubric gives no zone, this machine's zone is assumed.
    pub at: Time,
    /// Whether the rubric gives the zone.
    pub has_zone: bool,
}

/// What lateness costs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LateRule {
    /// The penalty for each day or part of a day.
    pub per_day: Penalty,
    /// Work that is late by no more than this costs nothing.
    #[serde(default)]
    pub grace_minutes: u32,
    /// The largest total penalty.
    pub cap: Option<Penalty>,
}

impl Deadline {
    /// Builds the deadline from a rubric file's keys. Gives `None` if the file has no `deadline`.
    pub(super) fn read(
        at: Option<Value>,
        timezone: Option<&str>,
        extensions: toml::Table,
        late: Option<LateRule>,
    ) -> Result<Option<Self>> {
        let timezone = timezone.map(parse_timezone).transpose()?;
        let Some(at) = at else {
            ensure!(
                extensions.is_empty() && late.is_none(),
                "[late] and [extensions] need a deadline. Add a line such as `deadline = \
                 2027-01-15 23:59` above the first [table]."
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
            at: Moment::parse(&at).context("in `deadline`")?,
            timezone,
            extensions: BTreeMap::new(),
            late,
        };
        deadline.extend("", extensions)?;
        Ok(Some(deadline))
    }

    /// Adds the extensions in `table`. It recurses because TOML reads the login `jean.roy` as the
    /// key `roy` of a table `jean`.
    fn extend(&mut self, start: &str, table: toml::Table) -> Result<()> {
        for (key, value) in table {
            let who = format!("{start}{key}");
            if let Value::Table(inner) = value {
                self.extend(&format!("{who}."), inner)?;
                continue;
            }
            let until =
                Moment::parse(&value).with_context(|| format!("in [extensions], `{who}`"))?;
            ensure!(
                self.due(until).at >= self.due(self.at).at,
                "in [extensions], `{who}` ends before the deadline"
            );
            self.extensions.insert(who, until);
        }
        Ok(())
    }

    /// Resolves `moment` to an instant, in the rubric's time zone or else in this machine's.
    pub fn due(&self, moment: Moment) -> Due {
        moment.due(self.timezone)
    }

    /// Converts `moment` to the platform's local time, since the platform's times have no zone.
    pub fn on_the_platform(&self, moment: Moment) -> Result<NaiveDateTime> {
        match (moment, self.timezone) {
            (Moment::Clock(clock), _) => Ok(clock),
            (Moment::Zoned(time), Some(zone)) => Ok(time.with_timezone(&zone).naive_local()),
            (Moment::Zoned(time), None) => bail!(
                "the rubric has a date with a time zone, {time}, and Moodle's dates have none. \
                 Say which zone Moodle shows you, with a line such as `timezone = \
                 \"Europe/Paris\"` at the top of the rubric."
            ),
        }
    }
}

pub fn parse_timezone(name: &str) -> Result<Tz> {
    name.parse().ok().with_context(|| {
        format!(
            "`{name}` is no time zone. Write a region and a city, as in `timezone = \
             \"Europe/Paris\"`."
        )
    })
}

impl Due {
    /// Whether the deadline has no zone, and `time` would be on time in some zones but late in
    /// others.
    pub fn depends_on_zone(self, time: Time) -> bool {
        let from_utc = time.naive_utc() - self.at.naive_local();
        !self.has_zone && (TimeDelta::hours(-14)..=TimeDelta::hours(12)).contains(&from_utc)
    }
}

impl LateRule {
    /// The penalty for being `days` late, up to the cap.
    pub fn penalty(&self, days: u32) -> Penalty {
        let penalty = self.per_day.times(days);
        self.cap.map_or(penalty, |cap| penalty.min(cap))
    }

    /// `delay` in days, rounded up. It is 0 within the grace period.
    pub fn days(&self, delay: TimeDelta) -> u32 {
        let minutes = u32::try_from(delay.num_minutes()).unwrap_or(0);
        if minutes > self.grace_minutes {
            minutes.div_ceil(24 * 60)
        } else {
            0
        }
    }
}

impl Moment {
    /// Parses a date from the rubric. A date with no time means the end of that day, and a time with no
    /// seconds means the end of that minute.
    pub fn parse(value: &Value) -> Result<Self> {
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
            return Ok(Self::Zoned(time));
        }
        let clock = (text.parse().ok())
            .or_else(|| Some(NaiveDateTime::parse_from_str(&text, "%FT%R").ok()? + to_the_end))
            .or_else(|| text.parse::<NaiveDate>().ok()?.and_hms_opt(23, 59, 59));
        match clock {
            Some(clock) => Ok(Self::Clock(clock)),
            None => bail!(
                "this is not a date. Write the year first, as in 2027-01-15 23:59, or with a time \
             zone, as in 2027-01-15 23:59+01:00."
            ),
        }
    }

    /// Resolves this to an instant, in `timezone` or else in this machine's zone.
    pub fn due(self, timezone: Option<Tz>) -> Due {
        let clock = match self {
            Self::Zoned(at) => return Due { at, has_zone: true },
            Self::Clock(clock) => clock,
        };
        let in_zone = |clock: NaiveDateTime| match timezone {
            Some(zone) => Some(clock.and_local_timezone(zone).latest()?.fixed_offset()),
            None => Some(clock.and_local_timezone(Local).latest()?.fixed_offset()),
        };
        // The time may not exist, since clocks skip an hour in spring.
        let at = in_zone(clock).or_else(|| in_zone(clock + TimeDelta::hours(1)));
        Due {
            at: at.unwrap_or(clock.and_utc().fixed_offset()),
            has_zone: timezone.is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn read(typed: &str) -> Result<Moment> {
        Moment::parse(&toml::from_str::<toml::Table>(&format!("at = {typed}"))?["at"])
    }

    #[rstest]
    #[case("2027-01-15", "2027-01-15 23:59:59")]
    #[case("2027-01-15 18:00", "2027-01-15 18:00:59")]
    #[case("'2027-01-15 18:00'", "2027-01-15 18:00:59")]
    #[case("2027-01-15T18:00:00", "2027-01-15 18:00:00")]
    #[case("2027-01-15 18:00+01:00", "2027-01-15 18:00:59")]
    #[case("2027-01-15T18:00:00Z", "2027-01-15 19:00:00")]
    #[case("2027-06-15T18:00:00Z", "2027-06-15 20:00:00")]
    fn a_deadline_is_put_on_the_platforms_clock(#[case] typed: &str, #[case] clock: &str) {
        let (at, timezone) = (read(typed).unwrap(), Some(Tz::Europe__Paris));
        let deadline = Deadline {
            at,
            timezone,
            extensions: BTreeMap::new(),
            late: None,
        };
        assert_eq!(deadline.on_the_platform(at).unwrap().to_string(), clock);
        assert_eq!(
            deadline
                .due(at)
                .at
                .with_timezone(&Tz::Europe__Paris)
                .naive_local()
                .to_string(),
            clock
        );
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
