use crate::s11_queen_ant::QueenAnt;
use crate::{AntKind, AntMaker, Colony, Context, Place, PlaceId, Profile, Refusal, maker};
#[derive(Debug, Clone, Copy, Default)]
pub struct QueenPlace {
    place: Option<PlaceId>,
}
pub fn queen_has_bees(colony: &Colony) -> bool {
    if colony.invaders().len() > 0 {
        return true;
    }
    if let Some(id) = colony.queen_place().place {
        if colony.bees_at(id).len() > 0 {
            return true;
        }
    }
    false
}
#[derive(Default)]
pub struct RuledQueen {
    queen: QueenAnt,
}

impl AntKind for RuledQueen {
    fn profile(&self) -> Profile {
        self.queen.profile()
    }
    fn is_watersafe(&self) -> bool {
        true
    }
    fn on_deploy(&self, place: &Place, queen_place: QueenPlace) -> Result<QueenPlace, Refusal> {
        if queen_place.place.is_some() {
            return Ok(queen_place);
        }
        if place.bees.len() > 0 {
            return Err(Refusal::BeeInPlace);
        }
        Ok(QueenPlace {
            place: Some(place.id),
        })
    }
    fn action(&mut self, context: &mut Context) {
        if context.colony.queen_place().place == Some(context.here) {
            self.queen.action(context);
        } else {
            context.me.armor = 0;
        }
    }
    fn is_removable(&self, here: PlaceId, colony: &Colony) -> bool {
        colony.queen_place().place != Some(here)
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<RuledQueen>]
}
