//! Standing, walking, rays and sight.

use underfoot::{Aabb, Effort, Snapshot, Space, Status, Vec3};

use super::{Walker, effort, walk};
use crate::bridge::{Length, Limit, Numbers, Packed, answers, calls};
use crate::props::{self, Filter, Hit, pairs, ray};

answers!(
    /// The closest approach of two places with no way between them.
    struct Gap {
        /// On the side of the start.
        near: Vec3,
        far: Vec3,
        distance: f32,
    }

    /// Ground that a body can walk all over.
    struct Island {
        /// In square world units.
        plan_area: f32,
        bounds: Aabb,
        /// Somewhere on it.
        point: Vec3,
    }
);

pub fn verdict(status: Status) -> (bool, Status) {
    (status.is_complete(), status)
}

calls!(
    pub mod methods {
        /// Whether a body can stand at a point.
        fn walkable(this: Snapshot, at: Vec3, body: Option<Walker>) -> bool {
            this.walkable(at, &walk(&this, body))?
        }

        /// Why it cannot: a name such as `low_ceiling`, and a sentence. Nil if it can.
        fn whyNot(
            this: Snapshot,
            at: Vec3,
            body: Option<Walker>,
        ) -> (Option<&str>, Option<String>) {
            this.why_not(at, &walk(&this, body))?.map(|why| (why.name(), why.to_string())).unzip()
        }

        /// The nearest ground under a point.
        fn groundBelow(this: Snapshot, at: Vec3, filter: Option<Filter>) -> Option<Hit> {
            this.ground_below_with(at, &props::filter(filter)).blame("at")?.map(Hit::from)
        }

        /// The floor nearest in height, above or below.
        fn nearestFloor(this: Snapshot, at: Vec3, filter: Option<Filter>) -> Option<Hit> {
            this.nearest_floor_with(at, &props::filter(filter)).blame("at")?.map(Hit::from)
        }

        /// The nearest place to stand, even through a wall.
        fn nearestStandable(
            this: Snapshot,
            at: Vec3,
            within: Length,
            body: Option<Walker>,
        ) -> Option<Vec3> {
            this.nearest_standable(at, within.0, &walk(&this, body))?
        }

        /// Where a point comes to rest, as the ends of a path do.
        fn settle(this: Snapshot, at: Vec3, body: Option<Walker>) -> Option<Vec3> {
            this.settle(at, &walk(&this, body))?
        }

        /// Whether a body can walk straight there.
        fn straightWalk(
            this: Snapshot,
            from: Vec3,
            to: Vec3,
            body: Option<Walker>,
        ) -> (bool, Status) {
            verdict(this.straight_walk(from, to, &walk(&this, body))?)
        }

        /// Where a move ends, sliding along walls. Nil if its start does not settle.
        fn moveAlongGround(
            this: Snapshot,
            from: Vec3,
            to: Vec3,
            body: Option<Walker>,
        ) -> (Option<Vec3>, Status) {
            let movement = this.move_along_ground(from, to, &walk(&this, body))?;
            (movement.position(), movement.status())
        }

        /// Whether there is any way there.
        fn reachable(this: Snapshot, from: Vec3, to: Vec3, body: Option<Walker>) -> (bool, Status) {
            verdict(this.reachable(from, to, &walk(&this, body))?)
        }

        /// `reachable` from one point to many, each three f32.
        fn reachableMany(
            this: Snapshot,
            from: Vec3,
            points: Numbers<f32>,
            body: Option<Walker>,
        ) -> Vec<bool> {
            let walk = walk(&this, body);
            let reaches = |&to: &[f32; 3]| this.reachable(from, to, &walk).map(Status::is_complete);
            points.groups().blame("points")?.iter().map(reaches).collect::<Result<_, _>>()?
        }

        /// Where two places that are cut off from each other come closest. Nil if they are not.
        fn closestGap(this: Snapshot, from: Vec3, to: Vec3, body: Option<Walker>) -> Option<Gap> {
            let gap = this.closest_gap(from, to, &walk(&this, body))?;
            gap.map(|gap| Gap { near: gap.near(), far: gap.far(), distance: gap.distance() })
        }

        /// A point near `center` that can be reached from it. The same seed gives the same point.
        fn randomPoint(
            this: Snapshot,
            center: Vec3,
            radius: Length,
            seed: u64,
            body: Option<Walker>,
        ) -> Option<Vec3> {
            this.random_point(center, radius.0, seed, &walk(&this, body))?
        }

        /// All the ground that a body can stand on, by island.
        fn islands(this: Snapshot, body: Option<Walker>) -> Vec<Island> {
            let survey = this.survey(walk(&this, body).body(), Effort::new())?;
            let islands = survey.islands().iter();
            islands
                .map(|it| Island {
                    plan_area: it.plan_area(),
                    bounds: it.bounds(),
                    point: it.point(),
                })
                .collect()
        }

        /// Whether nothing hides one point from the other.
        fn lineOfSight(this: Snapshot, from: Vec3, to: Vec3, filter: Option<Filter>) -> bool {
            this.line_of_sight_with(from, to, &props::filter(filter)).blame("from, to")?
        }

        /// `lineOfSight` for many lines, each six f32: its two ends.
        fn linesOfSight(
            this: Snapshot,
            lines: Numbers<f32>,
            filter: Option<Filter>,
            parallel: Option<bool>,
        ) -> Vec<bool> {
            let (ends, mut clear) =
                (pairs(&lines, |from, to| (from, to)).blame("lines")?, Vec::new());
            this.lines_of_sight(&ends, &props::filter(filter), &mut clear, effort(parallel))
                .blame("lines")?;
            clear
        }

        /// The first thing that a ray meets.
        fn raycast(
            this: Snapshot,
            origin: Vec3,
            direction: Vec3,
            max_distance: Option<Limit>,
            filter: Option<Filter>,
        ) -> Option<Hit> {
            let hit =
                this.raycast_with(ray(origin, direction, max_distance), &props::filter(filter));
            hit.blame("origin, direction")?.map(Hit::from)
        }

        /// Casts many rays, each six f32: its origin and its direction. Returns the distance to
        /// each hit as f32, or infinity.
        fn raycastMany(
            this: Snapshot,
            rays: Numbers<f32>,
            max_distance: Option<Limit>,
            filter: Option<Filter>,
        ) -> Packed {
            let rays = pairs(&rays, |from, way| ray(from, way, max_distance)).blame("rays")?;
            let mut hits = Vec::new();
            this.raycast_many(&rays, &props::filter(filter), &mut hits, Effort::new())
                .blame("rays")?;
            Packed::of(hits.iter().map(|hit| hit.map_or(f32::INFINITY, |hit| hit.distance())))
        }
    }
);
