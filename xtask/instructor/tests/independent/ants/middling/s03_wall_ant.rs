use crate::Food;
use crate::{AntKind, AntMaker, Context, Profile, maker};
#[derive(Default)]
pub struct WallAnt;

impl AntKind for WallAnt {
    fn profile(&self) -> Profile {
        Profile::new("wall", 'W', Food(4), 4)
    }

    fn action(&mut self, _context: &mut Context) {}
}
pub fn ants() -> Vec<AntMaker> {
    vec![maker::<WallAnt>]
}
