use std::fmt;

/// Everything that the game has said, line by line.
///
/// The game writes here and not to the terminal, so that tests can read it
/// back and `println!` stays free for your own debugging.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Transcript {
    lines: Vec<String>,
    day_starts: Vec<usize>,
}

impl Transcript {
    /// An empty transcript.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one line, given as a `&str` or a `String` with no `\n` at its end.
    pub fn say(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// The lines so far, oldest first.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// For each day that the engine has run, how many lines had been said before it.
    pub fn day_starts(&self) -> &[usize] {
        &self.day_starts
    }

    pub(super) fn start_day(&mut self) {
        self.day_starts.push(self.lines.len());
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
