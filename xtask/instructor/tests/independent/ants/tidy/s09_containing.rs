use crate::{Ant, Body, Layer, Place, Refusal};
pub trait Containing {
    fn put(&mut self, ant: Ant) -> Result<(), Ant>;
    fn take_out(&mut self) -> Option<Ant>;
    fn contained(&self) -> Option<&Ant>;
    fn contained_mut(&mut self) -> Option<&mut Ant>;
}
#[derive(Default)]
pub struct Shelter {
    ant: Option<Ant>,
}

impl Containing for Shelter {
    fn put(&mut self, ant: Ant) -> Result<(), Ant> {
        if self.ant.is_some() || ant.kind.container().is_some() {
            return Err(ant);
        }
        self.ant = Some(ant);
        Ok(())
    }

    fn take_out(&mut self) -> Option<Ant> {
        self.ant.take()
    }

    fn contained(&self) -> Option<&Ant> {
        self.ant.as_ref()
    }

    fn contained_mut(&mut self) -> Option<&mut Ant> {
        self.ant.as_mut()
    }
}
pub fn add_ant(place: &mut Place, ant: Ant) -> Result<(), Refusal> {
    let Some(mut resident) = place.ant.take() else {
        place.ant = Some(ant);
        return Ok(());
    };
    let mut ant = match put_in(&mut resident, ant) {
        Ok(()) => {
            place.ant = Some(resident);
            return Ok(());
        }
        Err(ant) => ant,
    };
    match put_in(&mut ant, resident) {
        Ok(()) => {
            place.ant = Some(ant);
            Ok(())
        }
        Err(resident) => {
            place.ant = Some(resident);
            Err(Refusal::Occupied)
        }
    }
}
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
pub fn bodies_mut(place: &mut Place) -> Vec<&mut Body> {
    let Some(ant) = &mut place.ant else {
        return Vec::new();
    };
    let mut bodies = vec![&mut ant.body];
    if let Some(inner) = ant
        .kind
        .container_mut()
        .and_then(|room| room.contained_mut())
    {
        bodies.push(&mut inner.body);
    }
    bodies
}
pub fn picture(ant: &Ant) -> String {
    let symbol = ant.kind.profile().symbol;
    match ant.kind.container() {
        Some(room) => {
            let inner = room
                .contained()
                .map_or(' ', |inner| inner.kind.profile().symbol);
            format!("{symbol}({inner})")
        }
        None => symbol.to_string(),
    }
}

fn put_in(outer: &mut Ant, inner: Ant) -> Result<(), Ant> {
    match outer.kind.container_mut() {
        Some(room) => room.put(inner),
        None => Err(inner),
    }
}
