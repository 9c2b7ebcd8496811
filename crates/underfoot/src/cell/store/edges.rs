//! Thin walls between cells, and exits that work one way.

use glam::IVec3;

use super::{CLOSED_EXITS, CellGrid, WALLS};
use crate::error::{Result, ensure};
use crate::geom::Cell;

const SQUARE_SIDES: [IVec3; 6] =
    [IVec3::X, IVec3::Z, IVec3::Y, IVec3::NEG_X, IVec3::NEG_Z, IVec3::NEG_Y];
const HEX_SIDES: [IVec3; 6] =
    [IVec3::X, IVec3::Z, IVec3::new(-1, 0, 1), IVec3::NEG_X, IVec3::NEG_Z, IVec3::new(1, 0, -1)];

impl CellGrid {
    /// Puts up or takes down a thin wall between two cells that share a side. It stops moves and
    /// sight both ways.
    ///
    /// # Errors
    /// A cell is outside the grid, or the two do not share a side.
    pub fn set_wall(
        &mut self,
        cell: impl Into<Cell>,
        neighbor: impl Into<Cell>,
        wall: bool,
    ) -> Result<()> {
        let (place, side) = self.checked_edge(cell.into(), neighbor.into())?;
        let (layer, owner) = self.wall_flag(place, side);
        self.set_flag(layer, owner, wall);
        Ok(())
    }

    /// Allows or forbids the move from `cell` to `neighbor`, as at the foot of a ledge. Every exit
    /// is open at first. The move back and sight are left as they are.
    ///
    /// # Errors
    /// A cell is outside the grid, or the two do not share a side.
    pub fn set_exit(
        &mut self,
        cell: impl Into<Cell>,
        neighbor: impl Into<Cell>,
        open: bool,
    ) -> Result<()> {
        let (place, side) = self.checked_edge(cell.into(), neighbor.into())?;
        self.set_flag(CLOSED_EXITS + side, place, !open);
        Ok(())
    }

    /// Whether there is a thin wall between two cells.
    #[inline]
    pub fn has_wall(&self, cell: impl Into<Cell>, neighbor: impl Into<Cell>) -> bool {
        self.has_walls()
            && self
                .edge(cell.into(), neighbor.into())
                .is_some_and(|(at, side)| self.walled(at, side))
    }

    /// Whether two cells of the grid share a side, with no wall on it and an open exit from `cell`.
    /// It does not ask whether either is blocked.
    #[inline]
    pub fn can_leave(&self, cell: impl Into<Cell>, neighbor: impl Into<Cell>) -> bool {
        self.edge(cell.into(), neighbor.into()).is_some_and(|(at, side)| self.passes(at, side))
    }

    /// Whether there is any thin wall.
    #[inline]
    pub fn has_walls(&self) -> bool {
        self.flags[WALLS..CLOSED_EXITS].iter().any(|layer| !layer.is_blank())
    }

    /// Whether any exit is closed.
    #[inline]
    pub fn has_closed_exits(&self) -> bool {
        self.flags[CLOSED_EXITS..].iter().any(|layer| !layer.is_blank())
    }

    /// The steps across a cell's sides. Side `n + 3` is opposite side `n`.
    #[inline]
    pub(in crate::cell) fn sides(&self) -> &'static [IVec3; 6] {
        if self.hex_style.is_some() { &HEX_SIDES } else { &SQUARE_SIDES }
    }

    /// Whether a side can be crossed. The places on both sides must be inside the grid.
    #[inline]
    pub(in crate::cell) fn passes(&self, place: IVec3, side: usize) -> bool {
        !self.walled(place, side) && !self.flag(CLOSED_EXITS + side, place)
    }

    #[inline]
    pub(in crate::cell) fn walled(&self, place: IVec3, side: usize) -> bool {
        let (layer, owner) = self.wall_flag(place, side);
        self.flag(layer, owner)
    }

    #[inline]
    fn wall_flag(&self, place: IVec3, side: usize) -> (usize, IVec3) {
        (WALLS + side % 3, if side < 3 { place } else { place + self.sides()[side] })
    }

    #[inline]
    fn edge(&self, cell: Cell, neighbor: Cell) -> Option<(IVec3, usize)> {
        let place = self.extent.place(cell)?;
        let step = self.extent.place(neighbor)? - place;
        Some((place, self.sides().iter().position(|&side| side == step)?))
    }

    fn checked_edge(&self, cell: Cell, neighbor: Cell) -> Result<(IVec3, usize)> {
        self.extent.checked_place(cell)?;
        self.extent.checked_place(neighbor)?;
        let edge = self.edge(cell, neighbor);
        ensure!(edge.is_some(), InvalidInput, "the cells {cell} and {neighbor} share no side");
        Ok(edge.unwrap_or_default())
    }
}
