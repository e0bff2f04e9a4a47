use super::{Position, Size};

/// For every cell, the nearest of some targets.
///
/// Searching once for each animal would cost animals × cells. Two sweeps over the grid answer
/// for all of them at once, whether targets are everywhere or nowhere.
pub struct NearestMap {
    size: Size,
    cells: Vec<Lead>,
}

/// The best target found so far for a cell. Small numbers keep a large map in the cache.
#[derive(Clone, Copy)]
struct Lead {
    distance: u32,
    target: u32,
}

const NOTHING: Lead = Lead {
    distance: u32::MAX,
    target: 0,
};

impl NearestMap {
    /// A tie goes to the target that the sweeps carry to the cell first.
    pub fn new(size: Size, targets: impl Iterator<Item = Position>) -> Self {
        let mut cells = vec![NOTHING; size.area()];
        for index in targets.map(|position| size.index(position)) {
            cells[index] = Lead {
                distance: 0,
                target: index as u32,
            };
        }
        // The second sweep is the first one, on the map turned upside down.
        for _ in 0..2 {
            sweep(&mut cells, size.width);
            cells.reverse();
        }
        Self { size, cells }
    }

    /// The target nearest to `from`, if there is any.
    pub fn get(&self, from: Position) -> Option<Position> {
        let lead = self.cells[self.size.index(from)];
        let (index, width) = (lead.target as usize, self.size.width);
        (lead.distance != NOTHING.distance).then_some(Position {
            x: index % width,
            y: index / width,
        })
    }
}

/// Carries each lead to the cell on its right and to the cell below.
fn sweep(cells: &mut [Lead], width: usize) {
    let mut above = vec![NOTHING; width];
    for row in cells.chunks_mut(width) {
        let mut left = NOTHING;
        for (cell, above) in row.iter_mut().zip(&mut above) {
            for neighbour in [*above, left] {
                let distance = neighbour.distance.saturating_add(1);
                if distance < cell.distance {
                    *cell = Lead {
                        distance,
                        ..neighbour
                    };
                }
            }
            (left, *above) = (*cell, *cell);
        }
    }
}
