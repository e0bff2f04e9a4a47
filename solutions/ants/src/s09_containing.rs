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
    // BEGIN ANSWER
    ant: Option<Ant>,
    // STUB // Add your field.
    // END ANSWER
}

impl Containing for Shelter {
    fn put(&mut self, ant: Ant) -> Result<(), Ant> {
        // BEGIN ANSWER
        if self.ant.is_some() || ant.kind.container().is_some() {
            return Err(ant);
        }
        self.ant = Some(ant);
        Ok(())
        // STUB todo!("keep the ant, or give it back")
        // END ANSWER
    }

    fn take_out(&mut self) -> Option<Ant> {
        // BEGIN ANSWER
        self.ant.take()
        // STUB todo!("move the ant out")
        // END ANSWER
    }

    fn contained(&self) -> Option<&Ant> {
        // BEGIN ANSWER
        self.ant.as_ref()
        // STUB todo!("return a reference to the ant")
        // END ANSWER
    }

    fn contained_mut(&mut self) -> Option<&mut Ant> {
        // BEGIN ANSWER
        self.ant.as_mut()
        // STUB todo!("return a mutable reference to the ant")
        // END ANSWER
    }
}

/// Puts `ant` in `place`: alone if the place has no ant, inside the ant that is
/// there, or around it. If neither can contain the other, the answer is
/// `Refusal::Occupied`, and the place is as it was.
pub fn add_ant(place: &mut Place, ant: Ant) -> Result<(), Refusal> {
    // BEGIN ANSWER
    let Some(mut present) = place.ant.take() else {
        place.ant = Some(ant);
        return Ok(());
    };
    let Err(mut newcomer) = put_inside(&mut present, ant) else {
        place.ant = Some(present);
        return Ok(());
    };
    let Err(refused) = put_inside(&mut newcomer, present) else {
        place.ant = Some(newcomer);
        return Ok(());
    };
    // It was taken out of the place, and would be dropped here.
    place.ant = Some(refused);
    Err(Refusal::Occupied)
    // STUB todo!("try the three ways, or refuse")
    // END ANSWER
}
// BEGIN ANSWER

/// Puts `inner` in the room of `outer`, or gives it back.
fn put_inside(outer: &mut Ant, inner: Ant) -> Result<(), Ant> {
    match outer.kind.container_mut() {
        Some(room) => room.put(inner),
        None => Err(inner),
    }
}
// END ANSWER

/// Takes the ant of `layer` out of `place`, if there is one. When the outer ant
/// goes, the one that it contained stays in the place.
pub fn remove_ant(place: &mut Place, layer: Layer) -> Option<Ant> {
    // BEGIN ANSWER
    let room = place.ant.as_mut()?.kind.container_mut();
    let inner = room.and_then(|room| room.take_out());
    match layer {
        Layer::Inner => inner,
        Layer::Outer => std::mem::replace(&mut place.ant, inner),
    }
    // STUB todo!("take out the inner ant, or the outer one")
    // END ANSWER
}

/// The bodies of all the ants in `place`, in any order: none, one or two.
pub fn bodies_mut(place: &mut Place) -> Vec<&mut Body> {
    // BEGIN ANSWER
    let Some(outer) = &mut place.ant else {
        return Vec::new();
    };
    let mut bodies = vec![&mut outer.body];
    if let Some(room) = outer.kind.container_mut()
        && let Some(inner) = room.contained_mut()
    {
        bodies.push(&mut inner.body);
    }
    bodies
    // STUB todo!("collect the outer ant's body, and the inner one's")
    // END ANSWER
}

/// How the screen draws an ant: its symbol, such as `T`. A container is followed by
/// brackets, with the symbol of the ant inside or a space: `G(T)` or `G( )`.
pub fn picture(ant: &Ant) -> String {
    // BEGIN ANSWER
    let symbol = |ant: &Ant| ant.kind.profile().symbol;
    match ant.kind.container() {
        Some(room) => format!("{}({})", symbol(ant), room.contained().map_or(' ', symbol)),
        None => symbol(ant).to_string(),
    }
    // STUB todo!("draw the ant, and the one inside it")
    // END ANSWER
}
