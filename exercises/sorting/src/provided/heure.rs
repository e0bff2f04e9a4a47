use std::fmt;

/// A time of day, to the minute. It can be tested for equality, but has no order until step 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Heure {
    hours: u32,
    minutes: u32,
}

impl Heure {
    /// That time, or `None` if a clock cannot show it.
    pub fn new(hours: u32, minutes: u32) -> Option<Self> {
        (hours < 24 && minutes < 60).then_some(Self { hours, minutes })
    }

    /// From 0 to 23.
    pub fn hours(self) -> u32 {
        self.hours
    }

    /// From 0 to 59.
    pub fn minutes(self) -> u32 {
        self.minutes
    }

    /// How many minutes have passed since midnight.
    pub fn minutes_since_midnight(self) -> u32 {
        self.hours * 60 + self.minutes
    }
}

/// Shown as `08h05`.
impl fmt::Display for Heure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}h{:02}", self.hours, self.minutes)
    }
}

impl fmt::Debug for Heure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
