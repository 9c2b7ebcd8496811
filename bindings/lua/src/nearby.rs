//! The index of moving boxes.

use underfoot::nearby::{self, BoxId, Cone, Interest, Nearby, Watcher};
use underfoot::{Aabb, Effort, Layers, Snapshot, Vec3};

use crate::bridge::{Length, Limit, Numbers, Problem, Result, answers, calls, classes, options};
use crate::props::{self, Filter, pairs, ray};

classes! {
    /// Boxes that move every frame. Lists of ids are sorted, and touching counts.
    Nearby as Nearby: changes, queries;
    /// What one observer knows of.
    Interest as Interest: interest;
}

options!(
    /// One who looks.
    struct WatcherOptions {
        eye: Vec3,
        /// Without it, it sees all round.
        facing: Option<Vec3>,
        /// In degrees each way: 90.
        half_angle: Option<Length>,
        range: Length,
        /// It looks only for these.
        layers: Option<Layers>,
        /// Its own box, which it does not see.
        own: Option<BoxId>,
        /// How far up each box it looks, from 0 to 1: 0.5.
        aim: Option<Length>,
    }
);

answers!(
    struct Neighbor {
        id: BoxId,
        distance: f32,
    }
);

fn watcher(options: &WatcherOptions) -> Watcher {
    let (eye, range, half_angle) =
        (options.eye, options.range.0, options.half_angle.map_or(90.0, |it| it.0));
    let cone = options.facing.map(|facing| Cone::new(eye, facing, half_angle, range));
    let mut watcher = Watcher::new(cone.unwrap_or(Cone::all_round(eye, range)));
    watcher = options.layers.into_iter().fold(watcher, Watcher::looking_for);
    watcher = options.own.into_iter().fold(watcher, Watcher::with_own_box);
    options.aim.iter().fold(watcher, |watcher, height| watcher.aiming_at(height.0))
}

/// Runs a query that fills a list, on some layers or on all.
fn gather<T>(
    layers: Option<Layers>,
    query: impl FnOnce(Layers, &mut Vec<T>) -> underfoot::Result<()>,
) -> Result<Vec<T>> {
    let mut found = Vec::new();
    query(layers.unwrap_or(Layers::ALL), &mut found)?;
    Ok(found)
}

fn neighbors(found: Vec<nearby::Neighbor>) -> Vec<Neighbor> {
    found.into_iter().map(|it| Neighbor { id: it.id, distance: it.distance }).collect()
}

fn box_ids(numbers: Numbers<f64>) -> Result<Vec<BoxId>> {
    let id = |number: f64| match number as u64 {
        bits if bits as f64 == number => Ok(BoxId::from_bits(bits)),
        _ => Err(Problem::new(format_args!("{number} is not an id")).within("ids")),
    };
    numbers.0.into_iter().map(id).collect()
}

calls!(
    pub mod functions {
        /// An empty index. `binSize` only sets the reach of `around`.
        fn nearby(bin_size: Option<Length>) -> Nearby {
            bin_size.map_or_else(|| Ok(Nearby::new()), |size| Nearby::with_bin_size(size.0))?
        }

        /// An observer who knows of nothing yet.
        fn interest() -> Interest {
            Interest::new()
        }
    }
);

calls!(
    mod changes {
        /// Adds a box on some layers, 1 by default, and returns its id. Ids are never reused.
        fn insert(this: &mut Nearby, min: Vec3, max: Vec3, layers: Option<Layers>) -> BoxId {
            this.insert(Aabb::new(min, max), layers.unwrap_or(Layers::DEFAULT)).blame("min, max")?
        }

        /// Moves or resizes a box.
        fn update(this: &mut Nearby, id: BoxId, min: Vec3, max: Vec3) {
            let at_fault = if this.contains(id) { "min, max" } else { "id" };
            this.update(id, Aabb::new(min, max)).blame(at_fault)?
        }

        /// Takes a box out.
        fn remove(this: &mut Nearby, id: BoxId) {
            this.remove(id)?
        }

        /// Puts a box on other layers.
        fn setLayers(this: &mut Nearby, id: BoxId, layers: Layers) {
            this.set_layers(id, layers).blame("id")?
        }

        /// Adds many boxes, each six f32: its min and its max. All are added, or none.
        fn insertAll(this: &mut Nearby, boxes: Numbers<f32>, layers: Option<Layers>) -> Vec<BoxId> {
            let (boxes, mut ids) = (pairs(&boxes, Aabb::new).blame("boxes")?, Vec::new());
            let layers = vec![layers.unwrap_or(Layers::DEFAULT); boxes.len()];
            this.insert_all(&boxes, &layers, &mut ids).blame("boxes")?;
            ids
        }

        /// Moves many boxes, or none. Ids are f64.
        fn updateAll(this: &mut Nearby, ids: Numbers<f64>, boxes: Numbers<f32>) {
            this.update_all(&box_ids(ids)?, &pairs(&boxes, Aabb::new).blame("boxes")?)?
        }

        /// Takes out many boxes, or none. Ids are f64.
        fn removeAll(this: &mut Nearby, ids: Numbers<f64>) {
            this.remove_all(&box_ids(ids)?)?
        }

        /// Takes out every box.
        fn clear(this: &mut Nearby) {
            this.clear()
        }
    }
);

calls!(
    mod queries {
        /// How many boxes it has.
        fn count(this: &Nearby) -> usize {
            this.len()
        }

        /// Whether an id is that of a box in it.
        fn contains(this: &Nearby, id: BoxId) -> bool {
            this.contains(id)
        }

        /// A box, and its layers.
        fn bounds(this: &Nearby, id: BoxId) -> (Aabb, Layers) {
            (this.bounds(id)?, this.layers(id)?)
        }

        /// The boxes with a point within a radius.
        fn within(this: &Nearby, at: Vec3, radius: Limit, layers: Option<Layers>) -> Vec<BoxId> {
            gather(layers, |layers, found| this.within(at, radius.0, layers, found))?
        }

        /// The boxes that touch a box.
        fn inBox(this: &Nearby, min: Vec3, max: Vec3, layers: Option<Layers>) -> Vec<BoxId> {
            gather(layers, |layers, found| this.in_box(Aabb::new(min, max), layers, found))
                .blame("min, max")?
        }

        /// The boxes that touch the cube reaching 1.5 bins each way.
        fn around(this: &Nearby, at: Vec3, layers: Option<Layers>) -> Vec<BoxId> {
            gather(layers, |layers, found| this.around(at, layers, found))
                .map_err(Problem::blameless)?
        }

        /// The boxes with a point that is in range and within `halfAngle` degrees of `facing`.
        fn inCone(
            this: &Nearby,
            eye: Vec3,
            facing: Vec3,
            half_angle: Length,
            range: Limit,
            layers: Option<Layers>,
        ) -> Vec<BoxId> {
            let cone = Cone::new(eye, facing, half_angle.0, range.0);
            gather(layers, |layers, found| this.in_cone(cone, layers, found))?
        }

        /// The nearest boxes, nearest first.
        fn nearest(
            this: &Nearby,
            at: Vec3,
            count: u32,
            within: Option<Limit>,
            layers: Option<Layers>,
        ) -> Vec<Neighbor> {
            let (count, within) = (count as usize, Limit::or_none(within));
            neighbors(gather(layers, |layers, found| {
                this.nearest(at, count, within, layers, found)
            })?)
        }

        /// The boxes that a ray touches, nearest first.
        fn alongRay(
            this: &Nearby,
            origin: Vec3,
            direction: Vec3,
            max_distance: Option<Limit>,
            layers: Option<Layers>,
        ) -> Vec<Neighbor> {
            let ray = ray(origin, direction, max_distance);
            neighbors(
                gather(layers, |layers, found| this.along_ray(ray, layers, found))
                    .blame("direction")?,
            )
        }

        /// The boxes that touch each other, as a flat list of two ids for each pair.
        fn pairs(this: &Nearby, layers: Option<Layers>) -> Vec<BoxId> {
            gather(layers, |layers, found| this.pairs(layers, found))?.into_flattened()
        }

        /// For each watcher, the boxes that are in its range, in its cone and in its sight.
        fn perceive(
            this: &Nearby,
            world: Snapshot,
            watchers: Vec<WatcherOptions>,
            filter: Option<Filter>,
        ) -> Vec<Vec<BoxId>> {
            let (watchers, mut seen): (Vec<_>, _) =
                (watchers.iter().map(watcher).collect(), Vec::new());
            this.perceive(&world, &watchers, &props::filter(filter), &mut seen, Effort::new())
                .blame("watchers")?;
            seen
        }
    }
);

calls!(
    mod interest {
        /// Looks again, and returns who entered and who left. Boxes enter within `enter`, and
        /// leave beyond `leave`.
        fn update(
            this: &mut Interest,
            index: &Nearby,
            at: Vec3,
            enter: Limit,
            leave: Limit,
            layers: Option<Layers>,
        ) -> (Vec<BoxId>, Vec<BoxId>) {
            let layers = layers.unwrap_or(Layers::ALL);
            this.update_within(&index, at, enter.0, leave.0, layers).blame("enter, leave")?;
            (this.entered().to_vec(), this.left().to_vec())
        }

        /// All that it knows of.
        fn members(this: &Interest) -> Vec<BoxId> {
            this.members().to_vec()
        }
    }
);
