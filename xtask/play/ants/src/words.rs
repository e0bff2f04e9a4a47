//! Text that describes the game's events, places and waves.

use ants::{Event, Game, Move, Outcome, Place, Refusal, Terrain};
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
        Move::Deploy(name, place) => format!("no {name} at {place}: {refusal}"),
        Move::Remove(place) => format!("no removal at {place}: {refusal}"),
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
            format!("a {name} enters tunnel {}", at.tunnel),
        ),
        Event::BeeDied(name, at) => (Tone::Gain, format!("a {name} falls at {at}")),
        Event::BeeGotThrough(name, at) => (
            Tone::Defeat,
            format!("a {name} reaches the queen by tunnel {}", at.tunnel),
        ),
        Event::BeeStunned(_, at) => (Tone::Plain, format!("a bee is stunned at {at}")),
        Event::Deployed(name, at) => (Tone::Plain, format!("{name} deployed at {at}")),
        Event::Removed(name, at) => (Tone::Plain, format!("{name} removed from {at}")),
        Event::Stung(name, at) => (Tone::Plain, format!("{name} stung at {at}")),
        Event::AntDied(name, at) => (Tone::Loss, format!("{name} dies at {at}")),
        Event::Leaf { .. } => return None,
    })
}

/// A one-line description of a place's terrain, ants and bees.
pub fn described(place: &Place) -> String {
    let mut parts = Vec::new();
    if place.terrain == Terrain::Water {
        parts.push("water".to_string());
    }
    for ant in std::iter::successors(place.ant.as_ref(), |ant| ant.inner()) {
        let boost = if ant.body.is_boosted { ", boosted" } else { "" };
        parts.push(format!(
            "{} (armor {}, damage {}{boost})",
            ant.name(),
            ant.body.armor,
            ant.body.damage
        ));
    }
    for (_, bee) in &place.bees {
        let slow = if bee.slow.turns_left > 0 {
            " slowed"
        } else {
            ""
        };
        let stun = if bee.stuns > 0 { " stunned" } else { "" };
        parts.push(format!("{} {}{slow}{stun}", bee.kind.name(), bee.armor));
    }
    format!(
        "{}: {}",
        place.id,
        if parts.is_empty() {
            "empty".to_string()
        } else {
            parts.join(", ")
        }
    )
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
        format!("turn {}: {}", turn.0, kinds.collect::<Vec<_>>().join("+"))
    });
    let mut waves: Vec<String> = waves.collect();
    if waves.len() > NEXT + 1 {
        waves.splice(NEXT..waves.len() - 1, ["…".to_string()]);
    }
    if waves.is_empty() {
        "none".to_string()
    } else {
        waves.join("  ")
    }
}
