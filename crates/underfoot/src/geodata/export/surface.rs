//! The true ground under one region, and how far a triangle strays from it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::ground::regions::Regions;
use crate::ground::{Fit, Floor, Ground, Point, TileKey, UNIT_SHIFT, UNITS, floor};

/// Plan coordinates are in units, and Y is a height in world units.
type Polygon = SmallVec<[DVec3; 8]>;

#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub ground: &'a Ground,
    pub fit: Fit,
    pub key: TileKey,
    pub regions: &'a Regions,
    pub region: u32,
}

impl Surface<'_> {
    /// The height over or under a point of the region, taken on the side toward a place `inside` it.
    ///
    /// Rounding, or the mending of a sliver, may have put the point in a neighbour or just past
    /// where the body stands. Past a neighbour, it is on the open floor that is nearest in height.
    pub fn height(&self, near: DVec3, inside: DVec2) -> Option<f64> {
        let (ground, at) = (self.ground, near.xz() + (inside - near.xz()).clamp_length_max(0.25));
        let point = Point { x: floor(at.x), z: floor(at.y) };
        let key = ground.lattice.tile_of(point);
        let (origin, floors) = (ground.lattice.tile_origin(key), ground.tiles.get(key)?.floors());
        let local = [point.x - origin.x, point.z - origin.z].map(|units| units as u16);
        let column = local.map(|units| units >> UNIT_SHIFT);
        let open = floors
            .column(column[0].into(), column[1].into())
            .map(|index| (index, &floors.all()[index]))
            .filter(|(_, floor)| self.fit.stands_on(floor));
        let rank = |&(index, floor): &(usize, &Floor)| {
            let apart = (key == self.key).then(|| self.portals_to(index, local)).flatten();
            (apart.unwrap_or(u8::MAX), (floor.mid - near.y as f32).abs().to_bits())
        };
        let (_, floor) = open.reduce(|a, b| if rank(&b) < rank(&a) { b } else { a })?;
        let middle = DVec2::from(column.map(f64::from)) + 0.5;
        let within = ((at - origin.real()) / f64::from(UNITS) - middle).as_vec2();
        Some(ground.height_in(key, at.into(), floor.plane(within.x, within.y), floor.rough).into())
    }

    /// 0 if a place on a floor of the region's tile is in the region, and 1 if it is in a neighbour.
    fn portals_to(&self, floor: usize, [x, z]: [u16; 2]) -> Option<u8> {
        let Self { regions, region, .. } = *self;
        let rect = &regions.rects[regions.rect_at(floor, x, z)? as usize];
        let found = regions.region_at(rect, x.into(), z.into());
        let mut edges = regions.edges[regions.regions[region as usize].edge_range()].iter();
        (found == region || edges.any(|edge| edge.across.region() == Some(found)))
            .then_some(u8::from(found != region))
    }

    /// Whether a triangle on the region is anywhere more than `limit` over or under the ground. In
    /// each column the ground is a plane or nearly, so the corners of its piece there tell.
    pub fn strays(&self, triangle: [DVec3; 3], limit: f64) -> bool {
        strips(&Polygon::from_slice(&triangle), 2).any(|row| {
            strips(&row, 0).any(|piece| {
                let inside = piece.iter().sum::<DVec3>().xz() / piece.len() as f64;
                let is_off =
                    |at: &DVec3| self.height(*at, inside).is_some_and(|y| (y - at.y).abs() > limit);
                piece.iter().any(is_off)
            })
        })
    }
}

/// A convex polygon cut at the lattice's lines across an axis.
fn strips(polygon: &Polygon, axis: usize) -> impl Iterator<Item = Polygon> {
    let (cell, along) = (f64::from(UNITS), || polygon.iter().map(|corner| corner[axis]));
    let (min, max) = (along().fold(f64::MAX, f64::min), along().fold(f64::MIN, f64::max));
    let strips = (min / cell + 1e-6).floor() as i64..(max / cell - 1e-6).ceil() as i64;
    strips.map(move |strip| {
        let low = strip as f64 * cell;
        kept(&kept(polygon, |at| at[axis] - low), |at| low + cell - at[axis])
    })
}

/// The part of a convex polygon where `depth` is not negative.
fn kept(polygon: &Polygon, depth: impl Fn(DVec3) -> f64) -> Polygon {
    let mut part = Polygon::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if depth(a) >= 0.0 {
            part.push(a);
        }
        if depth(a) * depth(b) < 0.0 {
            part.push(a.lerp(b, depth(a) / (depth(a) - depth(b))));
        }
    }
    part
}
