use std::fmt;

use super::{AnimalParameters, Dice, Level, Parameters, Position};

/// What differs from one kind of animal to another. All the rest is in `Animal`.
pub trait Species {
    /// Its name and picture.
    fn look(&self) -> Look;

    /// Its rank in the food chain.
    fn level(&self) -> Level;

    /// Its parameters, taken or computed from those of the whole simulation.
    fn parameters(&self, all: &Parameters) -> AnimalParameters;

    /// Where an animal at `_from` goes in this step. With `None` it does not move.
    /// By default, it is the nearest food. A target must be inside the field.
    fn choose_target(
        &self,
        _from: Position,
        nearest_food: Option<Position>,
        _dice: &mut Dice,
    ) -> Option<Position> {
        nearest_food
    }
}

/// How a species appears on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Look {
    /// A name that no other species has.
    pub name: &'static str,
    /// Drawn as a capital, or as a small letter when the animal is weak.
    pub letter: char,
    /// The colour of that letter.
    pub colour: Colour,
}

/// The colours that every terminal has, except the green of the grass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    /// The terminal's own text colour.
    Plain,
    /// Red.
    Red,
    /// Yellow.
    Yellow,
    /// Blue.
    Blue,
    /// Magenta.
    Magenta,
    /// Cyan.
    Cyan,
}

impl fmt::Debug for dyn Species {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.look().name)
    }
}
