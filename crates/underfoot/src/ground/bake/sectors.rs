//! Feeds the ground of sectors to the rasteriser, where it meets props and other sectors.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::raster::claim;
use super::tile::{Baker, Inputs};
use crate::ground::floors::Floor;
use crate::ground::imported::{ALL_HEIGHTS, Grid, Kind, Polygons, Sector};
use crate::ground::lattice::{Lattice, TileKey};
use crate::ground::regions::{NONE, Side};
use crate::ground::tile::Patch;
use crate::{Area, Traits, Vec3};

pub(super) type Sectors = SmallVec<[Arc<Sector>; 1]>;

fn wall_heights(sector: &Sector, all: &[Arc<Sector>], at: DVec2) -> [f64; 2] {
    let mut heights = ALL_HEIGHTS;
    all.iter().for_each(|other| sector.yield_to(other, at, &mut heights));
    heights
}

/// The corners in plan beyond which a grid has no say: its box's, on the sides where it sticks out
/// by more than rounding.
fn limits(sector: &Sector, grid: &Grid) -> [DVec2; 2] {
    [(sector.bounds.min, 0, -1.0), (sector.bounds.max, 1, 1.0)].map(|(corner, end, outward)| {
        let (limit, own) = (corner.wide().xz(), grid.corner(grid.cells[end], 0.0).xz());
        let rounding = 4.0 * f64::from(f32::EPSILON) * own.abs() + 1e-3 * grid.size;
        let none = DVec2::INFINITY * outward;
        DVec2::select(((own - limit) * outward).cmpgt(rounding), limit, none)
    })
}

impl Baker {
    /// Adds what the sectors have between two corners of a patch.
    pub(super) fn add_sectors(
        &mut self,
        inputs: &Inputs,
        key: TileKey,
        patch: Patch,
        corners: [DVec3; 2],
    ) {
        for sector in inputs.sectors {
            match sector.source.as_ref().map(|source| &source.kind) {
                Some(Kind::Grid(grid)) => self.add_grid(inputs, sector, grid, corners),
                Some(Kind::Navmesh(polygons)) => {
                    self.add_navmesh(inputs.lattice, sector, polygons, corners)
                }
                Some(Kind::Baked(ground)) => {
                    if let Some(tile) = ground.tiles.get(key) {
                        self.add_solids(
                            inputs.lattice,
                            &tile.shares,
                            &ground.solids.voxels,
                            patch,
                            corners,
                        );
                    }
                }
                None => {}
            }
        }
    }

    fn add_grid(&mut self, inputs: &Inputs, sector: &Sector, grid: &Grid, corners: [DVec3; 2]) {
        let [min, max] = corners.map(|corner| (corner.xz() - grid.origin) / grid.size);
        let [columns, rows] = [0, 1].map(|axis| {
            let (first, end) = claim(min[axis], max[axis], 0.0);
            first.max(grid.cells[0][axis])..end.min(grid.cells[1][axis])
        });
        let is_wall = |cell| grid.filling(cell).is_some_and(Traits::stops_bodies);
        let [least, most] = limits(sector, grid);
        // Origins come as `f32`, and a wall that rounding put over a line would take a whole column.
        let leeway = grid.misfit(inputs.lattice.origin.into()) / inputs.lattice.cell;
        let leeway = leeway.min(DVec2::splat(0.25)).extend(0.0).xzy();
        for z in rows {
            // Equal cells side by side go in as one box.
            let mut from = columns.start;
            for x in columns.start + 1..=columns.end {
                let (first, next) = (glam::I64Vec2::new(from, z), glam::I64Vec2::new(x, z));
                let wall = is_wall(first);
                let same = || {
                    wall == is_wall(next)
                        && (!wall || inputs.sectors.len() == 1)
                        && grid.floors(first).eq(grid.floors(next))
                };
                if x < columns.end && same() {
                    continue;
                }
                from = x;
                let min = grid.corner(first, 0.0).xz().max(least);
                let max = grid.corner(next + glam::I64Vec2::Y, 0.0).xz().min(most);
                if min.cmpge(max).any() {
                    continue;
                }
                let [min, max] = [min, max].map(|at| {
                    let local = self.raster.local(inputs.lattice, at.extend(0.0).xzy());
                    DVec3::select((local - local.round()).abs().cmple(leeway), local.round(), local)
                });
                for height in grid.floors(first).map(f64::from) {
                    self.raster.add_box(min.with_y(height), max.with_y(height), Area::GROUND);
                }
                if wall {
                    let middle = grid.corner(first, 0.0).xz() + 0.5 * grid.size;
                    let [low, high] = wall_heights(sector, inputs.sectors, middle);
                    self.raster.add_wall(min.with_y(low), max.with_y(high));
                }
            }
        }
    }

    fn add_navmesh(
        &mut self,
        lattice: &Lattice,
        sector: &Sector,
        polygons: &Polygons,
        corners: [DVec3; 2],
    ) {
        let (welded, mut triangles) = (polygons.welded(), Vec::new());
        let [first, last] = corners.map(|corner| welded.index.square_at(corner.xz()));
        for z in first.y..=last.y {
            (first.x..=last.x)
                .for_each(|x| triangles.extend_from_slice(welded.index.in_square([x, z].into())));
        }
        triangles.sort_unstable();
        triangles.dedup();
        for triangle in triangles {
            let [a, b, c] =
                welded.corners(triangle).map(|corner| self.raster.local(lattice, corner));
            self.raster.add_triangle([a, c, b], lattice.cell, Area::GROUND, false);
            // The tip of a hole can reach into a column and leave all four of its corners covered.
            for edge in (0..3)
                .map(|side| 3 * triangle as usize + side)
                .filter(|&edge| welded.twins[edge] == NONE)
            {
                let ends = welded.ends(edge).map(|end| welded.vertices[end as usize].wide());
                let along = |side: Vec3| {
                    let near = ends.map(|end| {
                        (end - side.wide()).xz().abs().cmplt(DVec2::splat(lattice.cell))
                    });
                    (near[0] & near[1]).any()
                };
                // Along a side of its box the next sector's floors may take over.
                if welded.is_wall(edge) || !(along(sector.bounds.min) || along(sector.bounds.max)) {
                    self.raster.add_border(
                        ends.map(|end| self.raster.local(lattice, end)),
                        welded.is_wall(edge),
                    );
                }
            }
        }
    }
}

/// The grids that have exits or costs to give to floors.
pub(super) fn marked(sectors: &[Arc<Sector>]) -> impl Iterator<Item = (&Sector, &Grid)> {
    sectors.iter().filter_map(|sector| match &sector.source.as_ref()?.kind {
        Kind::Grid(grid) if grid.has_marks() => Some((&**sector, &**grid)),
        _ => None,
    })
}

/// Gives a column's floors the exits and costs of the cells under its middle.
pub(super) fn mark(inputs: &Inputs, middle: DVec2, stack: &mut [Floor]) {
    for (sector, grid) in marked(inputs.sectors) {
        let (cell, [low, high]) =
            (grid.cell_at(middle), wall_heights(sector, inputs.sectors, middle));
        let [least, most] = limits(sector, grid);
        let holds = grid.holds(cell) && (least.cmple(middle) & middle.cmplt(most)).all();
        for floor in
            stack.iter_mut().filter(|floor| holds && (low..high).contains(&floor.mid.into()))
        {
            floor.cost = grid.cost(cell);
            for side in Side::ALL {
                let next = middle + DVec2::from(side.offset().map(f64::from)) * inputs.lattice.cell;
                let closed = grid.cell_at(next) != cell
                    && grid.is_closed(cell, floor.mid, side, inputs.lattice.cell_height);
                floor.closed |= u8::from(closed) << side as u8;
            }
        }
    }
}
