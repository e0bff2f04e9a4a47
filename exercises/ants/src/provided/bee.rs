use std::fmt;

use super::{Log, PlaceId};

/// Names one bee for the whole game. It stays valid, and harmless, after that bee has died.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BeeId(pub(super) usize);

/// What a bee does with its action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BeeAction {
    /// Takes this much armor off the outer ant in its place.
    Sting(u32),
    /// Moves one place towards the queen.
    Fly,
}

/// What makes one kind of bee differ from another.
pub trait BeeKind {
    /// Its name in the log: one word, in lower case.
    fn name(&self) -> &'static str;

    /// Its letter on the screen.
    fn symbol(&self) -> char;

    /// Chooses its action, knowing whether an ant blocks its way. The colony carries it out.
    fn decide(&mut self, is_blocked: bool) -> BeeAction {
        if is_blocked {
            BeeAction::Sting(1)
        } else {
            BeeAction::Fly
        }
    }

    /// Called after `decide`, and before the colony carries out `_action`. The bee may write a line
    /// or draw a shot.
    fn announce(&mut self, _action: BeeAction, _here: PlaceId, _log: &mut Log) {}
}

/// The ordinary bee.
pub struct HoneyBee;

impl BeeKind for HoneyBee {
    fn name(&self) -> &'static str {
        "bee"
    }

    fn symbol(&self) -> char {
        'B'
    }
}

/// How slowed a bee is. Step 14 gives these their meaning.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Slow {
    /// For how many more of its turns.
    pub turns_left: u32,
    /// How many actions it has skipped in a row.
    pub skips: u32,
}

/// One bee.
pub struct Bee {
    /// At 0 it is dead. Lower it with `Colony::hurt_bee`, which also takes a dead bee away.
    pub armor: u32,
    /// Its behaviour.
    pub kind: Box<dyn BeeKind>,
    /// See step 14.
    pub slow: Slow,
    /// How many of its coming actions are cancelled. See step 15.
    pub stuns: u32,
}

impl Bee {
    /// A bee that is neither slowed nor stunned.
    pub fn new(kind: impl BeeKind + 'static, armor: u32) -> Self {
        Self {
            armor,
            kind: Box::new(kind),
            slow: Slow::default(),
            stuns: 0,
        }
    }
}

impl fmt::Debug for Bee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(self.kind.name())
            .field("armor", &self.armor)
            .field("slow", &self.slow)
            .field("stuns", &self.stuns)
            .finish()
    }
}
