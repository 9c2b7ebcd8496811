//! Areas and costs: the names that a world gives them, and the volumes painted with them.

use crate::geom::BoxTree;
use crate::{Aabb, Area};

/// An area's name and default cost, from [`Snapshot::areas`](crate::Snapshot::areas).
#[derive(Clone, Debug, PartialEq)]
pub struct AreaInfo {
    pub(crate) area: Area,
    pub(crate) name: String,
    pub(crate) cost: f32,
}

impl AreaInfo {
    /// The area that it describes.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The name that it was defined with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What a length over it is multiplied by, unless a [`Walk`](crate::Walk) says otherwise.
    pub fn cost(&self) -> f32 {
        self.cost
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Coat {
    Area(Area),
    Cost(f32),
}

/// One painted volume. It coats the floors whose centres are inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    /// As tall as `f32` goes for painted columns.
    pub volume: Aabb,
    pub coat: Coat,
}

impl Stroke {
    fn hides(&self, older: &Self) -> bool {
        kind(self.coat) == kind(older.coat)
            && self.volume.contains(older.volume.min)
            && self.volume.contains(older.volume.max)
    }
}

fn kind(coat: Coat) -> std::mem::Discriminant<Coat> {
    std::mem::discriminant(&coat)
}

fn footprint(volume: Aabb) -> Aabb {
    Aabb::new([volume.min.x, 0.0, volume.min.z], [volume.max.x, 0.0, volume.max.z])
}

/// The strokes that still show, each over the ones before it.
#[derive(Clone, Default)]
pub(crate) struct Paint {
    strokes: BoxTree<Stroke>,
    count: u64,
}

impl Paint {
    pub fn is_empty(&self) -> bool {
        self.strokes.is_empty()
    }

    pub fn add(&mut self, stroke: Stroke) {
        // Repainting one place for ever must not grow the world.
        let mut under = Vec::new();
        self.over(stroke.volume, &mut under);
        let mut shows_through = false;
        for (order, older) in under {
            if stroke.hides(&older) {
                self.strokes.remove(footprint(older.volume), order);
            } else {
                shows_through |= kind(older.coat) == kind(stroke.coat);
            }
        }
        if shows_through || stroke.coat != Coat::Cost(1.0) {
            self.strokes.insert(footprint(stroke.volume), self.count, stroke);
            self.count += 1;
        }
    }

    /// Replaces `found` with the strokes that touch a box in plan, oldest first.
    pub fn over(&self, volume: Aabb, found: &mut Vec<(u64, Stroke)>) {
        found.clear();
        self.strokes.touching(footprint(volume), |order, stroke| found.push((order, *stroke)));
        found.sort_unstable_by_key(|&(order, _)| order);
    }

    /// True for a clone that neither has painted since, and never for paint that differs.
    pub fn is(&self, other: &Self) -> bool {
        self.strokes.is(&other.strokes)
    }

    pub fn all(&self) -> Vec<Stroke> {
        let mut found = Vec::new();
        self.over(Aabb::new([f32::MIN; 3], [f32::MAX; 3]), &mut found);
        found.into_iter().map(|(_, stroke)| stroke).collect()
    }

    /// Paint that holds exactly these strokes.
    pub fn restore(strokes: Vec<Stroke>) -> Self {
        let mut paint = Self::default();
        for stroke in strokes {
            paint.strokes.insert(footprint(stroke.volume), paint.count, stroke);
            paint.count += 1;
        }
        paint
    }
}
