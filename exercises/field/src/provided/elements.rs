use super::{Lifespan, Probability, Species};

/// A rank in the food chain. Each level eats the one just below it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub u8);

impl Level {
    /// Level 0.
    pub const GRASS: Self = Self(0);
    /// Level 1.
    pub const SHEEP: Self = Self(1);
    /// Level 2.
    pub const WOLF: Self = Self(2);
}

/// Anything in the field, as a hungry animal sees it.
pub trait FieldElement {
    /// Its rank in the food chain.
    fn level(&self) -> Level;

    /// Whether it is there to be eaten: grass that has grown, or an animal that is alive.
    fn is_active(&self) -> bool;

    /// It has just been eaten.
    fn eaten(&mut self);
}

/// Why a meal did not take place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EatError {
    /// The eater is dead.
    Dead,
    /// The food is not of the level just below, or is not active.
    WrongFood,
}

/// The grass of one cell. It never dies: it comes and goes. Steps 1 to 3 give it its methods.
#[derive(Debug, Clone, PartialEq)]
pub struct Grass {
    /// Whether it has grown.
    pub active: bool,
    /// How long it stays. This means nothing while it is inactive.
    pub lifespan: Lifespan,
    /// Its own chance to grow. With `None`, it follows the parameters.
    pub probability: Option<Probability>,
}

/// One animal, of any species. Steps 4 to 7 give it its methods.
#[derive(Debug, Clone)]
pub struct Animal {
    /// What makes it a sheep, a wolf or something else.
    pub species: &'static dyn Species,
    /// How long it has left, unless it eats.
    pub lifespan: Lifespan,
    /// Whether it has starved or been eaten.
    pub dead: bool,
}
