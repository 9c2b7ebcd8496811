//! One value for each cell, in rows that versions share.

use std::sync::Arc;

use super::Rect;

/// A clone takes constant time, and a write copies the row that it is in. Rows that were never
/// written are one allocation.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plane<V> {
    rows: Arc<[Arc<[V]>]>,
}

impl<V: Clone> Plane<V> {
    pub fn new(width: i32, height: i32, blank: V) -> Self {
        let row: Arc<[V]> = vec![blank; width as usize].into();
        Self { rows: vec![row; height as usize].into() }
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> &mut [V] {
        Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[y as usize])
    }
}

impl<V> Plane<V> {
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.rows[0].len() as i32, self.rows.len() as i32)
    }

    #[inline]
    pub fn get(&self, [x, y]: [i32; 2]) -> Option<&V> {
        self.rows.get(y as usize)?.get(x as usize)
    }

    #[inline]
    pub fn row(&self, y: i32) -> &[V] {
        &self.rows[y as usize]
    }
}
