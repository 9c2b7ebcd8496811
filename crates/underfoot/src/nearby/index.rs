//! The index, and the calls that change it.

use std::fmt;

use glam::Vec3A;

use super::grids::Grids;
use super::store::{BoxId, Store, corners};
use crate::error::{Result, ensure};
use crate::{Aabb, Layers};

/// An index of moving boxes, of any sizes and anywhere.
///
/// A point is a box of no size, and a 2D box is one with no extent along an axis. Each box is on
/// some [`Layers`], and a query counts only boxes on the layers that it is given.
///
/// A change takes constant time on average: as a `Vec` now and then grows, the index now and then
/// lays its cells out anew. A refused call changes nothing. Queries borrow the index, so any number
/// of threads can ask at once. Once the index and the caller's lists have grown to fit the
/// population, nothing allocates.
#[derive(Clone, Default)]
pub struct Nearby {
    pub(super) store: Store,
    pub(super) grids: Grids,
    bin_size: Option<f32>,
}

impl Nearby {
    /// An empty index.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty index in which [`around`](Self::around) looks 1.5 times `bin_size` each way, in
    /// world units. The index still picks its own cells, so no size makes it slow.
    ///
    /// # Errors
    /// The size is not finite or not above 0.
    pub fn with_bin_size(bin_size: f32) -> Result<Self> {
        ensure!(
            bin_size > 0.0 && bin_size.is_finite(),
            InvalidInput,
            "the bin size is {bin_size}, but must be finite and above 0"
        );
        Ok(Self { bin_size: Some(bin_size), ..Self::default() })
    }

    /// The bin size in world units, if one was given.
    pub fn bin_size(&self) -> Option<f32> {
        self.bin_size
    }

    /// How many boxes there are.
    pub fn len(&self) -> usize {
        self.grids.len()
    }

    /// Whether there are no boxes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a box has this id.
    pub fn contains(&self, id: BoxId) -> bool {
        self.store.find(id).is_some()
    }

    /// Where a box is.
    ///
    /// # Errors
    /// The id is stale.
    #[inline]
    pub fn bounds(&self, id: BoxId) -> Result<Aabb> {
        Ok(self.store.boxes[self.store.slot(id)? as usize])
    }

    /// The layers that a box is on.
    ///
    /// # Errors
    /// The id is stale.
    #[inline]
    pub fn layers(&self, id: BoxId) -> Result<Layers> {
        Ok(self.store.layers(self.store.slot(id)?))
    }

    /// Every box's id, in order.
    pub fn ids(&self) -> impl Iterator<Item = BoxId> {
        self.store.live_slots().map(|slot| self.store.id(slot))
    }

    /// Adds a box on some layers.
    ///
    /// # Errors
    /// The box is not finite or is inside out, or the index has 2^27 boxes already.
    pub fn insert(&mut self, bounds: Aabb, layers: Layers) -> Result<BoxId> {
        check(bounds)?;
        self.store.make_room(1)?;
        let slot = self.store.add(bounds, layers);
        self.grids.insert(&self.store, slot);
        Ok(self.store.id(slot))
    }

    /// Moves or resizes a box.
    ///
    /// # Errors
    /// The id is stale, or the box is not finite or is inside out.
    #[inline]
    pub fn update(&mut self, id: BoxId, bounds: Aabb) -> Result<()> {
        let slot = self.store.slot(id)?;
        check(bounds)?;
        self.store.boxes[slot as usize] = bounds;
        self.grids.update(&self.store, slot);
        Ok(())
    }

    /// Puts a box on other layers.
    ///
    /// # Errors
    /// The id is stale.
    pub fn set_layers(&mut self, id: BoxId, layers: Layers) -> Result<()> {
        let slot = self.store.slot(id)?;
        self.store.set_layers(slot, layers);
        Ok(())
    }

    /// Takes a box out. Its id is an error from then on.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove(&mut self, id: BoxId) -> Result<()> {
        let slot = self.store.slot(id)?;
        self.store.remove(slot);
        self.grids.remove(&self.store, slot);
        Ok(())
    }

    /// Adds all the boxes or none, and replaces `ids` with theirs: the same that inserting them one
    /// by one would give. `layers` has an item for each box, or one for them all.
    ///
    /// # Errors
    /// As for [`Self::insert`], naming the first bad item, or `layers` has another length.
    pub fn insert_all(
        &mut self,
        boxes: &[Aabb],
        layers: &[Layers],
        ids: &mut Vec<BoxId>,
    ) -> Result<()> {
        let (count, given) = (boxes.len(), layers.len());
        ensure!(
            given == count || given == 1,
            InvalidInput,
            "there are {given} sets of layers for {count} boxes; give one each, or one for all"
        );
        for (item, &bounds) in boxes.iter().enumerate() {
            check(bounds).map_err(|error| error.at(format_args!("item {item}")))?;
        }
        self.store.make_room(count)?;
        ids.clear();
        let layers = |item: usize| layers[item.min(given - 1)];
        if count > self.store.boxes.len() / 2 {
            self.store.add_all(boxes, layers, ids);
            self.grids.rebuild_from(&self.store);
        } else {
            for (item, &bounds) in boxes.iter().enumerate() {
                ids.push(self.insert(bounds, layers(item))?);
            }
        }
        Ok(())
    }

    /// Gives each id the box at the same place in `boxes`, all or none. An id that is listed twice
    /// ends with its last box.
    ///
    /// # Errors
    /// As for [`Self::update`], naming the first bad item, or the lists differ in length.
    pub fn update_all(&mut self, ids: &[BoxId], boxes: &[Aabb]) -> Result<()> {
        let (count, given) = (ids.len(), boxes.len());
        ensure!(count == given, InvalidInput, "there are {given} boxes for {count} ids");
        for (item, (&id, &bounds)) in ids.iter().zip(boxes).enumerate() {
            let checked = self.store.slot(id).and_then(|_| check(bounds));
            checked.map_err(|error| error.at(format_args!("item {item}")))?;
        }
        self.grids.update_all(&mut self.store, ids, boxes);
        Ok(())
    }

    /// Takes out all the boxes or none.
    ///
    /// # Errors
    /// An id is stale or is listed twice.
    pub fn remove_all(&mut self, ids: &[BoxId]) -> Result<()> {
        self.store.check_distinct(ids)?;
        ids.iter().try_for_each(|&id| self.remove(id))
    }

    /// Takes out every box, and keeps the memory.
    pub fn clear(&mut self) {
        for slot in (0..self.store.boxes.len() as u32).rev() {
            if self.store.is_live(slot) {
                self.store.remove(slot);
            }
        }
        self.grids.rebuild_from(&self.store);
    }
}

#[inline(always)]
pub(super) fn check(bounds: Aabb) -> Result<()> {
    #[cold]
    fn explain(bounds: Aabb) -> Result<()> {
        bounds.checked("the box").map(drop)
    }
    let [min, max] = corners(bounds);
    let good = min.cmple(max) & min.cmpge(Vec3A::MIN) & max.cmple(Vec3A::MAX);
    if good.all() { Ok(()) } else { explain(bounds) }
}

impl fmt::Debug for Nearby {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Nearby").field("len", &self.len()).finish_non_exhaustive()
    }
}
