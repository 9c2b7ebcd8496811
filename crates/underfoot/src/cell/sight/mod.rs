//! Who sees whom on a grid, from centre to centre.

mod line;
mod sweep;
mod view;

use self::line::Obstacles;
pub use self::view::FieldOfView;
use super::CellGrid;
use crate::error::{Result, ensure};
use crate::geom::Cell;

/// What stops a line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blocker {
    /// An opaque cell.
    Cell(Cell),
    /// A thin wall, between the cell on the viewer's side and the one beyond.
    Wall(Cell, Cell),
}

impl CellGrid {
    /// Whether no opaque cell or thin wall lies between the centres of two cells.
    ///
    /// It is exact and symmetric. A line that only grazes something is clear, and things that touch
    /// seal the gap. The two ends never hide each other, so an opaque cell can itself be seen. They
    /// may be in different layers.
    ///
    /// # Errors
    /// A cell is outside the grid.
    pub fn line_of_sight(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<bool> {
        self.sight_blocker(from, to).map(|blocker| blocker.is_none())
    }

    /// The first thing that stops the [line of sight](Self::line_of_sight), if anything does. Where
    /// two seal a gap between them, it is one of the two.
    ///
    /// # Errors
    /// A cell is outside the grid.
    pub fn sight_blocker(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Blocker>> {
        let (from, to) = (from.into(), to.into());
        self.check_ends(from, to)?;
        Ok(Obstacles::of(self).line(from, to).err())
    }

    /// Replaces `visible` with whether each pair of cells [see each other](Self::line_of_sight).
    ///
    /// # Errors
    /// A cell is outside the grid. `visible` is then left as it was.
    pub fn lines_of_sight(&self, ends: &[(Cell, Cell)], visible: &mut Vec<bool>) -> Result<()> {
        for (index, &(from, to)) in ends.iter().enumerate() {
            self.check_ends(from, to).map_err(|error| error.at(format_args!("pair {index}")))?;
        }
        let obstacles = Obstacles::of(self);
        visible.clear();
        visible.extend(ends.iter().map(|&(from, to)| obstacles.line(from, to).is_ok()));
        Ok(())
    }

    /// Exactly the cells of the viewer's layer, within `radius`, to which it has a
    /// [line of sight](Self::line_of_sight). The radius is in cells between centres on squares, and
    /// in steps on hexes. It may be infinite.
    ///
    /// ```
    /// use underfoot::cell::CellGrid;
    ///
    /// let mut grid = CellGrid::new([9, 1, 9])?;
    /// grid.set_blocked([4, 0, 4], true)?;
    /// let view = grid.field_of_view([2, 0, 4], 12.0)?;
    /// assert!(view.contains([4, 0, 4]) && !view.contains([5, 0, 4]));
    /// # Ok::<(), underfoot::Error>(())
    /// ```
    ///
    /// # Errors
    /// The viewer is outside the grid, or the radius is negative or NaN.
    pub fn field_of_view(&self, viewer: impl Into<Cell>, radius: f32) -> Result<FieldOfView> {
        let mut view = FieldOfView::default();
        self.field_of_view_into(viewer, radius, &mut view)?;
        Ok(view)
    }

    /// [`field_of_view`](Self::field_of_view) into the memory of an earlier one. An error leaves
    /// that as it was.
    ///
    /// # Errors
    /// As for [`Self::field_of_view`].
    pub fn field_of_view_into(
        &self,
        viewer: impl Into<Cell>,
        radius: f32,
        view: &mut FieldOfView,
    ) -> Result<()> {
        let viewer = viewer.into();
        self.extent.checked_place(viewer)?;
        ensure!(radius >= 0.0, InvalidInput, "the radius is {radius}, but must be 0 or more");
        view.sweep.run(Obstacles::of(self), viewer, radius.into());
        view.take_swept(viewer.y);
        Ok(())
    }

    #[inline]
    fn check_ends(&self, from: Cell, to: Cell) -> Result<()> {
        self.extent.checked_place(from)?;
        self.extent.checked_place(to).map(drop)
    }
}
