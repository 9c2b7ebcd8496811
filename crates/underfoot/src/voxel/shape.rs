//! Spheres, cylinders and lines as sets of cells.

use glam::{DVec3, IVec3};

use super::GridOptions;
use super::cell_box::CellBox;
use super::mask::{Mask, offset};
use crate::Vec3;
use crate::error::{Result, ensure};

/// A set of cells.
pub(super) trait Shape {
    /// A box around it.
    fn bounds(&self) -> CellBox;
    /// Whether it surely holds all of `cube`.
    fn covers(&self, cube: CellBox) -> bool;
    /// Whether it may hold any of `cube`, which touches its bounds.
    fn may_touch(&self, cube: CellBox) -> bool;
    /// Its cells in the brick at `corner`.
    fn cells(&self, corner: IVec3) -> Mask;
}

impl Shape for CellBox {
    fn bounds(&self) -> CellBox {
        *self
    }

    fn covers(&self, cube: CellBox) -> bool {
        CellBox::covers(*self, cube)
    }

    fn may_touch(&self, _: CellBox) -> bool {
        true
    }

    fn cells(&self, corner: IVec3) -> Mask {
        Mask::of_box(*self, corner)
    }
}

/// The cells whose centres are in a sphere or a cylinder. Its coordinates are in cells, shifted so
/// that the centre of a cell is at the cell's index.
#[derive(Clone, Copy)]
pub(super) struct Round {
    center: DVec3,
    radius: f64,
    /// From the centre to the middle of one end of a cylinder; zero for a sphere.
    half_axis: DVec3,
}

impl Round {
    /// No grid is this many cells across, and squares of smaller numbers keep their units.
    const MAX_REACH: f64 = 1e8;

    pub fn sphere(grid: &GridOptions, center: Vec3, radius: f32) -> Result<Self> {
        let center = Self::point(grid, center, "the sphere's center")?;
        Ok(Self { center, radius: Self::radius(grid, radius)?, half_axis: DVec3::ZERO })
    }

    pub fn cylinder(grid: &GridOptions, from: Vec3, to: Vec3, radius: f32) -> Result<Self> {
        let start = Self::point(grid, from, "the cylinder's start")?;
        let end = Self::point(grid, to, "the cylinder's end")?;
        ensure!(start != end, InvalidInput, "the cylinder starts and ends at {from}");
        let radius = Self::radius(grid, radius)?;
        Ok(Self { center: start.midpoint(end), radius, half_axis: (end - start) / 2.0 })
    }

    fn point(grid: &GridOptions, point: Vec3, name: &str) -> Result<DVec3> {
        let (cells, limit) = (grid.in_cells(point.finite(name)?.wide()) - 0.5, Self::MAX_REACH);
        ensure!(
            cells.abs().max_element() <= limit,
            TooLarge,
            "{name} is {point}, more than {limit:e} cells from the grid's origin"
        );
        Ok(cells)
    }

    fn radius(grid: &GridOptions, radius: f32) -> Result<f64> {
        let (cells, limit) = (f64::from(radius) / f64::from(grid.block_size), Self::MAX_REACH);
        ensure!(radius >= 0.0, InvalidInput, "the radius is {radius}, but must be 0 or more");
        ensure!(cells <= limit, TooLarge, "the radius is {radius:?}, more than {limit:e} cells");
        Ok(cells)
    }

    /// Whether a point is inside, once the shape has grown by `margin`.
    #[inline]
    fn holds(&self, point: DVec3, margin: f64) -> bool {
        let (from_center, radius) = (point - self.center, self.radius + margin);
        if self.half_axis == DVec3::ZERO {
            return from_center.length_squared() <= radius * radius;
        }
        // Both tests are scaled by the axis, so that nothing is divided and ties stay exact.
        let scale = self.half_axis.length_squared();
        from_center.dot(self.half_axis).abs() <= scale + margin * scale.sqrt()
            && from_center.cross(self.half_axis).length_squared() <= radius * radius * scale
    }
}

impl Shape for Round {
    fn bounds(&self) -> CellBox {
        let axis = self.half_axis.normalize_or_zero();
        let spread = (1.0 - axis * axis).max(DVec3::ZERO).map(f64::sqrt);
        let reach = self.half_axis.abs() + spread * self.radius + 1.0;
        CellBox { min: (self.center - reach).as_ivec3(), max: (self.center + reach).as_ivec3() }
    }

    fn covers(&self, cube: CellBox) -> bool {
        // The shape is convex.
        let corner = |n: usize| {
            IVec3::select(glam::BVec3::new(n & 1 != 0, n & 2 != 0, n & 4 != 0), cube.max, cube.min)
        };
        (0..8).all(|n| self.holds(corner(n).as_dvec3(), 0.0))
    }

    fn may_touch(&self, cube: CellBox) -> bool {
        let (min, max) = (cube.min.as_dvec3(), cube.max.as_dvec3());
        self.holds(min.midpoint(max), min.distance(max) / 2.0 + 0.01)
    }

    fn cells(&self, corner: IVec3) -> Mask {
        let cube = CellBox::cube(corner, 8);
        if !self.may_touch(cube) {
            return Mask::NONE;
        }
        if self.covers(cube) {
            return Mask::ALL;
        }
        let holds = |slot: usize| u64::from(self.holds((corner + offset(slot)).as_dvec3(), 0.0));
        Mask(std::array::from_fn(|z| {
            (0..64).fold(0, |word, bit| word | holds(z * 64 + bit) << bit)
        }))
    }
}

/// The cells of the line between two cells that lie `within` a box, in order: one for each step
/// along the longest axis. Both directions give the same cells.
pub(super) fn line(from: IVec3, to: IVec3, within: CellBox) -> impl Iterator<Item = IVec3> {
    let along = to.as_i64vec3() - from.as_i64vec3();
    let axis = along.abs().max_position();
    let steps = i128::from(along[axis].abs()).max(1);
    let low = from[axis].min(to[axis]).max(within.min[axis]);
    let high = from[axis].max(to[axis]).min(within.max[axis]);
    let at = move |position: i32| {
        let step = (i128::from(position) - i128::from(from[axis])).abs();
        // Halves round up whichever way the line runs.
        let moved = |n: usize| (2 * i128::from(along[n]) * step + steps).div_euclid(2 * steps);
        IVec3::from_array([0, 1, 2].map(|n| (i128::from(from[n]) + moved(n)) as i32))
    };
    (low..=high)
        .map(move |position| at(if along[axis] < 0 { low + (high - position) } else { position }))
        .filter(move |&at| within.contains(at))
}
