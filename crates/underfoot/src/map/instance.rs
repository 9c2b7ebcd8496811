//! One thing that stands in a map.

use std::fmt;

use super::occupancy::covers;
use super::{Layer, MapCell, Rect};
use crate::{Aabb, Transform};

/// An instance by its layer and anchor. It stays the same while the instance settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstanceId {
    layer: u32,
    anchor: [i32; 2],
}

impl InstanceId {
    /// The id of whatever is anchored at a cell of the layer with this index.
    #[inline]
    pub fn new(layer: usize, anchor: [i32; 2]) -> Self {
        Self { layer: u32::try_from(layer).unwrap_or(u32::MAX), anchor }
    }

    /// The index of its layer.
    pub const fn layer(self) -> usize {
        self.layer as usize
    }

    /// The cell that holds its value.
    pub const fn anchor(self) -> [i32; 2] {
        self.anchor
    }
}

/// One model over one or more cells of a layer. It stands at the layer's feet under its anchor.
pub struct Instance<'a, T> {
    pub(super) layer: &'a Layer<T>,
    pub(super) value: &'a T,
    pub(super) anchor: [i32; 2],
    pub(super) rect: Rect,
}

impl<'a, T: MapCell> Instance<'a, T> {
    /// Its layer and anchor.
    #[inline]
    pub fn id(&self) -> InstanceId {
        InstanceId::new(self.layer.index, self.anchor)
    }

    /// Its layer's name and its anchor, as in `roofs/3,4`. Its prop in a world has the same name.
    pub fn name(&self) -> String {
        format!("{}/{},{}", self.layer.name, self.anchor[0], self.anchor[1])
    }

    /// The value in its anchor.
    #[inline]
    pub fn value(&self) -> &'a T {
        self.value
    }

    /// The smallest rectangle round its cells.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The cells that it owns, row by row.
    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> + use<'a, T> {
        let (tiling, claim) = (self.layer.grid.tiling(), (self.anchor, self.rect));
        self.rect.cells().filter(move |&cell| covers(tiling, claim, cell))
    }

    /// The height of the layers under its anchor, in levels.
    #[inline]
    pub fn lift(&self) -> f32 {
        self.layer.feet(self.anchor)
    }

    /// The box round it in world units, without its clearance.
    pub fn bounds(&self) -> Aabb {
        let tiling = self.layer.grid.tiling();
        let ([x, z], [bottom, top]) = (tiling.middle(self.rect), self.heights());
        let [across, deep] = tiling.extent(self.rect).map(|length| length / 2.0);
        Aabb::new([x - across, bottom, z - deep], [x + across, top, z + deep])
    }

    /// The matrix that fits its model to [`Self::bounds`], column by column, with the translation in
    /// elements 12 to 14. With no thickness, the model keeps its own height in levels.
    #[inline]
    pub fn transform(&self) -> [f32; 16] {
        let (tiling, model) = (self.layer.grid.tiling(), self.value.model_size());
        let ([x, z], [bottom, top]) = (tiling.middle(self.rect), self.heights());
        let [across, deep] = tiling.extent(self.rect);
        let rise = if top > bottom { (top - bottom) / model.y } else { tiling.level_height() };
        let model_x = if self.value.is_mirrored() { -model.x } else { model.x };
        let [mut right, mut back] = [[across / model_x, 0.0], [0.0, deep / model.z]];
        if self.value.turn() != 0.0 {
            let turn = Transform::turn(self.value.turn()).to_columns();
            let [to_x, to_z] = [turn[0], turn[2]].map(|axis| [axis[0] as f32, axis[2] as f32]);
            // A turned box must still fill its rectangle, but a hex turns onto itself.
            let [of_x, of_z] = match tiling.hex_offset() {
                None => [[across, deep]; 2],
                Some(_) => [[across; 2], [deep; 2]],
            };
            right = [0, 1].map(|axis| to_x[axis] * of_x[axis] / model_x);
            back = [0, 1].map(|axis| to_z[axis] * of_z[axis] / model.z);
        }
        let ([xx, xz], [zx, zz]) = (right, back);
        [xx, 0.0, xz, 0.0, 0.0, rise, 0.0, 0.0, zx, 0.0, zz, 0.0, x, bottom, z, 1.0]
    }

    /// The world's y at its underside and at its top.
    #[inline]
    pub(super) fn heights(&self) -> [f32; 2] {
        let (tiling, lift) = (self.layer.grid.tiling(), self.lift());
        [self.value.clearance(), self.value.height()].map(|up| tiling.elevation(lift + up))
    }
}

impl<T> Clone for Instance<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Instance<'_, T> {}

impl<T: MapCell> fmt::Debug for Instance<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance")
            .field("name", &self.name())
            .field("model", &self.value.model())
            .finish_non_exhaustive()
    }
}
