//! Step 7: a list of behaviours, indexed by phase.
//!
//! Chapter: docs/src/werewolf/s07_role_attach.md
//! Check:   cargo xtask check werewolf/role_attach

use crate::Phase;
use crate::s06_behaviors::Behavior;

/// A role's list of slots. Slot 0 is for phase 0, slot 1 for phase 1, and so on.
/// A slot holds one behaviour, or is a gap. `Behaviors::default()` has no slots.
#[derive(Default)]
pub struct Behaviors {
    // Add the field that holds the slots. Its name and type are yours to choose.
}

impl Behaviors {
    /// Adds one slot at the end: a behaviour, or a gap for `None`.
    pub fn push(&mut self, slot: Option<Box<dyn Behavior>>) {
        todo!("add the slot at the end")
    }

    /// How many slots there are, gaps included.
    pub fn slot_count(&self) -> usize {
        todo!("count the slots")
    }

    /// The behaviour for `phase`, or `None` for a gap or a phase beyond the list.
    pub fn get(&self, phase: Phase) -> Option<&dyn Behavior> {
        todo!("borrow the behaviour in this phase's slot, if there is one")
    }

    /// Puts `behavior` in the slot of `phase`, in place of whatever was there.
    /// A list that is too short grows with gaps, just enough to have that slot.
    /// The other slots stay as they are.
    pub fn attach(&mut self, phase: Phase, behavior: Box<dyn Behavior>) {
        todo!("grow the list if needed, then fill the slot")
    }
}
