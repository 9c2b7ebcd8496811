//! The `cells` request.

use underfoot::cell::{CellPath, Moves};
use underfoot::map::{MapWorld, Piece};
use underfoot::{Body, Cell, CellWalk, Result, Space};

use super::hexes::Hexes;
use super::reply::Answer;
use crate::load::Live;

#[derive(Default)]
pub struct CellFinder {
    path: CellPath,
    pub hexes: Hexes,
}

impl CellFinder {
    pub fn answer(
        &mut self,
        world: &Live,
        ends @ [from, to]: [Cell; 2],
        moves: Moves,
        body: &Body,
        count_rise: bool,
    ) -> Result<Answer> {
        let cells = match world {
            Live::Authored(level) if world.hex_map().is_some() => {
                self.on_hexes(level, ends, &moves, body)?
            }
            _ => {
                let walk = CellWalk::new(moves).body(body);
                let walk = if count_rise { walk.count_rise() } else { walk };
                world.cell_path_into(from, to, &walk, &mut self.path)?;
                self.path.cells().iter().map(|it| it.to_array()).collect()
            }
        };
        let (status, cost) = (self.path.status().name(), self.path.cost());
        Ok(match cells.is_empty() {
            true => Answer::NoPath { status, reason: None, rule: None },
            false => Answer::Cells { status, cells, cost },
        })
    }

    /// Here a cell is `[column, 0, row]`.
    fn on_hexes(
        &mut self,
        level: &MapWorld<Piece>,
        ends: [Cell; 2],
        moves: &Moves,
        body: &Body,
    ) -> Result<Vec<[i32; 3]>> {
        let grid = self.hexes.grid(level, body)?;
        let tiling = level.map().tiling();
        // Any cell outside the map is as bad an end as the next, and far ones would overflow.
        let near = |index: i32| index.clamp(-1, 1 << 20);
        let [from, to] = ends.map(|cell| tiling.cell([near(cell.x), near(cell.z)]));
        grid.path_into(from, to, moves, &mut self.path)?;
        let cells = self.path.cells().iter().map(|&cell| tiling.column_and_row(cell));
        Ok(cells.map(|[column, row]| [column, 0, row]).collect())
    }
}
