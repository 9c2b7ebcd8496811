//! The convex pieces of one tile's floors on which one body can stand.
//!
//! Deriving them takes four steps: `link` chains floors into runs along X, `erode` shrinks the runs
//! by the body's radius, `sweep` triangulates what is left, and `mesh` and `pack` merge the
//! triangles and lay them out for searching. Everything is in plan units from the tile's corner.
//! Neighbouring tiles compute the same openings on their shared border, so the nth gate on one
//! side simply is the nth gate on the other.

mod erode;
mod link;
mod mesh;
mod outline;
mod pack;
mod rim;
mod sheet;
mod sweep;

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};

pub(crate) use self::sheet::{Cutter, MAX_UNITS, OnSheet};
use super::body::Fit;
use super::floors::{Floors, Terrain};
use super::islands::Border;
use super::lattice::{Lattice, UNIT_SHIFT};

pub(crate) const NONE: u32 = u32::MAX;

/// A tile's border. North is toward +Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    West,
    East,
    South,
    North,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::West, Self::East, Self::South, Self::North];

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn offset(self) -> [i32; 2] {
        [[-1, 0], [1, 0], [0, -1], [0, 1]][self as usize]
    }
}

/// What lies across an edge: a wall, a region of the same tile, or a gate to the next tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Across(u32);

impl Across {
    pub const WALL: Self = Self(u32::MAX);
    const GATE: u32 = 1 << 31;

    fn gate_at(side: Side, index: u32) -> Self {
        Self(Self::GATE | index << 2 | side as u32)
    }

    /// The region, if it is one of the same tile.
    #[inline]
    pub fn region(self) -> Option<u32> {
        (self.0 < Self::GATE).then_some(self.0)
    }

    /// The side, and the index along it, of what must be a gate.
    #[inline]
    pub fn gate(self) -> (Side, usize) {
        (Side::ALL[self.0 as usize & 3], (self.0 & !Self::GATE) as usize >> 2)
    }
}

/// A region's edges run counter-clockwise, with X to the right and Z up the page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub from: [i32; 2],
    pub across: Across,
}

/// The ground at an edge's first vertex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    pub plane: f32,
    pub rough: f32,
    /// A corner of the tile in open ground, where no path has reason to turn.
    pub open: bool,
    /// The same for edges whose regions meet here and are joined round it. Under the number of edges.
    pub id: u32,
}

/// An edge that can be crossed, with its ends as seen when leaving through it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub right: [i32; 2],
    pub left: [i32; 2],
    pub across: Across,
    pub edge: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub first_edge: u32,
    pub first_portal: u32,
    pub edges: u16,
    pub portals: u16,
    /// The portals after this many lead into dead ends.
    pub live: u16,
    /// An index into the tile's terrains, of which the first is plain.
    pub terrain: u16,
    /// For a dead end, the region that it hangs from.
    pub parent: u32,
    /// Which of the tile's own islands it is on.
    pub island: u32,
    /// A bit for each [`Side`] on which it has a gate.
    pub sides: u8,
}

impl Region {
    #[inline]
    pub fn edge_range(&self) -> Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.edges)
    }
}

/// A standable rectangle within one row. Together they are the definition of standable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rect {
    pub x: [u16; 2],
    pub z: [u16; 2],
    /// Which of its row's runs it is on.
    pub run: u16,
    /// The region on its left edge.
    pub region: u32,
    /// The range of its run's heights.
    pub heights: [f32; 2],
}

impl Rect {
    #[inline]
    pub fn columns(&self) -> RangeInclusive<i32> {
        i32::from(self.x[0] >> UNIT_SHIFT)..=i32::from((self.x[1] - 1) >> UNIT_SHIFT)
    }
}

/// What it takes to find a point's region comes first, so that it shares few lines of the cache.
#[derive(Debug, Default)]
#[repr(C)]
pub(crate) struct Regions {
    pub regions: Vec<Region>,
    pub edges: Vec<Edge>,
    /// For the regions of a whole navmesh, which have no rectangles, runs or steps.
    sheet: Option<Box<sheet::Sheet>>,
    /// Row by row.
    pub rects: Vec<Rect>,
    /// Where each row's rectangles start, and one more.
    pub row_starts: Vec<u32>,
    /// For each of the tile's floors, which of its row's runs it is on.
    pub runs: Vec<u16>,
    /// One for each edge.
    pub vertices: Vec<Vertex>,
    pub portals: Vec<Portal>,
    pub terrains: Vec<Terrain>,
    /// The region of each gate, laid out like `border.islands`.
    pub gates: Vec<u32>,
    pub border: Border,
    pub islands: u32,
    /// For each row, the columns in or beside which the ground makes a step.
    pub steps: Vec<u64>,
    /// Kept where edits will want to start from it.
    outline: Option<outline::Outline>,
}

/// A tile's floors and its neighbours', row by row, `reach` tiles each way.
pub(crate) struct Window<'a> {
    pub tiles: &'a [Option<&'a Floors>],
    pub reach: i32,
    pub lattice: &'a Lattice,
}

impl Window<'_> {
    /// Asks the cache for the columns on either side of some of the tile's rows. There are too few
    /// in a row for the processor to see them coming.
    #[inline(always)]
    fn fetch_beside(&self, rows: Range<i32>, halo: i32) {
        let side = self.lattice.tile_cells();
        let rows = rows.start.max(0) as usize..rows.end.clamp(0, side) as usize;
        let (side, halo, own) = (side as usize, halo.min(side) as usize, self.tiles.len() / 2);
        for (tile, columns) in [(own - 1, side - halo..side), (own + 1, 0..halo)] {
            if let Some(floors) = self.tiles[tile] {
                floors.fetch(columns, rows.clone());
            }
        }
    }
}

#[derive(Default)]
struct Deriver {
    runs: link::Runs,
    eroder: erode::Eroder,
    sweep: sweep::Sweep,
    packer: pack::Packer,
}

thread_local! {
    static DERIVER: RefCell<Deriver> = RefCell::default();
}

impl Regions {
    /// `changed` gives the regions before an edit, and the rows of floors, counted from the tile's
    /// first, that it changed here or next door. `editable` keeps what makes that possible.
    pub fn derive(
        window: &Window,
        floors: &Floors,
        fit: Fit,
        changed: Option<(&Self, Range<i32>)>,
        editable: bool,
    ) -> Self {
        let (side, none) = (window.lattice.tile_cells(), outline::Outline::default());
        // Terrains that repainting has left unused go with a whole derivation.
        let reusable = changed.and_then(|(old, rows)| {
            Some((old.outline.as_ref().filter(|old| old.terrains.len() < 64)?, old, rows))
        });
        let nothing = Self::default();
        let (old, rows) =
            reusable.map_or(((&none, &nothing), -1..side + 1), |(outline, old, rows)| {
                let start = (rows.start - fit.halo()).clamp(-1, side - 1);
                ((outline, old), start..(rows.end + fit.halo()).clamp(1, side + 1))
            });
        DERIVER.with_borrow_mut(|Deriver { runs, eroder, sweep, packer }| {
            runs.link(window, fit, rows.clone());
            eroder.erode(runs, floors, window.lattice, fit, rows, old);
            sweep.triangulate(&eroder.outline, floors, window.lattice.tile_units());
            sweep.mesh.improve();
            let mut packed = packer.pack(sweep, &eroder.outline);
            packed.rects.shrink_to_fit();
            // The regions have them, and they are most of an outline's size.
            eroder.outline.runs.clear();
            eroder.outline.steps.clear();
            Self { outline: editable.then(|| eroder.outline.clone()), ..packed }
        })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.regions)
            + size_of_val(&*self.edges)
            + size_of_val(&*self.vertices)
            + size_of_val(&*self.portals)
            + size_of_val(&*self.rects)
            + size_of_val(&*self.runs)
            + 8 * self.gates.len()
            + 12 * self.row_starts.len()
            + self
                .sheet
                .as_ref()
                .map_or(0, |sheet| size_of_val(&*sheet.planes) + sheet.index.bytes())
            + self.outline.as_ref().map_or(0, outline::Outline::bytes)
    }

    #[inline]
    pub fn gate_region(&self, side: Side, index: usize) -> u32 {
        self.gates[self.border.side_starts[side as usize] as usize + index]
    }

    /// The rectangle over a floor that holds the unit square at `x`, `z`.
    #[inline]
    pub fn rect_at(&self, floor: usize, x: u16, z: u16) -> Option<u32> {
        let (run, row) = (self.runs[floor], usize::from(z >> UNIT_SHIFT));
        let (first, end) = (self.row_starts[row], self.row_starts[row + 1]);
        let holds = |rect: &Rect| {
            (rect.run == run)
                & (rect.x[0] <= x)
                & (x < rect.x[1])
                & (rect.z[0] <= z)
                & (z < rect.z[1])
        };
        Some(first + self.rects[first as usize..end as usize].iter().position(holds)? as u32)
    }

    /// The region that holds a point of a rectangle, found by walking right from its left edge.
    #[inline]
    pub fn region_at(&self, rect: &Rect, x: i32, z: i32) -> u32 {
        let mut region = rect.region;
        while let Some(beyond) = self.region_toward(rect, region, x, z) {
            region = beyond;
        }
        region
    }

    /// One step of [`Self::region_at`], unless the region holds the point.
    #[inline]
    pub fn region_toward(&self, rect: &Rect, region: u32, x: i32, z: i32) -> Option<u32> {
        // The walk runs just above this line, where no vertex lies.
        let line = z.min(i32::from(rect.z[1]) - 1);
        let edges = &self.edges[self.regions[region as usize].edge_range()];
        let mut edge = &edges[edges.len() - 1];
        for next in edges {
            if (edge.from[1] <= line) & (line < next.from[1]) {
                let ([ax, az], [bx, bz]) = (edge.from, next.from);
                return edge
                    .across
                    .region()
                    .filter(|_| (bx - ax) * (z - az) < (bz - az) * (x - ax));
            }
            edge = next;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::{Body, Purpose};
    use crate::prop::Prop;
    use crate::query::Sealed;
    use crate::{Aabb, Transform, World};

    /// A tilted, turned slab or post somewhere over 12 x 12 units.
    fn clutter(random: &mut fastrand::Rng) -> Prop {
        let mut draw = |most: f32| random.f32() * most;
        let tilt = Transform::rotation([draw(0.5) - 0.25, draw(2.0), draw(0.5) - 0.25, 1.0]);
        let place =
            tilt.then(Transform::translation([draw(12.0), draw(2.0).powi(2) - 0.5, draw(12.0)]));
        Prop::cuboid(Aabb::new([0.0; 3], [draw(6.0) + 0.1, draw(0.8) + 0.1, draw(6.0) + 0.1]))
            .with_transform(place)
    }

    fn gate_ends(regions: &Regions, side: Side) -> Vec<[i32; 2]> {
        let along = usize::from(side < Side::South);
        let gates = regions
            .portals
            .iter()
            .filter(|portal| portal.across.region().is_none() && portal.across.gate().0 == side);
        let mut ends: Vec<_> =
            gates.map(|gate| (gate.across.gate().1, gate.left[along], gate.right[along])).collect();
        ends.sort_unstable();
        ends.into_iter().map(|(_, left, right)| [left.min(right), left.max(right)]).collect()
    }

    #[test]
    fn regions_kept_through_edits_equal_whole_ones_and_neighbours_agree_on_their_gates() {
        let mut gates = 0;
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let body = Body::new(random.f32() * 1.2, 0.5 + random.f32())
                .step(random.f32() * 0.8)
                .slope(30.0 + random.f32() * 30.0);
            let floor = Prop::cuboid(Aabb::new([0.0, -1.0, 0.0], [12.0, 0.0, 12.0]));
            let builder = World::builder()
                .cell([0.125, 0.3, 0.5][seed as usize % 3])
                .tile_cells(8 << (seed % 4));
            let mut world = builder.prop(floor).build().unwrap();
            world.prepare(&body).unwrap();
            for _ in 0..16 {
                let props: Vec<_> = world.props().map(|(id, _)| id).skip(1).collect();
                let corner = [random.f32() * 12.0, random.f32() * 12.0];
                world
                    .edit(|edit| match random.choice(props).filter(|_| random.u8(0..5) == 0) {
                        Some(id) => edit.remove(id).and(edit.paint_column_cost(
                            corner,
                            corner.map(|at| at + 2.0),
                            2.0,
                        )),
                        None => edit.add(clutter(&mut random)).map(drop),
                    })
                    .unwrap();
            }
            let ground = world.asker().ground;
            let prepared = &ground.prepared[0];
            for (key, kept) in prepared.tiles.entries() {
                let whole = ground.derive(
                    key,
                    ground.tiles.get(key).unwrap(),
                    prepared.fit,
                    Purpose::Query,
                );
                let shape = |regions: &Regions| {
                    format!(
                        "{:?}",
                        (
                            &regions.edges,
                            &regions.vertices,
                            &regions.rects,
                            &regions.runs,
                            &regions.steps
                        )
                    )
                };
                assert!(shape(kept) == shape(&whole), "seed {seed}, tile {key:?}");
                for side in Side::ALL {
                    let next =
                        prepared.tiles.get([key[0] + side.offset()[0], key[1] + side.offset()[1]]);
                    let theirs = next.map_or(Vec::new(), |next| gate_ends(next, side.opposite()));
                    assert_eq!(
                        gate_ends(kept, side),
                        theirs,
                        "seed {seed}, tile {key:?}, {side:?}"
                    );
                    gates += theirs.len();
                }
            }
        }
        assert!(gates > 1000);
    }
}
