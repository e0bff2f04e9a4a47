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

    /// The same, as a mutable reference.
    fn contained_mut(&mut self) -> Option<&mut Ant>;
}

/// The room that any containing ant can use. `Shelter::default()` is empty.
#[derive(Default)]
pub struct Shelter {
    // Add your field.
}

impl Containing for Shelter {
    fn put(&mut self, ant: Ant) -> Result<(), Ant> {
        todo!("keep the ant, or give it back")
    }

    fn take_out(&mut self) -> Option<Ant> {
        todo!("move the ant out")
    }

    fn contained(&self) -> Option<&Ant> {
        todo!("return a reference to the ant")
    }

    fn contained_mut(&mut self) -> Option<&mut Ant> {
        todo!("return a mutable reference to the ant")
    }
}

/// Puts `ant` in `place`: alone if the place has no ant, inside the ant that is
/// there, or around it. If neither can contain the other, the answer is
/// `Refusal::Occupied`, and the place is as it was.
pub fn add_ant(place: &mut Place, ant: Ant) -> Result<(), Refusal> {
    todo!("try the three ways, or refuse")
}

/// Takes the ant of `layer` out of `place`, if there is one. When the outer ant
/// goes, the one that it contained stays in the place.
pub fn remove_ant(place: &mut Place, layer: Layer) -> Option<Ant> {
    todo!("take out the inner ant, or the outer one")
}

/// The bodies of all the ants in `place`, in any order: none, one or two.
pub fn bodies_mut(place: &mut Place) -> Vec<&mut Body> {
    todo!("collect the outer ant's body, and the inner one's")
}

/// How the screen draws an ant: its symbol, such as `T`. A container is followed by
/// brackets, with the symbol of the ant inside or a space: `G(T)` or `G( )`.
pub fn picture(ant: &Ant) -> String {
    todo!("draw the ant, and the one inside it")
}
