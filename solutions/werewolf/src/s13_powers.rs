//! Step 13, bonus: from a `match` on names to a trait. The design is yours.
//!
//! Chapter: docs/src/werewolf/s13_powers.md
//! Check:   cargo xtask check werewolf/powers

use crate::{Attack, Seat, UnknownRole};

/// The seats of those who die in `attacks`, in the order of their deaths. `names` has the name of
/// each seat's role, and the first name that is no role gives an error.
///
/// It does what `old_death_toll` does, and also knows the elder. The chapter has the rules.
pub fn death_toll(names: &[&str], attacks: &[Attack]) -> Result<Vec<Seat>, UnknownRole> {
    // BEGIN ANSWER
    let mut table = Table::new(names)?;
    for &attack in attacks {
        match attack {
            Attack::Wolves(seat) => table.strike(seat, Cause::Wolves),
            Attack::Vote(seat) => table.strike(seat, Cause::Vote),
        }
    }
    Ok(table.dead)
    // STUB todo!("design a trait for the roles, and play the attacks with it")
    // END ANSWER
}
// BEGIN ANSWER

/// The only place that knows the roles' names.
fn power_named(name: &str) -> Result<Box<dyn Power>, UnknownRole> {
    Ok(match name {
        "peasant" => Box::new(Peasant),
        "werewolf" => Box::new(WereWolf),
        "idiot" => Box::new(Idiot { is_pardoned: false }),
        "hunter" => Box::new(Hunter),
        "knight" => Box::new(Knight),
        "elder" => Box::new(Elder { is_wounded: false }),
        _ => return Err(UnknownRole(name.to_string())),
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Wolves,
    Vote,
    Shot,
    Sword,
}

/// What a role changes in the rules. By default, nothing.
trait Power {
    fn is_wolf(&self) -> bool {
        false
    }

    /// Whether the player lives through this blow, which may use the power up.
    fn survives(&mut self, _cause: Cause) -> bool {
        false
    }

    /// What follows the death of the player, who has already left `table`.
    fn on_death(&self, _seat: Seat, _cause: Cause, _table: &mut Table) {}
}

struct Table {
    /// A dead player's seat is empty.
    players: Vec<Option<Box<dyn Power>>>,
    dead: Vec<Seat>,
}

impl Table {
    fn new(names: &[&str]) -> Result<Self, UnknownRole> {
        let mut players = Vec::new();
        for name in names {
            players.push(Some(power_named(name)?));
        }
        Ok(Self {
            players,
            dead: Vec::new(),
        })
    }

    fn strike(&mut self, seat: Seat, cause: Cause) {
        // Once the power is out of the table, it can borrow the whole table.
        if let Some(power) = self.players[seat.0].take_if(|power| !power.survives(cause)) {
            self.dead.push(seat);
            power.on_death(seat, cause, self);
        }
    }

    /// The first living player who `is_wanted`, going round the table from the empty `seat`.
    fn next_after(&self, seat: Seat, is_wanted: impl Fn(&dyn Power) -> bool) -> Option<Seat> {
        (seat.0..self.players.len())
            .chain(0..seat.0)
            .find(|&index| self.players[index].as_deref().is_some_and(&is_wanted))
            .map(Seat)
    }

    fn take_the_villagers_powers(&mut self) {
        for power in self.players.iter_mut().flatten() {
            if !power.is_wolf() {
                *power = Box::new(Peasant);
            }
        }
    }
}

struct Peasant;

impl Power for Peasant {}

struct WereWolf;

impl Power for WereWolf {
    fn is_wolf(&self) -> bool {
        true
    }

    fn survives(&mut self, cause: Cause) -> bool {
        cause == Cause::Wolves
    }
}

struct Idiot {
    is_pardoned: bool,
}

impl Power for Idiot {
    fn survives(&mut self, cause: Cause) -> bool {
        let survives = cause == Cause::Vote && !self.is_pardoned;
        self.is_pardoned |= survives;
        survives
    }
}

struct Hunter;

impl Power for Hunter {
    fn on_death(&self, seat: Seat, _cause: Cause, table: &mut Table) {
        if let Some(target) = table.next_after(seat, |_| true) {
            table.strike(target, Cause::Shot);
        }
    }
}

struct Knight;

impl Power for Knight {
    fn on_death(&self, seat: Seat, cause: Cause, table: &mut Table) {
        if cause == Cause::Wolves
            && let Some(wolf) = table.next_after(seat, |power| power.is_wolf())
        {
            table.strike(wolf, Cause::Sword);
        }
    }
}

struct Elder {
    is_wounded: bool,
}

impl Power for Elder {
    fn survives(&mut self, cause: Cause) -> bool {
        let survives = cause == Cause::Wolves && !self.is_wounded;
        self.is_wounded |= survives;
        survives
    }

    fn on_death(&self, _seat: Seat, cause: Cause, table: &mut Table) {
        if cause != Cause::Wolves {
            table.take_the_villagers_powers();
        }
    }
}
// END ANSWER
