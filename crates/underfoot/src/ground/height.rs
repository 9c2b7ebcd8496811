//! The true height of the ground, where a floor's plane is only a bound on it.

use glam::DVec2;

use super::Ground;
use super::bake::{block_spans, part_traits, plain_box};
use super::imported::{Kind, Source};
use super::lattice::{Lattice, Point, TileKey, UNITS, floor};
use super::tile::{Patch, Placed, Share, Tile};
use crate::geom::{prefetch, prefetch_whole};
use crate::lists::Lists;
use crate::voxel::Block;
use crate::{Aabb, Vec3};

/// A face that looks up, in cells from the tile's corner. Each row of numbers is `a x + b z + c`.
struct Top {
    /// The distance inside each edge, then the height.
    a: [f32; 4],
    b: [f32; 4],
    c: [f32; 4],
}

impl Top {
    /// Whether no edge has all of a square outside it.
    fn touches(&self, x: u32, z: u32, side: u32) -> bool {
        let (x, z, side) = (x as f32, z as f32, side as f32);
        (0..3).all(|edge| {
            let (a, b) = (self.a[edge], self.b[edge]);
            a * x + b * z + self.c[edge] + (a.max(0.0) + b.max(0.0)) * side >= -100.0 * ON_EDGE
        })
    }
}

/// A share's upward faces, sorted into a grid over the tile.
pub(crate) struct Tops {
    faces: Vec<Top>,
    /// A square of the grid is `1 << shift` columns wide.
    shift: u32,
    /// The faces over each square.
    listed: Lists,
}

/// How far outside a face, in cells, a place still counts as on it.
const ON_EDGE: f32 = 2e-5;

impl Tops {
    fn of(share: &Share, lattice: &Lattice, corner: Point) -> Self {
        let (placed, faces) =
            (Placed::new(&share.prop, share.part), &share.faces[..share.upward as usize]);
        let corner = corner.real() / f64::from(UNITS);
        // About as many squares as faces, up to 16 x 16.
        let grid = (faces.len().max(1).ilog2().div_ceil(2) + 1).min(4).min(lattice.tile_shift);
        let shift = lattice.tile_shift - grid;
        let top = |triangle: u32| {
            let corners = placed.triangle(triangle).map(|at| {
                let [x, z] = lattice.cells(at.x, at.z);
                glam::DVec3::new(x - corner.x, at.y, z - corner.y)
            });
            let edge = |index: usize| {
                let (p, q) = (corners[index], corners[(index + 1) % 3]);
                let inward =
                    DVec2::new(q.z - p.z, p.x - q.x) / ((q.x - p.x).abs() + (q.z - p.z).abs());
                [inward.x, inward.y, -inward.x * p.x - inward.y * p.z]
            };
            let (first, normal) =
                (corners[0], (corners[1] - corners[0]).cross(corners[2] - corners[0]));
            let (x, z) = (-normal.x / normal.y, -normal.z / normal.y);
            let rows = [edge(0), edge(1), edge(2), [x, z, first.y - x * first.x - z * first.z]];
            let [a, b, c] = [0, 1, 2].map(|term| rows.map(|row| row[term] as f32));
            Top { a, b, c }
        };
        let tops: Vec<Top> = faces.iter().map(|face| top(face.triangle)).collect();
        let mut touching = Vec::with_capacity(4 * faces.len());
        for ((index, face), top) in (0..).zip(faces).zip(&tops) {
            let along =
                |from: u8, to: u8| u32::from(from) >> shift..u32::from(to).div_ceil(1 << shift);
            // A face that ends on a row's edge is under the points of that edge, which count as the next
            // row's. Along X the patch has that margin already.
            for z in along(face.patch.z0, (face.patch.z1 + 1).min(lattice.tile_cells() as u8)) {
                for x in along(face.patch.x0, face.patch.x1)
                    .filter(|&x| top.touches(x << shift, z << shift, 1 << shift))
                {
                    touching.push([z << grid | x, index]);
                }
            }
        }
        Self { faces: tops, shift, listed: Lists::new(1 << (2 * grid), &touching) }
    }

    #[inline]
    fn square(&self, tile_shift: u32, [x, z]: [u8; 2]) -> usize {
        usize::from(z >> self.shift) << (tile_shift - self.shift) | usize::from(x >> self.shift)
    }

    /// Calls `found` with the height of each face over a place, given in cells and as its column.
    #[inline]
    fn heights(
        &self,
        tile_shift: u32,
        column: Patch,
        [x, z]: [f32; 2],
        mut found: impl FnMut(f32),
    ) {
        for &index in self.listed.get(self.square(tile_shift, [column.x0, column.z0])) {
            let Top { a, b, c } = &self.faces[index as usize];
            let [p, q, r, height] = std::array::from_fn(|row| a[row] * x + b[row] * z + c[row]);
            found(if (p >= -ON_EDGE) & (q >= -ON_EDGE) & (r >= -ON_EDGE) {
                height
            } else {
                f32::NEG_INFINITY
            });
        }
    }
}

impl Tile {
    /// How many links [`Self::fetch_tops`] follows.
    pub const TOP_LINKS: u32 = 7;

    /// Asks the cache for one link of the chain that leads to a column's true height. It follows
    /// the oldest prop, which is mostly the terrain.
    #[inline(always)]
    pub fn fetch_tops(&self, lattice: &Lattice, column: [u8; 2], link: u32) {
        let tops = || self.shares.first().and_then(|share| share.tops.get());
        let square = |tops: &Tops| tops.square(lattice.tile_shift, column);
        match link {
            0 => return prefetch_whole(&self.shares),
            1 => return prefetch_whole(&*self.shares),
            2 => return self.shares.iter().take(8).for_each(|share| prefetch_whole(&**share)),
            _ => {}
        }
        let Some(tops) = tops() else { return };
        match link {
            3 => prefetch_whole(&**tops),
            4 => prefetch(tops.listed.head(square(tops))),
            5 => prefetch_whole(tops.listed.get(square(tops))),
            _ => (tops.listed.get(square(tops)).iter().take(16))
                .for_each(|&face| prefetch_whole(&tops.faces[face as usize])),
        }
    }
}

fn box_height(share: &Share, [x, z]: [f64; 2], margin: f64) -> Option<f32> {
    let (min, max) = plain_box(&share.prop, share.part)?;
    let over = (min.x - margin..=max.x + margin).contains(&x)
        && (min.z - margin..=max.z + margin).contains(&z);
    (over && part_traits(&share.prop, share.part).stops_bodies()).then_some(max.y as f32)
}

impl Ground {
    /// The true height at a place in a tile, given its floor's plane and roughness there.
    pub fn height_in(&self, key: TileKey, at: [f64; 2], plane: f32, rough: f32) -> f32 {
        let tile = self.tiles.get(key).filter(|_| rough > 0.0);
        tile.map_or(plane, |tile| {
            self.height_under(tile, self.lattice.tile_origin(key), at, plane, rough)
        })
    }

    /// The highest surface at a place in a tile, at most about `rough` below `plane`.
    pub fn height_under(
        &self,
        tile: &Tile,
        corner: Point,
        at: [f64; 2],
        plane: f32,
        rough: f32,
    ) -> f32 {
        // A face that is on top at none of the column's corners may dip a little under the bound.
        let (slack, dip) = (self.lattice.slack(), self.lattice.cell_height);
        let heights = [plane - rough - dip.max(slack), plane + slack];
        self.top_between(tile, corner, at, heights)
            .or_else(|| self.lip_of_crack(tile, corner, at, heights))
            .unwrap_or(plane)
    }

    #[inline]
    fn top_between(
        &self,
        tile: &Tile,
        corner: Point,
        at: [f64; 2],
        [lowest, ceiling]: [f32; 2],
    ) -> Option<f32> {
        let mut highest = f32::NEG_INFINITY;
        let mut found = |height: f32| {
            highest = if (height <= ceiling) & (height > highest) { height } else { highest }
        };
        self.tops_at(tile, corner, at, &mut found);
        if !self.imported.is_empty() {
            self.sector_tops_at(corner, at, &mut found);
        }
        (highest >= lowest).then_some(highest)
    }

    /// Over a crack too narrow for the bake to see, the height of the nearest ground in the column.
    #[cold]
    fn lip_of_crack(
        &self,
        tile: &Tile,
        corner: Point,
        at: [f64; 2],
        heights: [f32; 2],
    ) -> Option<f32> {
        let (at, cell) = (DVec2::from(at), f64::from(UNITS));
        let last = corner.real() + f64::from(self.lattice.tile_units() - UNITS);
        let first = ((at / cell).floor() * cell).clamp(corner.real(), last);
        [2.0, 16.0, 128.0].into_iter().find_map(|units| {
            let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
            let beside = ways.map(|way| (at + way * units).clamp(first, first + cell).to_array());
            let lips = beside.map(|at| self.top_between(tile, corner, at, heights));
            lips.into_iter().flatten().reduce(f32::max)
        })
    }

    #[inline(never)]
    fn sector_tops_at(&self, corner: Point, at: [f64; 2], mut found: &mut dyn FnMut(f32)) {
        let [x, z] = self.lattice.plan(at);
        let point = Vec3::new(x as f32, 0.0, z as f32);
        self.imported.touching(Aabb::new(point, point), |sector| match &sector.source {
            Some(Source { kind: Kind::Baked(ground), .. }) => {
                if let Some(tile) = ground.tiles.get(self.lattice.tile_of(corner)) {
                    ground.tops_at(tile, corner, at, &mut found);
                }
            }
            Some(source) => source.floors(point, |hit| found(hit.point().y)),
            None => {}
        });
    }

    /// Calls `found` with the height of each top of a prop or block at a place in a tile.
    #[inline]
    fn tops_at(&self, tile: &Tile, corner: Point, at: [f64; 2], mut found: impl FnMut(f32)) {
        let cells = [at[0] - corner.x as f64, at[1] - corner.z as f64]
            .map(|units| (units / f64::from(UNITS)) as f32);
        let [x, z] =
            cells.map(|cells| (cells as i32).clamp(0, self.lattice.tile_cells() - 1) as u8);
        let (near, place) = (Patch { x0: x, x1: x + 1, z0: z, z1: z + 1 }, self.lattice.plan(at));
        let or_edges = Patch { x0: x.saturating_sub(1), z0: z.saturating_sub(1), ..near };
        for share in tile.shares.iter().filter(|share| share.patch.overlaps(or_edges)) {
            if share.faces.is_empty() {
                box_height(share, place, self.lattice.cell * 1e-6).map(&mut found);
            } else {
                let tops =
                    share.tops.get_or_init(|| Box::new(Tops::of(share, &self.lattice, corner)));
                tops.heights(self.lattice.tile_shift, near, cells, &mut found);
            }
        }
        let grid = &self.solids.voxels;
        if !grid.is_empty() {
            thread_local! {
                static RUNS: std::cell::RefCell<Vec<(i32, i32, Block)>> = const { std::cell::RefCell::new(Vec::new()) };
            }
            let cell = |world: f64, origin: f32| {
                floor((world - f64::from(origin)) / f64::from(grid.block_size())) as i32
            };
            RUNS.with_borrow_mut(|runs| {
                grid.column_runs(
                    cell(place[0], grid.origin().x),
                    cell(place[1], grid.origin().z),
                    runs,
                );
                block_spans(grid, runs, |_, top, traits| {
                    if traits.stops_bodies() {
                        found(top as f32);
                    }
                });
            });
        }
    }
}
