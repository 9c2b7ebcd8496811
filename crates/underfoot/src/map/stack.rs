//! A map: layers that stand on one another.

use std::fmt;
use std::sync::Arc;

use super::{Instance, InstanceId, Layer, MapBuilder, MapCell, Problem, Rect, Tiling};
use crate::error::Result;
use crate::{Error, ErrorKind};

/// Layers of cells, each standing on those below it. It needs no world.
///
/// A clone is cheap and never sees later edits, so it serves as a step to undo to.
#[derive(Clone)]
pub struct Map<T> {
    /// Never empty.
    pub(super) layers: Vec<Layer<T>>,
    pub(super) warnings: Arc<[Problem]>,
}

impl<T: MapCell> Map<T> {
    /// Gathers the layers of a map with so many columns and rows.
    pub fn builder(width: i32, height: i32) -> MapBuilder<T> {
        MapBuilder::new(width, height)
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.rect().w
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.rect().h
    }

    /// All its cells.
    pub fn rect(&self) -> Rect {
        self.layers[0].grid.bounds()
    }

    /// Where its cells are.
    pub fn tiling(&self) -> &Tiling {
        self.layers[0].grid.tiling()
    }

    /// Its layers, bottom first.
    pub fn layers(&self) -> &[Layer<T>] {
        &self.layers
    }

    /// The layer with this name.
    pub fn layer(&self, name: &str) -> Option<&Layer<T>> {
        self.layers.iter().find(|layer| &*layer.name == name)
    }

    /// What the build allowed, but its author may not have meant: the first of each code and
    /// source, and at most 100.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The instance with this id, if there is one.
    pub fn instance(&self, id: InstanceId) -> Option<Instance<'_, T>> {
        self.layers.get(id.layer())?.owner(id.anchor()).filter(|owner| owner.anchor == id.anchor())
    }

    /// The instance with this [name](Instance::name), if there is one.
    pub fn instance_named(&self, name: &str) -> Option<Instance<'_, T>> {
        let (layer, anchor) = name.rsplit_once('/')?;
        let (x, y) = anchor.split_once(',')?;
        self.instance(InstanceId::new(self.layer(layer)?.index, [x.parse().ok()?, y.parse().ok()?]))
    }

    /// The instances that cover a cell, from the bottom layer up.
    pub fn column(&self, cell: [i32; 2]) -> impl DoubleEndedIterator<Item = Instance<'_, T>> {
        self.layers.iter().filter_map(move |layer| layer.owner(cell))
    }

    /// The instance over a cell in the highest layer that has one.
    pub fn top(&self, cell: [i32; 2]) -> Option<Instance<'_, T>> {
        self.column(cell).next_back()
    }

    /// The world's y at the highest floor of a cell. An empty cell has none.
    pub fn surface(&self, cell: [i32; 2]) -> Option<f32> {
        let solid = self.column(cell).filter(|instance| instance.value.traits().stops_bodies());
        let highest = solid.map(|instance| instance.heights()[1]).reduce(f32::max);
        highest.or_else(|| self.top(cell).map(|_| self.tiling().elevation(0.0)))
    }

    /// The cells under a box on the plan, from one `[x, z]` to another in world units. On hexes it
    /// may be a cell wider on each side.
    pub fn window(&self, min: [f32; 2], max: [f32; 2]) -> Rect {
        self.tiling().window(min, max, self.rect())
    }

    /// [Tags the filled cells](super::Landmarks::tag_cells) of every layer.
    pub fn tag_cells<I: IntoIterator<Item: AsRef<str>>>(
        &mut self,
        mut tags_of: impl FnMut([i32; 2], &T) -> I,
    ) {
        for layer in &mut self.layers {
            layer.landmarks.tag_cells(&layer.grid, &mut tags_of);
        }
    }

    /// Takes an instance out. What stood on it settles, and cells that it hid become instances.
    /// Returns the rectangle in which owners and feet may have changed.
    ///
    /// # Errors
    /// Nothing is anchored there.
    pub fn remove(&mut self, id: InstanceId) -> Result<Rect> {
        if self.instance(id).is_none() {
            let [x, y] = id.anchor();
            let message = format!("no instance is anchored at ({x}, {y}) in layer {}", id.layer());
            return Err(Error::new(ErrorKind::NotFound, message));
        }
        self.repaint(id.layer(), id.anchor(), None)
    }

    /// Anchors an instance at a cell of the layer with this index, in place of any that is anchored
    /// there. Returns the rectangle in which owners and feet may have changed.
    ///
    /// # Errors
    /// There is no such layer or cell, another span covers the cell, or a build would refuse the value.
    pub fn place(&mut self, layer: usize, cell: [i32; 2], value: T) -> Result<Rect> {
        if layer >= self.layers.len() {
            let message = format!("there is no layer {layer} in a map of {}", self.layers.len());
            return Err(Error::new(ErrorKind::NotFound, message));
        }
        self.layers[layer].grid.check(cell)?;
        super::cell::check(&value)
            .map_err(|error| error.at(format_args!("{:?}", value.model())))?;
        self.repaint(layer, cell, Some(value))
    }

    fn repaint(&mut self, index: usize, cell: [i32; 2], value: Option<T>) -> Result<Rect> {
        let mut layer = self.layers[index].clone();
        let changed = layer.occupancy.repaint(&mut layer.grid, cell, value);
        let changed = changed.map_err(|problem| problem.in_layer(&layer.name))?;
        if layer.landmarks.painter(cell).is_some() {
            layer.landmarks.painters.row_mut(cell[1])[cell[0] as usize] = 0;
        }
        self.layers[index] = layer;
        self.restack(index, changed);
        Ok(changed)
    }

    /// Works out the feet of the layers above one.
    pub(super) fn restack(&mut self, lowest: usize, rect: Rect) {
        for index in lowest + 1..self.layers.len() {
            let (below, above) = self.layers.split_at_mut(index);
            above[0].stand_on(&below[index - 1], rect);
        }
    }
}

impl<T> fmt::Debug for Map<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("grid", &self.layers[0].grid)
            .field("layers", &self.layers)
            .finish_non_exhaustive()
    }
}
