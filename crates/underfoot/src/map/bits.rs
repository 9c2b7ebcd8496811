//! Rows of cells as bits.

use super::Rect;

/// The words of a row that hold a rectangle's columns, each with the bits of those columns.
pub(super) fn words(rect: Rect) -> impl Iterator<Item = (usize, u64)> {
    let (first, last) = (rect.x, rect.x + rect.w - 1);
    (first >> 6..=last >> 6).map(move |word| {
        let (low, high) = ((first - 64 * word).max(0), (last - 64 * word).min(63));
        (word as usize, crate::cell::store::span(low, high))
    })
}

/// The cells that a layout has given out, in as many rows as that takes.
pub(super) struct Taken {
    words: Vec<u64>,
    stride: usize,
}

impl Taken {
    pub fn new(width: i32) -> Self {
        Self { words: Vec::new(), stride: (width as usize).div_ceil(64) }
    }

    /// Whether no cell of a rectangle is taken, and how many words it took to find out.
    pub fn is_free(&self, rect: Rect) -> (bool, u64) {
        let mut read = 0;
        let is_free = rect.rows().all(|y| {
            words(rect).all(|(word, bits)| {
                read += 1;
                self.words.get(y as usize * self.stride + word).is_none_or(|own| own & bits == 0)
            })
        });
        (is_free, read)
    }

    /// The most words that it takes to hold a rectangle, and to write it.
    pub fn cost_of(&self, rect: Rect) -> u64 {
        let end = (rect.y + rect.h) as u64 * self.stride as u64;
        end.saturating_sub(self.words.len() as u64) * 8 + rect.h as u64 * (rect.w as u64 / 64 + 2)
    }

    pub fn take(&mut self, rect: Rect) {
        let end = (rect.y + rect.h) as usize * self.stride;
        self.words.resize(self.words.len().max(end), 0);
        for y in rect.rows() {
            words(rect)
                .for_each(|(word, bits)| self.words[y as usize * self.stride + word] |= bits);
        }
    }
}
