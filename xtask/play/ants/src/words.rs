//! Text that describes the game's events, places and waves.

use ants::{Ant, Bee, Event, Game, Move, Outcome, Place, Refusal, Terrain};
use play_console::tr;
use serde::Serialize;

/// The outcome as `--json` and the web page spell it.
pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "won",
        Outcome::Lost => "lost",
        Outcome::Unfinished => "unfinished",
    }
}

pub fn refused(chosen: Move, refusal: Refusal) -> String {
    match chosen {
        Move::Deploy(name, place) => tr!(
            "no {ant} at {place}: {reason}",
            ant = name,
            place = place,
            reason = play_console::translated(&refusal.to_string())
        ),
        Move::Remove(place) => tr!(
            "no removal at {place}: {reason}",
            place = place,
            reason = play_console::translated(&refusal.to_string())
        ),
    }
}

/// What kind of news a line of the log is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Warning,
    Gain,
    Loss,
    Defeat,
    /// A move of the script that the rules refused.
    Refusal,
    /// What an insect wrote itself.
    Insect,
}

/// An event's line in the log. A thrown leaf has none, since it is drawn instead.
pub fn told(event: Event) -> Option<(Tone, String)> {
    Some(match event {
        Event::BeeEntered(name, at) => (
            Tone::Warning,
            tr!(
                "a {bee} enters tunnel {tunnel}",
                bee = name,
                tunnel = at.tunnel
            ),
        ),
        Event::BeeDied(name, at) => (
            Tone::Gain,
            tr!("a {bee} falls at {place}", bee = name, place = at),
        ),
        Event::BeeGotThrough(name, at) => (
            Tone::Defeat,
            tr!(
                "a {bee} reaches the queen by tunnel {tunnel}",
                bee = name,
                tunnel = at.tunnel
            ),
        ),
        Event::BeeStunned(_, at) => (Tone::Plain, tr!("a bee is stunned at {place}", place = at)),
        Event::Deployed(name, at) => (
            Tone::Plain,
            tr!("{ant} deployed at {place}", ant = name, place = at),
        ),
        Event::Removed(name, at) => (
            Tone::Plain,
            tr!("{ant} removed from {place}", ant = name, place = at),
        ),
        Event::Stung(name, at) => (
            Tone::Plain,
            tr!("{ant} stung at {place}", ant = name, place = at),
        ),
        Event::AntDied(name, at) => (
            Tone::Loss,
            tr!("{ant} dies at {place}", ant = name, place = at),
        ),
        Event::Leaf { .. } => return None,
    })
}

/// A one-line description of a place's terrain, ants and bees.
pub fn described(place: &Place) -> String {
    let mut parts = Vec::new();
    if place.terrain == Terrain::Water {
        parts.push(tr!("water"));
    }
    let ants = std::iter::successors(place.ant.as_ref(), |ant| ant.inner());
    parts.extend(ants.map(described_ant));
    parts.extend(place.bees.iter().map(|(_, bee)| described_bee(bee)));
    if parts.is_empty() {
        tr!("{place}: empty", place = place.id)
    } else {
        tr!(
            "{place}: {contents}",
            place = place.id,
            contents = parts.join(", ")
        )
    }
}

fn described_ant(ant: &Ant) -> String {
    let (name, armor, damage) = (ant.name(), ant.body.armor, ant.body.damage);
    if ant.body.is_boosted {
        tr!(
            "{ant} (armor {armor}, damage {damage}, boosted)",
            ant = name,
            armor = armor,
            damage = damage
        )
    } else {
        tr!(
            "{ant} (armor {armor}, damage {damage})",
            ant = name,
            armor = armor,
            damage = damage
        )
    }
}

fn described_bee(bee: &Bee) -> String {
    let (name, armor) = (bee.kind.name(), bee.armor);
    match (bee.slow.turns_left > 0, bee.stuns > 0) {
        (false, false) => tr!("{bee} {armor}", bee = name, armor = armor),
        (true, false) => tr!("{bee} {armor} slowed", bee = name, armor = armor),
        (false, true) => tr!("{bee} {armor} stunned", bee = name, armor = armor),
        (true, true) => tr!("{bee} {armor} slowed stunned", bee = name, armor = armor),
    }
}

/// The next few waves, and the last.
pub fn waves(game: &Game) -> String {
    const NEXT: usize = 4;
    let waves = game.hive().waves().map(|(turn, bees)| {
        let mut symbols: Vec<char> = bees.iter().map(|bee| bee.kind.symbol()).collect();
        symbols.sort();
        let kinds = symbols
            .chunk_by(|a, b| a == b)
            .map(|same| format!("{}{}", same.len(), same[0]));
        let bees = kinds.collect::<Vec<_>>().join("+");
        tr!("turn {turn}: {bees}", turn = turn.0, bees = bees)
    });
    let mut waves: Vec<String> = waves.collect();
    if waves.len() > NEXT + 1 {
        waves.splice(NEXT..waves.len() - 1, ["…".to_string()]);
    }
    if waves.is_empty() {
        tr!("none")
    } else {
        waves.join("  ")
    }
}
