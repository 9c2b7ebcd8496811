//! Keeping a closed shell in one prop.
//!
//! Exporters start a group wherever the material changes, but only a mesh that is closed by itself
//! has a solid inside.

use underfoot::{Traits, Vec3};

use crate::scene::determinant;

/// Disjoint sets, each known by its lowest member.
struct Sets(Vec<u32>);

impl Sets {
    fn find(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    ends: [u32; 2],
    group: u32,
    triangle: u32,
    /// 1 if the triangle runs from the lower end to the higher, otherwise -1.
    way: i32,
}

/// Moves each outward-facing closed shell that spans groups of equal `traits` into the group of
/// its first triangle. `groups` holds each triangle's group. Returns the number of such shells.
pub(super) fn gather(
    vertices: &[Vec3],
    triangles: &[[u32; 3]],
    groups: &mut [u32],
    traits: &[Traits],
) -> usize {
    if groups.iter().all(|&group| group == groups[0]) {
        return 0;
    }
    let edges = sorted_edges(triangles, groups);
    let balance = |edges: &[Edge]| edges.iter().map(|edge| edge.way).sum::<i32>();
    let mut shells = Sets((0..triangles.len() as u32).collect());
    let mut open = Vec::new();
    for shared in edges.chunk_by(|a, b| a.ends == b.ends) {
        // Where a group closes the edge by itself, its neighbours have no part in it.
        let mut seam: Option<Edge> = None;
        for own in shared.chunk_by(|a, b| a.group == b.group) {
            own.iter().for_each(|edge| shells.join(edge.triangle, own[0].triangle));
            if balance(own) != 0 {
                let first = *seam.get_or_insert(own[0]);
                shells.join(first.triangle, own[0].triangle);
                if traits[first.group as usize] != traits[own[0].group as usize] {
                    open.push(first.triangle);
                }
            }
        }
        open.extend(seam.filter(|_| balance(shared) != 0).map(|edge| edge.triangle));
    }

    let mut volumes = vec![0.0; triangles.len()];
    for (n, triangle) in (0..).zip(triangles) {
        let shell = shells.find(n) as usize;
        let apex = vertices[triangles[shell][0] as usize];
        volumes[shell] += volume(triangle.map(|corner| vertices[corner as usize] - apex));
    }
    for triangle in open {
        volumes[shells.find(triangle) as usize] = 0.0;
    }
    let mut gathered = vec![false; triangles.len()];
    for n in 0..triangles.len() {
        let shell = shells.find(n as u32) as usize;
        if volumes[shell] > 0.0 && groups[n] != groups[shell] {
            groups[n] = groups[shell];
            gathered[shell] = true;
        }
    }
    gathered.iter().filter(|&&gathered| gathered).count()
}

fn sorted_edges(triangles: &[[u32; 3]], groups: &[u32]) -> Vec<Edge> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for (triangle, (&[a, b, c], &group)) in (0..).zip(triangles.iter().zip(groups)) {
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
            let way = if from < to { 1 } else { -1 };
            edges.push(Edge { ends: [from.min(to), from.max(to)], group, triangle, way });
        }
    }
    edges.sort_unstable();
    edges
}

/// Six times the signed volume between a triangle and the origin.
fn volume(corners: [Vec3; 3]) -> f64 {
    determinant(corners.map(|corner| corner.to_array().map(f64::from)))
}
