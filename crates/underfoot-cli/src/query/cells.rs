//! The `cells` request.

use underfoot::cell::{CellGrid, CellPath, Moves};
use underfoot::map::{Footing, MapWorld, Piece};
use underfoot::{Body, Cell, CellWalk, Result, Space};

use super::reply::Answer;
use crate::load::Live;

#[derive(Default)]
pub struct CellFinder {
    path: CellPath,
    /// The hexes for the last body that was not the default one, and the world's version then.
    other: Option<(Footing, u64, CellGrid)>,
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
            Live::Authored(level) if level.map().tiling().hex_offset().is_some() => {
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
            true => Answer::NoPath { status, reason: None },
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
        let (footing, version) = (Footing::new(body), level.world().version());
        let grid = match &mut self.other {
            _ if footing == Footing::default() => level.cells(),
            Some(known) if (known.0, known.1) == (footing, version) => &known.2,
            other => &other.insert((footing, version, level.map().cell_grid(&footing)?)).2,
        };
        let tiling = level.map().tiling();
        // Any cell outside the map is as bad an end as the next, and far ones would overflow.
        let near = |index: i32| index.clamp(-1, 1 << 20);
        let [from, to] = ends.map(|cell| tiling.cell([near(cell.x), near(cell.z)]));
        grid.path_into(from, to, moves, &mut self.path)?;
        let cells = self.path.cells().iter().map(|&cell| tiling.column_and_row(cell));
        Ok(cells.map(|[column, row]| [column, 0, row]).collect())
    }
}
