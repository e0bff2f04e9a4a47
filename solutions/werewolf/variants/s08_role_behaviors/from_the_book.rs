//! Step 8: each role gets its behaviours.
//!
//! Chapter: docs/src/werewolf/s08_role_behaviors.md
//! Check:   cargo xtask check werewolf/role_behaviors

use crate::s03_role::Role;
use crate::s06_behaviors::{
    Behavior, FortuneTellerBehavior, LittleGirlBehavior, PeasantBehavior, WereWolfBehavior,
};
use crate::{Card, Phase};

/// Attaches to `role` the behaviours that go with its card, and no others:
///
/// | card            | phase 1                 | phase 2              | phase 3           |
/// |-----------------|-------------------------|----------------------|-------------------|
/// | `Peasant`       |                         |                      | `PeasantBehavior` |
/// | `FortuneTeller` | `FortuneTellerBehavior` |                      | `PeasantBehavior` |
/// | `WereWolf`      |                         | `WereWolfBehavior`   | `PeasantBehavior` |
/// | `LittleGirl`    |                         | `LittleGirlBehavior` | `PeasantBehavior` |
pub fn attach_behaviors(role: &mut dyn Role) {
    let card = role.card();
    let table: [(bool, usize, Box<dyn Behavior>); 4] = [
        (true, 3, Box::new(PeasantBehavior)),
        (card == Card::LittleGirl, 2, Box::new(LittleGirlBehavior)),
        (card == Card::WereWolf, 2, Box::new(WereWolfBehavior)),
        (
            card == Card::FortuneTeller,
            1,
            Box::new(FortuneTellerBehavior),
        ),
    ];
    for (applies, number, behavior) in table {
        if applies {
            role.behaviors_mut().attach(Phase(number), behavior);
        }
    }
}
