use crate::s03_case_vide_propagation::open;
use crate::{Position, Status, TerrainMine};
pub fn status(terrain: &TerrainMine) -> Status {
    let mut won = true;
    for c in terrain.cases() {
        if c.is_mined() && !c.is_hidden() {
            return Status::Lost;
        }
        if !c.is_mined() && c.is_hidden() {
            won = false;
        }
    }
    if won { Status::Won } else { Status::Playing }
}
pub fn mines_left(terrain: &TerrainMine) -> isize {
    let mut n = 0;
    for c in terrain.cases() {
        if c.is_mined() {
            n += 1;
        }
        if c.is_flagged() {
            n -= 1;
        }
    }
    n
}
pub fn left_click(terrain: &mut TerrainMine, position: Position) {
    if status(terrain) != Status::Playing {
        return;
    }
    if terrain.case(position).is_flagged() {
        return;
    }
    open(terrain, position);
}
pub fn right_click(terrain: &mut TerrainMine, position: Position) {
    if status(terrain) != Status::Playing {
        return;
    }
    terrain.case_mut(position).toggle_flag();
}
