use std::fmt;

/// How long an element has left. Grass and animals both have one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lifespan {
    /// This many steps.
    Steps(u32),
    /// It never runs out.
    Endless,
}

impl Lifespan {
    /// Takes one step off, if there is one to take.
    pub fn age(&mut self) {
        if let Self::Steps(left) = self {
            *left = left.saturating_sub(1);
        }
    }

    /// Adds `steps`.
    pub fn extend(&mut self, steps: u32) {
        if let Self::Steps(left) = self {
            *left = left.saturating_add(steps);
        }
    }

    /// Whether no step is left.
    pub fn is_over(self) -> bool {
        self == Self::Steps(0)
    }
}

impl fmt::Display for Lifespan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps(left) => left.fmt(f),
            Self::Endless => f.pad("endless"),
        }
    }
}
