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
        Card::Peasant
    }

    fn behaviors(&self) -> &Behaviors {
        let Self { behaviors } = self;
        behaviors
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        let Self { behaviors } = self;
        behaviors
    }
}

/// La voyante.
#[derive(Default)]
pub struct FortuneTeller {
    behaviors: Behaviors,
}

impl Role for FortuneTeller {
    fn card(&self) -> Card {
        Card::FortuneTeller
    }

    fn behaviors(&self) -> &Behaviors {
        let Self { behaviors } = self;
        behaviors
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        let Self { behaviors } = self;
        behaviors
    }
}

/// Le loup-garou.
#[derive(Default)]
pub struct WereWolf {
    behaviors: Behaviors,
}

impl Role for WereWolf {
    fn card(&self) -> Card {
        Card::WereWolf
    }

    fn behaviors(&self) -> &Behaviors {
        let Self { behaviors } = self;
        behaviors
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        let Self { behaviors } = self;
        behaviors
    }
}

/// La petite fille.
#[derive(Default)]
pub struct LittleGirl {
    behaviors: Behaviors,
}

impl Role for LittleGirl {
    fn card(&self) -> Card {
        Card::LittleGirl
    }

    fn behaviors(&self) -> &Behaviors {
        let Self { behaviors } = self;
        behaviors
    }

    fn behaviors_mut(&mut self) -> &mut Behaviors {
        let Self { behaviors } = self;
        behaviors
    }
}

/// The exam's table:
///
/// - `Bulbizarre`, `Pikachu` and `Carapuce` are peasants;
/// - `Pixel` is the fortune teller;
/// - `Tyrion` and `Cersei` are werewolves;
/// - `Grogu` is the little girl.
pub fn exam_players() -> Players {
    [
        "Grogu",
        "Cersei",
        "Tyrion",
        "Pixel",
        "Carapuce",
        "Pikachu",
        "Bulbizarre",
    ]
    .into_iter()
    .map(|name| {
        let behaviors = Behaviors::default();
        let role: Box<dyn Role> = match name {
            "Pixel" => Box::new(FortuneTeller { behaviors }),
            "Tyrion" | "Cersei" => Box::new(WereWolf { behaviors }),
            "Grogu" => Box::new(LittleGirl { behaviors }),
            _ => Box::new(Peasant { behaviors }),
        };
        (name.to_owned(), role)
    })
    .collect()
}
