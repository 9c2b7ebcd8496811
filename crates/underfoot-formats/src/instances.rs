//! A map's instances as coloured props, to draw.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use underfoot::map::{Instance, Map, MapCell, Piece};
use underfoot::prop::{Mesh, Prop, Shape};
use underfoot::{Aabb, Result, Transform};

use crate::error::ensure;
use crate::scene::MAX_PROPS;

/// On a map with more cells than this, a row of like squares is drawn as one box.
const MOST_CELLS_APART: i64 = 128 * 128;
/// For models that have no colour of their own.
const COLOURS: [u32; 12] = [
    0x8fb96a, 0xd2b583, 0x8ea3b8, 0xc98a66, 0x6fa98c, 0xd9c75f, 0xa592c0, 0xb9b5aa, 0x6d9fd0,
    0xc97f8c, 0x9c8462, 0x74b9bd,
];

/// How a prop is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    pub model: Arc<str>,
    /// In sRGB, with alpha.
    pub colour: [u8; 4],
}

/// The index in `COLOURS` of each model that has no colour of its own.
#[derive(Default)]
struct Palette<'a>(FxHashMap<&'a str, usize>);

impl<'a> Palette<'a> {
    fn look(&mut self, piece: &'a Piece) -> Look {
        let colour = piece.color().unwrap_or_else(|| {
            let [_, r, g, b] = COLOURS[self.index(piece.model())].to_be_bytes();
            let is_clear = piece.height() > 0.0 && !piece.traits().stops_sight();
            [r, g, b, if is_clear { 110 } else { 255 }]
        });
        Look { model: piece.model().into(), colour }
    }

    /// It follows the name, so that it outlasts edits, but no two are the same while any is free.
    fn index(&mut self, model: &'a str) -> usize {
        if let Some(&known) = self.0.get(model) {
            return known;
        }
        let hash = model.bytes().fold(0u32, |sum, it| sum.wrapping_mul(31).wrapping_add(it.into()));
        let mut index = hash as usize % COLOURS.len();
        while self.0.len() < COLOURS.len() && self.0.values().any(|&used| used == index) {
            index = (index + 1) % COLOURS.len();
        }
        *self.0.entry(model).or_insert(index)
    }
}

/// A box or a prism for each instance that can be seen.
pub(crate) fn drawn(map: &Map<Piece>) -> Result<Vec<(Prop, Look)>> {
    let is_large = i64::from(map.width()) * i64::from(map.height()) > MOST_CELLS_APART;
    let joins = is_large && map.tiling().hex_offset().is_none();
    let (cube, mut all) = (Mesh::cuboid(Aabb::new([0.0; 3], [1.0; 3]))?, Vec::new());
    let mut palette = Palette::default();
    for layer in map.layers() {
        let mut instances = layer.instances().peekable();
        while let Some(first) = instances.next() {
            let mut count = 1;
            while instances.next_if(|next| joins && continues(first, count, *next)).is_some() {
                count += 1;
            }
            let look = palette.look(first.value());
            if look.colour[3] > 0 {
                ensure!(
                    all.len() < MAX_PROPS,
                    TooLarge,
                    "the map has over {MAX_PROPS} things to draw"
                );
                all.push((shaped(map, first, count, &cube)?, look));
            }
        }
    }
    Ok(all)
}

/// Whether `next` comes after `count` cells from `first`, and looks the same.
fn continues(first: Instance<'_, Piece>, count: i32, next: Instance<'_, Piece>) -> bool {
    let [x, y] = first.id().anchor();
    let is_alike = next.value() == first.value() && next.lift() == first.lift();
    next.id().anchor() == [x + count, y] && first.value().span().is_one() && is_alike
}

/// `count` of `first` in a row. Boxes share one mesh.
fn shaped(map: &Map<Piece>, first: Instance<'_, Piece>, count: i32, cube: &Mesh) -> Result<Prop> {
    let prop = first.prop()?;
    let (mesh, own) = match prop.shape() {
        Shape::Cuboid(bounds) => {
            let [x, y, z] = bounds.size().to_array();
            let stretch = Transform::scale([x * count as f32, y, z]);
            (cube.clone(), stretch.then(Transform::translation(bounds.min)))
        }
        Shape::Mesh(mesh) => (mesh.clone(), Transform::IDENTITY),
        _ => return Ok(prop),
    };
    // Flat things would flicker through one another, and through what they lie on.
    let (piece, tiling) = (first.value(), map.tiling().at([0.0; 3]));
    let raised = if piece.height() == piece.clearance() { first.id().layer() } else { 0 };
    let lift = Transform::translation([0.0, tiling.elevation(raised as f32 / 256.0), 0.0]);
    let placed = Prop::mesh(mesh).with_transform(own.then(*prop.transform()).then(lift));
    Ok(placed.with_name(first.name()).with_traits(prop.traits()))
}
