use crate::Food;
use crate::{AntKind, AntMaker, Context, Profile, maker};
#[derive(Default)]
pub struct HungryAnt {
    wait: i32,
}

impl AntKind for HungryAnt {
    fn profile(&self) -> Profile {
        Profile::new("hungry", 'U', Food(4), 1)
    }

    fn action(&mut self, context: &mut Context) {
        if self.wait == 0 {
            let bee = context.colony.random_bee(context.here);
            if bee.is_some() {
                context.colony.kill_bee(bee.unwrap());
                self.wait = 3;
            }
        } else {
            self.wait -= 1;
        }
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<HungryAnt>]
}
