//! The cells that are seen.

use std::fmt;

use super::sweep::Sweep;
use crate::geom::Cell;

/// A y, a z, and an x over 64.
type Key = [i32; 3];

/// The cells that a viewer sees, or a side of viewers. Keep one and fill it again with
/// [`CellGrid::field_of_view_into`](crate::cell::CellGrid::field_of_view_into), and nothing is
/// allocated once it has grown. The default sees nothing.
#[derive(Clone, Default)]
pub struct FieldOfView {
    /// A bit for each cell, sorted by key. No word is 0.
    words: Vec<(Key, u64)>,
    pub(super) sweep: Sweep,
}

impl FieldOfView {
    /// Whether a cell is seen.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        let Cell { x, y, z } = cell.into();
        word(&self.words, [y, z, x >> 6]) >> (x & 63) & 1 == 1
    }

    /// The cells seen, by y, then z, then x.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.words.iter().flat_map(|&([y, z, x], word)| {
            let rest = |&word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
            std::iter::successors(Some(word), rest)
                .map(move |word| Cell::new(x << 6 | word.trailing_zeros() as i32, y, z))
        })
    }

    /// How many cells are seen.
    pub fn len(&self) -> usize {
        self.words.iter().map(|(_, word)| word.count_ones() as usize).sum()
    }

    /// Whether no cell is seen.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Forgets every cell, and keeps the memory.
    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Adds the cells that `other` sees.
    pub fn union_with(&mut self, other: &Self) {
        let known = self.words.len();
        for &(key, word) in &other.words {
            match self.words[..known].binary_search_by_key(&key, |entry| entry.0) {
                Ok(index) => self.words[index].1 |= word,
                Err(_) => self.words.push((key, word)),
            }
        }
        if self.words.len() > known {
            self.words.sort_unstable_by_key(|entry| entry.0);
        }
    }

    /// Takes away the cells that `other` sees.
    pub fn difference_with(&mut self, other: &Self) {
        self.keep(|key| !word(&other.words, key));
    }

    /// Keeps only the cells that `other` sees too.
    pub fn intersect_with(&mut self, other: &Self) {
        self.keep(|key| word(&other.words, key));
    }

    fn keep(&mut self, kept: impl Fn(Key) -> u64) {
        self.words.retain_mut(|(key, word)| {
            *word &= kept(*key);
            *word != 0
        });
    }

    /// Becomes what its sweep of layer `y` found.
    pub(super) fn take_swept(&mut self, y: i32) {
        self.words.clear();
        self.words.extend(self.sweep.words().map(|([z, x], word)| ([y, z, x], word)));
    }
}

#[inline]
fn word(words: &[(Key, u64)], key: Key) -> u64 {
    words.binary_search_by_key(&key, |entry| entry.0).map_or(0, |index| words[index].1)
}

/// Views are equal if they see the same cells.
impl PartialEq for FieldOfView {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Eq for FieldOfView {}

impl fmt::Debug for FieldOfView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FieldOfView").field("len", &self.len()).finish_non_exhaustive()
    }
}
