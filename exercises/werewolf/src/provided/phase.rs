use std::fmt;

/// The number of a phase of the day, from 0. The game prints it after "étape".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Phase(pub usize);

impl Phase {
    /// Phase 0: the village falls asleep.
    pub const DUSK: Self = Self(0);
    /// Phase 1: the fortune teller wakes.
    pub const FORTUNE_TELLER: Self = Self(1);
    /// Phase 2: the wolves wake, and the little girl peeks.
    pub const WOLVES: Self = Self(2);
    /// Phase 3: everyone wakes and debates.
    pub const MORNING: Self = Self(3);
}

/// `format!("{phase}")` gives the bare number.
impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
