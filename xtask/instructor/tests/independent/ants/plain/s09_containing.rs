use crate::{Ant, Body, Layer, Place, Refusal};
pub trait Containing {
    fn put(&mut self, ant: Ant) -> Result<(), Ant>;
    fn take_out(&mut self) -> Option<Ant>;
    fn contained(&self) -> Option<&Ant>;
    fn contained_mut(&mut self) -> Option<&mut Ant>;
}
#[derive(Default)]
pub struct Shelter {
    inside: Option<Ant>,
}

impl Containing for Shelter {
    fn put(&mut self, ant: Ant) -> Result<(), Ant> {
        if self.inside.is_some() {
            return Err(ant);
        }
        if ant.kind.container().is_some() {
            return Err(ant);
        }
        self.inside = Some(ant);
        Ok(())
    }

    fn take_out(&mut self) -> Option<Ant> {
        self.inside.take()
    }

    fn contained(&self) -> Option<&Ant> {
        self.inside.as_ref()
    }

    fn contained_mut(&mut self) -> Option<&mut Ant> {
        self.inside.as_mut()
    }
}
pub fn add_ant(place: &mut Place, ant: Ant) -> Result<(), Refusal> {
    if place.ant.is_none() {
        place.ant = Some(ant);
        return Ok(());
    }
    let mut new = ant;
    let mut old = place.ant.take().unwrap();
    if let Some(c) = old.kind.container_mut() {
        let result = c.put(new);
        place.ant = Some(old);
        if result.is_ok() {
            return Ok(());
        }
        return Err(Refusal::Occupied);
    }
    if let Some(c) = new.kind.container_mut() {
        match c.put(old) {
            Ok(()) => {
                place.ant = Some(new);
                return Ok(());
            }
            Err(back) => old = back,
        }
    }
    place.ant = Some(old);
    Err(Refusal::Occupied)
}
pub fn remove_ant(place: &mut Place, layer: Layer) -> Option<Ant> {
    if place.ant.is_none() {
        return None;
    }
    let mut outer = place.ant.take().unwrap();
    let mut inner = None;
    if let Some(c) = outer.kind.container_mut() {
        inner = c.take_out();
    }
    if layer == Layer::Inner {
        place.ant = Some(outer);
        inner
    } else {
        place.ant = inner;
        Some(outer)
    }
}
pub fn bodies_mut(place: &mut Place) -> Vec<&mut Body> {
    let mut v = Vec::new();
    if let Some(a) = &mut place.ant {
        v.push(&mut a.body);
        if let Some(c) = a.kind.container_mut() {
            if let Some(i) = c.contained_mut() {
                v.push(&mut i.body);
            }
        }
    }
    v
}
pub fn picture(ant: &Ant) -> String {
    let mut s = String::new();
    s.push(ant.kind.profile().symbol);
    if let Some(c) = ant.kind.container() {
        s.push('(');
        match c.contained() {
            Some(i) => s.push(i.kind.profile().symbol),
            None => s.push(' '),
        }
        s.push(')');
    }
    s
}
