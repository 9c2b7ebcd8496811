//! The true ground under one region, and how far a triangle strays from it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use crate::ground::regions::Regions;
use crate::ground::{Ground, TileKey, UNIT_SHIFT, UNITS};

/// Plan coordinates are in units, and Y is a height in world units.
type Polygon = SmallVec<[DVec3; 8]>;

#[derive(Clone, Copy)]
pub(super) struct Surface<'a> {
    pub ground: &'a Ground,
    pub key: TileKey,
    pub regions: &'a Regions,
    pub region: u32,
}

impl Surface<'_> {
    /// The height over or under a point of the region, taken on the side toward a place `inside` it.
    pub fn height(&self, near: DVec3, inside: DVec2) -> Option<f64> {
        let Self { ground, key, regions, region } = *self;
        let at = near.xz() + (inside - near.xz()).clamp_length_max(0.25);
        let (local, tile) = (at - ground.lattice.tile_origin(key).real(), ground.tiles.get(key)?);
        let [x, z] = local
            .to_array()
            .map(|units| (units as u16).min((ground.lattice.tile_units() - 1) as u16));
        let column = [x, z].map(|units| units >> UNIT_SHIFT);
        let floors = tile.floors().column(column[0].into(), column[1].into());
        let standable = floors.filter_map(|index| Some((index, regions.rect_at(index, x, z)?)));
        // Rounding may put the place in another region, which is then on the nearest storey.
        let (index, _) = standable.min_by_key(|&(index, rect)| {
            let found = regions.region_at(&regions.rects[rect as usize], x.into(), z.into());
            (found != region, (tile.floors().all()[index].mid - near.y as f32).abs().to_bits())
        })?;
        let floor = &tile.floors().all()[index];
        let within =
            (local / f64::from(UNITS) - DVec2::from(column.map(f64::from)) - 0.5).as_vec2();
        Some(ground.height_in(key, at.into(), floor.plane(within.x, within.y), floor.rough).into())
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
