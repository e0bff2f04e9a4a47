use crate::s11_queen_ant::QueenAnt;
use crate::{AntKind, AntMaker, Colony, Context, Place, PlaceId, Profile, Refusal, maker};
#[derive(Debug, Clone, Copy, Default)]
pub struct QueenPlace {
    place: Option<PlaceId>,
}
pub fn queen_has_bees(colony: &Colony) -> bool {
    !colony.invaders().is_empty()
        || colony
            .queen_place()
            .place
            .is_some_and(|id| !colony.place(id).bees.is_empty())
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
        self.queen.is_watersafe()
    }
    fn on_deploy(&self, place: &Place, queen_place: QueenPlace) -> Result<QueenPlace, Refusal> {
        match queen_place.place {
            Some(_) => Ok(queen_place),
            None if place.bees.is_empty() => Ok(QueenPlace {
                place: Some(place.id),
            }),
            None => Err(Refusal::BeeInPlace),
        }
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
