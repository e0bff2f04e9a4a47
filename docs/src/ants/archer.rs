use crate::{AntKind, Context, Food, PlaceId, Profile};

/// Hits a bee at the entrance of its tunnel, however far that is.
#[derive(Default)]
pub struct Archer;

impl AntKind for Archer {
    fn profile(&self) -> Profile {
        Profile::new("archer", 'A', Food(5), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        let (colony, here) = (&mut *context.colony, context.here);
        let place = colony.layout().length - 1;
        let entrance = PlaceId { place, ..here };
        if let Some(bee) = colony.random_bee(entrance) {
            colony.log.write(format!("an arrow flies to {entrance}"));
            colony.log.draw_shot(here, entrance, '>');
            colony.hurt_bee(bee, context.me.damage);
        }
    }
}
