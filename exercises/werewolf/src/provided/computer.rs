//! The computer's players. They are given only the events that their own seat has seen, so they
//! cannot cheat.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Ask, Card, Dice, Event, Question, Seat};

/// The card of `seat`, as far as someone who has seen `events` knows.
pub fn known_card(events: &[Event], seat: Seat) -> Option<Card> {
    events.iter().find_map(|event| match *event {
        Event::Learned(who, card) | Event::Devoured(who, card) | Event::Eliminated(who, card) => {
            (who == seat).then_some(card)
        }
        _ => None,
    })
}

/// The answer of the player at `me`, who has seen `events`.
pub fn answer(me: Seat, events: &[Event], question: &Question, dice: &mut Dice) -> Option<Seat> {
    let is_wolf = |seat| known_card(events, seat) == Some(Card::WereWolf);
    let has_accused_a_wolf = |seat| {
        let about_a_wolf =
            |event: &Event| matches!(*event, Event::Accused(by, of) if by == seat && is_wolf(of));
        events.iter().any(about_a_wolf)
    };
    let wish = |seat: Seat| match (question.ask, known_card(events, seat)) {
        (Ask::Look, known) => i32::from(known.is_none()),
        (Ask::Hunt, _) => i32::from(has_accused_a_wolf(seat)),
        (_, Some(_)) if is_wolf(seat) == is_wolf(me) => i32::MIN,
        (_, Some(Card::WereWolf)) => i32::MAX,
        _ => suspicion(events, seat),
    };
    let seats: Vec<Seat> = question.choices.iter().flatten().copied().collect();
    let strongest = seats.iter().map(|&seat| wish(seat)).max()?;
    let favourites: Vec<Seat> = seats
        .into_iter()
        .filter(|&seat| wish(seat) == strongest)
        .collect();
    let favourite = favourites.choose(dice).copied()?;
    let goes_ahead = match question.ask {
        Ask::Spy => dice.random_ratio(1, 2),
        // Wolves bluff now and then, or an accusation would be proof.
        Ask::Accuse if is_wolf(me) => dice.random_ratio(1, 4),
        Ask::Accuse => is_wolf(favourite),
        Ask::Look | Ask::Hunt | Ask::Vote => true,
    };
    goes_ahead.then_some(favourite)
}

/// How much the debates and the votes so far speak against `seat`.
fn suspicion(events: &[Event], seat: Seat) -> i32 {
    let is_wolf = |seat| known_card(events, seat).map(|card| card == Card::WereWolf);
    let weight = |event: &Event| match *event {
        Event::Accused(by, of) if of == seat => match is_wolf(by) {
            Some(true) => -4,
            Some(false) => 8,
            None => 3,
        },
        Event::Accused(by, of) if by == seat => {
            is_wolf(of).map_or(0, |right| if right { -4 } else { 6 })
        }
        Event::Voted(by, of) if by == seat => {
            is_wolf(of).map_or(0, |right| if right { -1 } else { 1 })
        }
        _ => 0,
    };
    events.iter().map(weight).sum()
}
