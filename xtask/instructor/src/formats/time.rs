//! Dates and times, as a person types them in a rubric and as Moodle prints them.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, TimeDelta};
use user_text::{tr, tr_count};

use super::names;

/// An instant, with the time zone that it was given in.
pub type Time = DateTime<FixedOffset>;

/// The first letters of each month's name, in English and in French.
#[rustfmt::skip]
const MONTHS: [&[&str]; 12] = [
    &["jan"], &["feb", "fev"], &["mar"], &["apr", "avr"], &["may", "mai"], &["jun", "juin"],
    &["jul", "juil"], &["aug", "aou"], &["sep"], &["oct"], &["nov"], &["dec"],
];

/// Formats `time` for pages and messages.
pub fn in_words(time: Time) -> String {
    time.format("%Y-%m-%d %H:%M %:z").to_string()
}

/// Parses `Friday, 25 December 2026, 5:36 PM` or `vendredi 25 décembre 2026, 17:36`. Moodle prints
/// times in its user's time zone, and does not say which zone that is.
pub fn from_moodle(text: &str) -> Option<NaiveDateTime> {
    let words = names::words(text);
    let numbers: Vec<u32> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let [day, year, hour, minute] = numbers[..] else {
        return None;
    };
    // Search from the end, since the weekday `mardi` starts like the month `mars`.
    let month = words.iter().rev().find_map(|word| {
        let is_it = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        MONTHS.into_iter().position(is_it)
    })?;
    let hour = match words.last()?.as_str() {
        "am" => hour % 12,
        "pm" => hour % 12 + 12,
        _ => hour,
    };
    let year = i32::try_from(year).ok()?;
    NaiveDate::from_ymd_opt(year, month as u32 + 1, day)?.and_hms_opt(hour, minute, 0)
}

/// Formats a delay, as in `2 days 3 hours late`.
pub fn late_by(delay: TimeDelta) -> String {
    let (days, hours, minutes) = (
        delay.num_days(),
        delay.num_hours() % 24,
        delay.num_minutes() % 60,
    );
    let parts = [
        (
            days,
            tr_count!(days, "{count} day", "{count} days", count = days),
        ),
        (
            hours,
            tr_count!(hours, "{count} hour", "{count} hours", count = hours),
        ),
        (
            minutes,
            tr_count!(
                minutes,
                "{count} minute",
                "{count} minutes",
                count = minutes
            ),
        ),
    ];
    let parts = parts
        .into_iter()
        .filter_map(|(count, words)| (count > 0).then_some(words));
    match Vec::from_iter(parts).join(" ") {
        delay if delay.is_empty() => tr!("late"),
        delay => tr!("{delay} late", delay = delay),
    }
}

/// The shortest and the longest delay that Moodle can mean by `3 hours 5 mins late` or
/// `En retard de 2 jours`. Moodle truncates a delay to two units, and its dates have no seconds.
pub fn delay_from_moodle(text: &str) -> Option<[TimeDelta; 2]> {
    const UNITS: [(&[char], i64); 4] = [
        (&['y', 'a'], 365 * 24 * 60),
        (&['d', 'j'], 24 * 60),
        (&['h'], 60),
        (&['m'], 1),
    ];
    let (mut minutes, mut last_unit) = (0, None);
    for pair in names::words(text).windows(2) {
        if let Ok(count) = pair[0].parse::<u16>() {
            let unit = UNITS
                .iter()
                .find(|(initials, _)| pair[1].starts_with(*initials));
            last_unit = Some(unit.map_or(0, |&(_, minutes)| minutes));
            minutes += i64::from(count) * last_unit?;
        }
    }
    Some([minutes - 1, minutes + last_unit? + 1].map(TimeDelta::minutes))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Friday, 25 December 2026, 5:36 PM", Some("2026-12-25 17:36:00"))]
    #[case("Friday, December 25, 2026, 12:05 AM", Some("2026-12-25 00:05:00"))]
    #[case("Monday, 1 June 2026, 12:35 PM", Some("2026-06-01 12:35:00"))]
    #[case("mardi 4 août 2026, 17:39", Some("2026-08-04 17:39:00"))]
    #[case("mardi 7 juillet 2026, 00:00", Some("2026-07-07 00:00:00"))]
    #[case("-", None)]
    #[case("04/08/2026 17:39", None)]
    fn moodles_dates_are_read_in_both_languages(#[case] text: &str, #[case] time: Option<&str>) {
        let read = from_moodle(text).map(|time| time.to_string());
        assert_eq!(read.as_deref(), time);
    }

    #[rstest]
    #[case("3 hours 5 mins late", Some([184, 187]))]
    #[case("En retard de 1 jour", Some([1439, 2881]))]
    #[case("42 secs late", Some([-1, 1]))]
    #[case("late", None)]
    fn moodles_delays_are_ranges(#[case] text: &str, #[case] minutes: Option<[i64; 2]>) {
        assert_eq!(
            delay_from_moodle(text),
            minutes.map(|range| range.map(TimeDelta::minutes))
        );
    }
}
