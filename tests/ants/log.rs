//! What students' own insects add to the log, with the examples of the book.

// The examples are written for a file of the track, where `crate` is the track.
use ants::notation::{at, drawn, game};
use ants::{
    AntKind, Bee, BeeAction, BeeKind, Context, Event, Food, Game, Log, LogEntry, PlaceId, Profile,
    Rules, Shot, maker,
};

#[path = "../../docs/src/ants/archer.rs"]
mod archer;
#[path = "../../docs/src/ants/singer.rs"]
mod singer;

fn archer_against_a_bee() -> Game {
    game("archer | . | B1", Rules::BASIC, &[maker::<archer::Archer>])
}

fn log_of_a_turn(game: &mut Game) -> Vec<LogEntry> {
    game.colony.log.take_entries();
    game.end_turn();
    game.colony.log.take_entries()
}

fn shot(from: usize, to: usize, symbol: char) -> LogEntry {
    let (from, to) = (at(from), at(to));
    LogEntry::Shot(Shot { from, to, symbol })
}

#[test]
fn an_ants_line_and_shot_stand_in_order_among_the_events() {
    assert_eq!(
        log_of_a_turn(&mut archer_against_a_bee()),
        [
            LogEntry::Line("an arrow flies to tunnel 0, place 2".into()),
            shot(0, 2, '>'),
            LogEntry::Event(Event::BeeDied("bee", at(2))),
        ]
    );
}

#[test]
fn a_bee_announces_from_where_it_starts_unless_it_loses_its_action() {
    let mut game = game(". | . | .", Rules::BASIC.with_stun(), &[]);
    let mut bee = Bee::new(singer::Singer, 1);
    bee.stuns = 1;
    game.colony.add_bee(at(2), bee);
    let stunned = log_of_a_turn(&mut game);
    assert!(
        matches!(stunned[..], [LogEntry::Event(Event::BeeStunned(..))]),
        "{stunned:?}"
    );
    assert_eq!(
        log_of_a_turn(&mut game),
        [LogEntry::Line("la la la".into()), shot(2, 0, '♪')]
    );
    assert_eq!(drawn(&game.colony), ". | S1 | .");
}

/// Answers and hidden tests may copy an event, and may match on these enums with no `_` arm.
#[test]
fn the_events_and_the_actions_keep_their_variants() {
    let mut game = archer_against_a_bee();
    game.end_turn();
    let events = game.colony.take_events();
    let places = events.iter().copied().map(|event| match event {
        Event::BeeEntered(_, at)
        | Event::BeeDied(_, at)
        | Event::BeeGotThrough(_, at)
        | Event::BeeStunned(_, at)
        | Event::Deployed(_, at)
        | Event::Removed(_, at)
        | Event::Stung(_, at)
        | Event::AntDied(_, at)
        | Event::Leaf { from: _, to: at } => at.place,
    });
    assert_eq!(places.collect::<Vec<_>>(), [0, 2, 2]);
    let damage = match singer::Singer.decide(true) {
        BeeAction::Sting(damage) => damage,
        BeeAction::Fly => 0,
    };
    assert_eq!(damage, 1);
}
