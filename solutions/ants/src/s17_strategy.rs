//! Step 17, bonus: a player written in code.
//!
//! Chapter: docs/src/ants/s17_strategy.md
//! Check:   cargo xtask check ants/strategy
//!
//! In each turn, a player is asked for a move again and again, until it answers
//! `None` or its move is refused. It may use the ants of steps 1 to 12.

// BEGIN ANSWER
use crate::{Food, Game, Move, Place, Turn};
// STUB // Add what you need to the `use` line, such as `PlaceId`.
// STUB use crate::{Game, Move};
// END ANSWER
// BEGIN ANSWER

const NINJA_COST: Food = Food(6);
/// How many places, from the queen, get a harvester in the first challenge.
const FARM_LENGTH: usize = 5;
/// After this turn, food is saved for ninjas.
const LAST_PLANTING: Turn = Turn(5);

/// What a hungry ant or a fire ant costs.
const WEAPON_COST: Food = Food(4);
/// Bees are attacked when they reach this place.
const STRIKE_PLACE: usize = 2;
const LAST_WAVE: Turn = Turn(15);
// END ANSWER

/// Wins the default game (1 tunnel, the `test` hive) with only `harvester` and `ninja`.
pub fn ninjas_only(game: &Game) -> Option<Move> {
    // BEGIN ANSWER
    let places = game.colony.places();
    let leader = places.iter().find(|place| !place.bees.is_empty());
    // A ninja goes under the leading bee, in place of the harvester that it was about to sting.
    if let Some(place) = leader
        && place.id.place < FARM_LENGTH
        && game.colony.food() >= NINJA_COST
    {
        return make_room_for("ninja", place);
    }
    let free = places[..FARM_LENGTH]
        .iter()
        .find(|place| place.ant.is_none())?;
    (game.turn() <= LAST_PLANTING).then_some(Move::Deploy("harvester", free.id))
    // STUB todo!("choose the next move")
    // END ANSWER
}

/// Wins against the `insane` hive on 3 dry tunnels, in at least 10 games of 20.
pub fn against_insane(game: &Game) -> Option<Move> {
    // BEGIN ANSWER
    let mut places: Vec<&Place> = game.colony.places().iter().collect();
    places.sort_by_key(|place| place.id.place);
    // Bees are left alone for as long as is safe: food spent on harvesters first pays for more.
    for place in &places {
        let is_urgent = place.id.place <= STRIKE_PLACE || game.turn() >= LAST_WAVE;
        if is_urgent
            && !place.bees.is_empty()
            && game.colony.food() >= WEAPON_COST
            && let Some(chosen) = strike(place)
        {
            return Some(chosen);
        }
    }
    let free = places
        .iter()
        .find(|place| place.ant.is_none() && place.bees.is_empty())?;
    (game.turn() < LAST_WAVE).then_some(Move::Deploy("harvester", free.id))
    // STUB todo!("choose the next move")
    // END ANSWER
}
// BEGIN ANSWER

/// An ant that is put right among the bees acts before they do.
fn strike(place: &Place) -> Option<Move> {
    let weapon = if place.bees.len() == 1 {
        "hungry"
    } else {
        "fire"
    };
    make_room_for(weapon, place)
}

/// Deploys `name`, after removing a harvester that is in the way.
fn make_room_for(name: &'static str, place: &Place) -> Option<Move> {
    match &place.ant {
        None => Some(Move::Deploy(name, place.id)),
        Some(ant) if ant.name() == "harvester" => Some(Move::Remove(place.id)),
        Some(_) => None,
    }
}
// END ANSWER
