//! Roles have no fields and change nothing. Each answers a blow with a `Fate`, and one loop carries
//! it out. A role that has used its power becomes another role.

use crate::{Attack, Seat, UnknownRole};

type Card = &'static dyn Role;

#[derive(Clone, Copy)]
enum Blow {
    Bite,
    Ballot,
    Weapon,
}

enum Fate {
    Unharmed,
    Becomes(Card),
    Dies,
    /// Dies, and strikes the next living player that the function accepts.
    DiesAndStrikes(fn(Card) -> bool),
    DiesAndCurses,
}

trait Role {
    fn fate(&self, blow: Blow) -> Fate;

    fn is_villager(&self) -> bool {
        true
    }
}

struct Peasant;
struct WereWolf;
struct Idiot;
struct Hunter;
struct Knight;
struct Elder;
struct WoundedElder;

impl Role for Peasant {
    fn fate(&self, _: Blow) -> Fate {
        Fate::Dies
    }
}

impl Role for WereWolf {
    fn fate(&self, blow: Blow) -> Fate {
        match blow {
            Blow::Bite => Fate::Unharmed,
            Blow::Ballot | Blow::Weapon => Fate::Dies,
        }
    }

    fn is_villager(&self) -> bool {
        false
    }
}

impl Role for Idiot {
    fn fate(&self, blow: Blow) -> Fate {
        match blow {
            Blow::Ballot => Fate::Becomes(&Peasant),
            Blow::Bite | Blow::Weapon => Fate::Dies,
        }
    }
}

impl Role for Hunter {
    fn fate(&self, _: Blow) -> Fate {
        Fate::DiesAndStrikes(|_| true)
    }
}

impl Role for Knight {
    fn fate(&self, blow: Blow) -> Fate {
        match blow {
            Blow::Bite => Fate::DiesAndStrikes(|card| !card.is_villager()),
            Blow::Ballot | Blow::Weapon => Fate::Dies,
        }
    }
}

impl Role for Elder {
    fn fate(&self, blow: Blow) -> Fate {
        match blow {
            Blow::Bite => Fate::Becomes(&WoundedElder),
            Blow::Ballot | Blow::Weapon => Fate::DiesAndCurses,
        }
    }
}

impl Role for WoundedElder {
    fn fate(&self, blow: Blow) -> Fate {
        match blow {
            Blow::Bite => Fate::Dies,
            Blow::Ballot | Blow::Weapon => Fate::DiesAndCurses,
        }
    }
}

const DECK: [(&str, Card); 6] = [
    ("peasant", &Peasant),
    ("werewolf", &WereWolf),
    ("idiot", &Idiot),
    ("hunter", &Hunter),
    ("knight", &Knight),
    ("elder", &Elder),
];

fn deal(name: &str) -> Result<Card, UnknownRole> {
    DECK.into_iter()
        .find(|&(known, _)| known == name)
        .map(|(_, card)| card)
        .ok_or_else(|| UnknownRole(name.to_string()))
}

pub fn death_toll(names: &[&str], attacks: &[Attack]) -> Result<Vec<Seat>, UnknownRole> {
    let cards: Result<Vec<Card>, _> = names.iter().map(|name| deal(name)).collect();
    let mut cards = cards?;
    let mut dead = Vec::new();
    // A stack, so that a shot lands before the next attack.
    let mut blows: Vec<(Seat, Blow)> = attacks.iter().rev().map(first_blow).collect();
    while let Some((seat, blow)) = blows.pop() {
        if dead.contains(&seat) {
            continue;
        }
        match cards[seat.0].fate(blow) {
            Fate::Unharmed => {}
            Fate::Becomes(card) => cards[seat.0] = card,
            Fate::Dies => dead.push(seat),
            Fate::DiesAndStrikes(is_target) => {
                dead.push(seat);
                let mut others = (1..cards.len()).map(|step| Seat((seat.0 + step) % cards.len()));
                if let Some(target) = others.find(|at| !dead.contains(at) && is_target(cards[at.0]))
                {
                    blows.push((target, Blow::Weapon));
                }
            }
            Fate::DiesAndCurses => {
                dead.push(seat);
                for card in cards.iter_mut().filter(|card| card.is_villager()) {
                    *card = &Peasant;
                }
            }
        }
    }
    Ok(dead)
}

fn first_blow(attack: &Attack) -> (Seat, Blow) {
    match *attack {
        Attack::Wolves(seat) => (seat, Blow::Bite),
        Attack::Vote(seat) => (seat, Blow::Ballot),
    }
}
