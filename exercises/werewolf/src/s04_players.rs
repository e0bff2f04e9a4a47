//! Step 4: four roles and seven players.
//!
//! Chapter: docs/src/werewolf/s04_players.md
//! Check:   cargo xtask check werewolf/players

use crate::s03_role::Role;
use crate::s07_role_attach::Behaviors;
use crate::{Card, Players};

/// Le villageois. `Peasant::default()` builds one, and so for each role.
#[derive(Default)]
pub struct Peasant {
    behaviors: Behaviors,
}

impl Role for Peasant {
    fn card(&self) -> Card {
        todo!("return this role's card")
    }

    fn behaviors(&self) -> &Behaviors {
        todo!("return a reference to the field")
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        todo!("return a mutable reference to the field")
    }
}

/// La voyante.
#[derive(Default)]
pub struct FortuneTeller {
    behaviors: Behaviors,
}

impl Role for FortuneTeller {
    fn card(&self) -> Card {
        todo!("return this role's card")
    }

    fn behaviors(&self) -> &Behaviors {
        todo!("return a reference to the field")
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        todo!("return a mutable reference to the field")
    }
}

/// Le loup-garou.
#[derive(Default)]
pub struct WereWolf {
    behaviors: Behaviors,
}

impl Role for WereWolf {
    fn card(&self) -> Card {
        todo!("return this role's card")
    }

    fn behaviors(&self) -> &Behaviors {
        todo!("return a reference to the field")
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        todo!("return a mutable reference to the field")
    }
}

/// La petite fille.
#[derive(Default)]
pub struct LittleGirl {
    behaviors: Behaviors,
}

impl Role for LittleGirl {
    fn card(&self) -> Card {
        todo!("return this role's card")
    }

    fn behaviors(&self) -> &Behaviors {
        todo!("return a reference to the field")
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        todo!("return a mutable reference to the field")
    }
}

/// The seven players:
///
/// - `Bulbizarre`, `Pikachu` and `Carapuce` are peasants;
/// - `Pixel` is the fortune teller;
/// - `Tyrion` and `Cersei` are werewolves;
/// - `Grogu` is the little girl.
pub fn exam_players() -> Players {
    todo!("seat the seven players")
}
