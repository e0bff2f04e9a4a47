//! Step 11, bonus: the weather. The design is yours.
//!
//! Chapter: docs/src/field/s11_weather.md
//! Check:   cargo xtask check field/weather

// BEGIN ANSWER
use crate::{Parameters, Probability, Sky, Weather};
// STUB use crate::Weather;
// END ANSWER

/// The weather of a new field, whose ground is mild. The chapter has the rule.
///
/// The tests call only this function. All other types, traits and functions are yours to choose.
pub fn weather() -> Weather {
    // BEGIN ANSWER
    let mut ground = Ground::MILD;
    Box::new(move |sky, usual| {
        ground = ground.under(sky);
        ground.applied_to(usual)
    })
    // STUB todo!("design the ground, and return a closure that owns one")
    // END ANSWER
}
// BEGIN ANSWER

const SUNS_TO_DRY: u32 = 3;
const BLOOM_STEPS: u32 = 3;
const DEEP_SNOW: u32 = 3;

/// The state of the ground. Each variant holds only what that state must remember.
#[derive(Debug, Clone, Copy)]
enum Ground {
    Mild { suns: u32 },
    Drought,
    Bloom { steps: u32 },
    Snow { depth: u32 },
}

impl Ground {
    const MILD: Self = Self::Mild { suns: 0 };

    /// What this ground becomes in a step that has this sky.
    fn under(self, sky: Sky) -> Self {
        match (self, sky) {
            (Self::Mild { suns }, Sky::Sun) if suns + 1 == SUNS_TO_DRY => Self::Drought,
            (Self::Mild { suns }, Sky::Sun) => Self::Mild { suns: suns + 1 },
            (Self::Mild { .. }, Sky::Rain) => Self::MILD,
            (Self::Mild { .. } | Self::Bloom { .. }, Sky::Frost) => Self::Snow { depth: 1 },
            (Self::Drought, Sky::Rain) => Self::Bloom { steps: 1 },
            (Self::Drought, Sky::Sun | Sky::Frost) => Self::Drought,
            (Self::Bloom { steps: BLOOM_STEPS }, _) => Self::MILD,
            (Self::Bloom { steps }, _) => Self::Bloom { steps: steps + 1 },
            (Self::Snow { depth }, Sky::Frost) => Self::Snow { depth: depth + 1 },
            (Self::Snow { depth }, Sky::Sun) => Self::snow_or_mild(depth - 1),
            (Self::Snow { depth }, Sky::Rain) => Self::snow_or_mild(depth.saturating_sub(2)),
        }
    }

    /// The ground on which this much snow is left.
    fn snow_or_mild(depth: u32) -> Self {
        match depth {
            0 => Self::MILD,
            _ => Self::Snow { depth },
        }
    }

    /// The usual parameters, as this ground changes them.
    fn applied_to(self, mut all: Parameters) -> Parameters {
        let (never, always) = (Probability::percent(0), Probability::percent(100));
        match self {
            Self::Mild { .. } => {}
            Self::Drought => all.grass.probability = never,
            Self::Bloom { .. } => {
                let doubled = Probability::new(2.0 * all.grass.probability.value());
                all.grass.probability = doubled.unwrap_or(always);
            }
            Self::Snow { depth } => {
                all.sheep.reproduction = never;
                all.wolf.reproduction = never;
                if depth >= DEEP_SNOW {
                    all.sheep.speed = 0;
                }
            }
        }
        all
    }
}
// END ANSWER
