//! A sparse array of chunks that clones in constant time and copies only the path to a change.

use std::array;
use std::sync::Arc;

/// Chunks are this many cells along X and Z, and one along Y.
pub(crate) const SIDE: usize = 64;
/// The most chunks in a layer.
pub(crate) const MAX_CHUNKS: usize = 1 << 18;

/// One flag for each cell of a chunk: bit x of row z.
pub(crate) type Bits = [u64; SIDE];
/// The cost of each column of a chunk, row by row.
pub(crate) type Costs = [f32; SIDE * SIDE];

pub(crate) trait Chunk: Clone + PartialEq + 'static {
    /// What an absent chunk stands for.
    const BLANK: &'static Self;
}

impl Chunk for Bits {
    const BLANK: &'static Self = &[0; SIDE];
}

impl Chunk for Costs {
    const BLANK: &'static Self = &[1.0; SIDE * SIDE];
}

type Branch<T> = [Option<Arc<T>>; 64];

/// Blank chunks and empty branches are never stored, so its shape depends only on its contents.
#[derive(Clone)]
pub(crate) struct Layer<T>(Option<Arc<Branch<Branch<Branch<T>>>>>);

impl<T> Default for Layer<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Chunk> Layer<T> {
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.0.is_none()
    }

    /// Whether neither has been edited since one was cloned from the other.
    #[inline]
    pub fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr)
    }

    #[inline]
    pub fn stored(&self, index: usize) -> Option<&Arc<T>> {
        self.0.as_ref()?[index >> 12 & 63].as_ref()?[index >> 6 & 63].as_ref()?[index & 63].as_ref()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &T {
        self.stored(index).map_or(T::BLANK, |chunk| chunk)
    }

    pub fn edit(&mut self, index: usize, change: impl FnOnce(&mut T)) {
        self.with_slot(index, |slot| {
            let chunk = Arc::make_mut(slot.get_or_insert_with(|| Arc::new(T::BLANK.clone())));
            change(chunk);
            if chunk == T::BLANK {
                *slot = None;
            }
        });
    }

    /// Stores a chunk that other places may share.
    pub fn share(&mut self, index: usize, chunk: &Arc<T>) {
        self.with_slot(index, |slot| *slot = (**chunk != *T::BLANK).then(|| chunk.clone()));
    }

    fn with_slot(&mut self, index: usize, change: impl FnOnce(&mut Option<Arc<T>>)) {
        descend(&mut self.0, index >> 12, |slot| {
            descend(slot, index >> 6, |slot| descend(slot, index, change));
        });
    }

    /// Visits the chunks that differ, in order, skipping all that the two layers share.
    pub fn differences(&self, other: &Self, mut visit: impl FnMut(usize, &T, &T)) {
        unshared(self.0.as_ref(), other.0.as_ref(), |high, ours, theirs| {
            unshared(ours, theirs, |middle, ours, theirs| {
                unshared(ours, theirs, |low, ours, theirs| {
                    let [ours, theirs] = [ours, theirs].map(|side| side.map_or(T::BLANK, |c| c));
                    if ours != theirs {
                        visit(high << 12 | middle << 6 | low, ours, theirs);
                    }
                });
            });
        });
    }

    /// Visits the chunks that are not blank, in order.
    pub fn for_each(&self, mut visit: impl FnMut(usize, &T)) {
        self.differences(&Self(None), |index, chunk, _| visit(index, chunk));
    }
}

fn descend<T>(
    slot: &mut Option<Arc<Branch<T>>>,
    index: usize,
    change: impl FnOnce(&mut Option<Arc<T>>),
) {
    let branch = Arc::make_mut(slot.get_or_insert_with(|| Arc::new(array::from_fn(|_| None))));
    change(&mut branch[index & 63]);
    if branch[index & 63].is_none() && branch.iter().all(Option::is_none) {
        *slot = None;
    }
}

fn unshared<'a, T>(
    ours: Option<&'a Arc<Branch<T>>>,
    theirs: Option<&'a Arc<Branch<T>>>,
    mut visit: impl FnMut(usize, Option<&'a Arc<T>>, Option<&'a Arc<T>>),
) {
    if ours.map(Arc::as_ptr) == theirs.map(Arc::as_ptr) {
        return;
    }
    for index in 0..64 {
        let [ours, theirs] = [ours, theirs].map(|branch| branch?[index].as_ref());
        if ours.map(Arc::as_ptr) != theirs.map(Arc::as_ptr) {
            visit(index, ours, theirs);
        }
    }
}
