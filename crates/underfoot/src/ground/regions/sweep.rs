//! Triangulates the standable intervals in one sweep along Z, with vertices only at true corners.
//!
//! Each interval carries a front: the upper outline of the triangles made so far, from the foot of
//! its left side to the foot of its right. A new vertex goes on an end of the front, and the
//! valleys that it makes are filled. All of that is local to an interval and those it overlaps,
//! so bridges and spirals need no care.

use super::mesh::{BOUNDARY, HalfEdge, Mesh, turn};
use super::outline::{Interval, Outline, Span, Strip, WALL};
use super::{NONE, Side, Vertex};
use crate::ground::floors::Floors;
use crate::ground::lattice::{UNIT_SHIFT, UNITS};

/// An edge that triangles never flip or merge across, unless it is a diagonal.
#[derive(Clone, Copy)]
pub(super) enum Boundary {
    Wall,
    /// Where it starts along the side, and the height there, which orders stacked gates.
    Gate(Side, i32, f32),
    /// Against this other boundary, on another terrain.
    Seam(u32),
    /// Against this other boundary, in the same polygon.
    Diagonal(u32),
}

/// The boundary that all walls along X share.
const CROSS_WALL: u32 = BOUNDARY;

/// An overlap of linked intervals in consecutive strips.
#[derive(Clone, Copy)]
struct Joint {
    lower: u32,
    upper: u32,
    x: Span,
    /// The front passed up through it, or the boundary that the upper interval starts on.
    passed: u32,
    /// The next joint of the same upper interval.
    next: u32,
}

/// What the sweep keeps for each interval.
#[derive(Clone, Copy)]
pub(super) struct Track {
    front: u32,
    /// The boundaries along its left and right sides.
    pub sides: [u32; 2],
    first_joint: u32,
    last_joint: u32,
}

/// A front's entries are half-edges still to be made: each runs to the next entry's vertex.
type Front = Vec<HalfEdge>;

#[derive(Default)]
pub(super) struct Sweep {
    pub mesh: Mesh,
    pub vertices: Vec<Vertex>,
    pub boundaries: Vec<Boundary>,
    pub tracks: Vec<Track>,
    /// The half-edge made on each boundary.
    made: Vec<u32>,
    fronts: Vec<Front>,
    spare: Vec<u32>,
    joints: Vec<Joint>,
    width: i32,
}

/// The line between two strips, and what is needed to place vertices on it.
struct Line<'a> {
    intervals: &'a [Interval],
    floors: &'a Floors,
    runs: &'a [u16],
    z: i32,
    /// The rows of the strips below and above.
    rows: [i32; 2],
}

impl Line<'_> {
    /// The ground at `x` on an interval below the line (`above` false) or above it.
    fn ground(&self, interval: &Interval, x: i32, above: bool) -> Vertex {
        let column = x.min(interval.x[1] - 1) >> UNIT_SHIFT;
        let offset = |units: i32, cell: i32| (units - cell * UNITS) as f32 / UNITS as f32 - 0.5;
        let mut stack = self.floors.column(column as usize, self.rows[usize::from(above)] as usize);
        let floor = stack
            .find(|&index| self.runs[index] == interval.run)
            .map(|index| &self.floors.all()[index]);
        let (dx, dz) = (offset(x, column), offset(self.z, self.rows[usize::from(above)]));
        Vertex {
            plane: floor.map_or(0.0, |f| f.plane(dx, dz)),
            rough: floor.map_or(0.0, |f| f.rough),
            open: false,
            id: 0,
        }
    }
}

/// Whether a side runs straight on from one interval to the next.
#[inline]
fn continues(lower: &Interval, upper: &Interval, end: usize) -> bool {
    lower.x[end] == upper.x[end]
        && lower.beyond[end] == upper.beyond[end]
        && lower.terrain == upper.terrain
}

impl Sweep {
    /// Triangles that were made otherwise, and have only walls round them.
    pub fn of(mesh: Mesh, vertices: Vec<Vertex>) -> Self {
        Self { mesh, vertices, boundaries: vec![Boundary::Wall], ..Self::default() }
    }

    pub fn triangulate(&mut self, outline: &Outline, floors: &Floors, width: i32) {
        self.width = width;
        self.mesh.clear();
        self.vertices.clear();
        self.boundaries.clear();
        self.made.clear();
        self.boundary(Boundary::Wall);
        self.tracks.clear();
        let blank = Track { front: NONE, sides: [NONE; 2], first_joint: NONE, last_joint: NONE };
        self.tracks.resize(outline.intervals.len(), blank);
        for pair in outline.strips.windows(2) {
            if self.carry_on(outline, &pair[0], &pair[1]) {
                continue;
            }
            let line = Line {
                intervals: &outline.intervals,
                floors,
                runs: &outline.runs,
                z: pair[1].z[0],
                rows: [pair[0].row, pair[1].row],
            };
            self.list_joints(outline, &pair[0], &pair[1]);
            let mut first = 0;
            for lower in
                pair[0].intervals.clone().map(|index| index as usize).filter(|_| line.z > 0)
            {
                let count = self.joints[first..]
                    .iter()
                    .take_while(|joint| joint.lower == lower as u32)
                    .count();
                self.finish(&line, lower, first..first + count);
                first += count;
            }
            for upper in
                pair[1].intervals.clone().map(|index| index as usize).filter(|_| line.z < width)
            {
                if self.tracks[upper].front == NONE {
                    self.start(&line, upper);
                }
            }
        }
        for index in 0..self.boundaries.len() {
            if let Boundary::Diagonal(other) = self.boundaries[index] {
                self.mesh.glue(self.made[index], self.made[(other - BOUNDARY) as usize]);
            }
        }
    }

    /// Hands every track on, if each interval runs straight on into the same place in the next strip.
    #[inline]
    fn carry_on(&mut self, outline: &Outline, before: &Strip, strip: &Strip) -> bool {
        let (lowers, uppers) = (outline.intervals_of(before), outline.intervals_of(strip));
        let joints = outline.joints_of(strip);
        let straight = (1..self.width).contains(&strip.z[0])
            && lowers.len() == uppers.len()
            && joints.len() == uppers.len()
            && (0..).zip(joints).zip(lowers.iter().zip(uppers)).all(
                |((nth, joint), (lower, upper))| {
                    (*joint == [nth; 2])
                        & (lower.x == upper.x)
                        & (lower.beyond == upper.beyond)
                        & (lower.terrain == upper.terrain)
                },
            );
        if straight {
            for (lower, upper) in before.intervals.clone().zip(strip.intervals.clone()) {
                let Track { front, sides, .. } = self.tracks[lower as usize];
                let track = &mut self.tracks[upper as usize];
                (track.front, track.sides) = (front, sides);
            }
        }
        straight
    }

    fn list_joints(&mut self, outline: &Outline, before: &Strip, strip: &Strip) {
        self.joints.clear();
        self.joints.extend(outline.joints_of(strip).iter().map(|&[lower, upper]| {
            let (lower, upper) = (before.intervals.start + lower, strip.intervals.start + upper);
            let [below, above] = [lower, upper].map(|index| outline.intervals[index as usize].x);
            Joint {
                lower,
                upper,
                x: [below[0].max(above[0]), below[1].min(above[1])],
                passed: NONE,
                next: NONE,
            }
        }));
        // Lower runs are not in order of x, so each upper interval's list is sorted as it grows.
        for index in 0..self.joints.len() {
            let Joint { upper, x, .. } = self.joints[index];
            let track = &mut self.tracks[upper as usize];
            let (mut before, mut after) = (NONE, track.first_joint);
            while after != NONE && self.joints[after as usize].x[0] < x[0] {
                (before, after) = (after, self.joints[after as usize].next);
            }
            self.joints[index].next = after;
            match self.joints.get_mut(before as usize) {
                Some(joint) => joint.next = index as u32,
                None => track.first_joint = index as u32,
            }
            if after == NONE {
                track.last_joint = index as u32;
            }
        }
    }

    fn boundary(&mut self, boundary: Boundary) -> u32 {
        self.boundaries.push(boundary);
        self.made.push(NONE);
        BOUNDARY + self.boundaries.len() as u32 - 1
    }

    /// Two boundaries that face each other.
    fn facing(&mut self, kind: fn(u32) -> Boundary) -> [u32; 2] {
        let first = BOUNDARY + self.boundaries.len() as u32;
        [self.boundary(kind(first + 1)), self.boundary(kind(first))]
    }

    fn new_front(&mut self) -> (u32, Front) {
        let index = self.spare.pop().unwrap_or_else(|| {
            self.fronts.push(Front::new());
            self.fronts.len() as u32 - 1
        });
        let mut front = std::mem::take(&mut self.fronts[index as usize]);
        front.clear();
        (index, front)
    }

    fn vertex(
        &mut self,
        line: &Line,
        interval: &Interval,
        x: i32,
        above: bool,
        twin: u32,
    ) -> HalfEdge {
        self.vertices
            .push(Vertex { id: self.vertices.len() as u32, ..line.ground(interval, x, above) });
        HalfEdge { at: [x, line.z], vertex: self.vertices.len() as u32 - 1, twin }
    }

    /// Whether the ground goes on unchanged all round one end of a joint on the tile's border.
    fn is_open_corner(&self, line: &Line, joint: &Joint, end: usize) -> bool {
        let (lower, upper) =
            (&line.intervals[joint.lower as usize], &line.intervals[joint.upper as usize]);
        joint.x[end] == self.width * end as i32
            && continues(lower, upper, end)
            && lower.beyond[end] == lower.terrain
    }

    /// Fills the valley at `front[at]`, if there is one.
    #[inline]
    fn fill(&mut self, front: &mut Front, at: usize, terrain: u16) -> bool {
        let [a, b, c] = [front[at - 1], front[at], front[at + 1]];
        if turn(a.at, b.at, c.at) <= 0 {
            return false;
        }
        let first = self.mesh.edges.len() as u32;
        self.mesh.edges.extend([a, b, c]);
        self.mesh.terrains.push(terrain);
        for (edge, twin) in [(first, a.twin), (first + 1, b.twin)] {
            match twin.checked_sub(BOUNDARY) {
                Some(boundary) => self.made[boundary as usize] = edge,
                None => self.mesh.edges[twin as usize].twin = edge,
            }
        }
        front[at - 1].twin = first + 2;
        front.remove(at);
        true
    }

    fn push_left(&mut self, front: &mut Front, entry: HalfEdge, terrain: u16) {
        front.insert(0, entry);
        while front.len() > 2 && self.fill(front, 1, terrain) {}
    }

    fn push_right(&mut self, front: &mut Front, entry: HalfEdge, twin: u32, terrain: u16) {
        let last = front.len() - 1;
        front[last].twin = twin;
        front.push(entry);
        while front.len() > 2 && self.fill(front, front.len() - 2, terrain) {}
    }

    /// Takes the part of a front left of a new vertex, which is joined to its highest one.
    fn split(&mut self, front: &mut Front, entry: HalfEdge, terrain: u16) -> u32 {
        let highest = (0..front.len()).max_by_key(|&index| front[index].at[1]).unwrap_or(0);
        let (index, mut left) = self.new_front();
        left.extend(front.drain(..highest));
        left.push(front[0]);
        let right_side = self.boundary(Boundary::Wall);
        self.push_left(front, HalfEdge { twin: right_side, ..entry }, terrain);
        let mut twin = self.made[(right_side - BOUNDARY) as usize];
        if twin == NONE {
            twin = self.boundary(Boundary::Diagonal(right_side));
        }
        self.push_right(&mut left, entry, twin, terrain);
        self.fronts[index as usize] = left;
        index
    }

    /// Ends an interval at the line: its front is shared out among its joints, and closed elsewhere.
    fn finish(&mut self, line: &Line, lower: usize, joints: std::ops::Range<usize>) {
        let (interval, track) = (&line.intervals[lower], self.tracks[lower]);
        let inside = line.z < self.width;
        let ends = [joints.start, joints.end.wrapping_sub(1)]
            .map(|index| (!joints.is_empty()).then(|| self.joints[index]));
        let straight = [0, 1].map(|end| {
            inside
                && ends[end].is_some_and(|joint| {
                    continues(interval, &line.intervals[joint.upper as usize], end)
                })
        });
        if straight == [true; 2] && joints.len() == 1 {
            let upper = &mut self.tracks[self.joints[joints.start].upper as usize];
            (upper.front, upper.sides) = (track.front, track.sides);
            return;
        }
        let mut front = std::mem::take(&mut self.fronts[track.front as usize]);
        let corner = |sweep: &mut Self, end: usize| {
            let entry = sweep.vertex(line, interval, interval.x[end], false, track.sides[0]);
            let open =
                !inside && ends[end].is_some_and(|joint| sweep.is_open_corner(line, &joint, end));
            sweep.vertices[entry.vertex as usize].open = open;
            entry
        };
        if !straight[0] {
            let entry = corner(self, 0);
            self.push_left(&mut front, entry, interval.terrain);
        }
        let (mut x, mut next) = (interval.x[0], joints.start);
        loop {
            // The stretch of the top from `x`: a joint, or a wall up to the next one.
            let coming = (next < joints.end).then(|| self.joints[next].x);
            let joint = coming.is_some_and(|span| span[0] == x).then_some(next);
            x = coming.map_or(interval.x[1], |span| span[usize::from(joint.is_some())]);
            next += usize::from(joint.is_some());
            if x == interval.x[1] {
                if !straight[1] {
                    let entry = corner(self, 1);
                    self.push_right(&mut front, entry, track.sides[1], interval.terrain);
                }
                self.fronts[track.front as usize] = front;
                return self.pass_up(line, track.front, joint);
            }
            let entry = self.vertex(line, interval, x, false, NONE);
            let part = self.split(&mut front, entry, interval.terrain);
            self.pass_up(line, part, joint);
        }
    }

    /// Hands a front on through a joint, or closes it if what lies above is not the same polygon.
    fn pass_up(&mut self, line: &Line, front: u32, joint: Option<usize>) {
        let mut boundary = CROSS_WALL;
        if let Some(index) = joint {
            let Joint { lower, upper, x, .. } = self.joints[index];
            let lower = &line.intervals[lower as usize];
            if line.z == self.width {
                boundary = self.boundary(Boundary::Gate(
                    Side::North,
                    x[0],
                    line.ground(lower, x[0], false).plane,
                ));
            } else if lower.terrain != line.intervals[upper as usize].terrain {
                [boundary, self.joints[index].passed] = self.facing(Boundary::Seam);
            } else {
                self.joints[index].passed = front;
                return;
            }
        }
        self.mesh.glue(self.fronts[front as usize][0].twin, boundary);
        self.spare.push(front);
    }

    /// Begins an interval at the line, with a front made of what its joints pass up.
    fn start(&mut self, line: &Line, upper: usize) {
        let (interval, track) = (&line.intervals[upper], self.tracks[upper]);
        let (index, mut front) = self.new_front();
        let reach = |sweep: &mut Self, front: &mut Front, x: i32| {
            if front.last().is_none_or(|last| last.at != [x, line.z]) {
                front.last_mut().into_iter().for_each(|last| last.twin = CROSS_WALL);
                front.push(sweep.vertex(line, interval, x, true, NONE));
            }
        };
        let ends = [track.first_joint, track.last_joint]
            .map(|joint| self.joints.get(joint as usize).copied());
        let inherited = [0, 1].map(|end| {
            let joint = ends[end].filter(|joint| {
                line.z > 0 && continues(&line.intervals[joint.lower as usize], interval, end)
            });
            joint.map(|joint| self.tracks[joint.lower as usize].sides[end])
        });
        if inherited[0].is_none() {
            reach(self, &mut front, interval.x[0]);
        }
        let mut next = track.first_joint;
        while let Some(&joint) = self.joints.get(next as usize) {
            if joint.passed < BOUNDARY {
                let passed = &self.fronts[joint.passed as usize];
                match front.last_mut() {
                    Some(last) if last.at == passed[0].at => drop(front.pop()),
                    Some(last) => last.twin = CROSS_WALL,
                    None => {}
                }
                front.extend_from_slice(passed);
                self.spare.push(joint.passed);
            } else {
                let gate = Boundary::Gate(
                    Side::South,
                    joint.x[0],
                    line.ground(interval, joint.x[0], true).plane,
                );
                let boundary = if line.z == 0 { self.boundary(gate) } else { joint.passed };
                reach(self, &mut front, joint.x[0]);
                let last = front.len() - 1;
                front[last].twin = boundary;
                front.push(self.vertex(line, interval, joint.x[1], true, NONE));
            }
            next = joint.next;
        }
        if inherited[1].is_none() {
            reach(self, &mut front, interval.x[1]);
        }
        for (end, entry) in [front[0], front[front.len() - 1]].into_iter().enumerate() {
            if line.z == 0 && ends[end].is_some_and(|joint| self.is_open_corner(line, &joint, end))
            {
                self.vertices[entry.vertex as usize].open = true;
            }
            self.tracks[upper].sides[end] =
                inherited[end].unwrap_or_else(|| self.new_side(line, upper, end));
        }
        self.fronts[index as usize] = front;
        self.tracks[upper].front = index;
    }

    fn new_side(&mut self, line: &Line, upper: usize, end: usize) -> u32 {
        let interval = &line.intervals[upper];
        let x = interval.x[end];
        if interval.beyond[end] == WALL {
            self.boundary(Boundary::Wall)
        } else if x == self.width * end as i32 {
            self.boundary(Boundary::Gate(
                Side::ALL[end],
                line.z,
                line.ground(interval, x, true).plane,
            ))
        } else if end == 1 {
            self.facing(Boundary::Seam)[0]
        } else {
            // The interval before this one abuts it, and has just made the pair.
            self.tracks[upper - 1].sides[1] + 1
        }
    }
}
