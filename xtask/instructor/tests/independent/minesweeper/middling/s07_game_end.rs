use crate::s03_case_vide_propagation::open;
use crate::{Position, Status, TerrainMine};
pub fn status(terrain: &TerrainMine) -> Status {
    if terrain.cases().any(|c| c.is_mined() && !c.is_hidden()) {
        return Status::Lost;
    }
    if terrain.cases().any(|c| !c.is_mined() && c.is_hidden()) {
        return Status::Playing;
    }
    Status::Won
}
pub fn mines_left(terrain: &TerrainMine) -> isize {
    let mines = terrain.cases().filter(|c| c.is_mined()).count() as isize;
    let flags = terrain.cases().filter(|c| c.is_flagged()).count() as isize;
    mines - flags
}
pub fn left_click(terrain: &mut TerrainMine, position: Position) {
    if status(terrain) != Status::Playing || terrain.case(position).is_flagged() {
        return;
    }
    open(terrain, position);
}
pub fn right_click(terrain: &mut TerrainMine, position: Position) {
    if status(terrain) == Status::Playing {
        terrain.case_mut(position).toggle_flag();
    }
}
