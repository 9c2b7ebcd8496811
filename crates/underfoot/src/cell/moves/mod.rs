//! The rules of one search over cells.

mod marks;
mod shape;

use glam::IVec3;
use rustc_hash::FxHashMap;

pub(crate) use self::marks::{Mark, Marks};
pub(crate) use self::shape::{Footprint, Neighbours};
use super::store::{cell_of, coords};
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::geom::Cell;
use crate::traits::checked_cost;

/// The most cells that a unit may cover along an axis.
const MAX_UNIT: i32 = 33;

/// How a unit moves over cells, and what else is in its way for this query.
///
/// A move costs its length in cells (1, √2 or √3) times the cost of the cell entered. A diagonal
/// move needs every cell that it brushes to be open. A bad setting is reported by the query.
///
/// ```
/// use underfoot::cell::{CellGrid, Moves};
///
/// let (enemies, allies) = ([[5, 0, 4]], [[3, 0, 4]]);
/// let moves = Moves::eight().size([2, 1, 2]).blocked(enemies).pass_only(allies);
/// let range = CellGrid::new([16, 1, 16])?.range([1, 0, 4], 6.0, &moves)?;
/// assert!(range.contains([6, 0, 5]) && !range.contains([3, 0, 4]));
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Moves {
    pub(crate) neighbours: Neighbours,
    pub(crate) cut_corners: bool,
    pub(crate) footprint: Footprint,
    pub(crate) corners_only: bool,
    pub(crate) partial: bool,
    pub(crate) budget: u64,
    marks: FxHashMap<Cell, Mark>,
    fault: Option<Error>,
}

impl Moves {
    /// Along X and Z.
    pub fn four() -> Self {
        Self::with(Neighbours::Four)
    }

    /// Along X and Z, and diagonally between them.
    pub fn eight() -> Self {
        Self::with(Neighbours::Eight)
    }

    /// To the six neighbours of a hex.
    pub fn hex() -> Self {
        Self::with(Neighbours::Hex)
    }

    /// To any of the 26 cells around, with no gravity.
    pub fn fly() -> Self {
        Self::with(Neighbours::Fly)
    }

    /// The moves called `four`, `eight`, `hex` or `fly`.
    ///
    /// # Errors
    /// Any other name.
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "four" => Ok(Self::four()),
            "eight" => Ok(Self::eight()),
            "hex" => Ok(Self::hex()),
            "fly" => Ok(Self::fly()),
            _ => Err(Error::new(
                ErrorKind::InvalidInput,
                format!("no moves are called {name:?}; they are four, eight, hex and fly"),
            )),
        }
    }

    fn with(neighbours: Neighbours) -> Self {
        Self {
            neighbours,
            cut_corners: false,
            footprint: Footprint::ONE,
            corners_only: false,
            partial: false,
            budget: u64::MAX,
            marks: FxHashMap::default(),
            fault: None,
        }
    }

    /// Lets a diagonal move brush blocked cells, even on both sides. It may round the end of a thin
    /// wall, but never cross one.
    #[must_use]
    pub fn cut_corners(self) -> Self {
        Self { cut_corners: true, ..self }
    }

    /// Makes the unit cover a box of up to 33 cells a side, of which its own cell is the lowest
    /// corner. All must be open, with no wall between them, and it pays for the dearest.
    #[must_use]
    pub fn size(self, size: impl Into<Cell>) -> Self {
        let high = coords(size).saturating_sub(IVec3::ONE);
        Self { footprint: Footprint { high, ..Footprint::ONE }, ..self }
    }

    /// Makes the unit cover the cells up to `radius` moves from its own, at most 16: a hexagon on
    /// hexes, a cube in flight, and otherwise a square. It takes the place of [`Self::size`].
    #[must_use]
    pub fn radius(self, radius: u32) -> Self {
        let radius = radius.min(1 << 20) as i32;
        let high = IVec3::new(1, (self.neighbours == Neighbours::Fly).into(), 1) * radius;
        let hexagon = self.neighbours == Neighbours::Hex && radius > 0;
        Self { footprint: Footprint { low: -high, high, hexagon }, ..self }
    }

    /// Treats cells as blocked. Those that the unit starts on are left out, so one list of all
    /// units serves each of them.
    #[must_use]
    pub fn blocked<C: Into<Cell>>(self, cells: impl IntoIterator<Item = C>) -> Self {
        self.marking(cells, |mark| mark.blocked = true)
    }

    /// Raises the cost of cells to `cost`, where it is lower. It multiplies length, and is at most
    /// 1e6.
    #[must_use]
    pub fn dear<C: Into<Cell>>(self, cells: impl IntoIterator<Item = C>, cost: f32) -> Self {
        match checked_cost(cost) {
            Ok(cost) => self.marking(cells, |mark| mark.cost = mark.cost.max(cost)),
            Err(error) => Self { fault: Some(error.at("dear cells")), ..self },
        }
    }

    /// Lets the unit pass through cells but not stop on them, as with allies. Those that it starts
    /// on are left out.
    #[must_use]
    pub fn pass_only<C: Into<Cell>>(self, cells: impl IntoIterator<Item = C>) -> Self {
        self.marking(cells, |mark| mark.pass_only = true)
    }

    /// Lets the unit start or stop on cells but not pass through them, as with those beside an
    /// enemy.
    #[must_use]
    pub fn ends_move<C: Into<Cell>>(self, cells: impl IntoIterator<Item = C>) -> Self {
        self.marking(cells, |mark| mark.ends_move = true)
    }

    /// Gives just a path's ends and the cells where it turns.
    #[must_use]
    pub fn corners_only(self) -> Self {
        Self { corners_only: true, ..self }
    }

    /// Where no goal can be reached, leads to the cell that is the fewest moves from one over open
    /// ground. To find that takes a search of all that the unit can reach.
    #[must_use]
    pub fn partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// Gives up after so many steps of the search. A step looks onward from one cell. By default
    /// there is no limit.
    #[must_use]
    pub fn budget(self, steps: u64) -> Self {
        Self { budget: steps, ..self }
    }

    fn marking<C: Into<Cell>>(
        mut self,
        cells: impl IntoIterator<Item = C>,
        change: impl Fn(&mut Mark),
    ) -> Self {
        for cell in cells {
            change(self.marks.entry(cell.into()).or_insert(Mark::NONE));
        }
        self
    }

    /// Refuses bad settings, and moves that do not suit the shape of the cells.
    pub(crate) fn check(&self, on_hexes: bool) -> Result<()> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let size = (self.footprint.high - self.footprint.low).saturating_add(IVec3::ONE);
        ensure!(
            size.min_element() >= 1 && size.max_element() <= MAX_UNIT,
            InvalidInput,
            "the unit's size is {}, but each side must be from 1 to {MAX_UNIT} cells",
            cell_of(size)
        );
        ensure!(
            on_hexes == (self.neighbours == Neighbours::Hex),
            InvalidInput,
            "the cells are {}",
            if on_hexes {
                "hexes, so the moves must be hex"
            } else {
                "square, but the moves are hex"
            }
        );
        Ok(())
    }

    /// The listed cells, as they apply to a unit that starts at `start`.
    pub(crate) fn marks(&self, start: Option<Cell>) -> Marks<'_> {
        Marks { moves: self, start }
    }
}
