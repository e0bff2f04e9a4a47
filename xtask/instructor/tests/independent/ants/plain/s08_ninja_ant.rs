use crate::Food;
use crate::{AntKind, AntMaker, Context, Place, Profile, maker};
pub fn is_blocked(place: &Place) -> bool {
    if let Some(a) = &place.ant {
        return a.kind.blocks_path();
    }
    false
}
#[derive(Default)]
pub struct NinjaAnt;

impl AntKind for NinjaAnt {
    fn profile(&self) -> Profile {
        Profile::new("ninja", 'N', Food(6), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        let bees = context.colony.bees_at(context.here);
        let damage = context.me.damage;
        for b in bees {
            context.colony.hurt_bee(b, damage);
        }
    }

    fn blocks_path(&self) -> bool {
        false
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<NinjaAnt>]
}
