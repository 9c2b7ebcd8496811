//! Props cut into cells: a grid over a prop's box, blocks in a voxel grid, and an octree.

mod bits;
mod obstruct;
mod occupancy;
mod octree;
mod raster;
mod voxelise;

use glam::{DVec3, IVec3};

pub use self::occupancy::Occupancy;
pub use self::octree::{Octree, OctreeLeaf};
use super::Prop;
use crate::error::{Error, ErrorKind, Result};
use crate::geom::{Aabb, Vec3};

/// Which cells a prop fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// Every cell that a triangle touches, even at a corner.
    #[default]
    Surface,
    /// Those, and every cell inside a closed shell.
    Solid,
    /// Only the cells whose centre is inside a closed shell. A box on the lattice fills exactly its
    /// own cells, and a sheet fills none.
    Centers,
}

/// Equal cells, which need not be cubes. Cell zero has its lowest corner at `origin`.
#[derive(Clone, Copy, Debug)]
struct Lattice {
    origin: DVec3,
    cell: DVec3,
    size: IVec3,
}

impl Lattice {
    /// A flat box is thickened about its middle, until its cells are as thick as they are long.
    fn over(bounds: Aabb, size: IVec3) -> Self {
        let (min, max) = (bounds.min.wide(), bounds.max.wide());
        let cell = (max - min) / size.as_dvec3();
        let (flat, longest) = (cell.cmpeq(DVec3::ZERO), cell.max_element());
        let cell =
            DVec3::select(flat, DVec3::splat(if longest > 0.0 { longest } else { 1.0 }), cell);
        Self { origin: DVec3::select(flat, min - cell * size.as_dvec3() / 2.0, min), cell, size }
    }

    #[inline]
    fn in_cells(&self, point: DVec3) -> DVec3 {
        (point - self.origin) / self.cell
    }

    /// The corners of `side` cells each way from `first`.
    fn corners(&self, first: IVec3, side: IVec3) -> [DVec3; 2] {
        [first, first + side].map(|cell| self.origin + cell.as_dvec3() * self.cell)
    }

    fn bounds(&self, first: IVec3, side: IVec3) -> Aabb {
        let [min, max] = self.corners(first, side).map(Vec3::narrow);
        Aabb::new(min, max)
    }

    /// The high faces of the whole box belong to its last cells.
    fn cell_at(&self, point: Vec3) -> Option<IVec3> {
        let cell = self.in_cells(point.wide()).as_ivec3().clamp(IVec3::ZERO, self.size - 1);
        self.bounds(IVec3::ZERO, self.size).contains(point).then_some(cell)
    }
}

fn bounds_of(prop: &Prop) -> Result<Aabb> {
    prop.validate()?;
    let empty =
        || Error::new(ErrorKind::InvalidInput, "the prop is empty, so it has no box to cut up");
    prop.bounds().ok_or_else(empty)
}
