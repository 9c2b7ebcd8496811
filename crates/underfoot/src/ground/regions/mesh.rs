//! A tile's triangles: flipped until they are Delaunay, then merged into convex polygons.

use super::outline::WALL;

/// In a half-edge's `twin`, marks the index of a boundary instead of another half-edge.
pub(super) const BOUNDARY: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct HalfEdge {
    pub at: [i32; 2],
    pub vertex: u32,
    pub twin: u32,
}

/// Triangle `t` owns half-edges `3t..3t + 3`, counter-clockwise.
#[derive(Default)]
pub(super) struct Mesh {
    pub edges: Vec<HalfEdge>,
    pub terrains: Vec<u16>,
    /// On a sheet, each triangle's plane. Edges between planes or terrains then stay as they are.
    pub groups: Vec<u32>,
    /// After merging, the next half-edge of the same polygon, or [`Self::GONE`].
    pub next: Vec<u32>,
    previous: Vec<u32>,
    pending: Vec<u32>,
    by_length: Vec<u64>,
}

/// Positive where the way from `a` through `b` to `c` turns left.
#[inline]
pub(super) fn turn(a: [i32; 2], b: [i32; 2], c: [i32; 2]) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1])
        - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}

/// Whether `d` is strictly inside the circle through the counter-clockwise `a`, `b` and `c`.
/// Coordinates span at most 2^15, so each of the three terms is at most 2^61.
#[inline]
fn in_circle(a: [i32; 2], b: [i32; 2], c: [i32; 2], d: [i32; 2]) -> bool {
    let lift = |p: [i32; 2]| i64::from(p[0] - d[0]).pow(2) + i64::from(p[1] - d[1]).pow(2);
    lift(a) * turn(d, b, c) + lift(b) * turn(d, c, a) + lift(c) * turn(d, a, b) > 0
}

/// [`in_circle`] for a sheet's coordinates.
fn in_wide_circle(a: [i32; 2], b: [i32; 2], c: [i32; 2], d: [i32; 2]) -> bool {
    let term = |p: [i32; 2], q, r| {
        i128::from(i64::from(p[0] - d[0]).pow(2) + i64::from(p[1] - d[1]).pow(2))
            * i128::from(turn(d, q, r))
    };
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}

/// The next and previous half-edges in a triangle.
#[inline]
pub(super) fn around(edge: u32) -> (usize, usize) {
    let edge = edge as usize;
    let first = edge - edge % 3;
    (first + (edge + 1) % 3, first + (edge + 2) % 3)
}

impl Mesh {
    pub const GONE: u32 = u32::MAX;

    pub fn clear(&mut self) {
        self.edges.clear();
        self.terrains.clear();
    }

    #[inline]
    pub fn glue(&mut self, edge: u32, twin: u32) {
        self.edges[edge as usize].twin = twin;
        if twin < BOUNDARY {
            self.edges[twin as usize].twin = edge;
        }
    }

    pub fn corners(&self, triangle: usize) -> [[i32; 2]; 3] {
        std::array::from_fn(|corner| self.edges[3 * triangle + corner].at)
    }

    pub fn improve(&mut self) {
        let inner = |&edge: &u32| self.edges[edge as usize].twin < edge;
        self.pending.extend((0..self.edges.len() as u32).rev().filter(inner));
        if self.groups.is_empty() {
            self.flip(|_, _, _| true, in_circle);
            self.merge(|_, _, _| true);
        } else {
            self.flip(Self::is_one_plane, in_wide_circle);
            self.merge(Self::is_one_plane);
        }
    }

    /// Makes an inner edge join the other two corners of its two triangles.
    #[inline]
    pub fn flip_edge(&mut self, edge: u32) {
        let twin = self.edges[edge as usize].twin;
        let (previous, twin_previous) = (around(edge).1, around(twin).1);
        let (apex, far) = (self.edges[previous], self.edges[twin_previous]);
        (self.edges[edge as usize], self.edges[twin as usize]) = (far, apex);
        self.glue(edge, far.twin);
        self.glue(twin, apex.twin);
        self.glue(previous as u32, twin_previous as u32);
    }

    pub fn is_one_plane(&self, edge: usize, twin: usize) -> bool {
        self.groups[edge / 3] == self.groups[twin / 3]
            && self.terrains[edge / 3] == self.terrains[twin / 3]
    }

    /// Flips edges between some of a sheet's triangles, which are sorted.
    pub fn flip_among(&mut self, triangles: &[usize]) {
        self.pending.extend(
            triangles
                .iter()
                .flat_map(|&triangle| (0..3).map(move |side| (3 * triangle + side) as u32)),
        );
        let upright = |mesh: &Self, edge: usize| mesh.terrains[edge / 3] != WALL;
        self.flip(
            |mesh, edge, twin| {
                mesh.is_one_plane(edge, twin)
                    && upright(mesh, edge)
                    && triangles.binary_search(&(twin / 3)).is_ok()
            },
            in_wide_circle,
        );
    }

    #[inline]
    fn flip(
        &mut self,
        may: impl Fn(&Self, usize, usize) -> bool,
        in_circle: impl Fn([i32; 2], [i32; 2], [i32; 2], [i32; 2]) -> bool,
    ) {
        while let Some(edge) = self.pending.pop() {
            let twin = self.edges[edge as usize].twin;
            if twin >= BOUNDARY || !may(self, edge as usize, twin as usize) {
                continue;
            }
            let ((next, previous), (twin_next, twin_previous)) = (around(edge), around(twin));
            let (apex, far) = (self.edges[previous], self.edges[twin_previous]);
            if !in_circle(self.edges[edge as usize].at, self.edges[next].at, apex.at, far.at) {
                continue;
            }
            self.flip_edge(edge);
            self.pending.extend([edge, twin, next as u32, twin_next as u32]);
        }
    }

    /// Deletes inner edges, longest first, wherever the result stays convex.
    #[inline]
    fn merge(&mut self, may: impl Fn(&Self, usize, usize) -> bool) {
        self.next.clear();
        self.previous.clear();
        self.by_length.clear();
        for first in (0..self.edges.len() as u32).step_by(3) {
            self.next.extend([first + 1, first + 2, first]);
            self.previous.extend([first + 2, first, first + 1]);
        }
        for (index, edge) in
            self.edges.iter().enumerate().filter(|&(index, edge)| edge.twin < index as u32)
        {
            let end = self.edges[edge.twin as usize].at;
            let length =
                i64::from(end[0] - edge.at[0]).pow(2) + i64::from(end[1] - edge.at[1]).pow(2);
            // A sheet's lengths need more than 32 bits, and a float's bits sort as it does.
            let length =
                if self.groups.is_empty() { length as u32 } else { (length as f32).to_bits() };
            self.by_length.push(u64::from(length) << 32 | index as u64);
        }
        self.by_length.sort_unstable();
        for &key in self.by_length.iter().rev() {
            let edge = key as u32 as usize;
            let twin = self.edges[edge].twin as usize;
            let at = |edge: u32| self.edges[edge as usize].at;
            let joints =
                [(self.previous[edge], self.next[twin]), (self.previous[twin], self.next[edge])];
            let convex = |&(into, out): &(u32, u32)| {
                let (from, to) = (at(into), at(self.next[out as usize]));
                // Round a vertex in open ground, the way can also turn right back.
                turn(from, at(out), to) >= 0 && from != to
            };
            if may(self, edge, twin) && joints.iter().all(convex) {
                for (into, out) in joints {
                    (self.next[into as usize], self.previous[out as usize]) = (out, into);
                }
                (self.next[edge], self.next[twin]) = (Self::GONE, Self::GONE);
            }
        }
    }
}
