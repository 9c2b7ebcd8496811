//! The cheapest ways between some roots and all the cells around them.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::CellPath;
use crate::Status;
use crate::geom::Cell;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Branch {
    pub cost: f32,
    /// Its own index, for a root.
    pub parent: u32,
    /// Which of the caller's roots it leads to.
    pub root: u32,
}

#[derive(Clone)]
pub(super) struct Tree {
    pub status: Status,
    pub corners_only: bool,
    pub cells: Vec<Cell>,
    pub branches: Vec<Branch>,
    /// For each tile of 8 x 1 x 8 cells, where its indices are in `indices`.
    tiles: FxHashMap<Cell, u32>,
    indices: Vec<[u32; 64]>,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            status: Status::BudgetSpent,
            corners_only: false,
            cells: Vec::new(),
            branches: Vec::new(),
            tiles: FxHashMap::default(),
            indices: Vec::new(),
        }
    }
}

#[inline]
fn tile_and_slot(cell: Cell) -> (Cell, usize) {
    (Cell::new(cell.x >> 3, cell.y, cell.z >> 3), ((cell.z & 7) << 3 | cell.x & 7) as usize)
}

impl Tree {
    pub fn reset(&mut self, status: Status) {
        self.status = status;
        self.cells.clear();
        self.branches.clear();
        self.tiles.clear();
        self.indices.clear();
    }

    #[inline]
    pub fn push(&mut self, cell: Cell, branch: Branch) {
        let (tile, slot) = tile_and_slot(cell);
        let tile = *self.tiles.entry(tile).or_insert_with(|| {
            self.indices.push([ABSENT; 64]);
            self.indices.len() as u32 - 1
        });
        self.indices[tile as usize][slot] = self.cells.len() as u32;
        self.cells.push(cell);
        self.branches.push(branch);
    }

    #[inline]
    pub fn find(&self, cell: Cell) -> Option<usize> {
        let (tile, slot) = tile_and_slot(cell);
        let index = self.indices[*self.tiles.get(&tile)? as usize][slot];
        (index != ABSENT).then_some(index as usize)
    }

    /// Keeps a cell for the ways through it, but no longer finds it.
    pub fn hide(&mut self, cell: Cell) {
        let (tile, slot) = tile_and_slot(cell);
        self.indices[self.tiles[&tile] as usize][slot] = ABSENT;
    }

    #[inline]
    pub fn parent(&self, index: usize) -> Option<usize> {
        Some(self.branches[index].parent as usize).filter(|&parent| parent != index)
    }

    /// Writes the way from a cell to its root.
    pub fn path_to_root(&self, cell: Cell, path: &mut CellPath) {
        let Some(index) = self.find(cell) else {
            let ended = self.status.is_complete();
            return path.reset(if ended { Status::Unreachable } else { self.status });
        };
        path.reset(Status::Complete);
        let Branch { cost, root, .. } = self.branches[index];
        (path.cost, path.goal_index) = (cost.into(), root as usize);
        path.cells.extend(successors(Some(index), |&at| self.parent(at)).map(|at| self.cells[at]));
        if self.corners_only {
            path.keep_corners();
        }
    }
}
