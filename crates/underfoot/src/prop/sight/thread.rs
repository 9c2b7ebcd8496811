//! Decides a sight line that grazes.
//!
//! Picture a tube a hair wide round the line, with lanes along it: one between each two edges that
//! pass through it. The thread runs along a lane, and at a station between two contacts it may step
//! to the next. Each run and step is tested against the triangles, so a thread that arrives is a
//! real path through the air and never passes a seal.

use std::cell::RefCell;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::Together;
use crate::prop::line::{Line, hair, pierce};

/// Contacts fewer than this many tube radii apart count as one, and so much of each end is left out.
const STATION_ROOM: f64 = 64.0;

fn radius(line: &Line) -> f64 {
    hair(line.origin.abs().max(line.at(1.0).abs()))
}

/// The farthest that a thread's ends lie from the line's.
pub(super) fn slack(line: &Line) -> f64 {
    4.0 * STATION_ROOM * radius(line)
}

/// A triangle that enters the tube, as seen along the line.
struct Contact {
    corners: [DVec3; 3],
    /// The stretch of the line that it is beside.
    start: f64,
    end: f64,
}

#[derive(Default)]
struct Scratch {
    contacts: Vec<Contact>,
    /// Offsets from the line, in order round it.
    lanes: Vec<DVec2>,
    /// For each lane, whether the thread can be in it.
    open: Vec<bool>,
    /// For each lane, what stands between it and the next.
    fences: Vec<Fence>,
    stations: Vec<f64>,
    /// The contacts that are beside the current stretch.
    active: Vec<usize>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Whether a thread gets from one end to the other, unless they are too close together to tell.
pub(super) fn passes(solids: Together, [from, to]: [DVec3; 2]) -> Option<bool> {
    let line = Line::new(from, to - from);
    let radius = radius(&line);
    let room = STATION_ROOM * radius * line.per_main_axis.abs();
    if room >= 0.25 {
        return None;
    }
    let in_world = |offset: DVec2| {
        let mut point = DVec3::ZERO;
        (point[line.axes[0]], point[line.axes[1]]) = (offset.x, offset.y);
        point
    };
    SCRATCH.with_borrow_mut(|scratch| {
        scratch.contacts.clear();
        solids.all_facets(&line, 2.0 * radius, |facet| {
            let [a, b, c] = facet.corners.map(|corner| line.project(corner));
            // Looking backward along the main axis mirrors the view.
            let corners = if line.per_main_axis > 0.0 { [a, b, c] } else { [a, c, b] };
            scratch.contacts.extend(Contact::new(corners, 1.5 * radius));
        });
        scratch.choose_lanes(radius);
        scratch.choose_stations(room);
        scratch.sweep(|offset| in_world(offset).y);
        // The thread has crossed nothing, so it is in solid at its end only if it was all the way.
        let mut lanes = scratch.lanes.iter().zip(&scratch.open);
        let end = line.at(1.0 - room);
        Some(lanes.any(|(&lane, &open)| open && !solids.enclose(end + in_world(lane))))
    })
}

impl Contact {
    fn new(corners: [DVec3; 3], half_width: f64) -> Option<Self> {
        let [a, b, c] = corners.map(DVec3::truncate);
        if a.min(b).min(c).max(-a.max(b).max(c)).max_element() > half_width {
            return None;
        }
        let mut outline = SmallVec::<[DVec3; 8]>::from_slice(&corners);
        for outward in [DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y] {
            let whole = std::mem::take(&mut outline);
            let mut last = *whole.last()?;
            for next in whole {
                let (was, is) = (last.dot(outward) - half_width, next.dot(outward) - half_width);
                if (was > 0.0) != (is > 0.0) {
                    outline.push(last + (next - last) * (was / (was - is)));
                }
                if is <= 0.0 {
                    outline.push(next);
                }
                last = next;
            }
        }
        let start = outline.iter().map(|at| at.z).reduce(f64::min)?;
        let end = outline.iter().map(|at| at.z).reduce(f64::max)?;
        Some(Self { corners, start, end })
    }

    fn edges(&self) -> [(DVec3, DVec3); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }

    /// Whether it stops a run along a lane between two stations.
    fn cuts(&self, lane: DVec2, from: f64, to: f64) -> bool {
        let corners = self.corners.map(|corner| corner - lane.extend(0.0));
        let pierced = pierce(corners).map(|(t, _)| t.clamp(self.start, self.end));
        pierced.is_some_and(|t| from <= t && t <= to)
    }

    /// What it puts in the way of a step from one lane to another at a station.
    fn fence(&self, from: DVec2, to: DVec2, station: f64) -> Fence {
        let (origin, step) = (from.extend(station), (to - from).extend(0.0));
        match Line::new(origin, step).crossing(self.corners) {
            Some(crossing) if (0.0..=1.0).contains(&crossing.t) => {
                Fence { faces_back: crossing.entering, faces_on: !crossing.entering }
            }
            _ => Fence::default(),
        }
    }
}

/// Surfaces that run along the tube between two lanes, by which of the two their fronts face.
#[derive(Clone, Copy, Default)]
struct Fence {
    faces_back: bool,
    faces_on: bool,
}

impl Fence {
    fn stands(self) -> bool {
        self.faces_back || self.faces_on
    }
}

impl Scratch {
    fn choose_lanes(&mut self, radius: f64) {
        let lanes = &mut self.lanes;
        lanes.clear();
        lanes.extend([DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]);
        for (from, to) in self.contacts.iter().flat_map(Contact::edges) {
            let along = (to - from).truncate();
            let length = along.abs().element_sum();
            if length > radius && along.perp_dot(from.truncate()).abs() < radius * length {
                let way = along / length;
                if !lanes[..lanes.len().min(16)].contains(&way) {
                    lanes.extend([way, -way]);
                }
            }
        }
        // Grows from 0 to 4 round the diamond that the directions lie on.
        let turn = |way: &DVec2| if way.y >= 0.0 { 1.0 - way.x } else { 3.0 + way.x };
        lanes.sort_unstable_by(|a, b| turn(a).total_cmp(&turn(b)));
        // Between edges that are any closer, a lane would be within rounding of both.
        lanes.retain(|way| turn(way) < 4.0 - 2e-3);
        lanes.dedup_by(|next, kept| turn(next) - turn(kept) < 2e-3);
        let first = lanes[0];
        for index in 0..lanes.len() {
            let next = lanes.get(index + 1).copied().unwrap_or(first);
            lanes[index] = (lanes[index] + next).normalize() * radius;
        }
    }

    fn choose_stations(&mut self, room: f64) {
        let stations = &mut self.stations;
        stations.clear();
        stations.extend([room, 1.0 - room]);
        let events = self.contacts.iter().flat_map(|contact| [contact.start, contact.end]);
        stations.extend(events.filter(|t| (room..1.0 - room).contains(t)));
        stations.sort_unstable_by(f64::total_cmp);
        let (mut last, mut count) = (room, 1);
        for index in 1..stations.len() {
            let event = stations[index];
            if event - last > room {
                stations[count] = (last + event) / 2.0;
                count += 1;
            }
            last = event;
        }
        stations.truncate(count);
        stations.push(1.0 - room);
    }

    /// Leaves open the lanes in which a thread can arrive.
    fn sweep(&mut self, height: impl Fn(DVec2) -> f64) {
        self.contacts.sort_unstable_by(|a, b| a.start.total_cmp(&b.start));
        self.open.clear();
        self.open.resize(self.lanes.len(), true);
        self.active.clear();
        let mut waiting = 0;
        for index in 1..self.stations.len() {
            let (from, to) = (self.stations[index - 1], self.stations[index]);
            while self.contacts.get(waiting).is_some_and(|contact| contact.start <= to) {
                self.active.push(waiting);
                waiting += 1;
            }
            self.active.retain(|&contact| self.contacts[contact].end >= from);
            for (open, &lane) in self.open.iter_mut().zip(&self.lanes) {
                *open =
                    *open && !self.active.iter().any(|&i| self.contacts[i].cuts(lane, from, to));
            }
            if !self.open.contains(&true) {
                return;
            }
            if index + 1 < self.stations.len() {
                self.change_lanes(to, &height);
            }
        }
    }

    /// Spreads the thread to every lane that it can step to at a station.
    fn change_lanes(&mut self, station: f64, height: impl Fn(DVec2) -> f64) {
        let count = self.lanes.len();
        self.fences.clear();
        self.fences.resize(count, Fence::default());
        let beside = self.active.iter().map(|&contact| &self.contacts[contact]);
        for contact in beside.filter(|contact| contact.end >= station) {
            for (lane, fence) in self.fences.iter_mut().enumerate() {
                let own = contact.fence(self.lanes[lane], self.lanes[(lane + 1) % count], station);
                fence.faces_back |= own.faces_back;
                fence.faces_on |= own.faces_on;
            }
        }
        let Some(first) = self.fences.iter().position(|fence| fence.stands()) else {
            return self.open.fill(true);
        };
        // Whether the lanes before and after a fence are behind it. A line that lies in a sheet is
        // on its front, or on top if it has two fronts; else it would pass under a wall standing there.
        let hides = |lane: usize| {
            let Fence { faces_back, faces_on } = self.fences[lane % count];
            let rise = height(self.lanes[(lane + 1) % count] - self.lanes[lane % count]);
            let level = rise.abs() > 0.01 * self.lanes[0].length();
            [
                faces_on && (!faces_back || level && rise > 0.0),
                faces_back && (!faces_on || level && rise < 0.0),
            ]
        };
        let mut before = first;
        for after in (first + 1..=first + count).filter(|i| self.fences[i % count].stands()) {
            let pen = (before + 1..=after).map(|lane| lane % count);
            let hidden = hides(before)[1] && hides(after)[0];
            let open = !hidden && pen.clone().any(|lane| self.open[lane]);
            pen.for_each(|lane| self.open[lane] = open);
            before = after;
        }
    }
}
