use std::fmt;

use super::{Colony, Context, Food, Place, PlaceId, Refusal};
use crate::s09_containing::Containing;
use crate::s12_queen_rules::QueenPlace;

/// The numbers with which every ant of a kind starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Profile {
    /// Its name in the palette and in scripts: one word, in lower case.
    pub name: &'static str,
    /// Its letter on the screen.
    pub symbol: char,
    /// What deploying one takes.
    pub cost: Food,
    /// How many stings it takes to kill it.
    pub armor: u32,
    /// What it takes off a bee's armor.
    pub damage: u32,
}

/// The part of an ant that the game changes, whatever its kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Body {
    /// At 0, the ant is dead.
    pub armor: u32,
    /// What it now takes off a bee's armor.
    pub damage: u32,
    /// Whether a queen has doubled that.
    pub is_boosted: bool,
}

/// What makes one kind of ant differ from another. The core knows ants only through this trait.
pub trait AntKind {
    /// Its name, symbol, cost, armor and damage.
    fn profile(&self) -> Profile;

    /// What it does, once a turn.
    fn action(&mut self, context: &mut Context);

    /// What it does when its armor reaches 0. This is not called when the player removes it.
    fn on_death(&mut self, _context: &mut Context) {}

    /// Whether it may stand in water. Step 6 makes the game ask.
    fn is_watersafe(&self) -> bool {
        false
    }

    /// Whether bees stop to sting it. Step 8 makes the game ask.
    fn blocks_path(&self) -> bool {
        true
    }

    /// Its room for another ant, if it has one. Step 9 makes the game ask.
    fn container(&self) -> Option<&dyn Containing> {
        None
    }

    /// The same room, as a mutable reference.
    fn container_mut(&mut self) -> Option<&mut dyn Containing> {
        None
    }

    /// Asked before it is deployed on `_place`: refuses, or gives the queen's place as it will
    /// be afterwards. The colony keeps that only if the deployment succeeds.
    fn on_deploy(&self, _place: &Place, queen_place: QueenPlace) -> Result<QueenPlace, Refusal> {
        Ok(queen_place)
    }

    /// Whether the player may remove it from `_here`.
    fn is_removable(&self, _here: PlaceId, _colony: &Colony) -> bool {
        true
    }
}

/// A function that makes an ant of one kind, such as `maker::<ThrowerAnt>`.
pub type AntMaker = fn() -> Ant;

/// Makes an ant of the kind `K`.
pub fn maker<K: AntKind + Default + 'static>() -> Ant {
    let kind = K::default();
    let Profile { armor, damage, .. } = kind.profile();
    Ant {
        body: Body {
            armor,
            damage,
            is_boosted: false,
        },
        kind: Box::new(kind),
    }
}

/// One ant. Its two parts are separate fields, so that both can be borrowed at once.
pub struct Ant {
    /// Its armor and damage.
    pub body: Body,
    /// Its behaviour, and whatever that needs to remember.
    pub kind: Box<dyn AntKind>,
}

impl Ant {
    /// The name of its kind.
    pub fn name(&self) -> &'static str {
        self.kind.profile().name
    }

    /// The ant that it contains, if any.
    pub fn inner(&self) -> Option<&Ant> {
        self.kind.container()?.contained()
    }

    /// Makes it take its action at `here`.
    pub fn act(&mut self, here: PlaceId, colony: &mut Colony) {
        self.kind.action(&mut Context {
            me: &mut self.body,
            here,
            colony,
        });
    }
}

impl fmt::Debug for Ant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple(self.name());
        tuple.field(&self.body).field(&self.inner()).finish()
    }
}
