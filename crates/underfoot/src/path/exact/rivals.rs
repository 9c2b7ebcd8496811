//! Drops cones and turns that a shorter way makes pointless, after Xin and Wang (2009).

use super::Entry;
use crate::path::Walker;
use crate::path::frontier::Marks;

/// A way must be shorter by this share to beat another, since lengths are rounded.
const CLEARLY: f64 = 1.0 - 4e-7;

/// A vertex, and the length of a way to it under which a visit is no use.
#[derive(Clone, Copy)]
pub(super) struct Rival {
    vertex: u32,
    length: f32,
}

impl Rival {
    /// An end of an entry, as a way to a point `aside` from it that has been reached at `length`.
    #[inline(always)]
    pub fn at(walker: &Walker, entry: &Entry, end: usize, length: f64, aside: f64) -> Self {
        let slot = walker.slot(entry.from.slot);
        let vertex = slot.first_edge + slot.regions.vertices[entry.edges[end] as usize].id;
        Self { vertex, length: (length * CLEARLY - aside) as f32 }
    }
}

/// The shortest way yet to each vertex.
#[derive(Default)]
pub(super) struct Reached(Marks<f32>);

impl Reached {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn beats(&self, rival: Rival) -> bool {
        self.0.get(rival.vertex as usize).is_some_and(|length| length < rival.length)
    }

    #[inline(always)]
    pub fn note(&mut self, Rival { vertex, .. }: Rival, length: f64) {
        if self.0.get(vertex as usize).is_none_or(|best| (length as f32) < best) {
            self.0.set(vertex as usize, length as f32);
        }
    }
}
