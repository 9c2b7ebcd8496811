//! Adds the points that keep a path within a step of the ground between its corners.

use glam::DVec2;

use super::Path;
use super::locate::off_centre;
use super::outcome::Waypoint;
use crate::Vec3;
use crate::ground::{Floor, Ground, Point, Tile, UNIT_SHIFT, UNITS, floor};

/// The ground at one end of a segment's stretch in one column.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// From 0 to 1 along the segment.
    along: f64,
    plane: f32,
    rough: f32,
}

#[derive(Default)]
pub(crate) struct Profile {
    samples: Vec<Sample>,
    pending: Vec<usize>,
}

/// The floor of a column that a body coming from `height` is on.
fn floor_near(stack: &[Floor], height: f32) -> Option<&Floor> {
    stack.iter().min_by(|a, b| (a.mid - height).abs().total_cmp(&(b.mid - height).abs()))
}

impl Profile {
    /// Samples the ground where the segment enters and leaves each column.
    fn sample(&mut self, ground: &Ground, from: &Waypoint, to: &Waypoint, step: f32) {
        let (start, way) = (from.point.real(), (to.point - from.point).real());
        let samples = &mut self.samples;
        samples.clear();
        samples.push(Sample { along: 0.0, plane: from.at.y, rough: 0.0 });
        // Inside the column by enough that rounding leaves a new point on the same side of a step.
        let rounding =
            [from.at, to.at].iter().fold(0f32, |most, at| most.max(at.x.abs()).max(at.z.abs()))
                * f32::EPSILON;
        let inset = (ground.lattice.in_units(rounding.into()) + 4.0) / way.length();
        let heading = [way.x.signum() as i64, way.y.signum() as i64];
        let mut column =
            [0, 1].map(|axis| floor(start[axis] - f64::from(way[axis] < 0.0) * 0.5) >> UNIT_SHIFT);
        let exit = |axis: usize, column: i64| match way[axis] {
            0.0 => f64::INFINITY,
            length => {
                (((column + i64::from(length > 0.0)) << UNIT_SHIFT) as f64 - start[axis]) / length
            }
        };
        let mut exits = [0, 1].map(|axis| exit(axis, column[axis]));
        let (shift, within) =
            (ground.lattice.tile_shift, i64::from(ground.lattice.tile_cells()) - 1);
        let (mut key, mut tile): (_, Option<&Tile>) = (None, None);
        let (mut entered, mut height) = (0.0, from.at.y);
        while entered < 1.0 {
            let here = column.map(|index| (index >> shift) as i32);
            if key.replace(here) != Some(here) {
                tile = ground.tiles.get(here).map(|tile| &**tile);
            }
            let [x, z] = column.map(|index| (index & within) as usize);
            let stack =
                tile.map_or(&[][..], |tile| &tile.floors().all()[tile.floors().column(x, z)]);
            let axis = usize::from(exits[1] < exits[0]);
            let left = exits[axis].min(1.0);
            let steps_to = |floor: &&Floor| {
                (floor.low() - 2.0 * step..=floor.top() + 2.0 * step).contains(&height)
            };
            if let Some(floor) =
                floor_near(stack, height).filter(steps_to).filter(|_| left - entered > 2.0 * inset)
            {
                for along in [entered + inset, left - inset] {
                    let local = start + way * along
                        - DVec2::from(column.map(|index| (index * i64::from(UNITS)) as f64));
                    height = floor.plane(off_centre(local.x, 0), off_centre(local.y, 0));
                    let level =
                        |sample: &Sample| sample.plane == height && sample.rough == floor.rough;
                    if samples.len() > 2 && samples[samples.len() - 2..].iter().all(level) {
                        samples.pop();
                    }
                    samples.push(Sample { along, plane: height, rough: floor.rough });
                }
            } else if let Some(floor) = floor_near(stack, height).filter(steps_to) {
                height = floor.mid;
            }
            column[axis] += heading[axis];
            (entered, exits[axis]) = (left, exit(axis, column[axis]));
        }
        samples.push(Sample { along: 1.0, plane: to.at.y, rough: 0.0 });
    }
}

/// Replaces `followed` with `path`, split wherever the ground strays furthest from a segment until
/// it nowhere strays by more than a step.
pub(crate) fn follow_ground(
    ground: &Ground,
    path: &Path,
    profile: &mut Profile,
    followed: &mut Path,
) {
    followed.reset(&path.walk);
    followed.corners.extend_from_slice(&path.corners);
    (followed.status, followed.refusal) = (path.status, path.refusal);
    (followed.steps, followed.goal_index) = (path.steps, path.goal_index);
    let step = path.walk.body.max_step().max(ground.lattice.slack());
    path.corners.first().into_iter().for_each(|start| followed.push_point(start.at, start.rate));
    for pair in path.corners.windows(2) {
        let (from, to) = (&pair[0], &pair[1]);
        if from.point != to.point {
            profile.sample(ground, from, to, step + ground.lattice.cell as f32);
            split(ground, profile, [from, to], step, |at| followed.push_point(at, to.rate));
        }
        followed.push_point(to.at, to.rate);
    }
}

fn split(
    ground: &Ground,
    profile: &mut Profile,
    [from, to]: [&Waypoint; 2],
    step: f32,
    mut add: impl FnMut(Vec3),
) {
    let Profile { samples, pending } = profile;
    let plan = |sample: &Sample| {
        (from.point.real() + (to.point - from.point).real() * sample.along).to_array()
    };
    let mut first = 0;
    pending.clear();
    pending.push(samples.len() - 1);
    while let Some(&last) = pending.last() {
        let (a, b) = (samples[first], samples[last]);
        let rise = f64::from(b.plane - a.plane) / (b.along - a.along);
        let stray = |sample: &Sample| {
            let line = a.plane + (rise * (sample.along - a.along)) as f32;
            (sample.plane - line).max(line - sample.plane + sample.rough)
        };
        let worst =
            (first + 1..last).max_by(|&a, &b| stray(&samples[a]).total_cmp(&stray(&samples[b])));
        if let Some(worst) = worst.filter(|&worst| stray(&samples[worst]) > step) {
            // A rough column only bounds the ground, so the true crease may be a sample to either side.
            let near = (worst - 1).max(first + 1)..(worst + 2).min(last);
            for sample in &mut samples[near.clone()] {
                let [x, z] = plan(sample).map(floor);
                let key = ground.lattice.tile_of(Point { x, z });
                (sample.plane, sample.rough) =
                    (ground.height_in(key, plan(sample), sample.plane, sample.rough), 0.0);
            }
            pending.extend(near.max_by(|&a, &b| stray(&samples[a]).total_cmp(&stray(&samples[b]))));
        } else {
            pending.pop();
            first = last;
            if !pending.is_empty() {
                let [x, z] = ground.lattice.plan(plan(&b));
                add(Vec3::new(x as f32, b.plane, z as f32));
            }
        }
    }
}
