use crate::Food;
use crate::s07_scuba_thrower_ant::ScubaThrowerAnt;
use crate::s09_containing::bodies_mut;
use crate::{AntKind, AntMaker, Context, Profile, maker};
#[derive(Default)]
pub struct QueenAnt {
    scuba: ScubaThrowerAnt,
}

impl AntKind for QueenAnt {
    fn profile(&self) -> Profile {
        Profile::new("queen", 'Q', Food(6), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        let here = context.here;
        for place in context.colony.places_mut() {
            if place.id.tunnel == here.tunnel && place.id.place.abs_diff(here.place) == 1 {
                for body in bodies_mut(place) {
                    if !body.is_boosted {
                        body.damage *= 2;
                        body.is_boosted = true;
                    }
                }
            }
        }
        self.scuba.action(context);
    }

    fn is_watersafe(&self) -> bool {
        true
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<QueenAnt>]
}
