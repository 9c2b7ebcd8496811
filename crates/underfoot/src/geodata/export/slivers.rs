//! Keeps a cover's triangles wide enough to be walked.

use super::cover::{Cover, Owners, Triangle};

/// A new corner may leave a sliver beyond it, which the next round mends.
const ROUNDS: usize = 8;

/// The corners of two triangles that share an edge. Each starts with an end of that edge.
type Pair = [[u32; 3]; 2];

impl Cover<'_> {
    /// Makes one vertex of two that are too close to tell apart, whatever their heights.
    pub fn collapse_short_edges(&mut self) {
        let mut merged: Vec<Option<u32>> = vec![None; self.vertices.len()];
        for triangle in &self.triangles {
            for [kept, gone] in (0..3).map(|side| triangle.edge(side)) {
                let (kept, is_free) =
                    (merged[kept as usize].unwrap_or(kept), merged[gone as usize].is_none());
                if is_free && self.length([kept, gone]) < self.thinnest {
                    (merged[kept as usize], merged[gone as usize]) = (Some(kept), Some(kept));
                }
            }
        }
        self.triangles.retain_mut(|Triangle { corners, .. }| {
            *corners = corners.map(|corner| merged[corner as usize].unwrap_or(corner));
            (0..3).all(|side| corners[side] != corners[(side + 1) % 3])
        });
    }

    /// Widens the triangles that are not known to fit, by flips where those will do.
    ///
    /// In a narrow passage a corner may have none across from it, and then every flip leaves a
    /// sliver. So that is made as short as it can be, and the far side gets a corner.
    pub fn widen(&mut self, owners: &mut Owners) {
        self.flip_wider(owners);
        for _ in 0..ROUNDS {
            let (slivers, count) = (self.slivers(), self.vertices.len());
            if slivers.is_empty() {
                return;
            }
            self.flip_shorter(slivers, owners);
            self.slivers().into_iter().for_each(|index| self.add_corner_across(index, owners));
            self.flip_wider(owners);
            if self.vertices.len() == count {
                return;
            }
        }
    }

    fn unchecked(&self) -> impl Iterator<Item = usize> {
        (0..self.triangles.len()).filter(|&index| !self.triangles[index].fits)
    }

    fn slivers(&self) -> Vec<usize> {
        self.unchecked().filter(|&index| self.is_sliver(self.triangles[index].corners)).collect()
    }

    fn least_width(&self, [first, second]: Pair) -> f64 {
        self.width(first).min(self.width(second))
    }

    /// Flips edges while that widens the thinner of their two triangles.
    fn flip_wider(&mut self, owners: &mut Owners) {
        self.flip_while(self.unchecked().collect(), owners, |cover, old, new| {
            let old = cover.least_width(old);
            cover.least_width(new) > old + 0.01 * old.abs() + 1e-6
        });
    }

    /// Flips the edges of slivers while that shortens them.
    fn flip_shorter(&mut self, slivers: Vec<usize>, owners: &mut Owners) {
        self.flip_while(slivers, owners, |cover, old, new| {
            let shared = |[first, second]: Pair| cover.length([first[0], second[0]]);
            cover.is_sliver(old[0]) && cover.least_width(new) > 0.0 && shared(new) < shared(old)
        });
    }

    /// Between regions an edge is flipped only to be rid of a sliver.
    fn flip_while(
        &mut self,
        mut waiting: Vec<usize>,
        owners: &mut Owners,
        improves: impl Fn(&Self, Pair, Pair) -> bool,
    ) {
        while let Some(index) = waiting.pop() {
            let own = self.triangles[index];
            let flip = (0..3).find_map(|side| {
                let [a, b, c] = own.turned(side);
                let next = *owners.get(&[b, a])?;
                let other = self.triangles[next];
                let d = other.corners.into_iter().find(|corner| ![a, b].contains(corner))?;
                let (old, new) = ([[a, b, c], [b, a, d]], [[c, a, d], [d, b, c]]);
                let is_free = own.surface == other.surface || self.least_width(old) < self.thinnest;
                let is_new =
                    || c != d && !owners.contains_key(&[c, d]) && !owners.contains_key(&[d, c]);
                let wider = || if self.width(old[0]) < self.width(old[1]) { other } else { own };
                (is_free && improves(self, old, new) && is_new())
                    .then(|| ([a, b], next, new, wider().surface))
            });
            let Some(([a, b], next, new, surface)) = flip else { continue };
            owners.remove(&[a, b]);
            owners.remove(&[b, a]);
            for (index, corners) in [index, next].into_iter().zip(new) {
                self.put(index, Triangle { corners, surface, fits: false }, owners);
                waiting.push(index);
            }
        }
    }

    /// Splits the triangle beyond a sliver's longest edge, across from the sliver's blunt corner.
    fn add_corner_across(&mut self, sliver: usize, owners: &mut Owners) {
        let longest = |triangle: Triangle| {
            let sides = [0, 1, 2].map(|side| triangle.turned(side));
            let length = |[a, b, _]: [u32; 3]| self.length([a, b]);
            sides.into_iter().fold(sides[0], |a, b| if length(b) > length(a) { b } else { a })
        };
        let own @ [a, b, blunt] = longest(self.triangles[sliver]);
        let Some(&next) = owners.get(&[b, a]).filter(|_| self.is_sliver(own)) else { return };
        let corners @ [from, to, _] = longest(self.triangles[next]);
        let along = self.plan(to) - self.plan(from);
        let share = (self.plan(blunt) - self.plan(from)).dot(along) / along.length_squared();
        if from != b && (0.0..1.0).contains(&share) {
            self.split_edge(next, corners, share, owners);
        }
    }
}
