//! Cuts obstacles and paint into a sheet's triangles, one upright box at a time.

use glam::{DVec2, IVec2};

use super::Draft;
use crate::ground::paint::Coat;
use crate::ground::regions::mesh::{BOUNDARY, HalfEdge, around, turn};
use crate::ground::regions::outline::WALL;

/// A vertex within this many units of a cut counts as on it, so that no cut leaves a hairline.
const ON_LINE: i32 = 1;

/// After this many tries, a triangle that cannot be cut is taken whole.
const MOST_TRIES: u32 = 4;

/// A box in plan units from the sheet's corner.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Cutter {
    pub min: IVec2,
    pub max: IVec2,
    pub heights: [f32; 2],
    /// With none, it is solid.
    pub coat: Option<Coat>,
}

impl Draft {
    /// Later cutters go over earlier ones.
    pub(super) fn cut(&mut self, cutters: &[Cutter]) {
        if !cutters.is_empty() {
            self.cut_among(cutters, (0..self.mesh.terrains.len()).collect());
        }
    }

    /// Halves the cutters, so that each meets few triangles.
    fn cut_among(&mut self, cutters: &[Cutter], mut triangles: Vec<usize>) {
        let (min, max) = cutters.iter().fold((IVec2::MAX, IVec2::MIN), |(min, max), cutter| {
            (min.min(cutter.min), max.max(cutter.max))
        });
        triangles.retain(|&triangle| self.overlaps(triangle, min, max));
        match cutters {
            _ if triangles.is_empty() => {}
            [cutter] => self.cut_one(cutter, triangles),
            _ => {
                let (count, (first, second)) =
                    (self.reshaped.len(), cutters.split_at(cutters.len() / 2));
                self.cut_among(first, triangles.clone());
                triangles.extend(&self.reshaped[count..]);
                triangles.sort_unstable();
                triangles.dedup();
                self.cut_among(second, triangles);
            }
        }
    }

    fn cut_one(&mut self, cutter: &Cutter, mut triangles: Vec<usize>) {
        // A sliver can keep an edge from being split, and flips then clear it away.
        for tries in 1.. {
            self.cut_sides(cutter, &mut triangles);
            let (min, max) = (cutter.min - ON_LINE, cutter.max + ON_LINE);
            let mut whole = true;
            for &triangle in &triangles {
                if self.meets(triangle, cutter) {
                    let inside = self
                        .mesh
                        .corners(triangle)
                        .map(IVec2::from)
                        .iter()
                        .all(|&at| at.clamp(min, max) == at);
                    if inside || tries == MOST_TRIES {
                        self.mesh.terrains[triangle] = self.coated(triangle, cutter);
                    }
                    whole &= inside;
                }
            }
            triangles.sort_unstable();
            triangles.dedup();
            self.mesh.flip_among(&triangles);
            if whole || tries == MOST_TRIES {
                break;
            }
        }
        self.reshaped.extend(triangles);
    }

    /// Makes the triangles that a cutter meets end at its sides, and adds those made to `triangles`.
    fn cut_sides(&mut self, cutter: &Cutter, triangles: &mut Vec<usize>) {
        // The sides that have been cut so far bound a box, within which edges may flip.
        let mut done = [IVec2::MIN, IVec2::MAX];
        for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let line = [cutter.min, cutter.max][end][axis];
            let mut next = 0;
            while let Some(&triangle) = triangles.get(next) {
                let count = self.reshaped.len();
                let mut edges = 3 * triangle as u32..3 * triangle as u32 + 3;
                let split = self.meets(triangle, cutter)
                    && edges.any(|edge| self.uncross(edge, axis, line, done));
                triangles.extend(&self.reshaped[count..]);
                next += usize::from(!split);
            }
            done[end][axis] = line + [-ON_LINE, ON_LINE][end];
        }
    }

    /// Whether a triangle that can be stood on reaches into a rectangle by more than a hairline.
    fn overlaps(&self, triangle: usize, min: IVec2, max: IVec2) -> bool {
        let (corners, min, max) =
            (self.mesh.corners(triangle), min + 2 * ON_LINE, max - 2 * ON_LINE);
        let [a, b, c] = corners.map(IVec2::from);
        let rectangle = [[min.x, min.y], [max.x, min.y], [max.x, max.y], [min.x, max.y]];
        self.mesh.terrains[triangle] != WALL
            && (a.min(b).min(c).cmplt(max) & a.max(b).max(c).cmpgt(min)).all()
            && (0..3).all(|side| {
                rectangle.iter().any(|&at| turn(corners[side], corners[(side + 1) % 3], at) > 0)
            })
    }

    fn height(&self, triangle: usize, at: DVec2) -> f32 {
        self.planes[self.mesh.groups[triangle] as usize].dot(at.extend(1.0)) as f32
    }

    /// Whether a cutter changes any of a triangle: paint at the feet, or a solid between step and head.
    fn meets(&self, triangle: usize, cutter: &Cutter) -> bool {
        let [a, b, c] = self.mesh.corners(triangle).map(IVec2::from);
        let (min, max) = (a.min(b).min(c).max(cutter.min), a.max(b).max(c).min(cutter.max));
        let range = |places: &[IVec2]| {
            let heights = places.iter().map(|at| self.height(triangle, at.as_dvec2()));
            heights.fold([f32::MAX, f32::MIN], |[low, high], height| {
                [low.min(height), high.max(height)]
            })
        };
        let (own, under) =
            (range(&[a, b, c]), range(&[min, max, min.with_x(max.x), max.with_x(min.x)]));
        let ([low, high], [bottom, top]) =
            ([own[0].max(under[0]), own[1].min(under[1])], cutter.heights);
        let in_height = match cutter.coat {
            Some(_) => bottom <= high && low <= top,
            None => top > low + self.fit.step && bottom < high + self.fit.height,
        };
        in_height && self.overlaps(triangle, cutter.min, cutter.max)
    }

    fn coated(&mut self, triangle: usize, cutter: &Cutter) -> u16 {
        let mut terrain = self.terrains[usize::from(self.mesh.terrains[triangle])];
        match cutter.coat {
            None => return WALL,
            Some(Coat::Area(area)) => terrain.area = area,
            Some(Coat::Cost(cost)) => terrain.cost = cost,
        }
        let known = self.terrains.iter().position(|&known| known == terrain);
        known.unwrap_or_else(|| {
            self.terrains.push(terrain);
            self.terrains.len() - 1
        }) as u16
    }

    /// Rids a line of an edge that crosses it, unless a triangle would turn over.
    fn uncross(&mut self, edge: u32, axis: usize, line: i32, [min, max]: [IVec2; 2]) -> bool {
        let crosses = |a: [i32; 2], b: [i32; 2]| {
            a[axis].min(b[axis]) < line - ON_LINE && a[axis].max(b[axis]) > line + ON_LINE
        };
        let (mesh, (next, previous)) = (&mut self.mesh, around(edge));
        let ([a, b, apex], twin) = (
            [edge as usize, next, previous].map(|edge| mesh.edges[edge].at),
            mesh.edges[edge as usize].twin,
        );
        if !crosses(a, b) {
            return false;
        }
        if twin < BOUNDARY && mesh.terrains[twin as usize / 3] == WALL {
            (mesh.edges[edge as usize].twin, mesh.edges[twin as usize].twin) = (BOUNDARY, BOUNDARY);
        } else if twin < BOUNDARY && mesh.is_one_plane(edge as usize, twin as usize) {
            // A flip adds no vertex. New ones, being rounded, would crowd the old and leave hairlines.
            let far = mesh.edges[around(twin).1].at;
            let within = IVec2::from(far).clamp(min, max) == far.into();
            if within && !crosses(apex, far) && turn(a, far, apex) > 0 && turn(far, b, apex) > 0 {
                mesh.flip_edge(edge);
                self.reshaped.push(twin as usize / 3);
                return true;
            }
        }
        self.split(edge, axis, line)
    }

    /// Puts a vertex where an edge crosses a line, unless a triangle would turn over.
    fn split(&mut self, edge: u32, axis: usize, line: i32) -> bool {
        let (edges, (next, previous)) = (&self.mesh.edges, around(edge));
        let (a, b, twin) = (edges[edge as usize].at, edges[next].at, edges[edge as usize].twin);
        let share = f64::from(line - a[axis]) / f64::from(b[axis] - a[axis]);
        let exact = f64::from(a[1 - axis]) + share * f64::from(b[1 - axis] - a[1 - axis]);
        let upright = |at: &[i32; 2]| {
            let far = (twin < BOUNDARY).then(|| edges[around(twin).1].at);
            let both = |a, b, apex| turn(a, *at, apex) > 0 && turn(*at, b, apex) > 0;
            both(a, b, edges[previous].at) && far.is_none_or(|far| both(b, a, far))
        };
        let places = [exact.round(), exact.floor(), exact.ceil()].map(|along| match axis {
            0 => [line, along as i32],
            _ => [along as i32, line],
        });
        let Some(at) = places.into_iter().find(upright) else { return false };
        let middle = HalfEdge { at, vertex: self.heights.len() as u32, twin: BOUNDARY };
        self.heights.push(self.height(edge as usize / 3, IVec2::from(at).as_dvec2()));
        let rest = self.halve(edge, middle);
        if twin < BOUNDARY {
            let twin_rest = self.halve(twin, middle);
            self.mesh.glue(edge, twin_rest);
            self.mesh.glue(rest, twin);
        }
        true
    }

    /// Ends a half-edge at `middle`, and returns the rest of it, in a new triangle.
    fn halve(&mut self, edge: u32, middle: HalfEdge) -> u32 {
        let (mesh, (next, previous)) = (&mut self.mesh, around(edge));
        let (rest, far, apex) = (mesh.edges.len() as u32, mesh.edges[next], mesh.edges[previous]);
        self.reshaped.push(mesh.terrains.len());
        mesh.edges.extend([middle, far, apex]);
        mesh.terrains.push(mesh.terrains[next / 3]);
        mesh.groups.push(mesh.groups[next / 3]);
        mesh.edges[next] = middle;
        mesh.glue(rest + 1, far.twin);
        mesh.glue(rest + 2, next as u32);
        rest
    }
}
