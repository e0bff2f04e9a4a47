//! The parameters that the player turns while the field runs.

use std::ops::RangeInclusive;

use field::{Lifespan, Parameters, Probability};
use play_console::tr;
use serde::{Deserialize, Serialize};

pub const ROWS: usize = 5;
pub const COLUMNS: usize = 3;
/// The highest setting of a count or a speed. A lifespan above this is endless.
const MOST: u32 = 50;

pub fn row_labels() -> [String; ROWS] {
    [
        tr!("lifespan"),
        tr!("chance"),
        tr!("weak at"),
        tr!("gain"),
        tr!("speed"),
    ]
}

pub fn column_labels() -> [String; COLUMNS] {
    [tr!("grass"), tr!("sheep"), tr!("wolf")]
}

/// One cell of the table. Some cells of the grass hold no parameter.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Knob {
    pub row: usize,
    pub column: usize,
}

enum Figure<'a> {
    Lifespan(&'a mut Lifespan),
    Chance(&'a mut Probability),
    Steps(&'a mut u32),
    Speed(&'a mut usize),
}

impl Knob {
    fn figure(self, all: &mut Parameters) -> Option<Figure<'_>> {
        let animal = match (self.column, self.row) {
            (0, 0) => return Some(Figure::Lifespan(&mut all.grass.lifespan)),
            (0, 1) => return Some(Figure::Chance(&mut all.grass.probability)),
            (1, _) => &mut all.sheep,
            (2, _) => &mut all.wolf,
            _ => return None,
        };
        Some(match self.row {
            0 => Figure::Lifespan(&mut animal.lifespan),
            1 => Figure::Chance(&mut animal.reproduction),
            2 => Figure::Steps(&mut animal.weak_level),
            3 => Figure::Steps(&mut animal.gain),
            4 => Figure::Speed(&mut animal.speed),
            _ => return None,
        })
    }

    /// The knob's current notch, and its range. `None` if this cell has no parameter.
    pub fn notch(self, mut all: Parameters) -> Option<(u32, RangeInclusive<u32>)> {
        Some(match self.figure(&mut all)? {
            Figure::Lifespan(Lifespan::Steps(steps)) => (*steps, 1..=MOST + 1),
            Figure::Lifespan(Lifespan::Endless) => (MOST + 1, 1..=MOST + 1),
            Figure::Chance(chance) => ((chance.value() * 100.0).round() as u32, 0..=100),
            Figure::Steps(steps) => (*steps, 0..=MOST),
            Figure::Speed(speed) => (*speed as u32, 0..=MOST),
        })
    }

    /// Sets the knob to `notch`, clamped to its range.
    pub fn set(self, all: &mut Parameters, notch: u32) {
        let Some((_, range)) = self.notch(*all) else {
            return;
        };
        let notch = notch.clamp(*range.start(), *range.end());
        match self.figure(all) {
            Some(Figure::Lifespan(lifespan)) if notch > MOST => *lifespan = Lifespan::Endless,
            Some(Figure::Lifespan(lifespan)) => *lifespan = Lifespan::Steps(notch),
            Some(Figure::Chance(chance)) => *chance = Probability::percent(notch as u8),
            Some(Figure::Steps(steps)) => *steps = notch,
            Some(Figure::Speed(speed)) => *speed = notch as usize,
            None => {}
        }
    }

    pub fn turn(self, all: &mut Parameters, notches: i32) {
        if let Some((notch, _)) = self.notch(*all) {
            self.set(all, notch.saturating_add_signed(notches));
        }
    }

    /// The knob's value, for the player to read.
    pub fn text(self, mut all: Parameters) -> Option<String> {
        Some(match self.figure(&mut all)? {
            Figure::Lifespan(Lifespan::Endless) => "∞".to_string(),
            Figure::Lifespan(lifespan) => lifespan.to_string(),
            Figure::Chance(chance) => play_console::decimal(format!("{:.2}", chance.value())),
            Figure::Steps(steps) => steps.to_string(),
            Figure::Speed(speed) => speed.to_string(),
        })
    }
}
