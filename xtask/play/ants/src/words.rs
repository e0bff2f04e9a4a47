//! The game, in words.

use ants::{Event, Game, Move, Place, Refusal, Terrain};
use ratatui::style::Stylize;
use ratatui::text::Span;

pub fn refused(chosen: Move, refusal: Refusal) -> String {
    match chosen {
        Move::Deploy(name, place) => format!("no {name} at {place}: {refusal}"),
        Move::Remove(place) => format!("no removal at {place}: {refusal}"),
    }
}

/// An event's line in the log. Leaves are drawn instead.
pub fn told(event: Event) -> Option<Span<'static>> {
    Some(match event {
        Event::BeeEntered(name, at) => format!("a {name} enters tunnel {}", at.tunnel).yellow(),
        Event::BeeDied(name, at) => format!("a {name} falls at {at}").green(),
        Event::BeeGotThrough(name, at) => {
            format!("a {name} reaches the queen by tunnel {}", at.tunnel)
                .red()
                .bold()
        }
        Event::BeeStunned(_, at) => format!("a bee is stunned at {at}").into(),
        Event::Deployed(name, at) => format!("{name} deployed at {at}").into(),
        Event::Removed(name, at) => format!("{name} removed from {at}").into(),
        Event::Stung(name, at) => format!("{name} stung at {at}").into(),
        Event::AntDied(name, at) => format!("{name} dies at {at}").red(),
        Event::Leaf { .. } => return None,
    })
}

/// All that a place holds.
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
