use crate::Food;
use crate::{AntKind, AntMaker, Context, Profile, maker};
#[derive(Default)]
pub struct FireAnt;

impl AntKind for FireAnt {
    fn profile(&self) -> Profile {
        Profile::new("fire", 'F', Food(4), 1).with_damage(3)
    }

    fn action(&mut self, _context: &mut Context) {}

    fn on_death(&mut self, context: &mut Context) {
        for bee in context.colony.bees_at(context.here) {
            context.colony.hurt_bee(bee, context.me.damage);
        }
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<FireAnt>]
}
