//! Ground that was baked elsewhere: grids, navmeshes and other worlds, each in a sector.

mod fences;
mod grid;
mod making;
mod navmesh;
mod plan_index;
mod risers;
mod source;
mod strata;
mod trace;
mod weld;

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rpds::RedBlackTreeMapSync;

pub(crate) use self::grid::{Grid, Store};
pub(crate) use self::making::{Wishes, checked_height};
pub(crate) use self::navmesh::Polygons;
pub(crate) use self::plan_index::PlanIndex;
pub(crate) use self::source::{Footing, Kind, Source};
pub(crate) use self::strata::{BLOCKED, Strata, WALKABLE, WALL};
pub(crate) use self::weld::Welded;
use crate::geom::BoxTree;
use crate::{Aabb, Vec3};

/// A named box of the world, and its ground if that is loaded.
#[derive(Clone)]
pub(crate) struct Sector {
    pub name: Arc<str>,
    /// Where boxes overlap, the earlier sector owns the place.
    pub order: u64,
    pub bounds: Aabb,
    pub source: Option<Source>,
}

pub(crate) fn flat(volume: Aabb) -> Aabb {
    Aabb::new([volume.min.x, 0.0, volume.min.z], [volume.max.x, 0.0, volume.max.z])
}

impl Sector {
    /// The plan of its box and of its ground, which may stick out.
    pub fn footprint(&self) -> Aabb {
        flat(self.source.as_ref().map_or(self.bounds, |source| self.bounds.union(source.bounds)))
    }

    fn gap_to(&self, y: f32) -> f32 {
        (self.bounds.min.y - y).max(y - self.bounds.max.y).max(0.0)
    }

    /// Cuts the heights that its walls span at a place where `other` lies over or under it.
    pub fn yield_to(&self, other: &Self, at: DVec2, [low, high]: &mut [f64; 2]) {
        let (own, theirs) = (self.bounds, other.bounds);
        let inside = theirs.min.wide().xz().cmplt(at) & at.cmplt(theirs.max.wide().xz());
        let halfway = |a: f32, b: f32| 0.5 * (f64::from(a) + f64::from(b));
        if inside.all() && theirs.max.y > own.max.y && theirs.min.y >= own.max.y {
            *high = high.min(halfway(own.max.y, theirs.min.y));
        } else if inside.all() && theirs.min.y < own.min.y && theirs.max.y <= own.min.y {
            *low = low.max(halfway(own.min.y, theirs.max.y));
        }
    }
}

/// The heights that a wall spans where no other sector limits it.
pub(crate) const ALL_HEIGHTS: [f64; 2] = [-2e9, 2e9];

/// A world's sectors. A clone shares them.
#[derive(Clone, Default)]
pub(crate) struct Imported {
    by_name: RedBlackTreeMapSync<Arc<str>, Arc<Sector>>,
    by_place: BoxTree<Arc<Sector>>,
    /// The sector, if there is just one.
    lone: Option<Arc<Sector>>,
    unloaded: usize,
    one_way: usize,
    pub next_order: u64,
}

impl Imported {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_place.is_empty()
    }

    pub fn any_unloaded(&self) -> bool {
        self.unloaded > 0
    }

    /// Whether some floor may have an exit that its neighbour does not return.
    pub fn has_one_way_exits(&self) -> bool {
        self.one_way > 0
    }

    #[inline]
    pub fn lone(&self) -> Option<&Sector> {
        self.lone.as_deref()
    }

    pub fn get(&self, name: &str) -> Option<&Arc<Sector>> {
        self.by_name.get(name)
    }

    /// Every sector, oldest first.
    pub fn all(&self) -> Vec<&Sector> {
        let mut all: Vec<_> = self.by_name.values().map(|sector| &**sector).collect();
        all.sort_unstable_by_key(|sector| sector.order);
        all
    }

    /// Stores a sector under a name, or removes the one that is there.
    pub fn set(&mut self, name: &str, sector: Option<Sector>) {
        let counts = |sector: &Sector| match &sector.source {
            Some(source) => (0, usize::from(source.has_one_way_exits())),
            None => (1, 0),
        };
        if let Some(old) = self.by_name.get(name).cloned() {
            self.by_place.remove(old.footprint(), old.order);
            self.by_name.remove_mut(name);
            self.unloaded -= counts(&old).0;
            self.one_way -= counts(&old).1;
        }
        if let Some(new) = sector.map(Arc::new) {
            self.unloaded += counts(&new).0;
            self.one_way += counts(&new).1;
            self.by_place.insert(new.footprint(), new.order, new.clone());
            self.by_name.insert_mut(new.name.clone(), new);
        }
        let first = self.by_name.first().filter(|_| self.by_name.size() == 1);
        self.lone = first.map(|(_, sector)| sector.clone());
    }

    /// Visits the sectors that touch a box in plan.
    #[inline]
    pub fn touching<'a>(&'a self, volume: Aabb, mut visit: impl FnMut(&'a Arc<Sector>)) {
        self.by_place.touching(flat(volume), |_, sector| visit(sector));
    }

    /// Visits the sectors under a line, nearest first. `visit` returns how far there is still to go.
    pub fn along<'a>(
        &'a self,
        from: DVec3,
        way: DVec3,
        reach: f64,
        mut visit: impl FnMut(&'a Sector) -> f64,
    ) {
        let enter = |bounds: Aabb| {
            let [min, max] = [bounds.min, bounds.max].map(Vec3::wide);
            let margin = min.abs().max(max.abs()).max_element() * f64::from(f32::EPSILON);
            let within = clip(from.with_y(0.0), way.with_y(0.0), [min - margin, max + margin]);
            within.map_or(f64::NAN, |[start, _]| start)
        };
        let anywhere = Aabb::new([f32::MIN; 3], [f32::MAX; 3]);
        self.by_place.along(anywhere, reach, enter, |_, sector| visit(sector));
    }

    /// Whether a sector that is not loaded touches a box.
    pub fn unloaded_touches(&self, volume: Aabb) -> bool {
        let mut found = false;
        if self.any_unloaded() {
            self.touching(volume, |sector| {
                found |= sector.source.is_none() && sector.bounds.touches(volume)
            });
        }
        found
    }

    /// Of the boxes over or under a point, the nearest in height, and the oldest on a tie.
    pub fn owner(&self, at: Vec3) -> Option<&Sector> {
        self.nearest_by(at, |_| false)
    }

    /// The owner, except that a border goes to the sector whose cells cover it.
    #[inline]
    pub fn answering(&self, at: Vec3) -> Option<&Sector> {
        self.lone()
            .or_else(|| self.nearest_by(at, |bounds| at.x == bounds.max.x || at.z == bounds.max.z))
    }

    fn nearest_by(&self, at: Vec3, loses_ties: impl Fn(Aabb) -> bool) -> Option<&Sector> {
        let rank = |sector: &Sector| (sector.gap_to(at.y), loses_ties(sector.bounds), sector.order);
        let mut best: Option<&Sector> = None;
        self.touching(Aabb::new(at, at), |sector| {
            let over = flat(sector.bounds).contains(Vec3 { y: 0.0, ..at });
            if over && best.is_none_or(|best| rank(sector) < rank(best)) {
                best = Some(sector);
            }
        });
        best
    }

    /// Whether the ground at a point is in a sector that is not loaded.
    pub fn is_unloaded_at(&self, at: Vec3) -> bool {
        self.any_unloaded() && self.answering(at).is_some_and(|sector| sector.source.is_none())
    }

    /// What the grid or navmesh that owns a point says of standing there.
    #[inline]
    pub fn footing(&self, at: Vec3) -> Option<Footing> {
        let sector = self.answering(at)?;
        sector.source.as_ref()?.footing(at, sector.bounds)
    }

    /// The heights that a sector's walls span at a place.
    pub fn wall_heights(&self, sector: &Sector, at: DVec2) -> [f64; 2] {
        let (mut heights, point) = (ALL_HEIGHTS, Vec3::new(at.x as f32, 0.0, at.y as f32));
        if self.lone.is_none() {
            self.touching(Aabb::new(point, point), |other| {
                sector.yield_to(other, at, &mut heights)
            });
        }
        heights
    }
}

/// The stretch of a line, from 0 on, that lies in a box.
pub(super) fn clip(from: DVec3, way: DVec3, [min, max]: [DVec3; 2]) -> Option<[f64; 2]> {
    let (mut start, mut end) = (0.0, f64::INFINITY);
    for axis in 0..3 {
        if way[axis] != 0.0 {
            let [a, b] = [min, max].map(|face| (face[axis] - from[axis]) / way[axis]);
            (start, end) = (a.min(b).max(start), a.max(b).min(end));
        } else if from[axis] < min[axis] || max[axis] < from[axis] {
            return None;
        }
    }
    (start <= end).then_some([start, end])
}
