//! Step 8: each role gets its behaviours.
//!
//! Chapter: docs/src/werewolf/s08_role_behaviors.md
//! Check:   cargo xtask check werewolf/role_behaviors

use crate::s03_role::Role;
// BEGIN ANSWER
use crate::s06_behaviors::{
    FortuneTellerBehavior, LittleGirlBehavior, PeasantBehavior, WereWolfBehavior,
};
use crate::{Card, Phase};
// STUB // Add `use` lines for `crate::{Card, Phase}`, and for the behaviours of step 6.
// END ANSWER

/// Attaches to `role` the behaviours that go with its card, and no others:
///
/// | card            | phase 1                 | phase 2              | phase 3           |
/// |-----------------|-------------------------|----------------------|-------------------|
/// | `Peasant`       |                         |                      | `PeasantBehavior` |
/// | `FortuneTeller` | `FortuneTellerBehavior` |                      | `PeasantBehavior` |
/// | `WereWolf`      |                         | `WereWolfBehavior`   | `PeasantBehavior` |
/// | `LittleGirl`    |                         | `LittleGirlBehavior` | `PeasantBehavior` |
///
/// Each goes in its phase, even if the role's list already has slots.
pub fn attach_behaviors(role: &mut dyn Role) {
    // BEGIN ANSWER
    let card = role.card();
    let list = role.behaviors_mut();
    match card {
        Card::Peasant => {}
        Card::FortuneTeller => list.attach(Phase::FORTUNE_TELLER, Box::new(FortuneTellerBehavior)),
        Card::WereWolf => list.attach(Phase::WOLVES, Box::new(WereWolfBehavior)),
        Card::LittleGirl => list.attach(Phase::WOLVES, Box::new(LittleGirlBehavior)),
    }
    // By day, everyone acts like a peasant.
    list.attach(Phase::MORNING, Box::new(PeasantBehavior));
    // STUB todo!("attach the behaviours of this role's card")
    // END ANSWER
}
