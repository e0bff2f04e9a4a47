//! Step 17, bonus: a player written in code.
//!
//! Chapter: docs/src/ants/s17_strategy.md
//! Check:   cargo xtask check ants/strategy
//!
//! In each turn, a player is asked for a move again and again, until it answers
//! `None` or its move is refused. It may use the ants of steps 1 to 12.

use crate::{Food, Game, Move, PlaceId};

/// Wins the default game (1 tunnel, the `test` hive) with only `harvester` and `ninja`.
pub fn ninjas_only(game: &Game) -> Option<Move> {
    // Each harvester's turn and place. The last two go behind the bees.
    const HARVESTERS: [(u32, usize); 5] = [(0, 0), (2, 1), (3, 2), (4, 7), (5, 6)];
    for (turn, place) in HARVESTERS {
        let id = PlaceId { tunnel: 0, place };
        if game.turn().0 == turn && game.colony.contains(id) && game.colony.place(id).ant.is_none()
        {
            return Some(Move::Deploy("harvester", id));
        }
    }
    if game.colony.food() < Food(6) {
        return None;
    }
    for place in game.colony.places() {
        if place.bees.is_empty() {
            continue;
        }
        match &place.ant {
            None => return Some(Move::Deploy("ninja", place.id)),
            Some(ant) if ant.name() == "harvester" => return Some(Move::Remove(place.id)),
            Some(_) => {}
        }
    }
    None
}

/// Wins against the `insane` hive on 3 dry tunnels, in at least 10 games of 20.
pub fn against_insane(game: &Game) -> Option<Move> {
    // No throwers: harvesters at the back, and hungry or fire ants dropped among the bees.
    let layout = game.colony.layout();
    let food = game.colony.food();
    for place in 0..layout.length.min(4) {
        for tunnel in 0..layout.tunnels {
            let id = PlaceId { tunnel, place };
            let here = game.colony.place(id);
            if let Some(ant) = &here.ant {
                // A hungry ant that has eaten is in the way, and so is any ant but fire before a crowd.
                let is_spent = ant.name() == "hungry" && here.bees.is_empty();
                if is_spent || (ant.name() != "fire" && here.bees.len() > 2) {
                    return Some(Move::Remove(id));
                }
                continue;
            }
            match here.bees.len() {
                0 if place < 2 && food >= Food(2) && game.turn().0 < 15 => {
                    return Some(Move::Deploy("harvester", id));
                }
                0 => {}
                _ if food < Food(4) => return None,
                1 | 2 => return Some(Move::Deploy("hungry", id)),
                _ => return Some(Move::Deploy("fire", id)),
            }
        }
    }
    None
}
