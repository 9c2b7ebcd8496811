//! Adds the points that keep a path within a step of the ground between its corners.

use glam::DVec2;

use super::locate::off_centre;
use super::outcome::Waypoint;
use super::{Path, Walker};
use crate::Vec3;
use crate::ground::{Fit, Floor, Ground, Point, Tile, UNIT_SHIFT, UNITS, floor};

/// The ground at one end of a segment's stretch in one column.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// From 0 to 1 along the segment: where a point may be added, and the column's edge next to that.
    along: f64,
    edge: f64,
    plane: f32,
    rough: f32,
    /// The true ground, once it has been looked up.
    height: f32,
}

impl Sample {
    fn corner(along: f64, height: f32) -> Self {
        Self { along, edge: along, plane: height, rough: 0.0, height }
    }
}

#[derive(Default)]
pub(crate) struct Profile {
    samples: Vec<Sample>,
    pending: Vec<usize>,
}

/// The floor of a column that a body at `height` is on. The nearest may be one that it stands over.
fn floor_at<'a>(stack: &'a [Floor], height: f32, fit: &Fit) -> Option<&'a Floor> {
    let apart = |floor: &Floor| (floor.low() - height).max(height - floor.top());
    let roomy = |floor: &&Floor| fit.stands_on(floor) && floor.ceiling - height >= fit.height;
    let nearest = stack.iter().filter(roomy).min_by(|a, b| apart(a).total_cmp(&apart(b)));
    nearest.filter(|floor| apart(floor) <= 2.0 * fit.step)
}

/// The floor that a body steps to from `last`, going one way along an axis.
fn floor_after<'a>(
    stack: &'a [Floor],
    last: &Floor,
    (axis, heading): (usize, i64),
    fit: &Fit,
) -> Option<&'a Floor> {
    if let [only] = stack {
        return fit.stands_on(only).then_some(only);
    }
    stack.iter().find(|next| {
        let [low, high] = if heading > 0 { [last, next] } else { [*next, last] };
        fit.stands_on(next) && fit.link(low, high, axis).is_some()
    })
}

impl Profile {
    /// Samples the ground where the segment enters and leaves each column.
    fn sample(&mut self, walker: &mut Walker, from: &Waypoint, to: &Waypoint) {
        let (ground, fit) = (walker.ground, &{ walker.fit });
        let (start, way) = (from.point.real(), (to.point - from.point).real());
        let samples = &mut self.samples;
        samples.clear();
        samples.push(Sample::corner(0.0, from.at.y));
        if let Some((regions, key)) = ground.sheet(*fit).zip(ground.sheet_key(*fit))
            && let Some(on) = regions.on_sheet()
        {
            let ends = [from, to].map(|end| (end.point - ground.lattice.tile_origin(key)).real());
            on.profile(ends, from.at.y, |along, height| {
                samples.push(Sample::corner(along, height))
            });
            return samples.push(Sample::corner(1.0, to.at.y));
        }
        // Inside the column by enough that rounding leaves a new point on the same side of a step.
        let rounding =
            [from.at, to.at].iter().fold(0f32, |most, at| most.max(at.x.abs()).max(at.z.abs()))
                * f32::EPSILON;
        let inset = (ground.lattice.in_units(rounding.into()) + 1.0) / way.length();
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
        let (mut last, mut crossed) = (None, (0, 0));
        // Between two columns the body may have room on only one's floor, which its regions tell.
        let is_on_line = |axis: usize| way[axis] == 0.0 && start[axis] % f64::from(UNITS) == 0.0;
        let mut held = (is_on_line(0) || is_on_line(1))
            .then(|| walker.settle_by(from.at, walker.walk.standing()))
            .and_then(|start| start.map(|start| (start.node, start.point)));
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
            last = last
                .and_then(|last| floor_after(stack, last, crossed, fit))
                .or_else(|| floor_at(stack, height, fit));
            if let Some(floor) = last.filter(|_| left > entered) {
                let inset = inset.min(0.5 * (left - entered));
                for (along, edge) in [(entered + inset, entered), (left - inset, left)] {
                    let local = start + way * along
                        - DVec2::from(column.map(|index| (index * i64::from(UNITS)) as f64));
                    let mut rough = floor.rough;
                    height = floor.plane(off_centre(local.x, 0), off_centre(local.y, 0));
                    if let Some((node, last)) = held.take() {
                        let point = Point::nearest((start + way * along).into());
                        let stride = walker.stride(node, last, point);
                        if stride.wall.is_none() {
                            held = Some((stride.node, point));
                            [height, rough] = walker.ground_in(stride.node, point);
                        }
                    }
                    let level = |sample: &Sample| sample.plane == height && sample.rough == rough;
                    if samples.len() > 2 && samples[samples.len() - 2..].iter().all(level) {
                        samples.pop();
                    }
                    samples.push(Sample { along, edge, plane: height, rough, height });
                }
            }
            crossed = (axis, heading[axis]);
            column[axis] += heading[axis];
            (entered, exits[axis]) = (left, exit(axis, column[axis]));
        }
        samples.push(Sample::corner(1.0, to.at.y));
    }
}

/// Replaces `followed` with `path`, split wherever the ground strays furthest from a segment until
/// it nowhere strays by more than a step. There is no walker if this ground refuses the path's body.
pub(crate) fn follow_ground(
    ground: &Ground,
    mut walker: Option<Walker>,
    path: &Path,
    profile: &mut Profile,
    followed: &mut Path,
) {
    followed.reset(&path.walk);
    followed.corners.extend_from_slice(&path.corners);
    (followed.status, followed.refusal) = (path.status, path.refusal);
    (followed.steps, followed.goal_index) = (path.steps, path.goal_index);
    followed.found_in = path.found_in;
    // Short of a whole step, or a block that the body just climbs would be gone straight through.
    let step = (path.walk.body.max_step() - ground.lattice.slack()).max(ground.lattice.slack());
    path.corners.first().into_iter().for_each(|start| followed.push_point(start.at, start.rate));
    let mut passages = path.passages.iter();
    for pair in path.corners.windows(2) {
        let (from, to) = (&pair[0], &pair[1]);
        if let Some(&(_, passage)) = to.leaps.then(|| passages.next()).flatten() {
            followed.push_passage(to.at, passage);
            continue;
        }
        if let Some(walker) = walker.as_mut().filter(|_| from.point != to.point) {
            profile.sample(walker, from, to);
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
        let rise = f64::from(b.height - a.height) / (b.along - a.along).max(f64::MIN_POSITIVE);
        let line = |along: f64| a.height + (rise * (along - a.along)) as f32;
        // A step may be anywhere in a rough column, so only the column's bounds vouch for a segment.
        let stray = |sample: &Sample| {
            let (one, other) = (line(sample.along), line(sample.edge));
            (sample.plane - one.min(other)).max(one.max(other) - sample.plane + sample.rough)
        };
        let worst =
            (first + 1..last).max_by(|&a, &b| stray(&samples[a]).total_cmp(&stray(&samples[b])));
        if let Some(worst) = worst.filter(|&worst| stray(&samples[worst]) > step) {
            // The true crease may be a sample to either side.
            let near = (worst - 1).max(first + 1)..(worst + 2).min(last);
            for sample in &mut samples[near.clone()] {
                let [x, z] = plan(sample).map(floor);
                let key = ground.lattice.tile_of(Point { x, z });
                sample.height = ground.height_in(key, plan(sample), sample.plane, sample.rough);
            }
            let off = |index: usize| (samples[index].height - line(samples[index].along)).abs();
            pending.extend(near.max_by(|&a, &b| off(a).total_cmp(&off(b))));
        } else {
            pending.pop();
            first = last;
            if !pending.is_empty() {
                let [x, z] = ground.lattice.plan(plan(&b));
                add(Vec3::new(x as f32, b.height, z as f32));
            }
        }
    }
}
