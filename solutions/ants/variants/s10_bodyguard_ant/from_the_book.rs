//! Step 10: the bodyguard.
//!
//! Chapter: docs/src/ants/s10_bodyguard_ant.md
//! Check:   cargo xtask check ants/bodyguard_ant

use crate::s09_containing::{Containing, Shelter};
use crate::{Ant, AntKind, AntMaker, Context, Food, Profile, maker};

/// Contains one ant, and takes the stings in its place. It has no action of its
/// own, but makes the ant inside it act, once a turn.
#[derive(Default)]
pub struct BodyguardAnt {
    room: Box<Shelter>,
}

impl AntKind for BodyguardAnt {
    /// `bodyguard`, symbol `G`: costs 5, armor 2, no damage.
    fn profile(&self) -> Profile {
        Profile {
            name: "bodyguard",
            symbol: 'G',
            cost: Food(5),
            armor: 2,
            damage: 0,
        }
    }

    fn action(&mut self, context: &mut Context) {
        let Some(Ant { body, kind }) = self.room.contained_mut() else {
            return;
        };
        kind.action(&mut Context {
            me: body,
            here: context.here,
            colony: context.colony,
        });
    }

    fn container(&self) -> Option<&dyn Containing> {
        Some(self.room.as_ref())
    }

    fn container_mut(&mut self) -> Option<&mut dyn Containing> {
        Some(self.room.as_mut())
    }
}

/// The kinds that this step adds to the game.
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<BodyguardAnt>]
}
