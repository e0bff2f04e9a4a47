use crate::Food;
use crate::s01_food_costs::harvester_profile;
use crate::{AntKind, AntMaker, Context, Profile, maker};
#[derive(Default)]
pub struct HarvesterAnt;

impl AntKind for HarvesterAnt {
    fn profile(&self) -> Profile {
        harvester_profile()
    }

    fn action(&mut self, context: &mut Context) {
        context.colony.store(Food(1));
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<HarvesterAnt>]
}
