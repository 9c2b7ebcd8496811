//! The corners that an agent has still to pass, kept in sight as others push it about.

use crate::geom::prefetch_whole;
use crate::ground::{Lattice, Point, TileKey};
use crate::path::{Node, Search, Walker};
use crate::{Path, Segment, Vec3};

/// The search steps for finding the way back to a corner. Past them, the planner takes over.
const DETOUR_STEPS: u64 = 96;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: Point,
    pub at: Vec3,
    /// The length in plan from here to the end, in plan units.
    pub rest: f32,
    /// The cost per length on the way here, unless that is a link.
    rate: f32,
    leaps: bool,
    /// Which of the path's points it is, unless it is on a detour.
    index: Option<u32>,
}

#[derive(Default)]
pub(super) struct Route {
    /// Boxed, since it is large and most steps do not read it.
    pub path: Box<Path>,
    /// A digest of the costs that the path met when it was found.
    pub rates: Option<u64>,
    /// The next corner is last.
    ahead: Vec<Corner>,
    /// Whether the agent has left the straight line to that since it last looked.
    pub strayed: bool,
    /// Whether it should look at once.
    pub doubtful: bool,
}

/// Where an agent stands.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub node: Node,
    pub point: Point,
    pub at: Vec3,
}

impl Stance {
    /// The highest cost per length on the straight walk to a point, if there is one.
    pub fn sees(&self, walker: &mut Walker, point: Point, height: f32) -> Option<f32> {
        let stride = walker.stride(self.node, self.point, point);
        stride.wall.is_none().then_some(())?;
        // Mostly the point is one of the region's corners, whose heights are at hand.
        let slot = walker.slot(stride.node.slot);
        let mut edges = walker.region(stride.node).edge_range();
        let corner =
            edges.find(|&edge| slot.origin + slot.regions.edges[edge].from.into() == point);
        let plane = corner.map(|edge| slot.regions.vertices[edge].plane);
        let is_level = |y: f32, walker: &Walker| (y - height).abs() <= 0.5 * walker.fit.height;
        (plane.is_some_and(|plane| is_level(plane, walker))
            || is_level(walker.spot_in(stride.node, point).at.y, walker)
            || treads_round(walker, stride.node, point)
                .into_iter()
                .flatten()
                .any(|y| is_level(y, walker)))
        .then_some(stride.rates[1])
    }
}

/// The ground's height on each side of a point. One on the very edge of a step has more than one.
#[cold]
fn treads_round(walker: &mut Walker, node: Node, point: Point) -> [Option<f32>; 4] {
    [[1, 1], [1, -1], [-1, 1], [-1, -1]]
        .map(|[x, z]| Some(walker.walk_to(node, point, point + Point { x, z })?.0.at.y))
}

impl Route {
    pub fn clear(&mut self) {
        self.ahead.clear();
    }

    /// Starts on a path that has points.
    pub fn follow(&mut self, path: &Path, rates: Option<u64>) {
        self.path.copy_from(path);
        self.ahead.clear();
        self.ahead.reserve(path.corners.len() + 16);
        self.push(path, 0..path.corners.len(), true);
        if self.after().is_some_and(|after| !after.leaps) {
            self.ahead.pop();
        }
        (self.rates, self.doubtful) = (rates, true);
    }

    fn push(&mut self, path: &Path, range: std::ops::Range<usize>, own: bool) {
        for index in range.rev() {
            let corner = path.corners[index];
            let (point, at, rate, leaps) = (corner.point, corner.at, corner.rate, corner.leaps);
            let rest =
                self.next().map_or(0.0, |next| next.rest + point.distance(next.point) as f32);
            let index = own.then_some(index as u32);
            self.ahead.push(Corner { point, at, rest, rate, leaps, index });
        }
    }

    #[inline]
    pub fn next(&self) -> Option<Corner> {
        self.ahead.last().copied()
    }

    #[inline]
    fn after(&self) -> Option<Corner> {
        self.ahead.iter().nth_back(1).copied()
    }

    pub fn is_on_last_leg(&self) -> bool {
        self.ahead.len() == 1
    }

    /// Whether a link starts at the next corner.
    #[inline]
    pub fn is_at_link(&self) -> bool {
        self.after().is_some_and(|after| after.leaps)
    }

    /// Asks the cache for the next two corners.
    #[inline]
    pub fn fetch(&self) {
        prefetch_whole(&self.ahead[self.ahead.len().saturating_sub(2)..]);
    }

    /// The link that starts at the next corner, and where it lands.
    #[inline]
    pub fn link(&self) -> Option<(Segment, Corner)> {
        let landing = self.after().filter(|after| after.leaps)?;
        Some((self.path.segments().nth(landing.index? as usize - 1)?, landing))
    }

    /// The corner that comes after that link's far end.
    pub fn after_link(&self) -> Option<Corner> {
        self.ahead.iter().nth_back(2).copied()
    }

    /// Goes on from the far end of that link.
    pub fn pass_link(&mut self) {
        self.ahead.pop();
        self.doubtful = true;
    }

    /// Drops the corners that are behind. Within `near` plan units of one, it is enough to see the
    /// next; further off that is tried only if `looks`, and must not cut across dearer ground.
    #[inline]
    pub fn advance(&mut self, walker: &mut Walker, stance: &Stance, near: f64, looks: bool) {
        while let (Some(next), Some(after)) = (self.next(), self.after().filter(|it| !it.leaps)) {
            let is_near = stance.point.distance(next.point) <= near;
            let passed = stance.point == next.point
                || ((looks || (is_near && self.strayed))
                    && (stance.sees(walker, after.point, after.at.y))
                        .is_some_and(|rate| is_near || rate <= next.rate.min(after.rate)));
            if !passed {
                return;
            }
            self.ahead.pop();
        }
    }

    /// Adds a detour if the next corner is out of sight. Returns false if no short one was found.
    pub fn mend(
        &mut self,
        walker: &mut Walker,
        stance: &Stance,
        search: &mut Search,
        detour: &mut Path,
    ) -> bool {
        (self.strayed, self.doubtful) = (false, false);
        if self.next().is_none_or(|next| stance.sees(walker, next.point, next.at.y).is_some()) {
            return true;
        }
        while self.ahead.pop_if(|corner| corner.index.is_none()).is_some() {}
        let Some(next) = self.next() else { return false };
        if search.begin(walker, stance.at, next.at.into(), detour).is_ok() {
            search.run(walker, DETOUR_STEPS, detour);
        }
        let found = detour.is_complete() && detour.passages.is_empty();
        if found {
            self.push(detour, 1..detour.corners.len() - 1, false);
        }
        found
    }

    /// Whether what is left of it, from a point, may pass over any of these tiles.
    pub fn may_cross(&self, lattice: &Lattice, from: Point, tiles: &[TileKey]) -> bool {
        let mut last = lattice.tile_of(from);
        self.ahead.iter().rev().any(|corner| {
            let next = lattice.tile_of(corner.point);
            let before = std::mem::replace(&mut last, next);
            // A corner on a tile's border may belong to a region of the tile before.
            let spans = |key: &TileKey, axis: usize| {
                (before[axis].min(next[axis]) - 1..=before[axis].max(next[axis]))
                    .contains(&key[axis])
            };
            corner.leaps || tiles.iter().any(|key| spans(key, 0) && spans(key, 1))
        })
    }
}
