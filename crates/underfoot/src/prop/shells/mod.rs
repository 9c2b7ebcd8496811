//! Finds the triangles of a mesh that enclose solid.
//!
//! Triangles joined by plain two-sided edges form patches. A patch with a rim is a sheet. Where
//! more than two triangles share an edge, patches are dropped until as many run one way along it as
//! the other. What is left closes up into shells, which their volumes sort into solids and hollows.

mod hollows;
mod twins;

use glam::DVec3;

use self::twins::{JUNCTION, RIM};
use crate::geom::Vec3;

/// The patch or shell of a triangle that is in none.
const NONE: u32 = u32::MAX;

/// For each triangle, whether it is part of a shell that bounds solid.
pub(super) fn closed(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Vec<bool> {
    shells(vertices, triangles).map(|shell| shell.is_some()).collect()
}

/// For each triangle, its shell if that bounds solid.
pub(super) fn shells(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
) -> impl Iterator<Item = Option<u32>> + use<> {
    let triangles = twins::weld(vertices, triangles);
    let corners = |triangle: usize| triangles[triangle].map(|i| vertices[i as usize].wide());
    let mut patches = Patches::find(vertices, &triangles);
    patches.balance_junctions(vertices);
    let shell_of_patch = patches.join_into_shells();
    let mut shell_of = patches.of_triangle;
    for shell in shell_of.iter_mut().filter(|patch| **patch != NONE) {
        *shell = shell_of_patch[*shell as usize];
    }
    let counted = hollows::counted_shells(&shell_of, shell_of_patch.len(), corners);
    shell_of
        .into_iter()
        .map(move |shell| (shell != NONE && counted[shell as usize]).then_some(shell))
}

/// The patches that have no rim.
struct Patches {
    of_triangle: Vec<u32>,
    list: Vec<Patch>,
    /// Sorted, so that the sides on one edge are together.
    junctions: Vec<Side>,
}

struct Patch {
    dropped: bool,
    cone: Cone,
}

/// A side of a triangle on an edge that more than two share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    edge: [u32; 2],
    patch: u32,
    /// 1 or -1, by the way that it runs along the edge.
    way: i32,
}

/// Sums from which follows the signed volume between some triangles and any apex.
#[derive(Clone, Copy)]
struct Cone {
    apex: DVec3,
    normals: DVec3,
    volume: f64,
}

impl Cone {
    fn new(apex: DVec3) -> Self {
        Self { apex, normals: DVec3::ZERO, volume: 0.0 }
    }

    fn add(&mut self, [a, b, c]: [DVec3; 3]) {
        let normal = (b - a).cross(c - a) / 6.0;
        self.normals += normal;
        self.volume += normal.dot(a - self.apex);
    }

    fn volume_from(&self, apex: DVec3) -> f64 {
        self.volume + self.normals.dot(self.apex - apex)
    }
}

impl Patches {
    fn find(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let twins = twins::twins(vertices.len(), triangles);
        let mut found =
            Self { of_triangle: vec![NONE; triangles.len()], list: vec![], junctions: vec![] };
        // The extra entry stands for what lies past a rim or junction, so the flood never branches.
        let beyond = triangles.len();
        let mut seen = vec![false; beyond + 1];
        seen[beyond] = true;
        let mut queue = vec![0; beyond + 1];
        for first in 0..triangles.len() {
            if std::mem::replace(&mut seen[first], true) {
                continue;
            }
            queue[0] = first as u32;
            let (mut head, mut tail, mut has_rim) = (0, 1, false);
            while head < tail {
                for &twin in &twins[3 * queue[head] as usize..][..3] {
                    has_rim |= twin == RIM;
                    let next = (twin as usize / 3).min(beyond);
                    queue[tail] = next as u32;
                    tail += usize::from(!std::mem::replace(&mut seen[next], true));
                }
                head += 1;
            }
            if !has_rim {
                found.add(&queue[..tail], vertices, triangles, &twins);
            }
        }
        found.junctions.sort_unstable();
        found
    }

    fn add(&mut self, members: &[u32], vertices: &[Vec3], triangles: &[[u32; 3]], twins: &[u32]) {
        let patch = self.list.len() as u32;
        let at = |vertex: u32| vertices[vertex as usize].wide();
        let mut cone = Cone::new(at(triangles[members[0] as usize][0]));
        for &member in members {
            let corners = triangles[member as usize];
            self.of_triangle[member as usize] = patch;
            cone.add(corners.map(at));
            for i in (0..3).filter(|i| twins[3 * member as usize + i] == JUNCTION) {
                let (from, to) = (corners[i], corners[(i + 1) % 3]);
                let way = if from < to { 1 } else { -1 };
                self.junctions.push(Side { edge: [from.min(to), from.max(to)], patch, way });
            }
        }
        self.list.push(Patch { dropped: false, cone });
    }

    /// Drops patches until as many sides run one way along each junction as the other.
    fn balance_junctions(&mut self, vertices: &[Vec3]) {
        let edges: Vec<&[Side]> = self.junctions.chunk_by(|a, b| a.edge == b.edge).collect();
        let mut sides_of_patch = vec![Vec::new(); self.list.len()];
        let mut counts = vec![[0; 2]; edges.len()];
        for (edge, sides) in edges.iter().enumerate() {
            for side in *sides {
                let way = usize::from(side.way > 0);
                sides_of_patch[side.patch as usize].push((edge, way));
                counts[edge][way] += 1;
            }
        }
        // An edge with sides one way only leaves no choice, so those are settled first.
        let mut forced: Vec<usize> = (0..edges.len()).filter(|&e| counts[e].contains(&0)).collect();
        let mut doubtful: Vec<usize> = (0..edges.len()).collect();
        let mut last_dropped_facing = vec![DVec3::ZERO; edges.len()];
        while let Some(edge) = forced.pop().or_else(|| doubtful.pop()) {
            let [back, forth] = counts[edge];
            if back == forth {
                continue;
            }
            // The patch that holds least goes first: the sheet under a box, and not the box.
            // Between flat ones, it is the one that carries on from the patch dropped before it.
            let apex = vertices[edges[edge][0].edge[0] as usize].wide();
            let volume = |patch: usize| self.list[patch].cone.volume_from(apex);
            let fold = |patch: usize| -self.list[patch].cone.normals.dot(last_dropped_facing[edge]);
            let surplus = edges[edge].iter().filter(|side| (side.way > 0) == (forth > back));
            let mut surplus: Vec<usize> = surplus.map(|side| side.patch as usize).collect();
            surplus.sort_by(|&a, &b| {
                (volume(a) + 0.0).total_cmp(&(volume(b) + 0.0)).then(fold(a).total_cmp(&fold(b)))
            });
            for patch in surplus {
                let [back_now, forth_now] = counts[edge];
                if back_now.cmp(&forth_now) != back.cmp(&forth) {
                    break;
                }
                if !std::mem::replace(&mut self.list[patch].dropped, true) {
                    for &(edge, way) in &sides_of_patch[patch] {
                        counts[edge][way] -= 1;
                        last_dropped_facing[edge] = self.list[patch].cone.normals;
                        if counts[edge][way] == 0 { &mut forced } else { &mut doubtful }.push(edge);
                    }
                }
            }
        }
    }

    /// The shell of each patch, named by one of its patches.
    fn join_into_shells(&self) -> Vec<u32> {
        fn root(parents: &mut [u32], mut patch: u32) -> u32 {
            while parents[patch as usize] != patch {
                parents[patch as usize] = parents[parents[patch as usize] as usize];
                patch = parents[patch as usize];
            }
            patch
        }
        let mut parents: Vec<u32> = (0..self.list.len() as u32).collect();
        for sides in self.junctions.chunk_by(|a, b| a.edge == b.edge) {
            // A patch that comes back to the edge by itself only touches the others there.
            let mut needy = sides
                .chunk_by(|a, b| a.patch == b.patch)
                .filter(|own| own.iter().map(|side| side.way).sum::<i32>() != 0)
                .map(|own| own[0].patch)
                .filter(|&patch| !self.list[patch as usize].dropped);
            if let Some(first) = needy.next() {
                for patch in needy {
                    let (a, b) = (root(&mut parents, first), root(&mut parents, patch));
                    parents[a.max(b) as usize] = a.min(b);
                }
            }
        }
        let shell = |(index, patch): (u32, &Patch)| {
            if patch.dropped { NONE } else { root(&mut parents, index) }
        };
        (0..).zip(&self.list).map(shell).collect()
    }
}

#[cfg(test)]
mod tests;
