use crate::Food;
use crate::{AntKind, AntMaker, Context, Profile, maker};
#[derive(Default)]
pub struct HungryAnt {
    digesting: u32,
}

impl AntKind for HungryAnt {
    fn profile(&self) -> Profile {
        Profile::new("hungry", 'U', Food(4), 1)
    }

    fn action(&mut self, context: &mut Context) {
        if self.digesting > 0 {
            self.digesting -= 1;
        } else if let Some(bee) = context.colony.random_bee(context.here) {
            context.colony.kill_bee(bee);
            self.digesting = DIGESTION;
        }
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<HungryAnt>]
}

const DIGESTION: u32 = 3;
