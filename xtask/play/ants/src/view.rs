//! The game's state as JSON for the web page. `web/types.js` declares the same types.

use std::collections::BTreeMap;

use ants::{Colour, Event, PlaceId};
use clap::ValueEnum;
use play_console::escape;
use serde::Serialize;

use crate::options::HiveName;
use crate::session::{LEAF, LogLine, Session};
use crate::{parts, words};

/// Limits that keep the page quick, since a student's ant may log and shoot any amount.
const MOST_LINES: usize = 200;
const MOST_SHOTS: usize = 300;

#[derive(Serialize)]
pub struct Game<'a> {
    setup: Setup<'a>,
    turn: u32,
    food: u32,
    bees_left: usize,
    outcome: Option<&'static str>,
    is_paused: bool,
    palette: Vec<Offer>,
    /// The ants that the palette lacks, each with its step.
    missing: Vec<(&'static str, &'static str)>,
    /// Each hive, with the step that it needs.
    hives: Vec<(String, Option<&'static str>)>,
    waves: Vec<Wave>,
    /// Every place, one tunnel after another.
    places: Vec<Place>,
    shots: Vec<Shot>,
    events: Vec<Happening>,
    log: &'a [LogLine],
}

#[derive(Serialize)]
struct Setup<'a> {
    hive: String,
    tunnels: usize,
    length: usize,
    moat: usize,
    food: u32,
    /// A string, since JavaScript's numbers have only 53 bits.
    seed: String,
    is_auto: bool,
    script: Option<&'a str>,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    name: &'static str,
    symbol: String,
}

#[derive(Serialize)]
struct Offer {
    kind: Kind,
    cost: u32,
    armor: u32,
    damage: u32,
}

#[derive(Serialize)]
struct Wave {
    turn: u32,
    bees: Vec<(Kind, usize)>,
}

#[derive(Serialize)]
struct Place {
    /// `fill` and `is_blue` come from the student's `ground`. The real terrain is not drawn.
    fill: String,
    is_blue: bool,
    ant: Option<Ant>,
    /// The ant as the student's `picture` draws it.
    picture: String,
    bees: Vec<Bee>,
    described: String,
}

#[derive(Serialize)]
struct Ant {
    kind: Kind,
    armor: u32,
    is_boosted: bool,
    inner: Option<Box<Ant>>,
}

#[derive(Serialize)]
struct Bee {
    id: String,
    kind: Kind,
    armor: u32,
    is_slowed: bool,
    is_stunned: bool,
}

/// A tunnel and a place.
type At = [usize; 2];

#[derive(Serialize)]
struct Shot {
    from: At,
    to: At,
    /// None for a leaf.
    symbol: Option<String>,
}

#[derive(Serialize)]
struct Happening {
    what: &'static str,
    name: &'static str,
    at: At,
}

impl<'a> Game<'a> {
    pub fn of(session: &'a Session) -> Self {
        let game = &session.game;
        let offer = |profile: ants::Profile| Offer {
            kind: Kind::new(profile.name, profile.symbol),
            cost: profile.cost.0,
            armor: profile.armor,
            damage: profile.damage,
        };
        let shot = |shot: &ants::Shot| Shot {
            from: at(shot.from),
            to: at(shot.to),
            symbol: (shot.symbol != LEAF).then(|| visible(shot.symbol)),
        };
        let hive = |&hive: &HiveName| (hive.to_string(), parts::step_of(hive));
        let places = game.colony.places().iter();
        Self {
            setup: Setup::of(session),
            turn: game.turn().0,
            food: game.colony.food().0,
            bees_left: game.bees_left(),
            outcome: game.outcome().map(words::outcome),
            is_paused: session.is_paused,
            palette: game.catalogue().profiles().map(offer).collect(),
            missing: parts::missing(game.catalogue()),
            hives: HiveName::value_variants().iter().map(hive).collect(),
            waves: game.hive().waves().map(Wave::of).collect(),
            places: places.map(|place| Place::of(place, session)).collect(),
            shots: session.shots.iter().take(MOST_SHOTS).map(shot).collect(),
            events: session.events.iter().filter_map(Happening::of).collect(),
            log: session.latest_lines(MOST_LINES),
        }
    }
}

impl<'a> Setup<'a> {
    fn of(Session { plan, .. }: &'a Session) -> Self {
        let layout = plan.setup.layout;
        Self {
            hive: plan.setup.hive.to_string(),
            tunnels: layout.tunnels,
            length: layout.length,
            moat: layout.moat,
            food: layout.food.0,
            seed: plan.setup.seed.to_string(),
            is_auto: plan.is_auto,
            script: plan.script.as_ref().map(|script| script.name.as_str()),
        }
    }
}

impl Kind {
    fn new(name: &'static str, symbol: char) -> Self {
        let symbol = visible(symbol);
        Self { name, symbol }
    }

    fn of_bee(bee: &ants::Bee) -> Self {
        Self::new(bee.kind.name(), bee.kind.symbol())
    }
}

impl Wave {
    fn of((turn, bees): (ants::Turn, &[ants::Bee])) -> Self {
        let mut counts = BTreeMap::new();
        for bee in bees {
            *counts.entry(Kind::of_bee(bee)).or_default() += 1;
        }
        Self {
            turn: turn.0,
            bees: counts.into_iter().collect(),
        }
    }
}

impl Place {
    fn of(place: &ants::Place, session: &Session) -> Self {
        let credits = &session.plan.credits;
        let ground = parts::ground(place.terrain, credits);
        let picture = place.ant.as_ref().map(|ant| parts::picture(ant, credits));
        let bee = |(id, bee): &(ants::BeeId, ants::Bee)| Bee {
            id: format!("{id:?}"),
            kind: Kind::of_bee(bee),
            armor: bee.armor,
            is_slowed: bee.slow.turns_left > 0,
            is_stunned: session.is_stunned(*id, bee),
        };
        Self {
            fill: visible(ground.fill),
            is_blue: ground.colour == Colour::Blue,
            ant: place.ant.as_ref().map(Ant::of),
            picture: escape(&picture.unwrap_or_default()),
            bees: place.bees.iter().map(bee).collect(),
            described: escape(&words::described(place)),
        }
    }
}

impl Ant {
    fn of(ant: &ants::Ant) -> Self {
        let profile = ant.kind.profile();
        Self {
            kind: Kind::new(profile.name, profile.symbol),
            armor: ant.body.armor,
            is_boosted: ant.body.is_boosted,
            inner: ant.inner().map(|inner| Box::new(Self::of(inner))),
        }
    }
}

impl Happening {
    /// Keeps only the events that the page cannot deduce by comparing two views.
    fn of(event: &Event) -> Option<Self> {
        let (what, name, id) = match *event {
            Event::Stung(name, id) => ("stung", name, id),
            Event::AntDied(name, id) => ("ant_died", name, id),
            Event::BeeGotThrough(name, id) => ("got_through", name, id),
            _ => return None,
        };
        let at = at(id);
        Some(Self { what, name, at })
    }
}

fn at(id: PlaceId) -> At {
    [id.tunnel, id.place]
}

/// `symbol`, or `*` for a control character or one that would disturb the text around it.
fn visible(symbol: char) -> String {
    let text = symbol.to_string();
    if symbol.is_control() || escape(&text) != text {
        "*".to_string()
    } else {
        text
    }
}
