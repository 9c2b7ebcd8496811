//! The boards that a thread keeps.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use super::{Bitmap, Board, Terrain};
use crate::cell::CellGrid;
use crate::cell::moves::Footprint;

const MOST_BOARDS: usize = 16;
/// What the boards that are not in use may hold together.
const SPARE_BYTES: usize = 128 << 20;

thread_local! {
    /// The last used comes last. Each has the family of its grid, which dies with the last clone.
    static SHELF: RefCell<Vec<(Weak<()>, Box<Board>)>> = RefCell::default();
}

impl Board {
    /// Works on this thread's board for a grid and a unit.
    pub fn with<T>(grid: &CellGrid, footprint: Footprint, work: impl FnOnce(&mut Self) -> T) -> T {
        SHELF.with_borrow_mut(|shelf| {
            shelf.retain(|(family, _)| family.strong_count() > 0);
            let known = shelf.iter().rposition(|(family, board)| {
                family.as_ptr() == Arc::as_ptr(&grid.family) && board.terrain.footprint == footprint
            });
            // It is off the shelf meanwhile, so a panic cannot leave it there half changed.
            let (family, mut board) = known.map(|index| shelf.remove(index)).unwrap_or_else(|| {
                let bytes =
                    |shelf: &[(_, Box<Self>)]| shelf.iter().map(|it| it.1.bytes()).sum::<usize>();
                while shelf.len() >= MOST_BOARDS || bytes(shelf) > SPARE_BYTES {
                    shelf.remove(0);
                }
                (Arc::downgrade(&grid.family), Box::new(Self::new(grid, footprint)))
            });
            board.follow(grid);
            let result = work(&mut board);
            shelf.push((family, board));
            result
        })
    }

    fn bytes(&self) -> usize {
        let Terrain { open, dear, fenced, open_columns, dear_columns, .. } = &self.terrain;
        let bitmaps = [open, dear, fenced, open_columns, dear_columns].map(Bitmap::bytes);
        bitmaps.iter().sum::<usize>() + self.islands.len() * open.bytes() + self.jumps.bytes()
    }
}
