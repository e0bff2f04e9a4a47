//! A scene: the trace of one test, with the student's prints in order, for `check --test`.

use super::TestResult;
use super::protocol::{TRACE_MARK, Trace};

/// A test that was run with tracing on.
#[derive(Debug, Clone)]
pub struct Scene {
    pub result: TestResult,
    /// What happened, in order.
    pub moments: Vec<Moment>,
}

/// One part of a [`Scene`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Moment {
    /// A trace from the test, such as a rule or a board.
    Told(Trace),
    /// The student's code printed this.
    Printed(String),
}

impl Scene {
    /// Builds the scene by splitting `result.printed` into traces and the student's prints.
    pub fn new(mut result: TestResult) -> Self {
        let moments = moments(&std::mem::take(&mut result.printed));
        Self { result, moments }
    }
}

fn moments(output: &str) -> Vec<Moment> {
    let mut all = Vec::new();
    for line in output.lines() {
        // A `print!` leaves its line open, so a trace can start anywhere.
        let told = line.rsplit_once(TRACE_MARK);
        let told = told.and_then(|(text, trace)| Some((text, serde_json::from_str(trace).ok()?)));
        let (text, trace) = told.map_or((line, None), |(text, trace)| (text, Some(trace)));
        match all.last_mut() {
            _ if text.is_empty() && trace.is_some() => {}
            Some(Moment::Printed(before)) => *before += &format!("\n{text}"),
            _ => all.push(Moment::Printed(text.to_string())),
        }
        all.extend(trace.map(Moment::Told));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prints_keep_their_place_even_with_no_line_end() {
        let trace = Trace::Held("3".into());
        let told = format!("{TRACE_MARK}{}", serde_json::to_string(&trace).unwrap());
        assert_eq!(
            moments(&format!("a\nb{told}\n{told}\nc{TRACE_MARK}")),
            [
                Moment::Printed("a\nb".into()),
                Moment::Told(trace.clone()),
                Moment::Told(trace),
                Moment::Printed(format!("c{TRACE_MARK}")),
            ]
        );
    }
}
