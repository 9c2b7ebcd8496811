//! Making grids.

use glam::IVec3;

use super::{BLOCKED, CellGrid, Extent, cell_of, coords};
use crate::cell::{Hex, HexOffset, HexStyle};
use crate::error::{Result, ensure};
use crate::geom::{Cell, Vec3};
use crate::prop::Occupancy;
use crate::voxel::VoxelGrid;

impl CellGrid {
    /// Open square cells of size 1 and cost 1, counted from `[0, 0, 0]` at the origin.
    ///
    /// # Errors
    /// A side under 1, or a size past the limits.
    pub fn new(size: impl Into<Cell>) -> Result<Self> {
        Ok(Self::open(Extent::new(Cell::default(), size.into())?, None))
    }

    /// Open square cells from `min` to `max`, both included, which may be negative.
    ///
    /// # Errors
    /// A box that is inside out or past the limits.
    pub fn between(min: impl Into<Cell>, max: impl Into<Cell>) -> Result<Self> {
        Ok(Self::open(Extent::between(min.into(), max.into())?, None))
    }

    /// A rhombus of open hexes from `min` to `max` in axial coordinates, both included. The centres
    /// of neighbours are 1 apart.
    ///
    /// # Errors
    /// A box that is inside out or past the limits, or a cell whose y is not 0.
    pub fn hexes(min: impl Into<Cell>, max: impl Into<Cell>, style: HexStyle) -> Result<Self> {
        let (min, max) = (min.into(), max.into());
        ensure!(
            min.y == 0 && max.y == 0,
            InvalidInput,
            "hexes run from {min} to {max}, but a hex is the cell [q, 0, r]"
        );
        Ok(Self::open(Extent::between(min, max)?, Some(style)))
    }

    /// The hexes at most `radius` steps from hex (0, 0). The rest of the grid's box is blocked.
    ///
    /// # Errors
    /// A radius past the limits.
    pub fn hexagon(radius: u32, style: HexStyle) -> Result<Self> {
        let radius = i32::try_from(radius).unwrap_or(i32::MAX);
        let (min, max) = (Hex::new(-radius, -radius), Hex::new(radius, radius));
        let mut grid = Self::hexes(min, max, style)?;
        grid.fill_box(min, max, true)?;
        for r in -radius..=radius {
            grid.fill_box(Hex::new(-radius - r, r), Hex::new(radius - r, r), false)?;
        }
        Ok(grid)
    }

    /// A rectangular map of hexes, whose columns and rows count from 0 as in [`Hex::from_offset`].
    /// The rest of the grid's box is blocked.
    ///
    /// # Errors
    /// No columns or rows, or too many.
    pub fn hex_rectangle(columns: i32, rows: i32, offset: HexOffset) -> Result<Self> {
        Extent::new(Cell::default(), Cell::new(columns, 1, rows))?;
        let hex = |column, row| Hex::from_offset(column, row, offset);
        let min = Hex::new(hex(0, rows - 1).q, hex(columns - 1, 0).r);
        let max = Hex::new(hex(columns - 1, 0).q, hex(0, rows - 1).r);
        let mut grid = Self::hexes(min, max, offset.style())?;
        grid.fill_box(min, max, true)?;
        match offset.style() {
            HexStyle::Pointy => (0..rows)
                .try_for_each(|row| grid.fill_box(hex(0, row), hex(columns - 1, row), false)),
            HexStyle::Flat => {
                (0..columns).try_for_each(|at| grid.fill_box(hex(at, 0), hex(at, rows - 1), false))
            }
        }?;
        Ok(grid)
    }

    /// The cells of a prop's box, in the same place, blocked where the prop fills them.
    ///
    /// # Errors
    /// A size past the limits.
    pub fn from_occupancy(occupancy: &Occupancy) -> Result<Self> {
        let (bounds, size) = (occupancy.bounds(), occupancy.size());
        let cell_size = (bounds.max.wide() - bounds.min.wide()) / coords(size).as_dvec3();
        let mut grid = Self::new(size)?.placed(bounds.min, Vec3::narrow(cell_size))?;
        occupancy.filled().for_each(|cell| grid.set_flag(BLOCKED, coords(cell), true));
        Ok(grid)
    }

    /// The cells of a voxel grid from `min` to `max`, with the same indices and in the same place.
    /// They are blocked where a block stops bodies, and opaque where one stops sight.
    ///
    /// # Errors
    /// A box that is inside out or past the limits.
    pub fn from_voxels(
        voxels: &VoxelGrid,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
    ) -> Result<Self> {
        let mut grid =
            Self::between(min, max)?.placed(voxels.origin(), [voxels.block_size(); 3])?;
        for (cell, block) in voxels.blocks_in(grid.min(), grid.max())? {
            if let Some(traits) = voxels.block_type(block).map(|kind| kind.traits()) {
                grid.set_blocked(cell, traits.stops_bodies())?;
                grid.set_opaque(cell, traits.stops_sight())?;
            }
        }
        Ok(grid)
    }

    pub(super) fn open(extent: Extent, hex_style: Option<HexStyle>) -> Self {
        Self {
            extent,
            origin: Vec3::new(0.0, 0.0, 0.0),
            cell_size: Vec3::new(1.0, 1.0, 1.0),
            hex_style,
            flags: Default::default(),
            costs: Default::default(),
            family: Default::default(),
        }
    }

    #[inline]
    pub(in crate::cell) fn cell_of(&self, place: IVec3) -> Cell {
        cell_of(place + self.extent.min)
    }
}
