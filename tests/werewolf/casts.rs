//! Players, sentences, lists and villages for generated cases.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use werewolf::s06_behaviors::Behavior;
use werewolf::s07_role_attach::Behaviors;
use werewolf::{Card, Dice, Engine, Seat, Village};

use crate::support::{Extra, Labelled, VILLAGE_KEY, drawn, empty_engine};

pub const CARDS: [Card; 4] = [
    Card::Peasant,
    Card::FortuneTeller,
    Card::WereWolf,
    Card::LittleGirl,
];

/// Of several shapes, since a name is kept exactly as it is given.
const NAMES: &str = "Ada,Basile,Chloé,Élodie,Jean Valjean,Mère-Grand,d'Artagnan,R2D2,zorro,Zorro,X,\
    Pixel,Grogu,Tyrion,Cersei,Pikachu,Carapuce,Bulbizarre,Maximilien de Robespierre,Noé";

/// `count` different names, 20 at most, in any order.
pub fn any_names(count: usize, dice: &mut Dice) -> Vec<&'static str> {
    let mut names: Vec<&str> = NAMES.split(',').collect();
    names.shuffle(dice);
    names.truncate(count);
    names
}

pub fn any_name(dice: &mut Dice) -> &'static str {
    any_names(1, dice)[0]
}

/// `count` different names, each with any card.
pub fn any_seats(count: usize, dice: &mut Dice) -> Vec<(&'static str, Card)> {
    let mut seats = Vec::new();
    for name in any_names(count, dice) {
        seats.push((name, CARDS[dice.random_range(0..CARDS.len())]));
    }
    seats
}

/// `count` sentences for phases, some of which may be the same.
pub fn any_sentences(count: usize, dice: &mut Dice) -> Vec<&'static str> {
    let all = ["Minuit", "L'aube", "Midi", "il pleut", "Été : 8 h", "Chut."];
    (0..count).map(|_| *all.choose(dice).unwrap()).collect()
}

/// `count` slots of a list: each is a letter of its own, or `-` for a gap.
pub fn any_labels(count: usize, dice: &mut Dice) -> Vec<&'static str> {
    let letters = "abcdefghijklmnopqrstuvwxyz";
    let label = |slot: usize| match dice.random_ratio(2, 5) {
        true => "-",
        false => &letters[slot..=slot],
    };
    (0..count).map(label).collect()
}

/// The list that has received one `push` for each of `labels`.
pub fn pushed(labels: &[&'static str]) -> Behaviors {
    let mut list = Behaviors::default();
    for &label in labels {
        list.push((label != "-").then(|| Box::new(Labelled(label)) as Box<dyn Behavior>));
    }
    list
}

/// An engine with no phases, which has played `days` days, and at which `seats` say nothing.
pub fn engine_with(seats: &[(&str, Card)], days: u32) -> Engine {
    let mut engine = empty_engine();
    engine.days_played = days;
    for &(name, card) in seats {
        let role = Box::new(Extra::silent(card));
        engine.players.insert(name.to_string(), role);
    }
    engine
}

/// A village of `size` seats in any order. The players of `living` are alive, and those of `dead`
/// are dead. The other seats go to peasants and wolves, each alive with the chance `survival`.
pub fn any_village(
    size: usize,
    living: &[Card],
    dead: &[Card],
    survival: f64,
    dice: &mut Dice,
) -> Village {
    let mut seats: Vec<(Card, bool)> = living.iter().map(|&card| (card, true)).collect();
    seats.extend(dead.iter().map(|&card| (card, false)));
    while seats.len() < size {
        let card = match dice.random_ratio(1, 4) {
            true => Card::WereWolf,
            false => Card::Peasant,
        };
        seats.push((card, dice.random_bool(survival)));
    }
    seats.shuffle(dice);
    let mut village = Village::new(seats.iter().map(|&(card, _)| card).collect());
    for (index, (_, is_alive)) in seats.into_iter().enumerate() {
        if !is_alive {
            village.kill(Seat(index));
        }
    }
    village
}

/// The letters of `village` as it would be after the death of `seat`.
pub fn drawn_without(village: &Village, seat: Seat) -> String {
    let mut after = village.clone();
    after.kill(seat);
    drawn(&after)
}

/// Describes `village` to the student, with what else makes the situation.
pub fn in_village(village: &Village, situation: &str) -> String {
    format!("the village {}, {situation}; {VILLAGE_KEY}", drawn(village))
}
