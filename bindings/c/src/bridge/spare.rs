//! Lists that are kept between calls, so that queries allocate nothing.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

/// It is taken and put back, not borrowed, since a progress callback may make the same call.
pub struct Spare<T: 'static> {
    items: Vec<T>,
    home: &'static LocalKey<Cell<Vec<T>>>,
}

impl<T> Spare<T> {
    #[inline]
    pub fn take(home: &'static LocalKey<Cell<Vec<T>>>) -> Self {
        Self { items: home.try_with(Cell::take).unwrap_or_default(), home }
    }

    #[inline]
    pub fn holding(mut self, items: impl IntoIterator<Item = T>) -> Self {
        self.items.clear();
        self.items.extend(items);
        self
    }
}

impl<T> Deref for Spare<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Spare<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T> Drop for Spare<T> {
    #[inline]
    fn drop(&mut self) {
        self.home.try_with(|home| home.set(std::mem::take(&mut self.items))).ok();
    }
}
