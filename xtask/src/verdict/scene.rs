//! One test, with all that happened in it.

use super::TestResult;
use super::protocol::{BEAT_MARK, Beat};

/// A test that was run to be watched.
#[derive(Debug, Clone)]
pub struct Scene {
    /// How it ended.
    pub result: TestResult,
    /// What happened, in order.
    pub moments: Vec<Moment>,
}

/// One part of a [`Scene`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Moment {
    /// The test told what it was doing.
    Told(Beat),
    /// The student's code printed this.
    Printed(String),
}

impl Scene {
    /// The scene of a test whose beats are among what it printed.
    pub fn new(mut result: TestResult) -> Self {
        let moments = moments(&std::mem::take(&mut result.printed));
        Self { result, moments }
    }
}

fn moments(output: &str) -> Vec<Moment> {
    let mut all = Vec::new();
    for line in output.lines() {
        // A `print!` leaves its line open, so a beat can start anywhere.
        let told = line.rsplit_once(BEAT_MARK);
        let told = told.and_then(|(text, beat)| Some((text, serde_json::from_str(beat).ok()?)));
        let (text, beat) = told.map_or((line, None), |(text, beat)| (text, Some(beat)));
        match all.last_mut() {
            _ if text.is_empty() && beat.is_some() => {}
            Some(Moment::Printed(before)) => *before += &format!("\n{text}"),
            _ => all.push(Moment::Printed(text.to_string())),
        }
        all.extend(beat.map(Moment::Told));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_keep_their_place_even_with_no_line_end() {
        let beat = Beat::Held("3".into());
        let told = format!("{BEAT_MARK}{}", serde_json::to_string(&beat).unwrap());
        assert_eq!(
            moments(&format!("a\nb{told}\n{told}\nc{BEAT_MARK}")),
            [
                Moment::Printed("a\nb".into()),
                Moment::Told(beat.clone()),
                Moment::Told(beat),
                Moment::Printed(format!("c{BEAT_MARK}")),
            ]
        );
    }
}
