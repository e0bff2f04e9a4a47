use crate::Food;
use crate::{AntKind, AntMaker, Context, Place, Profile, maker};
pub fn is_blocked(place: &Place) -> bool {
    match &place.ant {
        Some(ant) => ant.kind.blocks_path(),
        None => false,
    }
}
#[derive(Default)]
pub struct NinjaAnt;

impl AntKind for NinjaAnt {
    fn profile(&self) -> Profile {
        Profile::new("ninja", 'N', Food(6), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        for bee in context.colony.bees_at(context.here) {
            context.colony.hurt_bee(bee, context.me.damage);
        }
    }

    fn blocks_path(&self) -> bool {
        false
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<NinjaAnt>]
}
