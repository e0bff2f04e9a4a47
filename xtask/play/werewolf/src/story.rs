//! A game's events, in words.

use ratatui::style::Stylize;
use ratatui::text::Line;
use werewolf::s02_engine_loop::phases;
use werewolf::{Camp, Card, Event, Game, Phase, Seat};

const NAMES: [&str; 18] = [
    "Bulbizarre",
    "Pikachu",
    "Carapuce",
    "Pixel",
    "Tyrion",
    "Cersei",
    "Grogu",
    "Aliénor",
    "Basile",
    "Capucine",
    "Désiré",
    "Eulalie",
    "Firmin",
    "Gaspard",
    "Hortense",
    "Isidore",
    "Justine",
    "Léonie",
];

pub fn name(game: &Game, seat: Seat) -> &'static str {
    if seat == game.person() {
        "You"
    } else {
        NAMES.get(seat.0).unwrap_or(&"A stranger")
    }
}

pub fn role(card: Card) -> &'static str {
    match card {
        Card::Peasant => "peasant",
        Card::FortuneTeller => "fortune teller",
        Card::WereWolf => "werewolf",
        Card::LittleGirl => "little girl",
    }
}

/// The story so far, as the human player has seen it.
pub fn lines(game: &Game) -> Vec<Line<'static>> {
    let events = game.seen_by(game.person());
    let is_vote = |event: &Event| matches!(event, Event::Voted(..));
    let groups = events.chunk_by(|a, b| is_vote(a) && is_vote(b));
    groups.flat_map(|group| told(game, group)).collect()
}

/// The lines for `events`, which is one event or all the ballots of a vote.
fn told(game: &Game, events: &[Event]) -> Vec<Line<'static>> {
    let who = |seat| name(game, seat);
    let line = match events[0] {
        Event::Phase(phase) => {
            let sentence = Line::from(play_console::escape(phases()[phase.0]).cyan());
            let gap = (phase == Phase::DUSK).then(Line::default);
            return gap.into_iter().chain([sentence]).collect();
        }
        Event::Voted(..) => return tally(game, events),
        Event::Learned(seat, card) if seat == game.person() => {
            format!("Your card: {}.", role(card)).bold()
        }
        Event::Learned(seat, card) => {
            format!("Secret: {}'s card is {}.", who(seat), role(card)).magenta()
        }
        Event::Devoured(seat, card) => {
            format!("Eaten in the night: {} ({}).", who(seat), role(card))
                .red()
                .bold()
        }
        Event::Accused(by, of) => {
            format!("{} accused {}.", who(by), who(of).replace("You", "you")).yellow()
        }
        Event::Tied => "A tie. The village votes again, among the tied.".into(),
        Event::Spared => "Another tie. Nobody is eliminated.".bold(),
        Event::Eliminated(seat, card) => format!("Eliminated: {} ({}).", who(seat), role(card))
            .red()
            .bold(),
        Event::Won(Camp::Village) => "The last wolf is gone: the village wins.".green().bold(),
        Event::Won(Camp::Wolves) => "Only wolves are left: the wolves win.".green().bold(),
    };
    vec![line.into()]
}

fn tally(game: &Game, ballots: &[Event]) -> Vec<Line<'static>> {
    let voters = |target: Seat| {
        let names = ballots.iter().filter_map(|ballot| match *ballot {
            Event::Voted(by, against) if against == target => Some(name(game, by)),
            _ => None,
        });
        (target, names.collect::<Vec<_>>())
    };
    let mut rows: Vec<_> = game.village().seats().into_iter().map(voters).collect();
    rows.retain(|(_, voters)| !voters.is_empty());
    rows.sort_by_key(|(_, voters)| std::cmp::Reverse(voters.len()));
    let line = |(target, voters): (Seat, Vec<&str>)| {
        let text = format!(
            "{} against {}: {}",
            voters.len(),
            name(game, target),
            voters.join(", ")
        );
        Line::from(text.replace("You", "you"))
    };
    rows.into_iter().map(line).collect()
}
