//! The upright triangles of a navmesh, which have no area in plan but join the treads of a stair.

use glam::Vec3Swizzles;

use super::Welded;
use crate::ground::regions::NONE;

fn first_of(posts: &[u32], mut vertex: u32) -> u32 {
    while posts[vertex as usize] != vertex {
        vertex = posts[vertex as usize];
    }
    vertex
}

impl Welded {
    /// Stands the two ends of each upright side exactly over each other. Returns the first vertex
    /// of the post that each is on, or nothing if no side is upright.
    pub(super) fn stand_posts(&mut self, triangles: impl Iterator<Item = [u32; 3]>) -> Vec<u32> {
        let mut posts = Vec::new();
        for ends in triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]) {
            let [from, to] = ends.map(|end| self.vertices[end as usize].wide().xz());
            if ends[0] != ends[1] && (to - from).abs().max_element() <= self.tolerance {
                posts.extend(posts.len() as u32..self.vertices.len() as u32);
                let [a, b] = ends.map(|end| first_of(&posts, end));
                for vertex in [a, b, ends[0], ends[1]] {
                    posts[vertex as usize] = a.min(b);
                }
            }
        }
        for vertex in 0..posts.len() {
            posts[vertex] = first_of(&posts, vertex as u32);
            let first = self.vertices[posts[vertex] as usize];
            (self.vertices[vertex].x, self.vertices[vertex].z) = (first.x, first.z);
        }
        posts
    }

    /// Joins the borders that run between the same two posts, at most `rise` over each other.
    pub(super) fn join_treads(&mut self, posts: &[u32], rise: f32) {
        if posts.is_empty() {
            return;
        }
        let on_posts = |edge: usize| self.ends(edge).map(|end| posts[end as usize]);
        let heights = |edge: usize| self.ends(edge).map(|end| self.vertices[end as usize].y);
        let mut borders: Vec<_> = (0..self.twins.len())
            .filter(|&edge| self.twins[edge] == NONE && !self.is_wall(edge))
            .map(|edge| (on_posts(edge), edge))
            .collect();
        borders.sort_unstable();
        let mut twins = self.twins.clone();
        for &([from, to], edge) in &borders {
            let first = borders.partition_point(|&(ends, _)| ends < [to, from]);
            let mut facing = borders[first..].iter().take_while(|&&(ends, _)| ends == [to, from]);
            let tread = facing.find(|&&(_, other)| {
                let ([a, b], [c, d]) = (heights(edge), heights(other));
                twins[other] == NONE && (a - d).abs().max((b - c).abs()) <= rise
            });
            if let Some(&(_, other)) = tread.filter(|_| twins[edge] == NONE) {
                (twins[edge], twins[other]) = (other as u32, edge as u32);
            }
        }
        self.twins = twins;
    }
}
