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
        // BEGIN ANSWER
        Card::Peasant
        // STUB todo!("return this role's card")
        // END ANSWER
    }

    fn behaviors(&self) -> &Behaviors {
        // BEGIN ANSWER
        &self.behaviors
        // STUB todo!("return a reference to the field")
        // END ANSWER
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        // BEGIN ANSWER
        &mut self.behaviors
        // STUB todo!("return a mutable reference to the field")
        // END ANSWER
    }
}

/// La voyante.
#[derive(Default)]
pub struct FortuneTeller {
    behaviors: Behaviors,
}

impl Role for FortuneTeller {
    fn card(&self) -> Card {
        // BEGIN ANSWER
        Card::FortuneTeller
        // STUB todo!("return this role's card")
        // END ANSWER
    }

    fn behaviors(&self) -> &Behaviors {
        // BEGIN ANSWER
        &self.behaviors
        // STUB todo!("return a reference to the field")
        // END ANSWER
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        // BEGIN ANSWER
        &mut self.behaviors
        // STUB todo!("return a mutable reference to the field")
        // END ANSWER
    }
}

/// Le loup-garou.
#[derive(Default)]
pub struct WereWolf {
    behaviors: Behaviors,
}

impl Role for WereWolf {
    fn card(&self) -> Card {
        // BEGIN ANSWER
        Card::WereWolf
        // STUB todo!("return this role's card")
        // END ANSWER
    }

    fn behaviors(&self) -> &Behaviors {
        // BEGIN ANSWER
        &self.behaviors
        // STUB todo!("return a reference to the field")
        // END ANSWER
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        // BEGIN ANSWER
        &mut self.behaviors
        // STUB todo!("return a mutable reference to the field")
        // END ANSWER
    }
}

/// La petite fille.
#[derive(Default)]
pub struct LittleGirl {
    behaviors: Behaviors,
}

impl Role for LittleGirl {
    fn card(&self) -> Card {
        // BEGIN ANSWER
        Card::LittleGirl
        // STUB todo!("return this role's card")
        // END ANSWER
    }

    fn behaviors(&self) -> &Behaviors {
        // BEGIN ANSWER
        &self.behaviors
        // STUB todo!("return a reference to the field")
        // END ANSWER
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        // BEGIN ANSWER
        &mut self.behaviors
        // STUB todo!("return a mutable reference to the field")
        // END ANSWER
    }
}

/// The seven players:
///
/// - `Bulbizarre`, `Pikachu` and `Carapuce` are peasants;
/// - `Pixel` is the fortune teller;
/// - `Tyrion` and `Cersei` are werewolves;
/// - `Grogu` is the little girl.
pub fn exam_players() -> Players {
    // BEGIN ANSWER
    let mut players = Players::new();
    for name in ["Bulbizarre", "Pikachu", "Carapuce"] {
        players.insert(name.to_string(), Box::new(Peasant::default()));
    }
    players.insert("Pixel".to_string(), Box::new(FortuneTeller::default()));
    for name in ["Tyrion", "Cersei"] {
        players.insert(name.to_string(), Box::new(WereWolf::default()));
    }
    players.insert("Grogu".to_string(), Box::new(LittleGirl::default()));
    players
    // STUB todo!("seat the seven players")
    // END ANSWER
}
