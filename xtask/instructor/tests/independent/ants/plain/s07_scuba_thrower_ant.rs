use crate::{AntKind, AntMaker, Context, Profile, maker};
use crate::{Food, ThrowerAnt};
#[derive(Default)]
pub struct ScubaThrowerAnt {}

impl AntKind for ScubaThrowerAnt {
    fn profile(&self) -> Profile {
        Profile::new("scuba", 'S', Food(5), 1).with_damage(1)
    }

    fn action(&mut self, context: &mut Context) {
        context.throw(ThrowerAnt::RANGE);
    }

    fn is_watersafe(&self) -> bool {
        true
    }
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<ScubaThrowerAnt>]
}
