//! Step 9: two ants in one place.
//!
//! Chapter: docs/src/ants/s09_containing.md
//! Check:   cargo xtask check ants/containing

use crate::{Ant, Body, Layer, Place, Refusal};

/// Room for one ant inside another.
pub trait Containing {
    /// Takes `ant` in. Gives it back, as the error, if the room is taken or if
    /// `ant` is itself a container.
    fn put(&mut self, ant: Ant) -> Result<(), Ant>;

    /// Lets the ant out, if there is one.
    fn take_out(&mut self) -> Option<Ant>;

    /// The ant inside.
    fn contained(&self) -> Option<&Ant>;

    /// The same, lent so that it can be changed.
    fn contained_mut(&mut self) -> Option<&mut Ant>;
}

/// The room that any containing ant can use. `Shelter::default()` is empty.
#[derive(Default)]
pub struct Shelter {
    /// Never more than one.
    guests: Vec<Ant>,
}

impl Containing for Shelter {
    fn put(&mut self, ant: Ant) -> Result<(), Ant> {
        match (ant.kind.container().is_some(), self.guests.len()) {
            (false, 0) => {
                self.guests.push(ant);
                Ok(())
            }
            _ => Err(ant),
        }
    }

    fn take_out(&mut self) -> Option<Ant> {
        self.guests.pop()
    }

    fn contained(&self) -> Option<&Ant> {
        self.guests.first()
    }

    fn contained_mut(&mut self) -> Option<&mut Ant> {
        self.guests.first_mut()
    }
}

/// Puts `ant` in `place`: alone if the place has no ant, inside the ant that is
/// there, or around it. If neither can contain the other, the answer is
/// `Refusal::Occupied`, and the place is as it was.
pub fn add_ant(place: &mut Place, ant: Ant) -> Result<(), Refusal> {
    let (outer, answer) = match place.ant.take() {
        None => (ant, Ok(())),
        Some(resident) => match nest(ant, resident) {
            Ok(pair) => (pair, Ok(())),
            Err((ant, resident)) => match nest(resident, ant) {
                Ok(pair) => (pair, Ok(())),
                Err((resident, _)) => (resident, Err(Refusal::Occupied)),
            },
        },
    };
    place.ant = Some(outer);
    answer
}

/// Takes the ant of `layer` out of `place`, if there is one. When the outer ant
/// goes, the one that it contained stays in the place.
pub fn remove_ant(place: &mut Place, layer: Layer) -> Option<Ant> {
    let inner = place
        .ant
        .as_mut()?
        .kind
        .container_mut()
        .and_then(|room| room.take_out());
    match layer {
        Layer::Inner => inner,
        Layer::Outer => std::mem::replace(&mut place.ant, inner),
    }
}

/// The bodies of all the ants in `place`, in any order: none, one or two.
pub fn bodies_mut(place: &mut Place) -> Vec<&mut Body> {
    let mut bodies = Vec::new();
    let mut next = place.ant.as_mut();
    while let Some(Ant { body, kind }) = next {
        bodies.insert(0, body);
        next = kind.container_mut().and_then(|room| room.contained_mut());
    }
    bodies
}

/// How the screen draws an ant: its symbol, such as `T`. A container is followed by
/// brackets, with the symbol of the ant inside or a space: `G(T)` or `G( )`.
pub fn picture(ant: &Ant) -> String {
    let mut text = String::from(ant.kind.profile().symbol);
    if ant.kind.container().is_some() {
        text.push('(');
        text += &ant.inner().map_or(" ".to_string(), picture);
        text.push(')');
    }
    text
}

/// `outer` with `inner` inside it, or else both back, in the same order.
fn nest(mut outer: Ant, inner: Ant) -> Result<Ant, (Ant, Ant)> {
    let answer = match outer.kind.container_mut() {
        Some(room) => room.put(inner),
        None => Err(inner),
    };
    match answer {
        Ok(()) => Ok(outer),
        Err(inner) => Err((outer, inner)),
    }
}
