//! The `cells` request on a map of hexes, whose cells are `[column, 0, row]`.

use underfoot::cell::{CellGrid, CellPath, Moves};
use underfoot::map::{Footing, MapWorld, Piece};
use underfoot::{Body, Cell, Result};

#[derive(Default)]
pub struct Hexes {
    /// The grid for the last body that was not the default one, and the world's version then.
    other: Option<(Footing, u64, CellGrid)>,
}

impl Hexes {
    /// Fills `path`, and returns its cells.
    pub fn path(
        &mut self,
        level: &MapWorld<Piece>,
        ends: [Cell; 2],
        moves: &Moves,
        body: &Body,
        path: &mut CellPath,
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
        grid.path_into(from, to, moves, path)?;
        let cells = path.cells().iter().map(|&cell| tiling.column_and_row(cell));
        Ok(cells.map(|[column, row]| [column, 0, row]).collect())
    }
}
