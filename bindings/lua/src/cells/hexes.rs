//! Sums on hexes, which need no grid.

use underfoot::Cell;
use underfoot::cell::{Hex, HexOffset};

use crate::bridge::{Result, calls, listed};

fn cells(hexes: impl Iterator<Item = Hex>) -> Result<Vec<Cell>> {
    listed(hexes.map(Cell::from))
}

calls!(
    pub mod functions {
        /// The fewest steps between two hexes.
        fn hexDistance(from: Cell, to: Cell) -> u32 {
            Hex::from(from).distance(to.into())
        }

        /// The hexes along a straight line, both ends included.
        fn hexLine(from: Cell, to: Cell) -> Vec<Cell> {
            cells(Hex::from(from).line(to.into()))?
        }

        /// The hexes exactly `radius` steps away, in order round.
        fn hexRing(center: Cell, radius: u32) -> Vec<Cell> {
            cells(Hex::from(center).ring(radius)).blame("radius")?
        }

        /// The hexes at most `radius` steps away.
        fn hexRange(center: Cell, radius: u32) -> Vec<Cell> {
            cells(Hex::from(center).range(radius)).blame("radius")?
        }

        /// The hex at a column and row of a rectangular map.
        fn hexFromOffset(column: i32, row: i32, offset: HexOffset) -> Cell {
            Hex::from_offset(column, row, offset).into()
        }

        /// The column and row of a hex.
        fn hexToOffset(hex: Cell, offset: HexOffset) -> (i32, i32) {
            Hex::from(hex).to_offset(offset).into()
        }
    }
);
