use crate::s01_case_abstraite::CaseAbstraite;

/// What a cell shows once it is revealed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// No mine, here or in a neighbour.
    Empty,
    /// A mine.
    Mine,
    /// No mine here, and this many in its neighbours.
    Number(usize),
}

/// A cell's answer to a click, or to a neighbour's call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spread {
    /// "Now call `propagate` on each of my neighbours."
    ToNeighbours,
    /// "It ends with me."
    Stop,
}

/// What a cell is. [`Playable`] says how it reacts.
pub trait Case {
    /// The state that all kinds of cell share.
    fn base(&self) -> &CaseAbstraite;

    /// The same state, as a mutable reference.
    fn base_mut(&mut self) -> &mut CaseAbstraite;

    /// What the cell holds, revealed or not.
    fn value(&self) -> Value;

    /// Whether it holds a mine.
    fn is_mined(&self) -> bool;
}

/// How a cell reacts. Only a type that is a [`Case`] can be `Playable`.
pub trait Playable: Case {
    /// The cell is clicked.
    fn click(&mut self) -> Spread;

    /// A neighbour that is empty has just been revealed.
    fn propagate(&mut self) -> Spread;
}
