use crate::Food;
use crate::s09_containing::{Containing, Shelter};
use crate::{AntKind, AntMaker, Context, Profile, maker};
#[derive(Default)]
pub struct BodyguardAnt {
    shelter: Shelter,
}

impl AntKind for BodyguardAnt {
    fn profile(&self) -> Profile {
        Profile::new("bodyguard", 'G', Food(5), 2)
    }

    fn action(&mut self, context: &mut Context) {
        match self.shelter.contained_mut() {
            Some(a) => a.act(context.here, context.colony),
            None => {}
        }
    }

    fn container(&self) -> Option<&dyn Containing> {
        Some(&self.shelter)
    }

    fn container_mut(&mut self) -> Option<&mut dyn Containing> {
        Some(&mut self.shelter)
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<BodyguardAnt>]
}
