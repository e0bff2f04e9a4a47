//! Ants that rest on no step, and places that hold them.
//!
//! | Name | Symbol | Unlike a post, it |
//! |---|---|---|
//! | `duck` | `D` | is watersafe |
//! | `ghost` | `O` | does not block |
//! | `rock` | `*` | cannot be removed |
//! | `crate` | `C` | is a container |
//! | `safe` | `$` | is a container that refuses all |
//! | `raft` | `=` | is a watersafe container |
//! | `net` | `#` | is a container that does not block |

use ants::s09_containing::Containing;
use ants::{
    Ant, AntKind, Bee, Colony, Context, Dice, HoneyBee, Layout, Place, PlaceId, Profile, Rules,
    Terrain, maker,
};
use rand::SeedableRng;

use crate::support::{Post, stand_in};

const KINDS: [(&str, char); 8] = [
    ("post", 'P'),
    ("duck", 'D'),
    ("ghost", 'O'),
    ("rock", '*'),
    ("crate", 'C'),
    ("safe", '$'),
    ("raft", '='),
    ("net", '#'),
];

struct StandIn {
    profile: Profile,
    inside: Vec<Ant>,
}

impl StandIn {
    fn is_one_of(&self, names: &[&str]) -> bool {
        names.contains(&self.profile.name)
    }

    fn has_room(&self) -> bool {
        self.is_one_of(&["crate", "safe", "raft", "net"])
    }
}

impl Containing for StandIn {
    fn put(&mut self, ant: Ant) -> Result<(), Ant> {
        if self.is_one_of(&["safe"]) || !self.inside.is_empty() || ant.kind.container().is_some() {
            return Err(ant);
        }
        self.inside.push(ant);
        Ok(())
    }

    fn take_out(&mut self) -> Option<Ant> {
        self.inside.pop()
    }

    fn contained(&self) -> Option<&Ant> {
        self.inside.first()
    }

    fn contained_mut(&mut self) -> Option<&mut Ant> {
        self.inside.first_mut()
    }
}

impl AntKind for StandIn {
    fn profile(&self) -> Profile {
        self.profile
    }

    fn action(&mut self, _context: &mut Context) {}

    fn is_watersafe(&self) -> bool {
        self.is_one_of(&["duck", "raft"])
    }

    fn blocks_path(&self) -> bool {
        !self.is_one_of(&["ghost", "net"])
    }

    fn container(&self) -> Option<&dyn Containing> {
        self.has_room().then_some(self)
    }

    fn container_mut(&mut self) -> Option<&mut dyn Containing> {
        self.has_room().then_some(self)
    }

    fn is_removable(&self, _here: PlaceId, _colony: &Colony) -> bool {
        !self.is_one_of(&["rock"])
    }
}

/// The ant written as `post:2`, `post:2+` or `crate:1(post:2)`.
pub fn ant(text: &str) -> Ant {
    let (outer, inner) = text
        .trim_end_matches(')')
        .split_once('(')
        .unwrap_or((text, ""));
    let (name, armor) = outer.trim_end_matches('+').split_once(':').unwrap();
    let (name, symbol) = KINDS.into_iter().find(|kind| kind.0 == name).unwrap();
    let mut made = maker::<Post>();
    made.kind = Box::new(StandIn {
        profile: stand_in(name, symbol),
        inside: Vec::from_iter((!inner.is_empty()).then(|| ant(inner))),
    });
    made.body.armor = armor.parse().unwrap();
    if outer.ends_with('+') {
        (made.body.damage, made.body.is_boosted) = (made.body.damage * 2, true);
    }
    made
}

/// The place written as `.`, `post:2` or `~ raft:1(post:2) B3`.
pub fn place(text: &str) -> Place {
    // Only a colony can give a bee its id.
    let layout = Layout {
        tunnels: 2,
        length: 3,
        ..Layout::default()
    };
    let mut colony = Colony::new(layout, Rules::BASIC, Dice::seed_from_u64(0));
    let id = PlaceId {
        tunnel: 1,
        place: 2,
    };
    for word in text.split(' ') {
        match (word, word.strip_prefix('B')) {
            (".", _) => {}
            ("~", _) => colony.place_mut(id).terrain = Terrain::Water,
            (_, Some(armor)) => colony.add_bee(id, Bee::new(HoneyBee, armor.parse().unwrap())),
            (_, None) => colony.place_mut(id).ant = Some(ant(word)),
        }
    }
    std::mem::replace(colony.place_mut(id), Place::new(id))
}
