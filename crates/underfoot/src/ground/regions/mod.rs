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
mod pack;
mod rim;
mod sweep;

use std::cell::RefCell;
use std::ops::Range;

use super::body::Fit;
use super::floors::{Floors, Terrain};
use super::islands::Border;
use super::lattice::Lattice;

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
    pub from: [u16; 2],
    pub across: Across,
}

/// The ground at an edge's first vertex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    pub plane: f32,
    pub rough: f32,
    /// A corner of the tile in open ground, where no path has reason to turn.
    pub open: bool,
}

/// An edge that can be crossed, with its ends as seen when leaving through it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    pub right: [u16; 2],
    pub left: [u16; 2],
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
    /// The first rectangle of its run, which names the run.
    pub run: u32,
    /// The region on its left edge.
    pub region: u32,
    /// The range of its run's heights.
    pub heights: [f32; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Regions {
    pub regions: Vec<Region>,
    pub edges: Vec<Edge>,
    /// One for each edge.
    pub vertices: Vec<Vertex>,
    pub portals: Vec<Portal>,
    pub terrains: Vec<Terrain>,
    /// The region of each gate, laid out like `border.islands`.
    pub gates: Vec<u32>,
    pub border: Border,
    pub islands: u32,
    /// By row, then by run.
    pub rects: Vec<Rect>,
    /// Where each row's rectangles start, and one more.
    pub row_starts: Vec<u32>,
    /// For each of the tile's floors, the first rectangle of its run, or [`NONE`].
    pub runs: Vec<u32>,
}

/// A tile's floors and its neighbours', row by row, `reach` tiles each way.
pub(crate) struct Window<'a> {
    pub tiles: &'a [Option<&'a Floors>],
    pub reach: i32,
    pub lattice: &'a Lattice,
}

#[derive(Default)]
struct Deriver {
    runs: link::Runs,
    strips: erode::Strips,
    sweep: sweep::Sweep,
    packer: pack::Packer,
}

thread_local! {
    static DERIVER: RefCell<Deriver> = RefCell::default();
}

impl Regions {
    pub fn derive(window: &Window, fit: Fit) -> Self {
        let floors = window.tiles[window.tiles.len() / 2].map_or(0, |floors| floors.all().len());
        DERIVER.with_borrow_mut(|Deriver { runs, strips, sweep, packer }| {
            runs.link(window, fit);
            strips.erode(runs, window.lattice, fit);
            sweep.triangulate(strips, runs, window.lattice.tile_units());
            sweep.mesh.improve();
            packer.pack(sweep, strips, runs, floors)
        })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.regions)
            + size_of_val(&*self.edges)
            + size_of_val(&*self.vertices)
            + size_of_val(&*self.portals)
            + size_of_val(&*self.rects)
            + 4 * (2 * self.gates.len() + self.row_starts.len() + self.runs.len())
    }

    #[inline]
    pub fn gate_region(&self, side: Side, index: usize) -> u32 {
        self.gates[self.border.side_starts[side as usize] as usize + index]
    }

    /// The rectangle over a floor that holds the unit square at `x`, `z`.
    #[inline]
    pub fn rect_at(&self, floor: usize, x: u16, z: u16) -> Option<u32> {
        let run = self.runs[floor];
        let mut rects = self.rects.get(run as usize..)?.iter().take_while(|rect| rect.run == run);
        let offset = rects.position(|rect| {
            (rect.x[0] <= x) & (x < rect.x[1]) & (rect.z[0] <= z) & (z < rect.z[1])
        })?;
        Some(run + offset as u32)
    }

    /// The region that holds a point of a rectangle, found by walking right from its left edge.
    #[inline]
    pub fn region_at(&self, rect: &Rect, x: i32, z: i32) -> u32 {
        // The walk runs just above this line, where no vertex lies.
        let line = z.min(i32::from(rect.z[1]) - 1) as u16;
        let mut region = rect.region;
        'walk: loop {
            let edges = &self.edges[self.regions[region as usize].edge_range()];
            let mut edge = &edges[edges.len() - 1];
            for next in edges {
                if (edge.from[1] <= line) & (line < next.from[1]) {
                    let ([ax, az], [bx, bz]) = (edge.from.map(i32::from), next.from.map(i32::from));
                    match edge.across.region() {
                        Some(beyond) if (bx - ax) * (z - az) < (bz - az) * (x - ax) => {
                            region = beyond;
                            continue 'walk;
                        }
                        _ => break,
                    }
                }
                edge = next;
            }
            return region;
        }
    }
}
