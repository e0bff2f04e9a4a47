use crate::s03_case_vide_propagation::open;
use crate::{Position, Status, TerrainMine};
pub fn status(terrain: &TerrainMine) -> Status {
    if terrain
        .cases()
        .any(|case| case.is_mined() && !case.is_hidden())
    {
        Status::Lost
    } else if terrain
        .cases()
        .all(|case| case.is_mined() || !case.is_hidden())
    {
        Status::Won
    } else {
        Status::Playing
    }
}
pub fn mines_left(terrain: &TerrainMine) -> isize {
    let mines = terrain.cases().filter(|case| case.is_mined()).count();
    let flags = terrain.cases().filter(|case| case.is_flagged()).count();
    mines as isize - flags as isize
}
pub fn left_click(terrain: &mut TerrainMine, position: Position) {
    if status(terrain) == Status::Playing && !terrain.case(position).is_flagged() {
        open(terrain, position);
    }
}
pub fn right_click(terrain: &mut TerrainMine, position: Position) {
    if status(terrain) == Status::Playing {
        terrain.case_mut(position).toggle_flag();
    }
}
