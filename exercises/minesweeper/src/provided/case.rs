use std::fmt;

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

    /// Whether it has not been revealed. This and the next three methods ask the shared state,
    /// so no kind of cell needs to write them.
    fn is_hidden(&self) -> bool {
        self.base().is_hidden()
    }

    /// Whether it has a flag.
    fn is_flagged(&self) -> bool {
        self.base().is_flagged()
    }

    /// Reveals this cell alone.
    fn reveal(&mut self) {
        self.base_mut().reveal();
    }

    /// Plants a flag, or removes the one that is there.
    fn toggle_flag(&mut self) {
        self.base_mut().toggle_flag();
    }
}

/// How a cell reacts. Only a type that is a [`Case`] can be `Playable`.
pub trait Playable: Case {
    /// The cell is clicked.
    fn click(&mut self) -> Spread;

    /// A neighbour that is empty has just been revealed.
    fn propagate(&mut self) -> Spread;
}

// These go through the methods, so `dbg!` shows a cell whether or not its type derives `Debug`.
impl fmt::Debug for dyn Case + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case")
            .field("position", &self.base().position())
            .field("value", &self.value())
            .field("is_hidden", &self.is_hidden())
            .field("is_flagged", &self.is_flagged())
            .finish()
    }
}

impl fmt::Debug for dyn Playable + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let case: &dyn Case = self;
        case.fmt(f)
    }
}
