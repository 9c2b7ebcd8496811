//! Looks outward from a point for standable places.

use super::locate::off_centre;
use super::{Node, Place, Walker};
use crate::Vec3;
use crate::ground::regions::Rect;
use crate::ground::{MAX_CELL, Point, TileKey, UNIT_SHIFT, UNITS};

/// The limits of a look round, in world units.
pub(crate) struct Around {
    pub centre: Vec3,
    pub sideways: f64,
    pub heights: [f32; 2],
    /// Looks at each strip of each column, and measures height to the whole column. That is slower
    /// and coarser, but what is seen then cannot depend on how tiles have cut the rectangles.
    pub by_piece: bool,
}

impl Around {
    pub fn unlimited(centre: Vec3) -> Self {
        Self {
            centre,
            sideways: f64::INFINITY,
            heights: [f32::NEG_INFINITY, f32::INFINITY],
            by_piece: false,
        }
    }
}

/// The same from one tile's corner. Lengths are squared and in plan units.
struct Probe {
    x: f64,
    z: f64,
    y: f32,
    sideways: f64,
    heights: [f32; 2],
    units_per_world: f64,
    by_piece: bool,
}

impl Probe {
    /// The squared height from the centre to a range of heights.
    #[inline]
    fn rise(&self, [low, high]: [f32; 2]) -> f64 {
        let rise = gap(self.y.into(), low.into(), high.into()) * self.units_per_world;
        rise * rise
    }

    #[inline]
    fn allows(&self, [low, high]: [f32; 2]) -> bool {
        high >= self.heights[0] && low <= self.heights[1]
    }
}

#[inline]
fn gap(value: f64, low: f64, high: f64) -> f64 {
    let (below, above) = (low - value, value - high);
    let outside = if below > above { below } else { above };
    if outside > 0.0 { outside } else { 0.0 }
}

#[inline]
fn held(value: f64, [low, high]: [u16; 2]) -> f64 {
    let value = if value < low.into() { low.into() } else { value };
    if value > high.into() { high.into() } else { value }
}

impl Walker<'_> {
    /// Calls `visit` with the nearest place of each rectangle nearer than `bound`, and its distance
    /// in 3D. `visit` may lower the bound; zero ends the scan.
    #[inline]
    pub fn scan(
        &mut self,
        around: &Around,
        mut bound: f64,
        mut visit: impl FnMut(&mut Self, &Place, f64, &mut f64),
    ) {
        let lattice = self.lattice;
        let plan = lattice.units(around.centre);
        if plan[0].abs().max(plan[1].abs()) > 2.0 * MAX_CELL * f64::from(UNITS) {
            // The centre was held to the lattice's range, which brought it nearer.
            let [x, z] = lattice.plan(plan);
            bound = (bound
                - (around.centre.wide() - glam::DVec3::new(x, around.centre.y.into(), z)).length())
            .max(0.0);
        }
        if let Some(key) = self.ground.sheet_key(self.fit) {
            return self.scan_sheet(key, around, bound, &mut visit);
        }
        let own = lattice.tile_of(Point::nearest(plan));
        self.scan_tile(own, plan, around, &mut bound, &mut visit);
        // Rings that double, so that empty space costs nothing however wide it is.
        let (mut inner, mut outer) = (0, 1);
        while bound > 0.0 {
            let reach = lattice.in_units(bound.min(around.sideways)) + 1.0;
            let reach = reach.min(8.0 * MAX_CELL * f64::from(UNITS));
            let [min, max] = [-reach, reach]
                .map(|by| lattice.tile_of(Point::nearest(plan.map(|units| units + by))));
            if (0..2).all(|axis| own[axis] - min[axis] <= inner && max[axis] - own[axis] <= inner) {
                break;
            }
            let min = [0, 1].map(|axis| min[axis].max(own[axis] - outer));
            let max = [0, 1].map(|axis| max[axis].min(own[axis] + outer));
            let mut look = |walker: &mut Self, key: TileKey| {
                if (key[0] - own[0]).abs().max((key[1] - own[1]).abs()) > inner {
                    walker.scan_tile(key, plan, around, &mut bound, &mut visit);
                }
            };
            match outer {
                1 => (min[1]..=max[1])
                    .for_each(|z| (min[0]..=max[0]).for_each(|x| look(self, [x, z]))),
                _ => self.ground.tiles.visit(min, max, |key, _| look(self, key)),
            }
            (inner, outer) = (outer, 2 * outer);
        }
    }

    fn scan_tile(
        &mut self,
        key: TileKey,
        plan: [f64; 2],
        around: &Around,
        bound: &mut f64,
        visit: &mut impl FnMut(&mut Self, &Place, f64, &mut f64),
    ) {
        let (origin, width) =
            (self.lattice.tile_origin(key).real(), f64::from(self.lattice.tile_units()));
        let units_per_world = self.lattice.in_units(1.0);
        let squared = |length: f64| (length * units_per_world) * (length * units_per_world);
        let (x, z, sideways) = (plan[0] - origin.x, plan[1] - origin.y, squared(around.sideways));
        let probe = Probe {
            x,
            z,
            y: around.centre.y,
            sideways,
            heights: around.heights,
            by_piece: around.by_piece,
            units_per_world,
        };
        let (dx, dz) = (gap(x, 0.0, width), gap(z, 0.0, width));
        if dx * dx + dz * dz > sideways.min(squared(*bound)) {
            return;
        }
        let Some(slot) = self.slot_of(key) else { return };
        let row = (z.clamp(0.0, width - 1.0) as usize) >> UNIT_SHIFT;
        let first = self.slot(slot).regions.row_starts[row] as usize;
        for (mut index, step) in [(first, 1), (first.wrapping_sub(1), usize::MAX)] {
            while let Some((place, distance)) =
                self.next_place(slot, &mut index, step, &probe, squared(*bound))
            {
                let region = self.slot(slot).regions.rects[place.rect as usize].region;
                if self.forbids_any() && self.rate(Node { slot, region }).is_infinite() {
                    continue;
                }
                match probe.by_piece {
                    true => self.scan_pieces(&place, &probe, bound, visit),
                    false => visit(self, &place, distance.sqrt() * self.lattice.unit(), bound),
                }
            }
        }
    }

    /// Visits the nearest place in each strip of each column of the rectangle that `nearest` is in.
    fn scan_pieces(
        &mut self,
        nearest: &Place,
        probe: &Probe,
        bound: &mut f64,
        visit: &mut impl FnMut(&mut Self, &Place, f64, &mut f64),
    ) {
        let slot = self.slot(nearest.slot);
        let (rect, origin) = (slot.regions.rects[nearest.rect as usize], slot.origin.real());
        let (row, along) = (i32::from(rect.z[0] >> UNIT_SHIFT), held(probe.x, rect.x));
        let columns = rect.columns();
        let first = (along as i32 >> UNIT_SHIFT).min(*columns.end());
        let cuts = self.fit.strips().map(|cut| (row * UNITS + cut) as u16);
        let cuts = cuts.map(|cut| cut.clamp(rect.z[0], rect.z[1]));
        let mut strips = [0, 1, 2].map(|strip| [cuts[strip], cuts[strip + 1]]);
        strips.sort_unstable_by_key(|&strip| (held(probe.z, strip) - probe.z).abs().to_bits());
        for z in strips.into_iter().filter(|it| it[0] < it[1]).map(|it| held(probe.z, it)) {
            for (mut column, step) in [(first, 1), (first - 1, -1)] {
                while columns.contains(&column) {
                    let x = held(along, [column, column + 1].map(|line| (line * UNITS) as u16));
                    let across = (x - probe.x) * (x - probe.x) + (z - probe.z) * (z - probe.z);
                    let most = *bound * probe.units_per_world;
                    let most = most * most;
                    if across > probe.sideways || across + probe.rise(rect.heights) >= most {
                        break;
                    }
                    let Some(floor) = self.floor_in(nearest.slot, &rect, column) else { break };
                    let plane = floor.plane(off_centre(x, column), off_centre(z, row));
                    let least = across + probe.rise([floor.low(), floor.top()]);
                    if least < most && probe.allows([plane - floor.rough, plane]) {
                        let plan = [origin.x + x, origin.y + z];
                        let plane = self.true_height(nearest.slot, plan, plane, floor.rough);
                        let place = Place { plan, plane, ..*nearest };
                        visit(self, &place, least.sqrt() * self.lattice.unit(), bound);
                    }
                    column += step;
                }
            }
        }
    }

    /// Goes through the rectangles from `index`, up or down the rows, to the next within `bound`.
    #[inline]
    fn next_place(
        &self,
        slot: u32,
        index: &mut usize,
        step: usize,
        probe: &Probe,
        bound: f64,
    ) -> Option<(Place, f64)> {
        let rects = &self.slot(slot).regions.rects;
        let in_plan = if bound < probe.sideways { bound } else { probe.sideways };
        while let Some(rect) = rects.get(*index) {
            let current = *index;
            *index = index.wrapping_add(step);
            let row = f64::from(rect.z[0] & !(UNITS as u16 - 1));
            let to_row = gap(probe.z, row, row + f64::from(UNITS));
            if to_row * to_row > in_plan {
                break;
            }
            let local = [held(probe.x, rect.x), held(probe.z, rect.z)];
            let across = (local[0] - probe.x) * (local[0] - probe.x)
                + (local[1] - probe.z) * (local[1] - probe.z);
            let least_rise = probe.rise(rect.heights);
            let least = across + least_rise;
            if across > probe.sideways || least >= bound || !probe.allows(rect.heights) {
                continue;
            }
            let origin = self.slot(slot).origin.real();
            let plan = [origin.x + local[0], origin.y + local[1]];
            let place =
                Place { slot, rect: current as u32, plan, plane: rect.heights[0], rough: 0.0 };
            if probe.by_piece || rect.heights[0] == rect.heights[1] {
                return Some((place, least));
            }
            if let Some(found) = self.nearest_column(rect, place, local, probe, least_rise, bound) {
                return Some(found);
            }
        }
        None
    }

    /// The nearest place of a rectangle whose floors differ in height.
    fn nearest_column(
        &self,
        rect: &Rect,
        mut place: Place,
        local: [f64; 2],
        probe: &Probe,
        least_rise: f64,
        mut bound: f64,
    ) -> Option<(Place, f64)> {
        let columns = rect.columns();
        let first = (local[0] as i32 >> UNIT_SHIFT).min(*columns.end());
        let (origin, along) =
            (place.plan[0] - local[0], (local[1] - probe.z) * (local[1] - probe.z));
        let dz = off_centre(local[1], i32::from(rect.z[0] >> UNIT_SHIFT));
        let steps = self.slot(place.slot).regions.steps[usize::from(rect.z[0] >> UNIT_SHIFT)];
        let (mut found, mut at_first) = (false, f64::INFINITY);
        for (mut column, step) in [(first, 1), (first - 1, -1)] {
            let mut last = at_first;
            while columns.contains(&column) {
                let x = held(local[0], [(column * UNITS) as u16, ((column + 1) * UNITS) as u16]);
                let across = (x - probe.x) * (x - probe.x) + along;
                if across > probe.sideways || across + least_rise >= bound {
                    break;
                }
                let floor = self.floor_in(place.slot, rect, column)?;
                let plane = floor.plane(off_centre(x, column), dz);
                let heights = [plane - floor.rough, plane];
                let least = across + probe.rise(heights);
                if least < bound && probe.allows(heights) {
                    let plan = [origin + x, place.plan[1]];
                    let height = self.true_height(place.slot, plan, plane, floor.rough);
                    let distance = across + probe.rise([height; 2]);
                    if distance < bound {
                        (bound, found) = (distance, true);
                        place = Place { plan, plane: height, ..place };
                    }
                }
                at_first = if column == first { least } else { at_first };
                // Smooth ground that has begun to draw away goes on doing so, until its next step.
                let onward = if step > 0 {
                    steps >> column
                } else {
                    (steps << (63 - column)).reverse_bits()
                };
                column +=
                    step * if least > last { onward.trailing_zeros().max(1) as i32 } else { 1 };
                last = least;
            }
        }
        found.then_some((place, bound))
    }

    /// Whether no floor makes a step within a distance, in plan units, of a place.
    #[inline]
    fn is_smooth_round(&mut self, place: &Place, reach: i64) -> bool {
        let (point, last) = (
            Point { x: place.plan[0] as i64, z: place.plan[1] as i64 },
            i64::from(self.lattice.tile_cells()) - 1,
        );
        let (min, max) =
            (point - Point { x: reach, z: reach }, point + Point { x: reach, z: reach });
        let (first_tile, last_tile) = (self.lattice.tile_of(min), self.lattice.tile_of(max));
        let mut steps = 0;
        for z in first_tile[1]..=last_tile[1] {
            for x in first_tile[0]..=last_tile[0] {
                let slot =
                    if first_tile == last_tile { Some(place.slot) } else { self.slot_of([x, z]) };
                let Some(slot) = slot.map(|slot| self.slot(slot)) else { continue };
                let [low, high] = [min - slot.origin, max - slot.origin].map(|at| {
                    [at.x, at.z].map(|units| (units >> UNIT_SHIFT).clamp(0, last) as usize)
                });
                let rows =
                    slot.regions.steps[low[1]..=high[1]].iter().fold(0, |all, row| all | row);
                steps |= rows & (u64::MAX << low[0]) & (u64::MAX >> (63 - high[0]));
            }
        }
        steps == 0
    }

    /// The nearest standable point within a distance in 3D, or the one straight under or over
    /// `at` where the ground round it is smooth.
    #[inline]
    pub fn nearest(&mut self, at: Vec3, within: f32) -> Option<Vec3> {
        let rounding = self.lattice.rounding(at).max(at.y.abs().min(1e7) * f32::EPSILON);
        let forgiven = f64::from(rounding) + 0.5 * self.lattice.unit();
        let (mut best, mut bound) = (None, f64::from(within) + forgiven);
        if let Some(place) = self.place_straight_under(at, [at.y - within, at.y + within]) {
            let under = self.position(&place);
            let rise = (under.y - at.y).abs();
            // Ground that is not joined to this is two radii away, or a body's height up or down.
            let reach = self.lattice.in_units(rise.into()) as i64;
            if reach == 0
                || (reach < 2 * i64::from(self.fit.radius)
                    && self.sheet_in(place.slot).is_none()
                    && 2.0 * rise <= self.fit.height
                    && self.is_smooth_round(&place, reach))
            {
                return Some(under);
            }
            (best, bound) = (Some(under), f64::from(rise) - forgiven);
        }
        let mut nearer = None;
        self.scan(&Around::unlimited(at), bound, |_, place, distance, bound| {
            (nearer, *bound) = (Some(*place), distance)
        });
        nearer.map(|place| self.position(&place)).or(best)
    }
}
