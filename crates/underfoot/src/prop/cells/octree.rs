//! An octree of a prop's triangles.
//!
//! Only leaves that hold something are kept, sorted by Morton code. An inner node is then a run of
//! them, and takes no memory.

use std::fmt;
use std::ops::Range;

use glam::{DVec3, IVec3};

use super::{Lattice, bounds_of, raster};
use crate::error::{Result, ensure};
use crate::geom::{Aabb, Cell, Ray, Vec3, triangle_touches_box};
use crate::prop::facets::Facet;
use crate::prop::line::{Slabs, hair};
use crate::prop::ray::Closest;
use crate::prop::{Hit, Prop};

/// A prop's box, halved on every axis a given number of times, with the triangles that touch each
/// leaf. It is a picture of the prop as it was placed, and does not follow it.
///
/// Triangles are numbered as in the prop's mesh; [`Self::triangle`] gives the corners of any.
#[derive(Clone)]
pub struct Octree {
    lattice: Lattice,
    corners: Vec<[DVec3; 3]>,
    /// An entry for each triangle in each leaf, sorted by leaf and then triangle.
    codes: Vec<u64>,
    triangles: Vec<u32>,
}

/// One of the smallest boxes of an [`Octree`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OctreeLeaf<'a> {
    cell: Cell,
    bounds: Aabb,
    triangles: &'a [u32],
}

impl<'a> OctreeLeaf<'a> {
    /// Its place among the leaves, from 0 to `2^depth - 1` on each axis.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Its box, in world units.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The triangles that touch it, in order.
    pub fn triangles(&self) -> &'a [u32] {
        self.triangles
    }
}

/// A cube of leaves, and its entries.
struct Node {
    first: IVec3,
    side: i32,
    entries: Range<usize>,
}

fn morton(cell: IVec3) -> u64 {
    let spread = |coordinate: i32| {
        let steps = [
            (16, 0xff00_00ff),
            (8, 0x00f0_0f00_f00f),
            (4, 0x0c30_c30c_30c3),
            (2, 0x2492_4924_9249),
        ];
        steps.iter().fold(coordinate as u64, |bits, &(shift, kept)| (bits | bits << shift) & kept)
    };
    spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2
}

/// Bits 0, 1 and 2 of a number, as x, y and z.
fn octant(bits: u64) -> IVec3 {
    IVec3::new(bits as i32, bits as i32 >> 1, bits as i32 >> 2) & 1
}

impl Octree {
    /// The greatest depth.
    pub const MAX_DEPTH: u32 = 16;
    /// The most entries, of one triangle in one leaf, as estimated from the triangles' sizes.
    pub const MAX_ENTRIES: u64 = 1 << 26;

    /// At depth 0 the one leaf is the prop's box, and at depth `d` there are `8^d`. Time and memory
    /// grow only with the leaves that triangles touch. A flat box is thickened about its middle.
    ///
    /// # Errors
    /// A prop that is empty or that a world would refuse, or a depth past either limit.
    pub fn new(prop: &Prop, depth: u32) -> Result<Self> {
        ensure!(
            depth <= Self::MAX_DEPTH,
            TooLarge,
            "the depth is {depth}, but the limit is {}",
            Self::MAX_DEPTH
        );
        let lattice = Lattice::over(bounds_of(prop)?, IVec3::splat(1 << depth));
        let corners: Vec<_> = prop.parts().iter().flat_map(|(part, _)| prop.placed(part)).collect();
        let in_cells = || corners.iter().map(|corners| corners.map(|at| lattice.in_cells(at)));
        let leaves = |[a, b, c]: [DVec3; 3]| {
            let (shadows, extent) =
                ((b - a).cross(c - a).abs() / 2.0, a.max(b).max(c) - a.min(b).min(c));
            shadows.element_sum() + extent.element_sum() + 1.0
        };
        let estimate = in_cells().map(leaves).sum::<f64>() as u64;
        ensure!(
            estimate <= Self::MAX_ENTRIES,
            TooLarge,
            "at depth {depth} the leaves would list about {estimate} triangles, but the limit is {}; \
             each level less needs about a quarter",
            Self::MAX_ENTRIES
        );
        let mut entries = Vec::with_capacity(estimate as usize);
        for (triangle, corners) in (0..).zip(in_cells()) {
            raster::touched(corners, lattice.size, |cell| entries.push((morton(cell), triangle)));
        }
        entries.sort_unstable();
        let (codes, triangles) = entries.into_iter().unzip();
        Ok(Self { lattice, corners, codes, triangles })
    }

    /// How many times the box is halved.
    pub fn depth(&self) -> u32 {
        self.lattice.size.x.ilog2()
    }

    /// The box of the root, in world units.
    pub fn bounds(&self) -> Aabb {
        self.lattice.bounds(IVec3::ZERO, self.lattice.size)
    }

    /// The corners of a triangle as placed, unless there is none with this number.
    pub fn triangle(&self, index: u32) -> Option<[Vec3; 3]> {
        self.corners.get(index as usize).map(|corners| corners.map(Vec3::narrow))
    }

    /// The leaf that holds a point, with triangles or without, unless it is outside the root.
    pub fn leaf_at(&self, point: impl Into<Vec3>) -> Option<OctreeLeaf<'_>> {
        self.lattice.cell_at(point.into()).map(|cell| self.leaf(cell))
    }

    /// The leaves that hold triangles, depth first.
    pub fn leaves(&self) -> impl Iterator<Item = OctreeLeaf<'_>> {
        self.codes.chunk_by(u64::eq).map(|codes| {
            self.leaf((0..self.depth()).map(|level| octant(codes[0] >> (3 * level)) << level).sum())
        })
    }

    /// Replaces `found` with the triangles that touch `area`, in order.
    ///
    /// # Errors
    /// A box that is inside out or not finite.
    pub fn triangles_in(&self, area: Aabb, found: &mut Vec<u32>) -> Result<()> {
        let (area, all) = (area.checked("the box to search")?, self.bounds());
        found.clear();
        // Cut down to size, because the middle of a vast box has no precision left.
        let [low, high] = [all.min.wide() - 1.0, all.max.wide() + 1.0];
        let (min, max) = (area.min.wide().max(low), area.max.wide().min(high));
        let margin = hair(low.abs().max(high));
        self.descend(self.root(), 0, &mut |[low, high], triangles| {
            let touches = (low.cmple(max + margin) & high.cmpge(min - margin)).all();
            found.extend(triangles.iter().filter(|_| touches));
            touches
        });
        found.sort_unstable();
        found.dedup();
        let (centre, half) = ((min + max) / 2.0, (max - min) / 2.0);
        found.retain(|&triangle| {
            triangle_touches_box(self.corners[triangle as usize], centre, half)
        });
        Ok(())
    }

    /// The closest hit, as [`Prop::raycast`] gives it. That call is the faster of the two.
    ///
    /// # Errors
    /// A ray that is not finite, has no direction or has a negative length.
    pub fn raycast(&self, ray: Ray) -> Result<Option<Hit>> {
        let mut closest = Closest::new(ray.checked()?);
        let (origin, direction) = (closest.line.origin, closest.line.direction);
        let slabs = Slabs::new(origin, direction);
        self.descend(
            self.root(),
            direction.is_negative_bitmask().into(),
            &mut |[min, max], triangles| {
                let entered = slabs.enter(min, max, hair(origin) + hair(max)) <= closest.reach;
                for &triangle in triangles.iter().filter(|_| entered) {
                    closest.offer(
                        0,
                        (),
                        Facet { corners: self.corners[triangle as usize], part: 0, triangle },
                    );
                }
                entered
            },
        );
        Ok(closest.triangle_hit())
    }

    fn root(&self) -> Node {
        Node { first: IVec3::ZERO, side: self.lattice.size.x, entries: 0..self.codes.len() }
    }

    /// The node of this side at `first`, whose entries are among `within`.
    fn node(&self, first: IVec3, side: i32, within: Range<usize>) -> Node {
        let codes = &self.codes[within.clone()];
        let place = |code: u64| within.start + codes.partition_point(|&other| other < code);
        Node {
            first,
            side,
            entries: place(morton(first))..place(morton(first) + (side as u64).pow(3)),
        }
    }

    fn leaf(&self, cell: IVec3) -> OctreeLeaf<'_> {
        OctreeLeaf {
            cell: cell.to_array().into(),
            bounds: self.lattice.bounds(cell, IVec3::ONE),
            triangles: &self.triangles[self.node(cell, 1, self.root().entries).entries],
        }
    }

    /// Offers `enter` the corners of each node that is not empty, with its triangles if it is a leaf,
    /// and goes into those that it takes. `first_octant` is the child to start with.
    fn descend(
        &self,
        node: Node,
        first_octant: u64,
        enter: &mut impl FnMut([DVec3; 2], &[u32]) -> bool,
    ) {
        let Node { first, side, entries } = node;
        let triangles = if side == 1 { &self.triangles[entries.clone()] } else { &[] };
        let corners = self.lattice.corners(first, IVec3::splat(side));
        if !entries.is_empty() && enter(corners, triangles) && side > 1 {
            for child in (0..8).map(|index| first + octant(index ^ first_octant) * (side / 2)) {
                self.descend(self.node(child, side / 2, entries.clone()), first_octant, enter);
            }
        }
    }
}

impl fmt::Debug for Octree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Octree")
            .field("depth", &self.depth())
            .field("bounds", &self.bounds())
            .field("triangles", &self.corners.len())
            .finish_non_exhaustive()
    }
}
