//! One layer of a map.

use std::fmt;
use std::sync::Arc;

use super::occupancy::Claim;
use super::plane::Plane;
use super::{Grid, Instance, Landmarks, MapCell, Occupancy, Rect};

/// A grid with its instances and landmarks, and the height at which it stands in a [`Map`](super::Map).
#[derive(Clone)]
pub struct Layer<T> {
    pub(super) name: Arc<str>,
    pub(super) index: usize,
    pub(super) grid: Grid<T>,
    pub(super) occupancy: Occupancy,
    pub(super) landmarks: Landmarks,
    pub(super) feet: Plane<f32>,
}

impl<T: MapCell> Layer<T> {
    /// Its name, which no other layer of the map has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place in the map, from 0 at the bottom.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The cells as they were painted. A span shows at its anchor alone.
    pub fn grid(&self) -> &Grid<T> {
        &self.grid
    }

    /// Which anchor owns each cell.
    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// Where its tagged stamps are.
    pub fn landmarks(&self) -> &Landmarks {
        &self.landmarks
    }

    /// The sum of the heights of the instances that own a cell in the layers below, in levels.
    /// It is 0 outside the map.
    #[inline]
    pub fn feet(&self, cell: [i32; 2]) -> f32 {
        self.feet.get(cell).copied().unwrap_or(0.0)
    }

    /// The instance that covers a cell.
    #[inline]
    pub fn owner(&self, cell: [i32; 2]) -> Option<Instance<'_, T>> {
        self.instance(self.occupancy.claim_on(cell)?)
    }

    /// Its instances, in [anchor order](Occupancy).
    pub fn instances(&self) -> impl Iterator<Item = Instance<'_, T>> {
        self.instances_in(self.grid.bounds())
    }

    /// Those whose rectangles meet a window.
    pub fn instances_in(&self, window: Rect) -> impl Iterator<Item = Instance<'_, T>> {
        self.occupancy.anchors_in(window).filter_map(|claim| self.instance(claim))
    }

    #[inline]
    pub(super) fn instance(&self, (anchor, rect): Claim) -> Option<Instance<'_, T>> {
        Some(Instance { layer: self, value: self.grid.get(anchor)?, anchor, rect })
    }

    /// Works out its feet in a rectangle.
    pub(super) fn stand_on(&mut self, below: &Self, rect: Rect) {
        for y in rect.rows() {
            let under = rect.columns().zip(&below.feet.row(y)[rect.in_row()]);
            for ((x, under), feet) in under.zip(&mut self.feet.row_mut(y)[rect.in_row()]) {
                let owner = below.occupancy.owner([x, y]).and_then(|at| below.grid.get(at));
                *feet = under + owner.map_or(0.0, T::height);
            }
        }
    }
}

impl<T> fmt::Debug for Layer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layer")
            .field("name", &self.name)
            .field("instances", &self.occupancy.len())
            .finish_non_exhaustive()
    }
}
