use crate::s07_scuba_thrower_ant::ScubaThrowerAnt;
use crate::s09_containing::bodies_mut;
use crate::{AntKind, AntMaker, Context, Profile, maker};
use crate::{Food, PlaceId};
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
        for place in [here.place.checked_sub(1), Some(here.place + 1)]
            .into_iter()
            .flatten()
        {
            let id = PlaceId { place, ..here };
            if context.colony.contains(id) {
                for body in bodies_mut(context.colony.place_mut(id)) {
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
