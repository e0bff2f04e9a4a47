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
    let mut ant = ant;
    let Some(current) = place.ant.as_mut() else {
        place.ant = Some(ant);
        return Ok(());
    };
    if let Some(container) = current.kind.container_mut() {
        return container.put(ant).map_err(|_| Refusal::Occupied);
    }
    let Some(container) = ant.kind.container_mut() else {
        return Err(Refusal::Occupied);
    };
    match container.put(place.ant.take().unwrap()) {
        Ok(()) => {
            place.ant = Some(ant);
            Ok(())
        }
        Err(old) => {
            place.ant = Some(old);
            Err(Refusal::Occupied)
        }
    }
}
pub fn remove_ant(place: &mut Place, layer: Layer) -> Option<Ant> {
    match layer {
        Layer::Inner => place.ant.as_mut()?.kind.container_mut()?.take_out(),
        Layer::Outer => {
            let mut outer = place.ant.take()?;
            if let Some(container) = outer.kind.container_mut() {
                place.ant = container.take_out();
            }
            Some(outer)
        }
    }
}
pub fn bodies_mut(place: &mut Place) -> Vec<&mut Body> {
    let mut bodies = Vec::new();
    if let Some(ant) = &mut place.ant {
        bodies.push(&mut ant.body);
        if let Some(inner) = ant.kind.container_mut().and_then(|c| c.contained_mut()) {
            bodies.push(&mut inner.body);
        }
    }
    bodies
}
pub fn picture(ant: &Ant) -> String {
    let symbol = ant.kind.profile().symbol;
    if ant.kind.container().is_none() {
        return symbol.to_string();
    }
    match ant.inner() {
        Some(inner) => format!("{}({})", symbol, inner.kind.profile().symbol),
        None => format!("{}( )", symbol),
    }
}
