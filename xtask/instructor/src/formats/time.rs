//! Dates and times, as a person types them in a rubric and as Moodle prints them.

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime};

use super::names;

/// An instant, with the time zone that it was given in.
pub type Time = DateTime<FixedOffset>;

/// How the months start, in English and in French.
#[rustfmt::skip]
const MONTHS: [&[&str]; 12] = [
    &["jan"], &["feb", "fev"], &["mar"], &["apr", "avr"], &["may", "mai"], &["jun", "juin"],
    &["jul", "juil"], &["aug", "aou"], &["sep"], &["oct"], &["nov"], &["dec"],
];

/// `time` as the pages show it.
pub fn in_words(time: Time) -> String {
    time.format("%Y-%m-%d %H:%M %:z").to_string()
}

/// Reads `Friday, 25 December 2026, 5:36 PM` or `vendredi 25 décembre 2026, 17:36`. Moodle prints
/// the time on its user's clock, and does not say which zone that is.
pub fn from_moodle(text: &str) -> Option<NaiveDateTime> {
    let words = names::words(text);
    let numbers: Vec<u32> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let [day, year, hour, minute] = numbers[..] else {
        return None;
    };
    // From the end, since `mardi` starts as `mars` does.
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
}
