//! The transforms of a frame's instances, by model.

use rustc_hash::FxHashMap;

use super::occupancy::Claim;
use super::{Instance, InstanceId, Layer, MapCell, Rect};

/// Instances to draw, grouped by model. Keep one, and [`clear`](Self::clear) and fill it each frame:
/// it allocates only for a model that it has never seen, or for more of one than ever before.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// Every model ever seen.
    batches: Vec<Batch>,
    by_model: FxHashMap<Box<str>, usize>,
    /// The batches that are not empty.
    order: Vec<usize>,
    spans: Vec<Claim>,
}

/// The instances of one model: one instanced draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    model: Box<str>,
    transforms: Vec<[f32; 16]>,
    instances: Vec<InstanceId>,
}

impl DrawList {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        for index in self.order.drain(..) {
            self.batches[index].transforms.clear();
            self.batches[index].instances.clear();
        }
    }

    /// Adds a layer's instances with [their own transforms](Instance::transform): all of them, or
    /// those that meet a [window](super::Map::window). The time follows the window, not the map.
    pub fn add<T: MapCell>(&mut self, layer: &Layer<T>, window: Option<Rect>) {
        self.add_with(layer, window, |instance| instance.transform());
    }

    /// [`Self::add`] with the game's own transforms.
    pub fn add_with<T: MapCell>(
        &mut self,
        layer: &Layer<T>,
        window: Option<Rect>,
        mut transform: impl FnMut(Instance<'_, T>) -> [f32; 16],
    ) {
        let window = window.unwrap_or(layer.grid.bounds());
        let mut spans = std::mem::take(&mut self.spans);
        layer.occupancy.spans_in(window, &mut spans);
        let singles = layer.occupancy.singles_in(window).map(|cell| (cell, Rect::of(cell)));
        let instances = spans.iter().copied().chain(singles).filter_map(|at| layer.instance(at));
        // Neighbours often have one model, and then the very same string.
        let mut last: Option<(&str, usize)> = None;
        instances.for_each(|instance| {
            let model = instance.value().model();
            let index = match last {
                Some((known, index)) if std::ptr::eq(known, model) => index,
                _ => last.insert((model, self.open(model))).1,
            };
            let placed = transform(instance);
            self.batches[index].transforms.push(placed);
            self.batches[index].instances.push(instance.id());
        });
        self.spans = spans;
    }

    /// One batch for each model, in the order in which they were first added since it was cleared.
    pub fn batches(&self) -> impl ExactSizeIterator<Item = &Batch> {
        self.order.iter().map(|&index| &self.batches[index])
    }

    /// The number of instances in all batches.
    pub fn len(&self) -> usize {
        self.batches().map(|batch| batch.instances.len()).sum()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The batch to which an instance of this model is about to be added.
    fn open(&mut self, model: &str) -> usize {
        let index = self.by_model.get(model).copied().unwrap_or_else(|| {
            let batch =
                Batch { model: model.into(), transforms: Vec::new(), instances: Vec::new() };
            self.by_model.insert(model.into(), self.batches.len());
            self.batches.push(batch);
            self.batches.len() - 1
        });
        if self.batches[index].instances.is_empty() {
            self.order.push(index);
        }
        index
    }
}

impl Batch {
    /// The key that its instances share.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// One matrix for each instance.
    pub fn transforms(&self) -> &[[f32; 16]] {
        &self.transforms
    }

    /// The same matrices as one flat array.
    pub fn floats(&self) -> &[f32] {
        self.transforms.as_flattened()
    }

    /// Whose each matrix is.
    pub fn instances(&self) -> &[InstanceId] {
        &self.instances
    }
}
