use crate::s09_containing::bodies_mut;
use crate::{AntKind, AntMaker, Context, Profile, maker};
use crate::{Food, PlaceId};
#[derive(Default)]
pub struct QueenAnt {}

impl AntKind for QueenAnt {
    fn profile(&self) -> Profile {
        Profile::new("queen", 'Q', Food(6), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        let t = context.here.tunnel;
        let p = context.here.place;
        let mut ids = Vec::new();
        if p > 0 {
            ids.push(PlaceId {
                tunnel: t,
                place: p - 1,
            });
        }
        if p + 1 < context.colony.layout().length {
            ids.push(PlaceId {
                tunnel: t,
                place: p + 1,
            });
        }
        for id in ids {
            for body in bodies_mut(context.colony.place_mut(id)) {
                if !body.is_boosted {
                    body.damage *= 2;
                    body.is_boosted = true;
                }
            }
        }
        context.throw(0..=3);
    }

    fn is_watersafe(&self) -> bool {
        true
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<QueenAnt>]
}
