//! Tunnels as text, for the tests of the steps and for your own.
//!
//! A tunnel goes from the queen, on the left, to the entrance: `wall:4 B3 | . | ~ scuba:1+`.
//!
//! | Text | Means |
//! |---|---|
//! | `.` | An empty place. A vertical bar separates two places. |
//! | `wall:4` | An ant and its armor. In [`game`], `wall` alone is a new wall. |
//! | `thrower:1+` | An ant whose damage a queen has doubled. |
//! | `bodyguard:2(thrower:1)` | An ant inside another. |
//! | `B3` | A bee and its armor. |
//! | `~` | Water. |
//! | `/` or a new line | The next tunnel. |

use rand::SeedableRng;

use super::{
    Ant, AntMaker, Bee, Catalogue, Colony, Dice, Food, Game, Hive, HoneyBee, Layout, Place,
    PlaceId, Refusal, Rules, Terrain, Turn,
};

/// A place of the first tunnel. Place 0 is next to the queen.
pub fn at(place: usize) -> PlaceId {
    PlaceId { tunnel: 0, place }
}

/// A game with no food, whose places hold what `tunnels` says. The ants there cost nothing.
///
/// `ants` has a maker for each kind that the text names. Panics if the text is wrong.
#[track_caller]
pub fn game(tunnels: &str, rules: Rules, ants: &[AntMaker]) -> Game {
    let free = Rules {
        pay: Rules::BASIC.pay,
        ..rules
    };
    let colony = Colony::new(layout(tunnels), free, Dice::seed_from_u64(0));
    let mut game = Game::new(colony, late_hive(), Catalogue::new(ants.to_vec()));
    for (id, word) in words(tunnels) {
        match put(&mut game, id, word) {
            Ok(()) => {}
            Err(Refusal::NoSuchAnt) => panic!(
                "`{word}` is not a bee such as `B3`, or an ant such as `wall:4`. \
                 If it is an ant, add its `maker` to the list."
            ),
            Err(refusal) => panic!("the rules refuse `{word}` in {id}: {refusal}"),
        }
    }
    game.colony.rules = rules;
    game
}

/// A hive with one bee that comes very late, so that an empty tunnel does not end the game.
pub fn late_hive() -> Hive {
    let mut hive = Hive::default();
    hive.add(Turn(150), Bee::new(HoneyBee, 1));
    hive
}

/// The shape of `tunnels`, with no food. Panics if they differ in length.
#[track_caller]
pub fn layout(tunnels: &str) -> Layout {
    let lengths: Vec<usize> = rows(tunnels).map(|row| row.split('|').count()).collect();
    assert!(
        lengths.iter().all(|&length| length == lengths[0]),
        "all tunnels must have the same number of places, but these have {lengths:?}"
    );
    Layout {
        tunnels: lengths.len(),
        length: lengths[0],
        moat: 0,
        food: Food(0),
    }
}

/// Each word of `tunnels` that is not `.`, with its place.
pub fn words(tunnels: &str) -> Vec<(PlaceId, &str)> {
    let mut found = Vec::new();
    for (tunnel, row) in rows(tunnels).enumerate() {
        for (place, text) in row.split('|').enumerate() {
            let words = text.split_whitespace().filter(|&word| word != ".");
            found.extend(words.map(|word| (PlaceId { tunnel, place }, word)));
        }
    }
    found
}

fn rows(tunnels: &str) -> impl Iterator<Item = &str> {
    tunnels.trim().split(['/', '\n'])
}

/// Adds what one word stands for to a place. An ant is deployed, so the rules may refuse it.
pub fn put(game: &mut Game, id: PlaceId, word: &str) -> Result<(), Refusal> {
    if word == "~" {
        game.colony.place_mut(id).terrain = Terrain::Water;
    } else if let Some(Ok(armor)) = word.strip_prefix('B').map(str::parse) {
        game.colony.add_bee(id, Bee::new(HoneyBee, armor));
    } else {
        // The inner ant comes first.
        for text in word.trim_end_matches(')').rsplit('(') {
            let ant = make_ant(game.catalogue(), text).ok_or(Refusal::NoSuchAnt)?;
            game.colony.deploy(ant, id)?;
        }
    }
    Ok(())
}

fn make_ant(catalogue: &Catalogue, text: &str) -> Option<Ant> {
    let mut parts = text.trim_end_matches('+').splitn(2, ':');
    let mut ant = catalogue.make(parts.next()?)?;
    if let Some(armor) = parts.next() {
        ant.body.armor = armor.parse().ok()?;
    }
    if text.ends_with('+') {
        (ant.body.damage, ant.body.is_boosted) = (ant.body.damage * 2, true);
    }
    Some(ant)
}

/// What a drawing adds after each insect.
#[derive(Clone, Copy)]
pub struct Notes {
    /// The note on an ant.
    pub ant: fn(&Ant) -> String,
    /// The note on a bee.
    pub bee: fn(&Bee) -> String,
}

const NO_NOTES: Notes = Notes {
    ant: |_| String::new(),
    bee: |_| String::new(),
};

/// The tunnels as text, with one line for each.
pub fn drawn(colony: &Colony) -> String {
    drawn_with(colony, NO_NOTES)
}

/// One place as text.
pub fn place_text(place: &Place) -> String {
    place_with(place, NO_NOTES)
}

/// One ant as text.
pub fn ant_text(ant: &Ant) -> String {
    ant_with(ant, NO_NOTES)
}

/// Like [`drawn`], with a note after each insect.
pub fn drawn_with(colony: &Colony, notes: Notes) -> String {
    let tunnel = |places: &[Place]| {
        places
            .iter()
            .map(|place| place_with(place, notes))
            .collect::<Vec<_>>()
            .join(" | ")
    };
    let mut lines: Vec<String> = colony
        .places()
        .chunks(colony.layout().length)
        .map(tunnel)
        .collect();
    if !colony.invaders().is_empty() {
        lines[0].insert_str(0, "(a bee got through) ");
    }
    lines.join("\n")
}

fn place_with(place: &Place, notes: Notes) -> String {
    let mut words = Vec::new();
    if place.terrain == Terrain::Water {
        words.push("~".to_string());
    }
    words.extend(place.ant.as_ref().map(|ant| ant_with(ant, notes)));
    for (_, bee) in &place.bees {
        let letter = bee
            .kind
            .name()
            .chars()
            .next()
            .unwrap_or('?')
            .to_ascii_uppercase();
        words.push(format!("{letter}{}{}", bee.armor, (notes.bee)(bee)));
    }
    if words.is_empty() {
        ".".to_string()
    } else {
        words.join(" ")
    }
}

fn ant_with(ant: &Ant, notes: Notes) -> String {
    let note = (notes.ant)(ant);
    let boost = if ant.body.is_boosted { "+" } else { "" };
    let inner = ant.inner().map_or(String::new(), |inner| {
        format!("({})", ant_with(inner, notes))
    });
    format!("{}:{}{boost}{note}{inner}", ant.name(), ant.body.armor)
}
