//! Solids as props.
//!
//! Shapes have whole numbers for corners and a transform puts them in the world, so that neighbours
//! meet exactly and no sight line slips between them.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::solids::{Role, Solid};
use crate::cell::{Hex, HexOffset, HexStyle};
use crate::error::{Result, ensure};
use crate::map::occupancy::covers;
use crate::map::tiling::row_pitch;
use crate::map::{Rect, Tiling};
use crate::prop::{Mesh, Prop};
use crate::{Aabb, Transform, Vec3};

/// How thick something flat is made, in levels.
const THIN: f64 = 1.0 / 256.0;

/// Makes props, and shares a mesh between all that have one shape.
pub(super) struct Shaper {
    tiling: Tiling,
    /// By size, by whether the first cell is odd, and by whether it is a span.
    meshes: FxHashMap<([i32; 2], [i32; 2], bool), Mesh>,
}

impl Shaper {
    pub fn new(tiling: Tiling) -> Self {
        Self { tiling, meshes: FxHashMap::default() }
    }

    pub fn prop(&mut self, solid: &Solid) -> Result<Prop> {
        let Rect { x, y, w, h } = solid.rect;
        let size = f64::from(self.tiling.size());
        let (prop, corner, unit) = match self.tiling.hex_offset() {
            None => {
                let cells = Aabb::new(Vec3::ZERO, [w as f32, 1.0, h as f32]);
                (Prop::cuboid(cells), [x, y], [size; 2])
            }
            Some(offset) => {
                // Few enough bits that their multiples are exact.
                let unit = [size / 2.0, f64::from((size * row_pitch() / 3.0) as f32)];
                let first = in_thirds(Hex::from_offset(x, y, offset) * 3, offset.style());
                (self.on_hexes(solid, offset)?, first, along(offset.style(), unit))
            }
        };
        let [mut bottom, mut top] = solid.stuff.heights().map(f64::from);
        let thin = THIN * f64::from(self.tiling.level_height());
        match (solid.stuff.is_flat(), solid.stuff.traits.stops_bodies()) {
            (true, true) => bottom -= thin,
            (true, false) => top += thin,
            (false, _) => {}
        }
        let origin = self.tiling.origin().wide();
        let [x, z] = [0, 1].map(|axis| f64::from(corner[axis]) * unit[axis]);
        Ok(prop.with_traits(solid.stuff.traits).with_transform(Transform::from_columns([
            [unit[0], 0.0, 0.0, 0.0],
            [0.0, top - bottom, 0.0, 0.0],
            [0.0, 0.0, unit[1], 0.0],
            [origin.x + x, bottom, origin.z + z, 1.0],
        ])))
    }

    fn on_hexes(&mut self, solid: &Solid, offset: HexOffset) -> Result<Prop> {
        let Rect { x, y, w, h } = solid.rect;
        if solid.role == Role::Paint {
            let far = (2 * w.max(h) - 1) as f32;
            let [[x0, z0], [x1, z1]] =
                [[-1.0, -1.5], [far, 1.5]].map(|at| along(offset.style(), at));
            return Ok(Prop::cuboid(Aabb::new([x0, 0.0, z0], [x1, 1.0, z1])));
        }
        let mesh = match self.meshes.entry(([w, h], [x & 1, y & 1], solid.span.is_some())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(prism(&self.tiling, offset, solid)?),
        };
        Ok(Prop::mesh(mesh.clone()))
    }
}

/// Turns what holds for pointy hexes into what holds for these.
fn along<V>(style: HexStyle, [x, z]: [V; 2]) -> [V; 2] {
    if style == HexStyle::Pointy { [x, z] } else { [z, x] }
}

/// A centre or a corner, given in thirds of a hex, as halves of the spacing and thirds of a row.
fn in_thirds(thirds: Hex, style: HexStyle) -> [i32; 2] {
    let [across, down] = along(style, [thirds.q, thirds.r]);
    along(style, [(2 * across + down) / 3, down])
}

/// The closed surface round a solid's hexes, from y = 0 to 1, measured from the first of its rectangle.
fn prism(tiling: &Tiling, offset: HexOffset, solid: &Solid) -> Result<Mesh> {
    let rect = solid.rect;
    ensure!(
        rect.w <= 1025,
        TooLarge,
        "a span has the radius {}, but the limit in a world is 512",
        rect.w / 2
    );
    let first = Hex::from_offset(rect.x, rect.y, offset);
    let owned =
        |&cell: &[i32; 2]| solid.span.is_none_or(|anchor| covers(tiling, (anchor, rect), cell));
    let hexes: Vec<Hex> =
        rect.cells().filter(owned).map(|[x, y]| Hex::from_offset(x, y, offset) - first).collect();
    let inside: FxHashSet<Hex> = hexes.iter().copied().collect();
    let (mut vertices, mut triangles, mut lower) = (Vec::new(), Vec::new(), FxHashMap::default());
    for hex in hexes {
        // Each is the index of a lower corner, and the upper one is the next.
        let corners: [u32; 6] = std::array::from_fn(|n| {
            let corner = hex * 3 + Hex::NEIGHBORS[(n + 5) % 6] + Hex::NEIGHBORS[n];
            *lower.entry(corner).or_insert_with(|| {
                let [x, z] = in_thirds(corner, offset.style()).map(|steps| steps as f32);
                vertices.extend([Vec3::new(x, 0.0, z), Vec3::new(x, 1.0, z)]);
                vertices.len() as u32 - 2
            })
        });
        for [a, b, c] in (1..5).map(|n| [corners[0], corners[n], corners[n + 1]]) {
            triangles.extend([[a, b, c], [a + 1, c + 1, b + 1]]);
        }
        for n in (0..6).filter(|&n| !inside.contains(&(hex + Hex::NEIGHBORS[n]))) {
            let [a, b] = [corners[n], corners[(n + 1) % 6]];
            triangles.extend([[a, a + 1, b + 1], [a, b + 1, b]]);
        }
    }
    Mesh::new(vertices, triangles)
}
