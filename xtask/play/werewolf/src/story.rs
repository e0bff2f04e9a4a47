//! A game's events, in words.

use play_console::tr;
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

pub fn name(game: &Game, seat: Seat) -> String {
    if seat == game.person() {
        tr!("You")
    } else {
        NAMES
            .get(seat.0)
            .map_or_else(|| tr!("A stranger"), ToString::to_string)
    }
}

pub fn role(card: Card) -> String {
    match card {
        Card::Peasant => tr!("peasant"),
        Card::FortuneTeller => tr!("fortune teller"),
        Card::WereWolf => tr!("werewolf"),
        Card::LittleGirl => tr!("little girl"),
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
            tr!("Your card: {role}.", role = role(card)).bold()
        }
        Event::Learned(seat, card) => tr!(
            "Secret: {name}'s card is {role}.",
            name = who(seat),
            role = role(card)
        )
        .magenta(),
        Event::Devoured(seat, card) => tr!(
            "Eaten in the night: {name} ({role}).",
            name = who(seat),
            role = role(card)
        )
        .red()
        .bold(),
        Event::Accused(by, of) if by == game.person() => {
            tr!("You accused {suspect}.", suspect = who(of)).yellow()
        }
        Event::Accused(by, of) if of == game.person() => {
            tr!("{accuser} accused you.", accuser = who(by)).yellow()
        }
        Event::Accused(by, of) => tr!(
            "{accuser} accused {suspect}.",
            accuser = who(by),
            suspect = who(of)
        )
        .yellow(),
        Event::Tied => tr!("A tie. The village votes again, among the tied.").into(),
        Event::Spared => tr!("Another tie. Nobody is eliminated.").bold(),
        Event::Eliminated(seat, card) => tr!(
            "Eliminated: {name} ({role}).",
            name = who(seat),
            role = role(card)
        )
        .red()
        .bold(),
        Event::Won(Camp::Village) => tr!("The last wolf is gone: the village wins.")
            .green()
            .bold(),
        Event::Won(Camp::Wolves) => tr!("Only wolves are left: the wolves win.").green().bold(),
    };
    vec![line.into()]
}

fn tally(game: &Game, ballots: &[Event]) -> Vec<Line<'static>> {
    let voter = |seat| match seat == game.person() {
        true => tr!("you"),
        false => name(game, seat),
    };
    let voters = |target: Seat| {
        let names = ballots.iter().filter_map(|ballot| match *ballot {
            Event::Voted(by, against) if against == target => Some(voter(by)),
            _ => None,
        });
        (target, names.collect::<Vec<_>>())
    };
    let mut rows: Vec<_> = game.village().seats().into_iter().map(voters).collect();
    rows.retain(|(_, voters)| !voters.is_empty());
    rows.sort_by_key(|(_, voters)| std::cmp::Reverse(voters.len()));
    let line = |(target, voters): (Seat, Vec<String>)| {
        let (count, voters) = (voters.len(), voters.join(", "));
        Line::from(if target == game.person() {
            tr!(
                "{count} against you: {voters}",
                count = count,
                voters = voters
            )
        } else {
            tr!(
                "{count} against {suspect}: {voters}",
                count = count,
                suspect = name(game, target),
                voters = voters
            )
        })
    };
    rows.into_iter().map(line).collect()
}
