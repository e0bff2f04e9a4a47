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
    // BEGIN ANSWER
    slots: Vec<Option<Box<dyn Behavior>>>,
    // STUB // Add the field that holds the slots. Its name and type are yours to choose.
    // END ANSWER
}

impl Behaviors {
    /// Adds one slot at the end: a behaviour, or a gap for `None`.
    pub fn push(&mut self, slot: Option<Box<dyn Behavior>>) {
        // BEGIN ANSWER
        self.slots.push(slot);
        // STUB todo!("add the slot at the end")
        // END ANSWER
    }

    /// How many slots there are, gaps included.
    pub fn slot_count(&self) -> usize {
        // BEGIN ANSWER
        self.slots.len()
        // STUB todo!("count the slots")
        // END ANSWER
    }

    /// The behaviour for `phase`, or `None` for a gap or a phase beyond the list.
    pub fn get(&self, phase: Phase) -> Option<&dyn Behavior> {
        // BEGIN ANSWER
        self.slots.get(phase.0)?.as_deref()
        // STUB todo!("borrow the behaviour in this phase's slot, if there is one")
        // END ANSWER
    }

    /// Puts `behavior` in the slot of `phase`, in place of whatever was there.
    /// A list that is too short grows with gaps, just enough to have that slot.
    /// The other slots stay as they are.
    pub fn attach(&mut self, phase: Phase, behavior: Box<dyn Behavior>) {
        // BEGIN ANSWER
        while self.slot_count() <= phase.0 {
            self.push(None);
        }
        self.slots[phase.0] = Some(behavior);
        // STUB todo!("grow the list if needed, then fill the slot")
        // END ANSWER
    }
}
